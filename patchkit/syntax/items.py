"""Items: what stands side by side in code without being a statement, such as a dict's entries.

`ast` spreads them over several fields: a dict has `keys` and `values`, a call `args` and
`keywords`. Here each is one node, in source order. To the rest of patchkit an item looks like a
statement, so whatever matches, compares or aligns the statements of a block serves items too.
"""

from __future__ import annotations

import ast
import weakref
from collections.abc import Iterator
from typing import Any

from patchkit.syntax.nodes import DefinitionNode, positional_parameters

Display = ast.Dict | ast.List | ast.Set | ast.Tuple


class Item(ast.stmt):
    """It lies from its first part to its last, without any star, `@` or parentheses around them."""

    def __init__(self, *parts: object) -> None:
        super().__init__(*parts)
        located = [part for part in parts if isinstance(part, ast.AST)]
        if located:
            first: Any = located[0]
            last: Any = located[-1]
            self.lineno, self.col_offset = first.lineno, first.col_offset
            self.end_lineno, self.end_col_offset = last.end_lineno, last.end_col_offset


class Entry(Item):
    """`key: value` in a dict. The key of `**value` is None."""

    _fields = ("key", "value")
    key: ast.expr | None
    value: ast.expr


class Element(Item):
    """An element of a list, set or tuple, an argument, a base class, or an imported name."""

    _fields = ("value",)
    value: ast.expr | ast.keyword | ast.alias


class ParameterItem(Item):
    """One parameter. A bare `*` or `/` has only its mark, and no place."""

    _fields = ("mark", "parameter", "default")
    mark: str
    parameter: ast.arg | None
    default: ast.expr | None


class Decorator(Item):
    _fields = ("value",)
    value: ast.expr


# The fields of a node whose content `of` gives.
FIELDS: dict[type, tuple[str, ...]] = {
    ast.Dict: ("keys", "values"),
    ast.List: ("elts",),
    ast.Set: ("elts",),
    ast.Tuple: ("elts",),
    ast.Call: ("args", "keywords"),
    ast.ClassDef: ("bases", "keywords"),
    ast.Import: ("names",),
    ast.ImportFrom: ("names",),
    ast.arguments: ast.arguments._fields,
}

_listed: weakref.WeakKeyDictionary[ast.AST, list[ast.stmt]] = weakref.WeakKeyDictionary()
_decorators: weakref.WeakKeyDictionary[ast.AST, list[ast.stmt]] = weakref.WeakKeyDictionary()


def of(holder: ast.AST) -> list[ast.stmt]:
    """Return the items that commas separate in a node. They are the same objects each time."""
    if type(holder) not in FIELDS:
        return []
    if holder not in _listed:
        _listed[holder] = list(_items(holder))
    return _listed[holder]


def decorators_of(definition: DefinitionNode) -> list[ast.stmt]:
    """Return a definition's decorators as items, the same objects each time."""
    if definition not in _decorators:
        _decorators[definition] = list(map(Decorator, definition.decorator_list))
    return _decorators[definition]


def _items(holder: ast.AST) -> Iterator[Item]:
    if isinstance(holder, ast.Dict):
        yield from map(Entry, holder.keys, holder.values)
    elif isinstance(holder, ast.arguments):
        yield from _parameters(holder)
    else:
        values = [value for name in FIELDS[type(holder)] for value in getattr(holder, name)]
        values.sort(key=lambda value: (value.lineno, value.col_offset))  # `f(a=1, *rest)`
        yield from map(Element, values)


def _parameters(arguments: ast.arguments) -> Iterator[ParameterItem]:
    positional = positional_parameters(arguments)
    without_default = [None] * (len(positional) - len(arguments.defaults))
    for parameter, default in zip(positional, [*without_default, *arguments.defaults], strict=True):
        yield ParameterItem("", parameter, default)
        if [parameter] == arguments.posonlyargs[-1:]:
            yield ParameterItem("/", None, None)
    if arguments.vararg or arguments.kwonlyargs:
        yield ParameterItem("*", arguments.vararg, None)
    for parameter, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        yield ParameterItem("", parameter, default)
    if arguments.kwarg:
        yield ParameterItem("**", arguments.kwarg, None)


def has_place(item: ast.stmt) -> bool:
    return hasattr(item, "lineno")
