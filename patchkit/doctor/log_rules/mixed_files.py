"""A package's own code spells out one of its names, and does not find it."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import missing_name
from patchkit.doctor.origins import LogOrigin

MIXED_FILES = DoctorCode("mixed-files")


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    if not missing or not missing.package or not missing.asker:
        return
    package, asker = missing.package, missing.asker
    if asker.package != package or missing.is_whole_package or missing.is_computed:
        return
    if not asker.source and not missing.is_imported_from:
        return  # nothing shows that the name is the package's own
    cause = (
        f"{package}'s own code asks for {missing.target}, so its files are probably a mix of "
        "releases, or it was upgraded while the program ran. Otherwise the release itself is at "
        "fault."
    )
    remedy = (
        f"restart the program; if that fails too, uninstall {package}, delete its folder, and "
        "install it again, before you try a patch"
    )
    yield Explanation(MIXED_FILES, cause, remedy, missing.target)
