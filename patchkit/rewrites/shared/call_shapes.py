"""Whether the user's function could tell how a call was made: by position, by name or by default.

If it cannot, its forwarder may have the target's own parameters, which some libraries read from
`__code__`. Otherwise the forwarder takes `*args, **kwargs`, and passes each call on as it was made.
"""

from __future__ import annotations

import ast
from inspect import Parameter as Kinds

from patchkit.patches.entry import PatchEntry
from patchkit.surface import parameters
from patchkit.surface.model import Surface
from patchkit.surface.parameters import Parameter
from patchkit.syntax import fragments, parsing
from patchkit.syntax.nodes import Function, dotted, positional_parameters

# The runtime reads these two, and otherwise the names of the parameters, joined by spaces.
_ANY_PARAMETERS = "*"
_NO_PARAMETERS = ""


def mirrored_parameters(entry: PatchEntry, target: Function, surface: Surface) -> str:
    """The parameters that a forwarder may take over from its target without being noticed."""
    function = _users_function(entry, surface)
    if function is None or function.decorator_list:
        return _NO_PARAMETERS
    own = parameters.of_arguments(function.args)
    upstreams = parameters.of_arguments(target.args)
    if entry.passes_original:
        if _only_passes_on(function):
            taken = len(parameters.positional_names(own)) - 1
            fits = taken <= len(parameters.positional_names(upstreams))
            return _ANY_PARAMETERS if fits else _NO_PARAMETERS
        own = own[1:]
    if function.args.vararg or function.args.kwarg:
        return _NO_PARAMETERS
    upstreams = list(parameters.named(upstreams).values())
    if len(own) == len(upstreams) and all(map(_is_alike, own, upstreams)):
        return " ".join(map(_spelled, own))
    return _NO_PARAMETERS


def _users_function(entry: PatchEntry, surface: Surface) -> Function | None:
    """The `def` that `with` names or that ends `code`, if it can be read."""
    node: ast.stmt | None = None
    if entry.provider is None:
        node = parsing.parse(fragments.tidy(entry.new_code)).body[-1]
    elif len(entry.provider.path) == 1 and (definition := surface.find(entry.provider).definition):
        node = definition.node
    return node if isinstance(node, Function) else None


def _only_passes_on(hook: Function) -> bool:
    """Whether `args` and `kwargs` appear only in calls like `original(self, *args, **kwargs)`.

    Such a call must have as many arguments before `*args` as the hook took for itself.
    """
    arguments = hook.args
    positional = positional_parameters(arguments)
    if not positional or not arguments.vararg or not arguments.kwarg:
        return False
    if arguments.defaults or arguments.kwonlyargs:
        return False
    original, *taken = positional
    args, kwargs = arguments.vararg.arg, arguments.kwarg.arg
    calls = 0
    for call in ast.walk(hook):
        if isinstance(call, ast.Call) and dotted(call.func) == original.arg:
            passed = [ast.unparse(argument) for argument in (*call.args, *call.keywords)]
            if passed[len(taken) :] == [f"*{args}", f"**{kwargs}"]:
                calls += 1
    names = [node.id for node in ast.walk(hook) if isinstance(node, ast.Name)]
    return names.count(args) == names.count(kwargs) == calls


def _is_alike(own: Parameter, upstreams: Parameter) -> bool:
    """Whether the user's parameter gets the same value if upstream's default is filled in."""
    if _spelled(own) != _spelled(upstreams):
        return False
    if own.default is None:
        return True
    if not isinstance(own.default, ast.Constant) or upstreams.default is None:
        return False
    return ast.dump(own.default) == ast.dump(upstreams.default)


def _spelled(parameter: Parameter) -> str:
    return f"*{parameter.name}" if parameter.kind == Kinds.KEYWORD_ONLY else parameter.name
