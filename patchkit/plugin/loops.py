"""The collection that a loop's variable takes its values from."""

from __future__ import annotations

import ast
from typing import NamedTuple

_SAME_ELEMENTS = ("list", "reversed", "sorted", "tuple")


class LoopOrigin(NamedTuple):
    collection: ast.expr
    is_by_key: bool = False  # the variable is what a subscript gives: a value of a dictionary


def origin_of(variable: ast.AST, target: ast.expr, iterable: ast.expr) -> LoopOrigin | None:
    """Return `pools` for `pool` in `for index, pool in enumerate(pools)`."""
    match target, iterable:
        case _, ast.Call(ast.Name(function), [inner]) if function in _SAME_ELEMENTS:
            return origin_of(variable, target, inner)
        case ast.Tuple([_, counted]), ast.Call(ast.Name("enumerate"), [inner, *_]):
            return origin_of(variable, counted, inner)
        case ast.Tuple(parts), ast.Call(ast.Name("zip"), inners) if len(parts) == len(inners):
            origins = (origin_of(variable, *pair) for pair in zip(parts, inners, strict=True))
            return next(filter(None, origins), None)
        case ast.Tuple([_, value]), ast.Call(ast.Attribute(mapping, "items"), []):
            return LoopOrigin(mapping, is_by_key=True) if value is variable else None
        case _, ast.Call(ast.Attribute(mapping, "values"), []):
            return LoopOrigin(mapping, is_by_key=True) if target is variable else None
    return LoopOrigin(iterable) if target is variable else None
