"""What breaks on the successor of a name that moved, which would else show only after `fix`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from patchkit import infer
from patchkit.check.background import Background
from patchkit.check.rules import VANISHED, partial_monkeypatch
from patchkit.infer import manifest
from patchkit.infer.results import Difference
from patchkit.output.findings import Finding
from patchkit.patches.patch import Patch
from patchkit.plugin.files import Plugin, PluginFile
from patchkit.plugin.reachability import Reachability
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.uses import UseKind, uses_in
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.surface.world import World

# It returns the findings of some files, with these patches added to the user's.
Recheck = Callable[[Sequence[PluginFile], Sequence[Patch]], list[Finding]]
_Moves = dict[Target, Difference]


def hidden(
    findings: list[Finding],
    files: Sequence[PluginFile],
    changed: list[tuple[Tree, Tree]],
    recheck: Recheck,
    background: Background,
) -> list[Finding]:
    """Return the further findings of `files`, were each certain move among `findings` repaired.

    `changed` has the old and the new tree of each package that differs.
    """
    seen = set(map(identity, findings))
    moves: _Moves = {}
    uncovered: list[Finding] = []
    # A repair can uncover the next move: a class that is found again has a renamed method.
    while True:
        moved = {
            finding: move
            for finding in findings
            if (move := _certain_move(finding, changed, background)) and move.target not in moves
        }
        if not moved:
            return [_with_move(finding, moves) for finding in uncovered]
        moves |= {move.target: move for move in moved.values()}
        rechecked = recheck(_concerned(files, moved), manifest.patches(list(moves.values())))
        findings = [
            finding
            for finding in rechecked
            # That rule would warn of the aliases, which only this trial has.
            if identity(finding) not in seen and finding.code != partial_monkeypatch.RULE.code
        ]
        seen.update(map(identity, findings))
        uncovered += findings


def reachable(
    findings: list[Finding], plugin: Plugin, new: World, patches: Sequence[Patch]
) -> list[Finding]:
    """Drop the findings in code that runs only if the old name is there, as it was on trial."""
    if not findings:
        return []
    release = PatchedRelease.of(new, plugin.upstream, patches)
    reachability = Reachability(plugin, release, plugin.given)
    paths = {finding.file for finding in findings}
    skipped = {
        file.path: reachability.unreachable_lines(file)
        for file in plugin.given
        if file.path in paths
    }
    return [finding for finding in findings if finding.line not in skipped[finding.file]]


def identity(finding: Finding) -> tuple[str, int, str, str]:
    """Return what makes two runs' findings the same. A name is as gone if its module went too."""
    kind = "vanished" if finding.code in VANISHED else finding.code
    return finding.file, finding.line, kind, finding.target


def _certain_move(
    finding: Finding, changed: list[tuple[Tree, Tree]], background: Background
) -> Difference | None:
    if finding.code not in VANISHED or not finding.target:
        return None
    target = Target.parse(finding.target)
    for before, now in changed:
        if now.package == target.package:
            successor = background.ask(infer.successor, [before, now], target)
            if successor.target and successor.target != target:
                move = Difference.of_successor(target, successor)
                return move if manifest.is_loadable(move) else None
    return None


def _concerned(files: Sequence[PluginFile], moved: dict[Finding, Difference]) -> list[PluginFile]:
    """Return the files with these findings, and those that may take a moved name from them."""
    lines = {(finding.file, finding.line) for finding in moved}
    paths = {finding.file for finding in moved}
    names = {move.target.name for move in moved.values() if move.target.path}
    for file in files:
        for use in uses_in(file) if file.path in paths else ():
            if use.kind is UseKind.IMPORT and (file.path, use.line) in lines:
                names.update(use.reference.steps)
    return [file for file in files if file.path in paths or not names.isdisjoint(file.words)]


def _with_move(finding: Finding, moves: _Moves) -> Finding:
    """Say which definition was judged, since the finding keeps the plugin's name for it."""
    for holder in Target.parse(finding.target).enclosing() if finding.target else ():
        if holder in moves and not (finding.code in VANISHED and str(holder) == finding.target):
            remark = f"{holder} is now {moves[holder].to}."
            return replace(finding, message=f"{finding.message} {remark}")
    return finding
