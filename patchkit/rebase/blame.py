"""Which of a module's edits have a part in a conflict of its merge."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Mapping

from patchkit.adopt.reconciliation.heirs import replaced_code
from patchkit.engine import Outcome
from patchkit.merging import MergeConflict, MergedText
from patchkit.patches.patch import Patch
from patchkit.rebase.routes import EditRoute
from patchkit.syntax import lexer
from patchkit.syntax.text import split_lines

_LEAST_SHARE = 0.2  # of a patch's code, that a conflict must show for that to be a sign


def conflicts_by_patch(
    merged: MergedText, routes: Mapping[Patch, EditRoute], outcomes: Mapping[Patch, Outcome]
) -> dict[Patch, tuple[MergeConflict, ...]]:
    """Blame each conflict on at least one patch. `outcomes` are those in the new release."""
    lines = split_lines(merged.text)
    blamed: dict[Patch, tuple[MergeConflict, ...]] = {}
    for conflict in merged.conflicts:
        disputed = itertools.takewhile(
            lambda line: not line.startswith(">" * 7), lines[conflict.line :]
        )
        text = _squeezed("".join(disputed))
        suspects = _narrowed(routes, [p for p in routes if _is_near(routes[p], conflict)])
        shares = {patch: _share_in(text, patch) for patch in suspects}
        least = max(max(shares.values()) / 2, _LEAST_SHARE)
        if quoted := [patch for patch in suspects if shares[patch] >= least]:
            suspects = quoted
        else:
            distances = {patch: _distance(routes[patch], conflict) for patch in suspects}
            suspects = [patch for patch in suspects if distances[patch] == min(distances.values())]
        suspects = _narrowed(suspects, [p for p in suspects if outcomes[p].state != "obsolete"])
        for patch in _narrowed(suspects, [p for p in suspects if not outcomes[p].fits]):
            blamed[patch] = (*blamed.get(patch, ()), conflict)
    return blamed


def _narrowed(suspects: Iterable[Patch], likelier: list[Patch]) -> list[Patch]:
    return likelier or list(suspects)


def _is_near(route: EditRoute, conflict: MergeConflict) -> bool:
    """Whether the conflict's definition is, holds or lies in that of the edit."""
    names = conflict.definition.split(".") if conflict.definition else []
    return any(
        all(one == other for one, other in zip(names, target.path, strict=False))
        for target in (route.place, route.target)
    )


def _distance(route: EditRoute, conflict: MergeConflict) -> tuple[bool, int]:
    """Sorts an edit of the conflict's own definition first, and one of a part of that last."""
    depth = len(conflict.definition.split(".")) if conflict.definition else 0
    return len(route.place.path) > depth, abs(len(route.place.path) - depth)


def _share_in(disputed: str, patch: Patch) -> float:
    """Return how much of a patch's changed lines stands in a text, as a share of the shorter."""
    old, new = (
        {_squeezed(piece) for piece in re.split(r"\n|\$+\w*", lexer.without_comments(code))}
        for code in (replaced_code(patch), patch.entry.new_code)
    )
    changed = old ^ new
    found = sum(len(line) for line in changed if line in disputed)
    return found / max(min(sum(map(len, changed)), len(disputed)), 1)


def _squeezed(code: str) -> str:
    return "".join(code.split())
