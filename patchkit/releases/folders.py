"""Trees of a folder: a checkout, an unpacked archive, site-packages, or a package's own folder."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from patchkit.errors import InputError
from patchkit.releases import layout
from patchkit.surface.tree import FolderTree, Tree


class GivenFolder(FolderTree):
    def __init__(self, package: str, location: str, label: str) -> None:
        super().__init__(package, location)
        self._label = label

    @property
    def label(self) -> str:
        return self._label

    def read(self, path: str) -> bytes:
        try:
            return super().read(path)
        except OSError as error:
            raise InputError(str(error), "check the file and its permissions") from None


def trees(path: str, label: str, packages: Collection[str]) -> list[Tree]:
    folder = os.path.abspath(path)
    name = os.path.basename(folder)
    found = layout.packages_in(list(_sources(folder)))
    regular = os.path.isfile(os.path.join(folder, "__init__.py"))
    holds_one = any(found[each].regular or each == name for each in found.keys() & set(packages))
    if name.isidentifier() and ((regular and name in packages) or (not holds_one and (regular or name in packages))):
        return [GivenFolder(name, folder, label)]
    if regular and not holds_one and len(packages) == 1:  # a copy of the package under another name
        return [GivenFolder(next(iter(packages)), folder, label)]
    chosen: list[Tree] = []
    for package in layout.choose(found, packages, name, label):
        location = os.path.join(folder, found[package].root, package)
        chosen.append(GivenFolder(package, location if os.path.isdir(location) else f"{location}.py", label))
    return chosen


def _sources(folder: str, inside: str = "") -> Iterator[str]:
    """Deep enough to tell packages apart, without walking all of a large checkout."""
    try:
        names = os.listdir(os.path.join(folder, inside))
    except OSError:
        return
    for name in names:
        if name.endswith((".py", ".pyi")):
            yield inside + name
        elif name.isidentifier() and inside.count("/") < 3:
            yield from _sources(folder, f"{inside}{name}/")
