"""The code of a finding. Each is declared once, by a rule, and has a place in docs/doctor.md."""

from __future__ import annotations

import os
from dataclasses import dataclass

from patchkit.output.findings import Finding
from patchkit.output.reports import Severity


@dataclass(frozen=True)
class DoctorCode:
    """A code such as `shadowed`. Every finding of `doctor` is made from one."""

    name: str

    def finding(
        self,
        severity: Severity,
        message: str,
        remedy: str,
        *,
        target: str = "",
        file: str | os.PathLike[str] = "",
        line: int = 0,
    ) -> Finding:
        """Return a finding. Its target is the package, plugin or name that it is about."""
        return Finding(self.name, severity, target, os.fspath(file), line, message, remedy)


def error_if(is_fatal: bool) -> Severity:
    return "error" if is_fatal else "warning"
