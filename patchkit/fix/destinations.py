"""Where the `moved` patches send a name.

With a release, that is the name which the release has. Without one, it is the end of the chain of
moves.
"""

from __future__ import annotations

import contextlib
import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeGuard

from patchkit.fix.importing.effects import ImportEffects
from patchkit.fix.revisions import Unsafe
from patchkit.patches.patch import Patch, with_verb
from patchkit.plugin.release import PatchedRelease
from patchkit.rewrites.moved import Moved
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target

# Where a member is now: the attributes that lead to it from the same object, such as "embed_ids"
# or "config.size", or else its target outside the class.
MemberPlace = str | Target

_DOTTED = re.compile(r"\w+(\.\w+)*(:\w+(\.\w+)*)?")
_MAX_MOVES = 100  # in one chain


def is_single_name(place: MemberPlace) -> TypeGuard[str]:
    """Whether a member was only renamed."""
    return isinstance(place, str) and "." not in place


def spelled(target: Target) -> str:
    """Return a target as Python spells it, with a dot for the colon."""
    return ".".join([target.module, *target.path])


class Destinations(PatchedRelease):
    """The release under the patches that hold, and the new place of each name that they move."""

    def __init__(self, surface: Surface, patches: list[Patch], others: Iterable[str] = ()) -> None:
        packages = {name for patch in patches for name in patch.packages}.union(others)
        super().__init__(surface, packages, patches)
        self.effects = ImportEffects(surface)
        self.identities = functools.cache(self._identities)
        self._ancestry = functools.cache(self._identities_of_ancestors)
        self._catalogued = {patch.target for patch in patches if patch.is_catalogued}

        self._forward: dict[Target, set[Target]] = defaultdict(set)
        ends: list[Target] = []  # a move works in both directions
        for patch in with_verb(patches, Moved):
            self._forward[patch.target].add(patch.entry.new_name)
            ends += [patch.target, patch.entry.new_name]
        self._ends = set(ends)
        self._star_copies = {copy: end for end in ends for copy in self._passed_on_by_stars(end)}
        self._ends.update(self._star_copies)
        self.named.update(self._star_copies)

        self.words = {end.name for end in self._ends}  # a file without these has nothing that moved
        self.modules = {target.module for target in self.named}  # names known to be of modules
        self.members: dict[str, list[Target]] = defaultdict(list)  # of classes, by their last name
        for end in ends:
            if len(end.path) > 1:
                self.members[end.name].append(end)

    def _passed_on_by_stars(self, target: Target) -> Iterator[Target]:
        """Yield the names that a target had in the packages above it, by their star imports."""
        if len(target.path) != 1 or target.name.startswith("_"):
            return
        origin = target.module
        for above in target.parent.enclosing()[1:]:
            package = self.surface.module(above.module)
            stars = package.scope.stars if package else []
            if any(star.binding.origin.module == origin for star in stars):
                if self.is_gone(copy := above.child(target.name)) and copy not in self._ends:
                    origin = above.module
                    yield copy

    # Spelling

    def note_modules(self, names: Iterable[str]) -> None:
        """Learn from the plugin's `import a.b` that `a.b` is a module, even if it is gone."""
        self.modules.update(holder.module for name in names for holder in Target(name).enclosing())

    def step(self, holder: Target, name: str) -> Target:
        submodule = f"{holder.module}.{name}"
        if submodule in self.modules and holder.package in self.packages:
            if not holder.path and holder.child(name) not in self.named:
                return Target(submodule)
        return super().step(holder, name)

    def parse(self, text: str) -> Target | None:
        """Return what a dotted string names, if it begins with one of the patched packages."""
        first, *rest = re.split("[.:]", text)
        if first not in self.packages or not _DOTTED.fullmatch(text):
            return None
        return functools.reduce(self.step, rest, Target(first))

    # Modules and their names

    def knows(self, target: Target) -> bool:
        """Whether there is a release of a target's package."""
        return self.world.tree(target.package) is not None

    def is_gone(self, target: Target) -> bool:
        """Whether the release certainly lacks a name."""
        return self.knows(target) and self.surface.find(target).presence is Presence.ABSENT

    def is_arrival(self, target: Target) -> bool:
        """Whether some patch moves something to this name."""
        return any(target in arrivals for arrivals in self._forward.values())

    def new_place(self, target: Target) -> Target:
        """Return the name that a target has now, which may be its own. Raises Unsafe."""
        if self._ends.isdisjoint(target.enclosing()):
            return target
        if target in self._star_copies:
            return self.new_place(self._star_copies[target])
        if not self.knows(target):
            return self._end_of_chain(target)
        moves = self.context.moves
        if current := moves.current(target):
            return current
        successors = moves.successors(target)
        for successor in successors:
            if not self.is_gone(successor):
                return successor
        if len(successors) > 1:
            raise Unsafe(f"{self.label(target)} has neither {target} nor {successors[-1]}")
        return target

    def best_place(self, target: Target) -> Target:
        """Return the name that a target has now or, if that cannot be told, the target itself."""
        try:
            return self.new_place(target)
        except Unsafe:
            return target

    def _end_of_chain(self, start: Target) -> Target:
        target, seen = start, {start}
        while holder := next(filter(self._forward.__contains__, target.enclosing()), None):
            first, *others = self._forward[holder]
            moved = target.rebased(holder, first)
            # After `a.b` has moved to `a.b.c`, the name `a.b.c` must not move on to `a.b.c.c`.
            if moved is None or (holder in first.enclosing()[1:] and first in target.enclosing()):
                break
            if others or moved in seen or len(seen) > _MAX_MOVES:
                raise Unsafe(f"only a release can tell which name {start} has now: give --against")
            seen.add(moved)
            target = moved
        return target

    def has_left_module(self, target: Target) -> bool:
        """Whether its module no longer has a name, even where that module is now."""
        new = self.best_place(target)
        return (new.parent, new.name) != (self.best_place(target.parent), target.name)

    def _identities(self, target: Target) -> frozenset[Target]:
        """Return a thing's name as given, as it is now, and where it is defined."""
        names = {target}
        with contextlib.suppress(Unsafe):
            now = self.new_place(target)
            definition = self.surface.find(now).definition
            names |= {now, definition.target} if definition else {now}
        return frozenset(names)

    def are_same(self, first: Target, second: Target) -> bool:
        """Whether two names are of one thing."""
        return not self.identities(first).isdisjoint(self.identities(second))

    # Classes and their members

    def _identities_of_ancestors(self, cls: Target) -> frozenset[Target]:
        definition = self.surface.find(self.best_place(cls)).definition
        is_class = definition is not None and definition.kind == "class"
        lineage = self.surface.lineage(definition) if definition and is_class else []
        return self.identities(cls) | {ancestor.target for ancestor in lineage if ancestor}

    def descends(self, classes: list[Target], ancestor: Target) -> bool:
        """Whether one of the classes is another, or inherits from it."""
        return any(self._ancestry(cls) & self.identities(ancestor) for cls in classes)

    def member(self, classes: list[Target], name: str) -> MemberPlace | None:
        """Return where a member of these classes is now, or None if it has not moved."""
        for old in self.members.get(name, ()):
            heirs = [cls for cls in classes if self.descends([cls], old.parent)]
            if not heirs or any(self.has_member(cls, name) for cls in heirs):
                continue
            new = self.new_place(old)
            for holder in reversed(new.enclosing()[1 : len(new.path)]):
                if self.descends(heirs, holder):
                    attributes = ".".join(new.path[len(holder.path) :])
                    return None if attributes == name else attributes
            return new
        return None

    def has_member(self, cls: Target, name: str) -> bool:
        """Whether a class has a member in the release, under whatever name it has there itself."""
        return self.surface.find(self.best_place(cls).child(name)).exists

    def lost_member(self, name: str, is_mentioned: Callable[[str], bool]) -> Target | None:
        """Return a member of this name that some class has lost, if the plugin may care.

        The catalogue moves common names, such as `model_config`, from one class to another. That
        counts only for a plugin that mentions the class.
        """
        for old in self.members.get(name, ()):
            new = self.best_place(old)
            changes_class = new.path[1:] != old.path[1:]
            may_matter = old not in self._catalogued or is_mentioned(old.parent.name)
            if new.name != name or (changes_class and may_matter):
                return old
        return None
