"""A renamed method or property, which callers and overrides may know by either name.

Every class that defines one of the two names gets an alias for the other. So both names follow the
same method resolution order, and `super()` works under either:

    class Model:            new   old -> new
    class OldPlugin(Model): old   new -> old
"""

from __future__ import annotations

import abc
import functools
import inspect
from types import FunctionType, MethodType
from typing import Any

from patchkit.runtime import MISSING
from patchkit.runtime.bytecode import reads_from_self
from patchkit.runtime.class_aliases import WritableAlias, defines
from patchkit.runtime.classes import (
    bind,
    is_inside,
    lookup,
    on_subclasses,
    put,
    read_member,
    revisit,
)
from patchkit.runtime.names import as_called_by

_METHOD_TYPES = (
    FunctionType,
    classmethod,
    staticmethod,
    property,
    functools.cached_property,
    functools._lru_cache_wrapper,
)


def is_method(member: object) -> bool:
    return isinstance(member, (*_METHOD_TYPES, MethodAlias))


def alias_method(cls: type, name: str, current: str, outside_only: bool) -> None:
    """Make `name` stand for the method `current`, in a class and in all of its subclasses."""
    MethodAlias(cls, name, current, cls.__module__, outside_only).install()
    visit = functools.partial(_alias_overrides, cls, name, current, outside_only)
    on_subclasses(cls, visit, may_fail=outside_only)


def _alias_overrides(
    base: type, old: str, current: str, outside_only: bool, subclass: type
) -> None:
    """Give the other name to each class between a subclass and its base that defines only one."""
    module = base.__module__
    between = subclass.__mro__[: subclass.__mro__.index(base)]
    # The catalogue takes upstream's own classes to be up to date. A member of theirs with the old
    # name is something else.
    if outside_only and any(is_inside(cls, module) and defines(cls, old) for cls in between):
        return
    may_be_old = not (outside_only and is_inside(subclass, module))
    for cls in between:
        only_under = None if base in cls.__mro__ else base
        if _needs_alias(cls, old, current):
            MethodAlias(cls, old, current, module, outside_only, only_under).install()
        elif may_be_old and defines(cls, old) and _needs_alias(cls, current, old):
            MethodAlias(
                cls, current, old, module, outside_only, only_under, is_old_name=False
            ).install()
            revisit(subclass)  # for the method's other old names
    if "__abstractmethods__" in vars(subclass):
        abc.update_abstractmethods(subclass)


def _needs_alias(cls: type, name: str, other: str) -> bool:
    members = vars(cls)
    return other in members and name not in members and not is_shim_for(members[other], name)


def is_shim_for(member: Any, name: str) -> bool:
    """Whether a method or property uses `self.name`, and so would call itself by that alias."""
    function = getattr(member, "fget", None) or getattr(member, "__func__", member)
    if not callable(function):
        return False
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code is not None and reads_from_self(code, name)


class MethodAlias(WritableAlias):
    """The name `name` for the method `other`, in the one class that defines that.

    In a mixin, it serves only the subclasses of `only_under`.
    """

    def __init__(
        self,
        home: type,
        name: str,
        other: str,
        module: str,
        outside_only: bool,
        only_under: type | None = None,
        is_old_name: bool = True,
    ) -> None:
        super().__init__(home, name, module, outside_only)
        self.other = other
        self.only_under = only_under
        self.is_old_name = is_old_name

    def _serves(self, owner: type) -> bool:
        return self.only_under is None or self.only_under in owner.__mro__

    def stands_for(self, override: str) -> bool:
        return self.other == override and not self.is_old_name

    def is_bypassed(self, instance: object) -> bool:
        return not self._serves(type(instance)) or super().is_bypassed(instance)

    def read(self, instance: Any, owner: Any) -> Any:
        if not self._serves(owner):
            own = self.without_alias(instance, owner)
            if own is MISSING:
                raise self.absence(instance, owner)
            return own
        # What was assigned to the instance counts, except in a look-up through `super()`.
        if self.other in getattr(instance, "__dict__", ()) and lookup(owner, self.name) is self:
            return self._read_from_instance(instance)
        return self._read_from_class(instance, owner)

    def _read_from_instance(self, instance: object) -> Any:
        assigned = getattr(instance, self.other)
        if isinstance(assigned, MethodType):
            return bind(as_called_by(assigned.__func__, self.is_old_name), assigned.__self__)
        return as_called_by(assigned, self.is_old_name)

    def _read_from_class(self, instance: object, owner: type) -> Any:
        member = lookup(self.home, self.other)
        if isinstance(member, MethodAlias) and member.home is self.home:
            member = lookup(self.home, member.other)  # the class defines a third name
        if isinstance(member, FunctionType):
            function = as_called_by(member, self.is_old_name)
            return function if instance is None else bind(function, instance)
        if type(member) is classmethod and isinstance(member.__func__, FunctionType):
            return bind(as_called_by(member.__func__, self.is_old_name), owner)
        if type(member) is staticmethod:
            return as_called_by(member.__func__, self.is_old_name)
        return read_member(member, instance, owner)

    def write(self, instance: object, value: object) -> None:
        patches = getattr(getattr(self.home, self.other, None), "patchkit_adapted", ())
        if patches and self.is_old_name:
            from patchkit.runtime.signature.callers import adapt_assigned

            value = adapt_assigned(value, patches)
        setattr(instance, self.other, value)

    def delete(self, instance: object) -> None:
        delattr(instance, self.other)

    def write_to_class(self, value: object) -> None:
        revisit(self.home)  # a `signature` patch adapts the value, now that it has this name
        member = vars(self.home)[self.name]
        other_is_old = not self.is_old_name
        if isinstance(member, (classmethod, staticmethod)):
            member = type(member)(as_called_by(member.__func__, other_is_old))
        put(self.home, self.other, as_called_by(member, other_is_old))
        settings = (self.module, self.outside_only, self.only_under, self.is_old_name)
        MethodAlias(self.home, self.name, self.other, *settings).install()
