"""The name that a mistyped one stands for. A loose likeness would only mislead."""

from __future__ import annotations

import difflib
from collections.abc import Iterable

_LEAST_LIKENESS = 0.8


def meant_by(word: str, names: Iterable[str]) -> str | None:
    """Return another name that differs from a word in case, very little, or by a swap."""
    others = sorted(set(names) - {word})
    by_case = [name for name in others if name.lower() == word.lower()]
    swaps = {word[:at] + word[at : at + 2][::-1] + word[at + 2 :] for at in range(len(word))}
    close = difflib.get_close_matches(word, others, n=1, cutoff=_LEAST_LIKENESS)
    return next(iter(by_case or close or sorted(swaps.intersection(others))), None)
