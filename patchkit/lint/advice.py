"""What to do about a patch that a release broke: where its target went, and how to rebase it.

Finding a target may read a whole release, so nothing here runs for a patch that is not broken.
"""

from __future__ import annotations

import functools
import os
import re
import shlex
from dataclasses import replace

from packaging.version import InvalidVersion, Version

from patchkit import infer
from patchkit.errors import InputError, first_few
from patchkit.infer.results import Successor
from patchkit.lint.grid import INSTALLED, Cell, Column, Grid
from patchkit.manifests.discovery import BUILTIN, Manifests
from patchkit.patches.patch import Patch
from patchkit.releases import open_source
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.module_names import module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree

_TOP_LEVEL_DEFINITION = re.compile(rb"\n(?:def|async def|class) +(\w+)")


def advised(grid: Grid, manifests: Manifests, columns: list[Column], offline: bool) -> Grid:
    """Add the advice to each cell in which a patch begins to be broken."""
    adviser = _RebaseAdviser(manifests, columns, offline)
    return {
        patch: [adviser.advised(cell, row[:index]) for index, cell in enumerate(row)]
        for patch, row in grid.items()
    }


class _RebaseAdviser:
    def __init__(self, manifests: Manifests, columns: list[Column], offline: bool) -> None:
        self._manifests = manifests
        self._columns = {column.label: column for column in columns}
        self._offline = offline
        self._context = functools.cache(self._new_context)
        self._published = functools.cache(_published)

    def _new_context(self, label: str) -> Context:
        return Context(Surface(self._columns[label].world), self._manifests.patches)

    def advised(self, cell: Cell, earlier: list[Cell]) -> Cell:
        outcome, patch = cell.outcome, cell.outcome.patch
        if outcome.state != "broken" or cell.since != cell.release or patch.entry.is_alias:
            return cell
        new = self._columns[cell.release].world.tree(patch.target.package)
        if new is None or os.path.abspath(patch.file).startswith(BUILTIN + os.sep):
            return cell
        fitted = [other.release for other in earlier if other.outcome.fits]
        old_source = fitted[-1] if fitted else self._locked_source(patch, new)
        new_location = self._new_location(patch, old_source, cell.release, new)
        if not (old_source or new_location):
            return cell

        new_source = cell.release
        if new_source == INSTALLED:
            new_source = f"{new.package}=={new.version.public}" if new.version else "NEW"
        sources = ["--from", old_source or "OLD", "--onto", new_source]
        command = shlex.join(["patchkit", "rebase", patch.file, *sources])
        if not old_source:
            command += ", where OLD is a release that the patch fits"
        message = "\n".join(filter(None, [outcome.message, new_location]))
        remedy = f"{command}; or by hand: {outcome.remedy}" if outcome.remedy else command
        return replace(cell, outcome=replace(outcome, message=message, remedy=remedy))

    def _locked_source(self, patch: Patch, new: Tree) -> str | None:
        """Return the release nearest to `new` that, by the lock, the patch fits as it is now."""
        entry = self._manifests.locks.get(patch)
        if entry is None or entry.patch != patch.digest:
            return None
        try:
            versions = {Version(text) for texts in entry.known.values() for text in texts}
        except InvalidVersion:
            return None
        current = Version(new.version.public) if new.version else None
        if not versions or current in versions:
            return None
        older = [version for version in versions if current is None or version < current]
        return f"{new.package}=={max(older) if older else min(versions)}"

    def _new_location(self, patch: Patch, old_source: str | None, label: str, new: Tree) -> str:
        """Return a sentence on where a patch's target is now, if it is gone and that is known."""
        context = self._context(label)
        target = patch.target.parent if patch.entry.defines_target else patch.target
        if not target.module or context.moves.current(target) or context.inherited(patch):
            return ""
        try:
            old = self._old_tree(old_source, label, new) if old_source else None
            if old is None and patch.target.file:
                return ""  # it may be a new module, which shares its name by chance
            found = infer.successor(old, new, target) if old else _namesakes(target, context, new)
        except InputError:  # part of a release could not be fetched; the outcome stands without
            return ""
        if found.target and found.target != target:
            return f"{target} is now {found.target}."
        places = first_few([str(candidate) for candidate in found.candidates])
        return f"{target} may now be {places}." if found.candidates else ""

    def _old_tree(self, source: str, label: str, new: Tree) -> Tree | None:
        if source in self._columns:
            return self._columns[source].world.tree(new.package)
        # The index is asked only if the user has named a release on it.
        is_from_index = label.startswith(f"{new.package}==")
        return self._published(source, new.package, self._offline) if is_from_index else None


def _published(source: str, package: str, offline: bool) -> Tree | None:
    try:
        return next(iter(open_source(source, [package], offline=offline)), None)
    except InputError:
        return None


def _namesakes(target: Target, context: Context, tree: Tree) -> Successor:
    """Without the old release, find the modules or top-level definitions that have the name."""
    if target.path:
        modules = tree.derived(_modules_by_definition).get(target.path[0], [])
    else:
        modules = [module_name(path) for path in tree.files() if path.endswith(".py")]
        modules = [name for name in modules if Target(name).name == target.name]
    places = (Target(module, target.path) for module in modules)
    return Successor(None, tuple(place for place in places if context.moves.exists(place)))


def _modules_by_definition(tree: Tree) -> dict[str, list[str]]:
    modules: dict[str, list[str]] = {}
    for path, source in tree.sources():
        for name in set(_TOP_LEVEL_DEFINITION.findall(b"\n" + source)):
            modules.setdefault(name.decode(), []).append(module_name(path))
    return modules
