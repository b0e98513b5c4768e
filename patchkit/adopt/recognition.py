"""Trying drafted edits as the engine will: each must be needed before the change, and obsolete after it."""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace

from patchkit.manifests import fragments
from patchkit.rewrites import likeness, merged
from patchkit.rewrites.changes import Broken
from patchkit.rewrites.context import Context, Site
from patchkit.rewrites.search import Search
from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.surface.tree import PatchedTree
from patchkit.surface.world import Given
from patchkit.syntax import parsing


@dataclass(frozen=True)
class Edit:
    target: Target
    find: str
    replacement: str
    count: int
    novel: bool = False


class _Version:
    """The module on one side of the change."""

    def __init__(self, context: Context, module: str) -> None:
        self._context = context
        self._module = context.require_source(context.surface.module(module), Target(module))
        self.search = functools.cache(self._search)

    def _search(self, edit: Edit) -> Search | None:
        try:
            site = self._context.edit_site(edit.target)
        except Broken:
            return None
        find, replacement = fragments.pattern(edit.find), fragments.pattern(edit.replacement)
        return Search(find, replacement, self._context.region(site), edit.count, edit.novel)

    def verdicts(self, edits: list[Edit]) -> dict[Edit, merged.Verdict]:
        """Of those whose target exists."""
        searches = {edit: search for edit in edits if (search := self.search(edit))}
        judge = merged.Judge(list(searches.values()), self._context.region(Site.of_module(self._module)))
        return {edit: judge.verdict(search) for edit, search in searches.items()}


class Recognition:
    def __init__(self, context: Context, module: Module, source: str) -> None:
        content = source.encode(parsing.encoding_of(source.encode()), "replace")
        changed = Surface(Given(PatchedTree(module.tree, {module.path or "": content})))
        self._before = _Version(context, module.name)
        self._after = _Version(Context(changed, []), module.name)

    def marked(self, edit: Edit) -> Edit:
        """With `novel` set where that is true, and tells something."""
        search = self._before.search(edit)
        if search is None or search.shrinks or search.new_code:
            return edit
        if not search.grows and search.region.is_one_statement:
            return edit  # nothing else could be taken for the new code
        new_code = max(search.difference.added, key=len, default=search.nodes_of(search.replacement))
        return replace(edit, novel=not likeness.is_commonplace(new_code))

    def not_needed_before(self, edits: list[Edit]) -> set[Edit]:
        return {
            edit
            for edit, verdict in self._before.verdicts(edits).items()
            if not isinstance(verdict, merged.Needed) or verdict.trace or len(verdict.matches) != edit.count
        }

    def not_merged_after(self, edits: list[Edit]) -> set[Edit]:
        verdicts = self._after.verdicts(edits)
        return {edit for edit in edits if not isinstance(verdicts.get(edit), merged.Merged)}
