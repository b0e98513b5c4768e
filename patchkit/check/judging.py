"""One file's findings: each rule at each site, then the guards and the suppressions."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from patchkit.check import abandoned, callers, handlers, turning
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import CheckRun, ClassSite, ComplaintSite, FileSite, MethodSite, UseSite
from patchkit.check.suppressions import is_suppressed
from patchkit.check.types import uses
from patchkit.check.types.checker import Complaint
from patchkit.output.findings import Finding
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.files import OWN_PACKAGE, TOO_DEEP, FileProblem, PluginFile
from patchkit.plugin.guards import Guards, provides_for
from patchkit.plugin.lexical import LexicalScope
from patchkit.plugin.reachability import Runs
from patchkit.plugin.references import Reference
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
    run: CheckRun, file: PluginFile, complaints: list[Complaint], rules: Sequence[Rule]
) -> list[Finding]:
    """Return the findings at the places that the type checker's complaints lead to."""
    findings: list[Finding] = []
    site = ComplaintSite(run, file, complaints)
    with contextlib.suppress(RecursionError):  # the file has a finding for that already
        findings += _at_uses(run, file, uses.revealed(site), rules)
        for rule in rules:
            findings += _placed(run, file, rule, rule.at_complaints(site))
    return findings


def _at_uses(
    run: CheckRun, file: PluginFile, found: Iterable[Use], rules: Sequence[Rule]
) -> Iterator[Finding]:
    followed = {None, OWN_PACKAGE, *run.new.release.packages}
    rules = [rule for rule in rules if rule.is_about_uses]
    for use in found:
        value = run.new.reach(use.reference) if use.reference.package in followed else None
        if value and _may_concern_upstream(run, use, value):
            yield from _at_use(UseSite(run, file, use, value), rules)


def _may_concern_upstream(run: CheckRun, use: Use, value: Value) -> bool:
    """Most uses are of other libraries, or of the plugin's own functions."""
    if value.is_own:
        is_called = use.kind is UseKind.CALL
        return value.function is None or (is_called and value.function.node.args.kwarg is not None)
    if value.definition and value.definition.kind == "external" and not value.absence:
        if use.kind in (UseKind.READ, UseKind.CALL) and not use.is_mocked:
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


def _at_use(site: UseSite, rules: Sequence[Rule]) -> Iterator[Finding]:
    file, use = site.file, site.use
    for rule in rules:
        # Guards cost more to decide than uses to follow, and few uses have a problem.
        for problem in rule.at_use(site):
            runs = _runs(site.run, file, use.guards, use.around.scope)
            lines = (use.line, use.around.statement_line)
            if runs is Runs.NEVER or is_suppressed(file, rule.code, lines):
                continue
            if turning.is_of_a_replaced_binding(site.run, file, use):
                continue
            if problem.raises and provides_for(use.guards, *problem.raises):
                if not (remark := handlers.remark(site)):
                    continue
                problem = _doubted(problem, remark)
            if use.kind is not UseKind.IMPORT:
                problem = _unless_abandoned(problem, site.run, file, use.around.scope)
            runs = _unless_it_turns(runs, problem, site.run, file, use.guards, use.reference)
            yield _finding(rule, problem, file, use.line, runs)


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
            scope = file.scopes.inside[node]
            guards = file.scopes.guards_of(node)
            runs = turning.runs(run, file, guards)
            runs = min(runs, callers.by_decorators(scope), callers.of_its_class(run, file, scope))
            if runs > Runs.FOR_TYPING and not is_suppressed(file, rule.code, [node.lineno]):
                problem = _unless_abandoned(problem, run, file, scope)
                runs = _unless_it_turns(runs, problem, run, file, guards)
                yield _finding(rule, problem, file, node.lineno, runs)


def _placed(
    run: CheckRun, file: PluginFile, rule: Rule, problems: Iterable[PlacedProblem]
) -> Iterator[Finding]:
    for node, problem in problems:
        guards = file.scopes.guards_of(node)
        runs = _runs(run, file, guards, file.scopes.scope_of(node))
        lines = (node.lineno, file.scopes.statement(node).lineno)
        is_caught = bool(problem.raises) and provides_for(guards, *problem.raises)
        if runs > Runs.FOR_TYPING and not is_caught and not is_suppressed(file, rule.code, lines):
            problem = _unless_abandoned(problem, run, file, file.scopes.scope_of(node))
            runs = _unless_it_turns(runs, problem, run, file, guards)
            yield _finding(rule, problem, file, node.lineno, runs)


def _runs(run: CheckRun, file: PluginFile, guards: Guards, scope: LexicalScope) -> Runs:
    by_guards = turning.runs(run, file, guards)
    if by_guards is Runs.NEVER:
        return by_guards
    by_callers = min(callers.runs(run, file, scope), callers.of_its_class(run, file, scope))
    return min(by_guards, by_callers, callers.by_decorators(scope))


def _unless_it_turns(
    runs: Runs,
    problem: Problem,
    run: CheckRun,
    file: PluginFile,
    guards: Guards,
    used: Reference | None = None,
) -> Runs:
    """The search is costly, and so is made only where it could turn an error into a warning."""
    is_error = runs is Runs.YES and problem.severity == "error"
    return Runs.PERHAPS if is_error and turning.may_turn(run, file, guards, used) else runs


def _unless_abandoned(
    problem: Problem, run: CheckRun, file: PluginFile, scope: LexicalScope
) -> Problem:
    remark = abandoned.remark(run, file, scope) if problem.severity == "error" else ""
    return _doubted(problem, remark) if remark else problem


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
