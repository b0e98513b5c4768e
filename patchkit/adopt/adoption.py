"""What a series of diffs means for a release: changed files, and what has to be left out."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from patchkit.adopt import unified
from patchkit.adopt.drafts import ChangedFile, Omission, Omitted
from patchkit.adopt.unified import FileDiff
from patchkit.surface.world import World

# Folders beside a package in its repository. Something of the same name may well be importable.
_BESIDE = {"test", "tests", "docs", "examples", "benchmarks", "tools", "scripts"}
_PREFIXES = ("a", "b")


class NamedDiff(NamedTuple):
    name: str  # as messages call it
    files: list[FileDiff]


def packages(series: list[NamedDiff]) -> set[str]:
    """Return the names that may be those of the changed packages."""
    return {_package(path) for name in _file_names(series) for path in _readings(name)}


def is_relevant(series: list[NamedDiff], world: World) -> bool:
    """Whether the series has a file in any of the packages at hand."""
    return any(_locate(world, name) for name in _file_names(series))


def changes(series: list[NamedDiff], world: World) -> tuple[list[ChangedFile], list[Omission]]:
    """Apply the diffs in order. Return the files that change, and what cannot be applied."""
    copy = _SeriesState(world)
    omissions = []
    for name, diffs in series:
        for diff in diffs:
            try:
                omissions += copy.apply(diff, name if len(series) > 1 else "the diff")
            except Omitted as omitted:
                omissions.append(omitted.omission)
    return copy.changed_files(), omissions


def _file_names(series: list[NamedDiff]) -> Iterable[str]:
    return (name for named in series for diff in named.files for name in diff.names)


class _WorkingFile(NamedTuple):
    origin: str  # its path in the release, or nothing for a new file
    content: bytes


class _SeriesState:
    """The release's changed files, in memory. A later commit may rename or delete an earlier's."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._files: dict[str, _WorkingFile | None] = {}  # None once a file is gone

    def apply(self, diff: FileDiff, diff_name: str) -> list[Omission]:
        """Apply one file's diff, and return its rejected hunks. Raises `Omitted` for all of it."""
        old, new = self._paths(diff)
        path = new or old
        if path is None:
            name = re.sub(r"^[ab]/", "", diff.new or diff.old or "")
            raise Omitted(name, "it is outside the packages at hand", is_loss=False)
        if path.endswith(".pyc"):
            raise Omitted(path, "Python makes it", is_loss=False)
        if new is None:
            if diff.action != "copy":
                self._files[path] = None
            return []
        _require_content(diff, path, keeps_path=old == new)
        if old is None and diff.old:
            raise Omitted(path, "it comes from a file outside the packages at hand")
        before = self._current(old) if old else _WorkingFile("", b"")
        if old != new and self._has(new):
            raise Omitted(path, f"{diff_name} creates it, but this release has it already")

        content, rejected = unified.apply(diff.hunks, before.content)
        if diff.binary_patch:
            patched = diff.binary_patch.applied_to(before.content)
            if patched is None:
                raise Omitted(path, f"the binary patch of {diff_name} is for another version of it")
            content = patched
        if old and diff.action == "rename":
            self._files[old] = None
        self._files[new] = _WorkingFile("" if diff.action == "copy" else before.origin, content)
        return [
            Omission(path, f"the hunk at line {hunk.line} of {diff_name} {reason}")
            for hunk, reason in rejected
        ]

    def changed_files(self) -> list[ChangedFile]:
        """Return how the files differ from the release, now that all diffs are applied."""
        changed = []
        gone = [path for path, file in self._files.items() if not file and self._is_released(path)]
        for path, file in self._files.items():
            if file is None:
                continue
            if self._is_released(path):
                if file.content != self._released(path):
                    changed.append(ChangedFile(path, file.content))
            elif file.origin in gone:
                gone.remove(file.origin)
                changed.append(ChangedFile(path, file.content, renamed_from=file.origin))
            else:
                changed.append(ChangedFile(path, file.content))
        return changed + [ChangedFile(path, None) for path in gone]

    def _paths(self, diff: FileDiff) -> tuple[str | None, str | None]:
        """Return the file's old and new path in the release."""
        old, new = _locate(self._world, diff.old), _locate(self._world, diff.new)
        if not diff.old or not diff.new or diff.action in ("rename", "copy"):
            return old, new
        # It is one file, though `diff -u` may compare it with a backup or a copy elsewhere.
        known = [path for path in (new, old) if path and self._has(path)]
        modules_first = sorted(known, key=lambda path: not path.endswith(".py"))
        path = modules_first[0] if known else new or old
        return path, path

    def _current(self, path: str) -> _WorkingFile:
        if file := self._files.get(path):
            return file
        if not self._is_released(path):
            raise Omitted(path, "this release has no such file")
        if path in self._files:
            raise Omitted(path, "an earlier diff has deleted or renamed it")
        return _WorkingFile(path, self._released(path))

    def _has(self, path: str) -> bool:
        return bool(self._files[path]) if path in self._files else self._is_released(path)

    def _is_released(self, path: str) -> bool:
        tree = self._world.tree(_package(path))
        return tree is not None and ".." not in path.split("/") and tree.has(path)

    def _released(self, path: str) -> bytes:
        tree = self._world.tree(_package(path))
        return tree.read(path) if tree else b""


def _require_content(diff: FileDiff, path: str, keeps_path: bool) -> None:
    """Raise `Omitted` unless the diff shows what becomes of a regular file."""
    if diff.action == "lone":
        raise Omitted(path, "the diff only names it; make the diff with `diff -ruN`")
    if diff.action == "link":
        raise Omitted(path, "it is a symbolic link or a submodule")
    if diff.is_binary and not diff.binary_patch:
        remedy = "make the diff with `git diff --binary`, or use --fork"
        raise Omitted(path, f"the diff only says that it differs; {remedy}")
    if keeps_path and not diff.hunks and not diff.is_binary:
        raise Omitted(path, "its content does not change", is_loss=False)


def _locate(world: World, name: str | None) -> str | None:
    """Return the reading of a diff's path that fits the packages at hand best."""
    fits: dict[str, tuple[bool, bool]] = {}
    for path in _readings(name) if name else ():
        tree = world.tree(_package(path))
        # Something named as git's prefixes are may happen to be importable.
        if tree and (tree.has(path) or path != name or _package(path) not in _PREFIXES):
            fits[path] = (tree.has(path), bool(tree.listing(posixpath.dirname(path))))
    return max(fits, key=fits.__getitem__, default=None)


def _readings(name: str) -> list[str]:
    """Return a path with ever more of its leading folders removed, as by `patch -p`.

    `a/src/lib/m.py` gives itself, `src/lib/m.py` and `lib/m.py`. A file's name alone is a
    reading only if no more than git's `a/` or `b/` stands before it.
    """
    parts = name.split("/")
    may_be_top_level = len(parts) == 1 or (len(parts) == 2 and parts[0] in _PREFIXES)
    readings = []
    for index, first in enumerate(parts if may_be_top_level else parts[:-1]):
        if first in _BESIDE:
            break
        if _package(first).isidentifier():
            readings.append("/".join(parts[index:]))
    return readings


def _package(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")
