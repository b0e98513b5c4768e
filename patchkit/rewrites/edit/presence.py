"""Whether upstream has an insertion already.

Most inserted code has a name: a definition, an import, a dict's entry, a module's constant. Such
code is there wherever in its row it stands, and another version of it is a clash. Other statements
may well be repeated on purpose, so they count as there only in the very place, unless `novel` says
that the target lacked them.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence

from patchkit.rewrites.edit import likeness
from patchkit.rewrites.edit.entry import new_pattern
from patchkit.rewrites.edit.insertion import Addition, Insertion
from patchkit.rewrites.edit.places import Place
from patchkit.rewrites.edit.region import Match
from patchkit.rewrites.edit.verdicts import (
    NEARBY,
    Ambiguous,
    Merged,
    Miscounted,
    Needed,
    Verdict,
    in_effect,
    repeats,
)
from patchkit.rewrites.shared.changes import Broken
from patchkit.syntax import items
from patchkit.syntax.comparing import same
from patchkit.syntax.nodes import DefinitionNode


class InsertionJudge:
    """`is_going` tells of the code that another edit replaces, which is then no evidence."""

    def __init__(self, is_going: Callable[[ast.AST], bool]) -> None:
        self._is_going = is_going
        self._rows: dict[int, dict[str, list[ast.stmt]]] = {}  # by the row's id, then by name

    def verdict(self, insertion: Insertion) -> Verdict:
        if not insertion.additions:
            return self._without_anchor(insertion)
        needed: list[Addition] = []
        traces = []
        for addition in insertion.additions:
            verdict = self._in_place(addition, insertion)
            if isinstance(verdict, Ambiguous):
                return verdict
            if isinstance(verdict, Needed):
                needed.append(addition)
                traces += [verdict.trace] if verdict.trace else []
        if not needed:
            return Merged()
        if insertion.novel and len(needed) == len(insertion.additions):
            for copy in self._copies(insertion, needed[0].nodes):
                return Ambiguous(f"the code of `{insertion.action}` stands already", copy.line)
        return Needed([], traces[0] if traces else None, needed)

    def _without_anchor(self, insertion: Insertion) -> Verdict:
        """`find` has changed. Upstream may have taken the code, and changed its neighbour too."""
        assert insertion.anchor
        new = new_pattern(insertion.code, insertion.anchor.find)
        if insertion.anchor.counted:
            return Merged() if self._finds_its_own_code(insertion) else Miscounted()
        if new.placeholders:
            return Miscounted()
        is_named = all(likeness.names(node, is_in_namespace=False) for node in new.nodes)
        is_there = len(self._copies(insertion, new.nodes)) == insertion.count
        return Merged() if is_there and (is_named or insertion.novel) else Miscounted()

    def _finds_its_own_code(self, insertion: Insertion) -> bool:
        """Whether `find` matches too often only because it matches the inserted code as well."""
        assert insertion.anchor
        matches = insertion.anchor.counted
        made = 0
        inserted: set[ast.AST] = set()
        for match in matches if insertion.action == "append" else reversed(matches):
            if match.nodes[0] in inserted:
                continue
            try:
                addition = insertion.beside(match)
            except (Broken, SyntaxError):
                return False
            present = _nearest(addition, len(addition.nodes))
            if not self._stands_in(present, addition.nodes):
                return False
            made += 1
            inserted.update(part for node in present for part in ast.walk(node))
        return made == insertion.count

    def _copies(self, insertion: Insertion, new: list[ast.stmt]) -> list[Match]:
        region = insertion.region.for_nodes(new)
        matches = in_effect(region, region.find_statements(new))
        return [match for match in matches if not self._is_going(match.nodes[0])]

    def _in_place(self, addition: Addition, insertion: Insertion) -> Verdict:
        place, new = addition.place, addition.nodes
        if self._stands_in(_nearest(addition, len(new)), new):
            return Merged()
        versions = [self._versions(addition, node) for node in new]
        if all(map(_has, new, versions)):
            return Merged()
        for node, own in zip(new, versions, strict=True):
            if own and not isinstance(node, likeness.IMPORTS):
                return _clash(node, own, insertion)
        if insertion.novel and self._stands_in(place.on_its_side(), new):
            return Merged()
        trace = next(self._traces(addition, insertion.novel), None)
        if trace and insertion.novel:
            return Ambiguous("upstream may have this change in another form", trace.lineno)
        return Needed([], trace)

    def _stands_in(self, row: Sequence[ast.stmt], new: list[ast.stmt]) -> bool:
        starts = range(len(row) - len(new) + 1)
        return any(
            same(new, list(row[start : start + len(new)])) and not self._is_going(row[start])
            for start in starts
            if same(new[0], row[start])
        )

    def _versions(self, addition: Addition, node: ast.stmt) -> list[ast.stmt]:
        """Return what in the row has one of the node's names, and is to stay."""
        place = addition.place
        if id(place.row) not in self._rows:
            index = self._rows[id(place.row)] = {}
            for present in place.row:
                for name in likeness.names(present, place.is_namespace):
                    index.setdefault(name, []).append(present)
        by_name = self._rows[id(place.row)]
        names = likeness.names(node, place.is_namespace)
        versions = [present for name in names for present in by_name.get(name, ())]
        if versions and isinstance(node, likeness.IMPORTS):
            in_time = place.row[: _end_of_imports(place)]
            versions = [present for present in versions if present in in_time]
        return [present for present in versions if not self._is_going(present)]

    def _traces(self, addition: Addition, loosely: bool) -> Iterator[ast.stmt]:
        """Yield the statements nearby that the insertion would repeat."""
        unnamed = [
            node for node in addition.nodes if not likeness.names(node, addition.place.is_namespace)
        ]
        if addition.place.kind == "statements":
            for present in _nearest(addition, len(addition.nodes) + NEARBY):
                if not self._is_going(present):
                    yield from (present for node in unnamed if repeats(node, present, loosely))


def _nearest(addition: Addition, reach: int) -> Sequence[ast.stmt]:
    """Return what stands where the new code would, had upstream inserted it."""
    place = addition.place
    # At an end of a row, that is on the other side of the gap.
    looks_ahead = place.follows if place.match else place.index < len(place.row)
    if looks_ahead:
        return place.row[place.index : place.index + reach]
    return place.row[max(place.index - reach, 0) : place.index]


def _end_of_imports(place: Place) -> int:
    """Return up to where in the row an import does the work of one at the place.

    One at a module's end does not: the definitions above it may need the name.
    """
    if not place.is_namespace:
        return place.index
    later = range(place.index, len(place.row))
    definitions = (index for index in later if isinstance(place.row[index], DefinitionNode))
    return next(definitions, len(place.row))


def _has(node: ast.stmt, versions: list[ast.stmt]) -> bool:
    if isinstance(node, likeness.IMPORTS):
        present = {name for version in versions for name in likeness.names(version, True)}
        return present.issuperset(likeness.names(node, True))
    # Of several definitions, keys or assignments the last counts, but every decorator does.
    counting = versions if isinstance(node, items.Decorator) else versions[-1:]
    return any(same(node, version) for version in counting)


def _clash(node: ast.stmt, versions: list[ast.stmt], insertion: Insertion) -> Verdict:
    """A second assignment, or a second decorator of one name, may be meant. Nothing else is."""
    present = versions[-1]
    if same(node, present):
        return Ambiguous(f"a part of `{insertion.action}` stands already", present.lineno)
    if insertion.novel or isinstance(node, (items.Entry, DefinitionNode)):
        return Ambiguous(f"it has another `{likeness.shown_name(node)}`", present.lineno)
    return Needed([], present)
