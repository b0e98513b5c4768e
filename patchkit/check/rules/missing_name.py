"""`missing-name`: a module lacks a name, or has only a stub that raises."""

from __future__ import annotations

import ast
import builtins
import itertools
from collections.abc import Iterator

from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.searching import spotting, text_search
from patchkit.check.sites import CheckRun, FileSite, UseSite
from patchkit.check.uses.absences import LossKind, loss_at
from patchkit.output.reports import Severity
from patchkit.plugin.files import OWN_PACKAGE
from patchkit.plugin.guards import is_probed
from patchkit.plugin.uses import UseKind, uses_in
from patchkit.surface.model import Presence
from patchkit.surface.targets import Target


def _at_use(site: UseSite) -> Iterator[Problem]:
    if loss := loss_at(site, LossKind.NAME):
        target = loss.target
        if loss.is_stub:
            yield loss.problem(f"in {loss.label}, {target} survives only as a stub that raises.")
        else:
            yield loss.problem(_lacks(loss.label, target))


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    yield from _of_operators(site)
    yield from _of_stars(site)


def _of_stars(site: FileSite) -> Iterator[PlacedProblem]:
    """A name that nothing binds came from a star import, and none gives it now."""
    run, file = site.run, site.file
    if not (run.old and file.scopes.stars):
        return
    release, label = run.new.release, run.label
    origins = [one for one in run.new.star_origins(file) if one not in file.plugin.modules]
    unbound = (use.node for use in uses_in(file) if use.kind is UseKind.MENTION)
    for node in dict.fromkeys(node for node in unbound if isinstance(node, ast.Name)):
        giver = next((one for one in origins if run.old.release.exports(one, node.id)), None)
        if not (giver and release.surface.module(giver)) or hasattr(builtins, node.id):
            continue
        found = {origin: release.surface.through_star(origin, node.id) for origin in origins}
        is_given = run.new.from_stars(file, node.id) or any(one.exists for one in found.values())
        if found[giver].presence is Presence.ABSENT and not is_given:
            target = Target(giver, (node.id,))
            message = _lacks(label(target), target)
            if release.surface.find(target).exists:
                message = f"in {label(target)}, `*` no longer imports {target}."
            is_certain = all(one.presence is Presence.ABSENT for one in found.values())
            severity: Severity = "error" if is_certain else "warning"
            yield PlacedProblem(node, Problem(target, message, "", severity, ("NameError",)))


def _lacks(label: str, name: Target) -> str:
    return f"in {label}, {name.module} has no name `{name.name}`."


def _of_operators(site: FileSite) -> Iterator[PlacedProblem]:
    """An operator is no name in the source, but an attribute that a registration gives `ops`."""
    run = site.run
    for use in uses_in(site.file) if run.old else ():
        root, steps = use.reference.root, use.reference.steps
        if use.kind is not UseKind.READ or "ops" not in steps[:-1] or not isinstance(root, str):
            continue
        if root.startswith(OWN_PACKAGE) or not isinstance(use.node, ast.expr):
            continue
        first = steps.index("ops") + 1  # the operator's name may follow that of its library
        for package, name in itertools.product(sorted(run.new.release.packages), steps[first:][:2]):
            if _is_unregistered(run, package, name) and not is_probed(use.guards, name):
                target = Target(root, steps[: steps.index(name, first) + 1])
                message = f"{run.label(Target(package))} no longer registers the operator `{name}`."
                remedy = "see what its old callers call now"
                problem = Problem(target, message, remedy, raises=("AttributeError",))
                yield PlacedProblem(use.node, problem)


def _is_unregistered(run: CheckRun, package: str, name: str) -> bool:
    if not run.ask(text_search.registers, package, name, old=True):
        return False
    if run.ask(text_search.registers, package, name):
        return False
    return not run.spells(name, spotting.operators)


RULE = Rule("missing-name", at_use=_at_use, at_file=_at_file, target_vanished=True)
