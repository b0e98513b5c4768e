"""The code that an edit searches, and finding a pattern in it, blind to layout and comments."""

from __future__ import annotations

import ast
import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.targets import Target
from patchkit.syntax import items, matching, nodes
from patchkit.syntax.comparing import Holes, same
from patchkit.syntax.matching import Runs
from patchkit.syntax.nodes import DefinitionNode, is_docstring
from patchkit.syntax.placeholders import PLACEHOLDER, has_runs, is_hole, run_name
from patchkit.syntax.text import Text

BLOCK_FIELDS = ("body", "orelse", "finalbody", "handlers", "cases")
_INTERPOLATED = ("JoinedStr", "TemplateStr")  # by name, since older Pythons lack the second
_LEAF_FIELDS: dict[type, str] = {ast.Name: "id", ast.Attribute: "attr", ast.Constant: "value"}
_FEW = 16  # candidates, which are quicker to compare than to index


@dataclass(frozen=True, eq=False)
class Match:
    """One place where a pattern stands: consecutive statements, a definition, or an expression."""

    nodes: Sequence[ast.stmt | ast.expr]
    holes: Holes
    parent: ast.AST
    siblings: Sequence[ast.stmt] = ()  # the block that holds matched statements
    position: int = 0  # of the first of them in that block
    string: ast.expr | None = None  # the outermost f-string around a matched expression
    in_case: bool = False  # whether the expression is part of a `case` pattern
    runs: Runs = field(default_factory=dict)
    is_ambiguous: bool = False  # whether its runs could also be read in another way

    @property
    def line(self) -> int:
        return (self.string or self.nodes[0]).lineno

    @property
    def statements(self) -> Sequence[ast.stmt]:
        """The matched statements. A matched expression has none."""
        return self.siblings[self.position : self.position + len(self.nodes)]

    @property
    def definition(self) -> DefinitionNode:
        """The function or class whose header is matched."""
        node = self.nodes[0]
        assert isinstance(node, DefinitionNode)
        return node

    def before(self, reach: int) -> Sequence[ast.stmt]:
        """Return up to `reach` statements that come right before it in its block."""
        return self.siblings[max(self.position - reach, 0) : self.position]

    def after(self, reach: int) -> Sequence[ast.stmt]:
        """Return up to `reach` statements that come right after it in its block."""
        end = self.position + len(self.nodes)
        return self.siblings[end : end + reach]


class StatementPlace(NamedTuple):
    """A statement, with what a `Match` of it would say of its surroundings."""

    node: ast.stmt
    parent: ast.AST
    siblings: list[ast.stmt]
    position: int


class ExpressionPlace(NamedTuple):
    """An expression, with what a `Match` of it would say of its surroundings."""

    node: ast.expr
    parent: ast.AST
    string: ast.expr | None
    in_case: bool


_PlaceT = TypeVar("_PlaceT", StatementPlace, ExpressionPlace)
_LeafIndex = dict[object, list[Any]]  # places, by each name and constant in them


class Region:
    """The code that an edit searches: `roots`, which are statements of `body` or nested in it.

    It is indexed once, so that many edits of one module do not each walk all of it.
    """

    def __init__(self, roots: list[ast.stmt], body: list[ast.stmt], text: Text) -> None:
        self.roots = roots
        self.body = body
        self.text = text
        self._by_leaves: dict[int, _LeafIndex] = {}

    def for_nodes(self, wanted: Sequence[ast.AST]) -> Region:
        """Return the region in which to look for statements, or for items of their sort."""
        is_items = bool(wanted) and isinstance(wanted[0], items.Item)
        return self._items if is_items else self

    @functools.cached_property
    def _items(self) -> Region:
        return _ItemRegion(self)

    def find_statements(self, wanted: Sequence[ast.AST]) -> list[Match]:
        """Return the matches of consecutive statements, in source order."""
        if any(map(has_runs, wanted)):
            return list(self._find_with_runs(wanted))
        matches = []
        for place in self._narrowed(self.statements_like(wanted[0]), wanted[0]):
            holes: Holes = {}
            run = place.siblings[place.position : place.position + len(wanted)]
            if same(list(wanted), run, holes) and all(node in self.statements for node in run):
                matches.append(Match(run, holes, place.parent, place.siblings, place.position))
        return matches

    def _find_with_runs(self, wanted: Sequence[ast.AST]) -> Iterator[Match]:
        for _, parent, siblings, position in self._starts_for(wanted):
            stretches = matching.stretches(wanted, siblings, position)
            if found := list(itertools.islice(stretches, 2)):
                (holes, runs), end = found[0]
                run, has_rival = siblings[position:end], len(found) > 1
                if all(node in self.statements for node in run):
                    yield Match(
                        run, holes, parent, siblings, position, runs=runs, is_ambiguous=has_rival
                    )

    def _starts_for(self, wanted: Sequence[ast.AST]) -> list[StatementPlace]:
        """A leading run starts with its block. On its own, it is the target's body."""
        if not run_name(wanted[0]):
            return self._narrowed(self.statements_like(wanted[0]), wanted[0])
        starts = [
            place
            for place in self.statements.values()
            if place.position == is_docstring(place.siblings[0])
        ]
        if len(wanted) > 1:
            return starts
        if self.roots is self.body:
            return [place for place in starts if place.siblings is self.body]
        return [place for place in starts if place.parent in self.roots]

    def find_headers(self, wanted: ast.AST, decorators: bool) -> list[Match]:
        """Return the definitions with this header, and, if `decorators`, with its decorators."""
        skipped = ("body",) if decorators else ("body", "decorator_list")
        matches = (
            _match(wanted, node, parent, skipped, siblings=siblings, position=position)
            for node, parent, siblings, position in self.statements_like(wanted)
        )
        return list(filter(None, matches))

    def find_expressions(self, wanted: ast.AST) -> list[Match]:
        """Return the matches of an expression in source order, each before those inside it."""
        candidates = self._narrowed(self.expressions_like(wanted), wanted)
        matches = [
            match
            for node, parent, string, in_case in candidates
            if (match := _match(wanted, node, parent, string=string, in_case=in_case))
        ]
        return sorted(matches, key=lambda match: self.text.start(match.string or match.nodes[0]))

    def statements_like(self, wanted: ast.AST) -> list[StatementPlace]:
        """Return those of the same type and first word, such as the definitions of one name."""
        return self._statement_index.get((type(wanted), _first_word(wanted)), [])

    def expressions_like(self, wanted: ast.AST) -> list[ExpressionPlace]:
        """Return those of the same type, or all of them for a `$NAME`."""
        if is_hole(wanted) or matching.is_bare_braces(wanted):
            return self.expressions
        return self._expression_index.get(type(wanted), [])

    @functools.cached_property
    def statements(self) -> dict[ast.stmt, StatementPlace]:
        """The statements that can be matched, in source order.

        An `elif` is left out: to `ast` it is an `if`, but it cannot be swapped for one.
        """
        places = [place for place in self._statement_places() if not self.text.is_elif(place.node)]
        places.sort(key=lambda place: (place.node.lineno, place.node.col_offset))
        return {place.node: place for place in places}

    def _statement_places(self) -> Iterator[StatementPlace]:
        roots = set(self.roots)
        pending: list[tuple[ast.AST, bool]] = [(ast.Module(self.body, []), False)]
        while pending:
            parent, parent_is_inside = pending.pop()
            for name in BLOCK_FIELDS:
                children = getattr(parent, name, [])
                for position, child in enumerate(children):
                    is_inside = parent_is_inside or child in roots
                    if is_inside and isinstance(child, ast.stmt):
                        yield StatementPlace(child, parent, children, position)
                    if is_inside or not isinstance(child, DefinitionNode):
                        pending.append((child, is_inside))

    @functools.cached_property
    def lines(self) -> list[ast.stmt]:
        """Every statement in source order, each `elif` too."""
        return list(nodes.statements(self.roots, deep=True))

    @functools.cached_property
    def is_one_statement(self) -> bool:
        """Whether it is, leaving aside docstrings and the headers of definitions."""
        plain = [node for node in self.statements if not isinstance(node, DefinitionNode)]
        return sum(not is_docstring(node) for node in plain) == 1

    @functools.cached_property
    def expressions(self) -> list[ExpressionPlace]:
        """The expressions that can be matched, each before those inside it."""
        places = []
        pending: list[tuple[ast.AST, ast.expr | None, bool]]
        pending = [(root, None, False) for root in self.roots]
        while pending:
            parent, string, in_case = pending.pop()
            is_interpolated = type(parent).__name__ in _INTERPOLATED
            if is_interpolated and isinstance(parent, ast.expr):
                string = string or parent
            in_case = in_case or isinstance(parent, ast.pattern)
            for node in ast.iter_child_nodes(parent):
                is_string_part = is_interpolated or node is getattr(parent, "format_spec", None)
                if isinstance(node, ast.expr) and not is_string_part:
                    places.append(ExpressionPlace(node, parent, string, in_case))
                if node._fields:
                    pending.append((node, string, in_case))
        return places

    @functools.cached_property
    def _statement_index(self) -> dict[tuple[type, str | None], list[StatementPlace]]:
        index: dict[tuple[type, str | None], list[StatementPlace]] = {}
        for place in self.statements.values():
            for word in {_first_word(place.node), None}:
                index.setdefault((type(place.node), word), []).append(place)
        return index

    @functools.cached_property
    def _expression_index(self) -> dict[type, list[ExpressionPlace]]:
        index: dict[type, list[ExpressionPlace]] = {}
        for place in self.expressions:
            index.setdefault(type(place.node), []).append(place)
        return index

    def _narrowed(self, candidates: list[_PlaceT], wanted: ast.AST) -> list[_PlaceT]:
        """Of many candidates from an index, keep those with the pattern's rarest leaf."""
        leaves = _leaves(wanted) if len(candidates) > _FEW else ()
        if not leaves:
            return candidates
        if id(candidates) not in self._by_leaves:
            index = self._by_leaves[id(candidates)] = {}
            for place in candidates:
                for leaf in _leaves(place.node):
                    index.setdefault(leaf, []).append(place)
        return min((self._by_leaves[id(candidates)].get(leaf, []) for leaf in leaves), key=len)


class _ItemRegion(Region):
    """The same code, seen as rows of entries, elements and decorators in the place of blocks."""

    def __init__(self, whole: Region) -> None:
        super().__init__(whole.roots, whole.body, whole.text)
        self._whole = whole

    def for_nodes(self, wanted: Sequence[ast.AST]) -> Region:
        return self._whole.for_nodes(wanted)

    def _statement_places(self) -> Iterator[StatementPlace]:
        rows: dict[ast.AST, list[ast.stmt]] = {}
        for place in self._whole.expressions:
            if isinstance(place.node, items.Display) and not place.string:
                rows[place.node] = items.of(place.node)
        for statement in self._whole.statements:
            if isinstance(statement, DefinitionNode):
                rows[statement] = items.decorators_of(statement)
        for holder, row in rows.items():
            for position, item in enumerate(row):
                yield StatementPlace(item, holder, row, position)

    @functools.cached_property
    def lines(self) -> list[ast.stmt]:
        return list(self.statements)


def _match(
    wanted: ast.AST,
    node: ast.stmt | ast.expr,
    parent: ast.AST,
    skip: tuple[str, ...] = (),
    **surroundings: Any,
) -> Match | None:
    """Return the match of one node, if it is one."""
    found = list(itertools.islice(matching.readings(wanted, node, skip=skip), 2))
    if not found:
        return None
    holes, runs = found[0]
    return Match([node], holes, parent, runs=runs, is_ambiguous=len(found) > 1, **surroundings)


def region_of(site: Site, context: Context) -> Region:
    """Return a target's region, which all its edits share."""
    regions = context.once(_new_regions)
    key = (site.module.name, site.target)
    if key not in regions:
        regions[key] = Region(site.nodes, site.body, context.text(site.module))
    return regions[key]


def _new_regions(_: Context) -> dict[tuple[str, Target], Region]:
    return {}


def _first_word(node: ast.AST) -> str | None:
    """Return a node's first name or constant, by which it is looked up. None for a placeholder."""
    while not is_hole(node):
        if isinstance(node, ast.Constant):
            return ascii(node.value) if isinstance(node.value, str) else "constant"
        for name in ("name", "id", "attr", "module"):
            if isinstance(word := getattr(node, name, None), str):
                return None if word.startswith(PLACEHOLDER) else word
        if isinstance(node, (ast.Dict, ast.Set, ast.Try)) and has_runs(node):
            break
        child = next(ast.iter_child_nodes(node), None)
        if child is None:
            return ""
        node = child
    return None


def _leaves(root: ast.AST) -> set[object]:
    """Return the names and constants that a node spells out, all of which its matches have."""
    leaves = (node for node in ast.walk(root) if type(node) in _LEAF_FIELDS and not is_hole(node))
    return {getattr(leaf, _LEAF_FIELDS[type(leaf)]) for leaf in leaves}
