"""Reads the catalogue's files, and follows a name through them release by release."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from packaging.version import Version

from patchkit.catalogue.names import holders, rebased
from patchkit.hook.file_facts import FileFacts
from patchkit.manifests import compat, document, loading
from patchkit.patches.patch import Patch

OWNER = "catalogue"  # in the ids of its patches
_MOST_CANDIDATES = 3


class RecordedMove(NamedTuple):
    """Where a name went, and the entry that says so."""

    to: str
    file: str
    line: int
    is_written: bool  # by a person, and not generated


@dataclass
class Step:
    """What one release changed. Names are as they were in the release before it."""

    package: str
    release: Version
    moved: dict[str, RecordedMove] = field(default_factory=dict)
    removed: dict[str, str] = field(default_factory=dict)  # -> its candidates, joined by spaces
    others: list[Patch] = field(default_factory=list)  # the written patches that are no moves
    # The names that an earlier release removed and this one has again, in place or elsewhere.
    returned: dict[str, RecordedMove] = field(default_factory=dict)
    will_return: set[str] = field(default_factory=set)  # of those that it removed

    @property
    def names(self) -> list[str]:
        """Those that it moved or removed."""
        return [*self.moved, *self.removed]

    @functools.cached_property
    def changed(self) -> frozenset[str]:
        """The same, for a step that is complete."""
        return frozenset(self.names)

    @functools.cached_property
    def origins(self) -> dict[str, list[str]]:
        """New name -> the old names that moved to it."""
        origins: dict[str, list[str]] = {}
        for old, move in self.moved.items():
            origins.setdefault(move.to, []).append(old)
        return origins

    def changed_holder(self, name: str) -> str | None:
        """Return a name, or else the nearest class or module around it, that this step changed."""
        for holder in holders(name):
            if holder in self.moved or holder in self.removed:
                return holder
        return None

    def after(self, name: str) -> str | None:
        """Return what a name is called in this release, or None if it is gone."""
        holder = self.changed_holder(name)
        if holder is None:
            return name
        return rebased(name, holder, self.moved[holder].to) if holder in self.moved else None

    def advice(self, name: str) -> str:
        """Return what to do about a name that this release removed."""
        if candidates := self.removed.get(name, "").split():
            nearest = " or ".join(candidates[:_MOST_CANDIDATES])
            return f"It has no faithful successor on record; the nearest is {nearest}."
        older = f"{self.package}<{self.release}"
        return f"No successor is recorded: look for one in the release notes, or install {older}."


class Hop(NamedTuple):
    """One release's change to a name."""

    step: Step
    old: str
    new: str | None  # None if it was removed
    is_return: bool = False  # the hop before removed it

    @property
    def move(self) -> RecordedMove | None:
        """The entry that it follows, which may be of the name's class or module."""
        moves = self.step.returned if self.is_return else self.step.moved
        recorded = (moves[holder] for holder in holders(self.old) if holder in moves)
        return next(recorded) if self.new else None


def journey(name: str, later: list[Step]) -> list[Hop]:
    """Return each change that some steps make to a name, up to a removal that is not undone."""
    hops = []
    awaited = None  # while the name is gone: it, or its class, as the step that returns it says
    for step in later:
        if awaited is None:
            if step.changed.isdisjoint(holders(name)):
                continue  # as most do
            new = step.after(name)
            if new != name:
                hops.append(Hop(step, name, new))
            if new is not None:
                name = new
            elif (awaited := step.changed_holder(name)) not in step.will_return:
                break
        elif awaited in step.returned:
            new = rebased(name, awaited, step.returned[awaited].to)
            hops.append(Hop(step, name, new, is_return=True))
            name, awaited = new, None
    return hops


def removals_from_moved_holders(ordered: list[Step]) -> Iterator[tuple[str, Hop]]:
    """Yield each removal under the names that its module or class took then or later.

    If `a:x` is removed and then `a` moves to `b`, a program that asks for `a:x` misses `b:x`.
    """
    for index, step in enumerate(ordered):
        by_holder: dict[str, list[str]] = {}
        for name in step.removed:
            if ":" in name and name not in step.moved:
                by_holder.setdefault(name[: max(name.rfind("."), name.rfind(":"))], []).append(name)
        for holder, names in by_holder.items():
            for hop in journey(holder, ordered[index:]):
                if hop.new:
                    for name in names:
                        yield rebased(name, holder, hop.new), Hop(step, name, None)


def steps(package: str, since: Version | None = None, facts: FileFacts | None = None) -> list[Step]:
    """Return a package's steps, or those after a release, oldest first."""
    facts = facts or FileFacts()
    by_release: dict[Version, Step] = {}
    # Written entries come last, so that they override generated ones.
    for folder, suffix, add_file in (
        ("generated", ".removed", _add_removals),
        ("generated", ".yaml", _add_generated),
        ("generated", ".returned", _add_returns),
        ("written", ".yaml", _add_written),
    ):
        for release, file in _files(os.path.join(compat.FOLDER, package, folder), suffix, facts):
            if since is None or release > since:
                step = by_release.setdefault(release, Step(package, release))
                add_file(step, facts.probe("read", file), file)
    ordered = [by_release[release] for release in sorted(by_release)]
    _backdate_written_moves(ordered)
    _announce_returns(ordered)
    return ordered


def _files(folder: str, suffix: str, facts: FileFacts) -> Iterator[tuple[Version, str]]:
    """Yield each file of a folder that is named after a release, with that release.

    A topic may follow the number, as in `5.0.0-caches.yaml`.
    """
    for name in facts.probe("listing", folder):
        if name[:1].isdigit() and name.endswith(suffix):
            number = name.removesuffix(suffix).partition("-")[0]
            yield Version(number), os.path.join(folder, name)


def _add_removals(step: Step, data: bytes, file: str) -> None:
    for line in data.decode().splitlines():
        name, _, candidates = line.partition("\t")
        step.removed[name] = candidates


def _add_returns(step: Step, data: bytes, file: str) -> None:
    for number, line in enumerate(data.decode().splitlines(), start=1):
        name, _, place = line.partition("\t")
        step.returned[name] = RecordedMove(place, file, number, is_written=False)


def _add_generated(step: Step, data: bytes, file: str) -> None:
    """Add moves without the loader's checks, which would be slow over thousands of entries."""
    source = document.parse(data.decode(), file)
    for key, entry in (source.value["patches"] or {}).items():
        line = source.line(("patches", key))
        step.moved[entry["moved"]] = RecordedMove(entry["to"], file, line, is_written=False)


def _add_written(step: Step, data: bytes, file: str) -> None:
    for patch in loading.load(data, file, f"{OWNER}-{step.package}-{step.release}"):
        if new_name := patch.entry.new_name:
            move = RecordedMove(str(new_name), file, patch.line, is_written=True)
            step.moved[str(patch.target)] = move
        else:
            step.others.append(patch)


def _backdate_written_moves(ordered: list[Step]) -> None:
    """Let a written move count from an earlier release in which `infer` saw the name go.

    A written entry may be filed under the release that took away a stub or a shim.
    """
    for index, step in enumerate(ordered):
        written = {old: move for old, move in step.moved.items() if move.is_written}
        for earlier in ordered[:index]:
            for old, move in written.items():
                if old in earlier.removed:
                    earlier.moved.setdefault(old, move)


def _announce_returns(ordered: list[Step]) -> None:
    """Tell each removal whether it is undone, so that the others end a journey at once."""
    later_returns: set[str] = set()
    for step in reversed(ordered):
        step.will_return = {name for name in later_returns if name in step.removed}
        later_returns.update(step.returned)


@dataclass(frozen=True)
class WrittenNote:
    """An explanation of a change that nothing should undo."""

    target: str  # a parameter is spelled `module:function(name)`
    release: Version
    text: str
    error: str  # what the exception's message contains, where its kind and name do not identify it


def notes(package: str, facts: FileFacts | None = None) -> list[WrittenNote]:
    """Return the entries of a package's `notes.yaml`."""
    file = os.path.join(compat.FOLDER, package, "written", "notes.yaml")
    data = (facts or FileFacts()).probe("read", file)
    entries = document.parse(data.decode(), file).value["notes"] if data else {}
    return [
        WrittenNote(
            target=target,
            release=Version(entry["release"]),
            text=" ".join(entry["note"].split()),
            error=entry.get("error", ""),
        )
        for target, entry in entries.items()
    ]
