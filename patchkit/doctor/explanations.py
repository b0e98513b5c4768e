"""The form in which a rule explains an error in a log."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.origins import LogOrigin


@dataclass(frozen=True)
class Explanation:
    """What a rule makes of an error."""

    code: DoctorCode
    cause: str
    remedy: str
    target: str = ""
    can_be_examined: bool = False  # whether `doctor` in the failing environment would tell more


class LogRule(NamedTuple):
    """An entry of the registry in `tracebacks`. An error may have several things wrong with it."""

    explain: Callable[[LoggedError, LogOrigin], Iterable[Explanation]]
    # A line that names no exception counts as an error only if some rule's pattern is in it.
    bare_lines: re.Pattern[str] | None = None
