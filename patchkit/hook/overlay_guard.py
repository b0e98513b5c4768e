"""Keeping imports from an overlay true while a process runs.

An overlay is checked as a whole when its package is first imported. It can be deleted or written to
after that, and upstream can change. The finders of its folders are therefore guarded, at no cost in
I/O while a module is a link in a folder that has not changed.
"""

import os
import sys
from _frozen_importlib_external import FileFinder, _get_supported_file_loaders  # type: ignore[attr-defined]

from patchkit import PatchError
from patchkit.hook.file_facts import SETTLING_NS, digest, listing, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

    from patchkit.hook.plan import Module, Plan

_guards: "dict[str, Guard]" = {}  # by the package's folder in its overlay
_RESTART = "\n  next: start the program again, which mends the overlay"


def guard_of(plan: "Plan", package: str) -> "Guard":
    folder = os.path.join(plan["overlay"], package)
    if folder not in _guards:
        _guards[folder] = Guard(plan, folder)
    if _path_hook not in sys.path_hooks:
        sys.path_hooks = [_path_hook, *sys.path_hooks]  # a new list, since another thread may be in the old one
    return _guards[folder]


def _path_hook(path: str) -> "Any":
    for folder, guard in _guards.copy().items():
        if isinstance(path, str) and (path + os.sep).startswith(folder + os.sep):
            return guard.finder(path)
    raise ImportError


def _usual_finder(path: str) -> "Any":
    for hook in sys.path_hooks:
        # By name: coverage empties sys.modules after a trial import, so this module may have run twice.
        if getattr(hook, "__module__", "") != __name__:
            try:
                return hook(path)
            except ImportError:
                continue
    return _file_finder(path)  # the folder is gone


def _file_finder(path: str) -> FileFinder:
    return FileFinder(path, *_get_supported_file_loaders())


class Guard:
    def __init__(self, plan: "Plan", folder: str) -> None:
        assert plan["mirror"]
        self._plan, self._folder = plan, folder
        self._copies = plan["mirror"]["copies"]
        plan["mirror"]["facts"] = {}  # thousands of tuples that the garbage collector would walk
        self._checked_ns = plan["checked_ns"] - SETTLING_NS

    def finder(self, folder: str) -> "Any":
        """The finder that Python would use. Its type stays, since tools choose by that how to list a folder."""
        finder = _usual_finder(folder)
        if not isinstance(finder, FileFinder):
            return finder
        find_plainly, copies, checked = finder.find_spec, self._copies, self._checked_ns / 1e9

        def find_spec(name: str, target: "Any" = None) -> "ModuleSpec | None":
            spec = find_plainly(name, target)
            # The finder has just noted its folder's timestamp.
            if spec and spec.loader and spec.origin not in copies and getattr(finder, "_path_mtime", 0) < checked:
                return spec
            return self.confirm(name, spec, folder)

        finder.find_spec = find_spec  # type: ignore[method-assign, assignment]
        return finder

    def confirm(self, name: str, spec: "ModuleSpec | None", folder: str) -> "ModuleSpec | None":
        """What to import, given what the overlay's folder offers. Raises PatchError if that cannot be trusted."""
        file = spec.origin if spec and spec.loader else None
        if file and (self._is_patched(file) or self._is_untouched_copy(file)):
            return spec
        theirs = self._upstream_spec(name, folder)
        if not theirs:
            return None if file in self._copies else spec
        if not file:
            if not os.path.isdir(folder):
                raise PatchError(f"{folder} was deleted while this process was using it.{_RESTART}")
            return spec if spec and not theirs.loader else _kept_inside(theirs, name, folder)
        content = read(file)
        if not theirs.origin or content == read(theirs.origin):
            return spec
        if self._copies.get(file) == digest(content or b""):
            return _kept_inside(theirs, name, folder)  # upstream's file has been edited
        raise PatchError(f"{file} was overwritten, and is no longer {theirs.origin}.{_RESTART}")

    def require_intact(self, file: str, module: "Module | None") -> None:
        """Raise unless a file is there and, if it is a patched one, as it was made."""
        try:
            is_recent = os.stat(file).st_ctime_ns >= self._checked_ns
        except OSError:
            raise PatchError(f"{file} was deleted while this process was using it.{_RESTART}") from None
        if module and is_recent and digest(read(file) or b"") != module["digest"]:
            raise PatchError(f"{file} was overwritten while this process was using it.{_RESTART}")

    def _is_patched(self, file: str) -> bool:
        """By path, since tools also ask a finder for names that are not a module's own."""
        dotted = file[len(self._plan["overlay"]) + 1 :].removesuffix(".py").removesuffix("/__init__")
        return dotted.replace("/", ".") in self._plan["modules"]

    def _is_untouched_copy(self, file: str) -> bool:
        original = self._plan["location"] + file[len(self._folder) :]
        try:
            return file in self._copies and all(
                os.stat(path).st_ctime_ns < self._checked_ns for path in (file, original)
            )
        except OSError:
            return False

    def _upstream_spec(self, name: str, folder: str) -> "ModuleSpec | None":
        inside = os.path.relpath(folder, self._folder)
        folders = self._plan["portions"]
        for part in inside.split(os.sep):
            if len(folders) > 1 and part not in (os.curdir, os.pardir):
                from patchkit.hook.portions import merged

                folders = merged(folders, listing).get(part + "/", [])
            else:
                folders = [os.path.normpath(os.path.join(portion, part)) for portion in folders]
        specs = [spec for path in folders if (spec := _file_finder(path).find_spec(name))]
        return next((spec for spec in specs if spec.loader), specs[0] if specs else None)


def _kept_inside(spec: "ModuleSpec", name: str, folder: str) -> "ModuleSpec":
    """Upstream's own module. If it is a package, its children still come from the overlay."""
    mirrored = os.path.join(folder, name.rpartition(".")[2])
    if spec.submodule_search_locations is not None and os.path.isdir(mirrored):
        spec.submodule_search_locations = [mirrored]
    return spec
