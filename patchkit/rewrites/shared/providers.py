"""Checking, without importing it, that what `with` names exists and takes the target's calls."""

from __future__ import annotations

from patchkit.errors import did_you_mean
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.functions import functions_among
from patchkit.surface import binding, parameters
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function


def require(provider: Target, surface: Surface) -> None:
    """Raises Broken if the provider certainly does not exist."""
    if surface.find(provider).presence is not Presence.ABSENT:
        return
    if not surface.module(provider.package):
        cause = f"`with` names {provider}, and {provider.package} is not found."
        raise Broken(cause, "install it, or correct `with`")
    hint = ""
    if module := surface.module(provider.module):
        name = provider.path[0]
        hint = did_you_mean(name, module.scope.names.keys() - {name})
    raise Broken(f"`with` names {provider}, which does not exist{hint}.", "correct `with`")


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
