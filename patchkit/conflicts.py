"""Which patches collide, and the order in which the others apply."""

from __future__ import annotations

import graphlib
import heapq
from collections.abc import Hashable, Iterator

from patchkit.manifests.loading import Patch
from patchkit.rewrites.changes import Rewrite, Splice

Collision = tuple[Patch, Patch, str]


def collisions(rewrites: dict[Patch, Rewrite]) -> Iterator[Collision]:
    claims: dict[str, list[tuple[Patch, Hashable]]] = {}
    spans: dict[str, list[tuple[int, int, Patch]]] = {}
    for patch, rewrite in rewrites.items():
        for subject, value in rewrite.claims.items():
            for other, theirs in claims.setdefault(subject, []):
                if theirs != value:
                    yield other, patch, f"they disagree on {subject}"
            claims[subject].append((patch, value))
        for module, start, end in rewrite.spans:
            spans.setdefault(module, []).append((start, end, patch))
    for module, claimed in spans.items():
        unfinished: list[tuple[int, Patch]] = []
        for start, end, patch in sorted(claimed, key=lambda span: span[:2]):
            unfinished = [each for each in unfinished if each[0] > start]
            for _, other in unfinished:
                if other is not patch:
                    yield other, patch, f"they change the same code in {module}"
            unfinished.append((end, patch))
    for patch, rewrite in rewrites.items():
        for change in rewrite.changes:
            if isinstance(change, Splice) and not change.shared:
                for start, end, other in spans.get(change.module, ()):
                    if other is not patch and start < change.start < end:
                        yield other, patch, f"one changes code in {change.module} that the other removes"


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
