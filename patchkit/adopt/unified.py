"""Unified diffs, as git, its mails and `diff -u` write them. Lines stay bytes: a diff may mix encodings."""

from __future__ import annotations

import codecs
import re
from dataclasses import dataclass, field

from patchkit.errors import InputError

FUZZ = 2  # context lines that may be ignored at each end of a hunk, as by `patch`
_HUNK = re.compile(rb"@@ -(\d{1,9})(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))? @@")
_NAME = rb'"(?:\\.|[^\\"])*"'
_AGAIN = "make the diff again with git diff or diff -u, and do not edit it by hand"


@dataclass(frozen=True)
class Hunk:
    line: int  # in the diff
    start: int  # in the old file, from 0
    lines: list[bytes]  # each with its mark


@dataclass
class FileDiff:
    old: str | None  # None for a new file
    new: str | None  # None for a deleted one
    hunks: list[Hunk] = field(default_factory=list)
    action: str = ""  # "rename", "copy", "binary", "link", or "lone" for a file that `diff -r` only names


def split(data: bytes) -> list[bytes]:
    return [line.removesuffix(b"\r") for line in data.removesuffix(b"\n").split(b"\n")] if data else []


def parse(data: bytes, file: str) -> list[FileDiff]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell redirects
        data = data.decode("utf-16", "replace").encode()
    lines = split(data.removeprefix(codecs.BOM_UTF8))
    files: list[FileDiff] = []
    index, in_header = 0, False
    while index < len(lines):
        line = lines[index]
        index += 1
        if line.startswith(b"diff --git "):
            names = re.fullmatch(rb"(%b|.*?) (%b|b/.*|\S+)" % (_NAME, _NAME), line[11:].rstrip())
            if not names:
                raise InputError("this line does not name two files", _AGAIN, file, index)
            files.append(FileDiff(_path(names[1]), _path(names[2])))
            in_header = True
        elif line.startswith((b"diff --cc ", b"diff --combined ")):
            raise InputError("a merge's combined diff cannot be applied", "diff against one parent", file, index)
        elif line.startswith(b"--- ") and index < len(lines) and lines[index].startswith(b"+++ "):
            if not in_header:
                files.append(FileDiff(None, None))
            files[-1].old, files[-1].new = _path(line[4:]), _path(lines[index][4:])
            index, in_header = index + 1, False
        elif line.startswith(b"@@ -") and files:
            hunk, index = _hunk(lines, index, file)
            files[-1].hunks.append(hunk)
            in_header = False
        elif in_header and line.startswith(b"new file mode"):
            files[-1].old = None
            if line.rstrip().endswith(b" 120000"):
                files[-1].action = "link"
        elif in_header and line.startswith(b"deleted file mode"):
            files[-1].new = None
        elif in_header and line.startswith((b"rename from ", b"copy from ")):
            files[-1].action = line.split()[0].decode()
        elif in_header and line.startswith((b"Binary files ", b"GIT binary patch")):
            files[-1].action, in_header = "binary", False
        elif binary := re.fullmatch(rb"(?:Binary files|Files) (.*) and (.*) differ", line):
            files.append(FileDiff(_path(binary[1]), _path(binary[2]), action="binary"))
        elif (lone := re.fullmatch(rb"Only in (.*?)/?: (.*)", line)) and lone[2] != b"__pycache__":
            path = _path(lone[1] + b"/" + lone[2])
            files.append(FileDiff(path, path, action="lone"))
    if not any(each.old or each.new for each in files):
        raise InputError("this is not a unified diff", "give the output of git diff --no-color or of diff -u", file)
    return files


def _path(raw: bytes) -> str | None:
    name, _, stamp = raw.partition(b"\t")
    # An editor or a web page may have turned the tab into spaces.
    if not stamp and (dated := re.fullmatch(rb"(.*?) +((?:\d{4}-\d\d-\d\d|\w{3} \w{3} [ \d]\d) \d\d:.*)", name)):
        name, stamp = dated.groups()
    name = name.strip()
    if re.fullmatch(_NAME, name):
        name = re.sub(rb"\\([0-3][0-7]{2})|\\(.)", lambda each: each[2] or bytes([int(each[1], 8)]), name[1:-1])
    is_absent = name == b"/dev/null" or re.match(rb"1970-01-01 00:00:00\S* \+0000", stamp)  # the latter from diff -N
    return None if is_absent else name.decode(errors="replace")


def _hunk(lines: list[bytes], index: int, file: str) -> tuple[Hunk, int]:
    header = _HUNK.match(lines[index - 1])
    if not header:
        raise InputError("this hunk's header is damaged", _AGAIN, file, index)
    old, new = int(header[2] or 1), int(header[3] or 1)
    hunk = Hunk(index, max(int(header[1]) - bool(old), 0), [])
    while (old > 0 or new > 0) and index < len(lines):
        line = lines[index] or b" "  # mail and editors strip the space of an empty line
        if line[:1] not in b" +-\\":
            break
        index += 1
        if line[:1] != b"\\":
            hunk.lines.append(line)
            old, new = old - (line[:1] != b"+"), new - (line[:1] != b"-")
    following = lines[index] if index < len(lines) else b""
    if old or new or (following[:1] in (b"+", b"-") and not re.match(rb"--( |$)|--- |-----", following)):
        raise InputError("this hunk does not have the number of lines that its header says", _AGAIN, file, hunk.line)
    return hunk, index


def apply(hunks: list[Hunk], source: bytes) -> tuple[bytes, list[tuple[Hunk, str]]]:
    """The file with those hunks that have one clear place in it, and the others with the reason."""
    lines = split(source)
    result: list[bytes] = []
    rejected = []
    done = offset = 0
    for hunk in hunks:
        places, kept, skipped = _places(hunk, lines, done, hunk.start + offset)
        if len(places) == 1:
            result += lines[done : places[0]] + _side(kept, b"-")
            done, offset = places[0] + len(_side(kept, b"+")), places[0] - skipped - hunk.start
        elif places:
            rejected.append((hunk, f"fits at lines {', '.join(str(each + 1) for each in places[:8])} alike"))
        else:
            rejected.append((hunk, "is applied already" if _is_applied(hunk, lines) else "does not apply"))
    return b"".join(line + b"\n" for line in result + lines[done:]), rejected


def _side(marked: list[bytes], without: bytes) -> list[bytes]:
    return [line[1:] for line in marked if line[:1] != without]


def _occurrences(wanted: list[bytes], lines: list[bytes], start: int) -> list[int]:
    candidates = (at for at in range(start, len(lines)) if wanted and lines[at] == wanted[0])
    return [at for at in candidates if lines[at : at + len(wanted)] == wanted]


def _is_applied(hunk: Hunk, lines: list[bytes]) -> bool:
    return bool(_occurrences(_side(hunk.lines, b"-"), lines, 0))


def _places(hunk: Hunk, lines: list[bytes], start: int, expected: int) -> tuple[list[int], list[bytes], int]:
    """Where a hunk fits, the lines of it that were compared, and how many were skipped in front."""
    kept, skipped = hunk.lines, 0
    if not _side(kept, b"+"):
        return [expected] if start <= expected <= len(lines) else [], kept, 0
    for fuzz in range(FUZZ + 1):
        if places := _occurrences(_side(kept, b"+"), lines, start):
            return [expected] if not fuzz and expected in places else places, kept, skipped
        if _is_applied(hunk, lines):
            break
        # The context line next to a change always has to fit.
        if [line[:1] for line in kept[:2]] == [b" ", b" "]:
            kept, skipped = kept[1:], skipped + 1
        if [line[:1] for line in kept[-2:]] == [b" ", b" "]:
            kept = kept[:-1]
    return [], kept, skipped
