"""A package lacks a name, and no earlier rule has found it in the catalogue."""

from __future__ import annotations

from patchkit.catalogue import lookup
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.logs import Explanation, LoggedError
from patchkit.doctor.missing_names import missing_name

VERSION_SKEW = DoctorCode("version-skew")


def explain(error: LoggedError) -> Explanation | None:
    missing = missing_name(error)
    if not missing or not missing.package:
        return None
    name, package = missing.name, missing.package
    newest = lookup.steps_of(package)[-1].release
    cause = (
        f"No change to {name} is recorded, up to {package} {newest}. The installed {package} may "
        "be older than this code needs, or newer than that, or the name may be wrong."
    )
    remedy = f"install the {package} that the failing package pins"
    return Explanation(VERSION_SKEW, cause, remedy, name)
