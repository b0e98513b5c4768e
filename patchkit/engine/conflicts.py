"""Which patches collide, and the order in which the others apply."""

from __future__ import annotations

import bisect
import graphlib
import heapq
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from patchkit.patches.patch import Patch
from patchkit.rewrites.changes import Rewrite, Splice

Collision = tuple[Patch, Patch, str]


class _Span(NamedTuple):
    start: int
    end: int
    patch: Patch


def collisions(rewrites: dict[Patch, Rewrite]) -> Iterator[Collision]:
    yield from _disagreements(rewrites)
    spans: dict[str, list[_Span]] = {}
    insertions: dict[str, list[_Span]] = {}
    for patch, rewrite in rewrites.items():
        for module, start, end in rewrite.spans:
            spans.setdefault(module, []).append(_Span(start, end, patch))
        for change in rewrite.changes:
            if isinstance(change, Splice) and not change.shared:
                insertions.setdefault(change.module, []).append(_Span(change.start, change.start, patch))
    for module, claimed in spans.items():
        for first, second in _overlaps(claimed):
            yield first, second, f"they change the same code in {module}"
    for module, claimed in spans.items():
        for remover, other in _swallowed(claimed, insertions.get(module, [])):
            yield remover, other, f"one changes code in {module} that the other removes"


def _disagreements(rewrites: dict[Patch, Rewrite]) -> Iterator[Collision]:
    claims: dict[str, dict[Hashable, list[Patch]]] = {}
    for patch, rewrite in rewrites.items():
        for subject, value in rewrite.claims.items():
            by_value = claims.setdefault(subject, {})
            for theirs, others in by_value.items():
                if theirs != value:
                    yield from ((other, patch, f"they disagree on {subject}") for other in others)
            by_value.setdefault(value, []).append(patch)


def _overlaps(spans: list[_Span]) -> Iterator[tuple[Patch, Patch]]:
    unfinished: list[_Span] = []
    for span in sorted(spans, key=lambda span: span[:2]):
        unfinished = [earlier for earlier in unfinished if earlier.end > span.start]
        yield from ((earlier.patch, span.patch) for earlier in unfinished if earlier.patch is not span.patch)
        unfinished.append(span)


def _swallowed(spans: list[_Span], insertions: list[_Span]) -> Iterator[tuple[Patch, Patch]]:
    """Each patch whose span holds the place where another puts its code, and that other."""
    ordered = sorted(insertions, key=lambda insertion: insertion.start)
    places = [insertion.start for insertion in ordered]
    for span in spans:
        inside = ordered[bisect.bisect_right(places, span.start) : bisect.bisect_left(places, span.end)]
        yield from ((span.patch, insertion.patch) for insertion in inside if insertion.patch is not span.patch)


def in_order(patches: list[Patch], aliases: dict[str, Patch]) -> tuple[list[Patch], list[Collision]]:
    """By owner, then as written, except where `after` says otherwise. `aliases` maps every id to its patch."""
    place = {patch: (patch.owner, patch.file, patch.line, index) for index, patch in enumerate(patches)}
    before = {patch: set[Patch]() for patch in patches}
    for patch in patches:
        before[patch].update(aliases[each] for each in patch.after if aliases.get(each) in place)
    cycles: list[Collision] = []
    while True:
        sorter = graphlib.TopologicalSorter(before)
        try:
            sorter.prepare()
            break
        except graphlib.CycleError as error:
            cycle = error.args[1]
            for first, second in zip(cycle, cycle[1:], strict=False):  # noqa: RUF007
                cycles.append((first, second, "`after` forms a cycle"))
                before[second].discard(first)
    ordered = []
    ready: list[tuple[tuple[str, str, int, int], Patch]] = []
    while sorter.is_active():
        for patch in sorter.get_ready():
            heapq.heappush(ready, (place[patch], patch))
        ordered.append(heapq.heappop(ready)[1])
        sorter.done(ordered[-1])
    return ordered, cycles
