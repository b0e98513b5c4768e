"""The clauses of `when`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from packaging.specifiers import Specifier
from packaging.version import Version

from patchkit.surface import versions
from patchkit.surface.model import Surface
from patchkit.targets import Target

FORMS = "`torch>=2.9,<2.10`, `torch+hpu*`, `has TARGET`, `lacks TARGET` or `env NAME=value`"


class Undecidable(Exception):
    """A clause asks something that cannot be known. To guess would be to patch, or not, in silence."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause)
        self.remedy = remedy


@dataclass(frozen=True)
class Release:
    text: str
    name: str
    specifiers: tuple[Specifier, ...]
    local: str

    def holds(self, surface: Surface) -> bool:
        if surface.world.assumes(self.name):
            return True
        if not surface.world.has(self.name):
            return False
        if not self.specifiers and not self.local:
            return True
        version = surface.world.version(self.name)
        if version is None:
            reason = versions.why_unknown(surface.world.tree(self.name.replace("-", "_")))
            raise Undecidable(f"`{self.text}` cannot be decided: {reason.cause}.", reason.remedy)
        # The release number alone: under PEP 440, 2.10.0.dev1 is neither <2.10 nor >=2.10.
        release = Version(version.base_version)
        return all(release in each for each in self.specifiers) and (
            not self.local or (version.local is not None and fnmatchcase(version.local, self.local))
        )


@dataclass(frozen=True)
class Probe:
    text: str
    target: Target
    wanted: bool

    def holds(self, surface: Surface) -> bool:
        if surface.world.assumes(self.target.package):
            return True
        found = surface.find(self.target)
        return (found.exists or bool(found.definition and found.definition.module)) == self.wanted


@dataclass(frozen=True)
class Switch:
    text: str
    name: str
    value: str

    def holds(self, surface: Surface) -> bool:
        return surface.world.assumes("") or (surface.world.env(self.name) or "") == self.value


Clause = Release | Probe | Switch


def parse_clause(text: str) -> Clause:
    """Raises ValueError with the cause."""
    text = text.strip()
    word, _, rest = text.partition(" ")
    if word in ("has", "lacks"):
        return Probe(text, Target.parse(rest), word == "has")
    if word == "env":
        match = re.fullmatch(r"\s*([A-Za-z_]\w*)\s*=(?!=)\s*(.*)", rest)
        if not match:
            raise ValueError(f"`{text}` is not of the form `env NAME=value`")
        return Switch(text, match[1], match[2])
    if text[:1] in tuple("<>=!~"):
        raise ValueError(f"`{text}` names no package; inside [...] YAML splits a clause at its comma, so quote it")
    match = re.fullmatch(r"([A-Za-z_][\w.-]*)\s*(?:\+([\w.*?\[\]!-]+?))?\s*((?:[<>~]|[=!]=).*)?", text, re.ASCII)
    if not match:
        raise ValueError(f"`{text}` is not a condition")
    specifiers = tuple(_specifier(part) for part in match[3].split(",")) if match[3] else ()
    return Release(text, match[1], specifiers, re.sub("[-_]", ".", (match[2] or "").lower()))


def _specifier(text: str) -> Specifier:
    try:
        specifier = Specifier(text.strip())
        version = Version(specifier.version.removesuffix(".*"))
    except ValueError:  # also from a number with too many digits
        raise ValueError(f"`{text.strip()}` is not a comparison with a version, such as `>=2.10`") from None
    if version.local:
        raise ValueError(f"`{text.strip()}` has a local label, which needs a clause of its own: `NAME+{version.local}`")
    if version.is_prerelease or version.is_postrelease:
        return Specifier(specifier.operator + version.base_version)
    return specifier
