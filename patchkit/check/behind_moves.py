"""What breaks on the successor of a name that moved, which would else show only after `fix`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from patchkit import infer
from patchkit.check.background import Background, Errand
from patchkit.check.rules import VANISHED, partial_monkeypatch
from patchkit.infer import manifest
from patchkit.infer.results import Difference, Successor
from patchkit.output.findings import Finding
from patchkit.plugin.consulting import Consulted
from patchkit.plugin.files import PluginFile
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.text import split_lines, words_of

# It returns the findings of a file, were some moves repaired.
Judge = Callable[[PluginFile, Sequence[Difference]], list[Finding]]
_Moves = dict[Target, Difference]


class Trials:
    """`plain` has each file's findings; `changed` the two trees of each package that differs."""

    def __init__(
        self,
        plain: dict[PluginFile, list[Finding]],
        changed: list[tuple[Tree, Tree]],
        judge: Judge,
        background: Background,
    ) -> None:
        self._plain = plain
        self._changed = changed
        self._judge = judge
        self._background = background
        self._with_losses = {
            file.path: file
            for file, findings in plain.items()
            if any(finding.code in VANISHED for finding in findings)
        }

    def hidden_in(self, file: PluginFile, consulted: Consulted) -> list[Finding]:
        """Return a file's further findings, were each certain move that it meets repaired."""
        seen = set(map(identity, self._plain[file]))
        findings = [*self._plain[file], *self._taken_from_others(consulted)]
        moves: _Moves = {}
        uncovered: list[Finding] = []
        # A repair can uncover the next move: a class that is found again has a renamed method.
        while True:
            met = {move.target: move for move in filter(None, map(self._certain_move, findings))}
            if met.keys() <= moves.keys():
                return [_with_move(finding, moves) for finding in uncovered]
            moves |= met
            findings = [
                finding
                for finding in self._judge(file, [moves[target] for target in sorted(moves)])
                # That rule would warn of the aliases, which only this trial has.
                if identity(finding) not in seen and finding.code != partial_monkeypatch.RULE.code
            ]
            seen.update(map(identity, findings))
            uncovered += findings

    def _taken_from_others(self, consulted: Consulted) -> Iterator[Finding]:
        """Yield the findings on the lines where other files get the names that this one takes."""
        for path in sorted(consulted.names.keys() & self._with_losses.keys()):
            other = self._with_losses[path]
            lines = other.derived(_lines)
            for finding in self._plain[other]:
                line = lines[finding.line - 1] if finding.code in VANISHED else ""
                if "import *" in line or consulted.names[path] & words_of(line):
                    yield finding

    def _certain_move(self, finding: Finding) -> Difference | None:
        for errand in errands([finding], self._changed):
            successor = self._background.ask(errand.question, errand.trees, *errand.arguments)
            target = Target.parse(finding.target)
            if successor.target and successor.target != target:
                move = Difference.of_successor(target, successor)
                return move if manifest.is_loadable(move) else None
        return None


def errands(
    findings: Iterable[Finding], changed: list[tuple[Tree, Tree]]
) -> Iterator[Errand[Successor]]:
    """Yield the search for the successor of each thing that vanished."""
    for finding in findings:
        if finding.code in VANISHED and finding.target:
            target = Target.parse(finding.target)
            for before, now in changed:
                if now.package == target.package:
                    yield Errand(infer.successor, (before, now), (target,))


def _lines(file: PluginFile) -> list[str]:
    return split_lines(file.text)


def identity(finding: Finding) -> tuple[str, int, str, str]:
    """Return what makes two runs' findings the same. A name is as gone if its module went too."""
    kind = "vanished" if finding.code in VANISHED else finding.code
    return finding.file, finding.line, kind, finding.target


def _with_move(finding: Finding, moves: _Moves) -> Finding:
    """Say which definition was judged, since the finding keeps the plugin's name for it."""
    for holder in Target.parse(finding.target).enclosing() if finding.target else ():
        if holder in moves and not (finding.code in VANISHED and str(holder) == finding.target):
            remark = f"{holder} is now {moves[holder].to}."
            return replace(finding, message=f"{finding.message} {remark}")
    return finding
