"""Trees of a folder: a checkout, an unpacked archive, site-packages, or a package itself."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from patchkit.errors import InputError
from patchkit.hook.disk import read
from patchkit.releases import layout
from patchkit.releases.projects import InProject
from patchkit.surface import versions
from patchkit.surface.repositories import GitError, Repository
from patchkit.surface.tree import FolderTree, Tree


class GivenFolder(FolderTree, InProject):
    """A folder that the user named, and that outcomes call by the user's words."""

    def __init__(self, package: str, location: str, label: str) -> None:
        super().__init__(package, location)
        self._label = label
        self._top, parent = os.path.dirname(location), os.path.basename(os.path.dirname(location))
        if parent in versions.SOURCE_FOLDERS and not self._is_in_repository():
            self._top, self.root = os.path.dirname(self._top), f"{parent}/"

    @property
    def label(self) -> str:
        return self._label

    def read(self, path: str) -> bytes:
        try:
            return super().read(path)
        except OSError as error:
            raise InputError(str(error), "check the file and its permissions") from None

    def project_file(self, path: str) -> bytes | None:
        real = os.path.join(self._top, path)
        return read(real) if os.path.isfile(real) else None

    def links(self) -> dict[str, str]:
        if not os.path.isdir(self.location):
            return {}
        return dict(_links_under(self.location, self.package))

    def untracked(self) -> set[str]:
        if not self._is_in_repository():
            return set()
        try:
            repository = Repository(os.path.dirname(self.location))
            name = os.path.basename(self.location)
            listed = repository.run("-c", "core.fsmonitor=", "ls-files", "-z", "--others", name)
        except GitError:
            return set()
        return set(os.fsdecode(listed).split("\0"))

    def _is_in_repository(self) -> bool:
        """Only the project's own counts. One further up may well ignore the whole project."""
        return os.path.exists(os.path.join(self._top, ".git"))


def _links_under(folder: str, inside: str) -> Iterator[tuple[str, str]]:
    """Yield the path and the target of each link. A pipe or a device has an empty target."""
    with os.scandir(folder) as entries:
        for entry in entries:
            path = f"{inside}/{entry.name}"
            if entry.is_symlink():
                yield path, os.readlink(entry)
            elif entry.is_dir():
                yield from _links_under(entry.path, path)
            elif not entry.is_file():
                yield path, ""


def trees(path: str, label: str, packages: Collection[str]) -> list[Tree]:
    folder = os.path.abspath(path)
    name = os.path.basename(folder)
    places = layout.packages_in(list(_sources(folder)))
    if package := _package_that_it_is(folder, places, set(packages) - {layout.EVERY_PACKAGE}):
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
