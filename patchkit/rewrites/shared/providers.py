"""Checking, without importing it, that what a patch's `with` names exists and can take the target's arguments."""

from __future__ import annotations

from patchkit.errors import did_you_mean
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import hooks
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface import binding, parameters
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function


def require(provider: Target, surface: Surface) -> None:
    if surface.find(provider).presence is not Presence.ABSENT:
        return
    if not surface.module(provider.package):
        raise Broken(
            f"`with` names {provider}, and {provider.package} is not found.",
            "install it, or correct `with`",
        )
    module = surface.module(provider.module)
    hint = (
        did_you_mean(provider.path[0], module.scope.names.keys() - {provider.path[0]})
        if module
        else ""
    )
    raise Broken(f"`with` names {provider}, which does not exist{hint}.", "correct `with`")


def arity_warning(patch: Patch, provider: Target, context: Context, surface: Surface) -> str | None:
    definition = surface.find(provider).definition
    if definition is None or not isinstance(definition.node, Function) or len(provider.path) > 1:
        return None
    theirs = parameters.of_arguments(definition.node.args)
    for node in hooks.functions(context.site(patch, follow_imports=False).nodes):
        if problem := binding.cannot_stand_in(
            theirs, parameters.of_arguments(node.args), patch.entry.passes_original
        ):
            return f"{provider} may not take the arguments of {patch.target}: {problem[0]}."
    return None
