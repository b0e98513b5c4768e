"""Trees of a folder: a checkout, an unpacked archive, site-packages, or a package itself."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from patchkit.errors import InputError
from patchkit.releases import layout
from patchkit.surface.tree import FolderTree, Tree


class GivenFolder(FolderTree):
    """A folder that the user named, and that outcomes call by the user's words."""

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
    places = layout.packages_in(list(_sources(folder)))
    if package := _package_that_it_is(folder, places, packages):
        return [GivenFolder(package, folder, label)]
    chosen: list[Tree] = []
    for package in layout.choose(places, packages, name, label):
        location = os.path.join(folder, places[package].root, package)
        if not os.path.isdir(location):
            location += ".py"
        chosen.append(GivenFolder(package, location, label))
    return chosen


def _package_that_it_is(
    folder: str, inside: dict[str, layout.PackagePlace], wanted: Collection[str]
) -> str | None:
    """The package's name, if the folder is a package itself and not a place that holds one."""
    name = os.path.basename(folder)
    is_regular = os.path.isfile(os.path.join(folder, "__init__.py"))
    if is_regular and name in wanted and name.isidentifier():
        return name
    held = inside.keys() & set(wanted)
    if any(inside[package].is_regular or package == name for package in held):
        return None
    if name.isidentifier() and (is_regular or name in wanted):
        return name
    if is_regular and len(wanted) == 1:  # a copy of the package under another name
        return next(iter(wanted))
    return None


def _sources(folder: str, inside: str = "") -> Iterator[str]:
    """The source files near the top: enough to tell packages apart in a large checkout."""
    try:
        names = os.listdir(os.path.join(folder, inside))
    except OSError:
        return
    for name in names:
        if name.endswith((".py", ".pyi")):
            yield inside + name
        elif name.isidentifier() and inside.count("/") < 3:
            yield from _sources(folder, f"{inside}{name}/")
