"""The errors in a pasted log, and the form in which a rule explains one."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.doctor.codes import DoctorCode

# Every repetition is bounded, and so is a line, so that no log can make a search slow.
_LONGEST_LINE = 2000
_COLOUR = re.compile(r"(?:\x1b|\\x1b|\\033|\^\[|\ufffd)\[[0-9;]{0,20}[A-Za-z]")
_PREFIX = re.compile(
    # A container's time stamp.
    r"(?:\d{4}-\d\d-\d\dT[\d:.]{8,20}Z ?)?"
    # `(EngineCore pid=71)` from vLLM or Ray, and `[rank0]:` from torch.
    r"(?P<process>(?:\([^()\n]{0,80}pid=\d+[^()\n]{0,60}\) ?|\[rank\d+\]: ?){0,3})"
    # `ERROR 12-25 06:02:57 [core.py:708]` from a logger.
    r"(?:(?:DEBUG|INFO|WARNING|ERROR|CRITICAL) [\d :.,-]{5,30}"
    r"(?:\[[^\]\n]{1,120}\]|\S{1,80}:\d+\]) ?)?"
)
_FRAME = re.compile(r'\s*File "([^"]+)", line (\d{1,9})')
_EXCEPTION = re.compile(r"\b((?:[A-Z]\w{0,60})?(?:Error|Exception))(?:: |\([\"']|$)(.*)")


@dataclass(frozen=True)
class LoggedError:
    """One error in a log. It prints as its last line in a traceback would."""

    kind: str  # the exception's class; empty for a line that has none
    message: str
    file: str = ""  # of its innermost frame, if the log shows one
    line: int = 0
    line_in_log: int = 0

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Explanation:
    """What a rule makes of an error."""

    code: DoctorCode
    cause: str
    remedy: str
    target: str = ""
    can_be_examined: bool = False  # whether `doctor` in the failing environment would tell more


class LogRule(NamedTuple):
    """An entry of the registry in `tracebacks`."""

    explain: Callable[[LoggedError], Explanation | None]
    # A line that names no exception counts as an error only if some rule's pattern is in it.
    bare_lines: re.Pattern[str] | None = None


def errors(log: str, bare_lines: list[re.Pattern[str]]) -> list[LoggedError]:
    """Return each exception in a log, and each other line that has one of the patterns."""
    innermost: dict[str, tuple[str, int]] = {}  # frames by process, since their lines interleave
    logged = []
    for number, raw in enumerate(log.splitlines(), 1):
        process, text = _without_prefix(raw)
        if frame := _FRAME.match(text):
            if not _is_machinery(frame[1]):
                innermost[process] = frame[1], int(frame[2])
        elif (exception := _EXCEPTION.search(text)) and not _is_source_line(text):
            file, line = innermost.pop(process, ("", 0))
            logged.append(LoggedError(exception[1], exception[2], file, line, number))
        elif any(pattern.search(text) for pattern in bare_lines):
            logged.append(LoggedError("", text.strip(), line_in_log=number))
    return logged


def _without_prefix(raw: str) -> tuple[str, str]:
    """Return the process that wrote a line, and what it wrote. The line may be quoted by `>`."""
    line = _COLOUR.sub("", raw[:_LONGEST_LINE]).lstrip("> ").rstrip()
    prefix = _PREFIX.match(line)
    assert prefix, "every part is optional"
    return prefix["process"].strip(), line[prefix.end() :]


def _is_machinery(file: str) -> bool:
    return file.startswith("<") or "/patchkit/" in file or "/importlib/" in file


def _is_source_line(text: str) -> bool:
    return text.lstrip().startswith(("raise ", "except "))
