"""Trying drafted edits as the engine will: each must be needed before, and obsolete after."""

from __future__ import annotations

import dataclasses
import functools
from dataclasses import dataclass

from patchkit.rewrites.edit import likeness
from patchkit.rewrites.edit.region import region_of
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.edit.verdicts import Merged, MergeJudge, Needed, Verdict
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.surface.tree import PatchedTree
from patchkit.surface.world import GivenWorld
from patchkit.syntax import parsing, patterns


@dataclass(frozen=True)
class DraftedEdit:
    """The keys of an `edit` that is not yet in a manifest."""

    target: Target
    find: str
    replacement: str
    count: int
    novel: bool = False


class Recognition:
    """One module before and after a change, in which edits can be judged."""

    def __init__(self, context: Context, module: Module, source: str) -> None:
        content = source.encode(parsing.encoding_of(source.encode()), "replace")
        changed = Surface(GivenWorld(PatchedTree(module.tree, {module.path or "": content})))
        self._before = _ModuleVersion(context, module.name)
        self._after = _ModuleVersion(Context(changed, []), module.name)

    def marked(self, edit: DraftedEdit) -> DraftedEdit:
        """Return the edit with `novel` set, if that is true and tells something."""
        search = self._before.search(edit)
        if search is None or search.shrinks or search.new_code:
            return edit
        if not search.grows and search.region.is_one_statement:
            return edit  # nothing else could be taken for the new code
        whole = search.nodes_of(search.replacement)
        new_code = max(search.difference.added, key=len, default=whole)
        return dataclasses.replace(edit, novel=not likeness.is_commonplace(new_code))

    def not_needed_before(self, edits: list[DraftedEdit]) -> set[DraftedEdit]:
        """Return those that would not simply apply, at all their matches, to the old module."""
        verdicts = self._before.verdicts(edits)
        return {
            edit
            for edit, verdict in verdicts.items()
            if not isinstance(verdict, Needed)
            or verdict.trace
            or len(verdict.matches) != edit.count
        }

    def not_merged_after(self, edits: list[DraftedEdit]) -> set[DraftedEdit]:
        """Return those that would not be called obsolete in the new module."""
        verdicts = self._after.verdicts(edits)
        return {edit for edit in edits if not isinstance(verdicts.get(edit), Merged)}


class _ModuleVersion:
    """The module on one side of the change."""

    def __init__(self, context: Context, name: str) -> None:
        self._context = context
        self._module = context.require_source(context.surface.module(name), Target(name))
        self.search = functools.cache(self._search)

    def _search(self, edit: DraftedEdit) -> Search | None:
        try:
            site = self._context.site_of(edit.target)
        except Broken:
            return None
        find, replacement = patterns.pattern(edit.find), patterns.pattern(edit.replacement)
        return Search(find, replacement, region_of(site, self._context), edit.count, edit.novel)

    def verdicts(self, edits: list[DraftedEdit]) -> dict[DraftedEdit, Verdict]:
        """Judge those edits whose target exists."""
        searches = {edit: search for edit in edits if (search := self.search(edit))}
        whole_module = region_of(Site.of_module(self._module), self._context)
        judge = MergeJudge(list(searches.values()), whole_module)
        return {edit: judge.verdict(search) for edit, search in searches.items()}
