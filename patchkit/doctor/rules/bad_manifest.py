"""A manifest that is switched on cannot be found or read."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.environment import Environment
from patchkit.errors import InputError
from patchkit.output.findings import Finding

BAD_MANIFEST = DoctorCode("bad-manifest")


def examine(environment: Environment) -> Iterator[Finding]:
    fault = environment.patching.fault
    if isinstance(fault, InputError):
        for error in fault.errors:
            yield BAD_MANIFEST.finding(
                "error", error.cause, error.remedy, file=error.file, line=error.line
            )
    elif fault:
        # The hook's errors are plain text, since they cross from one process to another.
        message, _, remedy = str(fault).partition("\n  next: ")
        yield BAD_MANIFEST.finding("error", message, remedy)
