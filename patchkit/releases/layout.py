"""Which packages a source holds, and which of them are meant."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.errors import InputError
from patchkit.releases.projects import InProject
from patchkit.surface import versions
from patchkit.surface.tree import IndexedTree

ROOTS = (*(f"{folder}/" for folder in versions.SOURCE_FOLDERS), "")
EVERY_PACKAGE = "*"  # among the wanted packages, it asks for all that a source ships


class PackagePlace(NamedTuple):
    """Where a source has a top-level package."""

    root: str  # one of ROOTS
    is_regular: bool  # it has an __init__.py
    file_count: int


class ReleaseTree(IndexedTree, InProject):
    """A tree whose paths are all known ahead, as those of an archive or a commit are."""

    def __init__(
        self, package: str, paths: Iterable[str], label: str, version: Version | None
    ) -> None:
        super().__init__(package, paths)
        self._label = label
        self._version = version

    @property
    def label(self) -> str:
        return self._label

    @functools.cached_property
    def version(self) -> Version | None:
        return self._version or super().version

    def missing(self, path: str) -> InputError:
        cause = f"{self.label} has no readable file {path}"
        return InputError(cause, "check the path, or use another release")


def is_plain(path: str) -> bool:
    """Whether a path stays inside its tree. Commands copy trees to disk, so others are left out."""
    return not {"", ".", ".."} & set(path.split("/")) and "\\" not in path and path.isprintable()


def below(root: str, paths: Iterable[str]) -> list[str]:
    """The paths under `root`, counted from there."""
    return [path.removeprefix(root) for path in paths if path.startswith(root)]


def packages_in(paths: Collection[str], roots: Collection[str] = ROOTS) -> dict[str, PackagePlace]:
    """The top-level packages and modules among a source's files, by name."""
    places: dict[str, PackagePlace] = {}
    for root in roots:
        sources = {path for path in below(root, paths) if path.endswith((".py", ".pyi"))}
        for name, file_count in Counter(map(_top_level_name, sources)).items():
            is_regular = f"{name}/__init__.py" in sources
            is_another_root = f"{root}{name}/" in roots and not is_regular  # such as src/
            if not name.isidentifier() or name == "__init__" or is_another_root:
                continue
            if name not in places or (is_regular and not places[name].is_regular):
                places[name] = PackagePlace(root, is_regular, file_count)
    return places


def _top_level_name(path: str) -> str:
    return path.partition("/")[0] if "/" in path else path.rpartition(".")[0]


def choose(
    places: dict[str, PackagePlace], wanted: Collection[str], distribution: str, label: str
) -> list[str]:
    """Those of the wanted packages that a source holds, or else its main package."""
    if not places:
        remedy = "give a source with a package at its top or under src/"
        raise InputError(f"{label} holds no Python package", remedy)

    def likelihood(name: str) -> tuple[bool, bool, bool, int]:
        is_named_so = canonicalize_name(name) == canonicalize_name(distribution)
        is_shipped = name not in versions.NOT_SHIPPED
        return is_named_so, is_shipped, places[name].is_regular, places[name].file_count

    chosen = places.keys() & set(wanted)
    main = max(sorted(places), key=likelihood)
    if EVERY_PACKAGE in wanted:
        regular = {name for name, place in places.items() if place.is_regular}
        # A package may be called `lib`, and what it holds is then no package of the source's.
        regular -= {name for name in regular if places[name].root.rstrip("/") in regular}
        chosen = chosen | {main} | regular.difference(versions.NOT_SHIPPED)
    return sorted(chosen) or [main]
