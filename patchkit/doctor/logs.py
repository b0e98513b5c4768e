"""The errors in a pasted log: exceptions with their frames and chains, and argparse's refusals."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from patchkit.doctor.frames import LoggedFrame

# Every repetition is bounded, and so is a line, so that no log can make a search slow.
_LONGEST_LINE = 2000
_MOST_DETAILS = 40
_MOST_QUOTED_LINES = 12
_COLOUR = re.compile(r"(?:\x1b|\\x1b|\\033|\^\[|\ufffd)\[[0-9;]{0,20}[A-Za-z]")
_PREFIX = re.compile(
    # Compose's name of a service, and a time stamp.
    r"(?:[\w.-]{1,60} {1,20}\| )?(?:\[?\d{4}-\d\d-\d\d[T ][\d:.,+]{8,30}Z?\]? ?)?"
    # `| ERROR | stderr |` from a program that logs its own output.
    r"(?:\| [A-Z]{4,8} {1,4}\| std(?:err|out) \| ?)?"
    # `(EngineCore pid=71)` from vLLM or Ray, and `[rank0]:` from torch.
    r"(?P<process>(?:\([^\n]{0,80}?pid=\d+[^()\n]{0,60}\) ?|\[rank\d+\]: ?){0,3})"
    # `ERROR 12-25 06:02:57 [core.py:708]` from a logger.
    r"(?:(?P<level>DEBUG|INFO|WARNING|ERROR|CRITICAL) [\d :.,-]{5,30}"
    r"(?:\[[^\]\n]{1,120}\]|\S{1,80}:\d+\]) ?)?"
)
# As Python, IPython, pytest and rich print one. An old IPython gives no line there.
_FRAMES = [
    re.compile(r'[\s|]*File "([^"]+)", line (\d{1,9})(?:, in (\S+))?'),
    re.compile(r"File (\S+):(\d{1,9})(?:, in (?:\w+\.)*(\w+))?"),
    re.compile(r"(Cell In ?\[\d+\]), line (\d{1,9})()"),
    re.compile(r"(\S+\.py):(\d{1,9}): in (\S+)$"),
    re.compile(r"│ (\S+\.py):(\d{1,9}) in (\S*)"),
    re.compile(r"\[?([~/][^\s\]]*\.py)(?:\]\(\S*\))?() in ([\w<>]+)(?:\(|$)"),
]
_NUMBERED_SOURCE = re.compile(
    r"[\s│]*(?P<arrow>(?:-*>|❱) *)?(?P<line>\d{1,9})(?: |$)(?P<source>.*)"
)
_EXCEPTION = re.compile(r"\b((?:[A-Z]\w{0,60})?(?:Error|Exception))(?:: |:$|\([\"']|$)(.*)")
_BEFORE_RAISED = re.compile(r"[\s|`*]*(?:E\s+)?(?:\w+\.)*")
_REFUSAL = re.compile(r"[\s`]*(?P<program>[\w./-]+(?: [\w.-]+){0,3}): error: (?P<message>.+)")
_VALIDATION = re.compile(r"\d+ validation errors? for \S+$")
_GOES_ON = (":", "the following error")  # the ends of a message that has another line
_DIRECT_CAUSE = "The above exception was the direct cause"
_CONTEXT = "During handling of the above exception"


@dataclass(eq=False)
class LoggedError:
    """One error in a log. It prints as the end of a traceback would."""

    kind: str  # the exception's class; empty for a line that has none
    message: str  # with the further lines that pydantic and others give it
    line_in_log: int = 0
    frames: tuple[LoggedFrame, ...] = ()  # outermost first
    process: str = ""  # the prefix that vLLM or Ray gave its lines
    program: str = ""  # whose argparse refused its arguments
    is_aside: bool = False  # it was logged in passing, and the program went on
    cause: LoggedError | None = None  # that it was raised from
    context: LoggedError | None = None  # that was being handled

    def __str__(self) -> str:
        source = f"{self.program}: error" if self.program else self.kind
        return ": ".join(filter(None, (source, self.message)))

    @property
    def place(self) -> tuple[str, int]:
        """The file and line of its innermost frame, if the log shows one."""
        return (self.frames[-1].file, self.frames[-1].line) if self.frames else ("", 0)

    @property
    def first_cause(self) -> LoggedError:
        error = self
        while error.cause:
            error = error.cause
        return error

    @property
    def packages(self) -> list[str]:
        """Those that its frames pass through, innermost first."""
        packages = (frame.package for frame in reversed(self.frames))
        return list(dict.fromkeys(filter(None, packages)))


class _Line(NamedTuple):
    number: int
    process: str
    level: str
    text: str


@dataclass
class _Process:
    """What one process has printed so far. The lines of several interleave."""

    frames: list[LoggedFrame] = field(default_factory=list)
    is_quoting: bool = False  # whether an indented line would be the source of the last frame
    last: LoggedError | None = None
    link: str = ""  # the sentence that chains the next exception to `last`
    wants_details: bool = False  # whether the message of `last` goes on
    open_warning: int = -1  # the number of the last line whose warning goes on in the next

    def take_frame(self, text: str) -> bool:
        match = next(filter(None, (pattern.match(text) for pattern in _FRAMES)), None)
        if match:
            file = match[1].replace("\\", "/")
            self.is_quoting = not _is_machinery(file)
            self.wants_details = False
            if self.is_quoting:
                self.frames.append(LoggedFrame(file, int(match[2] or 0), match[3] or ""))
        return bool(match)

    def take_source(self, text: str) -> bool:
        numbered = _NUMBERED_SOURCE.match(text)  # as IPython and rich quote it
        if self.is_quoting and text and not text.strip("│ "):
            return True
        if not self.is_quoting or not (numbered or text.startswith("  ")):
            return False
        frame, source = self.frames[-1], text.strip()
        if _is_raised(text) and not text.startswith("    "):
            return False
        if numbered:
            source = numbered["source"].strip(" │") if numbered["arrow"] else ""
            frame = replace(frame, line=int(numbered["line"])) if source else frame
        if source.strip("^~ ") and frame.source.count("\n") < _MOST_QUOTED_LINES:
            self.frames[-1] = replace(frame, source=f"{frame.source}\n{source}".strip())
        return True

    def take_detail(self, text: str) -> bool:
        if not (self.wants_details and self.last):
            return False
        message = self.last.message
        is_validation = bool(_VALIDATION.search(message.partition("\n")[0]))
        is_over = not text or text.startswith("Traceback") or _is_raised(text)
        if is_over or message.count("\n") >= _MOST_DETAILS:
            self.wants_details = False
            return False
        if "For further information visit" not in text:
            self.last.message = f"{message}\n{text}".strip()
        self.wants_details = is_validation or text.endswith(_GOES_ON)
        return True

    def end_with(self, error: LoggedError) -> None:
        """Give an error the frames and the chain that came before it."""
        error.frames = tuple(self.frames)
        error.cause = self.last if self.link == _DIRECT_CAUSE else None
        error.context = self.last if self.link == _CONTEXT else None
        self.frames, self.is_quoting, self.last, self.link = [], False, error, ""
        begins_below = not error.message and error.kind == "ImportError"
        self.wants_details = bool(
            begins_below or error.message.endswith(_GOES_ON) or _VALIDATION.search(error.message)
        )


def errors(log: str, bare_lines: list[re.Pattern[str]]) -> list[LoggedError]:
    """Return each exception and refusal in a log, and each line that has one of the patterns."""
    processes: defaultdict[str, _Process] = defaultdict(_Process)
    logged = []
    for number, raw in enumerate(log.splitlines(), 1):
        line = _without_prefix(number, raw)
        if number == 2 and processes[""].frames:  # a paste may begin after a line's prefix
            processes[line.process] = processes.pop("")
        process, text = processes[line.process], line.text
        if process.take_frame(text) or process.take_source(text) or process.take_detail(text):
            continue
        process.is_quoting = False
        if link := next((link for link in (_DIRECT_CAUSE, _CONTEXT) if link in text), None):
            process.link = link
        elif "Traceback (most recent call last)" in text:
            process.frames = []
        elif error := _error_in(line, bare_lines):
            if error.program or _is_raised(text) or (process.frames and error.kind):
                process.end_with(error)
            elif line.level or "Warning: " in text or number - 1 == process.open_warning:
                error.is_aside = True
            logged.append(error)
        elif "Warning: " in text and text.endswith(":"):
            process.open_warning = number
    if any((error.kind or error.program) and not error.is_aside for error in logged):
        for error in logged:
            error.is_aside |= not (error.kind or error.program)
    return logged


def _error_in(line: _Line, bare_lines: list[re.Pattern[str]]) -> LoggedError | None:
    text = line.text
    is_mild = line.level in ("DEBUG", "INFO", "WARNING")
    error = LoggedError("", text.strip(), line.number, process=line.process, is_aside=is_mild)
    if text.lstrip().startswith(("raise ", "except ")):
        return None
    if refusal := _REFUSAL.match(text):
        return replace(error, message=refusal["message"].rstrip("`"), program=refusal["program"])
    exception = _EXCEPTION.search(text)
    if exception and (exception[1] != "Error" or _is_raised(text)):
        return replace(error, kind=exception[1], message=exception[2].strip())
    return error if any(pattern.search(text) for pattern in bare_lines) else None


def _is_raised(text: str) -> bool:
    """Whether a line is an exception as a traceback ends with it, and does not just quote one."""
    exception = _EXCEPTION.search(text)
    return bool(exception and _BEFORE_RAISED.fullmatch(text, 0, exception.start()))


def _without_prefix(number: int, raw: str) -> _Line:
    """The line may be quoted by `>`, as in a comment."""
    line = re.sub(r"^(?:> ?)+", "", _COLOUR.sub("", raw[:_LONGEST_LINE])).rstrip()
    indented = line.lstrip()
    prefix = _PREFIX.match(indented)
    assert prefix, "every part is optional"
    text = indented[prefix.end() :] if prefix.end() else line
    return _Line(number, prefix["process"].strip(), prefix["level"] or "", text)


def _is_machinery(file: str) -> bool:
    is_made_up = file.startswith("<") and not file.startswith(("<stdin", "<ipython"))
    return is_made_up or "/patchkit/" in file or "/importlib/" in file
