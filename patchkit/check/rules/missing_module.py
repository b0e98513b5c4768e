"""`missing-module`: an import, a chain of attributes or a string names a module that is gone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from patchkit.check.rule import Problem, Rule
from patchkit.check.sites import UseSite
from patchkit.check.types import submodules
from patchkit.check.uses.absences import Loss, LossKind, loss_at
from patchkit.plugin.uses import UseKind
from patchkit.surface.targets import Target


def _at_use(site: UseSite) -> Iterator[Problem]:
    if loss := loss_at(site, LossKind.MODULE):
        problem = loss.problem(f"{loss.label} has no module {loss.target}.")
        if site.use.kind is not UseKind.READ:
            problem = replace(problem, raises=("ImportError", "ModuleNotFoundError"))
        yield replace(problem, target=_wanted_from(loss, site))


def _wanted_from(loss: Loss, site: UseSite) -> Target:
    """Return what the plugin wanted from the module, since that is what a patch would move."""
    target, old = loss.target, site.run.old
    for name in site.use.reference.steps[loss.step :]:
        if not name.isidentifier():
            break
        submodule = f"{target.module}.{name}"
        if loss.step == 0 or not (old and old.release.surface.module(submodule)):
            return target.child(name)
        target = Target(submodule)
    return target


RULE = Rule(
    "missing-module",
    at_use=_at_use,
    at_complaints=submodules.no_longer_imported,
    target_vanished=True,
)
