"""An examined package's source files are not those that its RECORD lists."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.distributions import DistributionFolder
from patchkit.doctor.environment import EXAMINED, Environment
from patchkit.doctor.remedies import reinstall, uninstall
from patchkit.errors import counted, first_few
from patchkit.hook.disk import read
from patchkit.output.findings import Finding
from patchkit.releases.store import digest

MISSING_FILES = DoctorCode("missing-files")
MODIFIED_FILES = DoctorCode("modified-files")
LEFTOVER_FILES = DoctorCode("leftover-files")


def examine(environment: Environment) -> Iterator[Finding]:
    for distribution in environment.core_owners:
        missing, modified = _compare_with_record(distribution)
        if missing:
            yield _missing(distribution, missing)
        if modified:
            yield _modified(distribution, modified)
        for package in filter(distribution.has_installed, EXAMINED):
            root = distribution.root
            present = {str(file.relative_to(root)) for file in (root / package).rglob("*.py")}
            if unlisted := sorted(present - distribution.record.keys()):
                yield _left_over(distribution, package, unlisted)


def _compare_with_record(distribution: DistributionFolder) -> tuple[list[str], list[str]]:
    """Return the paths of the sources that are missing, and of those that have another hash."""
    missing, modified = [], []
    for path, expected in distribution.record.items():
        is_source = path.endswith(".py") and not path.startswith("..")
        if is_source and expected.startswith("sha256="):
            data = read(str(distribution.root / path))
            if data is None:
                missing.append(path)
            elif f"sha256={digest(data)}" != expected:
                modified.append(path)
    return missing, modified


def _missing(distribution: DistributionFolder, paths: list[str]) -> Finding:
    files = counted(len(paths), "source file")
    message = f"RECORD lists {files} that {distribution} lacks: {first_few(paths)}."
    remedy = reinstall(distribution)
    file = distribution.root / paths[0]
    return MISSING_FILES.finding("error", message, remedy, target=distribution.name, file=file)


def _modified(distribution: DistributionFolder, paths: list[str]) -> Finding:
    files = counted(len(paths), "file")
    message = f"RECORD has another hash for {files} of {distribution}: {first_few(paths)}."
    remedy = (
        f"{reinstall(distribution)}; keep a change that you need as a patch, with patchkit adopt"
    )
    file = distribution.root / paths[0]
    return MODIFIED_FILES.finding("warning", message, remedy, target=distribution.name, file=file)


def _left_over(distribution: DistributionFolder, package: str, paths: list[str]) -> Finding:
    """Such files do harm only where an old `x/__init__.py` is imported in the place of `x.py`."""
    record = distribution.record
    hiding = [path for path in paths if path.removesuffix("/__init__.py") + ".py" in record]
    shown = hiding or paths
    message = (
        f"{distribution} did not install {first_few(shown)}, probably left by another version."
    )
    if hiding:
        message += " A folder hides the module of its name."
    removal = f"{uninstall(distribution.name)} && rm -r {distribution.root / package}"
    remedy = f"{removal}, then install it again. Do not patch this"
    file = distribution.root / shown[0]
    return LEFTOVER_FILES.finding(
        error_if(bool(hiding)), message, remedy, target=package, file=file
    )
