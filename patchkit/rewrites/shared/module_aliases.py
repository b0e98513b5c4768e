"""The aliases of modules: those that patches ask for, and those that several together imply."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import AliasModule, Change
from patchkit.rewrites.shared.context import Context
from patchkit.surface.targets import Target


def by_old_name(authored: list[tuple[Patch, Change]]) -> dict[str, str]:
    """Each module that is an alias, and the module that it stands for."""
    aliases = [change for _, change in authored if isinstance(change, AliasModule)]
    return {alias.module: alias.current for alias in aliases}


def implied(context: Context, authored: list[tuple[Patch, Change]]) -> list[tuple[Patch, Change]]:
    """Aliases for modules that came or went while their package had another name.

    Say `b.x` moved out of the package `b`, which was `a` before and is `c` now. The alias of `a`
    leads to `c`, where there is no `x`, so `a.x` needs an alias of its own.
    """
    supplied = _SuppliedModules(context, authored)
    pending = [(patch, change) for patch, change in authored if isinstance(change, AliasModule)]
    added: list[tuple[Patch, Change]] = []
    for patch, alias in pending:  # it grows, since a new alias may imply more
        added += [(patch, other) for other in supplied.under_other_packages(alias)]
        for inner in supplied.inside(alias):
            added.append((patch, inner))
            pending.append((patch, inner))
    return added


class _SuppliedModules:
    """The modules that aliases supply. Each alias that it yields is then among them."""

    def __init__(self, context: Context, authored: list[tuple[Patch, Change]]) -> None:
        self._surface = context.surface
        self._moves = context.moves
        # Each module, and the one that has its contents: itself, unless it is an alias.
        self._contents = {
            change.module: change.module for patch, change in authored if patch.entry.is_alias
        }
        self._contents |= by_old_name(authored)
        # For each package, the modules at any depth below it that upstream lacks.
        self._below: dict[Target, list[str]] = {}
        for name in self._contents:
            if not self._surface.module(name):
                for package in Target(name).enclosing()[1:]:
                    self._below.setdefault(package, []).append(name)

    def under_other_packages(self, alias: AliasModule) -> Iterator[AliasModule]:
        """The same alias in the package that a supplied package above it really is."""
        for package in Target(alias.module).enclosing()[1:]:
            if self._moves.current(package):
                return
            home = self._moves.home(package).module
            name = home + alias.module.removeprefix(package.module)
            if home in self._contents and name not in self._contents:
                yield self._supply(name, alias.current)

    def inside(self, alias: AliasModule) -> Iterator[AliasModule]:
        """Under the alias of a package, what is supplied under the names that it had in between."""
        for between in self._moves.on_the_way(Target(alias.module)):
            for inner in self._below.get(between, ()):
                rest = inner.removeprefix(between.module)
                name = alias.module + rest
                if name not in self._contents and not self._surface.module(alias.current + rest):
                    yield self._supply(name, self._contents[inner])

    def _supply(self, name: str, current: str) -> AliasModule:
        self._contents[name] = current
        return AliasModule(name, current)
