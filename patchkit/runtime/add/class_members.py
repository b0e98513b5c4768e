"""Adding a member to a class, while its body runs or once it is finished."""

from __future__ import annotations

import abc
from collections.abc import Callable

from patchkit.runtime import MISSING
from patchkit.runtime.classes import descendants, holder_of_new_members, lookup, put

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def lacks(name: str, body: dict[str, Any], *bases: Any) -> bool:
    """Whether a class that is being made has no such member so far, other than `object`'s."""
    for base in bases:
        cls = getattr(base, "__origin__", base)  # `Base[T]` is no class
        for ancestor in getattr(cls, "__mro__", ()):
            if ancestor is not object and name in vars(ancestor):
                return False
    return name not in body


def extend(cls: type, name: str) -> Callable[[type], type]:
    """A class decorator that moves the body's members to `cls`, unless that has `name` already."""

    def decorate(body: type) -> type:
        if _has_member(cls, name):
            return cls
        for key, member in vars(body).items():
            is_dunder = key.startswith("__") and key.endswith("__")
            if key == name or (not is_dunder and lookup(cls, key) is MISSING):
                put(holder_of_new_members(cls), key, member)
                _redirect_super(member, body, cls)
                if hasattr(type(member), "__set_name__"):
                    member.__set_name__(cls, key)
        for affected in [cls, *descendants(cls)]:
            abc.update_abstractmethods(affected)
        return cls

    return decorate


def _has_member(cls: type, name: str) -> bool:
    member = lookup(cls, name)
    if member is MISSING or member is vars(object).get(name, MISSING):
        return False
    if name == "__hash__" and member is None:
        return False  # Python puts that in a class that defines `__eq__`
    return not hasattr(type(member), "gives_way")  # as `lost_options.LostOption` does


def _redirect_super(member: Any, body: type, cls: type) -> None:
    """Point the `__class__` cell, which `super()` reads, at the method's new class."""
    for cell in getattr(member, "__closure__", None) or ():
        try:
            if cell.cell_contents is body:
                cell.cell_contents = cls
        except ValueError:
            continue  # the cell is empty
    for attribute in ("__func__", "__wrapped__", "fget", "fset", "func"):
        if callable(inner := getattr(member, attribute, None)):
            _redirect_super(inner, body, cls)
