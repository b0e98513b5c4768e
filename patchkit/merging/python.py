"""Merging Python source."""

from __future__ import annotations

from collections.abc import Mapping

from patchkit.merging.lines import merge_lines
from patchkit.merging.markers import MarkerLabels, MergedText


def merge_python(
    base: str,
    ours: str,
    theirs: str,
    labels: MarkerLabels,
    renames: Mapping[str, str] | None = None,
) -> MergedText:
    """Make in `theirs` the changes that lead from `base` to `ours`.

    `renames` maps a qualified name in `base`, such as "Pool.take", to its name in `theirs`.
    """
    return merge_lines(base, ours, theirs, labels)
