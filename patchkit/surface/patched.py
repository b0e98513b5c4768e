"""A world as it is once some files are put into its packages."""

from __future__ import annotations

from collections.abc import Mapping

from packaging.version import Version

from patchkit.surface.tree import PatchedTree, Tree
from patchkit.surface.world import World


class PatchedWorld(World):
    """Another world, with some files in place of upstream's or beside them, given by path.

    Versions stay upstream's. `beneath` answers whatever is not about a package's files.
    """

    def __init__(self, beneath: World, files: Mapping[str, bytes]) -> None:
        self.beneath = beneath
        by_package: dict[str, dict[str, bytes]] = {}
        for path, content in files.items():
            package = path.partition("/")[0].removesuffix(".py")
            by_package.setdefault(package, {})[path] = content
        self._trees = {
            package: PatchedTree(tree, contents)
            for package, contents in by_package.items()
            if (tree := beneath.tree(package))
        }

    def tree(self, package: str) -> Tree | None:
        return self._trees.get(package) or self.beneath.tree(package)

    def assumes(self, name: str) -> bool:
        return self.beneath.assumes(name)

    def has(self, name: str) -> bool:
        return self.beneath.has(name)

    def version(self, name: str) -> Version | None:
        return self.beneath.version(name)

    def env(self, name: str) -> str | None:
        return self.beneath.env(name)

    def has_path(self, pattern: str) -> bool:
        return self.beneath.has_path(pattern)
