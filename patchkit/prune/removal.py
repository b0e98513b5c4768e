"""Deleting entries of the cache. What patchkit did not make stays, with the folders around it."""

from __future__ import annotations

import contextlib
from pathlib import Path

from patchkit.hook import overlay
from patchkit.prune import locks
from patchkit.prune.inventory import CacheEntry


def remove(entry: CacheEntry) -> bool:
    """Delete an entry, unless a process uses it. Return whether it was deleted."""
    if entry.state == "in use":
        return False
    # A process that starts meanwhile waits for this lock, and then mends or rebuilds its overlay.
    with locks.try_to_lock(entry.path) as has_lock:
        if entry.kind == "overlay" and not has_lock:
            return False
        # An overlay's record outlasts what it lists, so that an interrupted run can be repeated.
        last = [entry.path / overlay.RECORD, entry.path]
        for path in entry.own_paths:
            if path not in last:
                _delete(path)
        for path in last:
            if path in entry.own_paths:
                _delete(path)
    return True


def _delete(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
    elif not any(path.iterdir()):
        path.rmdir()


def remove_idle_locks(folder: str) -> None:
    """Delete the locks of plans that are gone. At worst, two processes then build one plan."""
    for lock_file in locks.plan_locks(folder):
        plan_file = lock_file.with_suffix("")
        with locks.try_to_lock(lock_file) as has_lock, contextlib.suppress(OSError):
            if has_lock and not plan_file.exists():
                lock_file.unlink()
