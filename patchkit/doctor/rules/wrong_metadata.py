"""The code that is imported has no metadata, or that of another release."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import CORE, Environment, is_code
from patchkit.doctor.remedies import pip, uninstall
from patchkit.output.findings import Finding
from patchkit.surface import versions
from patchkit.surface.tree import FolderTree

NO_METADATA = DoctorCode("no-metadata")
VERSION_MISMATCH = DoctorCode("version-mismatch")


def examine(environment: Environment, package: str) -> Iterator[Finding]:
    location = environment.usual_location(package)
    if not location or not is_code(location):
        return
    distribution = environment.installed.get(package)
    if distribution is None:
        yield _no_metadata(environment, package, location)
        return
    in_code, declared = versions.in_code(FolderTree(package, location)), distribution.version
    if in_code and declared and in_code.release != declared.release:
        message = f"the code in {location} is {in_code}, but {distribution.folder} says {declared}."
        remedy = f"{uninstall(package)} until none is left, then install the release that you want"
        # A checkout moves on, while its metadata stays as it was installed.
        severity = error_if(not distribution.is_checkout_of(location))
        yield VERSION_MISMATCH.finding(severity, message, remedy, target=package, file=location)


def _no_metadata(environment: Environment, package: str, location: str) -> Finding:
    owners = [owner for owner in environment.distributions if owner.has_installed(package)]
    origin = f"it was installed as {owners[0]}" if owners else "it is only on the path"
    message = f"{package} can be imported, but no distribution is called {package}: {origin}."
    if package in CORE:
        message += " vLLM asks for that name."
    remedy = (
        f"{pip('install -e CHECKOUT')}, or install a metadata-only distribution called {package}"
    )
    severity = error_if(package == "vllm")
    return NO_METADATA.finding(severity, message, remedy, target=package, file=location)
