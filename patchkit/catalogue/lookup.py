"""A name's history, for people: what `where` prints, and what `doctor` explains drift with."""

from __future__ import annotations

import enum
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from packaging.version import Version

from patchkit.catalogue import history, settings
from patchkit.catalogue.history import Hop, Step
from patchkit.catalogue.names import dotted, last_part, top_package
from patchkit.manifests import compat
from patchkit.patches.patch import Patch, has_verb
from patchkit.rewrites.signature import Signature


class EventKind(enum.Enum):
    """Each value is a `change` in `where --json`."""

    MOVED = "moved"
    REMOVED = "removed"
    SIGNATURE = "signature"
    RESTORED = "restored"  # it went or changed, and a written patch brings it back
    NOTE = "note"
    # Only settings have these.
    ADDED = "added"
    PRESENT = "present"  # in the oldest or in the newest release on record
    DEPRECATED = "deprecated"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Event:
    """What one release did to a name."""

    release: Version
    kind: EventKind
    detail: str  # of a removal, what to do; otherwise what happened
    to: str | None = None  # of a move

    @property
    def text(self) -> str:
        is_removal = self.kind is EventKind.REMOVED
        return f"removed. {self.detail}".rstrip() if is_removal else self.detail


@functools.cache
def steps_of(package: str) -> list[Step]:
    return history.steps(package)


def last_parts() -> set[str]:
    """Return the last part of every name that moved or was removed."""
    steps = [step for package in compat.packages() for step in steps_of(package)]
    return {last_part(name) for step in steps for name in step.names}


def stories(query: str) -> dict[str, list[Event]]:
    """Return the events, oldest first, of each name that a query may mean, by its oldest spelling.

    A query is a target, a dotted name, the end of either, or a parameter's name.
    """
    query = query.strip()
    packages = compat.packages()
    if "." in dotted(query) and top_package(query) in packages:
        packages = [top_package(query)]
    events: dict[str, list[Event]] = {}
    for package in packages:
        search = _HistorySearch(package, query)
        for name, event in (*search.journeys(), *search.written_patches(), *search.notes()):
            events.setdefault(name, []).append(event)
    return {name: sorted(story, key=lambda event: event.release) for name, story in events.items()}


class _HistorySearch:
    """One query, put to one package's catalogue. Each search yields names with their events."""

    def __init__(self, package: str, query: str) -> None:
        self.package = package
        self.steps = steps_of(package)
        self.query = query
        self.wanted = dotted(query)
        self.last_part = last_part(query)

    def _fits(self, name: str) -> bool:
        """Whether a name ends with the query. `f(x)`, in a note, is found as `f` or `f.x` too."""
        if self.last_part not in name:
            return False  # the quick answer for nearly all names
        name = dotted(name)
        spellings = (name, name.partition("(")[0], re.sub(r"\((\w+)=?\)", r".\1", name))
        return any(f".{spelling}".endswith(f".{self.wanted}") for spelling in spellings)

    def journeys(self) -> Iterator[tuple[str, Event]]:
        """Yield the moves and removals. Those told under an older name are not told again."""
        told: set[tuple[Version, str]] = set()
        for name, index in self._starts():
            for hop in history.journey(name, self.steps[index:]):
                if hop.old == name and (hop.step.release, name) in told:
                    break
                told.add((hop.step.release, hop.old))
                yield name, _event_of_hop(hop)

    def _starts(self) -> list[tuple[str, int]]:
        """Return each name to follow, with the index of the step to begin at, earliest first."""
        starts = [
            (name, index)
            for index, step in enumerate(self.steps)
            for name in step.names
            if self._fits(name) or (name in step.moved and self._fits(step.moved[name].to))
        ]
        is_listed = any(dotted(name) == self.wanted for name, _ in starts)
        if self.wanted.startswith(f"{self.package}.") and not is_listed:
            # It may have gone along with its module or its class.
            starts.append((_as_target(self.query), 0))
        for name, index in starts:  # the list grows, by the names that each had before
            for when in range(index):
                starts += [(old, when) for old in self.steps[when].origins.get(name, ())]
        return sorted(dict.fromkeys(starts), key=lambda start: start[1])

    def written_patches(self) -> Iterator[tuple[str, Event]]:
        as_parameter = re.compile(rf"[( ]{re.escape(self.wanted)}\b")
        for step in self.steps:
            for patch in step.others:
                took_it = has_verb(patch, Signature) and as_parameter.search(patch.entry.old)
                if took_it or self._fits(str(patch.target)):
                    yield str(patch.target), _event_of_patch(patch, step.release)

    def notes(self) -> Iterator[tuple[str, Event]]:
        for note in history.notes(self.package):
            if self._fits(note.target):
                yield note.target, Event(note.release, EventKind.NOTE, note.text)


def _as_target(name: str) -> str:
    """Return a dotted name with a colon: before its first capital, or else its last part."""
    if ":" in name:
        return name
    parts = name.split(".")
    capitalised = (index for index, part in enumerate(parts) if part[:1].isupper())
    cut = next(capitalised, len(parts) - 1)
    return f"{'.'.join(parts[:cut])}:{'.'.join(parts[cut:])}"


def _event_of_hop(hop: Hop) -> Event:
    step = hop.step
    if hop.is_return:
        detail = "came back" if hop.new == hop.old else f"came back as {hop.new}"
        return Event(step.release, EventKind.MOVED, detail, hop.new)
    detail = f"moved to {hop.new}" if hop.new else _advice(hop)
    holder = step.changed_holder(hop.old)
    if holder != hop.old:
        # The catalogue lists only what changed, so it cannot tell whether that ever held this name.
        detail = f"{detail.removesuffix('.')} (inferred from the change to {holder})"
    return Event(step.release, EventKind.MOVED if hop.new else EventKind.REMOVED, detail, hop.new)


def _advice(hop: Hop) -> str:
    """Return what to do about a removal. A field or a variable has the story of its setting."""
    setting = settings.for_name(hop.old)
    if setting and setting.loss(hop.step.release) and setting.entry:
        return setting.advice(settings.releases(setting.package)[-1])
    return hop.step.advice(hop.old)


def _event_of_patch(patch: Patch, release: Version) -> Event:
    kind, what = EventKind.RESTORED, "--compat restores it"
    if has_verb(patch, Signature):
        kind, what = EventKind.SIGNATURE, f"took {patch.entry.old} before"
    return Event(release, kind, " ".join(f"{what}. {patch.entry.why}".split()))
