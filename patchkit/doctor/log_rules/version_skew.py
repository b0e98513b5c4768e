"""A package lacks a name, and no earlier rule knows what became of it."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator

from patchkit.catalogue import lookup
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import NameInError, missing_name
from patchkit.doctor.origins import LogOrigin

VERSION_SKEW = DoctorCode("version-skew")  # published code wants it, so some release had it
UNKNOWN_NAME = DoctorCode("unknown-name")  # nothing shows that any release had it


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    if not missing or not missing.package or missing.is_whole_package:
        return
    package, asker = missing.package, missing.asker
    is_standard = package in sys.stdlib_module_names
    provider = "this Python" if is_standard else origin.named(package)
    if asker and not asker.is_users and asker.package != package and not missing.is_computed:
        needed = "Python" if is_standard else package
        cause = (
            f"It is {asker.author} that asks for {missing.target}, which {provider} lacks. So it "
            f"was probably written for another release of {needed}.{_record(missing, origin)}"
        )
        remedy = f"install releases of {needed} and of {asker.author} that are made for each other"
        if asker.is_remote_code:
            remedy = f"install the {needed} that the model's card or requirements name"
        yield Explanation(VERSION_SKEW, cause, remedy, missing.target)
        return
    cause = (
        f"There is no {missing.target} in {provider}.{_record(missing, origin)} The name may be "
        "misspelt, or belong to another release."
    )
    if missing.is_computed:
        cause += " It came from data, such as a setting or a pickle."
    remedy = f"check its spelling, and then the release of {package} that the code was written for"
    if hint := re.search(r"Did you mean: '(\w+)'", error.message):
        remedy = f"Python suggests {hint[1]}; else {remedy}"
    yield Explanation(UNKNOWN_NAME, cause, remedy, missing.target)


def _record(missing: NameInError, origin: LogOrigin) -> str:
    if not missing.package or not missing.is_catalogued:
        return ""
    steps = lookup.steps_of(missing.package)
    if not steps:
        return ""
    newest = min(steps[-1].release, origin.version(missing.package) or steps[-1].release)
    return f" No loss of it is recorded, up to {missing.package} {newest}, so it may be newer."
