"""Where a module or a package went. One that was split has no successor: its names go one by one."""

from __future__ import annotations

import functools
from collections import Counter

from patchkit.infer.comparison import INCIDENTAL, Comparison, File, is_dunder
from patchkit.infer.results import Successor
from patchkit.infer.symbols import Symbols
from patchkit.surface.targets import Target


class Modules:
    def __init__(self, comparison: Comparison, symbols: Symbols) -> None:
        self.comparison, self.symbols = comparison, symbols
        self.old, self.new = comparison.old, comparison.new
        self.successor = functools.cache(self._successor)

    def offered(self, module: str) -> list[str]:
        """What a module defines, and what it imports for the sake of others."""
        file = self.old.file(module)
        names = list(file.own)
        model = self.old.surface.module(module) if passes_on(file) else None
        if model:
            listed = model.listed[0] if model.listed else set()
            names += [*sorted(listed), *model.served.names]
            if file.is_package or not _defines_code(file):
                for name, live in model.scope.names.items():
                    binding = live.bindings[-1]
                    if binding.kind == "import" and self._is_own(binding.origin[0]):
                        names.append(name)
                for star, _ in model.scope.stars:
                    if self._is_own(star.origin[0]):
                        source = self.old.surface.module(star.origin[0])
                        starred = sorted(source.listed[0]) if source and source.listed else None
                        names += starred or [each for each in self.old.file(star.origin[0]).own if each[0] != "_"]
        return [each for each in dict.fromkeys(names) if _is_wanted(each)]

    def _is_own(self, module: str) -> bool:
        return module.partition(".")[0] == self.old.tree.package

    def _successor(self, module: str) -> Successor:
        if not self.new.lacks(Target(module)):
            return Successor(Target(module), evidence="it still exists")
        model = self.old.surface.module(module)
        if model is None:
            return Successor(evidence="the old release does not have it either")
        names = self.old.file(module).own or self.offered(module)
        went = {name: found for name in names if (found := self.symbols.successor(Target(module, (name,))).target)}
        places = Counter(each.module for each in went.values() if self._is_own(each.module))
        inside = [each for each in self.old.paths if each.startswith(f"{module}.")] if model.is_package else []
        if inside:
            if package := self._package(module, inside, went):
                return package
        elif other := self.comparison.counterpart(module) or self._origin(module, places):
            kept = sum(self.new.has(Target(other, (each.name,))) for each in went.values())
            if kept and kept >= 0.8 * len(went) and 2 * kept >= len(names) and self._agrees(other, went):
                return Successor(Target(other), evidence=f"{kept} of its {len(names)} names went there")
        candidates = tuple(Target(each) for each, _ in places.most_common(4))
        return Successor(None, candidates, "its names went one by one" if went else "nothing took its place")

    def _origin(self, module: str, places: Counter[str]) -> str | None:
        """The one module that all its names went to, if that is new or if it only passed on that module's names."""
        file = self.old.file(module)
        origins = {origin for origin, _, _ in file.imports if self._is_own(origin)}
        if not file.own and len(origins) == 1 and origins <= self.new.paths.keys():
            return origins.pop()
        only = next(iter(places)) if len(places) == 1 else ""
        return only if only in self.new.paths and only not in self.old.paths else None

    def _agrees(self, other: str, went: dict[str, Target]) -> bool:
        """An alias must not give an old name another meaning."""
        there = {name: Target(other, (name,)) for name in went}
        return all(
            there[name] == found or not self.new.has(there[name]) or self.new.home(there[name]) == self.new.home(found)
            for name, found in went.items()
        )

    def _package(self, module: str, inside: list[str], went: dict[str, Target]) -> Successor | None:
        homes: Counter[str] = Counter()
        for each in inside:
            if other := self.comparison.counterpart(each):
                homes[other.removesuffix(each[len(module) :])] += 1
        other, count = homes.most_common(1)[0] if homes else ("", 0)
        model = self.new.surface.module(other) if other else None
        if not model or not model.is_package or self.old.surface.module(other) or not self._agrees(other, went):
            return None
        filled = sum(bool(self.old.file(each).own) for each in inside)
        if count < homes.total() or 2 * count < filled:
            return None
        return Successor(Target(other), evidence=f"{count} of its {filled} modules went there")


def passes_on(file: File) -> bool:
    return file.is_package or "__all__" in file.pieces or "__getattr__" in file.pieces or not _defines_code(file)


def _defines_code(file: File) -> bool:
    return any(file.pieces[name].kind != "value" for name in file.own)


def _is_wanted(name: str) -> bool:
    try:
        return Target.parse(f"m:{name}").path == (name,) and name not in INCIDENTAL and not is_dunder(name)
    except ValueError:
        return False
