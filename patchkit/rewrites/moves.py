"""The graph of all active moves: where a name is now, however many times it moved and in whichever direction."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from patchkit.surface.model import Presence, Surface
from patchkit.targets import Target

_MAX_STEPS = 500


class Moves:
    def __init__(self, surface: Surface, moves: Iterable[tuple[Target, Target]]) -> None:
        self.surface = surface
        self._forward: dict[Target, list[Target]] = {}
        self._backward: dict[Target, list[Target]] = {}
        for old, new in moves:
            self._forward.setdefault(old, []).append(new)
            self._backward.setdefault(new, []).append(old)

    def exists(self, target: Target) -> bool:
        """In upstream's own code, and as more than a stub that raises."""
        found = self.surface.find(target)
        if found.presence is Presence.UNKNOWN:
            return self.is_path(target)
        return found.exists and not (found.definition and found.definition.only_raises)

    def is_path(self, target: Target) -> bool:
        """Whether it goes on from a member's value, as `Engine.config.scheduler` does."""
        for depth in range(2, len(target.path)):
            found = self.surface.find(Target(target.module, target.path[:depth]))
            if found.exists and found.definition and found.definition.kind in ("value", "function"):
                return True
        return False

    def current(self, target: Target, avoiding: Target | None = None) -> Target | None:
        """The target itself if it exists; else its nearest successor that does; else any other of its names."""
        for graphs in ([self._forward], [self._forward, self._backward]):
            found = next(filter(self.exists, self._reach(target, graphs, avoiding)), None)
            if found:
                return found
        return None

    def successors(self, target: Target, avoiding: Target | None = None) -> list[Target]:
        """The target, then its later names, nearest first."""
        return list(self._reach(target, [self._forward], avoiding))

    def home(self, module: Target) -> Target:
        """Where a module's names go. One that is supplied lies in its package's current self, which all names share."""
        for holder in module.enclosing():
            if (current := self.current(holder)) and (holder == module or current.package == module.package):
                return module.rebased(holder, current) or module
        return module

    def on_the_way(self, target: Target) -> list[Target]:
        """The other names that a target has between its own release and this one."""
        for graph in (self._forward, self._backward):
            names = list(self._reach(target, [graph], None))
            if any(map(self.exists, names)):
                return list(itertools.takewhile(lambda each: not self.exists(each), names))[1:]
        return []

    def _reach(
        self, start: Target, graphs: list[dict[Target, list[Target]]], avoiding: Target | None
    ) -> Iterator[Target]:
        queue, seen = [start], {start, avoiding}
        for target in queue:
            yield target
            for holder in target.enclosing():
                others = [other for graph in graphs for other in graph.get(holder, ())]
                # What holds a name takes it along only if it really went.
                if others and (holder == target or not self.exists(holder)):
                    for other in others:
                        moved = target.rebased(holder, other)
                        if moved and moved not in seen and len(queue) < _MAX_STEPS:
                            seen.add(moved)
                            queue.append(moved)
