"""What the checks hand back, before guards, the baseline and suppressions have had their say."""

from __future__ import annotations

from dataclasses import dataclass

from patchkit.output.reports import Severity
from patchkit.surface.targets import Target


@dataclass(frozen=True)
class Problem:
    code: str
    target: Target
    message: str
    suggestion: str = ""
    severity: Severity = "error"
    raises: tuple[str, ...] = ()  # a `try` that catches one of these has the problem in hand
    line: int = 0  # if not that of the use or the class
