"""The graph of all active moves: where a name is now, however often and whichever way it moved."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target

_Graph = dict[Target, list[Target]]
_MAX_NAMES = 500  # for one target; moves such as `a` to `a.b` would give it ever more


class Moves:
    """Answers for one release, given the (old, new) names of every move."""

    def __init__(self, surface: Surface, moves: Iterable[tuple[Target, Target]]) -> None:
        self.surface = surface
        self._forward: _Graph = {}
        self._backward: _Graph = {}
        self._renamed_to: dict[str, list[Target]] = {}  # by the last part of the new name
        for old, new in moves:
            if old.path and old.name != new.name:
                self._renamed_to.setdefault(new.name, []).append(old)
            self._forward.setdefault(old, []).append(new)
            self._backward.setdefault(new, []).append(old)

    def exists(self, target: Target) -> bool:
        """Whether upstream's own code has it, as more than a stub that raises."""
        answer = self.surface.find(target)
        if answer.presence is Presence.UNKNOWN:
            return self.is_path(target)
        return answer.exists and not (answer.definition and answer.definition.only_raises)

    def is_path(self, target: Target) -> bool:
        """Whether it goes on from a member's value, as `Engine.config.scheduler` does."""
        for depth in range(2, len(target.path)):
            member = self.surface.find(Target(target.module, target.path[:depth]))
            definition = member.definition if member.exists else None
            if definition and definition.kind in ("value", "function"):
                return True
        return False

    def current(self, target: Target, avoiding: Target | None = None) -> Target | None:
        """The target if it exists, else its nearest successor that does, else any of its names.

        The search does not pass through `avoiding`.
        """
        for graphs in ([self._forward], [self._forward, self._backward]):
            for name in self._reach(target, graphs, avoiding):
                if self.exists(name):
                    return name
        return self._first_provided(self.successors(target, avoiding))

    def successors(self, target: Target, avoiding: Target | None = None) -> list[Target]:
        """The target, then its later names, nearest first."""
        return list(self._reach(target, [self._forward], avoiding))

    def home(self, module: Target) -> Target:
        """The module in which to put what belongs in this one.

        If `a` moved to `b`, that is `b` for `a`. For `a.x`, which upstream lacks, it is `b.x`, so
        that both names of the package find it.
        """
        for holder in module.enclosing():
            current = self.current(holder)
            if current and (holder == module or current.package == module.package):
                return module.rebased(holder, current) or module
        return module

    def on_the_way(self, target: Target) -> list[Target]:
        """The other names that a target has between its own release and this one."""
        for graph in (self._forward, self._backward):
            names = list(self._reach(target, [graph], None))
            if any(map(self.exists, names)):
                return list(itertools.takewhile(lambda name: not self.exists(name), names))[1:]
        return []

    def inherited(self, member: Target) -> Target | None:
        """A member's current name, where the move is written for a base of its class."""
        cls = self.current(member.parent) if len(member.path) > 1 else None
        if cls is None:
            return None
        for ancestor in self._ancestors(cls):
            current = self.current(ancestor.child(member.name))
            if current and current.parent == ancestor:
                return cls.child(current.name)
        return None

    def former_names(self, definition: Target) -> list[Target]:
        """What a function or a member was called, however the moves spell its module or class."""
        last_parts = [definition.name]
        former = []
        for last_part in last_parts:  # it grows, by the names that each had before
            for old in self._renamed_to.get(last_part, ()):
                if old.name not in last_parts:
                    last_parts.append(old.name)
                if old.name != definition.name and self._became(old, definition):
                    former.append(old)
        return list(dict.fromkeys(former))

    def _became(self, old: Target, definition: Target) -> bool:
        if len(old.path) != len(definition.path) or self.exists(old):
            return False
        current = self._first_provided(self.successors(old))
        defined = self.surface.find(current).definition if current else None
        return defined is not None and self._is_one_member(defined.target, definition)

    def _is_one_member(self, first: Target, second: Target) -> bool:
        """Whether they are the same, or one overrides the other."""
        if first == second:
            return True
        if first.name != second.name or len(first.path) < 2 or len(second.path) < 2:
            return False
        one, other = first.parent, second.parent
        return one in self._ancestors(other) or other in self._ancestors(one)

    def _ancestors(self, cls: Target) -> list[Target]:
        definition = self.surface.find(cls).definition
        if definition is None or definition.kind != "class":
            return []
        return [ancestor.target for ancestor in self.surface.lineage(definition) if ancestor]

    def _first_provided(self, names: list[Target]) -> Target | None:
        return next((name for name in names if self.exists(name) or self._is_lazy(name)), None)

    def _is_lazy(self, target: Target) -> bool:
        """Whether its module swaps itself for a stand-in, and tells type checkers of the name."""
        module = self.surface.module(target.module)
        if module is None or not module.is_replaced:
            return False
        answer = self.surface.find(target)
        return answer.is_unseen and bool(answer.definition and answer.definition.module)

    def _reach(
        self, start: Target, graphs: list[_Graph], avoiding: Target | None
    ) -> Iterator[Target]:
        """`start`, and the names that moves lead to from it, breadth first."""
        queue = [start]
        seen = {start, avoiding}
        for target in queue:
            yield target
            for neighbour in self._neighbours(target, graphs):
                if neighbour not in seen and len(queue) < _MAX_NAMES:
                    seen.add(neighbour)
                    queue.append(neighbour)

    def _neighbours(self, target: Target, graphs: list[_Graph]) -> Iterator[Target]:
        """The names that one move gives a target: its own, or that of something that holds it."""
        for holder in target.enclosing():
            others = [other for graph in graphs for other in graph.get(holder, ())]
            # A module or a class takes its contents along only if it really went.
            if others and (holder == target or not self.exists(holder)):
                yield from filter(None, (target.rebased(holder, other) for other in others))
