"""Submodules that the plugin reaches through their package, which no longer imports them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.rule import PlacedProblem, Problem
from patchkit.check.sites import ComplaintSite
from patchkit.check.types import places
from patchkit.plugin.resolution import Resolver
from patchkit.surface.targets import Target
from patchkit.syntax.text import words_of


def no_longer_imported(site: ComplaintSite) -> Iterator[PlacedProblem]:
    """Yield the first use of each. Some other module may still import it, so it is a warning."""
    run, file = site.run, site.file
    reported = set()
    for complaint in site.complaints:
        is_of_a_submodule = complaint.rule == "possibly-missing-submodule"
        place = places.of(complaint, file) if is_of_a_submodule else None
        if place is None or not isinstance(place.node, ast.Attribute):
            continue
        module = run.new.module(file, place.node)
        if module is None or module in reported or not _may_be_imported(module, run.old):
            continue
        if run.is_new(complaint, file) is not False:
            reported.add(module)
            message = (
                f"in {run.label(module)}, {module} is no longer imported by its package. "
                "So this fails, unless something else has imported it."
            )
            remedy = f"write `import {module}`"
            problem = Problem(module, message, remedy, "warning", ("AttributeError",))
            yield PlacedProblem(place.node, problem)


def _may_be_imported(submodule: Target, resolver: Resolver | None) -> bool:
    """Whether a release's package names a submodule. This spares most second runs of ty."""
    parent, _, name = submodule.module.rpartition(".")
    package = resolver.release.surface.module(parent) if resolver and parent else None
    return package is not None and name in words_of(package.source.decode(errors="replace"))
