"""Reaching into finished classes: adding members, and meeting subclasses as they are made."""

from __future__ import annotations

import abc
import functools
import sys
from collections.abc import Callable
from types import MethodType
from typing import Any

from patchkit import PatchError
from patchkit.runtime.catalogued import optional

MISSING: Any = object()
Visit = Callable[[type], None]
_visits: list[tuple[type, Visit]] = []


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


def on_subclasses(
    base: type, visit: Visit, may_fail: bool = False, made_later: Callable[[Visit], Visit] | None = None
) -> None:
    """Visit every subclass, those that exist and those to come. `made_later(visit)` also sees the latter.

    With `may_fail`, a visit that raises leaves its subclass as it is, so that its module still imports.
    """
    if may_fail:
        visit = functools.partial(_visit_if_possible, visit)
    _visits.append((base, visit))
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
            made_later(visit)(cls)

    put(base, "__init_subclass__", classmethod(__init_subclass__))


def _visit_if_possible(visit: Visit, cls: type) -> None:
    with optional(f"an entry for {cls.__qualname__}"):
        visit(cls)


def revisit(cls: type) -> None:
    """Repeat the visits of a class whose members have changed."""
    for base, visit in list(_visits):
        if base in cls.__mro__:
            visit(cls)


def is_class(value: object, purpose: str) -> bool:
    """False for None, which upstream puts in the place of a class that needs a missing library."""
    if value is not None and not isinstance(value, type):
        raise PatchError(
            f"{purpose} needs a class, and its target turned out to be a {type(value).__name__}.\n"
            "  next: target the class of that object, or bound the patch with `when`"
        )
    return value is not None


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
        is_lost_option = hasattr(type(found), "gives_way")
        if found is not MISSING and not is_default and not is_lost_option:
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
