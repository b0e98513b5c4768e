"""Aliases for a class's members: methods, properties, fields, and paths through them."""

from __future__ import annotations

import abc
import functools
import inspect
import sys
from types import FunctionType
from typing import Any

from patchkit.runtime import usage
from patchkit.runtime.classes import MISSING, bind, is_struct, lookup, on_subclasses, outside_protocol, put
from patchkit.runtime.constructors import at_first_use, constructor_name, expose_constructor
from patchkit.runtime.names import holder_of, resolve

_METHODS = (FunctionType, classmethod, staticmethod, property, functools.cached_property, functools._lru_cache_wrapper)


def alias_member(cls: type, name: str, current: str, *, constructs: bool = False, outside_only: bool = False) -> None:
    """Make `name` on a class stand for `current`, a member or a dotted path from an instance."""
    own = lookup(cls, name)
    if own is not MISSING and not isinstance(own, (_Mirror, _Forward)):
        return  # it comes from a base class whose source could not be read
    package = cls.__module__.partition(".")[0] if outside_only else None
    if isinstance(lookup(cls, current), (*_METHODS, _Mirror)):
        mirror = _Mirror(cls, name, current)
        mirror.is_old = True
        put(outside_protocol(cls), name, mirror)
        on_subclasses(cls, lambda subclass: _mirror_overrides(cls, subclass, name, current, package))
        return
    put(outside_protocol(cls), name, _Forward(current, f"{cls.__module__}:{cls.__qualname__}.{name}"))
    if "." not in current:
        on_subclasses(cls, lambda subclass: _move_override(subclass, name, current, package))
    if constructs:

        def visit(each: type) -> None:
            _accept_keyword(each, name, current, inherited=each is cls)

        visit(cls)
        on_subclasses(cls, visit, at_first_use(visit))


def alias_static(owner: Any, name: str, current: str) -> None:
    """Make `name`, on a class or on the function that replaced one, stand for something that lives elsewhere."""
    if isinstance(owner, type):
        put(outside_protocol(owner), name, _Elsewhere(current))
    else:
        # A function's attribute cannot be lazy, so it is a function that looks the other up.
        setattr(owner, name, functools.partial(_call, current))


def _call(current: str, /, *args: object, **kwargs: object) -> object:
    return resolve(current)(*args, **kwargs)


class _Elsewhere:
    def __init__(self, current: str) -> None:
        self.current = current

    def __get__(self, instance: object, owner: object = None) -> Any:
        return getattr(*holder_of(self.current))


class _Forward(property):
    """A field's other name. It is a property because pydantic lets assignments through to those alone."""

    def __init__(self, path: str, label: str = "") -> None:
        *steps, last = path.split(".")

        def holder(instance: Any) -> Any:
            if usage.FILE and label:
                usage.record(label)
            for step in steps:
                instance = getattr(instance, step)
            return instance

        super().__init__(
            lambda instance: getattr(holder(instance), last),
            lambda instance, value: setattr(holder(instance), last, value),
            lambda instance: delattr(holder(instance), last),
        )
        self.path = path

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return getattr(owner, self.path, self)  # a default, a constant or an enum member
        return self.fget(instance)  # type: ignore[misc]


class _Mirror:
    """A method's other name, in the one class that defines it.

    Every class that defines either name gets a mirror for the other, so both names follow the same method
    resolution order, and `super()` works under either.
    """

    is_old = False

    def __init__(self, home: Any, name: str, current: str, only_under: type | None = None) -> None:
        self.home, self.name, self.current, self.only_under = home, name, current, only_under

    def __get__(self, instance: Any, owner: Any) -> Any:
        if usage.FILE and self.is_old:
            usage.record(f"{self.home.__module__}:{self.home.__qualname__}.{self.name}")
        if self.only_under is not None and self.only_under not in owner.__mro__:
            return getattr(super(self.home, owner if instance is None else instance), self.name)
        if self.current in getattr(instance, "__dict__", ()) and lookup(owner, self.name) is self:
            return getattr(instance, self.current)
        member = lookup(self.home, self.current)
        if isinstance(member, FunctionType):
            return member if instance is None else bind(member, instance)
        if type(member) is classmethod and isinstance(member.__func__, FunctionType):
            return bind(member.__func__, owner)
        return member.__get__(instance, owner) if hasattr(type(member), "__get__") else member

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self.current, value)

    def __delete__(self, instance: object) -> None:
        delattr(instance, self.current)

    def __del__(self, finalizing: Any = sys.is_finalizing) -> None:
        # Nothing but a metaclass sees `Class.name = patch`. That assignment drops this object, though, which is the
        # moment to move the patch to the name that upstream calls.
        assigned = vars(self.home).get(self.name, self)
        if not finalizing() and not isinstance(assigned, _Mirror):
            put(self.home, self.current, assigned)
            put(self.home, self.name, _Mirror(self.home, self.name, self.current, self.only_under))


def _mirror_overrides(base: type, subclass: type, name: str, current: str, package: str | None) -> None:
    for cls in subclass.__mro__[: subclass.__mro__.index(base)]:
        if name in vars(cls) and cls.__module__.partition(".")[0] == package:
            continue
        for defined, other in ((name, current), (current, name)):
            member = vars(cls).get(defined, MISSING)
            if member is MISSING or other in vars(cls) or isinstance(member, _Mirror) or _forwards(member, other):
                continue
            put(outside_protocol(cls), other, _Mirror(cls, other, defined, None if base in cls.__mro__ else base))
    if "__abstractmethods__" in vars(subclass):
        abc.update_abstractmethods(subclass)


def _forwards(member: Any, other: str) -> bool:
    """Whether a method is somebody's own shim that calls the other name, and so would call itself if mirrored."""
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


def _move_override(cls: type, name: str, current: str, package: str | None) -> None:
    """A subclass that sets the old name of a class attribute, or computes it in a property, means the current one."""
    member = vars(cls).get(name, MISSING)
    if member is MISSING or current in vars(cls) or isinstance(member, _Forward) or _forwards(member, current):
        return
    if not inspect.ismemberdescriptor(member) and cls.__module__.partition(".")[0] != package:
        put(cls, current, member)
        put(cls, name, _Forward(current))


def _accept_keyword(cls: type, name: str, current: str, inherited: bool) -> None:
    if is_struct(cls):
        expose_constructor(cls)
    constructor = constructor_name(cls)
    stored = lookup(cls, constructor) if inherited else vars(cls).get(constructor)
    function: Any = getattr(stored, "__func__", stored)
    renamed = getattr(function, "patchkit_keywords", ())
    if not isinstance(function, FunctionType) or name in renamed:
        return
    parameters = inspect.signature(function).parameters
    open_ended = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    if name in parameters or not (current in parameters or open_ended):
        return

    @functools.wraps(function)
    def construct(*args: object, **kwargs: object) -> object:
        if name in kwargs:
            if current in kwargs:
                raise TypeError(f"{cls.__qualname__}() got both {name!r} and its other name {current!r}")
            kwargs[current] = kwargs.pop(name)
        return function(*args, **kwargs)

    vars(construct)["patchkit_keywords"] = (*renamed, name)
    put(cls, constructor, staticmethod(construct) if constructor == "__new__" else construct)
