"""Calls that put one of the plugin's functions in the place of another, as `mock.patch` does."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.plugin.expressions import last_name
from patchkit.plugin.lexical import FileScopes
from patchkit.syntax.nodes import Function, dotted, string_value


class Swap(NamedTuple):
    """`anything(holder, "name", function)`, or `patch("a.b.name", function)` with no holder."""

    call: ast.Call
    holder: ast.expr | None
    name: str
    function: ast.Name


def swaps_in(scopes: FileScopes) -> Iterator[Swap]:
    for call in scopes.calls:
        match call.args:
            case [holder, ast.Constant(str(name)), value] if dotted(holder) and name.isidentifier():
                yield from (Swap(call, holder, name, one) for one in _functions(value, scopes))
            case [path, value] if last_name(call.func) in ("patch", "setattr"):
                if text := _text(path, scopes):
                    yield from (Swap(call, None, text, one) for one in _functions(value, scopes))


def _functions(value: ast.expr, scopes: FileScopes) -> list[ast.Name]:
    """Return the names of this file's functions that an expression may give."""
    if isinstance(value, ast.IfExp):
        return _functions(value.body, scopes) + _functions(value.orelse, scopes)
    if not isinstance(value, ast.Name):
        return []
    is_defined = any(isinstance(binding, Function) for binding in scopes.latest_bindings(value))
    return [value] if is_defined else []


def _text(node: ast.expr, scopes: FileScopes) -> str | None:
    """Return a string that is written there, or in the one assignment of a variable."""
    bindings = scopes.latest_bindings(node) if isinstance(node, ast.Name) else ()
    return string_value(scopes.assigned_value(bindings[0]) if len(bindings) == 1 else node)
