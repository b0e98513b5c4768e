"""A module's `__all__`, with what later statements add to it and take from it."""

from __future__ import annotations

import ast
from typing import NamedTuple

from patchkit.surface.literals import strings, strings_among
from patchkit.surface.scope import BodyScope
from patchkit.syntax.nodes import dotted, statements


class Exports(NamedTuple):
    """The names that the source shows in `__all__`."""

    names: set[str]
    may_hold_more: bool


def read_exports(module: ast.Module, source: bytes, scope: BodyScope) -> Exports:
    """Read the `__all__` of a module that binds one."""
    names: set[str] = set()
    may_hold_more = any(binding.kind != "value" for binding in scope.history["__all__"])
    unread_calls = source.count(b"__all__.append(") + source.count(b"__all__.extend(")
    for statement in statements(module.body):
        method, arguments = _method_call(statement)
        if method == "remove":
            names.difference_update(strings_among(arguments, scope) or ())
            may_hold_more = True  # the removal may not run
            continue
        if method == "append":
            added = strings_among(arguments, scope)
        elif method == "extend":
            added = strings(arguments[0], scope)
        elif value := _assigned_value(statement):
            added = strings(value, scope)
        else:
            continue
        names.update(added or ())
        may_hold_more |= added is None
        if method:
            unread_calls -= 1
    # The calls that are left lie in functions, such as a decorator that registers names.
    return Exports(names, may_hold_more or unread_calls > 0)


def _method_call(statement: ast.stmt) -> tuple[str, list[ast.expr]]:
    """Return the method and the arguments of `__all__.method(x)`; for other statements, none."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), method), arguments)) if arguments:
            return method, arguments
    return "", []


def _assigned_value(statement: ast.stmt) -> ast.expr | None:
    """Return the x of `__all__ = x` or `__all__ += x`."""
    if isinstance(statement, ast.Assign) and "__all__" in map(dotted, statement.targets):
        return statement.value
    if isinstance(statement, (ast.AugAssign, ast.AnnAssign)):
        return statement.value if dotted(statement.target) == "__all__" else None
    return None
