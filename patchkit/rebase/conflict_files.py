"""Three-way merges, and the files in which a person mends those that conflict.

A mended file answers one question: a path with its three versions. It is used whenever that very
question comes up again, and for no other. So the manifest may change while a rebase is stopped.
"""

from __future__ import annotations

import difflib
import importlib.util
import itertools
import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.adopt.reconciliation.trials import encoded
from patchkit.errors import first_few, place
from patchkit.hook.digests import digest_of
from patchkit.merging import MarkerLabels, MergeConflict, MergedText, has_markers
from patchkit.merging.markers import Chunk, Disputed, written
from patchkit.rebase.fates import Fate
from patchkit.syntax import parsing
from patchkit.syntax.text import split_lines

FOLDER = "patchkit-rebase"
MEND = "mend that file, then run patchkit rebase --continue"
_MOST_LINES = 8


@dataclass(frozen=True)
class ThreeVersions:
    """What is to be merged. Data that is not UTF-8 has surrogates for its bytes."""

    path: str  # of the conflict file, inside the folder
    base: str
    ours: str
    theirs: str
    is_python: bool = True

    @property
    def key(self) -> str:
        return digest_of(ascii([self.path, self.base, self.ours, self.theirs]))[:32]

    def encode(self, text: str) -> bytes:
        return encoded(text) if self.is_python else text.encode("utf-8", "surrogateescape")


def decoded(content: bytes, is_python: bool) -> str:
    """Return a file's text, as `ThreeVersions` holds it. Raises SyntaxError."""
    if not is_python:
        return content.decode("utf-8", "surrogateescape")
    try:
        return importlib.util.decode_source(content)
    except (UnicodeError, LookupError) as error:
        raise parsing.problem(str(error)) from None


class Resolution(NamedTuple):
    text: str
    is_mended: bool  # by a person


class Unresolved(Exception):
    """A merge waits for a person."""

    def __init__(self, file: str, line: int, cause: str, is_fresh: bool = False) -> None:
        super().__init__(file, line, cause)
        self.file = file
        self.line = line
        self.cause = cause
        self.is_fresh = is_fresh  # whether the file is as the merge left it

    def fate(self, conflicts: tuple[MergeConflict, ...] = ()) -> Fate:
        """Return the fate of a patch that has a part in these of the merge's conflicts."""
        by_cause: dict[str, list[int]] = {}
        for conflict in conflicts if self.is_fresh else ():
            by_cause.setdefault(conflict.reason, []).append(conflict.line)
        lines = []
        for cause, (first, *later) in (by_cause or {self.cause: [self.line]}).items():
            also = (
                f" (also at line {first_few(list(map(str, later)), _MOST_LINES)})" if later else ""
            )
            lines.append(f"{place(self.file, first)}: {cause.rstrip('.')}{also}.")
        return Fate("conflict", "\n".join(lines), MEND, file=self.file)


class ConflictFiles:
    """The conflict files of one rebase. Nothing is written: the new ones gather in `unwritten`."""

    def __init__(self, folder: str = FOLDER, names: Mapping[str, str] | None = None) -> None:
        self.folder = folder
        self.names = dict(names or {})  # each file's path in the folder, by its question's key
        self.unwritten: dict[str, bytes] = {}
        self._asked: set[str] = set()

    @property
    def unused(self) -> list[str]:
        """The files whose question has not come up again."""
        paths = (self._path(key) for key in self.names if key not in self._asked)
        return list(filter(os.path.lexists, paths))

    def resolved(self, versions: ThreeVersions, merged: MergedText) -> Resolution:
        """Return the mended file if there is one, or else a clean merge. Raises `Unresolved`."""
        content = self._content(versions)
        if content in (None, versions.encode(merged.text)) and merged.conflicts:
            first = merged.conflicts[0]
            file = self._offer(versions, merged.text)
            raise Unresolved(file, first.line, first.reason, is_fresh=True)
        text = merged.text
        try:
            if content is not None:
                text = decoded(content, versions.is_python)
                if line := _first_marker(text, versions):
                    raise self.refusal(versions, text, "a conflict's marker is left", line)
            if versions.is_python:
                parsing.check_compiles(text)
        except SyntaxError as error:
            cause = f"the code does not parse: {error.msg}"
            raise self.refusal(versions, text, cause, error.lineno or 1) from None
        return Resolution(text, is_mended=content is not None)

    def refusal(self, versions: ThreeVersions, text: str, cause: str, line: int = 0) -> Unresolved:
        """Return the error for a result that cannot be used. It gets a file, if it has none."""
        return Unresolved(self._offer(versions, text), line, cause)

    def _content(self, versions: ThreeVersions) -> bytes | None:
        key = versions.key if self.names else ""
        if key not in self.names:
            return None
        self._asked.add(key)
        try:
            with open(self._path(key), "rb") as file:
                return file.read()
        except FileNotFoundError:
            return None

    def _offer(self, versions: ThreeVersions, text: str) -> str:
        key = versions.key
        self._asked.add(key)
        if key not in self.names:
            self.names[key] = self._free_name(versions.path)
        path = self._path(key)
        if not os.path.lexists(path):
            self.unwritten[path] = versions.encode(text)
        return path

    def _path(self, key: str) -> str:
        return os.path.join(self.folder, self.names[key])

    def _free_name(self, wanted: str) -> str:
        """Return `pool.py`, or else `pool.2.py`. A file that is there is never overwritten."""
        stem, suffix = posixpath.splitext(wanted)
        numbered = (f"{stem}.{number}{suffix}" for number in itertools.count(2))
        return next(
            name
            for name in itertools.chain([wanted], numbered)
            if name not in self.names.values()
            and not os.path.lexists(os.path.join(self.folder, name))
        )


def all_in_conflict(versions: ThreeVersions, labels: MarkerLabels, reason: str) -> MergedText:
    """Return one conflict of two whole versions."""
    ours, theirs = (text.removesuffix("\n") for text in (versions.ours, versions.theirs))
    lines = [f"<<<<<<< {labels.ours}", ours, "=======", theirs, f">>>>>>> {labels.theirs}"]
    return MergedText("\n".join(filter(None, lines)) + "\n", (MergeConflict(1, "", reason),))


def each_difference_in_conflict(
    versions: ThreeVersions, labels: MarkerLabels, reason: str
) -> MergedText:
    """For two versions with no common base: only the lines that they share are settled."""
    ours, theirs = split_lines(versions.ours), split_lines(versions.theirs)
    matcher = difflib.SequenceMatcher(None, ours, theirs)
    chunks: list[Chunk] = []
    for tag, start, end, their_start, their_end in matcher.get_opcodes():
        own, other = "".join(ours[start:end]), "".join(theirs[their_start:their_end])
        chunks.append(own if tag == "equal" else Disputed("", own, other, reason))
    return written(chunks, labels, "\n")


def _first_marker(text: str, versions: ThreeVersions) -> int:
    """Return the number of the first line with a marker that neither side has, or 0."""
    innocent = {*split_lines(versions.ours), *split_lines(versions.theirs)}
    for number, line in enumerate(split_lines(text), 1):
        if (has_markers(line) or line.rstrip() == "=======") and line not in innocent:
            return number
    return 0
