"""What became of one release's names in another, judged by their definitions and by upstream's own uses of them.

Layer: tools
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator

from patchkit.infer import manifest, signatures, survey
from patchkit.infer.comparison import Comparison
from patchkit.infer.members import Members
from patchkit.infer.modules import Modules
from patchkit.infer.results import Difference, Successor
from patchkit.infer.symbols import Symbols
from patchkit.surface.collector import collector_paused
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree

__all__ = ["Difference", "Inference", "Successor", "prepare", "successor"]


def successor(old: Tree, new: Tree, target: Target) -> Successor:
    """For many questions about the same two trees, which are compared only once."""
    return old.derived(_inferences)(new).successor(target)


def prepare(old: Tree, new: Tree) -> None:
    """Read now what most questions need."""
    comparison = old.derived(_inferences)(new).comparison
    _ = comparison.arrived, comparison.left, comparison.importers(Target(old.package)), comparison.switched("", "")


def _inferences(old: Tree) -> Callable[[Tree], Inference]:
    return functools.cache(lambda new: Inference(old, new))


class Inference:
    """Nothing is read until it is needed."""

    def __init__(self, old: Tree, new: Tree, *, with_signatures: bool = True) -> None:
        self.old, self.new, self.with_signatures = old, new, with_signatures

    @functools.cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.old, self.new)

    @functools.cached_property
    def symbols(self) -> Symbols:
        return Symbols(self.comparison)

    @functools.cached_property
    def modules(self) -> Modules:
        return Modules(self.comparison, self.symbols)

    @functools.cached_property
    def members(self) -> Members:
        return Members(self.comparison, self.symbols)

    def successor(self, target: Target) -> Successor:
        """Of a module, a symbol or a member, however the old release lets it be spelled."""
        with collector_paused():
            if not target.path:
                return self.modules.successor(target.module)
            submodule = self.submodule(Target(target.module, target.path[:1]))
            if submodule and self.comparison.new.lacks(target):
                return self.successor(Target(submodule.module, target.path[1:]))
            return (self.symbols if len(target.path) == 1 else self.members).successor(target)

    def submodule(self, target: Target) -> Target | None:
        """`package.name`, where that is what `package:name` meant."""
        old, module = self.comparison.old, Target(f"{target.module}.{target.name}")
        return (
            module
            if len(target.path) == 1 and old.surface.module(module.module) and old.home(target) == module
            else None
        )

    def is_implied(self, target: Target) -> bool:
        """Whether the move of a module or package around it takes a name to its successor."""
        new = self.comparison.new
        if self.submodule(target):
            return True  # it has an entry of its own
        for holder in target.enclosing()[1:]:
            moved = self.successor(holder).target if not holder.path else None
            if moved and moved != holder:
                there = target.rebased(holder, moved)
                return there is not None and new.has(there)
        return False

    def signature(self, target: Target) -> Difference | None:
        """How a function's, method's or constructor's parameters changed, if they did."""
        current = self.successor(target).target
        return signatures.compare(self.comparison, target, current) if current else None

    def verified(self, entries: list[Difference]) -> list[Difference]:
        with collector_paused():
            return manifest.verified(entries, self.comparison.old.surface, self.comparison.new.surface)

    def everything(self, wanted: Callable[[str], bool] | None = None) -> Iterator[Difference]:
        """In the order of the old release's `wanted` modules. Together, the certain entries apply to the new one."""
        with collector_paused():
            entries = self.verified(list(survey.changes(self, wanted)))
        return iter(entries)
