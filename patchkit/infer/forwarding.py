"""Definitions that only stand for another: a function that forwards, or a deprecated subclass."""

from __future__ import annotations

import ast

from patchkit.infer import headers
from patchkit.infer.outline import Excerpt
from patchkit.surface.parameters import VARIADIC, of_arguments
from patchkit.syntax.nodes import dotted, without_docstring

_CONSTRUCTORS = {"__init__", "__post_init__", "__new__"}


def forwarded_to(definition: Excerpt) -> str | None:
    """Return the dotted name that a definition only stands for.

    That is `new` for `def old(x): warn(...); return new(x)`, `self.a.b` for a property that
    returns that, and the base of a deprecated class that adds nothing.
    """
    node = headers.statement(definition.text) if definition.is_short else None
    if isinstance(node, ast.ClassDef):
        is_other_name = len(node.bases) == 1 and _is_deprecated_and_hollow(definition)
        return dotted(node.bases[0]) if is_other_name else None
    if not isinstance(node, ast.FunctionDef) or "contextmanager" in definition.decorators:
        return None
    value = _only_expression(node)
    if "property" in definition.decorators:
        return dotted(value)
    if isinstance(value, ast.Call) and _passes_arguments_on(node, value):
        return dotted(value.func)
    return None


def same_defaults(forwarder: Excerpt, receiver: Excerpt | None) -> bool:
    """Whether the receiver has every default of the forwarder, which then supplies nothing."""
    received = headers.parameters(receiver) if receiver else None
    defaults = {parameter.name: parameter.default for parameter in received or ()}
    return all(
        headers.same_syntax(parameter.default, defaults.get(parameter.name))
        for parameter in headers.parameters(forwarder) or ()
        if parameter.default
    )


def _is_deprecated_and_hollow(cls: Excerpt) -> bool:
    if "deprecat" not in (cls.decorators + cls.text).lower():
        return False
    initializer = cls.members.get("__init__")
    takes_any_call = initializer is None or "*args" in initializer.header
    return takes_any_call and cls.members.keys() <= _CONSTRUCTORS


def _only_expression(function: ast.FunctionDef) -> ast.expr | None:
    """Return the one thing that a body evaluates, apart from warnings and imports."""
    body = [node for node in without_docstring(function.body) if not _is_warning_or_import(node)]
    if len(body) == 1 and isinstance(body[0], (ast.Return, ast.Expr)):
        return body[0].value
    return None


def _is_warning_or_import(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return "warn" in (dotted(node.value.func) or "")
    return isinstance(node, (ast.Import, ast.ImportFrom))


def _passes_arguments_on(function: ast.FunctionDef, call: ast.Call) -> bool:
    """Whether a call gives the function's parameters in order, as `x`, `x=x`, `*x` or `**x`."""
    passed = []  # each name, and whether it is unpacked
    for argument in call.args:
        if isinstance(argument, ast.Starred):
            passed.append((dotted(argument.value), True))
        else:
            passed.append((dotted(argument), False))
    for keyword in call.keywords:
        name = dotted(keyword.value)
        if keyword.arg not in (None, name):
            return False
        passed.append((name, keyword.arg is None))
    return passed == [
        (parameter.name, parameter.kind in VARIADIC)
        for parameter in of_arguments(function.args)
        if parameter.name not in ("self", "cls")
    ]
