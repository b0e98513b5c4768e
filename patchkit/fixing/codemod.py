"""A whole run: which patches hold, which files can matter, and rounds of edits until nothing is left to change."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from patchkit.fixing import moved, signature
from patchkit.fixing.calls import Change
from patchkit.fixing.destinations import Destinations
from patchkit.fixing.sources import Source, Unsafe
from patchkit.fixing.values import Values
from patchkit.manifests.conditions import Undecidable
from patchkit.manifests.loading import Patch
from patchkit.rewrites.changes import Broken, Obsolete
from patchkit.surface.model import Surface
from patchkit.surface.world import World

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


def run(files: list[str], patches: list[Patch], world: World, guarded: Callable[[], dict[str, set[int]]]) -> Result:
    """`guarded` gives, by file, the lines that serve other releases."""
    result, surface = Result(), Surface(world)
    active = [patch for patch in patches if _holds(patch, surface, result)]
    destinations = Destinations(surface, active)
    changes = _changes(active, destinations, result)
    for path in {os.path.realpath(each): each for each in sorted(files, key=os.path.islink, reverse=True)}.values():
        try:
            result.sources.append(Source(path))
        except (SyntaxError, UnicodeError) as error:
            cause = f"the file does not parse: {getattr(error, 'msg', error)}"
            result.left.append(Left(path, getattr(error, "lineno", None) or 1, cause))
        except OSError as error:
            result.left.append(Left(path, 0, f"the file cannot be read: {error.strerror}"))
    result.sources.sort(key=lambda each: each.path)

    names = {each.name for old, new in destinations.forward.items() for each in (old, *new)}
    callables = {each.name if each.name not in ("", "__init__") else each.holder.name for each in changes}
    callables |= _derived(callables, result.sources)
    moving = [each for each in result.sources if each.words & names]
    mattering = [each for each in result.sources if each.words & (names | callables)]
    lines = guarded() if mattering else {}
    for source in mattering:
        source.protected = lines.get(source.path, set())

    failed: set[Source] = set()
    rounds = functools.partial(_rounds, result, destinations, failed)
    rounds(moving, moved.fix)
    calling = [each for each in result.sources if each.words & callables]
    if rounds(calling, functools.partial(signature.fix, changes=changes), is_local=False):
        rounds([each for each in moving if each in calling], moved.fix)  # for what it leaves, by the final lines
    return result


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


def _derived(names: set[str], sources: list[Source]) -> set[str]:
    """The plugin's other names for these: aliases and subclasses."""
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


def _rounds(
    result: Result,
    destinations: Destinations,
    failed: set[Source],
    sources: list[Source],
    fix: Callable[[Source, Values], None],
    is_local: bool = True,
) -> bool:
    """`is_local` says that one file's edits give no new work in another. Returns whether anything changed."""
    kept = {source: set(source.left) for source in sources}
    for count in range(_MAX_ROUNDS):
        values = Values(result.sources, destinations)
        sources = [each for each in sources if each not in failed]
        for source in sources:
            source.left = set(kept.get(source, ()))
            try:
                fix(source, values)
            except RecursionError:
                source.groups, source.left = [], {(1, "the code is nested too deeply")}
        changed = []
        for source in sources:
            try:
                if source.commit():
                    changed.append(source)
                    kept.pop(source, None)
            except (SyntaxError, UnicodeError) as error:
                source.reset()
                failed.add(source)
                result.left.append(Left(source.path, 0, f"the fixed file would not compile: {error}"))
        if not changed:
            return count > 0
        sources = changed if is_local else sources
    for source in changed:
        source.reset()
        failed.add(source)
        result.left.append(Left(source.path, 0, "the patches undo or repeat each other in this file"))
    return True
