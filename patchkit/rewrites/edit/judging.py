"""Looking for edits of either kind in their targets, and judging those of one module together."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import NamedTuple

from patchkit.rewrites.edit.entry import Edit, new_pattern
from patchkit.rewrites.edit.insertion import Insertion
from patchkit.rewrites.edit.presence import InsertionJudge
from patchkit.rewrites.edit.region import Region, region_of
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.edit.verdicts import MergeJudge, Verdict
from patchkit.rewrites.shared.context import Context, Site
from patchkit.syntax import lexer, patterns
from patchkit.syntax.patterns import Pattern


class LocatedEdit(NamedTuple):
    site: Site
    work: Search | Insertion

    @property
    def search(self) -> Search | None:
        """The search for its `find`, if it has one."""
        return self.work if isinstance(self.work, Search) else self.work.anchor


def locate(entry: Edit, site: Site, context: Context) -> LocatedEdit:
    """Search now, so that code which is nested too deeply fails for this edit alone.

    Raises `Broken` or SyntaxError if an insertion's code cannot stand in its place.
    """
    region = region_of(site, context)
    find = patterns.pattern(entry.old_code) if entry.old_code else None
    if find and entry.action == "with":
        search = _replacement_search(find, entry, region)
        _ = search.pending, search.difference
        return LocatedEdit(site, search)
    anchor = _anchor_search(find, entry, region) if find else None
    insertion = Insertion(site, region, entry.action, entry.new_code, anchor, entry.novel)
    _ = insertion.additions
    return LocatedEdit(site, insertion)


def _replacement_search(find: Pattern, entry: Edit, region: Region) -> Search:
    """`a, b,` is a tuple if the target has that tuple, and otherwise two elements."""
    search = Search(find, new_pattern(entry.new_code, find), region, entry.count, entry.novel)
    is_listed = find.kind == "expression" and _ends_in_comma(find)
    if is_listed and not search.everywhere and not search.results:
        old, new = _as_elements(entry.old_code), _as_elements(entry.new_code)
        if old and new:
            return Search(old, new, region, entry.count, entry.novel)
    return search


def _anchor_search(find: Pattern, entry: Edit, region: Region) -> Search:
    """An expression is looked for as a statement, then as an element, and at last anywhere.

    A call becomes an element only if a comma says so, or `log()` could join `return f(x), n`.
    """
    readings: list[Pattern | None] = []
    if find.kind == "expression":
        readings.append(Pattern("statements", find.text, find.nodes))
        if _ends_in_comma(find) or not _is_call(entry.new_code, find):
            readings.append(_as_elements(entry.old_code))
    for reading in filter(None, readings):
        if (search := Search(reading, reading, region, entry.count)).everywhere:
            return search
    return Search(find, find, region, entry.count)


def _ends_in_comma(pattern: Pattern) -> bool:
    return lexer.without_comments(pattern.text).endswith(",")


def _is_call(code: str, find: Pattern) -> bool:
    new = new_pattern(code, find)
    return new.kind == "expression" and isinstance(new.expression, (ast.Call, ast.Await, ast.Yield))


def _as_elements(code: str) -> Pattern | None:
    try:
        return patterns.pattern(code, "elements")
    except SyntaxError:
        return None


class ModuleJudge:
    """Gives the verdicts on the edits of one module, of which there must be at least one."""

    def __init__(self, edits: Sequence[LocatedEdit], context: Context) -> None:
        searches = [edit.work for edit in edits if isinstance(edit.work, Search)]
        whole_module = region_of(Site.of_module(edits[0].site.module), context)
        self._replacements = MergeJudge(searches, whole_module)
        self._insertions = InsertionJudge(self._replacements.is_going)

    def verdict(self, edit: LocatedEdit) -> Verdict:
        if isinstance(edit.work, Search):
            return self._replacements.verdict(edit.work)
        return self._insertions.verdict(edit.work)
