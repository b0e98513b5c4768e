"""What a verb's module hands to the registry."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from patchkit.patches.patch import EntryT, Patch
from patchkit.rewrites.shared.changes import Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.surface.module import Module


class UpstreamCode(NamedTuple):
    """The statements of a release that a patch depends on."""

    module: Module | None
    nodes: list[ast.stmt]


def code_at_target(patch: Patch, context: Context) -> UpstreamCode:
    """The statements that bind the patch's target."""
    site = context.site(patch)
    return UpstreamCode(site.module, site.nodes)


@dataclass(frozen=True)
class Verb(Generic[EntryT]):
    entry: type[EntryT]
    """The verb's keys, their checks, and what others may ask about the verb."""

    rewrite: Callable[[Patch[EntryT], Context], Rewrite]
    """The changes that a patch makes to a release. It raises `Broken` or `Obsolete` instead."""

    upstream_code: Callable[[Patch[EntryT], Context], UpstreamCode] = code_at_target
    """What `patchkit diff --upstream` compares between two releases. It may raise `Broken`."""
