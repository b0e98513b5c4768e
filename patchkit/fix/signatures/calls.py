"""Telling an old call from a current one."""

from __future__ import annotations

import ast
from inspect import Parameter as Kinds

from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.revisions import Argument, Unsafe
from patchkit.fix.signatures import mappings
from patchkit.surface import binding
from patchkit.surface.parameters import VARIADIC, Parameter, named
from patchkit.syntax import fragments

Bound = dict[str, Argument]  # by parameter, in the call's order; `*args` gets "*0", "*1" and so on


def arguments_of(call: ast.Call, passes_self: bool = False) -> list[Argument]:
    """Return a call's arguments, without the `self` of `Base.method(self, ...)`."""
    return [*(call.args[1:] if passes_self else call.args), *call.keywords]


def value_of(argument: Argument) -> ast.expr:
    return argument.value if isinstance(argument, ast.keyword) else argument


def keywords_of(arguments: list[Argument]) -> list[str]:
    """Return the names of the keyword arguments, in order."""
    return [node.arg for node in arguments if isinstance(node, ast.keyword) and node.arg]


def unpacks(arguments: list[Argument]) -> bool:
    """Whether there is a `*` or a `**` among the arguments."""
    has_star = any(isinstance(node, ast.Starred) for node in arguments)
    return has_star or any(isinstance(node, ast.keyword) and not node.arg for node in arguments)


def bind(arguments: list[Argument], parameters: list[Parameter]) -> Bound | None:
    """Return each argument under its parameter's name, or None if the call does not fit."""
    keywords = keywords_of(arguments)
    count = len(arguments) - len(keywords)
    takers = binding.bind(parameters, count, keywords)
    if isinstance(takers, binding.Mismatch):
        return None
    names = [
        f"*{index}" if taker.kind in VARIADIC else taker.name
        for index, taker in enumerate(takers[:count])
    ]
    bound = dict(zip(names + keywords, arguments, strict=True))
    # `**kwargs` may take the name of a positional-only parameter, and no mapping tells them apart.
    return bound if len(bound) == len(arguments) else None


def bind_old(change: ParameterChange, arguments: list[Argument]) -> Bound | None:
    """Bind a call to the old parameters. Without a release, `...` stands for any others."""
    if change.current is not None or not change.fit.is_relative:
        return bind(arguments, change.old)
    keywords = [
        Parameter(name, Kinds.KEYWORD_ONLY, parameter.default)
        for name, parameter in named(change.old).items()
    ]
    others = [Parameter("args", Kinds.VAR_POSITIONAL), Parameter("kwargs", Kinds.VAR_KEYWORD)]
    return bind(arguments, keywords + others)


def fits_current(change: ParameterChange, arguments: list[Argument]) -> bool:
    """Whether a call binds to the current parameters, as far as those are known."""
    if change.current is None:
        return True
    keywords = keywords_of(arguments)
    return binding.mismatch(change.current, len(arguments) - len(keywords), keywords) is None


def is_old(change: ParameterChange, arguments: list[Argument], assumed: bool | None = None) -> bool:
    """Whether a call is written for the old parameters. Raises Unsafe if that cannot be told.

    `assumed` is the answer for a call that fits both signatures, if the code around it gives one.
    """
    if unpacks(arguments):
        if assumed is False:
            return False
        raise Unsafe(f"this call of {change.target} unpacks arguments, which may be old ones")
    bound = bind_old(change, arguments)
    if change.has_gone(keywords_of(arguments)) or not fits_current(change, arguments):
        if bound is None:
            raise Unsafe(
                f"this call fits neither the old nor the current parameters of {change.target}"
            )
        return True
    if bound is None:
        return False
    return _is_meant_as_old(change, bound) if assumed is None else assumed


def _is_meant_as_old(change: ParameterChange, bound: Bound) -> bool:
    """Judge a call that fits both signatures."""
    if test := change.entry.old_call_if:
        values = change.old_defaults | {name: value_of(node) for name, node in bound.items()}
        verdict = mappings.decide(fragments.expression(test), values)
        if verdict is None:
            raise Unsafe(
                f"only a run can tell whether this call of {change.target} is old: `{test.strip()}`"
            )
        return verdict
    if change.current is None and not change.fit.is_relative and change.has_gone(bound):
        raise Unsafe(
            f"only the current parameters can tell whether this call of {change.target} is old: "
            "give --against"
        )
    return False


def is_ambiguous(change: ParameterChange, arguments: list[Argument]) -> bool:
    """Whether a call counts as current, though as an old one it would have an argument converted.

    `sleep(500)` is, if the parameter changed from milliseconds to seconds.
    """
    try:
        if change.entry.old_call_if or is_old(change, arguments):
            return False
    except Unsafe:
        return False  # it is listed once it has its new name
    bound = bind(arguments, change.old) or {}
    conversions = [node for node in change.fit.to_new.values() if not isinstance(node, ast.Name)]
    return any(name in bound for node in conversions for name in fragments.free_names(node))
