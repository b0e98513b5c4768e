"""A renamed field or class attribute: read, written, overridden, and passed to the constructor."""

from __future__ import annotations

import functools
import inspect
from types import FunctionType
from typing import Any

from patchkit.runtime import MISSING, probes
from patchkit.runtime.class_aliases import ClassAlias, WritableAlias, defines
from patchkit.runtime.classes import is_inside, is_struct, lookup, on_subclasses, put
from patchkit.runtime.constructors import (
    at_first_use,
    constructor_name,
    expose_constructor,
    rename_field,
    rename_in_substructs,
)
from patchkit.runtime.moved.methods import is_shim_for
from patchkit.runtime.shapes import Shape


def alias_field(cls: type, name: str, path: str, constructs: bool, outside_only: bool) -> None:
    """Make `name` stand for `path`, which is an attribute or leads through several."""
    _install(cls, name, path, cls.__module__, outside_only)
    if "." not in path:
        move_override = functools.partial(_move_override, cls, name, path, outside_only)
        on_subclasses(cls, move_override, may_fail=outside_only)
        if is_struct(cls):
            upstream = cls.__module__.partition(".")[0]
            rename_in_substructs(cls, name, path, upstream if outside_only else None)
    if constructs:

        def visit(subclass: type) -> None:
            accept_keyword(subclass, name, path, cls, outside_only)

        visit(cls)
        on_subclasses(cls, visit, may_fail=outside_only, after_new=at_first_use)


def _install(cls: type, name: str, path: str, module: str, outside_only: bool) -> None:
    alias_type = _ModelFieldAlias if _is_pydantic_model(cls) else FieldAlias
    alias_type(cls, name, path, module, outside_only).install()


def _is_pydantic_model(cls: type) -> bool:
    return hasattr(cls, "__pydantic_fields_set__")


class FieldAlias(WritableAlias):
    """The name `name` for `instance.path`, such as `engine.config.scheduler`."""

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
        displaced = probes.displaced_by_mock()
        if displaced is MISSING:
            delattr(self._holder(instance), self.last)
        else:
            self.write(instance, displaced)

    def write_to_class(self, value: object) -> None:
        if not self.steps:
            put(self.home, self.path, value)
            _install(self.home, self.name, self.path, self.module, self.outside_only)


class _ModelFieldAlias(FieldAlias, property):
    """pydantic lets an assignment through to a property alone.

    Other classes get the plain alias, which a walk over their properties does not meet.
    """


def _move_override(base: type, old: str, current: str, outside_only: bool, subclass: type) -> None:
    """Move what a subclass sets, computes or declares under the old name to the current one."""
    if subclass is base or current in vars(subclass):
        return
    if outside_only and _is_upstreams_own(subclass, old, base.__module__):
        return
    override = _old_override(subclass, base, old, current)
    is_struct_field = is_struct(subclass) and inspect.ismemberdescriptor(override)
    if is_struct_field or is_shim_for(override, current):
        return
    _redeclare(subclass, old, current)
    if override is not MISSING and not isinstance(override, ClassAlias):
        put(subclass, current, override)
        _install(subclass, old, current, base.__module__, outside_only)


def _is_upstreams_own(subclass: type, name: str, module: str) -> bool:
    """Whether the subclass, or a member of that name in its lineage, comes from upstream.

    The catalogue takes upstream's classes to be up to date, so such a member is something else.
    """
    return is_inside(subclass, module) or any(
        defines(cls, name) or name in vars(cls).get("__dataclass_fields__", ())
        for cls in subclass.__mro__
        if is_inside(cls, module)
    )


def _old_override(subclass: type, base: type, old: str, current: str) -> object:
    """What the nearest class with either name has under the old one alone, or MISSING.

    That class may be a mixin, which is left as it is for its other users.
    """
    for cls in subclass.__mro__[: subclass.__mro__.index(base) + 1]:
        if current in vars(cls):
            return MISSING
        if old in vars(cls):
            return vars(cls)[old]
    return MISSING


def _redeclare(subclass: type, old: str, current: str) -> None:
    """Rename an annotation before a decorator or a metaclass makes a second field of it."""
    # pydantic wants an annotation for each name that the body assigned.
    entries = rename_field(vars(subclass), old, current, keep=_is_pydantic_model(subclass))
    for key, value in entries.items():
        put(subclass, "__annotate__" if key == "__annotate_func__" else key, value)


def accept_keyword(cls: type, name: str, current: str, base: type, outside_only: bool) -> None:
    """Make a class's own constructor take `name=` for `current=`."""
    if is_struct(cls):
        expose_constructor(cls)
    constructor = constructor_name(cls)
    stored = lookup(cls, constructor) if cls is base else vars(cls).get(constructor)
    function = getattr(stored, "__func__", stored)
    taken = getattr(function, "patchkit_keywords", ())  # by an earlier alias, or by `signature`
    if not isinstance(function, FunctionType) or name in taken:
        return
    shape = Shape.of(function)
    parameters = {parameter.name for parameter in shape.parameters}
    if name in parameters or not (current in parameters or shape.star_kwargs):
        return
    # Upstream itself may pass a keyword of that name to **kwargs, and mean something else by it.
    may_be_upstreams = outside_only and shape.star_kwargs
    module = base.__module__

    @functools.wraps(function)
    def construct(*args: object, **kwargs: object) -> object:
        if name in kwargs and not (may_be_upstreams and probes.is_hidden(module, name, True)):
            # `dataclasses.replace` passes every field that it was not given, and so `current` too.
            if current in kwargs and probes.asking_module() != "dataclasses":
                both = f"{name!r} and its other name {current!r}"
                raise TypeError(f"{cls.__qualname__}() got both {both}")
            kwargs[current] = kwargs.pop(name)
        return function(*args, **kwargs)

    vars(construct)["patchkit_keywords"] = (*taken, name)
    put(cls, constructor, staticmethod(construct) if constructor == "__new__" else construct)
