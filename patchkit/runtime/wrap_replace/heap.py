"""Who holds an object, as the garbage collector sees it.

That tells a decorator that only wraps a function from one that also puts it in a registry, whatever
either is called. It also finds the registries that hold a replaced class.
"""

from __future__ import annotations

import collections
import gc
import sys
import weakref
from collections.abc import Callable, Iterable
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

# What a decorator builds around a function lies close to it. This many objects end a walk that has
# strayed into unrelated data.
_NEARBY = 2_000


def own_attributes(holder: object) -> dict[str, Any]:
    """An object's `__dict__`, read past any `__getattr__`."""
    try:
        return object.__getattribute__(holder, "__dict__")  # type: ignore[no-any-return]
    except AttributeError:
        return {}


def slots_of(holder: object) -> list[str]:
    return [slot for cls in type(holder).__mro__ for slot in vars(cls).get("__slots__", ())]


def held_by(holder: object) -> list[object]:
    """The objects that `holder` refers to directly, less the namespaces that every function has."""
    held = gc.get_referents(holder)
    if type(holder) is FunctionType:
        namespaces = (id(holder.__globals__), id(getattr(holder, "__builtins__", None)))
        return [inner for inner in held if id(inner) not in namespaces]
    return held


def holds(holder: object, target: object) -> bool:
    return any(inner is target for inner in held_by(holder))


def closes_over(holder: object, target: object) -> bool:
    """Whether `holder` is a function with `target` in its closure."""
    cells = holder.__closure__ if type(holder) is FunctionType else None
    return any(holds(cell, target) for cell in cells or ())


def holders_of(*objects: object) -> list[Any]:
    """Everything that refers directly to one of the objects."""
    if not gc.get_freeze_count():
        return gc.get_referrers(*objects)
    gc.unfreeze()  # a server may have frozen its heap, which hides that from the search
    try:
        return gc.get_referrers(*objects)
    finally:
        gc.freeze()


def is_local(candidate: object) -> bool:
    """Whether a walk may enter it. Through a module or a class, everything leads to everything."""
    return not issubclass(type(candidate), (ModuleType, type, CodeType, FrameType))


def reachable(
    roots: Iterable[object], enters: Callable[[object], bool] = is_local, limit: int = _NEARBY
) -> dict[int, object]:
    """The roots and the nearest objects that they lead to, by id."""
    reached = {id(root): root for root in roots}
    pending = collections.deque(reached.values())
    while pending and len(reached) < limit:
        for inner in held_by(pending.popleft()):
            if id(inner) not in reached and gc.is_tracked(inner) and enters(inner):
                reached[id(inner)] = inner
                pending.append(inner)
    return reached


def leads_to(holder: object, target: object) -> bool:
    return holder is target or (is_local(holder) and id(target) in reachable([holder]))


def is_held_elsewhere(pair: list[object], known: dict[int, int]) -> bool:
    """Whether the inner one of `[outer, inner]` can be reached by a way that the caller lacks.

    `known` counts the caller's references, by the id of the object that they point at.
    """

    def has_unknown_holder() -> bool:
        return any(count > known.get(key, 0) for key, count in outside_references(pair).items())

    if not has_unknown_holder():
        return False
    # The holder may be recent garbage, and the answer must not depend on when that is collected.
    gc.collect(1)
    return has_unknown_holder()


def outside_references(pair: list[object]) -> dict[int, int]:
    """How often each object on a way from `pair[0]` to `pair[1]` is held from elsewhere, by id.

    The list itself does not count. So a caller that keeps its only references there sees zeros for
    a plain closure. No variable here may hold one of the objects, which is why they go by ids.
    """
    web = reachable(pair)
    holders = _holders_within(web)
    on_the_way = {id(pair[1])}
    pending = [id(pair[1])]
    while pending:
        unseen = set(holders[pending.pop()]) - on_the_way
        on_the_way |= unseen
        pending += unseen

    # Counting adds references itself, more or fewer by the Python version. An object that only
    # `web` holds shows how many.
    web[0] = object()
    overhead = sys.getrefcount(web[0])
    listed = [id(pair[0]), id(pair[1])]
    counts = {}
    for key in on_the_way:
        strong = sys.getrefcount(web[key]) - overhead - len(holders[key]) - listed.count(key)
        counts[key] = strong + weakref.getweakrefcount(web[key])
    return counts


def _holders_within(web: dict[int, object]) -> dict[int, list[int]]:
    """For each of the objects, those of them that hold it, once for each reference."""
    holders: dict[int, list[int]] = {key: [] for key in web}
    for key, holder in web.items():
        for inner in held_by(holder):
            if id(inner) in holders:
                holders[id(inner)].append(key)
    return holders
