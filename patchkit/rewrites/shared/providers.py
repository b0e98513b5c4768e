"""Checking, without importing it, that what `with` names exists and takes the target's calls."""

from __future__ import annotations

from collections.abc import Callable

from patchkit.errors import did_you_mean
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.functions import functions_among
from patchkit.surface import binding, parameters
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function


def check(
    patch: Patch, context: Context, surface_of: Callable[[Target], Surface | None]
) -> list[str]:
    """Warnings about the user's code that a patch names. Raises Broken if that cannot serve.

    `surface_of` says where a name is looked for, or None if it is to be taken on trust.
    """
    warnings = []
    for key, reference in patch.entry.references.items():
        if surface := surface_of(reference):
            require(reference, surface, key)
            if key == "with" and (warning := arity_warning(patch, reference, context, surface)):
                warnings.append(warning)
    return warnings


def require(provider: Target, surface: Surface, key: str = "with") -> None:
    """Raises Broken if the provider certainly does not exist."""
    if surface.find(provider).presence is not Presence.ABSENT:
        return
    if not surface.module(provider.package):
        cause = f"`{key}` names {provider}, and {provider.package} is not found."
        raise Broken(cause, f"install it, or correct `{key}`")
    hint = ""
    if module := surface.module(provider.module):
        name = provider.path[0]
        hint = did_you_mean(name, module.scope.names.keys() - {name})
    raise Broken(f"`{key}` names {provider}, which does not exist{hint}.", f"correct `{key}`")


def arity_warning(patch: Patch, provider: Target, context: Context, surface: Surface) -> str | None:
    """A warning, if the provider in `surface` may refuse a call that the patch's target takes."""
    definition = surface.find(provider).definition
    if definition is None or not isinstance(definition.node, Function) or len(provider.path) > 1:
        return None
    own = parameters.of_arguments(definition.node.args)
    for function in functions_among(context.site(patch).nodes):
        upstreams = parameters.of_arguments(function.args)
        if problem := binding.cannot_stand_in(own, upstreams, patch.entry.passes_original):
            return f"{provider} may not take the arguments of {patch.target}: {problem.reason}."
    return None
