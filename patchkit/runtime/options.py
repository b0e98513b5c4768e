"""Options that a class of settings has lost. Assigning one does what passing it to the constructor does."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from patchkit.runtime import probes, usage
from patchkit.runtime.adapters import same
from patchkit.runtime.classes import MISSING, lookup, put
from patchkit.runtime.shapes import Function, reads

_FIELD_TABLES = ("__dataclass_fields__", "__struct_fields__", "__pydantic_fields__")


@dataclass(frozen=True)
class Option:
    name: str
    default: object
    patch: str
    mappings: Mapping[str, Function]  # the current fields that are made from it
    is_one_of_several: bool  # a mapping also reads other lost options, which would be assigned one at a time

    def assign(self, instance: object, value: object) -> None:
        is_empty = self.default is None and isinstance(value, (list, tuple, dict)) and not value
        if is_empty or same(value, self.default):
            return
        if self.is_one_of_several or not self.mappings:
            remedy = f"Set {' or '.join(self.mappings)} instead" if self.mappings else "Leave it unset"
            raise TypeError(
                f"{type(instance).__qualname__} has no place for the argument {self.name!r}, so assigning it "
                f"would have no effect. {remedy} (patch {self.patch})"
            )
        if usage.FILE:
            usage.record(f"{type(instance).__qualname__}.{self.name} by {self.patch}")
        made = {
            field: mapping(*(value if name == self.name else getattr(instance, name) for name in reads(mapping)))
            for field, mapping in self.mappings.items()
        }
        for field, result in made.items():
            setattr(instance, field, result)


def watch_assignments(cls: Any, options: list[Option]) -> None:
    """Only where the constructor's parameters are the fields. A `__setattr__` adds no name for upstream to find."""
    if not options or not any(hasattr(cls, table) for table in _FIELD_TABLES):
        return
    own = vars(cls).get("__setattr__")
    if hasattr(own, "patchkit_options"):
        own.patchkit_options.update((option.name, option) for option in options)
        return
    watched = {option.name: option for option in options}

    def __setattr__(self: Any, name: str, value: object) -> None:
        if name in watched and not _declares(type(self), name):
            if not probes.is_upstream_writing(cls.__module__, name):
                watched[name].assign(self, value)
                if not hasattr(self, "__dict__"):
                    return
        if own:
            own(self, name, value)
        else:
            super(cls, self).__setattr__(name, value)

    vars(__setattr__)["patchkit_options"] = watched
    put(cls, "__setattr__", __setattr__)


def _declares(cls: type, name: str) -> bool:
    """Whether the name has a meaning again: a subclass's own field, or a member that another patch supplied."""
    return lookup(cls, name) is not MISSING or any(name in getattr(cls, table, ()) for table in _FIELD_TABLES)
