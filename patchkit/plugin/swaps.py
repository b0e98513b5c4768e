"""Calls that put one of the plugin's functions in the place of another, as `mock.patch` does."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchkit.plugin.expressions import last_name
from patchkit.plugin.lexical import FileScopes
from patchkit.syntax.nodes import Function, dotted, string_value

_PATCHER = re.compile(r"(?<!dis)patch|replace|override", re.IGNORECASE)  # in a helper's name


class Swap(NamedTuple):
    """`anything(holder, "name", function)`, or `patch("a.b.name", function)` with no holder.

    A decorator gives the function by standing on it, as in `@register_patch("a.b.name")`.
    """

    call: ast.Call
    holder: ast.expr | None
    name: str
    function: ast.Name | Function

    def bindings(self, scopes: FileScopes) -> Sequence[ast.AST]:
        """Return the `def` statements that the function may be."""
        function = self.function
        return scopes.latest_bindings(function) if isinstance(function, ast.Name) else [function]


def swaps_in(scopes: FileScopes) -> Iterator[Swap]:
    for call in scopes.calls:
        match [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg == "new")]:
            case [holder, ast.Constant(str(name)), value] if dotted(holder) and name.isidentifier():
                yield from (Swap(call, holder, name, one) for one in _functions(value, scopes))
            case [path, value] if is_a_patcher(call) or last_name(call.func) == "setattr":
                if text := _text(path, scopes):
                    yield from (Swap(call, None, text, one) for one in _functions(value, scopes))
    for function in (node for node in scopes.inside if isinstance(node, Function)):
        swaps = (_by_decorator(node, function, scopes) for node in function.decorator_list)
        yield from filter(None, swaps)


def is_a_patcher(node: ast.expr) -> bool:
    """Whether it calls a helper with a name such as `register_patch`."""
    return isinstance(node, ast.Call) and _PATCHER.search(last_name(node.func)) is not None


def _by_decorator(call: ast.expr, function: Function, scopes: FileScopes) -> Swap | None:
    if not isinstance(call, ast.Call) or not is_a_patcher(call):
        return None
    match [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg == "target")]:
        case [path] if text := _text(path, scopes):
            # mock's `patch` decorates a test, and puts something else in that place.
            is_mocks = last_name(call.func) == "patch" and not text.endswith(f".{function.name}")
            return None if is_mocks else Swap(call, None, text, function)
        case [holder, ast.Constant(str(name))] if dotted(holder) and name.isidentifier():
            return Swap(call, holder, name, function)
    return None


def bound_function(node: ast.AST | None) -> tuple[ast.Name, ast.expr] | None:
    """Return `function` and `holder` for `MethodType(function, holder)`, and for its `__get__`."""
    match node:
        case ast.Call(callee, [ast.Name() as function, holder]) if (
            last_name(callee) == "MethodType"
        ):
            return function, holder
        case ast.Call(ast.Attribute(ast.Name() as function, "__get__"), [holder, *_]):
            return function, holder
    return None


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
