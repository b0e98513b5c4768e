"""`missing-member`: a class, or an instance of it, lacks an attribute."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.absences import LossKind, loss_at
from patchkit.check.rule import Problem, Rule
from patchkit.check.sites import UseSite
from patchkit.surface.model import Presence
from patchkit.syntax.nodes import Function


def _at_use(site: UseSite) -> Iterator[Problem]:
    if loss := loss_at(site, LossKind.MEMBER):
        cls = loss.target.parent
        if loss.found.presence is Presence.UNKNOWN:
            subject = f"the source of {cls} shows"
        elif loss.holder and isinstance(loss.holder.node, Function):
            subject = f"{cls} is now a function, and has"
        else:
            subject = f"{cls} has"
        yield loss.problem(f"in {loss.label}, {subject} no member `{loss.target.name}`.")


RULE = Rule("missing-member", at_use=_at_use, target_vanished=True)
