"""From a name, such as `module` or `module:Qualified.name`, to the object that it means."""

import sys

from patchkit.runtime import MISSING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def import_module(name: str) -> "Any":
    """`importlib.import_module`, without importing `importlib`."""
    __import__(name)
    return sys.modules[name]


def holder_of(reference: str) -> "tuple[Any, str]":
    """The object that has the last name of `module:Qualified.name`, and that name."""
    module, _, name = reference.partition(":")
    holder = import_module(module)
    while "." in name:
        step, _, name = name.partition(".")
        holder = getattr(holder, step)
    return holder, name


def resolve(reference: str) -> "Any":
    """What a reference names. As in `from a import b`, the `b` of `a:b` may be a submodule."""
    if ":" not in reference:
        return import_module(reference)
    holder, name = holder_of(reference)
    value = getattr(holder, name, MISSING)
    if value is not MISSING:
        return value
    if hasattr(holder, "__path__"):
        __import__(holder.__name__, fromlist=[name])
    return getattr(holder, name)


def as_called_by(member: "Any", old_name: bool) -> "Any":
    """The one of a function's twins that its old name, or its current name, stands for.

    When `wait_ms(ms)` became `wait(s)`, only the name tells what `(2)` means. So `signature` makes
    two functions, and each has both in `patchkit_twins`. Anything else is returned as it is.
    """
    is_function = type(member) is type(import_module)
    twins = getattr(member, "patchkit_twins", None) if is_function else None
    if twins is None:
        return member
    by_current_name, by_old_name = twins
    if member is not by_current_name and member is not by_old_name:
        return member  # a decorator has copied the attribute to its wrapper
    return by_old_name if old_name else by_current_name
