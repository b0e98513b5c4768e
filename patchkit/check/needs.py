"""`infer --for`: patches for what `check` finds in one plugin, and the rest of it for review."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from patchkit.check.checking import check_plugin, plugin_at
from patchkit.check.rules import RULES, VANISHED, bad_call, stale_copy, stale_override
from patchkit.check.types.checker import TypeChecker
from patchkit.infer import Inference, manifest
from patchkit.infer.results import Difference, DifferenceKind
from patchkit.output.findings import Finding
from patchkit.plugin.files import Plugin, PluginFile
from patchkit.plugin.uses import UseKind, uses_in
from patchkit.surface.targets import Target
from patchkit.surface.world import GivenWorld

_ABOUT_CALLS = {bad_call.RULE.code, stale_override.RULE.code}
_RULES = [rule for rule in RULES if rule is not stale_copy.RULE]  # no patch mends a copy


class _Topic(NamedTuple):
    """A target may have one difference about where it is, and one about how it is called."""

    target: Target
    is_about_calls: bool


_Differences = dict[_Topic, Difference]


def needed(inference: Inference, paths: list[str]) -> tuple[list[Difference], list[Finding]]:
    """Return the differences that matter to a plugin, the certain ones first.

    Also return the findings that are about no target, such as a file that does not parse.
    """
    old, new = GivenWorld(inference.old), GivenWorld(inference.new)
    plugin = plugin_at(paths, new, old, ())
    known: _Differences = {}
    with TypeChecker.started(plugin, plugin.given, new) as checker:
        check = functools.partial(
            check_plugin, plugin, plugin.given, new, old, rules=_RULES, checker=checker
        )
        findings = check()
        # A repair can uncover the next break: a class that is found again has lost a method.
        while True:
            repairs = _by_topic(_all_repairs(inference, findings, plugin))
            fresh = {topic: repair for topic, repair in repairs.items() if topic not in known}
            known |= fresh
            if not _certain(fresh):
                break
            known = _by_topic(inference.verified(list(known.values())))
            findings = check(manifest.patches(_certain(known)))

    without_target = [finding for finding in findings if not _target(finding)]
    return _certain(known) + _for_review(findings, known), without_target


def _certain(differences: _Differences) -> list[Difference]:
    return [differences[topic] for topic in sorted(differences) if differences[topic].certain]


def _all_repairs(inference: Inference, findings: list[Finding], plugin: Plugin) -> list[Difference]:
    files = {file.path: file for file in plugin.given}
    repairs: list[Difference] = []
    for finding in filter(_target, findings):
        repairs += _repairs(inference, finding, files[finding.file])
    return repairs


def _by_topic(differences: list[Difference]) -> _Differences:
    return {_Topic(change.target, change.is_about_calls): change for change in differences}


def _target(finding: Finding) -> Target | None:
    try:
        return Target.parse(finding.target)
    except ValueError:
        return None


def _for_review(findings: list[Finding], known: _Differences) -> list[Difference]:
    """Return a note on each target that still has a finding once the patches are applied."""
    notes: dict[Target, Difference] = {}
    for finding in findings:
        target = _target(finding)
        if target is None or target in notes:
            continue
        where = f"{finding.code} at {finding.file}:{finding.line}"
        doubtful = known.get(_Topic(target, finding.code in _ABOUT_CALLS))
        if doubtful and not doubtful.certain:
            notes[target] = replace(doubtful, evidence=f"{where}: {doubtful.evidence}")
        else:
            notes[target] = Difference(
                target, DifferenceKind.CHANGED, f"{where}: {finding.message}"
            )
    # `fix` will respell what moved, and `check` then names the same trouble by the new name.
    for target, note in list(notes.items()):
        if later := _once_moved(target, known):
            evidence = f"the same as {target}, once that is fixed"
            notes.setdefault(later, Difference(later, note.kind, evidence))
    return [notes[target] for target in sorted(notes)]


def _once_moved(target: Target, known: _Differences) -> Target | None:
    """Return a target's name after the certain move of it, or of what holds it."""
    for holder in target.enclosing():
        move = known.get(_Topic(holder, is_about_calls=False))
        if move and move.certain and move.to and (later := target.rebased(holder, move.to)):
            return later
    return None


def _repairs(inference: Inference, finding: Finding, file: PluginFile) -> Iterator[Difference]:
    """Yield the differences between the releases that would explain a finding."""
    target = _target(finding)
    if target is None or target.package != inference.old.package:
        return
    if finding.code in _ABOUT_CALLS:
        is_constructor = target.name == "__init__" and len(target.path) > 1
        if difference := inference.signature(target.parent if is_constructor else target):
            yield difference
    elif finding.code in VANISHED:
        yield from _moves(inference, target)
        if not target.path and not inference.successor(target).target:
            # The module was split, so each name that the file takes from it went its own way.
            for name in sorted(_names_taken(file, target.module, inference)):
                if inference.comparison.old.has(target.child(name)):
                    yield from _moves(inference, target.child(name))


def _names_taken(file: PluginFile, module: str, inference: Inference) -> set[str]:
    """Return the names that a file imports from a module, or else those of it that it spells."""
    if not inference.comparison.old.surface.module(module):
        return set()
    imports = [use.reference for use in uses_in(file) if use.kind is UseKind.IMPORT]
    if imported := {name for taken in imports if taken.root == module for name in taken.steps}:
        return imported
    attributes = {node.attr for node in file.scopes.nodes if isinstance(node, ast.Attribute)}
    return (file.scopes.identifiers | attributes).intersection(inference.modules.offered(module))


def _moves(inference: Inference, target: Target) -> Iterator[Difference]:
    """Yield the move of a name's module or class, if that went, and its own if that is not all."""
    new = inference.comparison.new
    target = inference.submodule(target) or target
    successor = inference.successor(target)
    if target.path and new.lacks(target.parent):
        if new_parent := inference.successor(target.parent).target:
            yield from _moves(inference, target.parent)
            if new.has(new_parent.child(target.name)):
                return
    if successor.target != target:
        yield Difference.of_successor(target, successor)
