"""Which releases a requirement stands for, and which file stands for each."""

from __future__ import annotations

import bisect
import platform
import re

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from patchkit.releases.index import Link
from patchkit.releases.index_settings import Prereleases
from patchkit.surface import versions


def pin(wanted: SpecifierSet | None) -> Version | None:
    exact = (versions.parse(each.version) for each in wanted or () if each.operator in ("==", "==="))
    return next(filter(None, exact), None)


def choose(links: list[Link], wanted: SpecifierSet | None, prereleases: Prereleases = Prereleases.NEVER) -> list[Link]:
    """Oldest first. Without `wanted`, the latest."""
    matching = [link for link in links if wanted is None or wanted.contains(link.version, prereleases=True)]
    if not pin(wanted):
        matching = [link for link in matching if link.yanked is None]
        finals = [link for link in matching if not link.version.is_prerelease]
        if not _takes_prereleases(prereleases, wanted, has_finals=bool(finals)):
            matching = finals
    releases: dict[Version, list[Link]] = {}
    # Of builds that differ only in their local label, pip takes the highest.
    for link in sorted(matching, key=lambda link: link.version, reverse=True):
        releases.setdefault(Version(link.version.public), []).append(link)
    chosen = [min(releases[version], key=_rank) for version in sorted(releases)]
    return chosen[-1:] if wanted is None else chosen


def _takes_prereleases(setting: Prereleases, wanted: SpecifierSet | None, *, has_finals: bool) -> bool:
    bounds = [versions.parse(specifier.version) for specifier in wanted or () if specifier.operator != "!="]
    is_named = any(bound.is_prerelease for bound in bounds if bound)
    return {
        Prereleases.ALWAYS: True,
        Prereleases.NEVER: False,
        Prereleases.IF_NAMED: is_named,
        Prereleases.IF_NECESSARY: not has_finals,
        Prereleases.IF_NAMED_OR_NECESSARY: is_named or not has_finals,
    }[setting]


def _rank(link: Link) -> tuple[bool, bool, int, bool, int]:
    """Python tags do not count: the sources are read, never run."""
    machine = {"arm64": "aarch64", "amd64": "x86_64"}.get(platform.machine().lower(), platform.machine())
    tag = link.filename.removesuffix(".whl").rpartition("-")[2]
    fits = ["linux" in tag and machine in tag, tag == "any", "linux" in tag, True]
    fit = fits.index(True) if link.filename.endswith(".whl") else len(fits)
    rebuilt = re.fullmatch(r"[^-]+-[^-]+-(\d{1,18})[^-]*(?:-[^-]+){3}\.whl", link.filename)  # the build tag
    build = int(rebuilt[1]) if rebuilt else -1
    return link.yanked is not None, link.version.local is not None, fit, "musl" in tag, -build


def nearest(links: list[Link], wanted: SpecifierSet | None) -> list[Version]:
    known = sorted({link.version for link in links if link.yanked is None})
    bounds = (versions.parse(each.version.removesuffix(".*")) for each in wanted or ())
    around = min(filter(None, bounds), default=None)
    place = bisect.bisect(known, around) if around else len(known)
    return known[max(place - 3, 0) : place + 3]
