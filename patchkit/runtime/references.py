"""Who holds an object, as the garbage collector sees it.

It tells a decorator that only wraps a function from one that also puts it in a registry, whatever either is called.
"""

from __future__ import annotations

import collections
import gc
import sys
import weakref
from collections.abc import Callable, Iterable
from types import CodeType, FrameType, FunctionType, ModuleType

# What a decorator builds around a function lies close to it. The limit keeps a walk out of unrelated data.
NEARBY = 2_000


def is_local(candidate: object) -> bool:
    """Whether a walk may enter it. Through a module or a class, everything leads to everything."""
    return not issubclass(type(candidate), (ModuleType, type, CodeType, FrameType))


def held_by(holder: object) -> list[object]:
    """The objects that `holder` refers to directly, less the namespaces that every function has."""
    held = gc.get_referents(holder)
    if type(holder) is FunctionType:
        namespaces = (id(holder.__globals__), id(getattr(holder, "__builtins__", None)))
        return [inner for inner in held if id(inner) not in namespaces]
    return held


def reachable(
    roots: Iterable[object], enters: Callable[[object], bool] = is_local, limit: int = NEARBY
) -> dict[int, object]:
    """The roots and the nearest objects that they lead to, by id."""
    found = {id(root): root for root in roots}
    pending = collections.deque(found.values())
    while pending and len(found) < limit:
        for inner in held_by(pending.popleft()):
            if id(inner) not in found and gc.is_tracked(inner) and enters(inner):
                found[id(inner)] = inner
                pending.append(inner)
    return found


def leads_to(holder: object, target: object) -> bool:
    return holder is target or (is_local(holder) and id(target) in reachable([holder]))


def outside_references(pair: list[object]) -> dict[int, int]:
    """For `[outer, inner]`: how often each object on a way from the one to the other is held from elsewhere.

    The list itself does not count, so a caller that keeps its only references there sees zeros for a plain closure.
    """
    web = reachable(pair)
    holders = _holders_within(web)
    on_the_way = {id(pair[1])}
    pending = [id(pair[1])]
    while pending:
        fresh = set(holders[pending.pop()]) - on_the_way
        on_the_way |= fresh
        pending += fresh

    # An object that only `web` holds shows what counting itself adds, which differs between Python versions.
    web[0] = object()
    overhead = sys.getrefcount(web[0])
    listed = [id(pair[0]), id(pair[1])]
    counts = {}
    for key in on_the_way:
        strong = sys.getrefcount(web[key]) - overhead - len(holders[key]) - listed.count(key)
        counts[key] = strong + weakref.getweakrefcount(web[key])
    return counts


def _holders_within(web: dict[int, object]) -> dict[int, list[int]]:
    holders: dict[int, list[int]] = {key: [] for key in web}
    for key, holder in web.items():
        for inner in held_by(holder):
            if id(inner) in holders:
                holders[id(inner)].append(key)
    return holders


def is_held_elsewhere(pair: list[object], known: dict[int, int]) -> bool:
    """Whether the inner one of `[outer, inner]` can be reached other than through references that the caller knows of.

    `known` counts those references, by the id of the object that they point at.
    """

    def has_unknown_holder() -> bool:
        return any(count > known.get(key, 0) for key, count in outside_references(pair).items())

    if not has_unknown_holder():
        return False
    gc.collect(1)  # the holder may be recent garbage, and the answer must not depend on when that is collected
    return has_unknown_holder()
