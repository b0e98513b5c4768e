"""What a diff's files mean for a release: changed modules, and what has to be left out."""

from __future__ import annotations

import importlib.util
import re
from dataclasses import dataclass

from patchkit.adopt import unified
from patchkit.adopt.drafts import Change, Omission
from patchkit.adopt.unified import FileDiff
from patchkit.surface.tree import module_name
from patchkit.surface.world import World

# Folders beside a package in its repository. Something of the same name may well be importable.
_BESIDE = {"test", "tests", "docs", "examples", "benchmarks", "tools", "scripts"}


@dataclass(frozen=True)
class _File:
    origin: str  # its path in the release, or a new file's first path
    content: bytes


def packages(files: list[FileDiff]) -> set[str]:
    """Names that may be those of the packages changed."""
    return {_package(path) for each in files for name in (each.old, each.new) for path in _readings(name)}


def _readings(name: str | None) -> list[str]:
    """A path with ever more of its leading folders removed, as by `patch -p`."""
    parts = (name or "").split("/")
    last = max(len(parts) - 1, 1) if len(parts) > 2 or parts[0] not in ("a", "b") else len(parts)
    paths = ["/".join(parts[at:]) for at in range(last) if name and not _BESIDE & set(parts[: at + 1])]
    return [path for path in paths if _package(path).isidentifier()]


def _package(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


def _read(world: World, path: str) -> bytes | None:
    tree = world.tree(_package(path))
    return tree.read(path) if tree and ".." not in path.split("/") and tree.has(path) else None


def _locate(world: World, name: str | None) -> str | None:
    def depth(path: str) -> int:
        tree = world.tree(_package(path))
        return 2 * tree.has(path) + bool(tree.listing(path.rpartition("/")[0])) if tree else -1

    return max((path for path in _readings(name) if depth(path) >= 0), key=depth, default=None)


def is_relevant(files: list[FileDiff], world: World) -> bool:
    return any(_locate(world, name) for each in files for name in (each.old, each.new))


def changes(files: list[FileDiff], world: World) -> tuple[list[Change], list[Omission]]:
    """A series of commits may change, rename or delete a file that an earlier one made."""
    state: dict[str, _File] = {}
    omissions: list[Omission] = []
    for each in files:
        omissions += _take(each, world, state)
    found = []
    for path, file in state.items():
        original = _read(world, file.origin)
        try:
            source = importlib.util.decode_source(file.content)
        except (SyntaxError, UnicodeError, LookupError) as error:
            omissions.append(Omission(path, f"the changed file cannot be decoded: {error}"))
            continue
        if original is None or path == file.origin:
            found.append(Change(path, module_name(path), source))
        elif path.rpartition("/")[0] != file.origin.rpartition("/")[0] and re.search(r"(?m)^\s*from \.", source):
            omissions.append(Omission(path, f"its relative imports would still start from {file.origin}"))
        else:
            found.append(Change(path, module_name(file.origin), source, module_name(path)))
    return found, omissions


def _take(diff: FileDiff, world: World, state: dict[str, _File]) -> list[Omission]:
    old, new = _locate(world, diff.old), _locate(world, diff.new)
    if diff.old and diff.new and diff.action not in ("rename", "copy"):
        # `diff -u` may compare a file with a backup or with a copy elsewhere.
        known = [path for path in (new, old) if path and (path in state or _read(world, path) is not None)]
        old = new = next((path for path in known if path.endswith(".py")), new or old)
    path = new or old
    if path is None:
        name = re.sub(r"^[ab]/", "", diff.new or diff.old or "")
        return [Omission(name, "it is outside the packages at hand", is_loss=False)]
    if diff.action == "lone":
        return [Omission(path, "the diff only names it; make the diff with `diff -ruN`")]
    if old == new and not diff.hunks and not diff.action:
        return [Omission(path, "its content does not change", is_loss=False)]
    if not path.endswith(".py"):
        return [Omission(path, "it is not Python source", is_loss=not path.endswith(".pyc"))]
    if diff.action in ("binary", "link"):
        return [Omission(path, "the diff is binary" if diff.action == "binary" else "it is a symbolic link")]
    if not all(part.isidentifier() for part in path[:-3].split("/")):
        return [Omission(path, "no target can name this file")]
    if new is None:
        if state.pop(path, None) and _read(world, path) is None:
            return []
        return [Omission(path, "no verb deletes a module; it stays importable")]
    if old is None:
        if diff.old:
            return [Omission(path, "it comes from a file outside the packages at hand")]
        before = _File(path, b"")
    elif old in state:
        before = state[old]
    elif (content := _read(world, old)) is not None:
        before = _File(old, content)
    else:
        return [Omission(old, "this release has no such file")]
    if old != new and (new in state or _read(world, new) is not None):
        return [Omission(path, "the diff creates it, but this release has it already")]
    content, rejected = unified.apply(diff.hunks, before.content)
    if old != new or len(rejected) < len(diff.hunks):
        if old and diff.action == "rename":
            state.pop(old, None)
        state[new] = _File(new if diff.action == "copy" else before.origin, content)
    return [Omission(path, f"the hunk at line {hunk.line} of the diff {reason}") for hunk, reason in rejected]
