"""The plugin's function that an assigned expression comes to, through wrappers and factories."""

from __future__ import annotations

import ast
from typing import cast

from patchkit.check.sites import UseSite
from patchkit.plugin.files import PluginFile
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.swaps import bound_function
from patchkit.syntax import parsing
from patchkit.syntax.nodes import Function, dotted_end, without_call

# Each takes a function first, and gives something with the same parameters.
_WRAPPERS = ("cache", "classmethod", "lru_cache", "staticmethod", "update_wrapper", "wraps")


def assigned_function(site: UseSite) -> Function | None:
    value = site.use.assigned
    if value is None or isinstance(value, Function):
        return value
    return function_behind(value, site.file, site.run.new)


def function_behind(value: ast.expr, file: PluginFile, resolver: Resolver) -> Function | None:
    value = _unwrapped(value)
    if isinstance(value, ast.Lambda):
        return _as_function(value)
    if isinstance(value, ast.Call):
        return _made_by(resolver.function(file, value.func))
    if not isinstance(value, (ast.Name, ast.Attribute)):
        return None
    bindings = file.scopes.latest_bindings(value) if isinstance(value, ast.Name) else ()
    if len(bindings) > 1:
        return None
    function = resolver.function(file, value)
    return function if isinstance(function, Function) else None


def is_bound_already(value: ast.AST | None, file: PluginFile, resolver: Resolver) -> bool:
    """Whether it is a method that has its object, as `self.step` does."""
    holder = resolver.of(file, value.value) if isinstance(value, ast.Attribute) else None
    return holder is not None and holder.is_instance


def _unwrapped(value: ast.expr) -> ast.expr:
    """Return `f` for `wraps(original)(f)`, `MethodType(f, holder)` and the like."""
    if bound := bound_function(value):
        return bound[0]
    match value:
        case ast.Call(wrapper, [inner, *_]) if dotted_end(without_call(wrapper)) in _WRAPPERS:
            return _unwrapped(inner)
    return value


def _as_function(expression: ast.Lambda) -> Function:
    function = cast(ast.FunctionDef, parsing.parse("def f(): pass").body[0])
    function.name, function.args = "the lambda", expression.args
    function.body = [ast.Return(expression.body)]
    return function


def _made_by(factory: Function | ast.Lambda | None) -> Function | None:
    """Return the function that another defines, and ends by returning."""
    body = factory.body if isinstance(factory, Function) else []
    result = body[-1].value if body and isinstance(body[-1], ast.Return) else None
    returned = _unwrapped(result) if result else None
    if not isinstance(returned, ast.Name):
        return None
    for statement in reversed(body):
        if isinstance(statement, Function) and statement.name == returned.id:
            return statement
        if returned.id in map(ast.unparse, getattr(statement, "targets", ())):
            return None  # it is wrapped in something unknown
    return None
