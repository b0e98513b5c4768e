"""A package's own code asks for one of its names, and does not find it."""

from __future__ import annotations

import re

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.logs import Explanation, LoggedError
from patchkit.doctor.missing_names import missing_name

MIXED_FILES = DoctorCode("mixed-files")


def explain(error: LoggedError) -> Explanation | None:
    missing = missing_name(error)
    if not missing or not missing.package or not _is_in_package(error.file, missing.package):
        return None
    cause = (
        f"{missing.package}'s own code asks for {missing.name}, so its files are probably a mix of "
        "releases. Otherwise the name came from a setting, a plugin or a pickle, or the release "
        "itself is at fault."
    )
    remedy = (
        f"uninstall {missing.package}, delete its folder, and install it again, before you try a "
        "patch"
    )
    return Explanation(MIXED_FILES, cause, remedy, missing.name)


def _is_in_package(file: str, package: str) -> bool:
    """Whether a file is the package's: in site-packages, at the root, or in a checkout."""
    return bool(re.search(rf"(?:-packages|^|/{package}[\w.-]*)/{package}/", file))
