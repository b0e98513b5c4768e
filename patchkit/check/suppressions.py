"""The comments `# patchkit: ignore[code, ...]` and `# patchkit: ignore-file[code, ...]`."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from patchkit.plugin.files import PluginFile

_COMMENT = re.compile(rb"#\s*patchkit:\s*ignore(?P<file>-file)?(?:\[(?P<codes>[\w\s,-]*)\])?")


class _Suppression(NamedTuple):
    line: int | None  # None for the whole file
    codes: list[str]  # none for all


def is_suppressed(file: PluginFile, code: str, lines: Collection[int]) -> bool:
    """Whether a comment on one of these lines, or one for the whole file, silences a code."""
    return _silence(file.derived(_suppressions), code, lines)


def is_suppressed_in(content: bytes, code: str, lines: Collection[int]) -> bool:
    """The same for a file that is not Python."""
    return _silence(_suppressions_in(content), code, lines)


def _silence(suppressions: list[_Suppression], code: str, lines: Collection[int]) -> bool:
    for suppression in suppressions:
        if suppression.line is None or suppression.line in lines:
            if not suppression.codes or code in suppression.codes:
                return True
    return False


def _suppressions(file: PluginFile) -> list[_Suppression]:
    return _suppressions_in(file.content)


def _suppressions_in(content: bytes) -> list[_Suppression]:
    suppressions = []
    for comment in _COMMENT.finditer(content):
        line = len(content[: comment.start() + 1].splitlines())
        codes = re.split(r"[\s,]+", comment["codes"].decode()) if comment["codes"] else []
        suppressions.append(_Suppression(None if comment["file"] else line, codes))
    return suppressions
