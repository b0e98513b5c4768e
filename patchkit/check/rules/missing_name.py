"""`missing-name`: a module lacks a name, or has only a stub that raises."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator

from patchkit.check import text_search
from patchkit.check.absences import LossKind, loss_at
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import CheckRun, FileSite, UseSite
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
        if use.kind is not UseKind.READ or "ops" not in use.reference.steps[:-1]:
            continue
        after_ops = use.reference.steps[use.reference.steps.index("ops") + 1 :]
        for package, name in itertools.product(sorted(run.new.release.packages), after_ops[:2]):
            if _is_unregistered(run, package, name) and not is_probed(use.guards, name):
                message = f"{run.label(Target(package))} no longer registers the operator `{name}`."
                remedy = "see what its old callers call now"
                assert isinstance(use.node, ast.expr)
                yield PlacedProblem(
                    use.node, Problem(None, message, remedy, raises=("AttributeError",))
                )


def _is_unregistered(run: CheckRun, package: str, name: str) -> bool:
    if not run.ask(text_search.registers, package, name, old=True):
        return False
    if run.ask(text_search.registers, package, name):
        return False
    return not any(name.encode() in text_search.operators_in(file.read()) for file in run.files)


RULE = Rule("missing-name", at_use=_at_use, at_file=_at_file, target_vanished=True)
