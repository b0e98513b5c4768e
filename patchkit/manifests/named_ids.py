"""The ids in `after` and `needs`: each must exist, and no patch may need itself."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from patchkit.errors import ErrorLog, InputError, did_you_mean
from patchkit.patches.patch import Patch

_MAX_HINTS = 20  # each compares an unknown id with all the known ones
_MAX_SHOWN = 8  # of the ids in a cycle


def check_ids(patches: list[Patch], ids: Collection[str], log: ErrorLog) -> None:
    """An unknown id is a typo, unless it is of another owner, whose manifests may be absent."""
    for patch in patches:
        needed = patch.entry.needed_ids(patch.owner)
        for key, others in (("after", patch.after), ("needs", needed)):
            for other in others:
                if other not in ids and other.startswith(patch.owner + "/"):
                    hint = did_you_mean(other, ids) if len(log) < _MAX_HINTS else ""
                    cause = f"`{key}` names `{other}`, which does not exist{hint}"
                    remedy = "correct the id; another owner's patch is OWNER/id"
                    log.add(InputError(cause, remedy, patch.file, patch.line))


def check_cycles(patches: list[Patch], log: ErrorLog) -> None:
    """Log an error for each cycle of `needs`, at the patch that closes it."""
    for cycle in _cycles(patches):
        last = cycle[-1]
        ids = [patch.id for patch in (last, *cycle)]
        if len(ids) > _MAX_SHOWN:
            ids[_MAX_SHOWN // 2 : -_MAX_SHOWN // 2] = ["..."]
        cause = f"`needs` forms a cycle: {' -> '.join(ids)}"
        log.add(InputError(cause, f"take `{cycle[0].id}` out of its `needs`", last.file, last.line))


def _cycles(patches: list[Patch]) -> Iterator[list[Patch]]:
    """Search depth first, without recursion, since a chain may be as long as the manifest."""
    unvisited = {patch.id: patch for patch in patches if patch.entry.needs}
    for first in patches:
        # The patches on the way from `first`, by id, each with the needs yet to be followed.
        trail: dict[str, tuple[Patch, Iterator[str]]] = {}
        needed: str | None = first.id
        while needed or trail:
            if needed is None:
                trail.popitem()
            elif needed in trail:
                way = [patch for patch, _ in trail.values()]
                yield way[list(trail).index(needed) :]
            elif patch := unvisited.pop(needed, None):
                trail[needed] = patch, iter(patch.entry.needed_ids(patch.owner))
            needed = next(trail[next(reversed(trail))][1], None) if trail else None
