"""Telling the reader of a finding where the thing that vanished has gone."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from patchkit import infer
from patchkit.check.background import Background
from patchkit.check.rules import VANISHED
from patchkit.infer.results import Successor
from patchkit.output.findings import Finding
from patchkit.surface.module_names import module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.surface.world import World

# A function, a class or a variable at the top level of a module.
_DEFINITION = re.compile(rb"\n(?:(?:async )?def|class) (\w+)|\n(\w+)(?:: [^\n=]+)? = ")
_MAX_CANDIDATES = 3


def with_new_places(
    findings: list[Finding], new: World, old: World | None, background: Background
) -> list[Finding]:
    """Return the findings, with a suggestion for each that is about something that vanished."""
    unexplained = [finding for finding in findings if not finding.suggestion]
    targets = {Target.parse(finding.target) for finding in unexplained if finding.code in VANISHED}
    advice: dict[str, str] = {}
    for package in {target.package for target in targets}:
        in_package = [target for target in targets if target.package == package]
        if now := new.tree(package):
            advice |= _advice(in_package, now, old.tree(package) if old else None, background)
    return [
        replace(finding, suggestion=finding.suggestion or advice.get(finding.target, ""))
        for finding in findings
    ]


def _advice(
    targets: list[Target], now: Tree, before: Tree | None, background: Background
) -> dict[str, str]:
    """Return a suggestion for each of one package's targets, by its spelling."""
    if before is None:
        namesakes = _namesakes(targets, now)
        return {str(target): _about_namesakes(namesakes[target]) for target in targets}
    return {
        str(target): _about_successor(background.ask(infer.successor, [before, now], target))
        for target in targets
    }


def _about_successor(successor: Successor) -> str:
    if successor.target:
        return f"it is now {successor.target}; patchkit infer writes the patch"
    if successor.candidates:
        return f"no certain successor was found; look at {_either(successor.candidates)}"
    return f"no successor was found ({successor.evidence.rstrip('.')}); this needs a person"


def _about_namesakes(namesakes: list[Target]) -> str:
    advice = "add --from with a release that worked, to learn where it went"
    if namesakes:
        return f"{_either(namesakes)} has that name, but may be something else; {advice}"
    return advice


def _namesakes(targets: list[Target], tree: Tree) -> dict[Target, list[Target]]:
    """Return the modules named like each module, and the top-level names like each other target.

    With no older release to compare, a name is all there is to go by.
    """
    bearers: dict[str, list[Target]] = {
        target.name: [] for target in targets if len(target.path) < 2
    }
    for path, source in tree.sources() if bearers else ():
        module = Target(module_name(path))
        names = {(match[1] or match[2]).decode() for match in _DEFINITION.finditer(b"\n" + source)}
        for bearer in (module, *map(module.child, names & bearers.keys())):
            if bearer.name in bearers:
                bearers[bearer.name].append(bearer)

    namesakes = {}
    for target in targets:
        others = [other for other in bearers.get(target.name, ()) if other != target]
        namesakes[target] = [other for other in others if bool(other.path) == bool(target.path)]
    return namesakes


def _either(targets: Sequence[Target]) -> str:
    return " or ".join(map(str, targets[:_MAX_CANDIDATES]))
