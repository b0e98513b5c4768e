"""The graph of all active moves: where a name is now, however many times it moved and in whichever direction."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target

_MAX_STEPS = 500


class Moves:
    def __init__(self, surface: Surface, moves: Iterable[tuple[Target, Target]]) -> None:
        self.surface = surface
        self._forward: dict[Target, list[Target]] = {}
        self._backward: dict[Target, list[Target]] = {}
        self._renamed_to: dict[str, list[Target]] = {}  # by the last part of the new name
        for old, new in moves:
            if old.path and old.name != new.name:
                self._renamed_to.setdefault(new.name, []).append(old)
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
        return self._first_existing(self.successors(target, avoiding))

    def _first_existing(self, names: list[Target]) -> Target | None:
        return next((name for name in names if self.exists(name) or self._is_lazy(name)), None)

    def _is_lazy(self, target: Target) -> bool:
        """Whether a module that puts a stand-in in its own place tells type checkers where the name comes from."""
        module, found = self.surface.module(target.module), self.surface.find(target)
        return bool(module and module.is_replaced and found.is_unseen and found.definition and found.definition.module)

    def former_names(self, definition: Target) -> list[Target]:
        """The names that were moved to a function or a member, however they spell its module or its class."""
        last_names, found = [definition.name], []
        for last in last_names:  # it grows, by the names that each had before
            for old in self._renamed_to.get(last, ()):
                if old.name not in last_names:
                    last_names.append(old.name)
                current = None if self.exists(old) else self._first_existing(self.successors(old))
                same = self.surface.find(current).definition if current else None
                if same and self._is_one_member(same.target, definition) and len(old.path) == len(definition.path):
                    found.append(old)
        return [old for old in dict.fromkeys(found) if old.name != definition.name]

    def _is_one_member(self, first: Target, second: Target) -> bool:
        """Whether they are the same, or one overrides the other."""
        if first == second or first.name != second.name or min(len(first.path), len(second.path)) < 2:
            return first == second
        return first.parent in self._ancestors(second.parent) or second.parent in self._ancestors(first.parent)

    def _ancestors(self, cls: Target) -> list[Target]:
        definition = self.surface.find(cls).definition
        lineage = self.surface.lineage(definition) if definition and definition.kind == "class" else []
        return [ancestor.target for ancestor in lineage if ancestor]

    def inherited(self, member: Target) -> Target | None:
        """A member's current name, where the move is written for a base of its class."""
        cls = self.current(member.parent) if len(member.path) > 1 else None
        for ancestor in self._ancestors(cls) if cls else ():
            current = self.current(ancestor.child(member.name))
            if cls and current and current.parent == ancestor:
                return cls.child(current.name)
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
