"""Where a module or a package went. One that was split has no successor: its names go singly."""

from __future__ import annotations

import functools
import keyword
from collections import Counter
from collections.abc import Iterator

from patchkit.infer.comparison import Comparison
from patchkit.infer.names import is_wanted
from patchkit.infer.results import Successor
from patchkit.infer.symbols import SymbolSuccessors
from patchkit.surface.module import Module
from patchkit.surface.targets import Target

# A module went to another if that has these shares of its names.
_SHARE_OF_SURVIVING_NAMES = 0.8
_SHARE_OF_ALL_NAMES = 0.5
# A package went to another if that has this share of its modules, and none went elsewhere.
_SHARE_OF_MODULES = 0.5
_MOST_CANDIDATES = 4


class ModuleSuccessors:
    """Finds, and remembers, the successors of modules and packages."""

    def __init__(self, comparison: Comparison, symbols: SymbolSuccessors) -> None:
        self.comparison = comparison
        self.symbols = symbols
        self.old, self.new = comparison.old, comparison.new
        self.successor = functools.cache(self._successor)

    def offered(self, module: str) -> list[str]:
        """Return what an old module defines, and what it imports for the sake of others."""
        file = self.old.file(module)
        names = file.own_names
        model = self.old.surface.module(module) if file.passes_names_on else None
        if model:
            names += [*_listed(model), *model.served.names]
            if file.is_package or not file.defines_code:
                names += self._imported_from_own_package(model)
        return [name for name in dict.fromkeys(names) if is_wanted(name) and _is_name(name)]

    def _imported_from_own_package(self, model: Module) -> Iterator[str]:
        for name, live in model.scope.names.items():
            binding = live.bindings[-1]
            if binding.kind == "import" and self._is_own(binding.origin.module):
                yield name
        for star in model.scope.stars:
            origin = star.binding.origin.module
            if self._is_own(origin):
                yield from _listed(self.old.surface.module(origin)) or self._public_names(origin)

    def _public_names(self, module: str) -> list[str]:
        return [name for name in self.old.file(module).own_names if not name.startswith("_")]

    def _is_own(self, module: str) -> bool:
        return module.partition(".")[0] == self.old.tree.package

    def _successor(self, module: str) -> Successor:
        if not self.new.lacks(Target(module)):
            return Successor(Target(module), evidence="it still exists")
        model = self.old.surface.module(module)
        if model is None:
            return Successor(evidence="the old release does not have it either")
        names = self.old.file(module).own_names or self.offered(module)
        survivors = self._survivors(module, names)
        submodules = [other for other in self.old.paths if other.startswith(f"{module}.")]
        if model.is_package and submodules:
            whole = self._moved_package(module, submodules, survivors)
        else:
            whole = self._moved_module(module, len(names), survivors)
        if whole:
            return whole
        destinations = self._destinations(survivors).most_common(_MOST_CANDIDATES)
        evidence = "its names went one by one" if survivors else "nothing took its place"
        return Successor(None, tuple(Target(other) for other, _ in destinations), evidence)

    def _survivors(self, module: str, names: list[str]) -> dict[str, Target]:
        """Return those of a module's names that have a successor, each with that."""
        successors = {name: self.symbols.successor(Target(module, (name,))) for name in names}
        return {name: went.target for name, went in successors.items() if went.target}

    def _destinations(self, survivors: dict[str, Target]) -> Counter[str]:
        """Count the names that went to each module of the package."""
        return Counter(place.module for place in survivors.values() if self._is_own(place.module))

    def _moved_module(
        self, module: str, name_count: int, survivors: dict[str, Target]
    ) -> Successor | None:
        heir = (
            self.comparison.counterpart(module)
            or self._only_origin(module)
            or self._only_new_destination(survivors)
        )
        if heir is None:
            return None
        kept = sum(self.new.has(Target(heir, (place.name,))) for place in survivors.values())
        needed = max(
            1, _SHARE_OF_SURVIVING_NAMES * len(survivors), _SHARE_OF_ALL_NAMES * name_count
        )
        if kept < needed or not self._keeps_meanings(heir, survivors):
            return None
        if self._only_helpers_went(module, heir, survivors):
            return None
        return Successor(Target(heir), evidence=f"{kept} of its {name_count} names went there")

    def _only_helpers_went(self, module: str, heir: str, survivors: dict[str, Target]) -> bool:
        """Whether nothing but private names speaks for an heir, as when a kernel is salvaged."""
        names = self.old.file(module).own_names or self.offered(module)
        public = [name for name in names if not name.startswith("_") and is_wanted(name)]
        if not public:
            return heir.rpartition(".")[2] != module.rpartition(".")[2]
        places = (survivors[name] for name in public if name in survivors)
        return not any(self.new.has(Target(heir, (place.name,))) for place in places)

    def _only_origin(self, module: str) -> str | None:
        """Return the one module whose names a module only passed on, if that still exists."""
        file = self.old.file(module)
        origins = {imported.origin for imported in file.imports if self._is_own(imported.origin)}
        if file.own_names or len(origins) != 1:
            return None
        [origin] = origins
        return origin if origin in self.new.paths else None

    def _only_new_destination(self, survivors: dict[str, Target]) -> str | None:
        destinations = self._destinations(survivors)
        if len(destinations) != 1:
            return None
        [module] = destinations
        return module if module in self.new.paths and module not in self.old.paths else None

    def _moved_package(
        self, package: str, submodules: list[str], survivors: dict[str, Target]
    ) -> Successor | None:
        heirs: Counter[str] = Counter()  # `b`, for each `a.x` that became `b.x`
        pairs = []
        for submodule in submodules:
            if counterpart := self.comparison.counterpart(submodule):
                pairs.append((submodule, counterpart))
                heirs[counterpart.removesuffix(submodule.removeprefix(package))] += 1
        if len(heirs) != 1:
            return None
        [(heir, moved)] = heirs.items()
        model = self.new.surface.module(heir)
        if not model or not model.is_package or self.old.surface.module(heir):
            return None
        filled = sum(bool(self.old.file(submodule).own_names) for submodule in submodules)
        if moved < _SHARE_OF_MODULES * filled or not self._keeps_meanings(heir, survivors):
            return None
        if all(
            self._only_helpers_went(old, new, self._survivors(old, self.old.file(old).own_names))
            for old, new in pairs
        ):
            return None
        return Successor(Target(heir), evidence=f"{moved} of its {filled} modules went there")

    def _keeps_meanings(self, heir: str, survivors: dict[str, Target]) -> bool:
        """Whether an alias of the whole module would give no old name another meaning."""
        for name, successor in survivors.items():
            through_alias = Target(heir, (name,))
            if through_alias != successor and self.new.has(through_alias):
                if self.new.home(through_alias) != self.new.home(successor):
                    return False
        return True


def _listed(model: Module | None) -> list[str]:
    """Return the names in a module's `__all__`."""
    return sorted(model.listed.names) if model and model.listed else []


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)
