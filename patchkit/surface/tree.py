"""A tree: one release's sources of one top-level package. Paths begin with the package's name."""

from __future__ import annotations

import functools
import os
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from packaging.version import Version

from patchkit.hook.file_facts import FileFacts, read, settled_stamp
from patchkit.hook.portions import merged
from patchkit.surface import versions
from patchkit.surface.module_names import module_name as module_name  # its former place

_Made = TypeVar("_Made")


class Tree(ABC):
    def __init__(self, package: str) -> None:
        self.package = package
        self._derived: dict[object, Any] = {}

    def derived(self, make: Callable[[Tree], _Made]) -> _Made:
        """`make(self)`, made once for all who read this tree."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return self._derived[make]  # type: ignore[no-any-return]

    @abstractmethod
    def listing(self, folder: str) -> frozenset[str]:
        """A folder's entries, folders with a final slash. "" holds the package itself."""

    @abstractmethod
    def read(self, path: str) -> bytes: ...

    @functools.cached_property
    def version(self) -> Version | None:
        return versions.in_code(self)

    @property
    def label(self) -> str:
        """How outcomes name this tree."""
        return f"{self.package}=={self.version}" if self.version else self.package

    def has(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return name in self.listing(folder)

    def has_folder(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return f"{name}/" in self.listing(folder)

    def files(self, folder: str = "") -> Iterator[str]:
        """Every source and stub file."""
        for name in sorted(self.listing(folder)):
            path = f"{folder}/{name}" if folder else name
            if name.endswith("/") and name[:-1].isidentifier() and path.count("/") < 32:
                yield from self.files(path[:-1])
            elif name.endswith((".py", ".pyi")):
                yield path

    def sources(self) -> Iterator[tuple[str, bytes]]:
        """Every source file's path and content."""
        paths = [path for path in self.files() if path.endswith(".py")]
        self.prefetch(paths)
        return ((path, self.read(path)) for path in paths)

    def digest(self, path: str) -> str | None:
        """A file's SHA-256 as a wheel's RECORD spells it, where that is known without reading the file."""
        return None

    def stamp(self, path: str) -> object:
        """What changes whenever the file does, where there is such a thing."""
        return None

    def prefetch(self, paths: Iterable[str]) -> None:  # noqa: B027
        """A hint that many files are about to be read."""


class FolderTree(Tree):
    """A package's folder, or a single module's file."""

    def __init__(self, package: str, location: str, facts: FileFacts | None = None) -> None:
        super().__init__(package)
        self.location = location
        self.facts, self._is_recorded = facts or FileFacts(), bool(facts)
        self._listings: dict[str, frozenset[str]] = {}

    def _real(self, path: str) -> str:
        inside = path.partition("/")[2]
        return os.path.join(self.location, inside) if inside else self.location

    def listing(self, folder: str) -> frozenset[str]:
        if folder not in self._listings:
            if "/" in folder and not self.has_folder(folder):
                entries = []  # its parent's listing is evidence enough, and every start checks each fact
            elif folder:
                entries = self.facts.probe("listing", self._real(folder))
            else:
                suffix = "/" if os.path.isdir(self.location) else "." + self.location.rpartition(".")[2]
                entries = [self.package + suffix]
            self._listings[folder] = frozenset(entries)
        return self._listings[folder]

    def read(self, path: str) -> bytes:
        data: bytes | None = self.facts.probe("read", self._real(path)) if self._is_recorded else read(self._real(path))
        if data is None:
            raise OSError(f"{self._real(path)} cannot be read")
        return data

    def stamp(self, path: str) -> object:
        return settled_stamp(self._real(path))

    @functools.cached_property
    def version(self) -> Version | None:
        return versions.of_folder(self, self.location, self.facts)


class NamespaceTree(FolderTree):
    """A namespace package that lies in several folders."""

    def __init__(self, package: str, portions: list[str], facts: FileFacts) -> None:
        super().__init__(package, portions[0], facts)
        self._sources = {package: portions}  # of the entries listed so far

    def _real(self, path: str) -> str:
        self.listing(path.rpartition("/")[0])
        return self._sources[path][0] if path in self._sources else super()._real(path)

    def listing(self, folder: str) -> frozenset[str]:
        if folder and folder not in self._listings and self.has_folder(folder):
            entries = merged(self._sources[folder], lambda source: self.facts.probe("listing", source))
            self._sources |= {f"{folder}/{entry.rstrip('/')}": sources for entry, sources in entries.items()}
            self._listings[folder] = frozenset(entries)
        return super().listing(folder)


class IndexedTree(Tree):
    """A tree whose paths are all known at the start, as an archive's are."""

    def __init__(self, package: str, paths: Iterable[str]) -> None:
        super().__init__(package)
        folders: dict[str, set[str]] = {}
        for path in paths:
            if path.partition("/")[0].partition(".")[0] == package and "-" not in path.partition("/")[0]:
                folder, _, name = path.rpartition("/")
                while name and name not in folders.setdefault(folder, set()):
                    folders[folder].add(name)
                    folder, _, name = (folder + "/" * bool(folder)).rstrip("/").rpartition("/")
                    name += "/" * bool(name)
        self._folders = {folder: frozenset(names) for folder, names in folders.items()}

    def listing(self, folder: str) -> frozenset[str]:
        return self._folders.get(folder, frozenset())


class ZipTree(IndexedTree):
    """A package that is imported from a zip file."""

    def __init__(self, package: str, location: str, facts: FileFacts) -> None:
        archive = location
        while not os.path.exists(archive):
            archive = os.path.dirname(archive)
        facts.probe("read", archive)
        self._zip = zipfile.ZipFile(archive)
        self._prefix = os.path.dirname(location)[len(archive) + 1 :] + "/" * (os.path.dirname(location) != archive)
        names = [name for name in self._zip.namelist() if name.startswith(self._prefix) and not name.endswith("/")]
        super().__init__(package, (name.removeprefix(self._prefix) for name in names))

    def read(self, path: str) -> bytes:
        return self._zip.read(self._prefix + path)


class PatchedTree(Tree):
    """Another tree, with other contents for some of its files."""

    def __init__(self, tree: Tree, files: dict[str, bytes]) -> None:
        super().__init__(tree.package)
        self._tree, self._files = tree, files

    def listing(self, folder: str) -> frozenset[str]:
        return self._tree.listing(folder)

    def read(self, path: str) -> bytes:
        return self._files[path] if path in self._files else self._tree.read(path)
