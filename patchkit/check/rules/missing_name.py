"""`missing-name`: a module lacks a name, or has only a stub that raises."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.absences import LossKind, loss_at
from patchkit.check.rule import Problem, Rule
from patchkit.check.sites import UseSite


def _at_use(site: UseSite) -> Iterator[Problem]:
    if loss := loss_at(site, LossKind.NAME):
        target = loss.target
        if loss.is_stub:
            yield loss.problem(f"in {loss.label}, {target} survives only as a stub that raises.")
        else:
            yield loss.problem(f"in {loss.label}, {target.module} has no name `{target.name}`.")


RULE = Rule("missing-name", at_use=_at_use, target_vanished=True)
