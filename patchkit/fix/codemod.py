"""A whole run: which patches hold, which files can matter, and rounds of edits until nothing is left to change."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from patchkit.fix import indirect, moved, outside, signature, verifying
from patchkit.fix.calls import Change
from patchkit.fix.destinations import Destinations
from patchkit.fix.sources import Source, Unsafe
from patchkit.manifests.conditions import Undecidable
from patchkit.manifests.loading import Patch
from patchkit.plugin.project import Project
from patchkit.plugin.values import Values
from patchkit.rewrites.changes import Broken, Obsolete
from patchkit.surface.model import Surface
from patchkit.surface.world import World

_MAX_PASSES = 10
_MAX_ROUNDS = 100


@dataclass(frozen=True, order=True)
class Left:
    file: str
    line: int
    cause: str


@dataclass
class Result:
    sources: list[Source] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)  # of patches and whole files; each source has its own
    idle: list[Patch] = field(default_factory=list)  # their condition is false, or the release needs them not


Step = Callable[[list[Source], Values, list[Change]], None]


def run(files: list[str], patches: list[Patch], world: World) -> Result:
    result, surface = Result(), Surface(world)
    active = [patch for patch in patches if _holds(patch, surface, result)]
    destinations = Destinations(surface, active)
    changes = _changes(active, destinations, result)
    project = _read(files, destinations, result)
    _Run(project, destinations, changes, result).finish()
    result.sources = sorted(project.sources, key=lambda source: source.path)
    return result


def _read(files: list[str], destinations: Destinations, result: Result) -> Project:
    project = Project(destinations.packages)
    for path in sorted(files, key=os.path.islink):
        try:
            source = project.add(path, is_given=True)
        except OSError as error:
            result.left.append(Left(path, 0, f"the file cannot be read: {error.strerror}"))
            continue
        if problem := source.syntax_problem():
            cause = f"the file does not parse: {getattr(problem, 'msg', problem)}"
            result.left.append(Left(path, getattr(problem, "lineno", None) or 1, cause))
            source.is_given = False
    project.add_neighbours()
    return project


class _Run:
    def __init__(self, project: Project, destinations: Destinations, changes: list[Change], result: Result) -> None:
        self.project, self.destinations, self.changes, self.result = project, destinations, changes, result
        self.has_release = any(map(destinations.surface.world.tree, destinations.packages))

    def finish(self) -> None:
        """Pass over the plugin until a pass changes nothing, so that what it lists is true of the final text."""
        for _ in range(_MAX_PASSES):
            if not self._pass():
                break
        else:
            self._give_up(self.project.given, "the patches undo or repeat each other in this file")
        values = Values(self.project, self.destinations)
        indirect.list_indirect_uses(values)
        outside.list_dependents(values)
        if self.has_release and self.project.given:
            verifying.list_findings(self.project, self.destinations, self.changes)

    def _pass(self) -> bool:
        """Returns whether anything changed. A test that was rewritten may bring guarded lines to life."""
        if self.has_release and self.project.given:
            verifying.protect_other_releases(self.project, self.destinations)
        for source in self.project.given:
            source.forget_left()
        has_moved = self._rounds(moved.fix, self.destinations.words)
        callables = {
            change.name if change.name not in ("", "__init__") else change.holder.name for change in self.changes
        }
        # A function that moved may still be imported under its old name.
        callables |= {old.name for old in self.destinations.named if self.destinations.best(old).name in callables}
        has_converted = self._rounds(signature.fix, _with_derived(callables, self.project.sources))
        return has_moved or has_converted

    def _rounds(self, step: Step, words: set[str]) -> bool:
        """Repeat a step on the files that have one of the words. Returns whether anything changed."""
        for count in range(_MAX_ROUNDS):
            sources = [source for source in self.project.given if source.words & words or source.may_have_star]
            step(sources, Values(self.project, self.destinations), self.changes)
            changed = [source for source in sources if self._commit(source)]
            if not changed:
                return count > 0
        self._give_up(changed, "the patches undo or repeat each other in this file")
        return True

    def _commit(self, source: Source) -> bool:
        try:
            return source.commit()
        except (SyntaxError, UnicodeError) as error:
            source.is_changed = True
            self._give_up([source], f"the fixed file would not compile: {error}")
            return True

    def _give_up(self, sources: list[Source], cause: str) -> None:
        for source in sources:
            if source.is_changed:
                source.reset()
                source.is_given = False
                self.result.left.append(Left(source.path, 0, cause))


def _holds(patch: Patch, surface: Surface, result: Result) -> bool:
    try:
        if not surface.world.tree(patch.target.package) or all(each.holds(surface) for each in patch.when):
            return True
        result.idle.append(patch)
    except Undecidable as error:
        result.left.append(Left(patch.file, patch.line, f"{patch.id}: {error}"))
    return False


def _changes(patches: list[Patch], destinations: Destinations, result: Result) -> list[Change]:
    changes = []
    for patch in patches:
        try:
            if patch.verb == "signature":
                changes.append(signature.change_of(patch, destinations))
            elif patch.verb != "moved":
                raise Unsafe(f"`{patch.verb}` changes upstream's code, so this patch must stay")
            elif destinations.of(patch.target) == patch.target:
                result.idle.append(patch)
        except Obsolete:
            result.idle.append(patch)
        except (Broken, Unsafe) as error:
            if patch.is_catalogued and isinstance(error, Broken):
                continue
            result.left.append(Left(patch.file, patch.line, f"{patch.id}: {getattr(error, 'cause', error)}"))
    return changes


def _with_derived(names: set[str], sources: list[Source]) -> set[str]:
    """These names, and the plugin's others for them: aliases and subclasses."""
    pattern = re.compile(r"(?m)^\s*class (\w+)\(([^)]*)\)|^(\w+) = ([\w.]+)\s*$|\b(\w+) as (\w+)")
    found, waiting = set(names), set(names)
    while waiting:
        pairs = [
            (match[1] or match[3] or match[6], match[2] or match[4] or match[5] or "")
            for source in sources
            if source.words & waiting
            for match in pattern.finditer(source.text.text)
        ]
        waiting = {name for name, origin in pairs if found.intersection(re.findall(r"\w+", origin))} - found
        found |= waiting
    return found
