"""Comparing an override's parameters with those of the method that it overrides.

There are two questions. `is_old` says which side of a known change an override was written for,
as the run-time adapters decide it. `gaps` says which calls it cannot take, whatever the cause.
All the parameter lists are without `self`.
"""

from __future__ import annotations

from inspect import Parameter as Kinds

from patchkit.surface.parameters import (
    POSITIONAL,
    VARIADIC,
    Parameter,
    named,
    of_kind,
    positional_names,
)


def is_old(own: list[Parameter], old: list[Parameter], current: list[Parameter]) -> bool:
    """Whether an override has a parameter that was removed, or no room for one that was added."""
    removed = named(old).keys() - named(current).keys()
    return not removed.isdisjoint(named(own)) or lacks_added_parameter(own, old, current)


def lacks_added_parameter(
    own: list[Parameter], old: list[Parameter], current: list[Parameter]
) -> bool:
    """Whether an override neither names some added parameter nor has * or ** to catch it."""
    known = {*named(own), *named(old)}
    for name, parameter in named(current).items():
        catcher = Kinds.VAR_POSITIONAL if parameter.kind in POSITIONAL else Kinds.VAR_KEYWORD
        if name not in known and not of_kind(own, catcher):
            return True
    return False


def gaps(own: list[Parameter], base: list[Parameter]) -> dict[str, str]:
    """Say, by parameter, why a call that is right for `base` fails or goes astray in an override.

    Callers are taken to pass required arguments by position, so an override may rename those.
    """
    reasons = {}
    for name, parameter in named(base).items():
        if reason := _why_not_taken(parameter, own, base):
            reasons[name] = reason
    if not of_kind(base, *VARIADIC):
        for name, parameter in named(own).items():
            is_passed = name in named(base) or _is_renamed(name, own, base)
            if parameter.is_required and not is_passed:
                reasons[name] = f"it requires `{name}`, which upstream does not pass"
    return reasons


def _why_not_taken(wanted: Parameter, own: list[Parameter], base: list[Parameter]) -> str | None:
    """Say what is wrong with the way that an override takes one parameter of its base."""
    name = wanted.name
    if name not in named(own):
        return None if _is_taken_unnamed(wanted, own, base) else f"it lacks `{name}`"
    if not wanted.is_required:
        is_demanded = named(own)[name].is_required
        return f"it requires `{name}`, which upstream may leave out" if is_demanded else None
    theirs, mine = _position(name, base), _position(name, own)
    if theirs is None or mine is None or theirs == mine:
        return None
    return misplaced(name, theirs, mine)


def misplaced(name: str, theirs: int, mine: int) -> str:
    """Say that a parameter has another position in an override."""
    return f"`{name}` is upstream's argument {theirs + 1}, and its own argument {mine + 1}"


def _is_taken_unnamed(wanted: Parameter, own: list[Parameter], base: list[Parameter]) -> bool:
    """Whether an override takes its base's parameter under another name, or in * or **."""
    position = _position(wanted.name, base)
    if position is not None and position < len(positional_names(own)):
        return wanted.is_required and _is_renamed(wanted.name, base, own)
    if of_kind(own, Kinds.VAR_KEYWORD):
        return True
    return wanted.is_required and position is not None and bool(of_kind(own, Kinds.VAR_POSITIONAL))


def _is_renamed(name: str, here: list[Parameter], there: list[Parameter]) -> bool:
    """Whether the other list has, in a parameter's position, a name that this list lacks."""
    position, others = _position(name, here), positional_names(there)
    return position is not None and position < len(others) and others[position] not in named(here)


def _position(name: str, parameters: list[Parameter]) -> int | None:
    names = positional_names(parameters)
    return names.index(name) if name in names else None
