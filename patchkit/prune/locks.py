"""The locks that processes hold: on an overlay that they use, and on a plan that they build."""

from __future__ import annotations

import contextlib
import fcntl
import os
from collections.abc import Iterator
from pathlib import Path

from patchkit.prune import ownership


def plan_locks(folder: str) -> list[Path]:
    """Return the lock files of a cache folder's plans."""
    return [path for path in Path(folder, "plans").glob("*.lock") if ownership.is_plan_lock(path)]


@contextlib.contextmanager
def try_to_lock(path: Path) -> Iterator[bool]:
    """Lock a file or folder against all others, without waiting. Yield whether that succeeded."""
    with contextlib.ExitStack() as stack:
        try:
            descriptor = os.open(path, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            has_lock = True
        except OSError:
            has_lock = False
        yield has_lock


def is_locked(path: Path) -> bool:
    """Whether a process holds a lock on a path. If that cannot be told, it is taken to."""
    with try_to_lock(path) as has_lock:
        return not has_lock
