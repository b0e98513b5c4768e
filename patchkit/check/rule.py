"""A rule: the code of one kind of finding, and the functions that look for it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.check.sites import ClassSite, ComplaintSite, FileSite, MethodSite, UseSite
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity
from patchkit.plugin.files import FileProblem
from patchkit.surface.targets import Target


@dataclass(frozen=True)
class Problem:
    """What a rule sees at a site. Guards and suppressions then decide whether it is a finding."""

    target: Target | None
    message: str
    suggestion: str = ""
    severity: Severity = "error"
    raises: tuple[str, ...] = ()  # a `try` that catches one of these has the problem in hand


class PlacedProblem(NamedTuple):
    """A problem, and the node of the plugin's whose line and guards it has."""

    node: ast.stmt | ast.expr
    problem: Problem


def _no_problems(*site: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Rule:
    """A rule gives a function for each kind of site that it is about."""

    code: str
    at_use: Callable[[UseSite], Iterable[Problem]] = _no_problems
    at_class: Callable[[ClassSite], Iterable[Problem]] = _no_problems
    at_method: Callable[[MethodSite], Iterable[Problem]] = _no_problems
    at_file: Callable[[FileSite], Iterable[PlacedProblem]] = _no_problems
    at_complaints: Callable[[ComplaintSite], Iterable[PlacedProblem]] = _no_problems
    # It comes last, and is given all of the file's findings, so that it need not repeat one.
    at_unexplained: Callable[[ComplaintSite, list[Finding]], Iterable[PlacedProblem]] = _no_problems
    at_unreadable_file: Callable[[FileProblem], Iterable[Problem]] = _no_problems
    # Whether a finding's target is something that upstream no longer has. `check` then says where
    # it went, and `infer --for` writes the patch.
    target_vanished: bool = False

    @property
    def is_about_uses(self) -> bool:
        return self.at_use is not _no_problems
