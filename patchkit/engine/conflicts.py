"""Which patches collide, which of them give way, and the order in which the others apply."""

from __future__ import annotations

import bisect
import graphlib
import heapq
import itertools
from collections.abc import Hashable, Iterator, Set
from typing import NamedTuple

from patchkit.engine.outcomes import Outcome, Result
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import InPlace, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.syntax.rewriting import place_of


class Collision(NamedTuple):
    """Two patches that cannot both be applied."""

    first: Patch
    second: Patch
    reason: str


class _PatchSpan(NamedTuple):
    """A stretch of a module's source, in offsets, and the patch that changes it."""

    start: int
    end: int
    patch: Patch


def settle(result: Result, collisions: list[Collision]) -> None:
    """An optional patch gives way to a required one. Otherwise neither is applied."""
    for first, second, reason in collisions:
        for patch, other in ((first, second), (second, first)):
            prevails = patch.entry.required and not other.entry.required
            if patch in result.rewrites and not prevails:
                message = f"it collides with {other.id} ({other.file}:{other.line}): {reason}."
                remedy = "remove one, or merge the two"
                result.withdraw(Outcome(patch, "conflict", message, remedy))


def collisions(context: Context, rewrites: dict[Patch, Rewrite]) -> Iterator[Collision]:
    """The pairs that disagree on a name, or of which one changes code that the other needs."""
    yield from _disagreements(rewrites)
    spans: dict[str, list[_PatchSpan]] = {}
    for patch, rewrite in rewrites.items():
        for module, start, end in rewrite.spans:
            spans.setdefault(module, []).append(_PatchSpan(start, end, patch))
    insertions = _insertions(context, rewrites, spans.keys())
    for module, claimed in spans.items():
        for first, second in _overlaps(claimed):
            yield Collision(first, second, f"they change the same code in {module}")
    for module, claimed in spans.items():
        for remover, other in _swallowed(claimed, insertions[module]):
            yield Collision(remover, other, f"one changes code in {module} that the other removes")


def _insertions(
    context: Context, rewrites: dict[Patch, Rewrite], modules: Set[str]
) -> dict[str, list[_PatchSpan]]:
    """For each of some modules, an empty span wherever a patch puts code that it needs."""
    insertions: dict[str, list[_PatchSpan]] = {name: [] for name in modules}
    for patch, rewrite in rewrites.items():
        for placed in rewrite.changes:
            if (
                isinstance(placed, InPlace)
                and placed.module in modules
                and not placed.change.shared
            ):
                module = context.surface.module(placed.module)
                assert module
                offset = place_of(context.text(module), placed.change)
                insertions[placed.module].append(_PatchSpan(offset, offset, patch))
    return insertions


def _disagreements(rewrites: dict[Patch, Rewrite]) -> Iterator[Collision]:
    """The pairs that claim one subject, such as a name, with different values."""
    claimants: dict[str, dict[Hashable, list[Patch]]] = {}
    for patch, rewrite in rewrites.items():
        for subject, value in rewrite.claims.items():
            by_value = claimants.setdefault(subject, {})
            for their_value, others in by_value.items():
                if their_value != value:
                    reason = f"they disagree on {subject}"
                    yield from (Collision(other, patch, reason) for other in others)
            by_value.setdefault(value, []).append(patch)


def _overlaps(spans: list[_PatchSpan]) -> Iterator[tuple[Patch, Patch]]:
    unfinished: list[_PatchSpan] = []
    for span in sorted(spans, key=lambda span: (span.start, span.end)):
        unfinished = [earlier for earlier in unfinished if earlier.end > span.start]
        for earlier in unfinished:
            if earlier.patch is not span.patch:
                yield earlier.patch, span.patch
        unfinished.append(span)


def _swallowed(
    spans: list[_PatchSpan], insertions: list[_PatchSpan]
) -> Iterator[tuple[Patch, Patch]]:
    """Each patch whose span holds the place where another puts its code, and that other."""
    ordered = sorted(insertions, key=lambda insertion: insertion.start)
    places = [insertion.start for insertion in ordered]
    for span in spans:
        first = bisect.bisect_right(places, span.start)
        stop = bisect.bisect_left(places, span.end)
        for insertion in ordered[first:stop]:
            if insertion.patch is not span.patch:
                yield span.patch, insertion.patch


def in_order(patches: list[Patch], by_id: dict[str, Patch]) -> tuple[list[Patch], list[Collision]]:
    """The patches by owner and then as written, except where `after` says otherwise.

    Also returns the pairs that `after` puts in a circle. `by_id` has the patch that an id stands
    for, which may be another one that is identical.
    """
    default_order = sorted(patches, key=lambda patch: (patch.owner, patch.file, patch.line))
    position = {patch: index for index, patch in enumerate(default_order)}
    earlier = {
        patch: {by_id[name] for name in patch.after if by_id.get(name) in position}
        for patch in patches
    }
    sorter, cycles = _sorter_without_cycles(earlier)

    ordered = []
    ready: list[int] = []  # a heap of positions
    while sorter.is_active():
        for patch in sorter.get_ready():
            heapq.heappush(ready, position[patch])
        chosen = default_order[heapq.heappop(ready)]
        ordered.append(chosen)
        sorter.done(chosen)
    return ordered, cycles


def _sorter_without_cycles(
    earlier: dict[Patch, set[Patch]],
) -> tuple[graphlib.TopologicalSorter[Patch], list[Collision]]:
    """A prepared sorter, and the links that had to be taken out of `earlier` to get one."""
    cycles: list[Collision] = []
    while True:
        sorter = graphlib.TopologicalSorter(earlier)
        try:
            sorter.prepare()
        except graphlib.CycleError as error:
            for first, second in itertools.pairwise(error.args[1]):
                cycles.append(Collision(first, second, "`after` forms a cycle"))
                earlier[second].discard(first)
        else:
            return sorter, cycles
