"""Whether upstream has an edit's change already.

To make a change twice is silently wrong, and so is to drop one that is still needed. So an edit is obsolete only if its
result is there and nothing else in the target can be its `find` in a changed form. What is ambiguous is broken.

`novel` says that the new code did not stand in the target before the change. Then to find that code is proof enough.
"""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from patchkit.rewrites import likeness, matching, rivals
from patchkit.rewrites.matching import BLOCK_FIELDS, DEFINITIONS, Match, Region, is_docstring
from patchkit.rewrites.rivals import Code
from patchkit.rewrites.search import Run, Search, decorators_of
from patchkit.surface.scope import is_accessor, is_overload

NEARBY = 3  # how many other statements may have come between an insertion and the statement that it was put next to
_IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(frozen=True)
class Needed:
    matches: list[Match]
    trace: Code | None = None  # code that may be this change in another form


@dataclass(frozen=True)
class Merged:
    """Upstream has the change."""


@dataclass(frozen=True)
class Ambiguous:
    reason: str  # ends where a file and a line can follow
    line: int


@dataclass(frozen=True)
class Miscounted:
    """`find` does not match as often as it should, and no merged change explains that."""


Verdict = Needed | Merged | Ambiguous | Miscounted


class Judge:
    """Of all the edits of one module, since one edit accounts for code that would put another in doubt."""

    def __init__(self, searches: Sequence[Search], module: Region) -> None:
        self._module = module
        self._vocabulary = functools.cache(lambda region: set(likeness.all_words(region.roots)))
        self._brought_in: set[ast.AST] = set()  # by the edits whose `find` is gone
        waiting = [search for search in searches if search.results and not search.shrinks]
        while finished := {search for search in waiting if not self._left_over(search)}:
            for search in finished:
                self._brought_in |= search.in_results
            waiting = [search for search in waiting if search not in finished]
        self._accounted_for = set(self._brought_in)
        for search in searches:
            if not search.difference.only_surrounds or search.kind != "statements":
                self._accounted_for.update(search.covered(search.find, search.found))

    def _left_over(self, search: Search) -> list[Match]:
        return [match for match in search.pending if not self._brought_in.issuperset(match.nodes)]

    def verdict(self, search: Search) -> Verdict:
        pending, done = search.pending, len(search.found) - len(search.pending)
        if len(search.results) >= search.count and not self._left_over(search):
            return Merged() if done else self._gone(search)
        if search.novel and done >= search.count:
            return Merged()
        if not search.found:
            return self._gone_with_its_neighbours(search)
        if len(search.found) == search.count:
            return self._still_there(search) if pending else Merged()
        is_partly_merged = not done and len(pending) + len(search.results) == search.count
        if is_partly_merged and isinstance(self._gone(search), Merged):
            return Needed(pending)
        return Miscounted()

    def _gone(self, search: Search) -> Verdict:
        """`with` stands in the target: in the place of `find`, or by chance?"""
        if search.novel:
            return Merged()
        difference = search.difference
        if difference.kept and not difference.added:
            return self._deleted(search, self._beside_results(search))
        would_stand_anyway = search.shrinks or len(search.results) > search.count
        if would_stand_anyway and isinstance(verdict := self._deleted(search, search.region.lines), Ambiguous):
            return verdict
        if self._proves_nothing(search):
            return Ambiguous("`find` is gone, and `with` is too common to show why; it stands", search.results[0].line)
        if rival := self._rival(search):
            return Ambiguous("`with` stands in the target, but so does code that resembles `find`,", rival.lineno)
        return Merged()

    def _proves_nothing(self, search: Search) -> bool:
        find, replacement = search.nodes_of(search.find), search.nodes_of(search.replacement)
        if search.region.is_one_statement or not likeness.is_commonplace(replacement):
            return False
        return search.kind == "expression" or not likeness.has_same_subject(find[0], replacement[0])

    def _is_open(self, search: Search, node: ast.AST) -> bool:
        """Whether no edit's `find` or result accounts for this code."""
        return node not in self._accounted_for and node not in search.in_results

    def _open_lines(self, search: Search, lines: Iterable[ast.stmt]) -> list[ast.stmt]:
        """Docstrings count only for an edit of one."""
        takes_docstrings = any(map(is_docstring, search.find.nodes))
        return [node for node in lines if self._is_open(search, node) and (takes_docstrings or not is_docstring(node))]

    def _rival(self, search: Search) -> Code | None:
        return next(rivals.of(search, self._open_lines(search, search.region.lines), self._accounted_for), None)

    def _beside_results(self, search: Search) -> list[ast.stmt]:
        """The statements where a deletion's code was, on either side of those that it keeps."""
        removed, first, last = search.difference.removed, search.find.nodes[0], search.find.nodes[-1]
        reach = len(removed) + NEARBY
        found: list[ast.stmt] = []
        for match in search.results:
            found += likeness.lines_of(_before(match, reach) if first in removed else [])
            found += likeness.lines_of(_after(match, reach) if last in removed else [])
        return found

    def _deleted(self, search: Search, places: list[ast.stmt]) -> Verdict:
        """Only absence shows a deletion. So nothing like the code may be left, nor may it have moved in the module."""
        removed = search.difference.removed
        places = self._open_lines(search, places)
        vocabulary = self._vocabulary(search.region)
        for statement in removed:
            for line in [statement] if isinstance(statement, DEFINITIONS) else likeness.lines_of([statement]):
                wanted = likeness.respelled(likeness.words(line), vocabulary)
                for node in places:
                    if likeness.may_have_become(line, node, wanted):
                        return Ambiguous("`find` is gone, but code like what it removes stands", node.lineno)
        region = search.region if search.difference.kept else self._module
        for match in region.find_statements(removed) if removed else ():
            if self._is_open(search, match.nodes[0]):
                return Ambiguous("`find` is gone, but the code that it removes stands", match.line)
        return Merged()

    def _gone_with_its_neighbours(self, search: Search) -> Verdict:
        """Neither `find` nor `with` is whole. Upstream may have the change, and have moved on around it."""
        difference = search.difference
        if search.kind == "expression" and search.deletes:
            return Miscounted() if self._rival(search) or self._is_elsewhere(search) else Merged()
        if difference.removed and not difference.added:
            if likeness.is_commonplace(difference.removed):
                return Miscounted()
            verdict = self._deleted(search, search.region.lines)
            return verdict if isinstance(verdict, Merged) else Miscounted()
        if not difference.kept or not difference.added:
            return Miscounted()
        region = search.region
        if any(len(_in_effect(region, region.find_statements(run))) != search.count for run in difference.added):
            return Miscounted()
        if any(region.find_statements([statement]) for statement in difference.removed):
            return Miscounted()
        if search.novel or all(_has_neighbours_like(difference.kept, match) for match in search.new_code):
            return self._deleted(search, _around(search.new_code, len(search.find.nodes)))
        return Ambiguous(
            "`find` is gone, and the code that `with` adds stands in other company", search.new_code[0].line
        )

    def _is_elsewhere(self, search: Search) -> bool:
        return bool(search.matches(search.find, self._module))

    def _still_there(self, search: Search) -> Verdict:
        """`find` matches as often as it should, which an insertion's does before the change and after."""
        pending, difference = search.pending, search.difference
        if len(pending) < search.count:
            return Needed(pending)
        if search.results and all(match.string for match in pending):
            return Ambiguous("`with` stands in the target, and `find` only in an f-string,", pending[0].line)
        if search.novel and difference.added and difference.only_surrounds and _is_surrounded(search):
            return Merged()
        trace = next((node for match in pending for node in self._traces(search, match)), None)
        if not search.novel:
            return Needed(pending, trace)
        for match in _in_effect(search.region, search.new_code):
            if match.nodes[0] not in self._brought_in:
                return Ambiguous("`find` matches, but the code that `with` brings in stands already", match.line)
        if trace:
            return Ambiguous("`find` matches, but upstream may have this change in another form", trace.lineno)
        return Needed(pending)

    def _traces(self, search: Search, match: Match) -> Iterator[Code]:
        """Code that an edit would repeat. Without `novel` it must be the very same, since similar lines are common."""
        wanted = search.nodes_of(search.replacement)
        if search.kind == "header":
            if not decorators_of(search.find):
                added = set(map(_decorator_name, decorators_of(search.replacement)))
                yield from (node for node in match.nodes[0].decorator_list if _decorator_name(node) in added)  # type: ignore[union-attr]
            return
        if len(wanted) == 1 and _encloses_alike(wanted[0], match.parent, search.novel) and search.grows:
            yield match.parent  # type: ignore[misc]
        difference = search.difference
        for run, side in ((difference.leading, _before), (difference.trailing, _after)):
            for node in side(match, len(run) + NEARBY) if run else ():
                if self._is_open(search, node) and any(_repeats(new, node, search.novel) for new in run):
                    yield node
        for statement in (statement for run in difference.added for statement in run):
            if isinstance(statement, DEFINITIONS) and not _shares_its_name(statement):
                for place in search.region.statements_like(statement):
                    is_neighbour = place.siblings is match.siblings and place.node not in match.nodes
                    if is_neighbour and self._is_open(search, place.node):
                        yield place.node


def _before(match: Match, reach: int) -> Sequence[ast.stmt]:
    return match.siblings[max(match.position - reach, 0) : match.position]


def _after(match: Match, reach: int) -> Sequence[ast.stmt]:
    end = match.position + len(match.nodes)
    return match.siblings[end : end + reach]


def _around(matches: list[Match], reach: int) -> list[ast.stmt]:
    return [node for match in matches for node in (*_before(match, reach), *_after(match, reach))]


def _in_effect(region: Region, matches: list[Match]) -> list[Match]:
    """An import in a module's function or under `TYPE_CHECKING` does not do the work of one at its top."""
    if region.roots is not region.body:
        return matches
    return [match for match in matches if match.siblings is region.body or not _are(match.nodes, _IMPORTS)]


def _are(nodes: Sequence[ast.AST], types: tuple[type, ...]) -> bool:
    return all(isinstance(node, types) for node in nodes)


def _has_neighbours_like(kept: Run, match: Match) -> bool:
    neighbours = _around([match], len(kept))
    return all(any(likeness.may_have_become(statement, node) for node in neighbours) for statement in kept)


def _is_surrounded(search: Search) -> bool:
    """Whether the statements that an edit inserts stand in the block of each match, on their side of it."""
    difference = search.difference
    for run in difference.added:
        present = search.region.find_statements(run)
        if len(present) != search.count:
            return False
        for inserted, match in zip(present, search.pending, strict=True):
            is_on_its_side = (inserted.position < match.position) == (run is difference.leading)
            if inserted.siblings is not match.siblings or not (is_on_its_side or _are(run, _IMPORTS + DEFINITIONS)):
                return False
    return True


def _repeats(new: ast.stmt, present: ast.stmt, loosely: bool) -> bool:
    if loosely:
        return likeness.may_have_become(new, present)
    return matching.same(new, present, {}) and not likeness.is_commonplace([new]) and not isinstance(new, _IMPORTS)


def _encloses_alike(new: ast.AST, parent: ast.AST, loosely: bool) -> bool:
    """Whether the match stands already in what the edit would put around it, such as `with lock:`."""
    if loosely:
        return likeness.has_same_subject(new, parent)
    return isinstance(new, ast.stmt) and bool(likeness.subject(new)) and matching.same(new, parent, {}, BLOCK_FIELDS)


def _shares_its_name(node: matching.Definition) -> bool:
    return node.name == "_" or is_accessor(node) or is_overload(node)


def _decorator_name(node: ast.expr) -> str:
    return matching.spelling(node.func if isinstance(node, ast.Call) else node)
