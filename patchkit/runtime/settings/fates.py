"""What is done with a lost setting: it is translated, dropped with a warning, or refused."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from patchkit.hook import warn
from patchkit.runtime import usage

# A function of the old setting's value, and of all that was given with it, by name.
Formula = Callable[[Any, Mapping[str, Any]], Any]


class SettingFate(NamedTuple):
    """With neither `sets` nor `is_dropped`, the setting is refused."""

    explanation: str  # the release that lost it, and what to do
    sets: Mapping[str, Formula] = {}  # by `field` or `field.key`. A result of None sets nothing
    extends: bool = False  # `sets` builds on what the field holds, and so may overwrite it
    is_dropped: bool = False
    harmless_if: Formula | None = None
    takes: str = "one"  # a flag's values: "nothing", "one", "optional" or "several"


class LostSettingError(ValueError):
    """An old setting cannot be honoured."""

    def __init__(self, name: str, value: object, fate: SettingFate, cause: object = None) -> None:
        because = f"\n  cause: {cause}" if cause else ""
        super().__init__(f"patchkit cannot honour {name}={value!r}: {fate.explanation}{because}")

    def __reduce__(self) -> tuple[type[ValueError], tuple[str]]:
        return ValueError, (str(self),)


def read_value(text: str) -> Any:
    """Return what a word of a command line or a variable means: JSON if it is that, else itself."""
    try:
        return json.loads(text.lower() if text.lower() in ("true", "false") else text)
    except ValueError:
        return None if text == "None" else text


def successors(
    name: str, value: Any, fate: SettingFate, given: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the current settings that stand for an old one, or raise `LostSettingError`."""
    if value is None:
        return {}
    if usage.FILE:
        usage.record(name)
    try:
        is_harmless = bool(fate.harmless_if and fate.harmless_if(value, given))
        formulas = {} if is_harmless else fate.sets
        results = {path: formula(value, given) for path, formula in formulas.items()}
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise LostSettingError(name, value, fate, "this value has no successor") from error
    if fate.is_dropped or (is_harmless and fate.sets):
        warn(f"{name} has no effect here: {fate.explanation}")
    elif not is_harmless and not fate.sets:
        raise LostSettingError(name, value, fate)
    return {path: result for path, result in results.items() if result is not None}


def changes(
    old: Mapping[str, Any],
    fates: Mapping[str, SettingFate],
    current: Mapping[str, Any],
    defaults: Mapping[str, Any],
) -> dict[str, Any]:
    """Return new values for those of the `current` fields that the `old` settings stand for.

    `defaults` has every field that may be set. A field or a key that is not at its default was set
    on purpose, and keeps its value.
    """
    made: dict[str, Any] = {}
    origins: dict[str, str] = {}  # the old setting behind each path
    for name, value in old.items():
        fate = fates[name]
        for path, result in successors(name, value, fate, {**old, **current, **made}).items():
            if path.partition(".")[0] not in defaults:
                raise LostSettingError(name, value, fate, f"there is no {path} here")
            if not fate.extends and _is_set(path, current, defaults):
                if _value_at(path, current) != result:
                    warn(f"{name} gives way to {path}, which is set too: {fate.explanation}")
            elif not fate.extends and made.get(path, result) != result:
                raise LostSettingError(name, value, fate, f"{origins[path]} contradicts it")
            else:
                made[path], origins[path] = result, name

    changed = {path: result for path, result in made.items() if "." not in path}
    for field, paths in _by_field(made).items():
        keys = {path.partition(".")[2]: made[path] for path in paths}
        try:
            changed[field] = _with_keys(current.get(field), keys)
        except (LookupError, TypeError, ValueError) as error:
            name = origins[paths[0]]
            raise LostSettingError(name, old[name], fates[name], error) from error
    return changed


def _by_field(made: Mapping[str, Any]) -> dict[str, list[str]]:
    """Group the paths that have a key, since a field's keys may be valid only together."""
    grouped: dict[str, list[str]] = {}
    for path in made:
        field, _, key = path.partition(".")
        if key:
            grouped.setdefault(field, []).append(path)
    return grouped


def _value_at(path: str, current: Mapping[str, Any]) -> Any:
    field, _, key = path.partition(".")
    held = current.get(field)
    if not key:
        return held
    return held.get(key) if isinstance(held, dict) else getattr(held, key, None)


def _is_set(path: str, current: Mapping[str, Any], defaults: Mapping[str, Any]) -> bool:
    value = _value_at(path, current)
    field, _, key = path.partition(".")
    default = getattr(type(current.get(field)), key, None) if key else defaults[field]
    # A pydantic class may keep a `Field(default=...)` where a dataclass has the default itself.
    return value is not None and bool(value != getattr(default, "default", default))


def _with_keys(held: Any, keys: dict[str, Any]) -> Any:
    """Return a changed copy, since what is held may be a default that others share."""
    if dataclasses.is_dataclass(held) and not isinstance(held, type):
        return dataclasses.replace(held, **keys)
    return {**(held or {}), **keys}
