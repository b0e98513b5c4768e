"""`check --blame`: the release or the commit with which each finding begins.

All findings are bisected together. One probe, a check against one step of the history, sorts them
into those that it has and those that come later, and looks only at their files.
"""

from __future__ import annotations

import gc
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from patchkit.check import checking
from patchkit.check.behind_moves import identity
from patchkit.check.cache.run_cache import remembered_blame
from patchkit.errors import InputError, counted, printable
from patchkit.output.findings import BlamedFinding, Finding
from patchkit.patches.patch import Patch
from patchkit.plugin.files import Plugin
from patchkit.releases import history
from patchkit.releases.history import History, NoHistory
from patchkit.surface.tree import Tree
from patchkit.surface.world import GivenWorld, World

_MOST_ATTEMPTS = 8  # at finding a step that can be read, near the middle of a span
_VERSION = re.compile(r" (?:\d+!)?\d+(?:\.\d+)*(?:\.?[a-z]+\d+)*(?:\+\w+(?:\.\w+)*)?\b")


@dataclass(frozen=True)
class _Cause:
    since: str | None = None
    doubt: str = ""  # why there is no `since`


def blamed(
    findings: list[Finding],
    plugin: Plugin,
    new: World,
    old: GivenWorld,
    patches: Sequence[Patch],
    offline: bool,
) -> list[BlamedFinding]:
    """Return the findings, each with its cause or with why that cannot be told."""
    histories: dict[str, History] = {}
    gaps: dict[str, str] = {}  # package -> why it has no history
    for before, now in checking.changed_trees(old, new) if findings else ():
        try:
            histories[now.package] = history.between(before, now, offline)
        except NoHistory as gap:
            gaps[now.package] = str(gap)
        except InputError as error:
            gaps[now.package] = f"{error.cause}; {error.remedy}"
    if not histories or not isinstance(new, GivenWorld):
        return [_with_cause(finding, _from_gaps(finding, gaps)) for finding in findings]

    def compute() -> tuple[list[BlamedFinding], bool]:
        prober = _Prober(plugin, new, old, patches, findings)
        of_the_run = [finding for finding in findings if not finding.file]
        causes = dict.fromkeys(of_the_run, _Cause(doubt="it is not about a place in the plugin"))
        starts = []
        for past in histories.values():
            bisection = _Bisection(prober, past)
            causes |= bisection.causes([item for item in findings if item not in causes])
            starts.append(past.start)
        # What is left was there at the start of each history.
        older = _Cause(doubt=f"it is already reported against {' and '.join(starts)}")
        for finding in findings:
            causes.setdefault(finding, _from_gaps(finding, gaps) if gaps else older)
        return [_with_cause(item, causes[item]) for item in findings], not prober.has_failed

    question = (repr(findings), [(past.steps, past.start) for past in histories.values()], gaps)
    return remembered_blame(plugin, new, old, patches, repr(question), compute)


def _with_cause(finding: Finding, cause: _Cause) -> BlamedFinding:
    return BlamedFinding(**vars(finding), since=cause.since, since_note=cause.doubt)


def _from_gaps(finding: Finding, gaps: dict[str, str]) -> _Cause:
    package = re.split("[.:]", finding.target)[0]
    return _Cause(doubt=gaps.get(package) or next(iter(gaps.values()), "no package differs"))


class _Prober:
    """Tells which findings are there if one package's tree is exchanged for an earlier one."""

    def __init__(
        self,
        plugin: Plugin,
        new: GivenWorld,
        old: GivenWorld,
        patches: Sequence[Patch],
        findings: list[Finding],
    ) -> None:
        self._plugin, self._new, self._old, self._patches = plugin, new, old, patches
        self.has_failed = False  # to read a step, which another run may manage
        by_rules = self._check(new, findings, thoroughly=False)
        counts = Counter(map(identity, findings)) | Counter(map(identity, by_rules))
        self._shared = {shared for shared, count in counts.items() if count > 1}
        # Most findings come from the rules alone, and their probes can skip all else.
        self._by_rules = set(self._among(findings, by_rules))

    def present(self, past: History, step: str, findings: list[Finding]) -> list[Finding]:
        """Raises InputError if the step cannot be read."""
        if sys.stderr.isatty():
            sought = counted(len(findings), "finding")
            print(printable(f"looking for {sought} in {step}"), file=sys.stderr)
        gc.collect()  # the last probe's trees, which have cycles
        try:
            world = self._world_with(past.open(step))
            found = self._check(world, findings, not self._by_rules.issuperset(findings))
        except InputError:
            self.has_failed = True
            raise
        return self._among(findings, found)

    def _world_with(self, tree: Tree) -> GivenWorld:
        return GivenWorld(*filter(None, map(self._new.tree, self._new.packages)), tree)

    def _check(self, world: World, sought: list[Finding], thoroughly: bool) -> list[Finding]:
        plugin, old, patches = self._plugin, self._old, self._patches
        paths = {finding.file for finding in sought}
        files = [file for file in plugin.given if file.path in paths]
        if not thoroughly:
            return checking.check_plugin(plugin, plugin.given, world, old, patches, only=files)
        found = checking.check_and_explain(plugin, world, old, patches, only=files)
        for finding in found:
            if not finding.file:  # the run itself fell short, so that an absence proves nothing
                raise InputError(finding.message, finding.suggestion)
        return found

    def _among(self, sought: list[Finding], found: list[Finding]) -> list[Finding]:
        """Return those of the sought findings that were found. A warning is not yet the error."""
        keys = set(map(self._key, found))
        errors = {self._key(finding) for finding in found if finding.severity == "error"}
        return [
            finding
            for finding in sought
            if self._key(finding) in (errors if finding.severity == "error" else keys)
        ]

    def _key(self, finding: Finding) -> tuple[object, str]:
        """The wording counts only where nothing else tells two findings of a line apart."""
        is_ambiguous = identity(finding) in self._shared or not finding.target
        return identity(finding), _VERSION.sub("", finding.message) if is_ambiguous else ""


class _Bisection:
    def __init__(self, prober: _Prober, past: History) -> None:
        self._prober, self._history, self._steps = prober, past, past.steps
        self._unreadable: dict[int, str] = {}  # a step's index -> why

    def causes(self, findings: list[Finding]) -> dict[Finding, _Cause]:
        """Return the causes of those findings that the first step does not have."""
        older = self._probe(0, findings) if findings else set()
        if older is None:
            return dict.fromkeys(findings, _Cause(doubt=self._unreadable[0]))
        later = [finding for finding in findings if finding not in older]
        return self._between(0, len(self._steps) - 1, later)

    def _between(self, good: int, bad: int, findings: list[Finding]) -> dict[Finding, _Cause]:
        """Return the causes of findings that step `bad` has, and step `good` has not."""
        if not findings:
            return {}
        if bad == good + 1:
            return dict.fromkeys(findings, _Cause(self._history.describe(self._steps[bad])))
        nearest = sorted(range(good + 1, bad), key=lambda index: abs(2 * index - good - bad))
        for middle in nearest[:_MOST_ATTEMPTS]:
            if (present := self._probe(middle, findings)) is not None:
                earlier = [finding for finding in findings if finding in present]
                later = [finding for finding in findings if finding not in present]
                return self._between(good, middle, earlier) | self._between(middle, bad, later)
        span = f"it came after {self._steps[good]} and by {self._steps[bad]}"
        return dict.fromkeys(findings, _Cause(doubt=f"{span}, but {self._unreadable[nearest[0]]}"))

    def _probe(self, index: int, findings: list[Finding]) -> set[Finding] | None:
        """Return those of the findings that a step has, or None if it cannot be read."""
        step = self._steps[index]
        if index not in self._unreadable:
            try:
                return set(self._prober.present(self._history, step, findings))
            except InputError as error:
                self._unreadable[index] = f"{step} cannot be read: {error.cause}"
        return None
