"""Unified diffs, as git, its mails and `diff -u` write them: reading one, and applying its hunks.

Lines stay bytes, because one diff may mix encodings.
"""

from __future__ import annotations

import codecs
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from patchkit.errors import InputError

FUZZ = 2  # context lines that may be ignored at each end of a hunk, as by `patch`
_REMAKE = "make the diff again with git diff or diff -u, and do not edit it by hand"

_QUOTED = rb'"(?:\\.|[^\\"])*"'
_GIT_HEADER = re.compile(rb"diff --git (%b|.*?) (%b|b/.*|\S+)" % (_QUOTED, _QUOTED))
_HUNK_HEADER = re.compile(
    rb"@@ -(?P<start>\d{1,9})(?:,(?P<old>\d{1,9}))? \+\d{1,9}(?:,(?P<new>\d{1,9}))? @@"
)
_BINARY_FILES = re.compile(rb"(?:Binary files|Files) (.*) and (.*) differ")
_LONE_FILE = re.compile(rb"Only in (.*?)/?: (.*)")
_NAME_AND_DATE = re.compile(rb"(.*?) +((?:\d{4}-\d\d-\d\d|\w{3} \w{3} [ \d]\d) \d\d:.*)")
_EPOCH = re.compile(rb"1970-01-01 00:00:00\S* \+0000")  # how `diff -N` dates a missing file
_ESCAPE = re.compile(rb"\\(?P<octal>[0-3][0-7]{2})|\\(?P<character>.)")
_RULE = re.compile(rb"--( |$)|--- |-----")  # a mail's signature, or the next file's header


@dataclass(frozen=True)
class Hunk:
    line: int  # in the diff
    start: int  # in the old file, from 0
    lines: list[bytes]  # each with its mark: a space, `+` or `-`

    @property
    def old_lines(self) -> list[bytes]:
        return [line[1:] for line in self.lines if not line.startswith(b"+")]

    @property
    def new_lines(self) -> list[bytes]:
        return [line[1:] for line in self.lines if not line.startswith(b"-")]

    def with_less_context(self) -> Hunk:
        """Drop a context line at each end, but never the one next to a change."""
        start, lines = self.start, self.lines
        if [line[:1] for line in lines[:2]] == [b" ", b" "]:
            start, lines = start + 1, lines[1:]
        if [line[:1] for line in lines[-2:]] == [b" ", b" "]:
            lines = lines[:-1]
        return Hunk(self.line, start, lines)


@dataclass
class FileDiff:
    """What a diff says of one file."""

    old: str | None  # None for a new file
    new: str | None  # None for a deleted one
    hunks: list[Hunk] = field(default_factory=list)
    # "lone" is a file that `diff -r` only names, since the other side lacks it.
    action: Literal["change", "rename", "copy", "binary", "link", "lone"] = "change"

    @property
    def names(self) -> list[str]:
        return [name for name in (self.old, self.new) if name]


def parse(data: bytes, file: str) -> list[FileDiff]:
    """Read a diff, passing over any prose around it. `file` names it in errors."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell redirects
        data = data.decode("utf-16", "replace").encode()
    diffs = _DiffReader(_split(data.removeprefix(codecs.BOM_UTF8)), file).read()
    if not any(diff.names for diff in diffs):
        remedy = "give the output of git diff --no-color or of diff -u"
        raise InputError("this is not a unified diff", remedy, file)
    return diffs


def _split(data: bytes) -> list[bytes]:
    lines = data.removesuffix(b"\n").split(b"\n") if data else []
    return [line.removesuffix(b"\r") for line in lines]


class _DiffReader:
    def __init__(self, lines: list[bytes], file: str) -> None:
        self._lines = lines
        self._file = file
        self._taken = 0  # how many lines have been read, and so the number of the last
        self._diffs: list[FileDiff] = []
        self._in_git_header = False

    def read(self) -> list[FileDiff]:
        while self._taken < len(self._lines):
            line = self._take()
            if line.startswith(b"diff --git "):
                self._git_header(line)
            elif line.startswith((b"diff --cc ", b"diff --combined ")):
                cause = "a merge's combined diff cannot be applied"
                raise InputError(cause, "diff against one parent", self._file, self._taken)
            elif line.startswith(b"--- ") and self._peek().startswith(b"+++ "):
                self._names(line, self._take())
            elif line.startswith(b"@@ -") and self._diffs:
                self._diffs[-1].hunks.append(self._hunk(line))
                self._in_git_header = False
            elif not (self._in_git_header and self._git_attribute(line)):
                self._remark(line)
        return self._diffs

    def _take(self) -> bytes:
        self._taken += 1
        return self._lines[self._taken - 1]

    def _peek(self) -> bytes:
        return self._lines[self._taken] if self._taken < len(self._lines) else b""

    def _git_header(self, line: bytes) -> None:
        names = _GIT_HEADER.fullmatch(line.rstrip())
        if not names:
            raise InputError("this line does not name two files", _REMAKE, self._file, self._taken)
        self._diffs.append(FileDiff(_path(names[1]), _path(names[2])))
        self._in_git_header = True

    def _git_attribute(self, line: bytes) -> bool:
        """Take in a line under `diff --git`. Return whether it was one that says something."""
        diff = self._diffs[-1]
        if line.startswith(b"new file mode"):
            diff.old = None
            if line.rstrip().endswith(b" 120000"):
                diff.action = "link"
        elif line.startswith(b"deleted file mode"):
            diff.new = None
        elif line.startswith(b"rename from "):
            diff.action = "rename"
        elif line.startswith(b"copy from "):
            diff.action = "copy"
        elif line.startswith((b"Binary files ", b"GIT binary patch")):
            diff.action = "binary"
            self._in_git_header = False
        else:
            return False
        return True

    def _names(self, old_line: bytes, new_line: bytes) -> None:
        if not self._in_git_header:
            self._diffs.append(FileDiff(None, None))
        self._diffs[-1].old = _path(old_line.removeprefix(b"--- "))
        self._diffs[-1].new = _path(new_line.removeprefix(b"+++ "))
        self._in_git_header = False

    def _remark(self, line: bytes) -> None:
        """Take in a line in which `diff -r` says that it does not show a difference."""
        if binary := _BINARY_FILES.fullmatch(line):
            self._diffs.append(FileDiff(_path(binary[1]), _path(binary[2]), action="binary"))
        elif (lone := _LONE_FILE.fullmatch(line)) and lone[2] != b"__pycache__":
            path = _path(lone[1] + b"/" + lone[2])
            self._diffs.append(FileDiff(path, path, action="lone"))

    def _hunk(self, header_line: bytes) -> Hunk:
        header = _HUNK_HEADER.match(header_line)
        if not header:
            raise InputError("this hunk's header is damaged", _REMAKE, self._file, self._taken)
        old_left, new_left = int(header["old"] or 1), int(header["new"] or 1)
        # A hunk without old lines gives the line after which it goes.
        start = int(header["start"]) - 1 if old_left else int(header["start"])
        hunk = Hunk(self._taken, max(start, 0), [])
        while (old_left > 0 or new_left > 0) and self._taken < len(self._lines):
            line = self._peek() or b" "  # mail and editors strip the space of an empty line
            if not line.startswith((b" ", b"+", b"-", b"\\")):
                break
            self._take()
            if line.startswith((b" ", b"-")):
                old_left -= 1
            if line.startswith((b" ", b"+")):
                new_left -= 1
            if not line.startswith(b"\\"):  # "\ No newline at end of file"
                hunk.lines.append(line)
        goes_on = self._peek().startswith((b"+", b"-")) and not _RULE.match(self._peek())
        if old_left or new_left or goes_on:
            cause = "this hunk does not have the number of lines that its header says"
            raise InputError(cause, _REMAKE, self._file, hunk.line)
        return hunk


def _path(raw: bytes) -> str | None:
    """Return the path in a header, without its quotes or date, or None for a missing file."""
    name, _, date = raw.partition(b"\t")
    # An editor or a web page may have turned the tab into spaces.
    if not date and (dated := _NAME_AND_DATE.fullmatch(name)):
        name, date = dated.groups()
    name = name.strip()
    if re.fullmatch(_QUOTED, name):
        name = _ESCAPE.sub(_unescaped, name[1:-1])
    is_missing = name == b"/dev/null" or _EPOCH.match(date)
    return None if is_missing else name.decode(errors="replace")


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return escape["character"] or bytes([int(escape["octal"], 8)])


class RejectedHunk(NamedTuple):
    hunk: Hunk
    reason: str  # goes on from "the hunk"


def apply(hunks: list[Hunk], source: bytes) -> tuple[bytes, list[RejectedHunk]]:
    """Return the file with those hunks applied that have one clear place in it, and the others."""
    lines = _split(source)
    patched: list[bytes] = []
    rejected = []
    copied = 0  # how many of the old lines are dealt with
    shift = 0  # how far from its own place the last hunk was found
    for hunk in hunks:
        fitted, places = _places(hunk, lines, copied, hunk.start + shift)
        if len(places) == 1:
            [place] = places
            patched += lines[copied:place] + fitted.new_lines
            copied = place + len(fitted.old_lines)
            shift = place - fitted.start
        elif places:
            numbers = ", ".join(str(place + 1) for place in places[:8])
            rejected.append(RejectedHunk(hunk, f"fits at lines {numbers} alike"))
        elif _is_applied(hunk, lines):
            rejected.append(RejectedHunk(hunk, "is applied already"))
        else:
            rejected.append(RejectedHunk(hunk, "does not apply"))
    return b"".join(line + b"\n" for line in patched + lines[copied:]), rejected


def _places(hunk: Hunk, lines: list[bytes], start: int, expected: int) -> tuple[Hunk, list[int]]:
    """Return the hunk with as much context as fits from `start` on, and where that fits."""
    if not hunk.old_lines:
        return hunk, [expected] if start <= expected <= len(lines) else []
    places = _occurrences(hunk.old_lines, lines, start)
    if expected in places:
        return hunk, [expected]
    if places or _is_applied(hunk, lines):
        return hunk, places
    for _ in range(FUZZ):
        hunk = hunk.with_less_context()
        if places := _occurrences(hunk.old_lines, lines, start):
            break
    return hunk, places


def _occurrences(wanted: list[bytes], lines: list[bytes], start: int) -> list[int]:
    if not wanted:
        return []
    candidates = (index for index in range(start, len(lines)) if lines[index] == wanted[0])
    return [index for index in candidates if lines[index : index + len(wanted)] == wanted]


def _is_applied(hunk: Hunk, lines: list[bytes]) -> bool:
    return bool(_occurrences(hunk.new_lines, lines, 0))
