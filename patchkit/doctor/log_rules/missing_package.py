"""A whole package cannot be imported."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator

from packaging.utils import canonicalize_name

from patchkit.doctor import pins
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.version_skew import VERSION_SKEW
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import NameInError, missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.rules.not_installed import NOT_INSTALLED
from patchkit.doctor.typos import meant_by
from patchkit.manifests import compat

_INSTALL_IT = "install what provides it into the environment that runs the command"
_LEFT_PYTHON = {"distutils": "3.12", "imp": "3.12", "cgi": "3.13", "audioop": "3.13"}
# As importlib and transformers say it.
_STATED = re.compile(
    r"No package metadata was found for ([\w.-]+)"
    r"|requires the (\w+) library but it was not found"
    r"|packages that were not found in your environment: ([\w, ]+)"
)


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    if missing and missing.is_whole_package:
        yield _not_found(missing, origin)
    elif stated := _STATED.search(error.message):
        name = next(filter(None, stated.groups()))
        cause = f"This interpreter has no {name}, or could not import it."
        yield Explanation(NOT_INSTALLED, cause, _INSTALL_IT, name)


def _not_found(missing: NameInError, origin: LogOrigin) -> Explanation:
    package, asker = missing.name, missing.asker
    if removal := _LEFT_PYTHON.get(package):
        cause = f"Python {removal} removed the module {package}."
        remedy = f"upgrade {asker.author if asker else 'what imports it'}, or use an older Python"
        return Explanation(VERSION_SKEW, cause, remedy, package)
    if package in sys.stdlib_module_names:
        cause = f"{package} is part of Python, but not of this build, release or operating system."
        return Explanation(NOT_INSTALLED, cause, "use a Python that has it", package)
    cause = f"This interpreter finds no {package}."
    # A module's name need not be that of its distribution, so only a requirement gives a command.
    remedy = _INSTALL_IT
    if asker and not asker.is_users:
        cause += f" It is {asker.author} that imports it."
    elif meant := meant_by(package, compat.packages()):
        remedy = f"you may mean {meant}; else {remedy}"
    elif not missing.is_catalogued:
        remedy += "; if it is your own module, put its folder on PYTHONPATH"
    if by := origin.distribution_of(asker.package) if asker and asker.package else None:
        for pin in pins.of(by, origin.installed):
            if pin.name == canonicalize_name(package) and not pin.found:
                cause, remedy = str(pin), pin.remedy
    return Explanation(NOT_INSTALLED, cause, remedy, package, missing.is_catalogued)
