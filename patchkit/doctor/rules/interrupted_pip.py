"""pip renames a package to `~` and the rest of its name while it replaces it, and may stop there."""

from __future__ import annotations

from collections.abc import Iterator
import os
from patchkit.doctor.environment import CORE
from patchkit.doctor.rules.changed_sources import LEFTOVER_FILES
from patchkit.hook.disk import listing
from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.doctor.remedies import pip, reinstall, uninstall
from patchkit.output.findings import Finding


def examine(environment: Environment) -> Iterator[Finding]:
    set_aside = [f"~{package[1:]}" for package in CORE]
    for entry in environment.path:
        for name in listing(entry):
            if name.rstrip("/") in set_aside:
                path = os.path.join(entry, name)
                message = f"{name} is what an interrupted pip leaves behind."
                yield LEFTOVER_FILES.finding("warning", message, f"rm -r {path}", file=path)
