"""Whether a hook could tell how its arguments were passed: by position or by name, or left to their defaults.

If it cannot, its forwarder may have the target's own parameters, which some libraries read from `__code__`.
Otherwise the forwarder takes `*args, **kwargs`, and the hook gets each call as it was made.
"""

from __future__ import annotations

import ast

from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface
from patchkit.syntax import fragments, parsing
from patchkit.syntax.nodes import Function, dotted


def mirrored_parameters(patch: Patch, target: Function, surface: Surface) -> str:
    """`*` if the hook is blind to the shape of any call, its parameters if to that of the target's, or else nothing."""
    hook = _hook(patch, surface)
    if hook is None or hook.decorator_list:
        return ""
    positional = [parameter.arg for parameter in (*hook.args.posonlyargs, *hook.args.args)]
    if patch.entry.passes_original and positional and _only_passes_on(hook, positional):
        return (
            "*"
            if len(positional) - 1 <= len(target.args.posonlyargs) + len(target.args.args)
            else ""
        )
    own = _outline(hook.args)[1:] if patch.entry.passes_original else _outline(hook.args)
    upstreams = _outline(target.args)
    if (
        [name for name, _ in own] != [name for name, _ in upstreams]
        or hook.args.vararg
        or hook.args.kwarg
    ):
        return ""
    pairs = zip(own, upstreams, strict=True)
    if all(
        default is None or _is_same_constant(default, theirs) for (_, default), (_, theirs) in pairs
    ):
        return " ".join(name for name, _ in own)
    return ""


def _hook(patch: Patch, surface: Surface) -> Function | None:
    provider = patch.entry.provider
    if provider is None:
        node: ast.stmt | None = parsing.parse(fragments.tidy(patch.entry.new_code)).body[-1]
    else:
        definition = surface.find(provider).definition if len(provider.path) == 1 else None
        node = definition.node if definition else None
    return node if isinstance(node, Function) else None


def _only_passes_on(hook: Function, positional: list[str]) -> bool:
    """Whether `args` and `kwargs` appear only in `original(as many, *args, **kwargs)`."""
    arguments = hook.args
    if not arguments.vararg or not arguments.kwarg or arguments.defaults or arguments.kwonlyargs:
        return False
    ending = [f"*{arguments.vararg.arg}", f"**{arguments.kwarg.arg}"]
    calls = 0
    for call in ast.walk(hook):
        if isinstance(call, ast.Call) and dotted(call.func) == positional[0]:
            passed = [ast.unparse(argument) for argument in (*call.args, *call.keywords)]
            calls += passed[len(positional) - 1 :] == ending
    names = [node.id for node in ast.walk(hook) if isinstance(node, ast.Name)]
    return names.count(arguments.vararg.arg) == names.count(arguments.kwarg.arg) == calls


def _outline(arguments: ast.arguments) -> list[tuple[str, ast.expr | None]]:
    """Each named parameter and its default. One that is keyword-only has `*` before its name."""
    positional = [parameter.arg for parameter in (*arguments.posonlyargs, *arguments.args)]
    defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults]
    keywords = [f"*{parameter.arg}" for parameter in arguments.kwonlyargs]
    return list(zip([*positional, *keywords], [*defaults, *arguments.kw_defaults], strict=True))


def _is_same_constant(first: ast.expr, second: ast.expr | None) -> bool:
    return (
        isinstance(first, ast.Constant)
        and second is not None
        and ast.dump(first) == ast.dump(second)
    )
