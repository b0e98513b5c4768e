"""Telling each finding where the thing went."""

from __future__ import annotations

import re
from dataclasses import replace

from patchkit import infer
from patchkit.check.background import Background
from patchkit.output.findings import VANISHED, Finding
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree, module_name
from patchkit.surface.world import World

_DEFINITION = re.compile(rb"\n(?:(?:async )?def|class) (\w+)|\n(\w+)(?:: [^\n=]+)? = ")


def explain(findings: list[Finding], new: World, old: World | None, background: Background) -> list[Finding]:
    targets = {Target.parse(each.target) for each in findings if each.code in VANISHED and not each.suggestion}
    answers: dict[str, str] = {}
    for package in {target.package for target in targets}:
        tree, before = new.tree(package), old and old.tree(package)
        ours = [target for target in targets if target.package == package]
        if tree:
            answers |= _by_inference(ours, before, tree, background) if before else _by_name(ours, tree)
    return [replace(each, suggestion=each.suggestion or answers.get(each.target, "")) for each in findings]


def _by_inference(targets: list[Target], old: Tree, new: Tree, background: Background) -> dict[str, str]:
    answers = {}
    for target in targets:
        successor = background.ask(infer.successor, [old, new], target)
        if successor.target:
            answers[str(target)] = f"it is now {successor.target}; patchkit infer writes the patch"
        elif successor.candidates:
            answers[str(target)] = f"no certain successor was found; look at {_some(successor.candidates)}"
        else:
            answers[str(target)] = f"no successor was found ({successor.evidence.rstrip('.')}); this needs a person"
    return answers


def _by_name(targets: list[Target], tree: Tree) -> dict[str, str]:
    """With no older release to compare, a name is all there is to go by."""
    homes: dict[str, list[Target]] = {target.name: [] for target in targets if len(target.path) < 2}
    for path, source in tree.sources() if homes else ():
        module = Target(module_name(path))
        names = {(found[1] or found[2]).decode() for found in _DEFINITION.finditer(b"\n" + source)}
        for each in (module, *map(module.child, names & homes.keys())):
            homes.get(each.name, []).append(each)
    answers = {}
    for target in targets:
        same = tuple(
            each for each in homes.get(target.name, ()) if bool(each.path) == bool(target.path) and each != target
        )
        hint = f"{_some(same)} has that name, but may be something else; " if same else ""
        answers[str(target)] = hint + "add --from with a release that worked, to learn where it went"
    return answers


def _some(targets: tuple[Target, ...]) -> str:
    return " or ".join(map(str, targets[:3]))
