"""`missing-name`: a module lacks a name, or has only a stub that raises."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator

from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.searching import spotting, text_search
from patchkit.check.sites import CheckRun, FileSite, UseSite
from patchkit.check.uses.absences import LossKind, loss_at
from patchkit.plugin.files import OWN_PACKAGE
from patchkit.plugin.guards import is_probed
from patchkit.plugin.uses import UseKind, uses_in
from patchkit.surface.targets import Target


def _at_use(site: UseSite) -> Iterator[Problem]:
    if loss := loss_at(site, LossKind.NAME):
        target = loss.target
        if loss.is_stub:
            yield loss.problem(f"in {loss.label}, {target} survives only as a stub that raises.")
        else:
            yield loss.problem(f"in {loss.label}, {target.module} has no name `{target.name}`.")


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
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
