"""How alike two definitions are, and when the best of several candidates stands out."""

from __future__ import annotations

import re
from collections.abc import Sequence

from patchkit.infer.outline import Excerpt


def similarity(first: Excerpt, second: Excerpt) -> float:
    """Return the share of their pairs of words that two definitions have in common, 0 to 1."""
    if first.kind != second.kind:
        return 0.0
    return 2 * len(first.pairs & second.pairs) / (len(first.pairs) + len(second.pairs))


def bare_value(value: Excerpt) -> str:
    """Return what is assigned, without layout and without the name that it is assigned to."""
    return re.sub(r"[\s,]", "", value.assigned.replace(value.name, ""))


def has_clear_lead(scores: Sequence[float], margin: float) -> bool:
    """Whether the first of some descending scores is alone, or leads by more than the margin."""
    if len(scores) < 2:
        return bool(scores)
    return scores[0] - scores[1] > margin
