"""Giving one class an override of a method that it only inherits.

The override is a gate, whose original passes each call to `super()`. So the base and its other
subclasses stay as they are, and a mixin that comes later in a subclass's order is still reached.
"""

from __future__ import annotations

import abc
from collections.abc import Callable
from types import ClassMethodDescriptorType, FunctionType

from patchkit import PatchError
from patchkit.runtime import MISSING
from patchkit.runtime.classes import is_class, lookup, put, read_member, revisit
from patchkit.runtime.forwarders import function_of, with_function
from patchkit.runtime.wrap_replace.gates import make_gate, relay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def override(
    cls: type, name: str, template: FunctionType, patch: str, implements: bool = False
) -> None:
    """Send a finished class's method through a hook. With `implements` it is abstract no more."""
    if is_class(cls, patch):
        _put_override(cls, name, template, patch, implements)
        revisit(cls)  # to a base's `signature` and `moved` patches, it is an override like any


def _put_override(
    cls: type, name: str, template: FunctionType, patch: str, implements: bool = False
) -> None:
    member = _as_python_member(cls, name, patch)
    original = function_of(member)
    if name not in vars(cls):  # or else a decorator, or an earlier patch, has given it its own
        original = relay(template, _calling_super(cls, name, member), like=original)
    gate = make_gate((template,), original)
    gate.__module__, gate.__qualname__ = cls.__module__, f"{cls.__qualname__}.{name}"
    vars(gate).pop("patchkit_adapted", None)  # the original may be, but the hook comes before it
    if implements:
        vars(gate).pop("__isabstractmethod__", None)

    own = with_function(member, gate)
    put(cls, name, own)
    if hasattr(type(own), "__set_name__"):
        own.__set_name__(cls, name)
    if "__abstractmethods__" in vars(cls):
        abc.update_abstractmethods(cls)


class Override(property):
    """`override` from within a class's body, before metaclasses and decorators see the class.

    It is a property, since libraries that turn a body's values into fields leave those alone.
    """

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self._arguments = arguments
        self._keywords = keywords

    def __set_name__(self, cls: type, own_name: str) -> None:
        type.__delattr__(cls, own_name)
        _put_override(cls, *self._arguments, **self._keywords)


def _as_python_member(cls: type, name: str, patch: str) -> Any:
    """The member that a class has so far. A compiled one gets the binder that it stands for."""
    member = lookup(cls, name)
    if isinstance(member, ClassMethodDescriptorType):
        return classmethod(member)
    if name == "__new__" and not isinstance(member, staticmethod):
        return staticmethod(member)
    if hasattr(type(member), "__get__") and callable(function_of(member)):
        return member
    found = "does not inherit it" if member is MISSING else f"has a {type(member).__name__} there"
    raise PatchError(
        f"{patch} overrides the method {name}, but {cls.__qualname__} {found}.\n"
        "  next: target the class that defines it, or bound the patch with `when`"
    )


def _calling_super(cls: Any, name: str, member: Any) -> Callable[..., Any]:
    """A plain function that does what the class did without the override."""
    inherited = function_of(member)

    def method(receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
        if cls not in type(receiver).__mro__:
            return inherited(receiver, *args, **kwargs)  # another class has borrowed the method
        return getattr(super(cls, receiver), name)(*args, **kwargs)

    def class_method(owner: Any, /, *args: Any, **kwargs: Any) -> Any:
        return getattr(super(cls, owner), name)(*args, **kwargs)

    def static_method(*args: Any, **kwargs: Any) -> Any:
        return getattr(super(cls, cls), name)(*args, **kwargs)

    def new(owner: Any, /, *args: Any, **kwargs: Any) -> Any:
        make = super(cls, owner).__new__
        # `object` ignores the arguments only for a class that has no `__new__`.
        return make(owner) if make is object.__new__ else make(owner, *args, **kwargs)

    def init(receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
        # Likewise, it ignores those that went to `__new__` only for a class without `__init__`.
        is_last = _next_member(cls, type(receiver), name) is object.__init__
        return None if is_last else method(receiver, *args, **kwargs)

    def getter(instance: Any) -> Any:
        # Through `super()`, a tracing compiler would get the property itself, and a cached one
        # would store its value past the hook.
        found = _next_member(cls, type(instance), name)
        function = function_of(found)
        if function is found:
            return read_member(found, instance, type(instance))
        return function(instance)

    if name == "__new__":
        return new
    if inherited is object.__init__:
        return init
    if isinstance(member, staticmethod):
        return static_method
    if isinstance(member, classmethod):
        return class_method
    return method if inherited is member else getter


def _next_member(cls: type, owner: type, name: str) -> Any:
    """The member that `super(cls, owner)` finds, as it is stored."""
    order = owner.__mro__ if cls in owner.__mro__ else cls.__mro__  # it may be borrowed
    for ancestor in order[order.index(cls) + 1 :]:
        if name in ancestor.__dict__:
            return ancestor.__dict__[name]
    raise AttributeError(name)
