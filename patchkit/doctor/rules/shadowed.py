"""One copy of a package hides another: from the current folder, or from earlier on the path."""

from __future__ import annotations

import os
from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment, is_code
from patchkit.doctor.remedies import pip, uninstall
from patchkit.doctor.rules.changed_sources import LEFTOVER_FILES
from patchkit.output.findings import Finding

SHADOWED = DoctorCode("shadowed")

_PROJECT_FILES = ("setup.py", "pyproject.toml")


def examine(environment: Environment, package: str) -> Iterator[Finding]:
    locations = environment.locations[package]
    if not locations.is_importable:
        return
    usual, here = locations
    if here and (usual is None or os.path.realpath(here) != os.path.realpath(usual)):
        yield _by_current_folder(environment, package, here, usual)
    if usual and is_code(usual):
        yield from _by_earlier_entry(environment, package, usual)
    elif usual:
        message = f"{usual} has no __init__.py, so `import {package}` gives an empty package."
        remedy = f"delete it, then {pip(f'install {package}')}"
        yield LEFTOVER_FILES.finding("error", message, remedy, target=package, file=usual)


def _by_current_folder(
    environment: Environment, package: str, here: str, usual: str | None
) -> Finding:
    local = _with_version(environment, package, here)
    other = f"the installed {_with_version(environment, package, usual)}" if usual else "nothing"
    message = (
        f"`python -m ...`, and a script in this folder, import {local}. A script in any other "
        f"folder, such as `python examples/x.py`, and the `vllm` command import {other}."
    )
    if not _is_checkout(environment, package, here):
        remedy = f"rename {os.path.basename(here)}"
    else:
        if extension := _unbuilt_extension(environment, package, here):
            message += f" The checkout is not built: it has no {extension}."
        if usual:
            message += " The metadata reports the installed version for both."
        switch = f"{uninstall(package)} && {pip('install -e .')}"
        remedy = f"to use this checkout, {switch}; else leave this folder"
    return SHADOWED.finding("error", message, remedy, target=package, file=here)


def _is_checkout(environment: Environment, package: str, location: str) -> bool:
    """Whether it is a copy of the package, and not something of the user's with the same name."""
    if os.path.isfile(location):
        return False
    project = os.path.dirname(location)
    is_project = any(os.path.isfile(os.path.join(project, name)) for name in _PROJECT_FILES)
    return is_project or bool(environment.code_version(package, location))


def _unbuilt_extension(environment: Environment, package: str, checkout: str) -> str | None:
    """Return a main extension that the installed package has, and a checkout of it lacks."""
    distribution = environment.installed.get(package)
    for path in distribution.record if distribution else ():
        is_extension = path.startswith(f"{package}/_C") and path.endswith(".so")
        if is_extension and not os.path.exists(os.path.join(os.path.dirname(checkout), path)):
            return path
    return None


def _by_earlier_entry(environment: Environment, package: str, location: str) -> Iterator[Finding]:
    checkouts = [
        os.path.join(distribution.editable_source, package)
        for distribution in environment.distributions
        if distribution.name == package and distribution.editable_source
    ]
    on_path = [
        os.path.join(entry, name)
        for entry in environment.path
        for name in (package, f"{package}.py")
    ]
    copies = filter(is_code, [*on_path, *checkouts])
    hidden = next((copy for copy in copies if not os.path.samefile(copy, location)), None)
    if hidden is None:
        return
    # A whole installation in front of another may be meant. Nobody means to hide their checkout.
    distribution = environment.installed.get(package)
    may_be_meant = distribution and distribution.describes(location) and hidden not in checkouts
    winner, loser = (_with_version(environment, package, copy) for copy in (location, hidden))
    message = f"{winner} is imported, and hides {loser}."
    remedy = "delete the copy that you do not want, or take its folder off PYTHONPATH"
    yield SHADOWED.finding(
        error_if(not may_be_meant), message, remedy, target=package, file=location
    )


def _with_version(environment: Environment, package: str, location: str) -> str:
    version = environment.code_version(package, location)
    return f"{location} ({version})" if version else location
