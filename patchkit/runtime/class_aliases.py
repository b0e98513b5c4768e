"""What every alias in a class has in common: staying out of the way of code that does not use it.

`moved` builds on this for methods and fields, `signature` for options that a class has lost, and
`add` for the members that the catalogue supplies.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable

from patchkit.runtime import MISSING, probes, usage
from patchkit.runtime.classes import holder_of_new_members, lookup, put, read_member

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ClassAlias:
    """A descriptor that gives the class `home` a member `name`, which it lacks.

    `home` is upstream's class or a subclass of it, and `module` is upstream's. An alias that is
    `outside_only` comes from the catalogue: upstream never sees it, and it gives way to whatever
    else the name means on an object.
    """

    is_old_name = True  # False in an old subclass, where it supplies the name that upstream calls

    def __init__(self, home: Any, name: str, module: str, outside_only: bool) -> None:
        self.home = home
        self.name = name
        self.module = module
        self.outside_only = outside_only

    def install(self) -> None:
        """Put the alias in its class, and an old name out of the sight of `dir(instance)`."""
        holder = holder_of_new_members(self.home)
        put(holder, self.name, self)
        if self.is_old_name and not isinstance(lookup(self.home, "__dir__"), _Listing):
            put(holder, "__dir__", _Listing(holder))

    def read(self, instance: Any, owner: Any) -> Any:
        """The value for someone who may see the alias. `instance` is None if the class is asked."""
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
            raise self.absence(instance, owner)
        if instance is None and probes.is_walk(self.module, self.name):
            # `dir` of a class lists the name, so it must be there. The descriptor itself looks
            # like neither a method nor a value, and a walk passes it over.
            return self
        if usage.FILE:
            usage.record(f"{self.home.__module__}:{self.home.__qualname__}.{self.name}")
        return self.read(instance, owner)

    def absence(self, instance: object, owner: type) -> AttributeError:
        """The error that Python would raise if there were no alias."""
        if instance is None:
            return AttributeError(f"type object {owner.__name__!r} has no attribute {self.name!r}")
        return AttributeError(f"{owner.__name__!r} object has no attribute {self.name!r}")

    def without_alias(self, instance: Any, owner: Any) -> Any:
        """What the name would give if there were no alias, or MISSING."""
        if self.name in getattr(instance, "__dict__", ()):
            return instance.__dict__[self.name]
        member = self._shadowed(owner)
        if member is not MISSING:
            return read_member(member, instance, owner)
        if instance is None or not _has_getattr(owner):
            return MISSING
        try:
            value = owner.__getattr__(instance, self.name)
        except (AttributeError, RecursionError):  # the latter if it only looks the name up again
            return MISSING
        return MISSING if value is None and _answers_absence_with_none(owner) else value

    def _shadowed(self, owner: Any) -> Any:
        """A member of this name in a class that comes after `home`, or MISSING."""
        position = _shadowed_at(owner, self.home, self.name)
        return vars(owner.__mro__[position])[self.name] if position else MISSING

    def is_bypassed(self, instance: object) -> bool:
        """Whether the assignment or deletion under way is of another attribute of the same name."""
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
            raise self.absence(instance, type(instance))

    def delete_without_alias(self, instance: object) -> None:
        member = self._shadowed(type(instance))
        if hasattr(type(member), "__delete__"):
            member.__delete__(instance)
        elif getattr(instance, "__dict__", {}).pop(self.name, MISSING) is MISSING:
            raise self.absence(instance, type(instance))


def defines(cls: type, name: str) -> bool:
    """Whether a class has a member of that name in its own body, other than an alias."""
    return name in vars(cls) and not isinstance(vars(cls)[name], ClassAlias)


@probes.run_while_tracing
def _shadowed_at(owner: type, home: type, name: str) -> int:
    """Where in the owner's lineage, after `home`, a class has `name`; 0 for nowhere.

    An old override does not count. The answer is a number since torch.compile needs a constant.
    """
    lineage = owner.__mro__
    for position in range(lineage.index(home) + 1, len(lineage)):
        if defines(lineage[position], name) and not _is_old_override(lineage[position], name):
            return position
    return 0


def _is_old_override(cls: type, name: str) -> bool:
    members = vars(cls).values()
    return any(isinstance(member, ClassAlias) and member.stands_for(name) for member in members)


@probes.run_while_tracing
def _has_getattr(owner: type) -> bool:
    return lookup(owner, "__getattr__") is not MISSING


@probes.run_while_tracing
def _answers_absence_with_none(owner: type) -> bool:
    """Whether `__getattr__` has None as an answer of its own, and not as a value that it keeps."""
    from patchkit.runtime.bytecode import returns_none

    code = getattr(lookup(owner, "__getattr__"), "__code__", None)
    return code is not None and returns_none(code)


class WritableAlias(ClassAlias):
    """An alias that passes assignments on to the other name, those to the class included."""

    def write(self, instance: object, value: object) -> None:
        raise NotImplementedError

    def delete(self, instance: object) -> None:
        raise NotImplementedError

    def write_to_class(self, value: object) -> None:
        """Give the other name the value that displaced this alias, and install a new alias."""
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

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # Only a metaclass could intercept `Class.name = value`. But that assignment drops the one
        # reference to this object, which nothing else may therefore keep.
        if is_finalizing():
            return
        assigned = vars(self.home).get(self.name, self)
        if isinstance(assigned, ClassAlias):
            return
        if not (self.outside_only and probes.is_upstream_writing(self.module, self.name)):
            self.write_to_class(assigned)


class _Listing:
    """A `__dir__` that leaves aliases out, so that a walk over an object meets nothing new."""

    def __init__(self, home: Any) -> None:
        self.home = home
        self.own = vars(home).get("__dir__")

    def __get__(self, instance: object, owner: Any = None) -> Any:
        if self.own:
            plain_dir = self.own.__get__(instance, owner)
        else:
            receiver: Any = owner if instance is None else instance
            plain_dir = super(self.home, receiver).__dir__
        if instance is None:
            return plain_dir
        return functools.partial(_without_aliases, instance, plain_dir)


def _without_aliases(instance: object, plain_dir: Callable[[], Iterable[str]]) -> list[str]:
    names = list(plain_dir())
    for name in set(names).difference(getattr(instance, "__dict__", ())):
        member = lookup(type(instance), name)
        if isinstance(member, ClassAlias) and member.is_old_name:
            if member.without_alias(instance, type(instance)) is MISSING:
                names.remove(name)
    return names
