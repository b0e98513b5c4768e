"""Whether upstream has an edit's change already.

To make a change twice is silently wrong, and so is to drop one that is still needed. So an edit is
obsolete only if its result is there and nothing else in the target can be its `find` in a changed
form. What is ambiguous is broken.

`novel` says that the new code did not stand in the target before the change. Then to find that
code is proof enough.
"""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from patchkit.rewrites.edit import carried, likeness, rivals
from patchkit.rewrites.edit.insertion import Addition
from patchkit.rewrites.edit.likeness import IMPORTS
from patchkit.rewrites.edit.region import BLOCK_FIELDS, Match, Region
from patchkit.rewrites.edit.rivals import CodeNode
from patchkit.rewrites.edit.search import Run, Search
from patchkit.syntax.comparing import same
from patchkit.syntax.nodes import (
    DefinitionNode,
    is_docstring,
    without_call,
)

# How many statements may have come between an insertion and the one that it was put next to.
NEARBY = 3


@dataclass(frozen=True)
class Needed:
    """The edit is to be made at these matches."""

    matches: list[Match]
    trace: CodeNode | None = None  # code that may be this change in another form
    additions: Sequence[Addition] = ()  # what an insertion has in the place of matches


@dataclass(frozen=True)
class Merged:
    """Upstream has the change."""


@dataclass(frozen=True)
class Ambiguous:
    """Upstream may or may not have the change."""

    reason: str  # ends where a file and a line can follow
    line: int


@dataclass(frozen=True)
class Miscounted:
    """`find` does not match as often as it should, and no merged change explains that."""


Verdict = Needed | Merged | Ambiguous | Miscounted


class MergeJudge:
    """Judges the edits of one module together: one accounts for code that puts another in doubt."""

    def __init__(self, searches: Sequence[Search], module: Region) -> None:
        self._module = module
        self._vocabulary = functools.cache(_vocabulary)

        # The results of the edits whose `find` is gone, or is only left in such results.
        self._brought_in: set[ast.AST] = set()
        waiting = [search for search in searches if search.results and not search.shrinks]
        while finished := {search for search in waiting if not self._is_left_over(search)}:
            for search in finished:
                self._brought_in |= search.in_results
            waiting = [search for search in waiting if search not in finished]

        # That, and the code that an edit is about to change.
        self._accounted_for = set(self._brought_in)
        for search in searches:
            if not search.difference.only_surrounds or search.kind != "statements":
                self._accounted_for.update(search.covered(search.find, search.counted))

        self._going: set[ast.AST] = set()
        for search in searches:
            if search.pending and search.difference.removed:
                self._going.update(search.covered(search.find, search.pending))

    def is_going(self, node: ast.AST) -> bool:
        """Whether an edit is about to take a statement or an item away."""
        return node in self._going

    def verdict(self, search: Search) -> Verdict:
        pending = search.pending
        in_results = len(search.counted) - len(pending)  # matches of `find` within a result
        if len(search.results) >= search.count and not self._is_left_over(search):
            return Merged() if in_results else self._with_stands(search)
        if search.novel and in_results >= search.count:
            return Merged()
        if not search.counted:
            return self._neither_stands(search)
        if len(search.counted) == search.count:
            return self._find_stands(search) if pending else Merged()
        is_partly_merged = not in_results and len(pending) + len(search.results) == search.count
        if is_partly_merged and isinstance(self._with_stands(search), Merged):
            return Needed(pending)
        return Miscounted()

    def _is_left_over(self, search: Search) -> bool:
        """Whether `find` still matches in code that no edit brought in."""
        return not all(self._brought_in.issuperset(match.nodes) for match in search.pending)

    def _is_open(self, search: Search, node: ast.AST) -> bool:
        """Whether no edit's `find` or result accounts for this code."""
        return node not in self._accounted_for and node not in search.in_results

    def _open_lines(self, search: Search, lines: Iterable[ast.stmt]) -> list[ast.stmt]:
        """Keep the open statements. Docstrings count only for an edit of one."""
        if not any(map(is_docstring, search.find.nodes)):
            lines = (node for node in lines if not is_docstring(node))
        return [node for node in lines if self._is_open(search, node)]

    def _rival(self, search: Search) -> CodeNode | None:
        lines = self._open_lines(search, search.region.lines)
        return next(rivals.of(search, lines, self._accounted_for), None)

    def _with_stands(self, search: Search) -> Verdict:
        """`with` stands in the target: in the place of `find`, or by chance?"""
        if search.novel:
            return Merged()
        for node in carried.leftovers(search):
            return Ambiguous("`find` is gone, but code like what it removes stands", node.lineno)
        if carried.only_removes_names(search):
            return Merged()
        if search.difference.kept and not search.difference.added:
            return self._deleted(search, _beside_results(search))
        if search.shrinks or len(search.results) > search.count:  # then it would stand anyway
            verdict = self._deleted(search, search.region.lines)
            if isinstance(verdict, Ambiguous):
                return verdict
        if _is_too_common(search):
            reason = "`find` is gone, and `with` is too common to show why; it stands"
            return Ambiguous(reason, search.results[0].line)
        if rival := self._rival(search):
            reason = "`with` stands in the target, but so does code that resembles `find`,"
            return Ambiguous(reason, rival.lineno)
        return Merged()

    def _deleted(self, search: Search, places: list[ast.stmt]) -> Merged | Ambiguous:
        """Only absence shows a deletion: nothing like the code is left, nor has it moved."""
        removed = search.difference.removed
        places = self._open_lines(search, places)
        vocabulary = self._vocabulary(search.region)
        for line in _lines_outside_definitions(removed):
            wanted = likeness.respelled(likeness.words(line), vocabulary)
            for node in places:
                if likeness.may_have_become(line, node, wanted):
                    reason = "`find` is gone, but code like what it removes stands"
                    return Ambiguous(reason, node.lineno)
        is_local = search.difference.kept or search.find.is_items
        region = search.region if is_local else self._module
        for match in region.find_statements(removed) if removed else ():
            if self._is_open(search, match.nodes[0]):
                return Ambiguous("`find` is gone, but the code that it removes stands", match.line)
        return Merged()

    def _neither_stands(self, search: Search) -> Verdict:
        """Neither `find` nor `with` is whole. Upstream may have the change, and more around it."""
        difference = search.difference
        if search.kind == "expression" and search.deletes:
            is_left = self._rival(search) or search.matches(search.find, self._module)
            return Miscounted() if is_left else Merged()
        if difference.removed and not difference.added:
            if likeness.is_commonplace(difference.removed):
                return Miscounted()
            verdict = self._deleted(search, search.region.lines)
            return verdict if isinstance(verdict, Merged) else Miscounted()
        if not _only_kept_code_differs(search):
            return Miscounted()
        additions = search.new_code
        if search.novel or all(_has_neighbours_like(difference.kept, new) for new in additions):
            return self._deleted(search, _around(additions, len(search.find.nodes)))
        reason = "`find` is gone, and the code that `with` adds stands in other company"
        return Ambiguous(reason, additions[0].line)

    def _find_stands(self, search: Search) -> Verdict:
        """`find` matches as often as it should, as an insertion's does after the change too."""
        pending = search.pending
        if len(pending) < search.count:
            return Needed(pending)
        if search.results and all(match.string for match in pending):
            reason = "`with` stands in the target, and `find` only in an f-string,"
            return Ambiguous(reason, pending[0].line)
        if search.novel and _is_surrounded(search):
            return Merged()
        lacking = [match for match in pending if not carried.has_all_additions(search, match)]
        if len(lacking) < len(pending):
            return Needed(lacking) if lacking else Merged()
        trace = next(self._traces(search), None)
        if not search.novel:
            return Needed(pending, trace)
        for match in in_effect(search.region, search.new_code):
            if match.nodes[0] not in self._brought_in:
                reason = "`find` matches, but the code that `with` brings in stands already"
                return Ambiguous(reason, match.line)
        if trace:
            reason = "`find` matches, but upstream may have this change in another form"
            return Ambiguous(reason, trace.lineno)
        return Needed(pending)

    def _traces(self, search: Search) -> Iterator[CodeNode]:
        """Yield the code that the edit would repeat.

        Without `novel` it must be the very same code, since similar lines are common.
        """
        for match in search.pending:
            yield from carried.repeated(search, match)
            if search.kind == "header":
                yield from _repeated_decorators(search, match)
                continue
            if isinstance(match.parent, CodeNode) and _is_enclosed_already(search, match):
                yield match.parent
            neighbours = [*_repeated_neighbours(search, match), *_namesakes(search, match)]
            yield from (node for node in neighbours if self._is_open(search, node))


def _vocabulary(region: Region) -> set[str]:
    return set(likeness.all_words(region.roots))


def _is_too_common(search: Search) -> bool:
    """Whether `with` is code that proves nothing by standing in the target."""
    find, replacement = search.nodes_of(search.find), search.nodes_of(search.replacement)
    if search.region.is_one_statement or not likeness.is_commonplace(replacement):
        return False
    return search.kind == "expression" or not likeness.has_same_subject(find[0], replacement[0])


def _lines_outside_definitions(statements: Run) -> Iterator[ast.stmt]:
    """Yield each statement with those inside it, except that a definition counts as one."""
    for statement in statements:
        if isinstance(statement, DefinitionNode):
            yield statement
        else:
            yield from likeness.lines_of([statement])


def _beside_results(search: Search) -> list[ast.stmt]:
    """Return the statements where a deletion's code was, on either side of those that it keeps."""
    removed = search.difference.removed
    reach = len(removed) + NEARBY
    beside: list[ast.stmt] = []
    for match in search.results:
        if search.find.nodes[0] in removed:
            beside += likeness.lines_of(match.before(reach))
        if search.find.nodes[-1] in removed:
            beside += likeness.lines_of(match.after(reach))
    return beside


def _around(matches: list[Match], reach: int) -> list[ast.stmt]:
    return [node for match in matches for node in (*match.before(reach), *match.after(reach))]


def _only_kept_code_differs(search: Search) -> bool:
    """Whether the target has all that the edit adds, and none of what it removes."""
    difference, region = search.difference, search.region
    if not difference.kept or not difference.added:
        return False
    for run in difference.added:
        if len(in_effect(region, region.find_statements(run))) != search.count:
            return False
    return not any(region.find_statements([statement]) for statement in difference.removed)


def in_effect(region: Region, matches: list[Match]) -> list[Match]:
    """Leave out a module's nested imports, which do not do the work of one at its top."""
    if region.roots is not region.body:
        return matches
    return [
        match
        for match in matches
        if match.siblings is region.body or not all(isinstance(n, IMPORTS) for n in match.nodes)
    ]


def _has_neighbours_like(kept: Run, match: Match) -> bool:
    neighbours = _around([match], len(kept))
    return all(
        any(likeness.may_have_become(statement, neighbour) for neighbour in neighbours)
        for statement in kept
    )


def _is_surrounded(search: Search) -> bool:
    """Whether the edit only inserts, and its statements stand in each match's block already."""
    difference = search.difference
    if not difference.added or not difference.only_surrounds:
        return False
    for run in difference.added:
        present = search.region.find_statements(run)
        if len(present) != search.count:
            return False
        fits_either_side = all(isinstance(node, (*IMPORTS, DefinitionNode)) for node in run)
        for inserted, match in zip(present, search.pending, strict=True):
            is_on_its_side = (inserted.position < match.position) == (run is difference.leading)
            if inserted.siblings is not match.siblings or not (is_on_its_side or fits_either_side):
                return False
    return True


def _repeated_decorators(search: Search, match: Match) -> list[ast.expr]:
    """Return the definition's decorators that have the name of one that the edit adds."""
    if search.find.decorators:
        return []
    added = set(map(_decorator_name, search.replacement.decorators))
    return [node for node in match.definition.decorator_list if _decorator_name(node) in added]


def _decorator_name(node: ast.expr) -> str:
    return likeness.spelling(without_call(node))


def _is_enclosed_already(search: Search, match: Match) -> bool:
    """Whether the match stands in what the edit would put around it, such as `with lock:`."""
    wanted = search.nodes_of(search.replacement)
    if len(wanted) != 1:
        return False
    [new] = wanted
    if search.novel:
        is_alike = likeness.has_same_subject(new, match.parent)
    else:
        has_subject = isinstance(new, ast.stmt) and bool(likeness.subject(new))
        is_alike = has_subject and same(new, match.parent, {}, skip=BLOCK_FIELDS)
    return is_alike and search.grows


def _repeated_neighbours(search: Search, match: Match) -> Iterator[ast.stmt]:
    """Yield the statements near a match that are like those that the edit puts on their side."""
    difference = search.difference
    for run, side in ((difference.leading, match.before), (difference.trailing, match.after)):
        for node in side(len(run) + NEARBY):
            if any(repeats(new, node, loosely=search.novel) for new in run):
                yield node


def repeats(new: ast.stmt, present: ast.stmt, loosely: bool) -> bool:
    """Whether a statement is one that an insertion nearby would make a second of."""
    if loosely:
        return likeness.may_have_become(new, present)
    if not same(new, present, {}):
        return False
    return not likeness.is_commonplace([new]) and not isinstance(new, IMPORTS)


def _namesakes(search: Search, match: Match) -> Iterator[ast.stmt]:
    """Yield the definitions in a match's block that have the name of one that the edit adds."""
    for new in search.difference.added_statements:
        if isinstance(new, DefinitionNode) and not likeness.may_share_its_name(new):
            for place in search.region.statements_like(new):
                if place.siblings is match.siblings and place.node not in match.nodes:
                    yield place.node
