"""Python itself does not start."""

from __future__ import annotations

from collections.abc import Iterator
import sys
from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.doctor.remedies import pip, reinstall, uninstall
from patchkit.output.findings import Finding

INTERPRETER_FAILS = DoctorCode("interpreter-fails")


def examine(environment: Environment) -> Iterator[Finding]:
    start = environment.bare_start
    if start.value is None:
        lines = start.output.strip().splitlines() or ["it did not end"]
        message = f"Python does not start: {lines[-1]}"
        remedy = "check sitecustomize.py, and the .pth files in site-packages"
        yield INTERPRETER_FAILS.finding("error", message, remedy, file=sys.executable)
