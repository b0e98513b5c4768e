"""The result of a merge, and how its conflicts are written: as git's style `zdiff3` does."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.syntax.text import split_lines

# A line of `=======` alone is no sign: it also underlines a title in a docstring.
_MARKER = re.compile(r"(?:\A|[\r\n])(?:<{7}|\|{7}|>{7})(?:[ \r\n]|\Z)")


class MarkerLabels(NamedTuple):
    """What stands behind `<<<<<<<`, `|||||||` and `>>>>>>>`."""

    ours: str
    base: str
    theirs: str


@dataclass(frozen=True)
class MergeConflict:
    line: int  # of its `<<<<<<<` in the merged text, from 1
    definition: str  # the qualified name of the function or class that holds it, or ""
    reason: str


@dataclass(frozen=True)
class MergedText:
    text: str  # with markers around each conflict
    conflicts: tuple[MergeConflict, ...] = ()


@dataclass(frozen=True)
class Disputed:
    """Whole lines on which the two sides disagree."""

    base: str
    ours: str
    theirs: str
    reason: str
    definition: str = ""

    @property
    def is_about_comments(self) -> bool:
        lines = split_lines(self.base + self.ours + self.theirs)
        return all(line.lstrip()[:1] in ("", "#") for line in lines)


Chunk = str | Disputed


def is_clean(chunks: Iterable[Chunk]) -> bool:
    return all(isinstance(chunk, str) for chunk in chunks)


def resolved(chunks: Iterable[Chunk]) -> str:
    """Return the text with upstream's side of each conflict."""
    return "".join(chunk if isinstance(chunk, str) else chunk.theirs for chunk in chunks)


def with_dispute(chunks: list[Chunk], span: range, dispute: Disputed) -> list[Chunk]:
    """Put a dispute in the place of some lines of the `resolved` text, unless one is there."""
    before: list[Chunk] = []
    inside: list[Chunk] = []
    after: list[Chunk] = []
    number = 0
    for chunk in chunks:
        for piece in split_lines(chunk) if isinstance(chunk, str) else [chunk]:
            length = len(split_lines(resolved([piece])))
            is_before = number + length <= span.start
            (before if is_before else inside if number < span.stop else after).append(piece)
            number += length
    if not is_clean(inside):
        return chunks
    return [*before, dispute, *after]


def has_markers(text: str) -> bool:
    """Whether a text still holds a conflict's markers."""
    return bool(_MARKER.search(text))


def written(chunks: Iterable[Chunk], labels: MarkerLabels, newline: str) -> MergedText:
    """Join the chunks of a merge, with markers around those that are disputed."""
    lines: list[str] = []
    conflicts = []
    for chunk in chunks:
        if isinstance(chunk, str):
            lines += split_lines(chunk)
            continue
        before, (base, ours, theirs), after = _trimmed(chunk)
        lines += before
        conflicts.append(MergeConflict(len(lines) + 1, chunk.definition, chunk.reason))
        marked = [f"<<<<<<< {labels.ours}", *ours, f"||||||| {labels.base}", *base, "======="]
        marked += [*theirs, f">>>>>>> {labels.theirs}"]
        lines += [line if line.endswith(("\n", "\r")) else line + newline for line in marked]
        lines += after
    return MergedText("".join(lines), tuple(conflicts))


def _trimmed(chunk: Disputed) -> tuple[list[str], list[list[str]], list[str]]:
    """Take out the lines with which both sides begin and end. Return them around the rest."""
    versions = base, ours, theirs = [*map(split_lines, (chunk.base, chunk.ours, chunk.theirs))]

    def take_shared(end: int) -> list[str]:
        shared = []
        while ours and theirs and ours != theirs and ours[end] == theirs[end]:
            in_base = bool(base) and base[end] == ours[end]
            if len(base) == in_base and 1 in (len(ours), len(theirs)):
                break  # with two of its three parts empty, it would not look like a conflict
            if in_base:
                base.pop(end)
            ours.pop(end)
            shared.append(theirs.pop(end))
        return shared

    before = take_shared(0)
    return before, versions, take_shared(-1)[::-1]
