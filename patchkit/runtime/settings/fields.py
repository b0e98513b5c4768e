"""Lost fields in the input of a pydantic model or dataclass: keywords, a dictionary or JSON."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from patchkit.runtime.settings.fates import SettingFate as SettingFate
from patchkit.runtime.settings.fates import changes


def translated(cls: type, data: Any, fates: Mapping[str, SettingFate]) -> Any:
    """For a validator that runs before all others: its input, in the current fields."""
    is_call = type(data).__name__ == "ArgsKwargs"  # how a dataclass is given its arguments
    given = data.kwargs if is_call else data
    if not isinstance(given, dict) or fates.keys().isdisjoint(given):
        return data
    # A subclass may have declared the field for itself.
    own = getattr(cls, "__dataclass_fields__", None) or getattr(cls, "model_fields", {})
    defaults = dict.fromkeys(fates) | {name: own[name].default for name in own}
    current = dict(given)
    # More than one round is needed where a successor was lost in its turn.
    while names := [name for name in fates if name in current and name not in own]:
        old = {name: current.pop(name) for name in names}
        current |= changes(old, fates, current, defaults)
    return type(data)(data.args, current) if is_call else current
