"""What a stand-in cannot take of a function's parameters, and whether one call would show it."""

from __future__ import annotations

from inspect import Parameter as Kinds

from patchkit.check.searching.own_calls import CallShape
from patchkit.surface import overrides
from patchkit.surface.parameters import Parameter, named, of_kind, positional_names, required_names


class Gaps:
    """Each kind of gap is a reason, by the parameter's name. All lists are without `self`."""

    def __init__(
        self, own: list[Parameter], now: list[Parameter], before: list[Parameter] | None
    ) -> None:
        self._own, self._now, self._before = own, now, before
        self._any_call = overrides.gaps(own, now)
        current = _of_unusual_calls(own, now) | self._any_call
        known = {} if before is None else overrides.gaps(own, before)
        # Those that a usual call shows: required arguments by position, and the others by name.
        self.evident = {
            name: why
            for name, why in self._any_call.items()
            if name not in known or self._became_required(name)
        }
        if before is not None:
            # If the baseline took `*args` alone, its callers' names are presumably today's.
            is_vague = bool(before) and not named(before)
            known |= _of_unusual_calls(own, now if is_vague else before)
        self.new = {name: why for name, why in current.items() if name not in known} | self.evident
        self._old = current.keys() - self.new.keys()

    def _became_required(self, name: str) -> bool:
        was = named(self._before or []).get(name)
        return was is not None and not was.is_required and name in self._required

    @property
    def fail_every_call(self) -> bool:
        """Whether some evident gap is more than an optional parameter that is lacking."""
        return any(name in named(self._own) or name in self._required for name in self.evident)

    @property
    def lack_a_required_one(self) -> bool:
        """Whether it has no way to take an argument that every call now passes."""
        return not self._required.isdisjoint(self.refused_keywords)

    @property
    def refused_keywords(self) -> list[str]:
        """The evident gaps that are parameters which it cannot be passed by name."""
        if of_kind(self._own, Kinds.VAR_KEYWORD):
            return []
        return [name for name in self.evident if name not in named(self._own)]

    @property
    def never_fitted(self) -> bool:
        """Whether it had too many required parameters for the old function's calls, or too few."""
        if self._before is None:
            return False
        if len(named(self._before)) == len(self._before) < len(required_names(self._own)):
            return True
        required_in_both = self._required & required_names(self._before)
        lacking = self._old.intersection(self._any_call).difference(named(self._own))
        return not required_in_both.isdisjoint(lacking)

    @property
    def _required(self) -> set[str]:
        return required_names(self._now)

    def met_by(self, call: CallShape) -> dict[str, str]:
        """Return the new gaps that a call, which is right for upstream's function, falls into."""
        if self.always_refused(call):
            return {}
        return {name: why for name, why in self.new.items() if self._meets(call, name)}

    @property
    def old_optional(self) -> dict[str, str]:
        """The optional parameters that it lacked on the baseline too."""
        lacking = self._old - self._required - named(self._own).keys()
        return {name: why for name, why in self._any_call.items() if name in lacking}

    def is_passed(self, name: str, call: CallShape) -> bool:
        """Whether a call plainly passes a parameter that it lacks."""
        return not call.unpacks and self._meets(call, name)

    def always_refused(self, call: CallShape) -> bool:
        """Whether a call names a required argument in a way that failed on the baseline too."""
        return any(self._meets(call, name) for name in self._old & call.keywords & self._required)

    def _meets(self, call: CallShape, name: str) -> bool:
        own = named(self._own).get(name)
        if call.unpacks or name not in named(self._now):
            return True
        if name in call.keywords:
            return own is None and not of_kind(self._own, Kinds.VAR_KEYWORD)
        theirs = positional_names(self._now)
        if name not in theirs[: call.positional]:
            return own is not None and own.is_required
        if own is None:
            return name in self._any_call
        return positional_names(self._own)[theirs.index(name) :][:1] != [name]


def _of_unusual_calls(own: list[Parameter], base: list[Parameter]) -> dict[str, str]:
    """Say what goes wrong if required arguments are passed by name, or the others by position."""
    reasons = {}
    mine = positional_names(own)
    for place, name in enumerate(positional_names(base)):
        if name in mine and mine.index(name) != place:
            reasons[name] = overrides.misplaced(name, place, mine.index(name))
        elif name not in named(own) and not of_kind(own, Kinds.VAR_KEYWORD):
            reasons[name] = f"it lacks `{name}`"
    return reasons
