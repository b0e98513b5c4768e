"""What every alias in a class has in common: staying out of the way of code that does not use it."""

from __future__ import annotations

import functools
import sys
from typing import Any

from patchkit.runtime import probes, usage
from patchkit.runtime.classes import MISSING, lookup, outside_protocol, put


class ClassAlias:
    """A descriptor for `name`, which upstream's class `home` lacks, or which a subclass of it lacks.

    `module` is upstream's. An alias that is `outside_only` comes from the catalogue: upstream never sees it, and it
    gives way to whatever else the name means on an object.
    """

    is_old_name = True  # False in an old subclass, where the alias supplies the name that upstream calls

    def __init__(self, home: Any, name: str, module: str, outside_only: bool) -> None:
        self.home, self.name, self.module, self.outside_only = home, name, module, outside_only

    def install(self) -> None:
        put(outside_protocol(self.home), self.name, self)
        if self.is_old_name and not isinstance(lookup(self.home, "__dir__"), _Listing):
            holder = outside_protocol(self.home)
            put(holder, "__dir__", _Listing(holder))

    def read(self, instance: Any, owner: Any) -> Any:
        raise NotImplementedError

    def stands_for(self, override: str) -> bool:
        """Whether it gives upstream's calls to an old override of that name."""
        return False

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        owner = type(instance) if owner is None else owner
        if not self.is_old_name:
            return self.read(instance, owner)
        is_hidden = probes.is_hidden(self.module, self.name, self.outside_only)
        if is_hidden or self.outside_only:
            own = self.without_alias(instance, owner)
            if own is not MISSING:
                return own
        if is_hidden:
            raise self.absent(instance, owner)
        if instance is None and probes.is_walk(self.module, self.name):
            return self  # dir() of a class lists the name, so it must be there. This is neither a method nor a value
        if usage.FILE:
            usage.record(f"{self.home.__module__}:{self.home.__qualname__}.{self.name}")
        return self.read(instance, owner)

    def absent(self, instance: object, owner: type) -> AttributeError:
        subject = f"type object {owner.__name__!r}" if instance is None else f"{owner.__name__!r} object"
        return AttributeError(f"{subject} has no attribute {self.name!r}")

    def without_alias(self, instance: Any, owner: Any) -> Any:
        """What the name would give if there were no alias, or MISSING."""
        if self.name in getattr(instance, "__dict__", ()):
            return instance.__dict__[self.name]
        member = self._shadowed(owner)
        if member is not MISSING:
            return member.__get__(instance, owner) if hasattr(type(member), "__get__") else member
        if instance is None or not _has_fallback(owner):
            return MISSING
        try:
            return owner.__getattr__(instance, self.name)
        except (AttributeError, RecursionError):  # the latter if it only looks the name up again
            return MISSING

    def _shadowed(self, owner: Any) -> Any:
        """A member of this name in a class that comes later, unless that member is an old override."""
        position = _shadowed_at(owner, self.home, self.name)
        return vars(owner.__mro__[position])[self.name] if position else MISSING

    def is_bypassed(self, instance: object) -> bool:
        """Whether the assignment or deletion under way is of an attribute that only shares the alias's name."""
        if not (self.outside_only and self.is_old_name):
            return False
        return (
            self.name in getattr(instance, "__dict__", ())
            or self._shadowed(type(instance)) is not MISSING
            or probes.is_upstream_writing(self.module, self.name)
        )

    def set_without_alias(self, instance: object, value: object) -> None:
        member = self._shadowed(type(instance))
        if hasattr(type(member), "__set__"):
            member.__set__(instance, value)
        elif hasattr(instance, "__dict__"):
            instance.__dict__[self.name] = value
        else:
            raise self.absent(instance, type(instance))

    def delete_without_alias(self, instance: object) -> None:
        member = self._shadowed(type(instance))
        if hasattr(type(member), "__delete__"):
            member.__delete__(instance)
        elif getattr(instance, "__dict__", {}).pop(self.name, MISSING) is MISSING:
            raise self.absent(instance, type(instance))


@probes.run_while_tracing
def _shadowed_at(owner: type, home: type, name: str) -> int:
    """Where in the method resolution order; 0 for nowhere."""
    order = owner.__mro__
    for position in range(order.index(home) + 1, len(order)):
        members = vars(order[position])
        if name in members and not isinstance(members[name], ClassAlias):
            if not any(isinstance(member, ClassAlias) and member.stands_for(name) for member in members.values()):
                return position
    return 0


@probes.run_while_tracing
def _has_fallback(owner: type) -> bool:
    return lookup(owner, "__getattr__") is not MISSING


class RenamedMember(ClassAlias):
    """An alias that passes assignments on, those to the class included."""

    def write(self, instance: object, value: object) -> None:
        raise NotImplementedError

    def delete(self, instance: object) -> None:
        raise NotImplementedError

    def pass_on(self, assigned: object) -> None:
        """Give the other name what was assigned to this one on the class, and put a new alias in place."""
        raise NotImplementedError

    def __set__(self, instance: object, value: object) -> None:
        if self.is_bypassed(instance):
            self.set_without_alias(instance, value)
        else:
            self.write(instance, value)

    def __delete__(self, instance: object) -> None:
        if self.is_bypassed(instance):
            self.delete_without_alias(instance)
        else:
            self.delete(instance)

    def __del__(self, finalizing: Any = sys.is_finalizing) -> None:
        # Nothing but a metaclass sees `Class.name = value`. That assignment drops this object, though.
        if finalizing() or isinstance(assigned := vars(self.home).get(self.name, self), ClassAlias):
            return
        if not (self.outside_only and probes.is_upstream_writing(self.module, self.name)):
            self.pass_on(assigned)


class _Listing:
    """A `__dir__` that leaves aliases out, so that a walk over an object's attributes meets what it always did."""

    def __init__(self, home: Any) -> None:
        self.home, self.own = home, vars(home).get("__dir__")

    def __get__(self, instance: object, owner: Any = None) -> Any:
        if self.own:
            inherited = self.own.__get__(instance, owner)
        else:
            receiver: Any = owner if instance is None else instance
            inherited = super(self.home, receiver).__dir__
        return inherited if instance is None else functools.partial(_without_aliases, instance, inherited)


def _without_aliases(instance: object, listing: Any) -> list[str]:
    names = list(listing())
    for name in set(names).difference(getattr(instance, "__dict__", ())):
        member = lookup(type(instance), name)
        if isinstance(member, ClassAlias) and member.is_old_name:
            if member.without_alias(instance, type(instance)) is MISSING:
                names.remove(name)
    return names


def is_inside(cls: type, module: str) -> bool:
    """Whether a class belongs to the same top-level package as a module."""
    return str(cls.__module__).partition(".")[0] == module.partition(".")[0]


def calls_other_name(member: Any, other: str) -> bool:
    """Whether a method is somebody's own shim that calls the other name, and so would call itself if aliased."""
    import inspect

    function = getattr(member, "fget", None) or getattr(member, "__func__", member)
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    if code is None or other not in code.co_names:
        return False
    import dis

    steps = list(dis.get_instructions(code))
    receiver = code.co_varnames[:1]
    return any(
        step.argval == other
        and step.opname in ("LOAD_ATTR", "LOAD_METHOD")
        and receiver == (before.argval[-1:] if isinstance(before.argval, tuple) else (before.argval,))
        for before, step in zip(steps, steps[1:], strict=False)  # noqa: RUF007
    )
