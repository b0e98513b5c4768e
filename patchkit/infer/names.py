"""What names alone suggest: that two things are related, or that they are opposites."""

from __future__ import annotations

import functools
import re

# Most modules have one of these, and nobody imports it.
INCIDENTAL = {"logger", "log", "_logger", "_log", "LOGGER", "_"}

_NEGATIONS = {
    *("no", "not", "non", "off", "without"),
    *("disable", "disabled", "skip", "ignore", "exclude", "avoid"),
}
_NEGATING_PREFIXES = ("un", "non", "dis", "a", "in")
_REPRESENTATIONS = {"cpu", "np", "ptr", "inv", "inverse"}  # the same thing in another form
_CONTRASTS = [
    {"min", "max"},
    {"start", "end", "stop"},
    {"first", "last"},
    {"input", "output"},
    {"src", "dst"},
    {"before", "after"},
    {"pre", "post"},
    {"local", "global"},
    {"s", "sec", "seconds", "ms", "us", "ns"},
    {"bytes", "kb", "mb", "gb", "gib", "bits", "blocks", "tokens", "pages"},
]


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def is_wanted(name: str) -> bool:
    """Whether somebody may want to import a module's name."""
    return name not in INCIDENTAL and not is_dunder(name)


@functools.lru_cache(maxsize=1 << 15)
def parts(name: str) -> frozenset[str]:
    """Return a name's words: `load` and `weights`, for `load_weights` as for `LoadWeights`."""
    snake_case = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
    return frozenset(snake_case.split("_")) - {""}


def without_plurals(name: str) -> frozenset[str]:
    """Return what `TokenInputs` and `TokensInput` have in common."""
    return frozenset(part.removesuffix("s") for part in parts(name))


def akin(first: str, second: str) -> bool:
    """Whether two names share at least half of the longer one's words."""
    one, other = parts(first), parts(second)
    return 2 * len(one & other) >= max(len(one), len(other))


def contrary(first: str, second: str) -> bool:
    """Whether two names suggest opposite meanings, or different units or forms."""
    one, other = parts(first), parts(second)
    differing = one ^ other
    if _is_negated(one) != _is_negated(other) or differing & _REPRESENTATIONS:
        return True
    if any(prefix + word in differing for word in differing for prefix in _NEGATING_PREFIXES):
        return True
    return any(group & (one - other) and group & (other - one) for group in _CONTRASTS)


def _is_negated(words: frozenset[str]) -> bool:
    return len(words & _NEGATIONS) % 2 == 1
