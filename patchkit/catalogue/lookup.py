"""A name's history, for people."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass

from packaging.version import Version

from patchkit.catalogue import history
from patchkit.catalogue.history import Step


@dataclass(frozen=True)
class Event:
    release: str
    change: str  # moved, removed, signature, restored or note
    to: str | None
    text: str


@functools.cache
def steps_of(package: str) -> list[Step]:
    return history.steps(package)


def _dotted(name: str) -> str:
    return name.replace(":", ".")


def last_parts() -> set[str]:
    steps = (step for package in history.packages() for step in steps_of(package))
    return {_dotted(name).rpartition(".")[2] for step in steps for name in (*step.moved, *step.removed)}


def stories(query: str) -> dict[str, list[Event]]:
    """For each name that the query may mean, by its oldest spelling."""
    wanted = _dotted(query.strip())
    first = wanted.partition(".")[0]
    found: dict[str, list[Event]] = {}
    for package in [first] if first in history.packages() and "." in wanted else history.packages():
        found |= _stories(package, query.strip(), wanted)
    return found


def _stories(package: str, query: str, wanted: str) -> dict[str, list[Event]]:
    def fits(name: str) -> bool:
        spellings = (_dotted(name), _dotted(name).partition("(")[0], re.sub(r"\((\w+)=?\)", r".\1", _dotted(name)))
        return any(f".{each}".endswith(f".{wanted}") for each in spellings)

    steps = steps_of(package)
    last = wanted.rpartition(".")[2]
    starts = [
        (name, index)
        for index, step in enumerate(steps)
        for name in (*step.moved, *step.removed)
        if last in name or last in step.moved.get(name, "-")[0]
        if fits(name) or fits(step.moved.get(name, "-")[0])
    ]
    if wanted.startswith(f"{package}.") and not any(_dotted(name) == wanted for name, _ in starts):
        # It may have gone along with its module or its class.
        parts = wanted.split(".")
        cut = next((index for index, part in enumerate(parts) if part[:1].isupper()), len(parts) - 1)
        starts.append((query if ":" in query else f"{'.'.join(parts[:cut])}:{'.'.join(parts[cut:])}", 0))
    for name, index in starts:  # it grows, by the names that each had before
        starts += [(old, when) for when in range(index) for old in steps[when].origins.get(name, ())]
    starts = sorted(dict.fromkeys(starts), key=lambda start: start[1])
    found: dict[str, list[Event]] = {}
    told: set[tuple[Version, str]] = set()
    for name, index in starts:
        current = name
        for step, later in history.journey(name, steps[index:]):
            if (step.release, current) in told and current == name:
                break
            told.add((step.release, current))
            text = f"moved to {later}" if later else f"removed. {history.advice(step, current)}"
            if current not in step.moved and current not in step.removed:
                # The catalogue lists only what changed, so it cannot tell whether that ever held this name.
                holder = next(each for each in history.holders(current) if each in step.moved or each in step.removed)
                text = f"{text.removesuffix('.')} (inferred from the change to {holder})"
            found.setdefault(name, []).append(Event(str(step.release), "moved" if later else "removed", later, text))
            current = later or current
    for step in steps:
        for patch in step.others:
            if fits(str(patch.target)) or re.search(rf"[( ]{re.escape(wanted)}\b", getattr(patch.entry, "old", "")):
                change = "signature" if patch.verb == "signature" else "restored"
                what = (
                    f"took {' '.join(patch.entry.old.split())} before"
                    if change == "signature"
                    else "--compat restores it"
                )
                text = f"{what}. {' '.join(patch.entry.why.split())}".strip()
                found.setdefault(str(patch.target), []).append(Event(str(step.release), change, None, text))
    for note in history.notes(package):
        if fits(note.target):
            found.setdefault(note.target, []).append(Event(str(note.release), "note", None, note.text))
    return {name: sorted(events, key=lambda event: Version(event.release)) for name, events in found.items()}
