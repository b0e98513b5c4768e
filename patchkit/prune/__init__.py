"""Listing what the cache holds, and removing what is stale without disturbing a running process.

Layer: tools
"""

from __future__ import annotations

import contextlib
import fcntl
import marshal
import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from patchkit.hook import cache
from patchkit.hook.file_facts import OVERLAY_RECORD, files_hold
from patchkit.prune import ownership


@dataclass(frozen=True)
class Item:
    path: Path
    kind: str
    state: str  # "in use", "current" or "stale"
    paths: list[Path]  # what patchkit made of it, each folder after what it holds

    @property
    def bytes(self) -> int:
        total = 0
        for path in self.paths:
            with contextlib.suppress(OSError):
                status = path.lstat()
                total += 0 if stat.S_ISDIR(status.st_mode) else status.st_size
        return total


def items(folder: str) -> list[Item]:
    """Plans come first, since the others are current only for a current plan's sake."""
    building = any(map(_is_locked, _locks(folder)))
    needed: set[Path] = set()
    found = []
    for kind in cache.KINDS:
        for path in sorted(Path(folder, kind).glob("*")):
            if not (own := ownership.own_paths(kind, path)):
                continue
            is_temporary = ownership.is_temporary(path)
            if kind == "plans" and not is_temporary:
                needed.update(_needed_by(path, Path(folder)))
            state = "current" if path in needed or kind in ("releases", "checks") else "stale"
            if (is_temporary and building) or (kind == "overlays" and _is_locked(path)):
                state = "in use"
            found.append(Item(path, kind.removesuffix("s"), state, own))
    return found


def _needed_by(path: Path, folder: Path) -> Iterator[Path]:
    for variant in cache.variants(str(path)):
        try:
            facts = marshal.loads(variant)["facts"]
            current = files_hold(facts)
        except (ValueError, KeyError):
            current = True  # another Python's, or another patchkit's
            facts = {}
        if current:
            yield path
            inside = (Path(name).relative_to(folder) for _, name in facts if Path(name).is_relative_to(folder))
            yield from (folder.joinpath(*each.parts[:2]) for each in inside)


def remove(item: Item) -> bool:
    """False if a process uses it. Whatever patchkit did not make stays where it is, with its folders."""
    if item.state == "in use":
        return False
    # A process that starts meanwhile waits for this lock, and then finds that its overlay needs mending.
    with _locked(item.path) as ours:
        if item.kind == "overlay" and not ours:
            return False
        # An overlay's record goes last, so that a run which is interrupted can be repeated.
        for path in sorted(item.paths, key=lambda path: (path == item.path, path.name == OVERLAY_RECORD)):
            _delete(path)
    return True


def _delete(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
    elif not any(path.iterdir()):
        path.rmdir()


def remove_idle_locks(folder: str) -> None:
    """Those of plans that are gone. At worst, two processes then build the same plan at once."""
    for path in _locks(folder):
        with _locked(path) as ours, contextlib.suppress(OSError):
            if ours and not path.with_suffix("").exists():
                path.unlink()


def _locks(folder: str) -> list[Path]:
    return list(filter(ownership.is_plan_lock, Path(folder, "plans").glob("*.lock")))


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[bool]:
    with contextlib.ExitStack() as stack:
        try:
            descriptor = os.open(path, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            ours = True
        except OSError:
            ours = False
        yield ours


def _is_locked(path: Path) -> bool:
    with _locked(path) as ours:
        return not ours
