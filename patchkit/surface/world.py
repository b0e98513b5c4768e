"""Everything outside the manifests that an outcome may depend on."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.hook.file_facts import FileFacts
from patchkit.surface import versions
from patchkit.surface.tree import FolderTree, NamespaceTree, Tree, ZipTree


class World(ABC):
    @abstractmethod
    def tree(self, package: str) -> Tree | None: ...

    @abstractmethod
    def assumes(self, name: str) -> bool:
        """Whether nothing is known of a package (or, for "", the environment), so that clauses about it hold."""

    def has(self, name: str) -> bool:
        """Whether a package, or a distribution of that name, is there."""
        return self.tree(name.replace("-", "_")) is not None

    def version(self, name: str) -> Version | None:
        tree = self.tree(name.replace("-", "_"))
        return tree.version if tree else None

    def env(self, name: str) -> str | None:
        return None


class InstalledWorld(World):
    """What an interpreter would import."""

    def __init__(self, facts: FileFacts | None = None) -> None:
        self.facts = facts or FileFacts()
        self._trees: dict[str, Tree | None] = {}

    def tree(self, package: str) -> Tree | None:
        if package not in self._trees:
            self._trees[package] = self._open(package, self.portions(package))
        return self._trees[package]

    def portions(self, package: str) -> list[str]:
        """Where a package lies. Only a namespace package has several places."""
        location = self.facts.probe("locate", package) if package.isidentifier() else None
        if location and os.path.isdir(location) and "__init__.py" not in self.facts.probe("listing", location):
            return self.facts.probe("portions", package)  # type: ignore[no-any-return]
        return [location] if location else []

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
        return self.facts.probe("env", name)  # type: ignore[no-any-return]

    def _metadata(self, name: str) -> str | None:
        folders: list[str] = self.facts.probe("installed")
        return next((each for each in folders if versions.distribution_of(each) == canonicalize_name(name)), None)


class GivenWorld(World):
    """Some trees, and no knowledge of anything else."""

    def __init__(self, *trees: Tree) -> None:
        self._trees = {tree.package: tree for tree in trees}
        self.packages = list(self._trees)

    def tree(self, package: str) -> Tree | None:
        return self._trees.get(package)

    def assumes(self, name: str) -> bool:
        return name.replace("-", "_") not in self._trees


# Former names, until their users have changed.
Installed = InstalledWorld
Given = GivenWorld
