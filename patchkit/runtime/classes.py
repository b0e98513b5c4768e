"""Reaching into finished classes: adding members, and meeting subclasses as they are made."""

from __future__ import annotations

import abc
import functools
import sys
from collections.abc import Callable
from types import MethodType
from typing import Any

MISSING: Any = object()


def lookup(cls: type, name: str) -> Any:
    """A class's member as it is stored, without running descriptors."""
    return next((vars(each)[name] for each in cls.__mro__ if name in vars(each)), MISSING)


def bind(function: Callable[..., Any], receiver: object) -> Callable[..., Any]:
    """A bound method, or under torch.compile a partial.

    The compiler cannot trace MethodType, and after a graph break it fetches a bound method again by its name, which
    on this receiver may mean another function.
    """
    if getattr(sys.modules.get("torch.compiler"), "is_dynamo_compiling", bool)():
        return functools.partial(function, receiver)
    return MethodType(function, receiver)


def put(cls: type, name: str, value: object) -> None:
    """Set a member, past any metaclass that guards its classes against assignment."""
    try:
        type.__setattr__(cls, name, value)
    except TypeError:
        setattr(cls, name, value)


def outside_protocol(cls: type) -> type:
    """Where a new member of `cls` goes. In a protocol itself it would be one more thing that `isinstance` demands."""
    if not vars(cls).get("_is_protocol"):
        return cls
    if "_patchkit_annex" not in vars(cls.__bases__[-1]):
        # `typing` collects a protocol's members from every base but those of this name.
        cls.__bases__ += (type("Protocol", (), {"__slots__": (), "_patchkit_annex": True}),)
    return cls.__bases__[-1]


def on_subclasses(base: type, visit: Callable[[type], None], made_later: Callable[[type], None] | None = None) -> None:
    """Visit every subclass, those that exist and those to come. `made_later` also sees the latter."""
    for cls in descendants(base):
        visit(cls)
    if is_struct(base):
        # In __init_subclass__ a struct is half made, and reading its fields crashes the interpreter.
        put(base, "_patchkit_visits", (*vars(base).get("_patchkit_visits", ()), visit))
        return
    own = vars(base).get("__init_subclass__")

    def __init_subclass__(cls: Any, /, **keywords: object) -> None:
        (own.__get__(None, cls) if own else super(base, cls).__init_subclass__)(**keywords)  # type: ignore[arg-type]
        visit(cls)
        if made_later:
            made_later(cls)

    put(base, "__init_subclass__", classmethod(__init_subclass__))


def is_struct(cls: type) -> bool:
    """Whether it is a msgspec struct that was given `struct_metaclass`."""
    return hasattr(type(cls), "patchkit_construct")


def descendants(base: type) -> list[type]:
    """Every subclass, each after its parents."""
    found: dict[type, None] = {}
    pending = [base]
    while pending:
        children: list[type] = type.__subclasses__(pending.pop())
        fresh = [cls for cls in children if cls not in found]
        found.update(dict.fromkeys(fresh))
        pending += fresh
    return sorted(found, key=lambda cls: len(cls.__mro__))


def extend(cls: type, name: str) -> Callable[[type], type]:
    """A class decorator: move the body's members to `cls`, unless that turns out to have `name`."""

    def decorate(body: type) -> type:
        found = lookup(cls, name)
        # Every class has the defaults of `object`, and one that defines `__eq__` has None for its hash.
        is_default = found is vars(object).get(name, MISSING) or (name == "__hash__" and found is None)
        if found is not MISSING and not is_default:
            return cls
        for key, member in vars(body).items():
            if key == name or (lookup(cls, key) is MISSING and not (key.startswith("__") and key.endswith("__"))):
                put(outside_protocol(cls), key, member)
                _rehome(member, body, cls)
                if hasattr(type(member), "__set_name__"):
                    member.__set_name__(cls, key)
        for each in [cls, *descendants(cls)]:
            abc.update_abstractmethods(each)
        return cls

    return decorate


def _rehome(member: Any, body: type, cls: type) -> None:
    """Point the `__class__` cell, which `super()` reads, at the class that the method now belongs to."""
    for cell in getattr(member, "__closure__", None) or ():
        try:
            if cell.cell_contents is body:
                cell.cell_contents = cls
        except ValueError:
            continue
    for attribute in ("__func__", "__wrapped__", "fget", "fset", "func"):
        if callable(inner := getattr(member, attribute, None)):
            _rehome(inner, body, cls)
