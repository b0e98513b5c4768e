"""A plugin's files, as modules of the same static model that holds upstream."""

from __future__ import annotations

import os
import sys

from packaging.version import Version

from patchkit.errors import InputError
from patchkit.surface.tree import FolderTree, Tree
from patchkit.surface.world import World

_NOT_SOURCE = {"__pycache__", "node_modules", "site-packages"}


def python_files(paths: list[str]) -> list[str]:
    """Each file once. Hidden folders, environments and build output are left out."""
    found: dict[str, str] = {}
    for path in paths:
        if not os.path.exists(path):
            raise InputError("there is no such file or folder", "correct the path", path)
        files = [path] if os.path.isfile(path) else []
        for folder, folders, names in os.walk(path):
            is_project = "pyproject.toml" in names or "setup.py" in names
            folders[:] = sorted(each for each in folders if _is_source(os.path.join(folder, each), is_project))
            files += [os.path.join(folder, name) for name in sorted(names) if name.endswith(".py")]
        if not files:
            raise InputError("there is no Python file here", "name the plugin's folder or its files", path)
        for file in filter(os.path.isfile, files):
            found.setdefault(os.path.realpath(file), os.path.normpath(file))
    return list(found.values())


def _is_source(folder: str, in_project: bool) -> bool:
    name = os.path.basename(folder)
    is_output = in_project and name in ("build", "dist") and not os.path.exists(f"{folder}/__init__.py")
    return not (name[0] == "." or name in _NOT_SOURCE or is_output or os.path.exists(f"{folder}/pyvenv.cfg"))


class Plugin:
    def __init__(self, paths: list[str], reserved: set[str]) -> None:
        """`reserved` are upstream's names, which no script or copy in the plugin may take."""
        self.trees: dict[str, FolderTree] = {}
        self.files: dict[str, str] = {}  # module -> file
        names: dict[str, str] = {}
        for file in sorted(python_files(paths), key=lambda each: not os.path.exists(_init_beside(each))):
            root = _root(os.path.abspath(file))
            if root not in names:
                name = os.path.basename(root).removesuffix(".py")
                if not name.isidentifier() or name in self.trees or name in reserved or name in sys.stdlib_module_names:
                    name = f"_plugin_{len(names)}"
                names[root] = name
                self.trees[name] = _Script(name, root) if os.path.isfile(root) else FolderTree(name, root)
            inside = os.path.abspath(file)[len(root) :].removesuffix(".py").removesuffix("/__init__")
            self.files[names[root] + inside.replace(os.sep, ".")] = file


class _Script(FolderTree):
    """A single file, whatever its name ends in."""

    def listing(self, folder: str) -> frozenset[str]:
        return frozenset() if folder else frozenset({f"{self.package}.py"})


def _init_beside(file: str) -> str:
    return os.path.join(os.path.dirname(file), "__init__.py")


def _root(file: str) -> str:
    """The outermost package that holds a file, across folders that lack an __init__.py; else the file itself."""
    root, folder, gap = file, os.path.dirname(file), 0
    stem, suffix = os.path.splitext(os.path.basename(file))
    if suffix != ".py" or "." in stem or os.path.exists(os.path.join(folder, stem, "__init__.py")):
        return file
    while os.path.basename(folder).isidentifier() and gap < 3:
        if os.path.exists(os.path.join(folder, "__init__.py")):
            root, gap = folder, 0
        else:
            gap += 1
        folder = os.path.dirname(folder)
    return root


class WithPlugin(World):
    def __init__(self, upstream: World, plugin: Plugin) -> None:
        self._upstream, self._plugin = upstream, plugin

    def tree(self, package: str) -> Tree | None:
        return self._plugin.trees.get(package) or self._upstream.tree(package)

    def assumes(self, name: str) -> bool:
        # A library that is not installed here may be, where the plugin runs.
        return self.tree(name) is None

    def version(self, name: str) -> Version | None:
        return self._upstream.version(name)
