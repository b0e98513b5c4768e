"""A tree is one release's files of one top-level package. Paths begin with the package's name."""

from __future__ import annotations

import base64
import functools
import hashlib
import os
import zipfile
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, cast

from packaging.version import Version

from patchkit.hook.disk import read, settled_stamp
from patchkit.hook.file_facts import FileFacts
from patchkit.hook.portions import merged
from patchkit.surface import versions

_Made = TypeVar("_Made")
_MAX_DEPTH = 32  # ends a circle of symbolic links


def recorded_digest(content: bytes, algorithm: str = "sha256") -> str:
    """Return the hash of a file's content, as a wheel's RECORD spells it."""
    return base64.urlsafe_b64encode(hashlib.new(algorithm, content).digest()).rstrip(b"=").decode()


class Tree(ABC):
    """The files of one top-level package, wherever they lie: a folder, an archive or git."""

    def __init__(self, package: str) -> None:
        self.package = package
        self._derived: dict[object, object] = {}

    def derived(self, make: Callable[[Tree], _Made]) -> _Made:
        """Return `make(self)`, which is made once for all who read this tree."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return cast(_Made, self._derived[make])

    @abstractmethod
    def listing(self, folder: str) -> frozenset[str]:
        """Return a folder's entries, folders with a final slash. "" holds the package itself."""

    @abstractmethod
    def read(self, path: str) -> bytes:
        """Return a file's content."""

    @functools.cached_property
    def version(self) -> Version | None:
        """The release that this is, if anything tells."""
        stated = versions.in_code(self)
        if stated or self.checkout is None:
            return stated
        return self.checkout.version_if_known()

    @functools.cached_property
    def checkout(self) -> versions.Checkout | None:
        """The project around the package, where there is one to ask for the version."""
        return None

    @property
    def label(self) -> str:
        """How outcomes name this tree."""
        return f"{self.package}=={self.version}" if self.version else self.package

    def has(self, path: str) -> bool:
        """Whether there is a file at a path."""
        folder, _, name = path.rpartition("/")
        return name in self.listing(folder)

    def has_folder(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return f"{name}/" in self.listing(folder)

    def files(self, folder: str = "") -> Iterator[str]:
        """Yield the path of every source and stub file, in order."""
        for name in sorted(self.listing(folder)):
            path = f"{folder}/{name}" if folder else name
            if name.endswith("/") and name[:-1].isidentifier() and path.count("/") < _MAX_DEPTH:
                yield from self.files(path[:-1])
            elif name.endswith((".py", ".pyi")):
                yield path

    def sources(self) -> Iterator[tuple[str, bytes]]:
        """Yield every source file's path and content."""
        paths = [path for path in self.files() if path.endswith(".py")]
        self.prefetch(paths)
        return ((path, self.read(path)) for path in paths)

    def digest(self, path: str) -> str | None:
        """Return a file's SHA-256 as RECORD spells it, if that is known without reading it."""
        return None

    def stamp(self, path: str) -> object:
        """Return what changes whenever the file does, where there is such a thing."""
        return None

    def prefetch(self, paths: Iterable[str]) -> None:  # noqa: B027
        """Take a hint that many files are about to be read."""

    def make_shareable(self) -> bool:
        """Try to let a forked process read the sources too, with no shared file or connection."""
        return False


class FolderTree(Tree):
    """A package's folder, or a single module's file. What is read is recorded in `facts`."""

    def __init__(self, package: str, location: str, facts: FileFacts | None = None) -> None:
        super().__init__(package)
        self.location = location
        self.facts = facts or FileFacts()
        self._is_recorded = facts is not None  # if nobody keeps the facts, no file need be hashed
        self._listings: dict[str, frozenset[str]] = {}

    def _real(self, path: str) -> str:
        inside = path.partition("/")[2]
        return os.path.join(self.location, inside) if inside else self.location

    def listing(self, folder: str) -> frozenset[str]:
        if folder not in self._listings:
            self._listings[folder] = frozenset(self._entries(folder))
        return self._listings[folder]

    def _entries(self, folder: str) -> Iterable[str]:
        if not folder:
            if os.path.isdir(self.location):
                return [f"{self.package}/"]
            return [f"{self.package}.{self.location.rpartition('.')[2]}"]
        if "/" in folder and not self.has_folder(folder):
            return []  # its parent's listing is evidence enough, and every start checks each fact
        entries: list[str] = self.facts.probe("listing", self._real(folder))
        return entries

    def read(self, path: str) -> bytes:
        real = self._real(path)
        data: bytes | None = self.facts.probe("read", real) if self._is_recorded else read(real)
        if data is None:
            raise OSError(f"{real} cannot be read")
        return data

    def stamp(self, path: str) -> object:
        return settled_stamp(self._real(path))

    def make_shareable(self) -> bool:
        return True

    @functools.cached_property
    def version(self) -> Version | None:
        metadata = versions.beside(self.location, self.package, self.facts)
        stated = versions.combine(versions.in_code(self), metadata)
        return stated or self.checkout.version_if_known()

    @functools.cached_property
    def checkout(self) -> versions.Checkout:
        return versions.FolderCheckout(self.package, self.location, self.facts)


class NamespaceTree(FolderTree):
    """A namespace package that lies in several folders."""

    def __init__(self, package: str, portions: list[str], facts: FileFacts) -> None:
        super().__init__(package, portions[0], facts)
        self._places = {package: portions}  # where each path that was listed so far really lies

    def _real(self, path: str) -> str:
        self.listing(path.rpartition("/")[0])  # fills in the places
        return self._places[path][0] if path in self._places else super()._real(path)

    def _entries(self, folder: str) -> Iterable[str]:
        if not folder or not self.has_folder(folder):
            return super()._entries(folder)
        entries = merged(self._places[folder], functools.partial(self.facts.probe, "listing"))
        for entry, places in entries.items():
            self._places[f"{folder}/{entry.rstrip('/')}"] = places
        return entries


class IndexedTree(Tree):
    """A tree whose paths are all known at the start, as an archive's are."""

    def __init__(self, package: str, paths: Iterable[str]) -> None:
        super().__init__(package)
        self._folders = _listings_of(path for path in paths if _is_in_package(path, package))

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
        folder_inside = os.path.dirname(location)[len(archive) + 1 :]
        self._prefix = f"{folder_inside}/" if folder_inside else ""
        names = (name for name in self._zip.namelist() if name.startswith(self._prefix))
        super().__init__(package, (name.removeprefix(self._prefix) for name in names))

    def read(self, path: str) -> bytes:
        return self._zip.read(self._prefix + path)


class PatchedTree(Tree):
    """Another tree, with other contents for some of its files, and perhaps with new files."""

    def __init__(self, tree: Tree, files: dict[str, bytes]) -> None:
        super().__init__(tree.package)
        self._tree = tree
        self._files = files
        added = _listings_of(files)
        self._folders = {folder: added[folder] | tree.listing(folder) for folder in added}

    @functools.cached_property
    def version(self) -> Version | None:
        return self._tree.version

    @property
    def label(self) -> str:
        return self._tree.label

    def listing(self, folder: str) -> frozenset[str]:
        return self._folders.get(folder) or self._tree.listing(folder)

    def digest(self, path: str) -> str | None:
        return None if path in self._files else self._tree.digest(path)

    def stamp(self, path: str) -> object:
        return None if path in self._files else self._tree.stamp(path)

    def prefetch(self, paths: Iterable[str]) -> None:
        self._tree.prefetch(path for path in paths if path not in self._files)

    def read(self, path: str) -> bytes:
        return self._files[path] if path in self._files else self._tree.read(path)


def _is_in_package(path: str, package: str) -> bool:
    """Whether a path is `package/...` or like `package.py`. Metadata folders have a dash."""
    top = path.partition("/")[0]
    return top.partition(".")[0] == package and "-" not in top


def _listings_of(paths: Iterable[str]) -> dict[str, frozenset[str]]:
    """Return the listing of every folder on the way to some files. Paths of folders are ignored."""
    folders: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        folder, _, entry = path.rpartition("/")
        while entry and entry not in folders[folder]:
            folders[folder].add(entry)
            folder, _, name = folder.rpartition("/")
            entry = f"{name}/" if name else ""
    return {folder: frozenset(entries) for folder, entries in folders.items()}
