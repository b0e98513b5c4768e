"""Listing what the cache holds, and removing what is stale without disturbing a running process."""

from __future__ import annotations

import contextlib
import fcntl
import marshal
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from patchkit import cache
from patchkit.witness import files_hold


@dataclass(frozen=True)
class Item:
    path: Path
    kind: str
    state: str  # "in use", "current" or "stale"
    bytes: int


def items(folder: str) -> list[Item]:
    """Plans come first, since the others are current only for a current plan's sake."""
    paths = {kind: sorted(Path(folder, kind).glob("*")) for kind in cache.KINDS}
    building = any(_is_locked(path) for path in Path(folder, "plans").glob("*.lock"))
    needed: set[Path] = set()
    found = []
    for kind in cache.KINDS:
        for path in paths[kind]:
            if path.suffix == ".lock":
                continue
            if kind == "plans" and path.suffix != ".tmp":
                needed.update(_needed_by(path, Path(folder)))
            state = "current" if path in needed or kind in ("releases", "checks") else "stale"
            if (path.suffix == ".tmp" and building) or (kind == "overlays" and _is_locked(path)):
                state = "in use"
            found.append(Item(path, kind.removesuffix("s"), state, _size(path)))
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
    """False if a process uses it."""
    if item.state == "in use":
        return False
    with _locked(item.path) as ours:
        if item.kind == "overlay" and not ours:
            return False
        # Renamed first, so that nobody finds it half deleted.
        doomed = item.path.with_name(f"{item.path.name}.{os.urandom(6).hex()}.tmp")
        with contextlib.suppress(FileNotFoundError):
            item.path.rename(doomed)
    if doomed.is_dir() and not doomed.is_symlink():
        shutil.rmtree(doomed, ignore_errors=True)
    else:
        doomed.unlink(missing_ok=True)
    return True


def remove_idle_locks(folder: str) -> None:
    """Those of plans that are gone. At worst, two processes then build the same plan at once."""
    for path in Path(folder, "plans").glob("*.lock"):
        with _locked(path) as ours, contextlib.suppress(OSError):
            if ours and not path.with_suffix("").exists():
                path.unlink()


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


def _size(path: Path) -> int:
    files = [os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names] or [str(path)]
    total = 0
    for file in files:
        with contextlib.suppress(OSError):
            total += os.lstat(file).st_size
    return total
