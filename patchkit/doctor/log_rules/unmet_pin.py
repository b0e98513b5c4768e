"""A requirement is not met: the message says so, or the metadata beside the failing files does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from patchkit.doctor import pins
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.remedies import pip_install
from patchkit.doctor.rules.unmet_pin import UNMET_PIN

_NAME = r"`?(?P<name>[A-Za-z][\w-]{1,60})`?"
_NUMBER = r"\d+(?:\.\d+){0,3}"
_BOUNDS = rf"(?P<bounds>(?:,? ?(?:[<>]=?|[=!~]=) ?{_NUMBER}){{1,6}})"
_LEAST = rf"v?(?P<least>\d+\.{_NUMBER})"
_DEMAND = "(?:[Rr]equires?|requirement|needs|install|upgrade to)(?: -U)?"
_NEWER = "(?:greater|higher|newer|later|above)"
FROM_PIP = re.compile(r"(?P<by>\S+ \S+) (?:requires|has requirement) .{1,200}, but you")
_NO_DISTRIBUTIONS = ("python", "cuda", "rocm", "nccl", "glibc", "version", "capability", "driver")
# `requires n >= 1` may as well be about an argument.
_IS_ABOUT_PACKAGES = re.compile(
    r"ImportError|install|upgrade|version|but found|but you|\d\.\d+\.\d"
)
# The ways in which packages word their own checks. The first that fits counts.
_STATEMENTS = [
    re.compile(pattern)
    for pattern in (
        rf"{_NAME}{_BOUNDS} is required",
        rf"{_DEMAND} ['\"]?{_NAME}(?: version)? ?{_BOUNDS}",
        rf"(?:requires|needs) {_NAME} (?:version )?(?P<most>\d+\.\d+) or (?:less|lower|older)",
        rf"(?:requires|needs) {_NAME} (?:version )?{_LEAST} or {_NEWER}",
        rf"(?:[Uu]pgrade|[Uu]pdate) {_NAME} to (?:at least |version |>= ?){{1,2}}{_LEAST}",
    )
]


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    if unmet := pins.behind(error, origin):
        cause = "This comes, in all likelihood, of a requirement that is not met."
        yield Explanation(UNMET_PIN, cause, unmet[0].remedy, unmet[0].name)
    elif stated := next(filter(None, (form.search(error.message) for form in _STATEMENTS)), None):
        name = stated["name"].lower().replace("pytorch", "torch")
        if name in _NO_DISTRIBUTIONS or not _IS_ABOUT_PACKAGES.search(str(error)):
            return
        requirement = f"{name}{_bounds(stated.groupdict())}"
        checker = next((package for package in error.packages if package != name), None)
        if from_pip := FROM_PIP.search(error.message):
            checker = from_pip["by"]
        cause = f"The requirement {requirement} is not met."
        if checker:
            cause += f" It is {checker} that requires it."
        remedy = pip_install(requirement)
        if checker:
            remedy += f", or a release of {checker} that is made for the installed {name}"
        yield Explanation(UNMET_PIN, cause, remedy, name)


def _bounds(parts: dict[str, str]) -> str:
    if most := parts.get("most"):
        major, minor = most.split(".")
        return f"<{major}.{int(minor) + 1}"
    return f">={parts['least']}" if "least" in parts else parts["bounds"].replace(" ", "")
