"""One of vLLM's requirements is not met, or what another package requires of vLLM or torch."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.distributions import DistributionFolder
from patchkit.doctor.environment import CORE, Environment
from patchkit.doctor.remedies import pip
from patchkit.output.findings import Finding

UNMET_PIN = DoctorCode("unmet-pin")


def examine(environment: Environment) -> Iterator[Finding]:
    for distribution in environment.family:
        for requirement in distribution.requirements:
            name = canonicalize_name(requirement.name)
            if name in CORE or distribution.name == "vllm":
                version = _imported_version(environment, name)
                if version and not _is_met(requirement.specifier, version):
                    yield _unmet(distribution, name, requirement.specifier, version)


def _imported_version(environment: Environment, name: str) -> Version | None:
    if name in CORE and (version := environment.code_version(name)):
        return version
    return environment.installed[name].version if name in environment.installed else None


def _is_met(pin: SpecifierSet, version: Version) -> bool:
    """A nightly or a vendor's build counts as the release that it is numbered after."""
    forms = (version, Version(version.base_version))
    return any(pin.contains(form, prereleases=True) for form in forms)


def _unmet(by: DistributionFolder, name: str, pin: SpecifierSet, version: Version) -> Finding:
    is_between_core_packages = name in CORE and by.name.startswith(CORE)
    message = f"{by} requires {name}{pin}, but {name} {version} is what is imported."
    if is_between_core_packages and name == "torch":
        message += " Compiled code fits only the torch that it was built for."
    remedy = pip(f"install {shlex.quote(f'{name}{pin}')}")
    if by.name != "vllm":
        remedy = (
            f"install a release of {by.name} that is made for {name} {version.public}, or {remedy}"
        )
    severity = error_if(is_between_core_packages)
    return UNMET_PIN.finding(severity, message, remedy, target=name, file=by.folder)
