"""The code that an edit searches, and finding a pattern in it, blind to layout and comments."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.targets import Target
from patchkit.syntax import nodes
from patchkit.syntax.comparing import Holes, is_hole, same
from patchkit.syntax.nodes import DefinitionNode, is_docstring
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


class Region:
    """The code that an edit searches: `roots`, which are statements of `body` or nested in it.

    It is indexed once, so that many edits of one module do not each walk all of it.
    """

    def __init__(self, roots: list[ast.stmt], body: list[ast.stmt], text: Text) -> None:
        self.roots = roots
        self.body = body
        self.text = text
        self._by_leaves: dict[int, dict[tuple[object, ...], list[Any]]] = {}

    def find_statements(self, wanted: Sequence[ast.AST]) -> list[Match]:
        """Return the matches of consecutive statements, in source order."""
        matches = []
        for place in self._narrowed(self.statements_like(wanted[0]), wanted[0]):
            holes: Holes = {}
            run = place.siblings[place.position : place.position + len(wanted)]
            if same(list(wanted), run, holes) and all(node in self.statements for node in run):
                matches.append(Match(run, holes, place.parent, place.siblings, place.position))
        return matches

    def find_headers(self, wanted: ast.AST, decorators: bool) -> list[Match]:
        """Return the definitions with this header, and, if `decorators`, with its decorators."""
        skipped = ("body",) if decorators else ("body", "decorator_list")
        matches = []
        for node, parent, siblings, position in self.statements_like(wanted):
            holes: Holes = {}
            if same(wanted, node, holes, skipped):
                matches.append(Match([node], holes, parent, siblings, position))
        return matches

    def find_expressions(self, wanted: ast.AST) -> list[Match]:
        """Return the matches of an expression in source order, each before those inside it."""
        matches = []
        for node, parent, string, in_case in self._narrowed(self.expressions_like(wanted), wanted):
            holes: Holes = {}
            if same(wanted, node, holes):
                matches.append(Match([node], holes, parent, string=string, in_case=in_case))
        return sorted(matches, key=lambda match: self.text.start(match.string or match.nodes[0]))

    def statements_like(self, wanted: ast.AST) -> list[StatementPlace]:
        """Return those of the same type and first word, such as the definitions of one name."""
        return self._statement_index.get((type(wanted), _first_word(wanted)), [])

    def expressions_like(self, wanted: ast.AST) -> list[ExpressionPlace]:
        """Return those of the same type, or all of them for a `$NAME`."""
        return self.expressions if is_hole(wanted) else self._expression_index.get(type(wanted), [])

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
        """Of many candidates from an index, keep those with the pattern's names and constants."""
        if len(candidates) <= _FEW or any(map(is_hole, ast.walk(wanted))):
            return candidates
        if id(candidates) not in self._by_leaves:
            index = self._by_leaves[id(candidates)] = {}
            for place in candidates:
                index.setdefault(_leaves(place.node), []).append(place)
        return self._by_leaves[id(candidates)].get(_leaves(wanted), [])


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
    """Return a node's first name or constant, by which it is looked up. None for a `$NAME`."""
    while not is_hole(node):
        if isinstance(node, ast.Constant):
            return ascii(node.value) if isinstance(node.value, str) else "constant"
        for name in ("name", "id", "attr", "module"):
            if isinstance(word := getattr(node, name, None), str):
                return word
        child = next(ast.iter_child_nodes(node), None)
        if child is None:
            return ""
        node = child
    return None


def _leaves(root: ast.AST) -> tuple[object, ...]:
    """Return a node's names and constants, which are equal wherever code is the same."""
    leaves = (node for node in ast.walk(root) if type(node) in _LEAF_FIELDS)
    return tuple(getattr(leaf, _LEAF_FIELDS[type(leaf)]) for leaf in leaves)
