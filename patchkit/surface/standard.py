"""What the standard library gives to star imports and to subclasses, asked of this interpreter."""

from __future__ import annotations

import functools
import importlib
import sys
import typing

from patchkit.surface.targets import Target

# The modules that are asked, since they are harmless to import. The rest count as unknown.
INSPECTED = {"abc", "builtins", "collections", "collections.abc", "contextlib", "enum", "itertools"}
INSPECTED |= {"argparse", "ast", "ctypes", "dataclasses", "errno", "functools", "io", "json"}
INSPECTED |= {"logging", "math", "multiprocessing", "operator", "os.path", "re", "stat", "string"}
INSPECTED |= {"threading", "types", "typing", "weakref"}
_MISSING = object()


class _SampleTuple(typing.NamedTuple):
    pass


class _SampleDict(typing.TypedDict):
    pass


# Two functions of `typing` are written as bases. A sample shows what they give to a class.
_SAMPLES = {("typing", "NamedTuple"): _SampleTuple, ("typing", "TypedDict"): _SampleDict}


def is_standard(module: str) -> bool:
    """Whether a dotted module name lies in the standard library."""
    return module.partition(".")[0] in sys.stdlib_module_names


def has(target: Target) -> bool:
    """Whether a target in one of the INSPECTED modules exists."""
    if not target.path:
        return True
    value = _top_level(target.module, target.path[0])
    for name in target.path[1:]:
        if value is _MISSING:
            break
        value = _attribute(value, name)
    return value is not _MISSING


def is_of_the_metaclass(cls: Target, name: str) -> bool:
    """Whether a class of those modules has a method that its objects lack, as `ABC.register`."""
    owner = _top_level(cls.module, cls.name) if cls.module in INSPECTED and cls.path else None
    if not isinstance(owner, type) or any(name in vars(base) for base in owner.__mro__):
        return False
    return callable(getattr(type(owner), name, None))


def exports(module: str, name: str) -> bool:
    """Whether a star import of one of the INSPECTED modules binds a name."""
    loaded = importlib.import_module(module)
    if hasattr(loaded, "__all__"):
        return name in loaded.__all__
    return not name.startswith("_") and hasattr(loaded, name)


@functools.cache
def _top_level(module: str, name: str) -> object:
    return _SAMPLES.get((module, name)) or getattr(importlib.import_module(module), name, _MISSING)


def _attribute(owner: object, name: str) -> object:
    # An enum's `name` and `value` raise when they are asked of the class.
    in_classes = (vars(cls)[name] for cls in getattr(owner, "__mro__", ()) if name in vars(cls))
    return getattr(owner, name, next(in_classes, _MISSING))
