"""Which items of one sequence are which of another, and the stretches in which three differ."""

from __future__ import annotations

import bisect
import difflib
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

Pairs = dict[int, int]  # from an index of the old sequence to one of the new
_MOST_COMPARISONS = 250_000  # for difflib, which is quadratic or worse in items that repeat


def align(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    """Pair equal items, in order. This is patience diff: what each has once is paired first."""
    pairs: Pairs = {}
    pending = [(0, len(old), 0, len(new))]
    while pending:
        old_start, old_end, new_start, new_end = pending.pop()
        while old_start < old_end and new_start < new_end and old[old_start] == new[new_start]:
            pairs[old_start] = new_start
            old_start, new_start = old_start + 1, new_start + 1
        while old_start < old_end and new_start < new_end and old[old_end - 1] == new[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
            pairs[old_end] = new_end
        if old_start == old_end or new_start == new_end:
            continue
        old_part, new_part = old[old_start:old_end], new[new_start:new_end]
        anchors = _unique_pairs(old_part, new_part) or _repeated_pairs(old_part, new_part)
        old_next, new_next = old_start, new_start
        for old_offset, new_offset in anchors:
            old_index, new_index = old_start + old_offset, new_start + new_offset
            pairs[old_index] = new_index
            pending.append((old_next, old_index, new_next, new_index))
            old_next, new_next = old_index + 1, new_index + 1
        if anchors:
            pending.append((old_next, old_end, new_next, new_end))
    return dict(sorted(pairs.items()))


def _unique_pairs(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    old_counts, new_counts = Counter(old), Counter(new)
    places = {item: index for index, item in enumerate(new) if new_counts[item] == 1}
    pairs = {
        index: places[item]
        for index, item in enumerate(old)
        if old_counts[item] == 1 and item in places
    }
    return list(in_order(pairs).items())


def _repeated_pairs(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    new_counts = Counter(new)
    if sum(new_counts[item] for item in old) > _MOST_COMPARISONS:
        return _pairs_by_occurrence(old, new)
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]


def _pairs_by_occurrence(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Pair the first occurrence of an item with the first, the second with the second..."""
    return _unique_pairs(numbered(old), numbered(new))


def numbered(items: Sequence[Hashable]) -> list[tuple[Hashable, int]]:
    """Return each item with the number of its occurrence, which makes it unique."""
    seen: Counter[Hashable] = Counter()
    result = []
    for item in items:
        seen[item] += 1
        result.append((item, seen[item]))
    return result


def in_order(pairs: Pairs) -> Pairs:
    """Return as many of the pairs as can be kept without two crossing."""
    ends: list[int] = []  # by length: the least new index at which a chain so long ends
    last: list[int] = []  # by length: the old index of that end
    before: dict[int, int | None] = {}
    for old_index, new_index in sorted(pairs.items()):
        length = bisect.bisect_left(ends, new_index)
        before[old_index] = last[length - 1] if length else None
        ends[length : length + 1] = [new_index]
        last[length : length + 1] = [old_index]
    chain = []
    index = last[-1] if last else None
    while index is not None:
        chain.append(index)
        index = before[index]
    return {index: pairs[index] for index in reversed(chain)}


class MergeStretch(NamedTuple):
    """Corresponding slices of three sequences."""

    base: slice
    ours: slice
    theirs: slice


def stretches(
    to_ours: Pairs, to_theirs: Pairs, lengths: tuple[int, int, int]
) -> Iterator[MergeStretch]:
    """Cut three sequences as diff3 does: into the items that all have, and the gaps between."""
    shared = [(index, to_ours[index], to_theirs[index]) for index in to_ours if index in to_theirs]
    starts = (0, 0, 0)
    for indexes in [*shared, lengths]:
        if indexes != starts:
            yield MergeStretch(*map(slice, starts, indexes))
        if indexes != lengths:
            base, ours, theirs = indexes
            starts = (base + 1, ours + 1, theirs + 1)
            yield MergeStretch(*map(slice, indexes, starts))
