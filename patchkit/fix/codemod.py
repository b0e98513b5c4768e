"""A whole run: the patches that hold, and rounds of revisions until nothing is left to change."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from patchkit.fix import copies, moves, outside, signatures, verifying
from patchkit.fix.destinations import Destinations
from patchkit.fix.moves import indirect
from patchkit.fix.parameter_changes import ParameterChange, change_of
from patchkit.fix.revisions import Unsafe
from patchkit.fix.workspace import WorkingCopy, Workspace
from patchkit.patches.conditions import Undecidable, first_false
from patchkit.patches.patch import Patch, has_verb
from patchkit.plugin.files import Plugin
from patchkit.plugin.release import upstream_packages
from patchkit.rewrites.moved import Moved
from patchkit.rewrites.shared.changes import Broken, Obsolete
from patchkit.rewrites.signature import Signature
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.surface.world import World
from patchkit.syntax.changes import Unwritable

_MAX_PASSES = 10
_MAX_ROUNDS = 100
_ENDLESS = "the patches undo or repeat each other in this file"


class FixedFile(NamedTuple):
    path: str
    before: bytes
    after: bytes


class Leftover(NamedTuple):
    """A place in the plugin or in a manifest that is left to the user."""

    file: str
    line: int  # 0 for the whole file
    cause: str
    line_once_fixed: int | None = None  # only for a place in the plugin's code

    def once_fixed(self) -> Leftover:
        """Return the same place in the file as it is written."""
        return self._replace(line=self.line_once_fixed or self.line)


class MergedCopy(NamedTuple):
    """A function of the plugin's that was given upstream's change to its original."""

    file: str
    line: int  # before any fix
    name: str
    original: Target
    line_once_fixed: int


@dataclass
class FixReport:
    """What a run would write, and what it could not do. Nothing has been written yet."""

    fixed: list[FixedFile] = field(default_factory=list)
    merged: list[MergedCopy] = field(default_factory=list)
    left: list[Leftover] = field(default_factory=list)
    idle: list[Patch] = field(default_factory=list)  # those that the release does not need


def run(
    paths: list[str],
    patches: list[Patch],
    world: World,
    pairs: Sequence[copies.TreePair] = (),
    with_findings: bool = True,
) -> FixReport:
    """Work out how these files must change to do without the patches.

    For each of the `pairs` of an old tree and the world's, upstream's changes go into the copies.
    A caller that checks the result itself can do without what `check` finds in it.
    """
    report, surface = FixReport(), Surface(world)
    active = [patch for patch in patches if _holds(patch, surface, report)]
    destinations = Destinations(surface, active, [new.package for _, new in pairs])
    changes = _parameter_changes(active, destinations, report)
    workspace = Workspace(_read(paths, destinations, report), destinations, changes)
    codemod = _Codemod(workspace, report, pairs)
    codemod.finish()
    if with_findings and codemod.has_release and workspace.given:
        verifying.list_findings(workspace)
    for file in sorted(workspace.files, key=lambda file: file.path):
        if file.original is not None:
            report.fixed.append(FixedFile(file.path, file.original, file.model.content))
        for line, name, original in file.merged:
            present = file.present_line(line)
            report.merged.append(MergedCopy(file.path, line, name, original, present))
        for line, cause in file.left:
            report.left.append(Leftover(file.path, file.original_line(line), cause, line))
    return report


def _holds(patch: Patch, surface: Surface, report: FixReport) -> bool:
    """Whether a patch's conditions hold. Without a release, they all do."""
    if not surface.world.tree(patch.target.package):
        return True
    try:
        if not first_false(patch.when, surface):
            return True
        report.idle.append(patch)
    except Undecidable as error:
        report.left.append(Leftover(patch.file, patch.line, f"{patch.id}: {error}"))
    return False


def _parameter_changes(
    patches: list[Patch], destinations: Destinations, report: FixReport
) -> list[ParameterChange]:
    """Read the `signature` patches, and report each patch that is idle or cannot be retired."""
    changes = []
    for patch in patches:
        try:
            if has_verb(patch, Signature):
                changes.append(change_of(patch, destinations))
            elif not has_verb(patch, Moved):
                verb = patch.entry.verb
                raise Unsafe(f"`{verb}` changes upstream's code, so this patch must stay")
            elif destinations.new_place(patch.target) == patch.target:
                report.idle.append(patch)
        except Obsolete:
            report.idle.append(patch)
        except Broken as error:
            if not patch.is_catalogued:
                report.left.append(Leftover(patch.file, patch.line, f"{patch.id}: {error.cause}"))
        except Unsafe as cause:
            report.left.append(Leftover(patch.file, patch.line, f"{patch.id}: {cause}"))
    return changes


def _read(paths: list[str], destinations: Destinations, report: FixReport) -> Plugin:
    """Return the plugin of these files. One that cannot be read is listed, and is not fixed."""
    upstream = {*destinations.packages, *upstream_packages(destinations.world)}
    plugin = Plugin(upstream, may_be_upstream=True)
    for path in sorted(paths, key=os.path.islink):
        file = plugin.add(path, is_given=True)
        try:
            file.read()
        except OSError as error:
            report.left.append(Leftover(path, 0, f"the file cannot be read: {error.strerror}"))
            file.is_given = False
            continue
        if problem := file.problem:
            cause = f"the file does not parse: {problem.message}"
            report.left.append(Leftover(path, problem.line, cause))
            file.is_given = False
    return plugin


class _Codemod:
    """Revises the workspace in passes: merges of copies, rounds for moves, rounds for signatures.

    A round decides on the text as it is, and then changes it. So the next one sees, for example,
    a call of a function under the new name that the last one gave it.
    """

    def __init__(
        self, workspace: Workspace, report: FixReport, pairs: Sequence[copies.TreePair]
    ) -> None:
        self.workspace = workspace
        self.pairs = pairs
        self.report = report
        destinations = workspace.destinations
        self.has_release = any(map(destinations.world.tree, destinations.packages))

    def finish(self) -> None:
        """Go on until a pass changes nothing, so that what is listed is true of the final text."""
        workspace = self.workspace
        if all(self._pass() for _ in range(_MAX_PASSES)):
            for file in workspace.given:
                if file.original is not None:
                    self._give_up(file, _ENDLESS)
        workspace.refresh()
        copies.list_unmerged(workspace, self.pairs)
        indirect.list_uses(workspace)
        outside.list_dependents(workspace)

    def _pass(self) -> bool:
        """Return whether anything changed. A rewritten test may bring guarded lines to life."""
        workspace = self.workspace
        if self.has_release and workspace.given:
            verifying.mark_dead_lines(workspace)
        for file in workspace.given:
            file.forget_left()
        # Copies come first, since upstream's own change is better than what a patch makes of it.
        has_merged = copies.merge_all(workspace, self.pairs)
        if has_merged:
            self._rounds(
                copies.drop_lost_imports, set().union(*(f.unread for f in workspace.given))
            )
        has_moved = self._rounds(moves.revise, workspace.destinations.words)
        has_converted = self._rounds(signatures.revise, signatures.telling_words(workspace))
        return has_merged or has_moved or has_converted

    def _rounds(
        self, revise: Callable[[Workspace, list[WorkingCopy]], None], words: set[str]
    ) -> bool:
        """Revise the files with one of the words until none changes. Return whether any did."""
        workspace = self.workspace
        for count in range(_MAX_ROUNDS):
            workspace.refresh()
            files = [
                file for file in workspace.given if file.words & words or file.model.may_have_star
            ]
            revise(workspace, files)
            changed = [file for file in files if self._commit(file)]
            if not changed:
                return count > 0
        for file in changed:
            self._give_up(file, _ENDLESS)
        return True

    def _commit(self, file: WorkingCopy) -> bool:
        try:
            return file.commit()
        except Unwritable as error:
            self._give_up(file, f"the file cannot be rewritten: {error.msg}")
        except (SyntaxError, UnicodeError) as error:
            self._give_up(file, f"the fixed file would not compile: {error}")
        return True

    def _give_up(self, file: WorkingCopy, cause: str) -> None:
        """Leave a whole file as it was."""
        file.revert()
        file.model.is_given = False
        self.report.left.append(Leftover(file.path, 0, cause))
