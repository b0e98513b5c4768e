"""Finding upstream's own modules, by asking the other finders on sys.meta_path.

Some of those finders ask patchkit in turn, so each question is noted while it is open.
"""

import _imp
import os
import sys
from _thread import get_ident

from patchkit import PatchError, _watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    from patchkit.hook.plans.format import Plan

    SearchPath = Sequence[str] | None  # the parent's `__path__`; None for a top-level name

overlaid_packages: "set[str]" = set()  # their loaded modules point at an overlay, not at upstream
_open_questions: "set[tuple[int, str, int]]" = set()  # thread, module, and the finder's id
_wanted_unpatched: "set[tuple[int, str]]" = set()  # thread and module


def ask_other_finders(
    name: str, path: "SearchPath", target: "ModuleType | None" = None
) -> "ModuleSpec | None":
    """Return the first spec that another finder has. One that is being asked already is skipped."""
    _imp.acquire_lock()  # as the import system does for finders
    try:
        for finder in list(sys.meta_path):
            question = (get_ident(), name, id(finder))
            is_askable = finder is not _watcher and hasattr(finder, "find_spec")
            if not is_askable or question in _open_questions:
                continue
            _open_questions.add(question)
            try:
                spec = finder.find_spec(name, path, target)
            finally:
                _open_questions.discard(question)
            if spec is not None:
                return spec
        return None
    finally:
        _imp.release_lock()


def find_unpatched(
    name: str, path: "SearchPath" = None, target: "ModuleType | None" = None
) -> "ModuleSpec | None":
    """Ask the other finders, and have patchkit's own keep quiet if they ask it for this package."""
    _wanted_unpatched.add((get_ident(), name))
    try:
        return ask_other_finders(name, path, target)
    finally:
        _wanted_unpatched.discard((get_ident(), name))


def is_wanted_unpatched(name: str) -> bool:
    """Whether this thread is in the middle of `find_unpatched` for a module."""
    return (get_ident(), name) in _wanted_unpatched


def locate(package: str) -> "str | None":
    """Return the folder or file of a top-level name: "" if it is built in, None if it is absent."""
    spec = _package_spec(package)
    if spec is None:
        return None
    locations = _locations(spec)
    return locations[0] if locations else ""


def portions(package: str) -> "list[str]":
    """Like `locate`, but return every folder of a namespace package."""
    spec = _package_spec(package)
    return _locations(spec) if spec else []


def _package_spec(package: str) -> "ModuleSpec | None":
    spec = getattr(sys.modules.get(package), "__spec__", None)
    if spec is None or package in overlaid_packages:
        spec = find_unpatched(package)
    return spec


def _locations(spec: "ModuleSpec") -> "list[str]":
    folders = spec.submodule_search_locations
    if not spec.has_location or not spec.origin:
        paths = [folder for folder in folders or () if os.path.isdir(folder)]
    elif folders is None:
        paths = [spec.origin]
    else:
        paths = [os.path.dirname(spec.origin)]
    return list(dict.fromkeys(_outside_overlay(os.path.abspath(path)) for path in paths))


def _outside_overlay(path: str) -> str:
    """Return upstream's path for one in an overlay, and any other path as it is.

    A program that puts its package's parent folder on sys.path leads into the overlay.
    """
    cache_folder, _, rest = path.rpartition("/overlays/")
    if not cache_folder:
        return path
    from patchkit.hook.overlay import read_record

    name, _, inside = rest.partition("/")
    record = read_record(f"{cache_folder}/overlays/{name}")
    return os.path.join(record["base"], inside) if record else path


def require_origin(spec: "ModuleSpec", plan: "Plan", path: str) -> None:
    """Raise PatchError unless the import system chose the file that the patches were made for.

    `path` names that file as the plan does: "lib/m.py", or "lib.py" for a lone module.
    """
    inside = path.partition("/")[2]
    originals = plan["portions"]
    if inside:
        originals = [os.path.join(portion, inside) for portion in originals]
    accepted = [*originals, os.path.join(plan["overlay"], path)] if plan["overlay"] else originals
    origin = spec.origin or ""
    if origin in accepted:
        return
    if os.path.realpath(_outside_overlay(origin)) in map(os.path.realpath, accepted):
        return
    original = next(filter(os.path.exists, originals), originals[0])
    raise PatchError(
        f"{spec.name} would be loaded from {spec.origin}, "
        f"but its patches were made for {original}.\n"
        "  next: remove the copy that should not be imported"
    )
