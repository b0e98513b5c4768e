"""Finding a pattern in a syntax tree, blind to layout and comments."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from patchkit.manifests import lock
from patchkit.manifests.fragments import PLACEHOLDER
from patchkit.surface.scope import statements as all_statements
from patchkit.syntax.text import Text

Holes = dict[str, ast.expr]
_IGNORED = ("ctx", "type_comment", "kind")
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
BLOCK_FIELDS = ("body", "orelse", "finalbody", "handlers", "cases")
_INTERPOLATED = ("JoinedStr", "TemplateStr")
_LEAVES: dict[type, str] = {ast.Name: "id", ast.Attribute: "attr", ast.Constant: "value"}
_FEW = 16  # candidates, which are quicker to compare than to index


@dataclass(frozen=True, eq=False)
class Match:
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


class Statement(NamedTuple):
    node: ast.stmt
    parent: ast.AST
    siblings: list[ast.stmt]
    position: int


class Expression(NamedTuple):
    node: ast.expr
    parent: ast.AST
    string: ast.expr | None
    in_case: bool


_Place = TypeVar("_Place", Statement, Expression)


def is_hole(node: object) -> bool:
    return isinstance(node, ast.Name) and node.id.startswith(PLACEHOLDER)


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def same(pattern: object, node: object, holes: Holes | None = None, skip: tuple[str, ...] = ()) -> bool:
    if holes is not None and isinstance(pattern, ast.Name) and is_hole(pattern):
        if not isinstance(node, ast.expr) or isinstance(node, (ast.Starred, ast.Slice)):
            return False
        return same(holes.setdefault(pattern.id, node), node)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list) and isinstance(node, list):
        return len(pattern) == len(node) and all(same(a, b, holes) for a, b in zip(pattern, node, strict=True))
    if isinstance(pattern, ast.AST):
        return all(
            same(getattr(pattern, name, None), getattr(node, name, None), holes)
            for name in pattern._fields
            if name not in _IGNORED and name not in skip
        )
    return pattern == node


def spelling(node: ast.AST) -> str:
    """Equal for nodes that are the same. Unlike `ast.dump`, it takes any depth and any number."""
    return " ".join(lock.tokens(node, docstrings=True))


def spelled_out(pattern: Sequence[ast.AST], match: Match) -> Iterator[ast.AST]:
    """The statements and expressions of a match, without what its placeholders stand for."""
    pending: list[tuple[ast.AST, ast.AST]] = list(zip(pattern, match.nodes, strict=True))
    while pending:
        wanted, node = pending.pop()
        if not is_hole(wanted):
            if isinstance(node, (ast.stmt, ast.expr)):
                yield node
            pending += zip(ast.iter_child_nodes(wanted), ast.iter_child_nodes(node), strict=True)


def _first_word(node: ast.AST) -> object:
    """The first name or constant of a node, by which candidates are looked up. None for a placeholder."""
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
    """Its names and constants, which are equal wherever code is the same."""
    return tuple(getattr(node, _LEAVES[type(node)]) for node in ast.walk(root) if type(node) in _LEAVES)


class Region:
    """The code that an edit searches: `roots`, which are statements of `body` or nested in it.

    It is indexed once, so that many edits of one module do not each walk all of it.
    """

    def __init__(self, roots: list[ast.stmt], body: list[ast.stmt], text: Text) -> None:
        self.roots, self.body, self.text = roots, body, text
        self._by_leaves: dict[int, dict[tuple[object, ...], list[Any]]] = {}

    @functools.cached_property
    def statements(self) -> dict[ast.stmt, Statement]:
        """In source order. An `elif` is left out: to `ast` it is an `if`, but it cannot be swapped for one."""
        roots = set(self.roots)
        found = []
        pending: list[tuple[ast.AST, bool]] = [(ast.Module(self.body, []), False)]
        while pending:
            parent, parent_is_inside = pending.pop()
            for name in BLOCK_FIELDS:
                children = getattr(parent, name, ())
                for position, child in enumerate(children):
                    is_inside = parent_is_inside or child in roots
                    if is_inside and isinstance(child, ast.stmt) and not self._is_elif(child):
                        found.append(Statement(child, parent, children, position))  # type: ignore[arg-type]
                    if is_inside or not isinstance(child, DEFINITIONS):
                        pending.append((child, is_inside))
        found.sort(key=lambda place: (place.node.lineno, place.node.col_offset))
        return {place.node: place for place in found}

    @functools.cached_property
    def lines(self) -> list[ast.stmt]:
        """Every statement in source order, each `elif` too."""
        return list(all_statements(self.roots, deep=True))

    @functools.cached_property
    def is_one_statement(self) -> bool:
        """Headers of definitions and docstrings aside."""
        return sum(not is_docstring(node) and not isinstance(node, DEFINITIONS) for node in self.statements) == 1

    def _is_elif(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and self.text.text.startswith("elif", self.text.start(node))

    @functools.cached_property
    def expressions(self) -> list[Expression]:
        """Each before those inside it."""
        found = []
        pending: list[tuple[ast.AST, ast.expr | None, bool]] = [(root, None, False) for root in self.roots]
        while pending:
            parent, string, in_case = pending.pop()
            is_interpolated = type(parent).__name__ in _INTERPOLATED
            if is_interpolated and isinstance(parent, ast.expr):
                string = string or parent
            in_case = in_case or isinstance(parent, ast.pattern)
            for node in ast.iter_child_nodes(parent):
                is_string_part = is_interpolated or node is getattr(parent, "format_spec", None)
                if isinstance(node, ast.expr) and not is_string_part:
                    found.append(Expression(node, parent, string, in_case))
                if node._fields:
                    pending.append((node, string, in_case))
        return found

    @functools.cached_property
    def _statement_index(self) -> dict[tuple[type, object], list[Statement]]:
        index: dict[tuple[type, object], list[Statement]] = {}
        for place in self.statements.values():
            for word in {_first_word(place.node), None}:
                index.setdefault((type(place.node), word), []).append(place)
        return index

    @functools.cached_property
    def _expression_index(self) -> dict[type, list[Expression]]:
        index: dict[type, list[Expression]] = {}
        for place in self.expressions:
            index.setdefault(type(place.node), []).append(place)
        return index

    def statements_like(self, wanted: ast.AST) -> list[Statement]:
        """Those of the same type that begin with the same word, such as the definitions of one name."""
        return self._statement_index.get((type(wanted), _first_word(wanted)), [])

    def expressions_like(self, wanted: ast.AST) -> list[Expression]:
        return self.expressions if is_hole(wanted) else self._expression_index.get(type(wanted), [])

    def _narrowed(self, candidates: list[_Place], wanted: ast.AST) -> list[_Place]:
        if len(candidates) <= _FEW or any(map(is_hole, ast.walk(wanted))):
            return candidates
        if id(candidates) not in self._by_leaves:
            index = self._by_leaves[id(candidates)] = {}
            for place in candidates:
                index.setdefault(_leaves(place.node), []).append(place)
        return self._by_leaves[id(candidates)].get(_leaves(wanted), [])

    def find_statements(self, wanted: Sequence[ast.AST]) -> list[Match]:
        found = []
        for place in self._narrowed(self.statements_like(wanted[0]), wanted[0]):
            holes: Holes = {}
            run = place.siblings[place.position : place.position + len(wanted)]
            if same(list(wanted), run, holes) and all(node in self.statements for node in run):
                found.append(Match(run, holes, place.parent, place.siblings, place.position))
        return found

    def find_headers(self, wanted: ast.AST, decorators: bool) -> list[Match]:
        found = []
        for place in self.statements_like(wanted):
            holes: Holes = {}
            if same(wanted, place.node, holes, ("body",) if decorators else ("body", "decorator_list")):
                found.append(Match([place.node], holes, place.parent, place.siblings, place.position))
        return found

    def find_expressions(self, wanted: ast.AST) -> list[Match]:
        """In source order, and each before the matches inside it."""
        found = []
        for place in self._narrowed(self.expressions_like(wanted), wanted):
            holes: Holes = {}
            if same(wanted, place.node, holes):
                found.append(Match([place.node], holes, place.parent, string=place.string, in_case=place.in_case))
        return sorted(found, key=lambda match: self.text.start(match.string or match.nodes[0]))
