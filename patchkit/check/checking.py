"""`check`: every use of upstream that breaks in a release, after guards, baseline and suppressions."""

from __future__ import annotations

import ast
import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from patchkit import infer
from patchkit.check import calls, monkeypatches, reading, references, subclasses, whereabouts, words
from patchkit.check.background import Background
from patchkit.check.guards import Judge, Runs
from patchkit.check.plugin import Plugin, python_files
from patchkit.check.problems import Problem
from patchkit.check.resolution import Release
from patchkit.check.uses import Attempt, Guards, Usage, Use
from patchkit.manifests.loading import Patch
from patchkit.output.findings import Finding
from patchkit.surface.collector import collector_paused
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.surface.world import Given, World

_LARGE_PLUGIN = 100  # files
_SUPPRESSION = re.compile(rb"#\s*patchkit:\s*ignore(-file)?(?:\[([\w\s,-]*)\])?")


class Checker:
    def __init__(
        self, paths: list[str], new: World, old: World | None, patches: Sequence[Patch], background: Background
    ) -> None:
        named = {"torch", "vllm", *(patch.target.package for patch in patches)}
        packages = set(new.packages) if isinstance(new, Given) else {each for each in named if new.tree(each)}
        packages |= set(old.packages) if isinstance(old, Given) else set()
        self.plugin = Plugin(paths, packages)
        self.release = Release(new, self.plugin, packages, list(patches), background)
        self.unreadable: list[Finding] = []
        self.usages: dict[str, Usage] = {}
        for name, file in self.plugin.files.items():
            if module := self.release.surface.module(name):
                self._read(module, file)
        self.baseline = Release(old, self.plugin, packages, list(patches), background) if old else None
        for release in filter(None, (self.release, self.baseline)):
            release.surface.share(usage.names.module for usage in self.usages.values())
            release.classes = {cls.node: cls for usage in self.usages.values() for cls in usage.classes}
        self.judge = Judge(self.release, self.usages)
        self.old_judge = Judge(self.baseline, self.usages) if self.baseline else None
        self._background = background
        self.baseline = self.baseline.knowing(self._predecessor) if self.baseline else None

    def _predecessor(self, target: Target) -> Target | None:
        assert self.baseline
        now, before = self.release.world.tree(target.package), self.baseline.world.tree(target.package)
        if not now or not before or not self.release.is_upstream(self.release.surface.find(target).definition):
            return None
        return self._background.ask(infer.successor, [now, before], target).target

    def _read(self, module: Module, file: str) -> None:
        problem = module.problem
        try:
            self.usages[module.name] = reading.read(module)
        except RecursionError:
            problem = "it is nested too deeply"
        if problem:
            line = re.search(r":(\d+) does not parse", problem)
            message = f"this file was not checked: {problem.partition(' does not parse: ')[2] or problem}."
            remedy = "correct it, or check it with a newer Python"
            self.unreadable.append(
                Finding("syntax-error", "error", "", file, int(line[1]) if line else 1, message, remedy)
            )

    def _runs(self, judge: Judge, module: str, guards: Guards) -> Runs:
        return min(judge.modules[module], judge.runs(guards))

    def findings(self) -> list[Finding]:
        assignments = (use for usage in self.usages.values() for use in usage.uses if use.kind == "assign")
        reached = [self.release.reach(use.reference) for use in assignments]
        self.assigned = {each.owner.target.child(each.target.name) for each in reached if each.owner}
        self.parents = {
            base for usage in self.usages.values() for cls in usage.classes for base in self.release.lineage(cls)[1:]
        }
        found = list(self.unreadable)
        for name, usage in self.usages.items():
            lines = usage.names.module.source.splitlines()
            for problem, runs, line, first_line in self._problems(name, usage):
                if not _is_suppressed(problem.code, usage.names.module.source, lines, {line, first_line}):
                    note = {
                        Runs.FOR_TYPING: " Only type checkers run this.",
                        Runs.PERHAPS: " It stands under a test of the version that could not be decided.",
                    }.get(runs, "")
                    severity = "warning" if note else problem.severity
                    file, message = self.plugin.files[name], problem.message + note
                    found.append(
                        Finding(problem.code, severity, str(problem.target), file, line, message, problem.suggestion)
                    )
        unique = {(each.file, each.line, each.code, each.target, each.message): each for each in found}
        return [unique[key] for key in sorted(unique)]

    def _problems(self, name: str, usage: Usage) -> Iterator[tuple[Problem, Runs, int, int]]:
        new, old = self.release, self.baseline
        for use in filter(self._may_reach_upstream, usage.uses):
            # Guards cost more to decide than uses to follow, and few uses have a problem.
            if any(self._of_use(use, False)) or (
                old and use.kind in ("call", "assign") and any(self._of_use(use, True))
            ):
                runs = self._runs(self.judge, name, use.guards)
                ran = bool(self.old_judge and self._runs(self.old_judge, name, use.guards))
                for problem in self._of_use(use, ran) if runs else ():
                    if not (problem.raises and self.judge.survives(use, *problem.raises)):
                        yield problem, runs, use.line, use.first_line
                    elif _leaves_unbound(use, usage):
                        message = f"{problem.message} The `try` hides this, but the name is used later."
                        yield replace(problem, message=message, severity="warning"), runs, use.line, use.first_line
        for cls in usage.classes:
            is_leaf = new.definition_of(cls) not in self.parents
            checks = [(cls.guards, subclasses.check_class(cls, new, old, is_leaf))]
            checks += [(guards, subclasses.check_method(cls, method, new, old)) for method, guards in cls.methods]
            for guards, problems in checks:
                runs = self._runs(self.judge, name, guards)
                for problem in problems if runs > Runs.FOR_TYPING else ():
                    yield problem, runs, problem.line or cls.node.lineno, problem.line or cls.node.lineno

    def _may_reach_upstream(self, use: Use) -> bool:
        package = use.reference.root.partition(".")[0] if isinstance(use.reference.root, str) else None
        return package is None or package in self.release.packages or package in self.plugin.trees

    def _of_use(self, use: Use, ran_before: bool) -> Iterator[Problem]:
        new, old = self.release, self.baseline
        if use.kind == "assign" or use.is_mocked:
            yield from monkeypatches.through_alias(use, new)
        if use.kind == "call":
            yield from calls.check(use, new, old, ran_before)
        elif use.kind == "assign":
            yield from monkeypatches.check(use, new, old, ran_before, self.assigned)
        else:
            reached = new.reach(use.reference)
            is_ours = reached.owner and reached.owner.target.child(reached.target.name) in self.assigned
            if use.kind == "import" or not is_ours:
                yield from references.check(use, new, old, ran_before)


def check(paths: list[str], new: World, old: World | None = None, patches: Sequence[Patch] = ()) -> list[Finding]:
    """With `old`, only what is new since that release. What `patches` repair is no finding."""
    with collector_paused():
        return Checker(paths, new, old, patches, Background()).findings()


def check_and_explain(paths: list[str], new: World, old: Given | None, patches: Sequence[Patch]) -> list[Finding]:
    """The same, and each finding says where the thing went."""
    background = Background()
    pairs = [(old.tree(each), new.tree(each)) for each in old.packages] if old else []
    changed = [(before, now) for before, now in pairs if before and now and before is not now]

    def prepare() -> None:
        for before, now in changed:
            infer.prepare(now, before)
            infer.prepare(before, now)
            words.is_mentioned(now, "")

    # A small plugin is read before the other process could be of use.
    is_worth_it = changed and len(python_files(paths)) >= _LARGE_PLUGIN
    forked = background.forked([*chain(*changed)], prepare) if is_worth_it else contextlib.nullcontext()
    with collector_paused(), forked:
        return whereabouts.explain(Checker(paths, new, old, patches, background).findings(), new, old, background)


def unreachable_lines(paths: list[str], new: World) -> dict[str, set[int]]:
    """By file, the lines that serve other releases than this one."""
    checker = Checker(paths, new, None, (), Background())
    found: dict[str, set[int]] = {}
    for name, usage in checker.usages.items():
        dead: list[ast.stmt] = [node for node, guards in usage.statements if not checker.judge.runs(guards)]
        if not checker.judge.modules[name]:
            dead = usage.names.module.syntax.body
        lines = {line for node in dead for line in range(node.lineno, (node.end_lineno or 0) + 1)}
        for use in usage.uses:
            # A first try at an old name, with a fallback that works.
            if use.kind == "import" and checker.judge.has_working_fallback(use, usage):
                lines.add(use.line)
        found[checker.plugin.files[name]] = lines
    return found


def _leaves_unbound(use: Use, usage: Usage) -> bool:
    attempts = [guard for guard in use.guards if isinstance(guard, Attempt) and guard.only_passes]
    bound = use.reference.settled()
    # A use has the guards of its name's binding, and so one that is itself inside the `try` has that guard twice.
    later = (each for each in usage.uses if each.reference == bound and each.kind == "call")
    return use.kind == "import" and bool(attempts) and any(each.guards.count(attempts[-1]) == 1 for each in later)


def _is_suppressed(code: str, source: bytes, lines: list[bytes], numbers: set[int]) -> bool:
    if b"patchkit:" not in source:
        return False
    comments = [found for found in _SUPPRESSION.finditer(source) if found[1]]
    comments += [
        found for number in numbers if 0 < number <= len(lines) for found in _SUPPRESSION.finditer(lines[number - 1])
    ]
    return any(not found[2] or code.encode() in re.split(rb"[\s,]+", found[2]) for found in comments)
