"""Compiled code that vLLM's or torch's RECORD lists is not there."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from patchkit.doctor.environment import Environment
from patchkit.doctor.remedies import reinstall
from patchkit.doctor.rules.changed_sources import MISSING_FILES
from patchkit.errors import first_few
from patchkit.output.findings import Finding


def examine(environment: Environment) -> Iterator[Finding]:
    for distribution in environment.core_owners:
        root = distribution.root
        binaries = [path for path in distribution.record if ".so" in Path(path).suffixes]
        if missing := [path for path in binaries if not (root / path).exists()]:
            message = f"RECORD lists compiled code that {distribution} lacks: {first_few(missing)}."
            remedy = reinstall(distribution)
            yield MISSING_FILES.finding(
                "error", message, remedy, target=distribution.name, file=root / missing[0]
            )
