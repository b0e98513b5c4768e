"""Which releases of a package have a module, a name, a member or a parameter.

The catalogue says what became of a name. This says when it came, and reaches further back, and to
neighbouring packages. `python -m tools.lifetimes` writes a file for each package into `releases/`.

A file's first line lists releases. Each other line is about a holder: a module, a `Class.` or a
`function()`. It has fields between tabs: the holder, and then groups of its parts. A group begins
with ranges in the list of releases, such as `0-3,7-`. The first group's are the holder's own.

Classes and functions go without their modules, as in Python's messages. A function lists only the
parameters that changed, and a class only the public members, of several words, that it gained.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from packaging.version import Version

from patchkit.catalogue.names import dotted, top_package
from patchkit.doctor.typos import meant_by

FOLDER = Path(__file__).with_name("releases")


class ReleaseGap(NamedTuple):
    """A run of releases without a name. One that is open at an end has None there."""

    since: Version | None  # the release that lost it
    until: Version | None  # the release that brought it


@dataclass(frozen=True)
class Lifetime:
    package: str
    name: str  # a module, `module:name`, `Class.member` or `function(parameter)`
    having: frozenset[Version]
    holding: frozenset[Version]  # the releases with what holds it

    @property
    def arrival(self) -> Version | None:
        """The first release with it, unless the record begins there."""
        first = min(self.having)
        return first if first > releases(self.package)[0] else None

    @property
    def is_younger_than_its_holder(self) -> bool:
        return min(self.having) > min(self.holding)

    def gaps(self, installed: Version | None = None) -> list[ReleaseGap]:
        """Return those in which its holder is there without it, or the one around a release."""
        known = releases(self.package)
        lacking = sorted(self.holding - self.having)
        if installed:
            nearest = max((release for release in known if release <= installed), default=known[0])
            lacking = [] if nearest in self.having else [nearest]
        gaps = []
        for release in lacking:
            last = max((had for had in self.having if had < release), default=None)
            until = min((had for had in self.having if had > release), default=None)
            gaps.append(ReleaseGap(known[known.index(last) + 1] if last else None, until))
        return list(dict.fromkeys(gaps))

    def __str__(self) -> str:
        """Such as "vllm 0.4.0 to 0.5.5"."""
        known = releases(self.package)
        marks = "".join("x" if release in self.having else " " for release in known)
        runs = [(known[run.start()], known[run.end() - 1]) for run in re.finditer("x+", marks)]
        spans = (f"{first} to {last}" if first < last else str(first) for first, last in runs)
        return f"{self.package} {' and '.join(spans)}"


@functools.cache
def packages() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.tsv"))


@functools.cache
def _lines(package: str) -> list[str]:
    return (FOLDER / f"{package}.tsv").read_text("utf-8").splitlines()


@functools.cache
def releases(package: str) -> list[Version]:
    return list(map(Version, _lines(package)[0].split()))


@functools.cache
def _holders(package: str) -> dict[str, str]:
    """Holder -> the rest of its line."""
    lines = _lines(package)[1:] if package in packages() else []
    return {holder: groups for holder, _, groups in (line.partition("\t") for line in lines)}


def _groups(package: str, holder: str) -> Iterator[tuple[frozenset[Version], list[str]]]:
    for group in filter(None, _holders(package).get(holder, "").split("\t")):
        ranges, *names = group.split()
        having = []
        for first, _, end in (one.partition("-") for one in ranges.split(",")):
            having += releases(package)[int(first) : int(end) if end else None]
        yield frozenset(having), names


def _releases_with(package: str, holder: str, part: str = "") -> frozenset[Version]:
    groups = (having for having, names in _groups(package, holder) if not part or part in names)
    return next(groups, frozenset())


def of_name(target: str) -> Lifetime | None:
    """Return that of a module, or of a name at the top of one, which may be a module as well."""
    package = top_package(target)
    holder, _, name = dotted(target).rpartition(".")
    having = _releases_with(package, dotted(target))
    if ":" in target:
        having |= _releases_with(package, holder, name)
    holding = _releases_with(package, holder)
    return Lifetime(package, target, having, holding) if having and holding else None


def of_member(cls: str, member: str) -> Lifetime | None:
    """Return that of a member which a class gained, if one package alone has such a class."""
    found = [
        Lifetime(package, f"{cls}.{member}", having, _releases_with(package, f"{cls}."))
        for package in packages()
        if (having := _releases_with(package, f"{cls}.", member))
    ]
    return found[0] if len(found) == 1 else None


def of_parameter(parameter: str) -> Iterator[Lifetime]:
    """Yield one for each function, of any package, that gained or lost a parameter so named."""
    for package in packages():
        for holder, groups in _holders(package).items():
            if holder.endswith("()") and parameter in groups:
                if having := _releases_with(package, holder, parameter):
                    name = f"{holder.removesuffix('()')}({parameter})"
                    yield Lifetime(package, name, having, _releases_with(package, holder))


def names_in(module: str) -> set[str]:
    """Return the names and the modules that a module has in any release."""
    package = top_package(module)
    below = (holder.rpartition(".") for holder in _holders(package))
    names = {name for parent, _, name in below if parent == module and name.isidentifier()}
    return names.union(*(names for _, names in _groups(package, module)))


def near_spelling(target: str) -> str | None:
    """Return the name in a target's module that its last part may be a typo for."""
    module, _, name = dotted(target).rpartition(".")
    return meant_by(name, names_in(module))


def modules_with(name: str, package: str, release: Version | None = None) -> list[str]:
    """Return the modules that offer a name in a release, or in the newest. The shortest lead."""
    holders = _holders(package)
    mentioning = (holder for holder, groups in holders.items() if name in groups)
    modules = [holder for holder in mentioning if not holder.endswith((".", "()"))]
    lifetimes = filter(None, (of_name(f"{module}:{name}") for module in modules))
    found = [one for one in lifetimes if not one.gaps(release or releases(package)[-1])]
    return sorted((one.name.partition(":")[0] for one in found), key=len)
