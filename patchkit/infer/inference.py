"""The questions that can be asked about two releases of a package."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable

from patchkit.infer import manifest, signatures
from patchkit.infer.comparison import Comparison
from patchkit.infer.members import MemberSuccessors
from patchkit.infer.modules import ModuleSuccessors
from patchkit.infer.results import Difference, Successor
from patchkit.infer.survey import Survey
from patchkit.infer.symbols import SymbolSuccessors
from patchkit.surface.collector import collector_paused
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree


def successor(old: Tree, new: Tree, target: Target) -> Successor:
    """Return a name's successor. The same two trees are compared only once."""
    return _shared_inference(old, new).successor(target)


def new_namesakes(old: Tree, new: Tree, name: str) -> list[Target]:
    """Return the functions, classes and methods of a name that only the new release has."""
    comparison = _shared_inference(old, new).comparison
    places = []
    for module in comparison.lines.defining[name]:
        file = comparison.new.file(module)
        if f"def {name}(" in file.code or f"class {name}" in file.code:
            holders = [Target(module), *(Target(module, (cls,)) for cls in file.excerpts)]
            places += [holder.child(name) for holder in holders]
    arrived = (place for place in places if comparison.new.excerpt(place))
    return [place for place in arrived if not comparison.old.excerpt(place)]


def prepare(old: Tree, new: Tree) -> None:
    """Read now what most later calls of `successor` need."""
    lines = _shared_inference(old, new).comparison.lines
    for index in (lines.mentioning, lines.defining, lines.importing):
        index.build()


def _shared_inference(old: Tree, new: Tree) -> Inference:
    return old.derived(_inferences_from)(new)


def _inferences_from(old: Tree) -> Callable[[Tree], Inference]:
    # A bisection compares one tree with many, which must not all stay in memory.
    return functools.lru_cache(maxsize=2)(lambda new: Inference(old, new))


class Inference:
    """What became of the old tree's names in the new one. Nothing is read until it is needed."""

    def __init__(self, old: Tree, new: Tree, *, with_signatures: bool = True) -> None:
        self.old, self.new = old, new
        self.with_signatures = with_signatures  # whether `everything` compares parameters

    @functools.cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.old, self.new)

    @functools.cached_property
    def symbols(self) -> SymbolSuccessors:
        return SymbolSuccessors(self.comparison)

    @functools.cached_property
    def modules(self) -> ModuleSuccessors:
        return ModuleSuccessors(self.comparison, self.symbols)

    @functools.cached_property
    def members(self) -> MemberSuccessors:
        return MemberSuccessors(self.comparison, self.symbols)

    def successor(self, target: Target) -> Successor:
        """Return the successor of a module, a symbol or a member, under any old spelling."""
        with collector_paused():
            if not target.path:
                return self.modules.successor(target.module)
            submodule = self.submodule(Target(target.module, target.path[:1]))
            if submodule and self.comparison.new.lacks(target):
                return self.successor(Target(submodule.module, target.path[1:]))
            if len(target.path) == 1:
                return self.symbols.successor(target)
            return self.members.successor(target)

    def submodule(self, target: Target) -> Target | None:
        """Return the module `package.name`, if that is what `package:name` meant."""
        old = self.comparison.old
        module = Target(f"{target.module}.{target.name}")
        if len(target.path) != 1 or not old.surface.module(module.module):
            return None
        return module if old.home(target) == module else None

    def signature(self, target: Target) -> Difference | None:
        """Return how a function's, method's or constructor's parameters changed, if they did."""
        current = self.successor(target).target
        return signatures.compare(self.comparison, target, current) if current else None

    def verified(self, differences: list[Difference]) -> list[Difference]:
        """Return the differences, of which only those that the engine accepts stay certain."""
        old, new = self.comparison.old, self.comparison.new
        with collector_paused():
            return manifest.verified(differences, old.surface, new.surface)

    def everything(
        self, wanted: Callable[[str], bool] | None = None, in_use: Iterable[Target] = ()
    ) -> list[Difference]:
        """Return the verified differences of all the old release's modules, or of the `wanted`.

        A name that its module only imports for its own use counts if it is among those `in_use`.
        """
        with collector_paused():
            differences = list(Survey(self, in_use).differences(wanted))
            self.comparison.forget()  # the engine is about to parse hundreds of modules
            return self.verified(differences)
