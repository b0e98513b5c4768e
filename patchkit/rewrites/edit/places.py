"""Where `prepend` and `append` put their code: beside each match, or at an end of the target."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from patchkit.rewrites.edit.region import Match
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Site
from patchkit.rewrites.shared.functions import functions_among
from patchkit.syntax import items, patterns
from patchkit.syntax.items import Display
from patchkit.syntax.nodes import DefinitionNode, is_docstring, is_future_import
from patchkit.syntax.patterns import RowKind

_KINDS: dict[type, RowKind] = {
    items.Entry: "entries",
    items.Element: "elements",
    items.Decorator: "decorators",
}


@dataclass(frozen=True, eq=False)
class Place:
    """The gap before `row[index]`. The row is a block's statements, or the items of `holder`."""

    kind: RowKind
    holder: ast.AST
    row: Sequence[ast.stmt]
    index: int
    follows: bool  # whether the new code belongs with what is before the gap, not what is behind
    match: Match | None = None

    @property
    def neighbour(self) -> ast.stmt | None:
        """The statement or item that the new code is put beside."""
        index = self.index - 1 if self.follows else self.index
        return self.row[index] if 0 <= index < len(self.row) else None

    @property
    def line(self) -> int:
        line: int = getattr(self.neighbour or self.holder, "lineno", 1)
        return line

    @property
    def is_namespace(self) -> bool:
        """Whether the row is the body of a module or a class, which is mostly a set of names."""
        return self.kind == "statements" and isinstance(self.holder, (ast.Module, ast.ClassDef))

    def on_its_side(self) -> Sequence[ast.stmt]:
        """Return all that stands on the side of the neighbour where the new code goes."""
        return self.row[self.index :] if self.follows else self.row[: self.index]


def beside(match: Match, code: str, is_append: bool) -> Place:
    """Return the place before or behind a match. Raises `Broken` if it stands in no row."""
    first = match.nodes[0]
    if _is_decorators(code) and not isinstance(first, items.Decorator):
        if not isinstance(first, DefinitionNode):
            cause = f"`find` matches no definition at line {match.line}, which a decorator needs."
            raise Broken(cause, "`find` a header, as `def name($$$):`, or a decorator")
        return Place("decorators", first, items.decorators_of(first), 0, False, match)
    if match.siblings:
        index = _index_behind(match, code) if is_append else match.position
        return Place(_kind_of(first), match.parent, match.siblings, index, is_append, match)
    raise Broken(
        f"`find` matches a part of a statement at line {match.line}, beside which nothing can go.",
        '`find` a whole statement, an element with its comma, or an entry such as `"key": $VALUE`; '
        "or else use `with`, which adds an argument as in `f($$$ARGUMENTS, new=1)`",
    )


def _index_behind(match: Match, code: str) -> int:
    """A string below an assignment documents it, and so stays with it unless `code` has its own."""
    index = match.position + len(match.nodes)
    is_assignment = isinstance(match.nodes[-1], (ast.Assign, ast.AnnAssign))
    is_documented = is_assignment and any(map(is_docstring, match.after(1)))
    return index + 1 if is_documented and not _starts_with_string(code) else index


def _starts_with_string(code: str) -> bool:
    try:
        return is_docstring(patterns.pattern(code).nodes[0])
    except SyntaxError:
        return False


def at_an_end(site: Site, code: str, is_append: bool) -> Iterator[Place]:
    """Yield the start or the end of the target's body, or of the display that it is bound to."""
    if not site.target.path:
        yield _in_body(site.module.syntax, is_append)
        return
    classes = [node for node in site.nodes if isinstance(node, ast.ClassDef)]
    definitions = [*functions_among(site.nodes), *classes]
    for definition in definitions:
        if _is_decorators(code):
            yield Place("decorators", definition, items.decorators_of(definition), 0, False)
        else:
            yield _in_body(definition, is_append)
    for display in () if definitions else _displays(site):
        kind: RowKind = "entries" if isinstance(display, ast.Dict) else "elements"
        row = items.of(display)
        yield Place(kind, display, row, len(row) if is_append else 0, is_append)


def _is_decorators(code: str) -> bool:
    try:
        return patterns.pattern(code).kind == "decorators"
    except SyntaxError:
        return False


def _kind_of(node: ast.AST) -> RowKind:
    return _KINDS.get(type(node), "statements")


def _in_body(holder: ast.Module | DefinitionNode, is_append: bool) -> Place:
    """A body starts below its docstring, and below `from __future__`."""
    body = holder.body
    if is_append:
        return Place("statements", holder, body, len(body), True)
    index = 1 if body and is_docstring(body[0]) else 0
    while index < len(body) and is_future_import(body[index]):
        index += 1
    return Place("statements", holder, body, index, follows=index > 0)


def _displays(site: Site) -> list[Display]:
    """Return the display of each assignment. One such as `names += [...]` only adds to that."""
    assignments = [node for node in site.nodes if not _binds_no_new_value(node)]
    displays = [display_in(getattr(node, "value", None)) for node in assignments]
    if not displays or None in displays or any(map(_unpacks, assignments)):
        raise Broken(
            f"{site.target} has no body, and is not written as a dict, list, set or tuple.",
            "`find` the entry or element beside which the code goes; or else use `find` and `with`",
        )
    return [display for display in displays if display]


def _binds_no_new_value(node: ast.stmt) -> bool:
    return isinstance(node, ast.AugAssign) or (isinstance(node, ast.AnnAssign) and not node.value)


def _unpacks(node: ast.stmt) -> bool:
    """Whether it is like `a, b = 1, 2`, whose tuple is nobody's value."""
    return not all(isinstance(target, ast.Name) for target in getattr(node, "targets", ()))


def display_in(value: ast.expr | None) -> Display | None:
    """Return the display of a value such as `[...]`, `frozenset({...})` or `Literal[a, b]`."""
    match value:
        case ast.Dict() | ast.List() | ast.Set() | ast.Tuple():
            return value
        case ast.Call(args=[argument], keywords=[]):
            return display_in(argument)
        case ast.Call(args=[], keywords=[ast.keyword("default_factory", ast.Lambda(body=made))]):
            return display_in(made)
        case ast.Subscript(slice=ast.Tuple(elts=elements) as index):
            return None if any(isinstance(part, ast.Slice) for part in elements) else index
    return None
