"""Lost fields of a pydantic model or dataclass: in its input, and assigned afterwards."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from typing import Any

from patchkit.runtime import MISSING, probes
from patchkit.runtime.classes import lookup
from patchkit.runtime.lost_options import LostOption
from patchkit.runtime.settings.fates import LostSettingError, changes
from patchkit.runtime.settings.fates import SettingFate as SettingFate


def translated(cls: type, data: Any, fates: Mapping[str, SettingFate]) -> Any:
    """For a validator that runs before all others: its input, in the current fields.

    The input is keywords, a dictionary or JSON.
    """
    is_call = type(data).__name__ == "ArgsKwargs"  # how a dataclass is given its arguments
    given = data.kwargs if is_call else data
    if not isinstance(given, dict) or fates.keys().isdisjoint(given):
        return data
    # A subclass may have declared the field for itself.
    own = _fields_of(cls)
    defaults = dict.fromkeys(fates) | {name: own[name].default for name in own}
    current = dict(given)
    # More than one round is needed where a successor was lost in its turn.
    while names := [name for name in fates if name in current and name not in own]:
        old = {name: current.pop(name) for name in names}
        current |= changes(old, fates, current, defaults)
    return type(data)(data.args, current) if is_call else current


def _fields_of(cls: type) -> Mapping[str, Any]:
    return getattr(cls, "__dataclass_fields__", None) or getattr(cls, "model_fields", {})


class LostFields:
    """A decorator, in a class's body, for the function that gives the fates of its lost fields.

    The class then acts on an assignment of each.
    """

    def __init__(self, table: Callable[[], Mapping[str, SettingFate]]) -> None:
        self.fates = table()

    def __set_name__(self, cls: type, name: str) -> None:
        kind = _LostModelField if hasattr(cls, "__pydantic_fields_set__") else _LostField
        for field in self.fates:
            member = lookup(cls, field)
            if member is MISSING or isinstance(member, _LostField):
                kind(cls, field, self.fates).install()


class _LostField(LostOption):
    def __init__(self, home: type, name: str, fates: Mapping[str, SettingFate]) -> None:
        super().__init__(home, name)
        self.fates = fates

    def honour(self, instance: Any, value: object) -> None:
        own = _fields_of(type(instance))
        current = {name: held for name, held in vars(instance).items() if name in own}
        # An assignment comes later than whatever set the successor, and so overwrites it.
        fate = self.fates[self.name]._replace(extends=True)
        settable = dict.fromkeys([*own, *self.fates])
        made = changes({self.name: value}, {self.name: fate}, current, settable)
        try:
            for field in made.keys() & own.keys():
                made[field] = _validated(instance, current, field, made[field])
        except ValueError as error:
            raise LostSettingError(self.name, value, fate, error) from error
        # A successor that was lost in its turn has a descriptor of its own.
        for field, new_value in made.items():
            setattr(instance, field, new_value)


def _validated(instance: Any, fields: Mapping[str, Any], field: str, value: object) -> Any:
    """What the constructor would make of a field's value: an enum's member of its name, say."""
    trial = copy.copy(instance)
    object.__setattr__(trial, "__dict__", dict(fields))
    type(instance).__pydantic_validator__.validate_assignment(trial, field, value)
    return getattr(trial, field)


class _LostModelField(_LostField, property):
    """pydantic lets an assignment through to a property alone, and keeps unknown fields aside."""

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None and probes.asking_module() == "pydantic.main":
            return self
        return super().__get__(instance, owner)

    def set_without_alias(self, instance: Any, value: object) -> None:
        if instance.__pydantic_extra__ is None or self.name in _fields_of(type(instance)):
            vars(instance)[self.name] = value
        else:
            instance.__pydantic_extra__[self.name] = value
