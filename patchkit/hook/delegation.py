"""Asking the other finders on sys.meta_path, some of which ask patchkit in turn."""

import _imp
import sys
from _thread import get_ident

from patchkit import _watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType

_asked: set[tuple[int, str, int]] = set()
_unpatched: set[tuple[int, str]] = set()


def wanted_unpatched(name: str) -> bool:
    """Whether this thread is in the middle of looking for upstream's own copy of a module."""
    return (get_ident(), name) in _unpatched


def ask_others(
    name: str, path: "Sequence[str] | None", target: "ModuleType | None" = None, *, unpatched: bool = False
) -> "ModuleSpec | None":
    thread = get_ident()
    if unpatched:
        _unpatched.add((thread, name))
    _imp.acquire_lock()  # as the import system does for finders
    try:
        for finder in list(sys.meta_path):
            key = (thread, name, id(finder))
            if finder is _watcher or key in _asked or not hasattr(finder, "find_spec"):
                continue
            _asked.add(key)
            try:
                spec = finder.find_spec(name, path, target)
            finally:
                _asked.discard(key)
            if spec is not None:
                return spec
        return None
    finally:
        _imp.release_lock()
        if unpatched:
            _unpatched.discard((thread, name))
