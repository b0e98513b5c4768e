"""Parameter lists: those that patches let a callable still take, and how messages spell one."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from inspect import Parameter as Kinds

from patchkit.patches.patch import with_verb
from patchkit.plugin.inheritance import Ancestor
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.rewrites.signature import Signature
from patchkit.rewrites.signature.fitting import fit_of
from patchkit.surface import binding, parameters
from patchkit.surface.binding import Mismatch
from patchkit.surface.model import Definition, Surface
from patchkit.surface.parameters import Parameter, named

_MAX_SPELLED = 16  # parameters in a message


def accepted_old(
    release: PatchedRelease, callee: Definition, deciding: bool = False
) -> list[list[Parameter]]:
    """Return the old parameter lists that `signature` patches let a callable still take.

    With `deciding`, only patches count that have an `old_call_if`.
    """
    patches = with_verb(release.patches, Signature)
    patches = [patch for patch in patches if patch.entry.old_call_if or not deciding]
    if not patches:
        return []
    covered = _with_overridden(callee, release.surface)
    whole_lists: list[list[Parameter]] = []
    dropped: list[Parameter] = []  # from patches whose `old` has `...` for the current parameters
    for patch in patches:
        target = patch.target.parent if patch.target.name == "__init__" else patch.target
        patched = release.surface.find(release.context.current(target)).definition
        if patched and patched in covered:
            fit = fit_of(patch, release.context, patched)
            if fit.is_relative:
                dropped += fit.old
            else:
                whole_lists.append(fit.old)
    current = parameters.of_call(release.surface, callee) or []
    dropped = [parameter for parameter in dropped if parameter.name not in named(current)]
    if dropped:
        whole_lists.append(sorted(current + dropped, key=lambda parameter: parameter.kind))
    return whole_lists


def _with_overridden(callee: Definition, surface: Surface) -> list[Definition | None]:
    """Return a callable and those that it overrides. A constructor is known by its class."""
    if callee.kind == "class":
        return surface.lineage(callee)
    cls = surface.find(callee.target.parent).definition if len(callee.target.path) > 1 else None
    if cls is None:
        return [callee]
    if callee.target.name == "__init__":
        return surface.lineage(cls)
    ancestors = filter(None, surface.lineage(cls))
    return [callee, *(surface.member(base, callee.target.name).definition for base in ancestors)]


def upstream_among(order: Sequence[Ancestor], release: PatchedRelease) -> list[Definition]:
    """Return the classes of a lineage that are in upstream's source."""
    return [cls for cls in order if isinstance(cls, Definition) and release.is_upstream(cls)]


def upstream_bases(value: Value, resolver: Resolver) -> list[Definition]:
    """Return those of a class's lineage, or of an instance's class's."""
    return upstream_among(resolver.lineage(value).order, resolver.release)


def mismatch(call: ast.Call, taken: list[Parameter]) -> Mismatch | None:
    """Return why a call's arguments, as they are written, do not bind to some parameters."""
    plain = [argument for argument in call.args if not isinstance(argument, ast.Starred)]
    keywords = [keyword.arg for keyword in call.keywords if keyword.arg]
    more = len(plain) + len(keywords) < len(call.args) + len(call.keywords)
    return binding.mismatch(taken, len(plain), keywords, more=more)


def spelled(taken: list[Parameter]) -> str:
    """Return a parameter list for a message, such as "a, b=..., *, c"."""
    parts = []
    has_star = False
    for parameter in taken:
        if parameter.kind == Kinds.VAR_POSITIONAL:
            parts.append(f"*{parameter.name}")
            has_star = True
        elif parameter.kind == Kinds.VAR_KEYWORD:
            parts.append(f"**{parameter.name}")
        else:
            if parameter.kind == Kinds.KEYWORD_ONLY and not has_star:
                parts.append("*")
                has_star = True
            parts.append(parameter.name if parameter.is_required else f"{parameter.name}=...")
    if len(parts) > _MAX_SPELLED:
        parts[_MAX_SPELLED:] = ["..."]
    return ", ".join(parts)
