"""Python itself does not start."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.environment import Environment
from patchkit.output.findings import Finding

INTERPRETER_FAILS = DoctorCode("interpreter-fails")


def examine(environment: Environment) -> Iterator[Finding]:
    start = environment.bare_start
    if start.value is None:
        lines = start.output.strip().splitlines() or ["it did not end"]
        message = f"Python does not start: {lines[-1]}"
        remedy = "check sitecustomize.py, and the .pth files in site-packages"
        yield INTERPRETER_FAILS.finding("error", message, remedy, file=sys.executable)
