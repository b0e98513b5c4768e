"""Functions that the plugin hands to upstream, which now calls them with other arguments."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.rule import Problem
from patchkit.check.sites import UseSite
from patchkit.check.uses.calls import ComparedCall
from patchkit.plugin.expressions import last_name, single_type
from patchkit.surface import binding, parameters
from patchkit.surface.parameters import Parameter, named
from patchkit.syntax.nodes import Function


def of_call(site: UseSite, call: ComparedCall) -> Iterator[Problem]:
    """Yield a problem for each argument that suits the old `Callable[[...], ...]` alone."""
    if call.before is None:
        return
    for name, argument in call.now.arguments.items():
        own = _parameters_of(argument, site)
        if own is None:
            continue
        was, became = (_count(named(one.parameters).get(name)) for one in (call.before, call.now))
        if was is None or became is None or binding.mismatch(own, was, ()):
            continue
        if (mismatch := binding.mismatch(own, became, ())) and site.ran_before:
            target = call.now.target
            message = (
                f"in {site.run.label(target)}, {target} calls its `{name}` in a way that this one "
                f"does not fit: {mismatch.reason}."
            )
            yield Problem(target, message, f"take {became} arguments, where it took {was}")


def _parameters_of(argument: ast.expr, site: UseSite) -> list[Parameter] | None:
    """Return those of a lambda, or of a plain function of the same file."""
    function: ast.AST = argument
    if isinstance(argument, ast.Name) and argument in site.file.scopes.surroundings:
        bindings = site.file.scopes.latest_bindings(argument)
        function = bindings[0] if len(bindings) == 1 else argument
    if isinstance(function, Function | ast.Lambda) and not getattr(function, "decorator_list", ()):
        return parameters.of_arguments(function.args)
    return None


def _count(parameter: Parameter | None) -> int | None:
    match single_type(parameter.annotation) if parameter else None:
        case ast.Subscript(form, ast.Tuple([ast.List(taken), _])) if last_name(form) == "Callable":
            return len(taken)
    return None
