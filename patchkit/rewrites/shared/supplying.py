"""The code that binds a name which had no binding to the user's function, class or value."""

from __future__ import annotations

import ast
import copy

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.snippets import RUNTIME, quoted
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.syntax.lexer import indented
from patchkit.syntax.nodes import Function, decorator_names, yields

_BINDERS_OF_METHODS = (["staticmethod"], ["classmethod"])


def code(patch: Patch, target: Target, provider: Target, surface: Surface) -> str:
    """A function is imported at its first call. Anything else must be at hand to be bound."""
    name, is_member = target.name, len(target.path) > 1
    function = _plain_function(provider, surface, is_member)
    if function is None:
        option = ", as_member=True" if is_member else ""
        return f"{name} = {RUNTIME}.supplied({quoted(provider)}, {quoted(patch.id)}{option})"
    if len(provider.path) > 1 and decorator_names(function) == ["classmethod"]:
        provider = provider.child("__func__")  # so that it gets upstream's class
    forwarding = f"{name} = {RUNTIME}.rebind({name}, {quoted(provider)}, {quoted(patch.id)})"
    return f"{_stub(function, name)}\n{forwarding}"


def _plain_function(provider: Target, surface: Surface, is_member: bool) -> Function | None:
    """The provider's `def`, if its source shows that a forwarder can stand for it."""
    answer = surface.find(provider)
    function = answer.definition.node if answer.definition else None
    if answer.presence is not Presence.PRESENT or not isinstance(function, Function):
        return None
    decorators = decorator_names(function)
    return function if not decorators or (is_member and decorators in _BINDERS_OF_METHODS) else None


def _stub(function: Function, name: str) -> str:
    """A `def` that lends the forwarder its kind, its parameters and its docstring.

    Annotations and computed defaults are left out, since they use the provider's names.
    """
    parameters = copy.deepcopy(function.args)
    for node in ast.walk(parameters):
        if isinstance(node, ast.arg):
            node.annotation = None
    parameters.defaults = list(map(_if_constant, parameters.defaults))
    parameters.kw_defaults = [node and _if_constant(node) for node in parameters.kw_defaults]

    lines = [f"@{binder}" for binder in decorator_names(function)]
    keyword = "async def" if isinstance(function, ast.AsyncFunctionDef) else "def"
    lines.append(f"{keyword} {name}({ast.unparse(parameters)}):")
    docstring = ast.get_docstring(function)
    body = [quoted(docstring)] if docstring else []
    body.append("yield" if yields(function) else "...")
    return "\n".join([*lines, indented("\n".join(body), "    ")])


def _if_constant(default: ast.expr) -> ast.expr:
    return default if isinstance(default, ast.Constant) else ast.Constant(...)
