"""The entries of a cache folder, and whether each is still needed."""

from __future__ import annotations

import contextlib
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from patchkit.hook import cache, plans
from patchkit.hook.file_facts import files_hold
from patchkit.prune import locks, ownership

EntryState = Literal["in use", "current", "stale"]

_NEVER_STALE = ("releases", "checks")  # the kinds that depend on no plan


@dataclass(frozen=True)
class CacheEntry:
    """A file or folder directly inside one of the cache's subfolders."""

    path: Path
    kind: str  # the subfolder's name in the singular, such as "overlay"
    state: EntryState
    own_paths: list[Path]  # what patchkit made of it, each folder after what it holds

    def size(self) -> int:
        """Return the bytes of its files and links."""
        total = 0
        for path in self.own_paths:
            with contextlib.suppress(OSError):
                status = path.lstat()
                if not stat.S_ISDIR(status.st_mode):
                    total += status.st_size
        return total


def entries_of(folder: str) -> list[CacheEntry]:
    """Return patchkit's own entries in a cache folder, by kind and then by name."""
    is_building = any(map(locks.is_locked, locks.plan_locks(folder)))
    needed: set[Path] = set()
    entries = []
    for kind in cache.KINDS:  # plans come first, and they tell which other entries are needed
        for path in sorted(Path(folder, kind).glob("*")):
            own_paths = ownership.own_paths(kind, path)
            if not own_paths:
                continue
            is_temporary = cache.is_temporary(path.name)
            if kind == "plans" and not is_temporary:
                needed |= _needed_for(path, Path(folder))
            state: EntryState
            if (is_temporary and is_building) or (kind == "overlays" and locks.is_locked(path)):
                state = "in use"
            elif path in needed or kind in _NEVER_STALE:
                state = "current"
            else:
                state = "stale"
            entries.append(CacheEntry(path, kind.removesuffix("s"), state, own_paths))
    return entries


def _needed_for(plan_file: Path, folder: Path) -> set[Path]:
    """Return the entries that a file's current plans rest on, and the file itself if it has any."""
    needed = set()
    for variant in plans.variants(str(plan_file)):
        try:
            facts = plans.decode(variant)["facts"]
            if not files_hold(facts):
                continue
        except (ValueError, KeyError):
            facts = {}  # another Python's or another patchkit's, which may well be current
        needed.add(plan_file)
        for _, argument in facts:
            if Path(argument).is_relative_to(folder):
                kind_and_name = Path(argument).relative_to(folder).parts[:2]
                needed.add(folder.joinpath(*kind_and_name))
    return needed
