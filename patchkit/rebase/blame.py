"""Which of a module's edits have a part in a conflict of its merge."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from patchkit.adopt.reconciliation.heirs import replaced_code
from patchkit.merging import MergeConflict, MergedText
from patchkit.patches.patch import Patch
from patchkit.rebase.routes import EditRoute
from patchkit.syntax import lexer
from patchkit.syntax.text import split_lines


def conflicts_by_patch(
    merged: MergedText, routes: Mapping[Patch, EditRoute], fitting: Collection[Patch]
) -> dict[Patch, tuple[MergeConflict, ...]]:
    """Blame each conflict on at least one patch. Those `fitting` the new release are last."""
    lines = split_lines(merged.text)
    blamed: dict[Patch, tuple[MergeConflict, ...]] = {}
    for conflict in merged.conflicts:
        end = next(
            index for index in range(conflict.line, len(lines)) if lines[index].startswith(">" * 7)
        )
        disputed = _squeezed("".join(lines[conflict.line : end]))
        near = [patch for patch, route in routes.items() if _is_near(route, conflict)]
        near = near or list(routes)
        shares = {patch: _share_in(disputed, patch) for patch in near}
        involved = [patch for patch in near if shares[patch] >= max(*shares.values(), 0.01) / 2]
        unfit = [patch for patch in involved or near if patch not in fitting]
        for patch in unfit or involved or near:
            blamed[patch] = (*blamed.get(patch, ()), conflict)
    return blamed


def _is_near(route: EditRoute, conflict: MergeConflict) -> bool:
    """Whether the conflict's definition is, holds or lies in that of the edit."""
    names = conflict.definition.split(".") if conflict.definition else []
    return any(
        all(one == other for one, other in zip(names, target.path, strict=False))
        for target in (route.place, route.target)
    )


def _share_in(disputed: str, patch: Patch) -> float:
    """Return the share of a patch's changed lines, by their length, that stands in a text."""
    old, new = (
        {_squeezed(piece) for piece in re.split(r"\n|\$+\w*", lexer.without_comments(code))}
        for code in (replaced_code(patch), patch.entry.new_code)
    )
    changed = old ^ new
    found = sum(len(line) for line in changed if line in disputed)
    return found / max(sum(map(len, changed)), 1)


def _squeezed(code: str) -> str:
    return "".join(code.split())
