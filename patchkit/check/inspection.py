"""A plugin beside its releases, which gives the findings of one file at a time."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from patchkit import infer
from patchkit.check import judging
from patchkit.check.background import Background
from patchkit.check.cache.memory import Memory
from patchkit.check.rule import Rule
from patchkit.check.sites import CheckRun, JudgedRelease, RunSetting
from patchkit.check.types import checker
from patchkit.check.types.checker import Complaint
from patchkit.infer import manifest
from patchkit.infer.results import Difference
from patchkit.output.findings import Finding
from patchkit.patches.patch import Patch
from patchkit.plugin.files import Plugin, PluginFile
from patchkit.plugin.reachability import Reachability, Runs, doubtful_files
from patchkit.plugin.release import PatchedRelease
from patchkit.surface.targets import Target
from patchkit.surface.world import World

_Result = TypeVar("_Result")


class Inspection:
    """The guards and the assignments of all `files` count. `memory` spares work that was done."""

    def __init__(
        self,
        plugin: Plugin,
        files: Sequence[PluginFile],
        new: World,
        old: World | None,
        patches: Sequence[Patch],
        background: Background,
        memory: Memory,
    ) -> None:
        self._plugin = plugin
        self._files = dict.fromkeys(files)
        self.background = background
        self.memory = memory
        self._new = self._judged("new", PatchedRelease.of(new, plugin.upstream, patches))
        self._old: JudgedRelease | None = None
        self._old_complaints = functools.cache(
            lambda file: checker.complaints_about(file, old) if old else []
        )
        if old:
            baseline, doubtful = self._judged(
                "old", PatchedRelease.of(old, plugin.upstream, patches)
            )
            baseline = baseline.with_later_names(functools.partial(self._predecessor, old))
            self._old = JudgedRelease(baseline, doubtful)
        # Every finding depends on which files run.
        self._running = repr([side.doubtful for side in (self._new, self._old) if side])

    def _judged(self, side: str, release: PatchedRelease) -> JudgedRelease:
        def imports_of(file: PluginFile) -> dict[str, Runs]:
            return Reachability(self._plugin, release, {}).imports_of(file)

        imports = {
            file.path: self.memory.recall(file, side, functools.partial(imports_of, file))
            for file in self._files
        }
        return JudgedRelease(release, doubtful_files(imports))

    def _predecessor(self, old: World, target: Target) -> Target | None:
        """Return what one of the new release's names was called in the old."""
        release = self._new.patched
        now, before = release.world.tree(target.package), old.tree(target.package)
        if now and before and release.is_upstream(release.surface.find(target).definition):
            return self.background.ask(infer.successor, [now, before], target).target
        return None

    def run(self, moves: Sequence[Difference] = ()) -> CheckRun:
        """Return a fresh run, in which some moves count as repaired."""
        new, old = self._new, self._old
        if moves:
            patches = manifest.patches(list(moves))
            new = new._replace(patched=new.patched.with_moves(patches))
            old = old and old._replace(patched=old.patched.with_moves(patches))
        means = self.background, self.memory, self._old_complaints, self.topic("", moves)
        return CheckRun(RunSetting(self._plugin, self._files, new, old, *means))

    def topic(self, subject: Hashable, moves: Sequence[Difference] = ()) -> Hashable:
        """Return what a result is remembered under."""
        return subject, tuple((move.target, move.to) for move in moves), self._running

    def findings(
        self, file: PluginFile, rules: Sequence[Rule], moves: Sequence[Difference] = ()
    ) -> list[Finding]:
        return self._recall(
            file, codes(rules), moves, lambda run: judging.in_file(run, file, rules)
        )

    def findings_by_types(
        self,
        file: PluginFile,
        complaints: list[Complaint],
        rules: Sequence[Rule],
        moves: Sequence[Difference] = (),
    ) -> list[Finding]:
        """Return the findings that a file has beyond those of `findings`."""
        if self._old is None:
            return []
        known = self.findings(file, rules, moves)

        def judge(run: CheckRun) -> list[Finding]:
            return judging.by_types(run, file, complaints, rules, known)

        return self._recall(file, (codes(rules), *complaints, *known), moves, judge)

    def lines_that_never_run(self, file: PluginFile) -> set[int]:
        def lines(run: CheckRun) -> set[int]:
            return run.reachability.unreachable_lines(file, up_to=Runs.NEVER)

        return self._recall(file, "lines", (), lines)

    def _recall(
        self,
        file: PluginFile,
        subject: Hashable,
        moves: Sequence[Difference],
        compute: Callable[[CheckRun], _Result],
    ) -> _Result:
        return self.memory.recall(
            file, self.topic(subject, moves), lambda: compute(self.run(moves))
        )


def codes(rules: Sequence[Rule]) -> str:
    """Return the subject under which the findings of some rules are remembered."""
    return " ".join(rule.code for rule in rules)
