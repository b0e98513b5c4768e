"""Overlays: a mirror of a package in the cache, with the patched files in their places.

vLLM and torch read their own source, so code that changes has to be imported from real files.
Most other files of the mirror are links to upstream's.

    this module   holding an overlay while it is used, and checking that it is whole
    importing     the specs of its modules
    guard         noticing when it changes under a running process
    making        making one for a plan, or mending one, by means of:
      layout        what it must hold
      mending       making a folder hold that
      bytecode      compiling its patched files
"""

import fcntl
import os

from patchkit.hook import cache, disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patchkit.hook.file_facts import FactCheck
    from patchkit.hook.plans.format import OverlayRecord, OverlayState

RECORD = ".patchkit-overlay"  # the file at the root of each overlay that has its `OverlayRecord`

# A process holds a shared lock on the root of each overlay that it uses, until it ends. That keeps
# `cache prune` away, and tells a process that mends the overlay to be careful.
_lock_descriptors: "dict[str, int]" = {}


def hold_if(root: str, is_wanted: "Callable[[], bool]") -> bool:
    """Hold an overlay if it exists and `is_wanted()`, which is asked while it cannot be pruned."""
    was_held = root in _lock_descriptors
    if not _hold(root):
        return False
    if is_wanted():
        return True
    if not was_held:
        os.close(_lock_descriptors.pop(root))
    return False


def _hold(root: str) -> bool:
    """Take the shared lock. False if the overlay is gone."""
    if root not in _lock_descriptors:
        try:
            _lock_descriptors[root] = os.open(root, os.O_RDONLY)
        except OSError:
            return False
    try:
        fcntl.flock(_lock_descriptors[root], fcntl.LOCK_SH)
    except OSError:
        pass  # a file system without locks; pruning cannot lock it either, and so leaves it
    return True


def is_used_by_others(root: str) -> bool:
    """Whether another process holds an overlay. This one holds it from now on."""
    if not _hold(root):
        return False
    try:
        fcntl.flock(_lock_descriptors[root], fcntl.LOCK_EX | fcntl.LOCK_NB)
        return False
    except OSError as error:
        return isinstance(error, BlockingIOError)
    finally:
        _hold(root)  # the attempt has replaced the shared lock, or dropped it


def is_whole(state: "OverlayState", check: "FactCheck") -> bool:
    """Whether an overlay needs no mending. Stray files need none while another process uses it."""
    if not check.passes(state["facts"]):
        return False
    return not state["has_strays"] or is_used_by_others(state["root"])


def read_record(root: str) -> "OverlayRecord | None":
    """Return what patchkit last put into an overlay. None if the record is missing or damaged."""
    record: OverlayRecord | None = cache.unseal(disk.read(os.path.join(root, RECORD)))
    return record


def is_mirror_link(path: str) -> bool:
    """Whether a path is a link such as patchkit makes: absolute, and to a file of the same name."""
    if not os.path.islink(path):
        return False
    destination = os.readlink(path)
    return os.path.isabs(destination) and os.path.basename(destination) == os.path.basename(path)
