"""Keeping imports from an overlay true while a process runs.

An overlay is checked as a whole when its package is first imported. It can be deleted or written
to after that, and upstream can change. The finders of its folders are therefore guarded, at no
cost in I/O while a module is a link in a folder that has not changed.
"""

import os
import sys
from _frozen_importlib_external import (  # type: ignore[attr-defined]
    FileFinder,
    _get_supported_file_loaders,
)

from patchkit import PatchError
from patchkit.hook import disk, plans
from patchkit.hook.digests import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

    from patchkit.hook.plans.format import Plan, PlannedModule

    PathEntryFinder = Any  # whatever a path hook returns, which has no common base class

_guards: "dict[str, OverlayGuard]" = {}  # by the package's folder in its overlay
_NEXT = "\n  next: start the program again, which mends the overlay"


def guard_of(plan: "Plan", package: str) -> "OverlayGuard":
    """Return the guard of a plan's overlay, and see to it that imports from there pass it."""
    folder = f"{plan['overlay']}/{package}"
    if folder not in _guards:
        _guards[folder] = OverlayGuard(plan, folder)
    if _path_hook not in sys.path_hooks:
        # A new list, since another thread may be halfway through the old one.
        sys.path_hooks = [_path_hook, *sys.path_hooks]
    return _guards[folder]


def _path_hook(path: str) -> "PathEntryFinder":
    for folder, guard in _guards.copy().items():
        if isinstance(path, str) and (path + os.sep).startswith(folder + os.sep):
            return guard.guarded_finder(path)
    raise ImportError


def _usual_finder(folder: str) -> "PathEntryFinder":
    """Return the finder that the other path hooks give a folder."""
    for hook in sys.path_hooks:
        # By name, since coverage empties sys.modules after a trial import, and this runs again.
        if getattr(hook, "__module__", "") != __name__:
            try:
                return hook(folder)
            except ImportError:
                continue
    return _file_finder(folder)  # the folder is gone


def _file_finder(folder: str) -> FileFinder:
    return FileFinder(folder, *_get_supported_file_loaders())


class OverlayGuard:
    """Checks what is imported from one package's folder in an overlay."""

    def __init__(self, plan: "Plan", folder: str) -> None:
        assert plan["mirror"]
        self._plan = plan
        self._folder = folder
        self._copies = plan["mirror"]["copies"]
        self._patched = {f"{plan['overlay']}/{path}" for path in plans.paths_in_overlay(plan)}
        # A file with an earlier timestamp is as it was when the overlay was checked.
        self._checked_ns = plan["checked_ns"] - disk.SETTLING_NS
        plan["mirror"]["facts"] = {}  # thousands of tuples that the garbage collector would walk

    def guarded_finder(self, folder: str) -> "PathEntryFinder":
        """Return the finder that Python would use, with its answers confirmed.

        Its type stays, since tools choose by that how to list a folder.
        """
        finder = _usual_finder(folder)
        if not isinstance(finder, FileFinder):
            return finder
        find_unguarded = finder.find_spec
        checked_seconds = self._checked_ns / 1e9

        def find_spec(name: str, target: "ModuleType | None" = None) -> "ModuleSpec | None":
            spec = find_unguarded(name, target)
            is_link = spec and spec.loader and spec.origin not in self._copies
            # The finder has just noted its folder's timestamp.
            if is_link and getattr(finder, "_path_mtime", 0) < checked_seconds:
                return spec
            return self.confirm(name, spec, folder)

        finder.find_spec = find_spec  # type: ignore[method-assign, assignment]
        return finder

    def confirm(self, name: str, spec: "ModuleSpec | None", folder: str) -> "ModuleSpec | None":
        """Return what to import, given the spec that a folder of the overlay offers.

        That is upstream's own module if the overlay lacks it, or has a copy that is out of date.
        Raises PatchError if the folder was deleted, or the file overwritten.
        """
        file = spec.origin if spec and spec.loader else None
        if file and (file in self._patched or self._is_untouched_copy(file)):
            return spec
        original = self._upstream_spec(name, folder)
        if original is None:
            return None if file in self._copies else spec
        if not file:
            if not os.path.isdir(folder):
                raise PatchError(f"{folder} was deleted while this process was using it.{_NEXT}")
            is_namespace_in_both = spec and not original.loader
            return spec if is_namespace_in_both else _with_children_inside(original, name, folder)
        content = disk.read(file)
        if not original.origin or content == disk.read(original.origin):
            return spec
        if self._copies.get(file) == digest(content or b""):
            return _with_children_inside(original, name, folder)  # upstream's file was edited
        raise PatchError(f"{file} was overwritten, and is no longer {original.origin}.{_NEXT}")

    def require_intact(self, file: str, module: "PlannedModule | None") -> None:
        """Raise PatchError unless a file is there and, if it is a patched one, as it was made."""
        try:
            is_recent = self._is_recent(file)
        except OSError:
            raise PatchError(
                f"{file} was deleted while this process was using it.{_NEXT}"
            ) from None
        if module and is_recent and digest(disk.read(file) or b"") != module["digest"]:
            raise PatchError(f"{file} was overwritten while this process was using it.{_NEXT}")

    def _is_recent(self, file: str) -> bool:
        """Whether a file may have changed since the overlay was checked."""
        return os.stat(file).st_ctime_ns >= self._checked_ns

    def _is_untouched_copy(self, file: str) -> bool:
        if file not in self._copies:
            return False
        original = self._plan["location"] + file[len(self._folder) :]
        try:
            return not self._is_recent(file) and not self._is_recent(original)
        except OSError:
            return False

    def _upstream_spec(self, name: str, folder: str) -> "ModuleSpec | None":
        """Find a module in upstream. As in an import, a file goes before a namespace's portion."""
        namespace = None
        for mirrored in self._mirrored_folders(folder):
            spec = _file_finder(mirrored).find_spec(name)
            if spec and spec.loader:
                return spec
            namespace = namespace or spec
        return namespace

    def _mirrored_folders(self, folder: str) -> "list[str]":
        """Return the folders of upstream that a folder of the overlay stands for."""
        folders = self._plan["portions"]
        for part in os.path.relpath(folder, self._folder).split(os.sep):
            if len(folders) > 1 and part not in (os.curdir, os.pardir):
                from patchkit.hook.portions import merged

                folders = merged(folders, disk.listing).get(part + "/", [])
            else:
                folders = [os.path.normpath(os.path.join(portion, part)) for portion in folders]
        return folders


def _with_children_inside(original: "ModuleSpec", name: str, folder: str) -> "ModuleSpec":
    """Return upstream's own spec. If it is a package's, the children come from the overlay."""
    inside = os.path.join(folder, name.rpartition(".")[2])
    if original.submodule_search_locations is not None and os.path.isdir(inside):
        original.submodule_search_locations = [inside]
    return original
