"""`missing-member`: a class, or an instance of it, lacks an attribute."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import CheckRun, ComplaintSite, FileSite, UseSite
from patchkit.check.uses import attributes, records, unfollowed
from patchkit.check.uses.absences import LossKind, loss_at
from patchkit.check.uses.unfollowed import NamedRead
from patchkit.output.reports import Severity
from patchkit.surface.model import Presence
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function

_RAISES = ("AttributeError",)


def _at_use(site: UseSite) -> Iterator[Problem]:
    if loss := loss_at(site, LossKind.MEMBER):
        cls = loss.target.parent
        if loss.found.presence is Presence.UNKNOWN:
            subject = f"the source of {cls} shows"
        elif loss.holder and isinstance(loss.holder.node, Function):
            subject = f"{cls} is now a function, and has"
        elif loss.holder and not loss.holder.is_own and loss.holder.target.name != cls.name:
            subject = f"this {cls.name} is now a {loss.holder.target}, which has"
        else:
            subject = f"{cls} has"
        yield loss.problem(f"in {loss.label}, {subject} no member `{loss.target.name}`.")


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    run, file = site.run, site.file
    unset = [*attributes.read_before_own_stores(run, file), *attributes.only_declared(run, file)]
    for node, target in unset:
        yield PlacedProblem(node, Problem(target, _lacks(run, target), raises=_RAISES))
    refused = dict(records.refused_attributes(run, attributes.stores_in(run, file)))
    for node, target in refused.items():
        message = f"{_lacks(run, target)} Its objects take no others, so this assignment raises."
        yield PlacedProblem(node, Problem(target, message, raises=(*_RAISES, "ValueError")))
    for node, target in attributes.written_in_vain(run, file):
        if node not in refused:
            yield PlacedProblem(node, _is_never_read(run, target))
    for node, target in attributes.defaulted(run, file):
        yield PlacedProblem(node, _gives_the_default(run, target))


def _at_complaints(site: ComplaintSite) -> Iterator[PlacedProblem]:
    for call, target in unfollowed.defaulted(site):
        yield PlacedProblem(call, _gives_the_default(site.run, target))
    for store, target in unfollowed.written_in_vain(site):
        yield PlacedProblem(store, _is_never_read(site.run, target))
    for node, target in unfollowed.never_set(site):
        message = _lacks(site.run, target)
        yield PlacedProblem(node, Problem(target, message, severity="warning", raises=_RAISES))
    lost = {read.node: read for read in unfollowed.lost_members(site)}
    for call, decline in unfollowed.declined_calls(site):
        if decline.is_dropped and isinstance(call.func, ast.Attribute):
            lost.setdefault(call.func, NamedRead(call.func, decline.target, True, False))
    for node, target, is_left_in_some, is_certain in lost.values():
        others = "Few other classes have one." if is_left_in_some else "Nor has any other class."
        severity: Severity = "error" if is_certain else "warning"
        message = f"{_lacks(site.run, target)} {others}"
        yield PlacedProblem(node, Problem(target, message, severity=severity, raises=_RAISES))


def _gives_the_default(run: CheckRun, member: Target) -> Problem:
    message = f"{_lacks(run, member)} So this always gives the default."
    return Problem(member, message, severity="warning")


def _is_never_read(run: CheckRun, member: Target) -> Problem:
    message = f"{_lacks(run, member)} So upstream does not read what this assigns."
    return Problem(member, message, severity="warning")


def _lacks(run: CheckRun, member: Target) -> str:
    if not member.parent.path:
        return f"in {run.label(member)}, nothing sets `{member.name}`, as {member.module} did."
    return f"in {run.label(member)}, {member.parent} has no member `{member.name}`."


RULE = Rule(
    "missing-member",
    at_use=_at_use,
    at_file=_at_file,
    at_complaints=_at_complaints,
    target_vanished=True,
)
