"""Checking, without an import, that what `with` or `only_if` names exists and takes its calls."""

from __future__ import annotations

import ast
from collections.abc import Callable

from patchkit.errors import did_you_mean
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import compilers
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context, Site
from patchkit.rewrites.shared.functions import binder_kind, functions_among
from patchkit.surface import binding, parameters
from patchkit.surface.model import Definition, Presence, Surface
from patchkit.surface.parameters import Parameter
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, decorator_names, yields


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
            if key == "only_if":
                _require_predicate(reference, surface)
            elif warning := arity_warning(patch, reference, context, surface):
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
    """A warning, if the provider in `surface` may refuse a call that the patch's target takes.

    Raises Broken if it can take none.
    """
    definition = surface.find(provider).definition
    if (
        patch.entry.defines_target
        or definition is None
        or not isinstance(definition.node, Function)
    ):
        return None
    site, function = context.site(patch), definition.node
    if not function.decorator_list:
        _refuse_for_kernel(provider, site)
    own = parameters.of_arguments(function.args)
    remedy = ""
    if len(provider.path) > 1:
        binders = set(map(binder_kind, decorator_names(function)))
        if "property" in binders and functions_among(site.nodes):
            cause = f"`with` names the property {provider}, which cannot be called."
            raise Broken(cause, f"write {provider}.fget")
        if "classmethod" in binders:
            own = own[1:]
            remedy = f" It is bound to its own class; {provider}.__func__ would get upstream's."
    misfit = _misfit(patch, provider, own, site)
    return misfit and misfit + remedy


def _misfit(patch: Patch, provider: Target, own: list[Parameter], site: Site) -> str | None:
    for function in functions_among(site.nodes):
        upstreams = parameters.of_arguments(function.args)
        if problem := binding.cannot_stand_in(own, upstreams, patch.entry.passes_original):
            return f"{provider} may not take the arguments of {patch.target}: {problem.reason}."
    return None


def _refuse_for_kernel(plain_function: Target, site: Site) -> None:
    names = [compilers.kernel_decorator(node, site.module.scope) for node in site.nodes]
    if names and all(names):
        cause = (
            f"{site.target} is compiled from its source by @{names[0]}, and {plain_function} is a "
            "plain function, which can neither be launched nor called from a kernel."
        )
        raise Broken(cause, "name a kernel, or an object that takes `[grid]`")


def _require_predicate(predicate: Target, surface: Surface) -> None:
    """Raises Broken if its source shows that it cannot be called for an answer."""
    definition = surface.find(predicate).definition
    function = definition.node if definition else None
    fault = ""
    if isinstance(function, Function) and not function.decorator_list:
        own = parameters.of_arguments(function.args)
        needed = [parameter.name for parameter in own if parameter.is_required]
        if needed:
            fault = f"needs the argument `{needed[0]}`"
        elif isinstance(function, ast.AsyncFunctionDef) or yields(function):
            fault = "does not run when it is called"
    elif isinstance(function, (ast.Assign, ast.AnnAssign)):
        if isinstance(function.value, (ast.Constant, ast.Compare, ast.UnaryOp)):
            fault = "is a value" if _is_bound_once(definition) else ""
    if fault:
        remedy = "name a function without arguments that returns True or False"
        raise Broken(f"`only_if` names {predicate}, which {fault}.", remedy)


def _is_bound_once(definition: Definition | None) -> bool:
    if definition is None or definition.module is None:
        return False
    return len(definition.module.scope.history.get(definition.target.name, ())) == 1
