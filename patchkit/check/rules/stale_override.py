"""`stale-override`: an override, or a monkeypatch, cannot take the calls that upstream makes."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.replacements import StandIn, monkeypatch_at, override_at
from patchkit.check.rule import Problem, Rule
from patchkit.check.sites import CheckRun, MethodSite, UseSite
from patchkit.surface.overrides import gaps


def _at_method(site: MethodSite) -> Iterator[Problem]:
    if stand_in := override_at(site):
        yield from _problems(stand_in, site.run)


def _at_use(site: UseSite) -> Iterator[Problem]:
    if stand_in := monkeypatch_at(site):
        yield from _problems(stand_in, site.run)


def _problems(stand_in: StandIn, run: CheckRun) -> Iterator[Problem]:
    own, target = stand_in.parameters, stand_in.target
    known = gaps(own, stand_in.before.parameters) if stand_in.before else {}
    current = gaps(own, stand_in.now.parameters)
    if reasons := "; ".join(reason for name, reason in current.items() if name not in known):
        message = f"{stand_in.title} has fallen behind {target} of {run.label(target)}: {reasons}."
        # Without a baseline, most such gaps are old and harmless.
        yield Problem(target, message, stand_in.remedy(), "error" if run.old else "warning")


RULE = Rule("stale-override", at_use=_at_use, at_method=_at_method)
