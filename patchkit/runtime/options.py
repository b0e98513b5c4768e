"""Options that a class of settings has lost. Assigning one does what passing it to the constructor does."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from patchkit.runtime import probes, usage
from patchkit.runtime.adapters import same
from patchkit.runtime.class_aliases import ClassAlias
from patchkit.runtime.classes import MISSING, lookup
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


def watch_assignments(cls: type, options: list[Option]) -> None:
    """Only where the constructor's parameters are the fields."""
    if any(hasattr(cls, table) for table in _FIELD_TABLES):
        for option in options:
            if lookup(cls, option.name) is MISSING:
                _LostOption(cls, option).install()


class _LostOption(ClassAlias):
    """It has no value until one is assigned."""

    gives_way = True  # to a member that `add` supplies

    def __init__(self, home: type, option: Option) -> None:
        super().__init__(home, option.name, home.__module__, outside_only=True)
        self.option = option

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        owner = type(instance) if owner is None else owner
        own = self.without_alias(instance, owner)
        if own is not MISSING:
            return own
        if instance is None and probes.is_walk(self.module, self.name):
            return self
        raise self.absent(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        is_a_subclasses_field = any(self.name in getattr(type(instance), table, ()) for table in _FIELD_TABLES)
        if not is_a_subclasses_field and not probes.is_upstream_writing(self.module, self.name):
            self.option.assign(instance, value)
            if not hasattr(instance, "__dict__"):
                return
        self.set_without_alias(instance, value)

    def __delete__(self, instance: object) -> None:
        self.delete_without_alias(instance)
