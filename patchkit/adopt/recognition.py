"""Trying drafted edits as the engine will: each must be needed before, and obsolete after."""

from __future__ import annotations

import dataclasses
import functools
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from patchkit.rewrites.edit import judging, likeness
from patchkit.rewrites.edit.entry import Action, Edit
from patchkit.rewrites.edit.insertion import Insertion
from patchkit.rewrites.edit.judging import LocatedEdit, ModuleJudge
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.edit.verdicts import Merged, Needed, Verdict
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.surface.tree import PatchedTree
from patchkit.surface.world import GivenWorld
from patchkit.syntax import parsing


@dataclass(frozen=True)
class DraftedEdit:
    """The keys of an `edit` that is not yet in a manifest."""

    target: Target
    find: str  # empty for an insertion at an end of the target
    action: Action
    code: str
    count: int = 1
    novel: bool = False

    def keys(self) -> dict[str, str | int]:
        """Return them as a manifest has them."""
        keys: dict[str, str | int] = {"edit": str(self.target), "find": self.find}
        keys[self.action] = self.code or "# removed"
        if self.count > 1:
            keys["count"] = self.count
        keys["novel"] = self.novel
        return {key: value for key, value in keys.items() if value}

    def entry(self) -> Edit:
        return msgspec.convert(self.keys(), Edit)


class Misjudged(NamedTuple):
    """The edits that the engine would not take as they are meant."""

    unfit: set[DraftedEdit]  # they would not simply apply, at all their matches, to the old module
    unseen: set[DraftedEdit]  # they would not be called obsolete in the new one


class Recognition:
    """One module before and after a change, in which edits can be judged."""

    def __init__(self, context: Context, module: Module, source: str) -> None:
        content = source.encode(parsing.encoding_of(source.encode()), "replace")
        changed = Surface(GivenWorld(PatchedTree(module.tree, {module.path or "": content})))
        self._before = _ModuleVersion(context)
        self._after = _ModuleVersion(Context(changed, []))
        self._marked: dict[DraftedEdit, DraftedEdit] = {}
        self._sound: set[DraftedEdit] = set()  # in the company in which they were last judged

    def misjudged(self, edits: list[DraftedEdit]) -> Misjudged:
        """Those that were sound before are judged again only when all the others are."""
        doubtful = [edit for edit in edits if edit not in self._sound]
        found = self._judge(doubtful, edits)
        if len(doubtful) < len(edits) and not found.unfit and not found.unseen:
            found = self._judge(edits, edits)
        self._sound = set(edits) - found.unfit - found.unseen
        return found

    def marked(self, edits: list[DraftedEdit]) -> list[DraftedEdit]:
        """Return judged edits with `novel` set, where that is true and tells something."""
        return [self._marked[edit] for edit in edits]

    def _judge(self, chosen: list[DraftedEdit], edits: list[DraftedEdit]) -> Misjudged:
        self._marked |= {edit: self._with_mark(edit) for edit in chosen}
        # The mark makes similar code nearby a reason to refuse, so an edit with some goes without.
        refused = self._unfit(chosen, edits)
        self._marked |= {edit: edit for edit in refused}
        after = self._after.verdicts(self.marked(chosen), self.marked(edits))
        unseen = {edit for edit in chosen if not isinstance(after.get(self._marked[edit]), Merged)}
        return Misjudged(self._unfit(list(refused), edits), unseen)

    def _unfit(self, chosen: list[DraftedEdit], edits: list[DraftedEdit]) -> set[DraftedEdit]:
        before = self._before.verdicts(self.marked(chosen), self.marked(edits))
        return {
            edit for edit in chosen if not _simply_applies(edit, before.get(self._marked[edit]))
        }

    def _with_mark(self, edit: DraftedEdit) -> DraftedEdit:
        located = self._before.located(edit)
        if located is None:
            return edit
        work = located.work
        is_novel = _replaces_by_new_code(work) if isinstance(work, Search) else _is_new(work)
        return dataclasses.replace(edit, novel=is_novel)


def _replaces_by_new_code(search: Search) -> bool:
    if search.shrinks or search.new_code:
        return False
    if not search.grows and search.region.is_one_statement:
        return False  # nothing else could be taken for the new code
    whole = search.nodes_of(search.replacement)
    new_code = max(search.difference.added, key=len, default=whole)
    return not likeness.is_commonplace(new_code)


def _is_new(insertion: Insertion) -> bool:
    """Code that has names is recognised by those, and needs no mark."""
    place, new = insertion.additions[0].place, insertion.additions[0].nodes
    if all(likeness.names(node, place.is_namespace) for node in new):
        return False
    stands_already = insertion.region.for_nodes(new).find_statements(new)
    return not stands_already and not likeness.is_commonplace(new)


def _simply_applies(edit: DraftedEdit, verdict: Verdict | None) -> bool:
    if not isinstance(verdict, Needed) or verdict.trace:
        return False
    return len(verdict.matches or verdict.additions) == edit.count


class _ModuleVersion:
    """The module on one side of the change."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.located = functools.cache(self._locate)

    def _locate(self, edit: DraftedEdit) -> LocatedEdit | None:
        try:
            return judging.locate(edit.entry(), self._context.site_of(edit.target), self._context)
        except (Broken, SyntaxError):
            return None

    def verdicts(
        self, chosen: list[DraftedEdit], edits: list[DraftedEdit]
    ) -> dict[DraftedEdit, Verdict]:
        """Judge some of the edits, as far as their targets exist."""
        located = {edit: found for edit in edits if (found := self.located(edit))}
        if not located or not chosen:
            return {}
        judge = ModuleJudge(list(located.values()), self._context)
        return {edit: judge.verdict(located[edit]) for edit in chosen if edit in located}
