"""What the standard library gives to star imports and to subclasses, asked of the running interpreter."""

from __future__ import annotations

import functools
import importlib
import sys

from patchkit.surface.targets import Target

# Modules that are harmless to import.
INSPECTED = {"abc", "builtins", "collections", "collections.abc", "contextlib", "enum", "itertools", "typing"}
INSPECTED |= {"argparse", "ast", "ctypes", "dataclasses", "errno", "functools", "io", "json", "logging", "math"}
INSPECTED |= {"operator", "os.path", "multiprocessing", "re", "stat", "string", "threading", "types", "weakref"}
MISSING = object()


def is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


@functools.cache
def _as_base(module: str, name: str) -> object:
    """Two functions stand in class statements as if they were classes."""
    value = getattr(importlib.import_module(module), name, MISSING)
    return value("Sample", {} if name == "TypedDict" else []) if _makes_classes(module, name) else value  # type: ignore[operator]


def _makes_classes(module: str, name: str) -> bool:
    return module == "typing" and name in ("NamedTuple", "TypedDict")


def has(target: Target) -> bool:
    if not target.path:
        return True
    value = _as_base(target.module, target.path[0])
    for name in target.path[1:]:
        if value is MISSING:
            break
        # An enum's `name` and `value` raise when they are asked of the class.
        hidden = (vars(each)[name] for each in getattr(value, "__mro__", ()) if name in vars(each))
        value = getattr(value, name, next(hidden, MISSING))
    return value is not MISSING


def exports(module: str, name: str) -> bool:
    loaded = importlib.import_module(module)
    return name in loaded.__all__ if hasattr(loaded, "__all__") else name[0] != "_" and hasattr(loaded, name)
