"""Which releases a requirement stands for, and which file stands for each."""

from __future__ import annotations

import bisect
import enum
import platform
import re

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from patchkit.releases.index import Link
from patchkit.releases.index_settings import Prereleases
from patchkit.surface import versions

_MACHINE_NAMES = {"arm64": "aarch64", "amd64": "x86_64"}  # as wheels for Linux spell them


class _PlatformFit(enum.IntEnum):
    """What a file was built for, best first."""

    THIS_MACHINE = enum.auto()
    ANY = enum.auto()
    OTHER_LINUX = enum.auto()
    OTHER_SYSTEM = enum.auto()
    SDIST = enum.auto()


def pin(wanted: SpecifierSet | None) -> Version | None:
    """The version that a requirement names exactly, if it does."""
    for specifier in wanted or ():
        if specifier.operator in ("==", "===") and (version := versions.parse(specifier.version)):
            return version
    return None


def choose(
    links: list[Link], wanted: SpecifierSet | None, prereleases: Prereleases = Prereleases.NEVER
) -> list[Link]:
    """The best file of each wanted release, oldest first. Without `wanted`, only the latest."""
    releases: dict[Version, list[Link]] = {}
    # Of builds that differ only in their local label, pip takes the highest.
    for link in sorted(_matching(links, wanted, prereleases), key=_version_of, reverse=True):
        releases.setdefault(Version(link.version.public), []).append(link)
    chosen = [min(releases[version], key=_preference) for version in sorted(releases)]
    return chosen[-1:] if wanted is None else chosen


def _version_of(link: Link) -> Version:
    return link.version


def _matching(
    links: list[Link], wanted: SpecifierSet | None, prereleases: Prereleases
) -> list[Link]:
    if wanted is not None:
        links = [link for link in links if wanted.contains(link.version, prereleases=True)]
    if pin(wanted):
        return links
    links = [link for link in links if link.yanked is None]
    finals = [link for link in links if not link.version.is_prerelease]
    return links if _takes_prereleases(prereleases, wanted, has_finals=bool(finals)) else finals


def _takes_prereleases(
    setting: Prereleases, wanted: SpecifierSet | None, *, has_finals: bool
) -> bool:
    included = [specifier for specifier in wanted or () if specifier.operator != "!="]
    bounds = [versions.parse(specifier.version) for specifier in included]
    is_named = any(bound.is_prerelease for bound in bounds if bound)
    return {
        Prereleases.ALWAYS: True,
        Prereleases.NEVER: False,
        Prereleases.IF_NAMED: is_named,
        Prereleases.IF_NECESSARY: not has_finals,
        Prereleases.IF_NAMED_OR_NECESSARY: is_named or not has_finals,
    }[setting]


def _preference(link: Link) -> tuple[bool, bool, _PlatformFit, bool, int]:
    """Sorts a release's files, best first. Python tags do not count, as the code is never run."""
    platform_tag = link.filename.removesuffix(".whl").rpartition("-")[2]
    build_tag = re.fullmatch(r"[^-]+-[^-]+-(\d{1,18})[^-]*(?:-[^-]+){3}\.whl", link.filename)
    build = int(build_tag[1]) if build_tag else -1
    fit = _fit_of(platform_tag) if link.filename.endswith(".whl") else _PlatformFit.SDIST
    is_yanked = link.yanked is not None
    is_vendor_build = link.version.local is not None
    return is_yanked, is_vendor_build, fit, "musl" in platform_tag, -build


def _fit_of(platform_tag: str) -> _PlatformFit:
    machine = _MACHINE_NAMES.get(platform.machine().lower(), platform.machine())
    if "linux" in platform_tag:
        return _PlatformFit.THIS_MACHINE if machine in platform_tag else _PlatformFit.OTHER_LINUX
    return _PlatformFit.ANY if platform_tag == "any" else _PlatformFit.OTHER_SYSTEM


def nearest(links: list[Link], wanted: SpecifierSet | None) -> list[Version]:
    """The few versions on either side of what was asked for, for an error message."""
    known = sorted({link.version for link in links if link.yanked is None})
    bounds = (versions.parse(specifier.version.removesuffix(".*")) for specifier in wanted or ())
    lowest = min(filter(None, bounds), default=None)
    place = bisect.bisect(known, lowest) if lowest else len(known)
    return known[max(place - 3, 0) : place + 3]
