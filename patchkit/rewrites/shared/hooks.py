"""What `replace` and `wrap` share: writing a function, or a binding, that hands over to the user's code."""

from __future__ import annotations

import ast

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.snippets import RUNTIME, identifier, quoted
from patchkit.syntax.lexer import indented
from patchkit.syntax.nodes import Function, decorator_names, is_accessor, walk_own

BINDERS = ("staticmethod", "classmethod", "property", "cached_property")


def functions(nodes: list[ast.stmt]) -> list[Function]:
    """The `def`s among a target's bindings, less a property's setter and deleter."""
    found = [node for node in nodes if isinstance(node, Function)]
    return [node for node in found if not is_accessor(node)] or found


def binder_kind(decorator_name: str) -> str:
    """`property` for `builtins.property`, and nothing for a decorator that does more than bind."""
    last = decorator_name.rpartition(".")[2]
    return last if last in BINDERS else ""


def binders(node: Function) -> list[ast.expr]:
    names = decorator_names(node)
    return [
        decorator
        for decorator, name in zip(node.decorator_list, names, strict=True)
        if binder_kind(name)
    ]


def other_decorators(node: Function) -> list[ast.expr]:
    """Those of which only running them shows what they do."""
    return [decorator for decorator in node.decorator_list if decorator not in binders(node)]


def yields(node: Function) -> bool:
    return any(isinstance(inner, (ast.Yield, ast.YieldFrom)) for inner in walk_own(node))


def lazy_hook(patch: Patch) -> tuple[str, str]:
    """A default that holds the module of `with` without importing it, and the expression that calls into it."""
    hook = patch.entry.provider
    assert hook
    return (
        f"{RUNTIME}.lazy({quoted(hook.module)}, {quoted(patch.id)})",
        f"_with.{'.'.join(hook.path)}",
    )


def template(patch: Patch, holder: str, callee: str, mirrored: str, once: str = "") -> str:
    """The function of which `runtime.wrap_replace.gates` makes a copy for each place where the hook must stand.

    `mirrored` is what `call_shapes` says of the hook, and `once` how a dispatcher's second call is recognised.
    """
    defaults = f"_original=None, _with={holder}"
    call = f"{callee}(_original, ...)" if patch.entry.passes_original else f"{callee}(...)"
    if once:
        defaults += f", _once={quoted(once)}"
        call = f"_once({callee}, ...)"
    elif mirrored:
        defaults += f", _mirror=({quoted(call)}, {quoted(mirrored)})"
    body = call.replace("...", "*args, **kwargs")
    return f"def {identifier(patch, 'call')}(*args, {defaults}, **kwargs):\n    return {body}"


def if_bound(name: str, code: str) -> str:
    return f"if {quoted(name)} in locals():\n{indented(code, '    ')}"
