"""Aliases for a class's members. Methods and properties are served here, and fields in `fields`."""

from __future__ import annotations

import abc
import functools
from types import FunctionType, MethodType
from typing import Any

from patchkit.runtime.class_aliases import ClassAlias, RenamedMember, calls_other_name, is_inside
from patchkit.runtime.classes import MISSING, bind, is_class, lookup, on_subclasses, put, revisit
from patchkit.runtime.fields import alias_field
from patchkit.runtime.names import as_called_by, holder_of, resolve

_METHODS = (FunctionType, classmethod, staticmethod, property, functools.cached_property, functools._lru_cache_wrapper)


def alias_member(cls: Any, name: str, current: str, *, constructs: bool = False, outside_only: bool = False) -> None:
    """Make `name` on a class stand for `current`, a member or a dotted path from an instance."""
    if not is_class(cls, f"the alias {name}"):
        return
    own = lookup(cls, name)
    if own is not MISSING and not isinstance(own, ClassAlias):
        return  # it comes from a base class whose source could not be read
    if isinstance(lookup(cls, current), (*_METHODS, _Mirror)):
        _Mirror(cls, name, current, cls.__module__, outside_only).install()
        on_subclasses(cls, functools.partial(_mirror_overrides, cls, name, current, outside_only), outside_only)
    else:
        alias_field(cls, name, current, constructs, outside_only)


def alias_static(owner: Any, name: str, current: str, *, outside_only: bool = False) -> None:
    """Make `name`, on a class or on the function that replaced one, stand for something that lives elsewhere."""
    if isinstance(owner, type):
        _Elsewhere(owner, name, current, outside_only).install()
    elif owner is not None:
        # A function's attribute cannot be lazy, so it is a function that looks the other up.
        setattr(owner, name, functools.partial(_call, current))


def _call(current: str, /, *args: object, **kwargs: object) -> object:
    return resolve(current)(*args, **kwargs)


class _Elsewhere(ClassAlias):
    def __init__(self, home: type, name: str, current: str, outside_only: bool) -> None:
        super().__init__(home, name, home.__module__, outside_only)
        self.current = current

    def read(self, instance: Any, owner: Any) -> Any:
        holder, name = holder_of(self.current)
        return as_called_by(getattr(holder, name), old_name=name != self.name)


def conceal_member(cls: type, name: str) -> None:
    """Make a member that the catalogue added as shy as its aliases are."""
    member = vars(cls).get(name, MISSING)
    if member is not MISSING:
        kind = _SuppliedProperty if hasattr(type(member), "__set__") else _Supplied
        kind(cls, name, member).install()


class _Supplied(ClassAlias):
    def __init__(self, home: type, name: str, member: Any) -> None:
        super().__init__(home, name, home.__module__, outside_only=True)
        self.member = member

    def read(self, instance: Any, owner: Any) -> Any:
        return self.member.__get__(instance, owner) if hasattr(type(self.member), "__get__") else self.member


class _SuppliedProperty(_Supplied):
    def __set__(self, instance: object, value: object) -> None:
        if self.is_bypassed(instance):
            self.set_without_alias(instance, value)
        else:
            self.member.__set__(instance, value)


class _Mirror(RenamedMember):
    """A method's other name, in the one class that defines it.

    Every class that defines either name gets a mirror for the other, so both names follow the same method
    resolution order, and `super()` works under either. A mixin's mirror serves only subclasses of `only_under`.
    """

    def __init__(
        self,
        home: type,
        name: str,
        other: str,
        module: str,
        outside_only: bool,
        is_old_name: bool = True,
        only_under: type | None = None,
    ) -> None:
        super().__init__(home, name, module, outside_only)
        self.other, self.is_old_name, self.only_under = other, is_old_name, only_under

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
                raise self.absent(instance, owner)
            return own
        if self.other in getattr(instance, "__dict__", ()) and lookup(owner, self.name) is self:
            assigned = getattr(instance, self.other)
            if isinstance(assigned, MethodType):
                return bind(as_called_by(assigned.__func__, self.is_old_name), assigned.__self__)
            return as_called_by(assigned, self.is_old_name)
        member = lookup(self.home, self.other)
        if isinstance(member, _Mirror) and member.home is self.home:  # the class defines a third name
            member = lookup(self.home, member.other)
        if isinstance(member, FunctionType):
            function = as_called_by(member, self.is_old_name)
            return function if instance is None else bind(function, instance)
        if type(member) is classmethod and isinstance(member.__func__, FunctionType):
            return bind(as_called_by(member.__func__, self.is_old_name), owner)
        if type(member) is staticmethod:
            return as_called_by(member.__func__, self.is_old_name)
        return member.__get__(instance, owner) if hasattr(type(member), "__get__") else member

    def write(self, instance: object, value: object) -> None:
        patches = getattr(getattr(self.home, self.other, None), "patchkit_adapted", ())
        if patches and self.is_old_name:
            from patchkit.runtime.signatures import adapt_assigned

            value = adapt_assigned(value, patches)
        setattr(instance, self.other, value)

    def delete(self, instance: object) -> None:
        delattr(instance, self.other)

    def pass_on(self, assigned: object) -> None:
        revisit(self.home)  # a `signature` patch adapts it, now that its name is known
        member = vars(self.home)[self.name]
        if isinstance(member, (classmethod, staticmethod)):
            member = type(member)(as_called_by(member.__func__, not self.is_old_name))
        put(self.home, self.other, as_called_by(member, not self.is_old_name))
        arguments = (self.module, self.outside_only, self.is_old_name, self.only_under)
        _Mirror(self.home, self.name, self.other, *arguments).install()


def _mirror_overrides(base: type, name: str, current: str, outside_only: bool, subclass: type) -> None:
    module = base.__module__
    order = subclass.__mro__[: subclass.__mro__.index(base)]
    if outside_only:
        # Upstream's own classes are up to date, so a member of theirs with the old name is something else.
        for cls in order:
            if is_inside(cls, module) and _defines(cls, name):
                return
    for cls in order:
        only_under = None if base in cls.__mro__ else base
        if current in vars(cls) and name not in vars(cls):
            if not calls_other_name(vars(cls)[current], name):
                _Mirror(cls, name, current, module, outside_only, True, only_under).install()
        elif _defines(cls, name) and current not in vars(cls) and not (outside_only and is_inside(subclass, module)):
            if not calls_other_name(vars(cls)[name], current):
                _Mirror(cls, current, name, module, outside_only, False, only_under).install()
                revisit(subclass)  # for the method's other old names
    if "__abstractmethods__" in vars(subclass):
        abc.update_abstractmethods(subclass)


def _defines(cls: type, name: str) -> bool:
    return name in vars(cls) and not isinstance(vars(cls)[name], ClassAlias)
