"""Unified diffs, as git, its mails and `diff -u` write them: reading one, and applying its hunks.

Lines stay bytes, because one diff may mix encodings. They are matched without their endings, and
written with them, so that a data file comes out exact.
"""

from __future__ import annotations

import codecs
import io
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from patchkit.adopt import binary
from patchkit.errors import InputError

FUZZ = 2  # context lines that may be ignored at each end of a hunk, as by `patch`
_REMAKE = "make the diff again with git diff or diff -u, and do not edit it by hand"

_QUOTED = rb'"(?:\\.|[^\\"])*"'
_GIT_HEADER = re.compile(rb"diff --git (%b|.*?) (%b|b/.*|\S+)" % (_QUOTED, _QUOTED))
_HUNK_HEADER = re.compile(
    rb"@@ -(?P<start>\d{1,9})(?:,(?P<old>\d{1,9}))? \+\d{1,9}(?:,(?P<new>\d{1,9}))? @@"
)
_BINARY_FILES = re.compile(rb"(?:Binary files|Files) (.*) and (.*) differ")
_BINARY_HEADER = re.compile(rb"(literal|delta) (\d{1,12})")
_INDEX = re.compile(rb"index ([0-9a-f]+)\.\.[0-9a-f]+(?: (\d+))?")
_LINK_MODES = (b"120000", b"160000")  # of a symbolic link and of a submodule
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
    endings: list[bytes]  # of those lines, in the file: LF, CRLF, or nothing at its very end

    @property
    def old_lines(self) -> list[bytes]:
        return [line[1:] for line in self.lines if not line.startswith(b"+")]

    @property
    def new_lines(self) -> list[bytes]:
        return [line[1:] for line in self.lines if not line.startswith(b"-")]

    def with_less_context(self) -> Hunk:
        """Drop a context line at each end, but never the one next to a change."""
        first, end = 0, len(self.lines)
        if [line[:1] for line in self.lines[:2]] == [b" ", b" "]:
            first = 1
        if [line[:1] for line in self.lines[first:][-2:]] == [b" ", b" "]:
            end -= 1
        return Hunk(self.line, self.start + first, self.lines[first:end], self.endings[first:end])

    def made_of(self, old: list[bytes]) -> list[bytes]:
        """Return what becomes of the file's lines at which the hunk fits, endings and all."""
        remaining = iter(old)
        new = []
        for line, ending in zip(self.lines, self.endings, strict=True):
            if line.startswith(b"+"):
                new.append(line[1:] + ending)
            elif line.startswith(b" "):
                new.append(next(remaining))
            else:
                next(remaining)
        return new


@dataclass
class FileDiff:
    """What a diff says of one file."""

    old: str | None  # None for a new file
    new: str | None  # None for a deleted one
    hunks: list[Hunk] = field(default_factory=list)
    # "lone" is a file that `diff -r` only names, since the other side lacks it.
    action: Literal["change", "rename", "copy", "link", "lone"] = "change"
    binary_patch: binary.BinaryPatch | None = None
    is_binary: bool = False  # with no `binary_patch`, the diff only says that the file differs

    @property
    def names(self) -> list[str]:
        return [name for name in (self.old, self.new) if name]


def parse(data: bytes, file: str) -> list[FileDiff]:
    """Read a diff, passing over any prose around it. `file` names it in errors."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell redirects
        data = data.decode("utf-16", "replace").encode()
    diffs = _DiffReader(data.removeprefix(codecs.BOM_UTF8), file).read()
    if not any(diff.names for diff in diffs):
        remedy = "give the output of git diff --no-color or of diff -u"
        raise InputError("this is not a unified diff", remedy, file)
    return diffs


def is_cover_letter(data: bytes) -> bool:
    """Whether this is the mail that `git format-patch` puts before a series, which has no diff."""
    is_numbered_zero = re.search(rb"(?m)^Subject: \[[^]\n]*\b0+/\d+\]", data)
    return bool(is_numbered_zero) and not re.search(rb"(?m)^(?:diff --git |@@ -)", data)


def _whole_lines(data: bytes) -> list[bytes]:
    return io.BytesIO(data).readlines()


def _bare(line: bytes) -> bytes:
    return line.removesuffix(b"\n").removesuffix(b"\r")


class _DiffReader:
    def __init__(self, data: bytes, file: str) -> None:
        self._whole_lines = _whole_lines(data)
        self._lines = list(map(_bare, self._whole_lines))
        self._file = file
        self._taken = 0  # how many lines have been read, and so the number of the last
        self._diffs: list[FileDiff] = []
        self._in_git_header = False
        self._old_id = ""  # from the `index` line under the last `diff --git`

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
        self._old_id = ""

    def _git_attribute(self, line: bytes) -> bool:
        """Take in a line under `diff --git`. Return whether it was one that says something."""
        diff = self._diffs[-1]
        if line.startswith(b"new file mode"):
            diff.old = None
            if line.rstrip().endswith(_LINK_MODES):
                diff.action = "link"
        elif index := _INDEX.match(line):
            self._old_id = index[1].decode()
            if index[2] in _LINK_MODES:
                diff.action = "link"
        elif line.startswith(b"deleted file mode"):
            diff.new = None
        elif line.startswith(b"rename from "):
            diff.action = "rename"
        elif line.startswith(b"copy from "):
            diff.action = "copy"
        elif line.startswith((b"Binary files ", b"GIT binary patch")):
            diff.is_binary = True
            if line.startswith(b"GIT"):
                diff.binary_patch = self._binary_patch()
            self._in_git_header = False
        else:
            return False
        return True

    def _binary_patch(self) -> binary.BinaryPatch:
        """Read the patch from the old file to the new. The one back, which follows, is prose."""
        line = self._taken
        header = _BINARY_HEADER.fullmatch(self._peek())
        lines = []
        while self._peek():
            lines.append(self._take())
        try:
            if not header:
                raise ValueError("it does not say its size")
            data = binary.decode(lines[1:], int(header[2]))
        except ValueError as error:
            cause = f"this binary patch cannot be read: {error}"
            raise InputError(cause, _REMAKE, self._file, line) from None
        return binary.BinaryPatch(data, header[1] == b"delta", self._old_id)

    def _names(self, old_line: bytes, new_line: bytes) -> None:
        if not self._in_git_header:
            self._diffs.append(FileDiff(None, None))
        self._diffs[-1].old = _path(old_line.removeprefix(b"--- "))
        self._diffs[-1].new = _path(new_line.removeprefix(b"+++ "))
        self._in_git_header = False

    def _remark(self, line: bytes) -> None:
        """Take in a line in which `diff -r` says that it does not show a difference."""
        if names := _BINARY_FILES.fullmatch(line):
            self._diffs.append(FileDiff(_path(names[1]), _path(names[2]), is_binary=True))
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
        hunk = Hunk(self._taken, max(start, 0), [], [])
        # If the header ends in CRLF too, that came with the diff's travels and is not the file's.
        has_travelled = self._ends_in_crlf()
        while (old_left > 0 or new_left > 0) and self._taken < len(self._lines):
            line = self._peek() or b" "  # mail and editors strip the space of an empty line
            if not line.startswith((b" ", b"+", b"-", b"\\")):
                break
            self._take()
            if line.startswith(b"\\"):
                self._end_without_newline(hunk)
                continue
            if line.startswith((b" ", b"-")):
                old_left -= 1
            if line.startswith((b" ", b"+")):
                new_left -= 1
            is_crlf = line.endswith(b"\r") if has_travelled else self._ends_in_crlf()
            hunk.lines.append(line.removesuffix(b"\r") if has_travelled else line)
            hunk.endings.append(b"\r\n" if is_crlf else b"\n")
        if self._peek().startswith(b"\\"):
            self._take()
            self._end_without_newline(hunk)
        goes_on = self._peek().startswith((b"+", b"-")) and not _RULE.match(self._peek())
        if old_left or new_left or goes_on:
            cause = "this hunk does not have the number of lines that its header says"
            raise InputError(cause, _REMAKE, self._file, hunk.line)
        return hunk

    def _ends_in_crlf(self) -> bool:
        """Whether the line that was taken last does."""
        return self._whole_lines[self._taken - 1].endswith(b"\r\n")

    @staticmethod
    def _end_without_newline(hunk: Hunk) -> None:
        """Take in the line that says "No newline at end of file"."""
        if hunk.endings:
            hunk.endings[-1] = hunk.endings[-1].removesuffix(b"\n")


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
    whole_lines = _whole_lines(source)
    lines = list(map(_bare, whole_lines))
    patched: list[bytes] = []
    rejected = []
    copied = 0  # how many of the old lines are dealt with
    shift = 0  # how far from its own place the last hunk was found
    for hunk in hunks:
        fitted, places = _places(hunk, lines, copied, hunk.start + shift)
        if len(places) == 1:
            [place] = places
            patched += whole_lines[copied:place]
            copied = place + len(fitted.old_lines)
            patched += fitted.made_of(whole_lines[place:copied])
            shift = place - fitted.start
        elif places:
            numbers = ", ".join(str(place + 1) for place in places[:8])
            rejected.append(RejectedHunk(hunk, f"fits at lines {numbers} alike"))
        elif _is_applied(hunk, lines):
            rejected.append(RejectedHunk(hunk, "is applied already"))
        else:
            rejected.append(RejectedHunk(hunk, "does not apply"))
    return _joined(patched + whole_lines[copied:]), rejected


def _joined(lines: list[bytes]) -> bytes:
    """Only the last line may lack an ending, wherever in the file its hunk was found."""
    ended = [line if line.endswith(b"\n") else line + b"\n" for line in lines[:-1]]
    return b"".join(ended + lines[-1:])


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
