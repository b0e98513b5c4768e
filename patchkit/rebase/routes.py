"""Which definition an edit lies in, and the way that this took to the new release."""

from __future__ import annotations

from dataclasses import dataclass, field

from patchkit.patches.patch import Patch
from patchkit.rebase.successors import ReleasePair, hint, own_site
from patchkit.rewrites.shared.changes import InPlace, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.surface.scope import read_scope
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function
from patchkit.syntax.rewriting import place_of


@dataclass
class EditRoute:
    place: Target  # the innermost definition that holds the edit, in the old release
    target: Target  # the edit's own, in the new release
    # The definition around the edit that left its module or its class, and where it went.
    departure: tuple[Target, Target] | None = None
    renames: dict[str, str] = field(default_factory=dict)  # as `merge_python` takes them
    advice: str = ""  # where to look, if the way is lost


def route_of(patch: Patch, rewrite: Rewrite, releases: ReleasePair) -> EditRoute:
    site = releases.old.site(patch)
    place = _innermost(site.target, rewrite, releases.old)
    holder = releases.successor(Target(place.module)).target
    route = EditRoute(place, Target((holder or place).module, site.target.path))
    in_base: tuple[str, ...] = ()  # what the base of the merge calls the definition
    for depth, name in enumerate(place.path, 1):
        definition = Target(place.module, place.path[:depth])
        successor = releases.successor(definition)
        now = successor.target
        if now is None:
            route.advice = hint(successor)
            break
        in_base += (name,)
        if now.parent != holder:
            route.departure, route.renames, in_base = (definition, now), {}, now.path
        elif now.name != name:
            route.renames[".".join(in_base)] = ".".join(now.path)
        if depth <= len(site.target.path):
            route.target = site.target.rebased(definition, now) or now
        elif now.parent != holder:
            route.target = now
        holder = now
    return route


def _innermost(target: Target, rewrite: Rewrite, context: Context) -> Target:
    """Go down from an edit's target, for as long as one definition holds all its changes."""
    module = context.surface.module(target.module)
    assert module
    text = context.text(module)
    changes = [placed.change for placed in rewrite.changes if isinstance(placed, InPlace)]
    extents = [(span.start, span.end) for span in rewrite.spans]
    extents = extents or [(place_of(text, change),) * 2 for change in changes if not change.shared]
    if not extents:
        return target
    start, end = min(start for start, _ in extents), max(end for _, end in extents)

    site = own_site(context, target)
    while not site or not any(isinstance(node, Function) for node in site.nodes):
        body = getattr(site.nodes[-1], "body", []) if site else module.syntax.body
        # What stands on a definition's edge is beside it, and not in it.
        holders = [node for node in body if text.start(node) < end and start < text.end(node)]
        if len(holders) != 1 or not text.start(holders[0]) <= start <= end <= text.end(holders[0]):
            break
        names = list(read_scope(holders, module.package).names)
        inner = own_site(context, target.child(names[0])) if len(names) == 1 else None
        if inner is None or holders[0] not in inner.nodes:
            break
        target, site = inner.target, inner
    return target
