"""What one distribution requires of another, and which unmet requirements lie behind an error."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.doctor.distributions import DistributionFolder
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import Missing, missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.remedies import pip_install

# Messages of an extension that was compiled against another torch.
TORCH_SYMBOL = r"undefined symbol: \S*?(?:2at|3c10|5torch)"
TORCH_OPERATOR = r"operator torch\w+::\w+ does not exist"


class Pin(NamedTuple):
    """One requirement, beside the version that is there. It prints as a sentence."""

    by: DistributionFolder
    name: str
    versions: SpecifierSet
    found: Version | None

    def __str__(self) -> str:
        found = f"{self.name} {self.found} is what is imported"
        return (
            f"{self.by} requires {self.name}{self.versions}, but "
            f"{found if self.found else 'that is not installed'}."
        )

    @property
    def is_met(self) -> bool:
        """A nightly or a vendor's build counts as the release that it is numbered after."""
        forms = (self.found, Version(self.found.base_version)) if self.found else ()
        return any(self.versions.contains(form, prereleases=True) for form in forms)

    @property
    def remedy(self) -> str:
        command = pip_install(f"{self.name}{self.versions}")
        if self.by.name == "vllm" or not self.found:
            return command
        fitting = f"a release of {self.by.name} that is made for {self.name} {self.found.public}"
        if self.name in ("vllm", "torch"):  # which much else is built on
            return f"install {fitting}, or {command}"
        return f"{command}, or install {fitting}"


def of(by: DistributionFolder, installed: dict[str, DistributionFolder]) -> Iterator[Pin]:
    for requirement in by.requirements:
        name = canonicalize_name(requirement.name)
        found = installed[name].version if name in installed else None
        yield Pin(by, name, requirement.specifier, found)


def behind(error: LoggedError, origin: LogOrigin) -> list[Pin]:
    """Return the unmet pins that the packages in an error's frames put on those that it blames."""
    blamed = _blamed(error, origin)
    if not blamed:
        return []
    involved = dict.fromkeys(filter(None, map(origin.distribution_of, error.packages)))
    pins = [pin for by in involved for pin in of(by, origin.installed) if pin.name in blamed]
    return [pin for pin in pins if pin.found and not pin.is_met]


def _blamed(error: LoggedError, origin: LogOrigin) -> set[str]:
    """Return the distributions that lack a name, or that fail or are named during an import."""
    missing = missing_name(error)
    is_importing = any(frame.function == "<module>" and frame.package for frame in error.frames)
    packages = []
    if missing and missing.package:
        packages = [missing.package]
    elif error.kind == "ImportError" or is_importing:
        packages = [*error.packages[:1], *re.findall(r"[A-Za-z][\w-]+", error.message)]
        if missing and missing.kind is not Missing.MODULE and missing.asker:
            packages += re.findall(r"\b(\w+)\.", missing.asker.source)
    if re.search(f"{TORCH_SYMBOL}|{TORCH_OPERATOR}", error.message):
        packages.append("torch")
    return {found.name for found in map(origin.distribution_of, packages) if found}
