"""`check --baseline`: the findings that a plugin has accepted, in a file that it commits.

A finding is known by its code, its target, its file and the text of its line. So it stays accepted
when lines move, and a second one of its kind is new.
"""

from __future__ import annotations

import codecs
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from patchkit import user_files
from patchkit.errors import InputError
from patchkit.output.findings import Finding
from patchkit.plugin.files import Plugin

FORMAT = 1


class AcceptedFinding(msgspec.Struct, frozen=True, order=True, forbid_unknown_fields=True):
    file: str  # from the baseline's folder
    code: str
    target: str
    source: str  # its line, with single blanks
    severity: str  # a warning that turns into an error is new


class _BaselineFile(msgspec.Struct, forbid_unknown_fields=True):
    patchkit_baseline: int
    findings: list[AcceptedFinding] = []


class Baseline:
    """One file, for one run of `check`. Raises InputError if it is damaged or `must_exist`."""

    def __init__(self, path: str, plugin: Plugin, must_exist: bool) -> None:
        self._path = path
        self._files: dict[str, Callable[[], bytes]] = {
            file.path: file.read for file in plugin.given
        }
        self._accepted = _read(path, must_exist)

    def cover(self, path: str, content: bytes) -> None:
        """Count a file that is not Python among those checked."""
        self._files[path] = lambda: content

    def new_among(self, findings: Sequence[Finding]) -> list[Finding]:
        unused = Counter(self._accepted)
        new = []
        for finding in findings:
            if finding.file and unused[key := self._key(finding)]:
                unused[key] -= 1
            else:
                new.append(finding)
        return new

    def accept(self, findings: Sequence[Finding]) -> None:
        """Write the file. What it says of files that exist, but were not checked, stays."""
        checked = set(map(self._relative, self._files))
        folder = Path(self._path).parent
        others = [old for old in self._accepted if old.file not in checked]
        kept = [old for old in others if (folder / old.file).exists()]
        placed = [finding for finding in findings if finding.file]
        self._accepted = sorted([*kept, *map(self._key, placed)])
        content = msgspec.json.encode(_BaselineFile(FORMAT, self._accepted))
        try:
            user_files.write(self._path, msgspec.json.format(content, indent=2) + b"\n")
        except OSError as error:
            remedy = "check that its folder exists and may be written"
            raise InputError(
                f"it cannot be written: {error.strerror}", remedy, self._path
            ) from None

    def _key(self, finding: Finding) -> AcceptedFinding:
        lines = self._files[finding.file]().removeprefix(codecs.BOM_UTF8).splitlines()
        line = b"".join(lines[max(finding.line - 1, 0) : finding.line]).decode(errors="replace")
        file, source = self._relative(finding.file), " ".join(line.split())
        return AcceptedFinding(file, finding.code, finding.target, source, finding.severity)

    def _relative(self, file: str) -> str:
        path = os.path.relpath(file, os.path.dirname(self._path) or os.curdir)
        return os.fsencode(path).decode(errors="replace")


def _read(path: str, must_exist: bool) -> list[AcceptedFinding]:
    try:
        data = Path(path).read_bytes().removeprefix(codecs.BOM_UTF8)
    except FileNotFoundError:
        if must_exist:
            raise InputError("there is no such baseline", "add --accept to make it", path) from None
        return []
    try:
        match raw := msgspec.json.decode(data):
            case {"patchkit_baseline": int(version)} if version > FORMAT:
                cause = f"baseline format {version} is newer than this patchkit"
                raise InputError(cause, "upgrade patchkit", path, 1)
        return msgspec.convert(raw, _BaselineFile).findings
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        byte = re.search(r"\(byte (\d+)\)$", str(error))
        line = data.count(b"\n", 0, int(byte[1]) if byte else 0) + 1
        remedy = "restore it from version control, or delete it and add --accept"
        raise InputError(
            f"this is no baseline, or it is damaged: {error}", remedy, path, line
        ) from None
