"""A distribution's metadata is empty, or lies beside that of another of its releases."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.distributions import DistributionFolder
from patchkit.doctor.environment import CORE, Environment
from patchkit.doctor.remedies import uninstall
from patchkit.output.findings import Finding

EMPTY_METADATA = DoctorCode("empty-metadata")
DUPLICATE_METADATA = DoctorCode("duplicate-metadata")


def examine(environment: Environment) -> Iterator[Finding]:
    family = {distribution.name for distribution in environment.family}
    first_in_folder: dict[tuple[str, Path], DistributionFolder] = {}
    for distribution in environment.distributions:
        name, folder = distribution.name, distribution.folder
        if name not in family:
            continue
        severity = error_if(name in CORE)
        first = first_in_folder.setdefault((name, distribution.root), distribution)
        if distribution.version is None:
            message = f"{folder.name} is empty or has no version, so asking for {name}'s fails."
            remedy = f"rm -r {folder}"
            yield EMPTY_METADATA.finding(severity, message, remedy, target=name, file=folder)
        elif first.version and first.version != distribution.version:
            both = f"{first.folder.name} and {folder.name}"
            message = f"{both} lie side by side; which one is read is chance."
            remedy = f"{uninstall(name)} until none is left, then install it again"
            yield DUPLICATE_METADATA.finding(severity, message, remedy, target=name, file=folder)
