"""A run of `check`, step by step."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import Any

from patchkit import infer
from patchkit.check import behind_moves, suggestions
from patchkit.check.background import Background, Errand
from patchkit.check.cache.memory import COMPLAINTS, Memory, Recollection
from patchkit.check.classes import relatives
from patchkit.check.inspection import Inspection, codes
from patchkit.check.rule import Rule
from patchkit.check.rules import RULES, stale_copy
from patchkit.check.searching import members, own_calls, text_search
from patchkit.check.sites import FileSite
from patchkit.check.types import definitions
from patchkit.check.types.checker import NO_TYPE_CHECKER, CheckerFailed, Complaint, TypeChecker
from patchkit.infer.results import Difference
from patchkit.output.findings import Finding
from patchkit.patches.patch import Patch
from patchkit.plugin.consulting import Consulted
from patchkit.plugin.files import Plugin, PluginFile
from patchkit.plugin.reachability import Reachability
from patchkit.plugin.release import PatchedRelease, upstream_packages
from patchkit.surface.collector import collector_paused
from patchkit.surface.tree import Tree
from patchkit.surface.world import GivenWorld, World

_MANY_FILES = 100  # fewer are read before a second process could be of use
# Copies are sought apart from the rest, since they need nothing of the model.
_COPIES = [stale_copy.RULE]
_OTHERS = [rule for rule in RULES if rule not in _COPIES]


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
    rules: Sequence[Rule] = RULES,
    only: Sequence[PluginFile] | None = None,
    checker: TypeChecker | None = None,
) -> list[Finding]:
    """Return the findings of some of a plugin's files, as they are in memory. See `check`.

    With `only`, the other files have no findings, but their guards and assignments still count.
    A `checker`, which is of use only with `old`, is waited for once the rest is done.
    """
    checked = files if only is None else only
    with collector_paused():
        inspection = Inspection(plugin, files, new, old, patches, Background(), Memory(plugin))
        findings = [finding for file in checked for finding in inspection.findings(file, rules)]
        if checker and old:
            findings += _learn_complaints(checker, checked, inspection.memory)
        for file in checked:
            complaints = _complaints(file, inspection.memory)
            findings += inspection.findings_by_types(file, complaints, rules)
    return _distinct(findings)


def check_and_explain(
    plugin: Plugin,
    new: World,
    old: GivenWorld | None,
    patches: Sequence[Patch],
    only: Sequence[PluginFile] | None = None,
    memory: Memory | None = None,
    answers: dict[object, Any] | None = None,
) -> list[Finding]:
    """Return the findings of the given files, each with a word on where the thing went.

    `memory` and `answers` are what earlier runs learnt, of the plugin and of the releases.
    """
    files = plugin.given if only is None else only
    memory = memory or Memory(plugin)
    changed = changed_trees(old, new) if old else []
    background = Background([tree for pair in changed for tree in pair], answers)
    untyped = [file for file in files if changed and not memory.has(file, COMPLAINTS)]

    with collector_paused(), contextlib.ExitStack() as stack:
        if len(untyped) >= _MANY_FILES:
            stack.enter_context(background.forked(plugin))
            background.expect(() if answers else _reading_ahead(changed))
        checker = (
            stack.enter_context(TypeChecker.started(plugin, untyped, new)) if untyped else None
        )
        inspection = Inspection(plugin, plugin.given, new, old, patches, background, memory)
        start_on_copies = functools.cache(lambda: _start_on_copies(inspection, files))

        def judge(file: PluginFile) -> None:
            if not (checker and checker.is_running):  # the two at once take too much memory
                start_on_copies()
            background.expect(behind_moves.errands(inspection.findings(file, _OTHERS), changed))

        background.each(judge, files)
        start_on_copies()
        findings = _learn_complaints(checker, untyped, memory) if checker else []
        findings += _with_what_moves_hide(inspection, files, changed)
        findings = suggestions.with_new_places(findings, new, old, background)
        for file in files if changed else ():
            findings += inspection.findings(file, _COPIES)
        return _distinct(findings)


def _reading_ahead(changed: list[tuple[Tree, Tree]]) -> Iterator[Errand[object]]:
    """Yield what nearly every large plugin asks, and the reading that other questions need."""
    for before, now in changed:
        yield Errand(text_search.prepare, (before, now))
        yield Errand(own_calls.sent_names, (now,))
        yield Errand(relatives.interfaces, (now,))
        yield Errand(definitions.classes, (now,))
        yield Errand(members.changes, (before, now))
        yield Errand(infer.prepare, (before, now))


def _start_on_copies(inspection: Inspection, files: Sequence[PluginFile]) -> None:
    run, topic = inspection.run(), inspection.topic(codes(_COPIES))
    sites = (FileSite(run, file) for file in files if not inspection.memory.has(file, topic))
    inspection.background.announce(errand for site in sites for errand in stale_copy.errands(site))


def _learn_complaints(
    checker: TypeChecker, files: Sequence[PluginFile], memory: Memory
) -> list[Finding]:
    """Wait for the type checker. Return a finding if it fails, and remember nothing of that."""
    try:
        by_file = checker.complaints
    except CheckerFailed as error:
        message = f"ty did not run, since {error}. Breaks that only types show are not reported."
        return [Finding(NO_TYPE_CHECKER, "warning", "", "", 0, message, "pip install 'ty>=1.5,<2'")]
    for file in files:
        memory.learn(file, COMPLAINTS, Recollection(by_file.get(file, []), Consulted()))
    return []


def _complaints(file: PluginFile, memory: Memory) -> list[Complaint]:
    return memory.entry(file, COMPLAINTS).result if memory.has(file, COMPLAINTS) else []


def _with_what_moves_hide(
    inspection: Inspection, files: Sequence[PluginFile], changed: list[tuple[Tree, Tree]]
) -> list[Finding]:
    """Return the files' findings, and those that they would have if the moves were repaired."""

    def judge(file: PluginFile, moves: Sequence[Difference] = ()) -> list[Finding]:
        complaints = _complaints(file, inspection.memory)
        by_types = inspection.findings_by_types(file, complaints, _OTHERS, moves)
        return inspection.findings(file, _OTHERS, moves) + by_types

    plain = dict(zip(files, inspection.background.each(judge, files), strict=True))
    findings = [finding for of_file in plain.values() for finding in of_file]
    trials = behind_moves.Trials(plain, changed, judge, inspection.background)
    for file in files if changed else ():
        consulted = inspection.memory.entry(file, inspection.topic(codes(_OTHERS))).consulted
        if hidden := trials.hidden_in(file, consulted):
            # This code ran on trial only because the old name was there.
            skipped = inspection.lines_that_never_run(file)
            findings += [finding for finding in hidden if finding.line not in skipped]
    return findings


def unreachable_lines(paths: list[str], new: World) -> dict[str, set[int]]:
    """Return, by file, the lines that `check` skips because they serve other releases."""
    plugin = plugin_at(paths, new, None, ())
    release = PatchedRelease.of(new, plugin.upstream)
    reachability = Reachability.among(plugin, release, plugin.given)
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
