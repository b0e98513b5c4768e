"""The replacements of one target under different `only_if`, which may stand together.

Which of them is in force is known only at run time, where it is an error if two are.
"""

from __future__ import annotations

from collections.abc import Hashable

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface.targets import Target


def claims(patch: Patch, target: Target) -> dict[str, Hashable]:
    """Claims by which a replacement collides with any other that is certain to be in force too."""
    subject = f"the replacement of {target}"
    if predicate := patch.entry.predicate:
        return {subject: "conditional", f"{subject} if {predicate}": patch.identity}
    return {subject: patch.identity}


def of(patch: Patch, context: Context, target: Target) -> list[Patch]:
    """The patch and its rivals, the required ones first. Of identical ones, only one is listed."""
    return context.once(_by_target)[target] if patch.entry.predicate else [patch]


def _by_target(context: Context) -> dict[Target, list[Patch]]:
    distinct: dict[bytes, Patch] = {}
    for patch in sorted(context.patches, key=lambda patch: not patch.entry.required):
        if patch.entry.predicate and not patch.entry.passes_original:
            distinct.setdefault(patch.identity, patch)
    by_target: dict[Target, list[Patch]] = {}
    for patch in distinct.values():
        try:
            by_target.setdefault(context.site(patch).target, []).append(patch)
        except Broken:
            continue  # its own rewrite says why
    return by_target
