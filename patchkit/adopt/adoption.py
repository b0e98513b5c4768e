"""What a diff's files mean for a release: changed modules, and what has to be left out."""

from __future__ import annotations

import importlib.util
import posixpath
import re
from typing import NamedTuple

from patchkit.adopt import unified
from patchkit.adopt.drafts import ChangedModule, Omission, Omitted
from patchkit.adopt.unified import FileDiff
from patchkit.surface.module_names import module_name
from patchkit.surface.world import World

# Folders beside a package in its repository. Something of the same name may well be importable.
_BESIDE = {"test", "tests", "docs", "examples", "benchmarks", "tools", "scripts"}
_RELATIVE_IMPORT = re.compile(r"^\s*from \.", re.MULTILINE)


def packages(diffs: list[FileDiff]) -> set[str]:
    """Return the names that may be those of the changed packages."""
    return {_package(path) for diff in diffs for name in diff.names for path in _readings(name)}


def is_relevant(diffs: list[FileDiff], world: World) -> bool:
    """Whether the diff has a file in any of the packages at hand."""
    return any(_locate(world, name) for diff in diffs for name in diff.names)


def changes(diffs: list[FileDiff], world: World) -> tuple[list[ChangedModule], list[Omission]]:
    """Apply the diffs in order. Return the modules that change, and what cannot be applied."""
    copy = _ChangedFiles(world)
    modules, omissions = [], []
    for diff in diffs:
        try:
            omissions += copy.apply(diff)
        except Omitted as omitted:
            omissions.append(omitted.omission)
    for path in copy.files:
        try:
            modules.append(copy.module_at(path))
        except Omitted as omitted:
            omissions.append(omitted.omission)
    return modules, omissions


class _ChangedFile(NamedTuple):
    origin: str  # its path in the release, or a new file's first path
    content: bytes


class _ChangedFiles:
    """The release's changed files, in memory. A later commit may rename or delete an earlier's."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.files: dict[str, _ChangedFile] = {}

    def apply(self, diff: FileDiff) -> list[Omission]:
        """Apply one file's diff, and return its rejected hunks. Raises `Omitted` for all of it."""
        old, new = self._paths(diff)
        path = new or old
        if path is None:
            name = re.sub(r"^[ab]/", "", diff.new or diff.old or "")
            raise Omitted(name, "it is outside the packages at hand", is_loss=False)
        _require_module_change(diff, path, keeps_path=old == new)
        if new is None:
            self._delete(path)
            return []
        if old is None and diff.old:
            raise Omitted(path, "it comes from a file outside the packages at hand")
        before = self._current(old) if old else _ChangedFile(path, b"")
        if old != new and self._has(new):
            raise Omitted(path, "the diff creates it, but this release has it already")

        content, rejected = unified.apply(diff.hunks, before.content)
        if old != new or len(rejected) < len(diff.hunks):
            if old and diff.action == "rename":
                self.files.pop(old, None)
            self.files[new] = _ChangedFile(new if diff.action == "copy" else before.origin, content)
        return [
            Omission(path, f"the hunk at line {hunk.line} of the diff {reason}")
            for hunk, reason in rejected
        ]

    def module_at(self, path: str) -> ChangedModule:
        """Return what one of `files` is as a module. Raises `Omitted`."""
        origin, content = self.files[path]
        try:
            source = importlib.util.decode_source(content)
        except (SyntaxError, UnicodeError, LookupError) as error:
            raise Omitted(path, f"the changed file cannot be decoded: {error}") from None
        if path == origin or self._released(origin) is None:
            return ChangedModule(path, module_name(path), source)
        changes_folder = posixpath.dirname(path) != posixpath.dirname(origin)
        if changes_folder and _RELATIVE_IMPORT.search(source):
            raise Omitted(path, f"its relative imports would still start from {origin}")
        return ChangedModule(path, module_name(origin), source, renamed_to=module_name(path))

    def _paths(self, diff: FileDiff) -> tuple[str | None, str | None]:
        """Return the file's old and new path in the release."""
        old, new = _locate(self._world, diff.old), _locate(self._world, diff.new)
        if not diff.old or not diff.new or diff.action in ("rename", "copy"):
            return old, new
        # It is one file, though `diff -u` may compare it with a backup or a copy elsewhere.
        known = [path for path in (new, old) if path and path.endswith(".py") and self._has(path)]
        path = known[0] if known else new or old
        return path, path

    def _delete(self, path: str) -> None:
        is_made_by_the_diff = self.files.pop(path, None) and self._released(path) is None
        if not is_made_by_the_diff:
            raise Omitted(path, "no verb deletes a module; it stays importable")

    def _current(self, path: str) -> _ChangedFile:
        if path in self.files:
            return self.files[path]
        content = self._released(path)
        if content is None:
            raise Omitted(path, "this release has no such file")
        return _ChangedFile(path, content)

    def _has(self, path: str) -> bool:
        return path in self.files or self._released(path) is not None

    def _released(self, path: str) -> bytes | None:
        tree = self._world.tree(_package(path))
        return tree.read(path) if tree and ".." not in path.split("/") and tree.has(path) else None


def _require_module_change(diff: FileDiff, path: str, keeps_path: bool) -> None:
    """Raise `Omitted` unless the diff shows a change to a file that a target can name."""
    if diff.action == "lone":
        raise Omitted(path, "the diff only names it; make the diff with `diff -ruN`")
    if keeps_path and not diff.hunks and diff.action == "change":
        raise Omitted(path, "its content does not change", is_loss=False)
    if not path.endswith(".py"):
        raise Omitted(path, "it is not Python source", is_loss=not path.endswith(".pyc"))
    if diff.action == "binary":
        raise Omitted(path, "the diff is binary")
    if diff.action == "link":
        raise Omitted(path, "it is a symbolic link")
    if not all(part.isidentifier() for part in path.removesuffix(".py").split("/")):
        raise Omitted(path, "no target can name this file")


def _locate(world: World, name: str | None) -> str | None:
    """Return the reading of a diff's path that fits the packages at hand best."""
    fits: dict[str, tuple[bool, bool]] = {}
    for path in _readings(name) if name else ():
        if tree := world.tree(_package(path)):
            fits[path] = (tree.has(path), bool(tree.listing(posixpath.dirname(path))))
    return max(fits, key=fits.__getitem__, default=None)


def _readings(name: str) -> list[str]:
    """Return a path with ever more of its leading folders removed, as by `patch -p`.

    `a/src/lib/m.py` gives itself, `src/lib/m.py` and `lib/m.py`. A file's name alone is a
    reading only if no more than git's `a/` or `b/` stands before it.
    """
    parts = name.split("/")
    may_be_top_level = len(parts) == 1 or (len(parts) == 2 and parts[0] in ("a", "b"))
    readings = []
    for index, first in enumerate(parts if may_be_top_level else parts[:-1]):
        if first in _BESIDE:
            break
        if _package(first).isidentifier():
            readings.append("/".join(parts[index:]))
    return readings


def _package(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")
