"""A whole package cannot be imported."""

from __future__ import annotations

from collections.abc import Iterator

from packaging.utils import canonicalize_name

from patchkit.doctor import pins
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.rules.not_installed import NOT_INSTALLED


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    if not missing or not missing.is_whole_package:
        return
    package, asker = missing.name, missing.asker
    cause = f"This interpreter finds no {package}."
    # A module's name need not be that of its distribution, so only a requirement gives a command.
    remedy = "install what provides it into the environment that runs the command"
    if asker and not asker.is_users:
        cause += f" It is {asker.author} that imports it."
    elif not missing.is_catalogued:
        remedy += "; if it is your own module, put its folder on PYTHONPATH"
    if by := origin.distribution_of(asker.package) if asker and asker.package else None:
        for pin in pins.of(by, origin.installed):
            if pin.name == canonicalize_name(package) and not pin.found:
                cause, remedy = str(pin), pin.remedy
    yield Explanation(NOT_INSTALLED, cause, remedy, package, missing.is_catalogued)
