"""A field's or a class attribute's other name: read, written, overridden, and passed to the constructor."""

from __future__ import annotations

import functools
import inspect
from types import FunctionType
from typing import Any

from patchkit.runtime import probes
from patchkit.runtime.class_aliases import ClassAlias, RenamedMember, calls_other_name, is_inside
from patchkit.runtime.classes import MISSING, is_struct, lookup, on_subclasses, put
from patchkit.runtime.constructors import at_first_use, constructor_name, expose_constructor, rename_field
from patchkit.runtime.shapes import signature_of


def alias_field(cls: type, name: str, path: str, constructs: bool, outside_only: bool) -> None:
    """Make `name` stand for `path`, which is an attribute or leads through several."""
    _forward(cls, name, path, cls.__module__, outside_only)
    if "." not in path:
        on_subclasses(cls, functools.partial(_move_override, cls, name, path, outside_only), outside_only)
        if is_struct(cls):
            exempt = cls.__module__.partition(".")[0] if outside_only else None
            put(cls, "_patchkit_renamed", {**getattr(cls, "_patchkit_renamed", {}), name: (path, exempt)})
    if constructs:

        def visit(subclass: type) -> None:
            _accept_keyword(subclass, name, path, cls, outside_only)

        visit(cls)
        on_subclasses(cls, visit, outside_only, made_later=at_first_use)


def _is_model(cls: type) -> bool:
    """Whether it is a pydantic model, which wants an annotation for each name that its body assigned."""
    return hasattr(cls, "__pydantic_fields_set__")


def _forward(cls: type, name: str, path: str, module: str, outside_only: bool) -> None:
    kind = _ForwardInModel if _is_model(cls) else _Forward
    kind(cls, name, path, module, outside_only).install()


class _Forward(RenamedMember):
    def __init__(self, home: type, name: str, path: str, module: str, outside_only: bool) -> None:
        super().__init__(home, name, module, outside_only)
        self.path = path
        *self.steps, self.last = path.split(".")

    def _holder(self, instance: object) -> object:
        for step in self.steps:
            instance = getattr(instance, step)
        return instance

    def read(self, instance: Any, owner: Any) -> Any:
        if instance is None:
            return getattr(owner, self.path, self)  # a default, a constant or an enum member
        return getattr(self._holder(instance), self.last)

    def write(self, instance: object, value: object) -> None:
        setattr(self._holder(instance), self.last, value)

    def delete(self, instance: object) -> None:
        if displaced := probes.displaced_by_mock():
            self.write(instance, *displaced)
        else:
            delattr(self._holder(instance), self.last)

    def pass_on(self, assigned: object) -> None:
        if not self.steps:
            put(self.home, self.path, assigned)
            _forward(self.home, self.name, self.path, self.module, self.outside_only)


class _ForwardInModel(_Forward, property):
    """pydantic lets an assignment through to a property alone. Elsewhere, a walk over properties would meet it."""


def _move_override(base: type, name: str, current: str, outside_only: bool, subclass: type) -> None:
    """A subclass that sets, computes or declares the old name means the current one."""
    module = base.__module__
    if outside_only and any(is_inside(cls, module) and _mentions(cls, name) for cls in subclass.__mro__):
        return  # upstream's own classes are up to date, so their member of this name is something else
    if subclass is base or current in vars(subclass) or (outside_only and is_inside(subclass, module)):
        return
    # The nearest class to have either name. It may be a mixin, which is left as it is for its other users.
    nearest = next(cls for cls in subclass.__mro__ if name in vars(cls) or current in vars(cls) or cls is base)
    member = MISSING if current in vars(nearest) else vars(nearest).get(name, MISSING)
    if (is_struct(subclass) and inspect.ismemberdescriptor(member)) or calls_other_name(member, current):
        return
    # Before a decorator or a metaclass reads the annotations, so that the subclass redeclares a field and adds none.
    redeclared = rename_field(vars(subclass), name, current, keep=_is_model(subclass))
    for key, value in redeclared.items():
        put(subclass, "__annotate__" if key == "__annotate_func__" else key, value)
    if member is not MISSING and not isinstance(member, ClassAlias):
        put(subclass, current, member)
        _forward(subclass, name, current, module, outside_only)


def _mentions(cls: type, name: str) -> bool:
    is_field = name in vars(cls).get("__dataclass_fields__", ())
    return is_field or (name in vars(cls) and not isinstance(vars(cls)[name], ClassAlias))


def _accept_keyword(cls: type, name: str, current: str, base: type, outside_only: bool) -> None:
    if is_struct(cls):
        expose_constructor(cls)
    constructor = constructor_name(cls)
    stored = lookup(cls, constructor) if cls is base else vars(cls).get(constructor)
    function: Any = getattr(stored, "__func__", stored)
    taken = getattr(function, "patchkit_keywords", ())  # by an earlier alias, or by a `signature` patch
    if not isinstance(function, FunctionType) or name in taken:
        return
    parameters = signature_of(function).parameters
    open_ended = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if name in parameters or not (current in parameters or open_ended):
        return
    may_be_upstreams = outside_only and open_ended

    @functools.wraps(function)
    def construct(*args: object, **kwargs: object) -> object:
        if name in kwargs and not (may_be_upstreams and probes.is_hidden(base.__module__, name, True)):
            # `dataclasses.replace` passes every field that it was not given, and so the current name too.
            if current in kwargs and probes.asking_module() != "dataclasses":
                raise TypeError(f"{cls.__qualname__}() got both {name!r} and its other name {current!r}")
            kwargs[current] = kwargs.pop(name)
        return function(*args, **kwargs)

    vars(construct)["patchkit_keywords"] = (*taken, name)
    put(cls, constructor, staticmethod(construct) if constructor == "__new__" else construct)
