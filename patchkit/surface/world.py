"""A world is everything outside the manifests that an outcome may depend on."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod

from packaging.version import Version

from patchkit.hook import path_clauses
from patchkit.hook.file_facts import FileFacts
from patchkit.surface import versions
from patchkit.surface.tree import FolderTree, NamespaceTree, Tree, ZipTree


class World(ABC):
    """The packages that can be imported, their versions, and the machine's variables and paths."""

    @abstractmethod
    def tree(self, package: str) -> Tree | None:
        """Return the files of a top-level package, if they are at hand."""

    @abstractmethod
    def assumes(self, name: str) -> bool:
        """Whether nothing is known of a package, so that conditions on it are taken to hold.

        The name "" stands for the machine: its variables and its paths.
        """

    def has(self, name: str) -> bool:
        """Whether a package, or a distribution of that name, is there."""
        return self.tree(name.replace("-", "_")) is not None

    def version(self, name: str) -> Version | None:
        """Return the version of a package or a distribution, if it is there and tells."""
        tree = self.tree(name.replace("-", "_"))
        return tree.version if tree else None

    def env(self, name: str) -> str | None:
        """Return the value of an environment variable."""
        return None

    def has_path(self, pattern: str) -> bool:
        """Whether a file or a folder matches a glob."""
        return False


class InstalledWorld(World):
    """What an interpreter would import. All that is read is recorded in `facts`."""

    def __init__(self, facts: FileFacts | None = None) -> None:
        self.facts = facts or FileFacts()
        self._trees: dict[str, Tree | None] = {}

    def tree(self, package: str) -> Tree | None:
        if package not in self._trees:
            self._trees[package] = self._open(package, self.portions(package))
        return self._trees[package]

    def portions(self, package: str) -> list[str]:
        """Return where a package lies. Only a namespace package has several places."""
        location = self.facts.probe("locate", package) if package.isidentifier() else None
        if not location:
            return []
        if os.path.isdir(location) and "__init__.py" not in self.facts.probe("listing", location):
            return list(self.facts.probe("portions", package))
        return [location]

    def _open(self, package: str, portions: list[str]) -> Tree | None:
        if len(portions) > 1:
            return NamespaceTree(package, portions, self.facts)
        if not portions:
            return None
        kind = FolderTree if os.path.exists(portions[0]) else ZipTree
        return kind(package, portions[0], self.facts)

    def assumes(self, name: str) -> bool:
        return False

    def has(self, name: str) -> bool:
        return name == "python" or super().has(name) or self._metadata(name) is not None

    def version(self, name: str) -> Version | None:
        if name == "python":
            return Version(self.facts.probe("python"))
        if super().has(name):
            return super().version(name)
        folder = self._metadata(name)
        return versions.of_metadata(folder, self.facts) if folder else None

    def env(self, name: str) -> str | None:
        value: str | None = self.facts.probe("env", name)
        return value

    def has_path(self, pattern: str) -> bool:
        return bool(self.facts.probe(path_clauses.PROBE, pattern))

    def _metadata(self, name: str) -> str | None:
        """Return the metadata folder of the first distribution of that name on the path."""
        folders: list[str] = self.facts.probe("installed")
        return next((folder for folder in folders if versions.describes(folder, name)), None)


class GivenWorld(World):
    """Some trees, and no knowledge of anything else."""

    def __init__(self, *trees: Tree) -> None:
        self._trees = {tree.package: tree for tree in trees}
        self.packages = list(self._trees)

    def tree(self, package: str) -> Tree | None:
        return self._trees.get(package)

    def assumes(self, name: str) -> bool:
        return name.replace("-", "_") not in self._trees
