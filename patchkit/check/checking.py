"""A run of `check`: each rule at each site, then the guards and the suppressions."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from patchkit import infer
from patchkit.check import behind_moves, suggestions, text_search
from patchkit.check.background import Background
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.rules import RULES
from patchkit.check.sites import CheckRun, ClassSite, ComplaintSite, FileSite, MethodSite, UseSite
from patchkit.check.suppressions import is_suppressed
from patchkit.check.types import uses
from patchkit.check.types.checker import NO_TYPE_CHECKER, CheckerFailed, TypeChecker
from patchkit.output.findings import Finding
from patchkit.patches.patch import Patch
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.files import TOO_DEEP, FileProblem, Plugin, PluginFile
from patchkit.plugin.guards import Attempt, catches
from patchkit.plugin.reachability import Reachability, Runs
from patchkit.plugin.release import PatchedRelease, upstream_packages
from patchkit.plugin.uses import Use, UseKind, problem_with, uses_in
from patchkit.plugin.value import Value
from patchkit.surface.collector import collector_paused
from patchkit.surface.tree import Tree
from patchkit.surface.world import GivenWorld, World

_LARGE_PLUGIN = 100  # files. A smaller one is read before a second process could be of use.
# Under these guards a finding is only a warning.
_DOUBTS = {
    Runs.FOR_TYPING: "Only type checkers run this.",
    Runs.PERHAPS: "It stands under a test of the version that could not be decided.",
}


def check(
    paths: list[str], new: World, old: World | None = None, patches: Sequence[Patch] = ()
) -> list[Finding]:
    """Return the findings of the plugin at some paths.

    With `old`, only what is new since that release counts. What `patches` repair is no finding.
    """
    plugin = plugin_at(paths, new, old, patches)
    return check_plugin(plugin, plugin.given, new, old, patches)


def plugin_at(paths: list[str], new: World, old: World | None, patches: Sequence[Patch]) -> Plugin:
    """Return the plugin at some paths, for which upstream is whatever these releases hold."""
    packages = upstream_packages(new, patches)
    if isinstance(old, GivenWorld):
        packages.update(old.packages)
    return Plugin.at(paths, packages)


def check_plugin(
    plugin: Plugin,
    files: Sequence[PluginFile],
    new: World,
    old: World | None = None,
    patches: Sequence[Patch] = (),
    background: Background | None = None,
    rules: Sequence[Rule] = RULES,
    only: Sequence[PluginFile] | None = None,
    checker: TypeChecker | None = None,
) -> list[Finding]:
    """Return the findings of some of a plugin's files, as they are in memory. See `check`.

    With `only`, the other files have no findings, but their guards and assignments still count.
    A `checker`, which is of use only with `old`, is waited for once the rest is done.
    """
    findings: list[Finding] = []
    checked = files if only is None else only
    with collector_paused():
        run = CheckRun(plugin, files, new, old, patches, background or Background())
        for file in checked:
            findings += _in_file(run, file, rules)
        if checker and old:
            findings += _by_types(run, checked, checker, rules)
    return _distinct(findings)


def check_and_explain(
    plugin: Plugin,
    new: World,
    old: GivenWorld | None,
    patches: Sequence[Patch],
    only: Sequence[PluginFile] | None = None,
) -> list[Finding]:
    """Return the findings of the given files, each with a word on where the thing went."""
    background = Background()
    changed = changed_trees(old, new) if old else []

    def prepare() -> None:
        for before, now in changed:
            infer.prepare(now, before)
            infer.prepare(before, now)
            text_search.prepare(now)

    def check_files(files: Sequence[PluginFile], moves: Sequence[Patch]) -> list[Finding]:
        repairs = [*patches, *moves]
        return check_plugin(
            plugin, plugin.given, new, old, repairs, background, only=files, checker=checker
        )

    files = plugin.given if only is None else only
    with collector_paused(), contextlib.ExitStack() as stack:
        checker = stack.enter_context(TypeChecker.started(plugin, files, new)) if changed else None
        if changed and len(files) >= _LARGE_PLUGIN:
            trees = [tree for pair in changed for tree in pair]
            stack.enter_context(background.forked(trees, prepare))
        findings = check_files(files, ())
        hidden = behind_moves.hidden(findings, files, changed, check_files, background)
        findings += behind_moves.reachable(hidden, plugin, new, patches)
        return suggestions.with_new_places(_distinct(findings), new, old, background)


def unreachable_lines(paths: list[str], new: World) -> dict[str, set[int]]:
    """Return, by file, the lines that `check` skips because they serve other releases."""
    plugin = plugin_at(paths, new, None, ())
    reachability = Reachability(plugin, PatchedRelease.of(new, plugin.upstream), plugin.given)
    return {file.path: reachability.unreachable_lines(file) for file in plugin.given}


def changed_trees(old: GivenWorld, new: World) -> list[tuple[Tree, Tree]]:
    pairs = [(old.tree(package), new.tree(package)) for package in old.packages]
    return [(before, now) for before, now in pairs if before and now and before is not now]


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Sort findings, and keep one of those that say the same: an error before a warning."""
    by_content = {}
    for finding in sorted(findings, key=lambda finding: finding.severity == "error"):
        content = (finding.file, finding.line, finding.code, finding.target, finding.message)
        by_content[content] = finding
    return [by_content[content] for content in sorted(by_content)]


def _in_file(run: CheckRun, file: PluginFile, rules: Sequence[Rule]) -> list[Finding]:
    if problem := problem_with(file):
        return _of_unreadable_file(file, problem, rules)
    findings: list[Finding] = []
    try:
        findings += _at_uses(run, file, uses_in(file), rules)
        for node in file.scopes.classes:
            findings += _in_class(ClassSite(run, PluginClass(file, node)), rules)
        for rule in rules:
            findings += _placed(run, file, rule, rule.at_file(FileSite(run, file)))
    except RecursionError:
        return _of_unreadable_file(file, TOO_DEEP, rules)
    return findings


def _by_types(
    run: CheckRun, files: Sequence[PluginFile], checker: TypeChecker, rules: Sequence[Rule]
) -> list[Finding]:
    try:
        by_file = checker.complaints
    except CheckerFailed as error:
        message = f"ty did not run, since {error}. Breaks that only types show are not reported."
        return [Finding(NO_TYPE_CHECKER, "warning", "", "", 0, message, "pip install 'ty>=1.5,<2'")]
    findings: list[Finding] = []
    for file in filter(by_file.get, files):
        site = ComplaintSite(run, file, by_file[file])
        with contextlib.suppress(RecursionError):  # the file has a finding for that already
            findings += _at_uses(run, file, uses.revealed(run, file, site.complaints), rules)
            for rule in rules:
                findings += _placed(run, file, rule, rule.at_complaints(site))
    return findings


def _at_uses(
    run: CheckRun, file: PluginFile, found: Iterable[Use], rules: Sequence[Rule]
) -> Iterator[Finding]:
    for use in found:
        value = run.new.reach(use.reference)
        if value and _may_concern_upstream(run, value):
            yield from _at_use(UseSite(run, file, use, value), rules)


def _may_concern_upstream(run: CheckRun, value: Value) -> bool:
    """Most uses are of other libraries, or of the plugin's own functions."""
    if value.is_own:
        return value.function is None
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
            runs = site.run.reachability.runs(file, use.guards)
            lines = (use.line, use.around.statement_line)
            if runs is Runs.NEVER or is_suppressed(file, rule.code, lines):
                continue
            if problem.raises and catches(use.guards, *problem.raises):
                if not _leaves_unbound(file, use):
                    continue
                problem = _doubted(problem, "The `try` hides this, but the name is used later.")
            yield _finding(rule, problem, file, use.line, runs)


def _in_class(site: ClassSite, rules: Sequence[Rule]) -> Iterator[Finding]:
    run, cls, file = site.run, site.cls, site.cls.file
    for rule in rules:
        problems = [(cls.node.lineno, cls.guards, problem) for problem in rule.at_class(site)]
        for method in cls.methods:
            guards = file.scopes.guards_of(method)
            for problem in rule.at_method(MethodSite(run, cls, method)):
                problems.append((method.lineno, guards, problem))
        for line, guards, problem in problems:
            runs = run.reachability.runs(file, guards)
            if runs > Runs.FOR_TYPING and not is_suppressed(file, rule.code, [line]):
                yield _finding(rule, problem, file, line, runs)


def _placed(
    run: CheckRun, file: PluginFile, rule: Rule, problems: Iterable[PlacedProblem]
) -> Iterator[Finding]:
    for node, problem in problems:
        guards = file.scopes.guards_of(node)
        runs = run.reachability.runs(file, guards)
        lines = (node.lineno, file.scopes.statement(node).lineno)
        is_caught = bool(problem.raises) and catches(guards, *problem.raises)
        if runs > Runs.FOR_TYPING and not is_caught and not is_suppressed(file, rule.code, lines):
            yield _finding(rule, problem, file, node.lineno, runs)


def _leaves_unbound(file: PluginFile, use: Use) -> bool:
    """Whether an import is in a `try` that only passes, and its name is called outside that."""
    attempts = [guard for guard in use.guards if isinstance(guard, Attempt) and guard.only_passes]
    if use.kind is not UseKind.IMPORT or not attempts:
        return False
    for later in uses_in(file):
        if later.kind is UseKind.CALL and later.reference == use.reference:
            if attempts[-1] in later.binding_guards and attempts[-1] not in later.around.guards:
                return True
    return False


def _doubted(problem: Problem, remark: str) -> Problem:
    return replace(problem, message=f"{problem.message} {remark}", severity="warning")


def _finding(
    rule: Rule, problem: Problem, file: PluginFile, line: int, runs: Runs = Runs.YES
) -> Finding:
    if runs in _DOUBTS:
        problem = _doubted(problem, _DOUBTS[runs])
    target = str(problem.target) if problem.target else ""
    message, suggestion = problem.message, problem.suggestion
    return Finding(rule.code, problem.severity, target, file.path, line, message, suggestion)
