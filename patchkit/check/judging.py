"""One file's findings: each rule at each site, then the guards and the suppressions."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from patchkit.check import abandoned, callers, handlers, turning
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import CheckRun, ClassSite, ComplaintSite, FileSite, MethodSite, UseSite
from patchkit.check.suppressions import is_suppressed
from patchkit.check.types import uses
from patchkit.check.types.checker import Complaint
from patchkit.check.uses import alternatives
from patchkit.output.findings import Finding
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.files import OWN_PACKAGE, TOO_DEEP, FileProblem, PluginFile
from patchkit.plugin.guards import Guards, provides_for
from patchkit.plugin.lexical import LexicalScope
from patchkit.plugin.reachability import Runs
from patchkit.plugin.uses import Use, UseKind, problem_with, uses_in
from patchkit.plugin.value import Value

# Under these guards a finding is only a warning.
_DOUBTS = {
    Runs.FOR_TYPING: "Only type checkers run this.",
    Runs.IF_ADMITTED: "It runs only once the plugin's own test lets this release in.",
    Runs.IF_SWITCHED_ON: "It stands under a flag that the plugin never switches on.",
    Runs.IF_USED_FROM_OUTSIDE: "The plugin itself uses this code only on other releases.",
    Runs.PERHAPS: "It stands under a test of the version that could not be decided.",
}


def in_file(run: CheckRun, file: PluginFile, rules: Sequence[Rule]) -> list[Finding]:
    if problem := problem_with(file):
        return _of_unreadable_file(file, problem, rules)
    findings: list[Finding] = []
    try:
        if any(rule.is_about_uses for rule in rules):
            findings += _at_uses(run, file, uses_in(file), rules)
        for node in file.scopes.classes:
            findings += _in_class(ClassSite(run, PluginClass(file, node)), rules)
        for rule in rules:
            findings += _placed(run, file, rule, rule.at_file(FileSite(run, file)))
    except RecursionError:
        return _of_unreadable_file(file, TOO_DEEP, rules)
    return findings


def by_types(
    run: CheckRun,
    file: PluginFile,
    complaints: list[Complaint],
    rules: Sequence[Rule],
    known: list[Finding],
) -> list[Finding]:
    """Return the findings that the type checker's complaints lead to, beyond the `known`."""
    findings: list[Finding] = []
    site = ComplaintSite(run, file, complaints)
    with contextlib.suppress(RecursionError):  # the file has a finding for that already
        findings += _at_uses(run, file, uses.revealed(site), rules)
        for rule in rules:
            findings += _placed(run, file, rule, rule.at_complaints(site))
        for rule in rules:
            findings += _placed(run, file, rule, rule.at_unexplained(site, known + findings))
    return findings


def _at_uses(
    run: CheckRun, file: PluginFile, found: Iterable[Use], rules: Sequence[Rule]
) -> Iterator[Finding]:
    followed = {None, OWN_PACKAGE, *run.new.release.packages}
    rules = [rule for rule in rules if rule.is_about_uses]
    for written in (use for use in found if use.reference.package in followed):
        for use in alternatives.for_each_class(run, file, written):
            value = run.new.reach(use.reference)
            if value and _may_concern_upstream(run, use, value):
                yield from _at_use(UseSite(run, file, use, value), written, rules)


def _may_concern_upstream(run: CheckRun, use: Use, value: Value) -> bool:
    """Most uses are of other libraries, or of the plugin's own functions."""
    if value.is_own:
        is_called = use.kind is UseKind.CALL
        return value.function is None or (is_called and value.function.node.args.kwarg is not None)
    if value.definition and value.definition.kind == "external" and not value.absence:
        is_built = use.kind is UseKind.CALL and value.target.name == "__init__"
        if use.kind in (UseKind.READ, UseKind.CALL) and not (use.is_mocked or is_built):
            return False  # upstream only passes it on, as it does Triton's names
    return value.target.package in run.new.release.packages


def _of_unreadable_file(
    file: PluginFile, cause: FileProblem, rules: Sequence[Rule]
) -> list[Finding]:
    return [
        _finding(rule, problem, file, cause.line)
        for rule in rules
        for problem in rule.at_unreadable_file(cause)
    ]


class _ProblemPlace(NamedTuple):
    """Where a problem is."""

    run: CheckRun
    file: PluginFile
    guards: Guards
    scope: LexicalScope
    line: int
    statement_line: int
    use: Use | None = None

    def runs(self, is_for_upstream: bool = False) -> Runs:
        """The plugin's own calls tell nothing of code that is there for upstream to call."""
        run, file, scope = self.run, self.file, self.scope
        runs = turning.runs(run, file, self.guards)
        if runs is Runs.NEVER:
            return runs
        by_callers = Runs.YES if is_for_upstream else callers.runs(run, file, scope)
        by_class = callers.of_its_class(run, file, scope)
        return min(runs, by_callers, by_class, callers.by_decorators(scope))


def _at_use(site: UseSite, written: Use, rules: Sequence[Rule]) -> Iterator[Finding]:
    run, file, use = site.run, site.file, site.use
    for rule in rules:
        # Guards cost more to decide than uses to follow, and few uses have a problem.
        for problem in rule.at_use(site):
            lines = use.line, use.around.statement_line
            place = _ProblemPlace(run, file, use.guards, use.around.scope, *lines, use)
            runs = place.runs()
            if runs is Runs.NEVER or turning.is_of_a_replaced_binding(run, file, use):
                continue
            if _is_caught(problem, place):
                if not (remark := handlers.remark(site)):
                    continue
                problem = _doubted(problem, remark)
            elif problem.severity == "error":
                remark = alternatives.remark(site, written, rule)
                problem = _doubted(problem, remark) if remark else problem
            yield from _reported(rule, problem, place, runs)


def _in_class(site: ClassSite, rules: Sequence[Rule]) -> Iterator[Finding]:
    run, cls, file = site.run, site.cls, site.cls.file
    methods = [MethodSite(run, cls, method) for method in cls.methods]
    for rule in rules:
        problems = [PlacedProblem(cls.node, problem) for problem in rule.at_class(site)]
        for method in methods:
            problems += [
                PlacedProblem(method.method, problem) for problem in rule.at_method(method)
            ]
        for node, problem in problems:
            guards, scope = file.scopes.guards_of(node), file.scopes.inside[node]
            place = _ProblemPlace(run, file, guards, scope, node.lineno, node.lineno)
            if (runs := place.runs(is_for_upstream=True)) > Runs.FOR_TYPING:
                yield from _reported(rule, problem, place, runs)


def _placed(
    run: CheckRun, file: PluginFile, rule: Rule, problems: Iterable[PlacedProblem]
) -> Iterator[Finding]:
    for node, problem in problems:
        around, statement = file.scopes.surroundings_of(node), file.scopes.statement(node)
        place = _ProblemPlace(run, file, around.guards, around.scope, node.lineno, statement.lineno)
        if (runs := place.runs()) > Runs.FOR_TYPING and not _is_caught(problem, place):
            yield from _reported(rule, problem, place, runs)


def _is_caught(problem: Problem, place: _ProblemPlace) -> bool:
    """A `try` around the binding of a variable catches nothing where that is used."""
    guards = place.use.around.guards if place.use else place.guards
    return bool(problem.raises) and provides_for(guards, *problem.raises)


def _reported(rule: Rule, problem: Problem, place: _ProblemPlace, runs: Runs) -> Iterator[Finding]:
    """Yield the finding of a problem in code that may run, unless a comment suppresses it."""
    run, file, guards, scope, line, statement_line, use = place
    if is_suppressed(file, rule.code, (line, statement_line)):
        return
    # These two searches are costly, and so are made only where they could soften an error.
    if problem.severity == "error" and not (use and use.kind is UseKind.IMPORT):
        if remark := abandoned.remark(run, file, scope):
            problem = _doubted(problem, remark)
    if problem.severity == "error" and runs is Runs.YES:
        if turning.may_turn(run, file, guards, use.reference if use else None):
            runs = Runs.PERHAPS
    yield _finding(rule, problem, file, line, runs)


def _doubted(problem: Problem, remark: str) -> Problem:
    ends_in_code = "\n" in problem.message  # such as a diff
    parts = (remark, problem.message) if ends_in_code else (problem.message, remark)
    return replace(problem, message=" ".join(parts), severity="warning")


def _finding(
    rule: Rule, problem: Problem, file: PluginFile, line: int, runs: Runs = Runs.YES
) -> Finding:
    if runs in _DOUBTS:
        problem = _doubted(problem, _DOUBTS[runs])
    target = str(problem.target) if problem.target else ""
    message, suggestion = problem.message, problem.suggestion
    return Finding(rule.code, problem.severity, target, file.path, line, message, suggestion)
