"""A patch that is switched on no longer fits the installed release, or is no longer needed."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity

STALE_PATCH = DoctorCode("stale-patch")


def examine(environment: Environment) -> Iterator[Finding]:
    if not environment.patching.is_wanted:
        return
    for outcome in environment.patching.outcomes:
        if outcome.state in ("applies", "inactive"):
            continue
        patch = outcome.patch
        severity: Severity = "info" if outcome.state == "obsolete" else error_if(outcome.is_fatal)
        yield STALE_PATCH.finding(
            severity,
            f"{patch.id} is {outcome.state}: {outcome.message}",
            outcome.remedy,
            target=str(patch.target),
            file=patch.file,
            line=patch.line,
        )
