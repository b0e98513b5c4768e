"""Which packages a source holds, and which of them are meant."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.errors import InputError
from patchkit.surface import versions
from patchkit.surface.tree import IndexedTree

ROOTS = (*(f"{folder}/" for folder in versions.SOURCE_FOLDERS), "")


class Place(NamedTuple):
    root: str
    regular: bool  # it has an __init__
    files: int


class ReleaseTree(IndexedTree):
    def __init__(self, package: str, paths: Iterable[str], label: str, version: Version | None) -> None:
        super().__init__(package, paths)
        self._label, self._version = label, version

    @property
    def label(self) -> str:
        return self._label

    @functools.cached_property
    def version(self) -> Version | None:
        return self._version or versions.in_code(self)

    def missing(self, path: str) -> InputError:
        return InputError(f"{self.label} has no readable file {path}", "check the path, or use another release")


def is_plain(path: str) -> bool:
    """Commands copy trees to disk, so no path in one may lead out of it."""
    return not {"", ".", ".."} & set(path.split("/")) and "\\" not in path and path.isprintable()


def below(root: str, paths: Iterable[str]) -> list[str]:
    return [path.removeprefix(root) for path in paths if path.startswith(root)]


def packages_in(paths: Collection[str], roots: Iterable[str] = ROOTS) -> dict[str, Place]:
    found: dict[str, Place] = {}
    for root in roots:
        sources = {path for path in below(root, paths) if path.endswith((".py", ".pyi"))}
        tops = Counter(path.partition("/")[0] if "/" in path else path.rpartition(".")[0] for path in sources)
        for name, files in tops.items():
            regular = f"{name}/__init__.py" in sources
            if name.isidentifier() and name != "__init__" and (regular or f"{root}{name}/" not in roots):
                if name not in found or regular > found[name].regular:
                    found[name] = Place(root, regular, files)
    return found


def choose(found: dict[str, Place], wanted: Collection[str], distribution: str, label: str) -> list[str]:
    if not found:
        raise InputError(f"{label} holds no Python package", "give a source with a package at its top or under src/")

    def likelihood(name: str) -> tuple[bool, bool, bool, int]:
        named = canonicalize_name(name) == canonicalize_name(distribution)
        return named, name not in versions.NOT_SHIPPED, found[name].regular, found[name].files

    return sorted(found.keys() & set(wanted)) or [max(sorted(found), key=likelihood)]
