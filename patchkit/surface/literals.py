"""Reading the strings out of a literal list, set or table, where a module lists names."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from patchkit.surface.scope import BodyScope
from patchkit.syntax.nodes import dotted, string_value

# Each string of a collection. In a dictionary, it comes with its value.
StringTable = dict[str, ast.expr | None]

_CONVERSIONS = ("set", "frozenset", "list", "tuple", "sorted")
_MAX_DEPTH = 8  # ends a circle of variables


def strings(node: ast.expr | None, scope: BodyScope, depth: int = 0) -> StringTable | None:
    """Return the strings in a collection, or None unless the source shows every one of them.

    It reads literals, `+` and `|` of them, and variables of `scope` that never change.
    """
    match node:
        case ast.Name(id=name) if depth < _MAX_DEPTH:
            history = scope.history.get(name, [])
            if len(history) == 1 and name not in scope.extended:
                return strings(history[0].value, scope, depth + 1)
        case ast.Call(args=[argument], keywords=[]) if dotted(node.func) in _CONVERSIONS:
            return strings(argument, scope, depth + 1)
        case ast.Call(func=ast.Attribute(value=table, attr="keys"), keywords=[]):
            return strings(table, scope, depth + 1)
        case ast.BinOp(op=ast.Add() | ast.BitOr()):
            return _union(strings(side, scope, depth + 1) for side in (node.left, node.right))
        case ast.Dict():
            entries = zip(node.keys, node.values, strict=True)
            return _union(_entry(key, value, scope, depth) for key, value in entries)
        case ast.List() | ast.Tuple() | ast.Set():
            return strings_among(node.elts, scope, depth)
    return None


def strings_among(items: list[ast.expr], scope: BodyScope, depth: int = 0) -> StringTable | None:
    """Do as `strings` for the items of a list, or the arguments of a call."""
    return _union(
        _entry(None, item.value, scope, depth)
        if isinstance(item, ast.Starred)
        else _entry(item, None, scope, depth)
        for item in items
    )


def _entry(
    key: ast.expr | None, value: ast.expr | None, scope: BodyScope, depth: int
) -> StringTable | None:
    """Read one entry. Without a key, the value is a collection that is unpacked there."""
    if key is None:
        return strings(value, scope, depth + 1)
    text = string_value(key)
    return None if text is None else {text: value}


def _union(tables: Iterable[StringTable | None]) -> StringTable | None:
    union: StringTable = {}
    for table in tables:
        if table is None:
            return None
        union |= table
    return union
