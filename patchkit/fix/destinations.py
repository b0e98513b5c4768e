"""Where the manifest sends a name: to the one that the release has or, without a release, to the chain's end."""

from __future__ import annotations

import contextlib
import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from patchkit.fix.loading import Loading
from patchkit.fix.sources import Unsafe
from patchkit.manifests.loading import Patch
from patchkit.rewrites.context import Context
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target

_DOTTED = re.compile(r"\w+(\.\w+)*(:\w+(\.\w+)*)?")


class Destinations:
    def __init__(self, surface: Surface, patches: list[Patch]) -> None:
        self.surface = surface
        self.context = Context(surface, patches)
        self.packages = {name for patch in patches for name in patch.packages}
        self.forward: dict[Target, set[Target]] = defaultdict(set)
        self.named = {patch.target for patch in patches}
        self.members: dict[str, list[Target]] = defaultdict(list)
        self._catalogued = {patch.target for patch in patches if patch.is_catalogued}
        self._ends: set[Target] = set()
        for patch in patches:
            if patch.verb == "moved":
                self.forward[patch.target].add(patch.to)
                self._ends |= {patch.target, patch.to}
                for each in (patch.target, patch.to):
                    if len(each.path) > 1:
                        self.members[each.name].append(each)
        self._passed_on = {copy: target for target in self._ends for copy in self._star_copies(target)}
        self._ends |= self._passed_on.keys()
        self.arrivals = {new for targets in self.forward.values() for new in targets}
        self.named = {holder for each in self.named | self._ends for holder in each.enclosing()}
        self.words = {target.name for target in self._ends}  # a file without one of these has nothing that moved
        self.holder_words = {target.name for target in self.named}
        self.loading = Loading(surface)
        self.modules = {each.module for each in self.named}
        self.identities = functools.cache(self._identities)
        self.ancestry = functools.cache(self._ancestry)

    def _star_copies(self, target: Target) -> Iterator[Target]:
        """A name in the packages above its module that passed it on with a star import."""
        if len(target.path) != 1 or target.name.startswith("_"):
            return
        origin = target.module
        for above in target.parent.enclosing()[1:]:
            package = self.surface.module(above.module)
            if package and any(star.origin[0] == origin for star, _ in package.scope.stars):
                if self.is_gone(copy := above.child(target.name)) and copy not in self._ends:
                    origin = above.module
                    yield copy

    def parse(self, text: str) -> Target | None:
        """What a dotted string names, if it begins with one of the patched packages."""
        first, *rest = re.split("[.:]", text)
        if first not in self.packages or not _DOTTED.fullmatch(text):
            return None
        return functools.reduce(self.step, rest, Target(first))

    def knows(self, target: Target) -> bool:
        return self.surface.world.tree(target.package) is not None

    def is_gone(self, target: Target) -> bool:
        return self.knows(target) and self.surface.find(target).presence is Presence.ABSENT

    def step(self, holder: Target, name: str) -> Target:
        """An attribute, which may be a submodule."""
        child, module = holder.child(name), Target(f"{holder.module}.{name}")
        if holder.path or child in self.named or holder.package not in self.packages:
            return child
        if module.module in self.modules:
            return module
        candidates = self.context.moves.successors(module)
        return module if any(not each.path and self.surface.module(each.module) for each in candidates) else child

    def of(self, target: Target) -> Target:
        if self._ends.isdisjoint(target.enclosing()):
            return target
        if target in self._passed_on:
            return self.of(self._passed_on[target])
        if not self.knows(target):
            return self._last(target)
        moves = self.context.moves
        successors = moves.successors(target)
        found = moves.current(target) or next((each for each in successors if not self.is_gone(each)), None)
        if found is None and len(successors) > 1:
            raise Unsafe(f"{self.context.label(target.package)} has neither {target} nor {successors[-1]}")
        return found or target

    def best(self, target: Target) -> Target:
        try:
            return self.of(target)
        except Unsafe:
            return target

    def _last(self, start: Target) -> Target:
        target, seen = start, {start}
        while holder := next((each for each in target.enclosing() if each in self.forward), None):
            first, *others = self.forward[holder]
            moved = target.rebased(holder, first)
            # A module that became a package around itself, as a.b -> a.b.c, must not swallow its new name.
            if moved is None or (holder in first.enclosing()[1:] and first in target.enclosing()):
                break
            if others or moved in seen or len(seen) > 100:
                raise Unsafe(f"only a release can tell which name {start} has now: give --against")
            seen.add(target := moved)
        return target

    def _identities(self, target: Target) -> frozenset[Target]:
        """Spellings by which two names of one thing can be told to be the same."""
        found = {target}
        with contextlib.suppress(Unsafe):
            found.add(now := self.of(target))
            if definition := self.surface.find(now).definition:
                found.add(definition.target)
        return frozenset(found)

    def _ancestry(self, cls: Target) -> frozenset[Target]:
        definition = self.surface.find(self.best(cls)).definition
        lineage = self.surface.lineage(definition) if definition and definition.kind == "class" else []
        return self.identities(cls) | {each.target for each in lineage if each}

    def descends(self, classes: list[Target], owner: Target) -> bool:
        return any(self.ancestry(each) & self.identities(owner) for each in classes)

    def member(self, classes: list[Target], name: str) -> tuple[str, ...] | Target | None:
        """The attributes that now lead to a member of these classes, or its target if it left them."""
        for old in self.members.get(name, ()):
            heirs = [each for each in classes if self.descends([each], old.parent)]
            if not heirs or any(self.surface.find(self.best(each).child(name)).exists for each in heirs):
                continue
            new = self.of(old)
            for holder in reversed(new.enclosing()[1 : len(new.path)]):
                if self.descends(heirs, holder):
                    path = new.path[len(holder.path) :]
                    return None if path == (name,) else path
            return new
        return None

    def lost_member(self, name: str, mentioned: Callable[[str], bool]) -> Target | None:
        """A member of this name that objects of some class have lost, if the plugin may hold such an object.

        The catalogue moves common names, such as `model_config`, from one class to another. That counts only for a
        plugin that mentions the class.
        """
        for old in self.members.get(name, ()):
            new = self.best(old)
            if new.name != name:
                return old
            if new.path[1:] != old.path[1:] and (old not in self._catalogued or mentioned(old.parent.name)):
                return old
        return None
