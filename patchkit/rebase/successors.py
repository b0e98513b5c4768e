"""Where a module, a definition or a file of the old release is in the new one.

`infer` reads every file that differs, so it is asked only about what is really gone.
"""

from __future__ import annotations

import ast
import functools
import posixpath
from collections import Counter
from collections.abc import Iterator

from patchkit import infer
from patchkit.infer.results import Successor
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.module_names import is_module_file, module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.nodes import DefinitionNode

_SHARE_OF_HEIR = 0.5  # of a module's lines, or a folder's files, that must have gone to one place
_MOST_NAMESAKES = 3  # with more, the name is too common to be a clue
_DEEPEST_FOLDER = 32  # ends a circle of symbolic links


class ReleasePair:
    """The two releases, each with the manifests' `moved` patches.

    If they hold carried files, `upstream` is the pair without those.
    """

    def __init__(self, old: Context, new: Context, upstream: ReleasePair | None = None) -> None:
        self._upstream = upstream or self
        self.old = old
        self.new = new
        self.successor = functools.cache(self._successor)

    def _successor(self, target: Target) -> Successor:
        """Return where a module's code is now, or where a name is defined now."""
        if not target.path:
            return self._of_module(target)
        is_member = len(target.path) > 1
        holder = self.successor(target.parent).target if is_member else target.parent
        if holder and own_site(self.new, holder.child(target.name)):
            return Successor(holder.child(target.name))

        was_defined_here = own_site(self.old, target) is not None
        if not was_defined_here and not is_member:
            holder = self.successor(target.parent).target
        spelled = self.new.moves.current(holder.child(target.name)) if holder else None
        if spelled and not was_defined_here:
            return Successor(spelled)
        found = Successor(spelled) if spelled else self.inferred(target)
        return self._unless_another(found, holder if is_member else None)

    def _unless_another(self, found: Successor, cls: Target | None) -> Successor:
        """Follow a name to its definition. A patch there must not reach more than it did."""
        if found.target is None:
            return found
        definition = self.new.surface.find(found.target).definition
        place = definition.target if definition else found.target
        if cls and found.target.parent == cls and place.parent != cls:
            return Successor(None, (place,), "it is inherited now")
        if own_site(self.old, place) or not own_site(self.new, place):
            return Successor(None, (place,), "another definition took over its work")
        return Successor(place)

    def inferred(self, target: Target) -> Successor:
        """Return what `infer` knows of a name."""
        old, new = self._upstream.trees(target.package)
        found = infer.successor(old, new, target)
        if target.path and not found.target and not found.candidates:
            namesakes = infer.new_namesakes(old, new, target.name)
            if 0 < len(namesakes) <= _MOST_NAMESAKES:
                return Successor(None, tuple(namesakes), "a definition of that name is new there")
        return found

    def trees(self, package: str) -> tuple[Tree, Tree]:
        old, new = self.old.surface.world.tree(package), self.new.surface.world.tree(package)
        assert old and new
        return old, new

    def _of_module(self, target: Target) -> Successor:
        """A module that only passes on what it once defined has moved too."""
        before = self.old.surface.module(target.module)
        body = before.syntax.body if before else []
        definitions = [node for node in body if isinstance(node, DefinitionNode)]
        current = self.new.moves.current(target)
        if current and not current.path:
            names = (current.child(node.name) for node in definitions)
            if not definitions or any(own_site(self.new, name) for name in names):
                return Successor(current)
            found = Successor(current)
        else:
            found = self.inferred(target)
            if found.target:
                return found

        lines: Counter[str] = Counter()
        for node in definitions:
            went = self.successor(target.child(node.name)).target
            lines[went.module if went else ""] += (node.end_lineno or 0) - node.lineno + 1
        for heir, held in lines.most_common(1):
            if heir and held > _SHARE_OF_HEIR * lines.total() and not self.old.surface.module(heir):
                return Successor(Target(heir))
        return found

    def file_now(self, path: str) -> str | None:
        """Return the new path of one of upstream's files, or None if it is gone."""
        old, new = self.trees(path.partition("/")[0])
        if is_module_file(path):
            went = self.successor(Target(module_name(path))).target
            module = self.new.surface.module(went.module) if went else None
            if module is None or not module.is_editable:
                return None
            is_another = module.name != module_name(path) and self.old.surface.module(module.name)
            return None if is_another else module.path
        if new.has(path):
            return path
        name = posixpath.basename(path)
        arrivals = [other for other in _namesakes(new, name) if not old.has(other)]
        departures = [other for other in _namesakes(old, name) if not new.has(other)]
        if len(arrivals) == len(departures) == 1:
            return arrivals[0]
        unchanged = [other for other in arrivals if new.read(other) == old.read(path)]
        return unchanged[0] if len(unchanged) == 1 else None

    def folder_now(self, folder: str) -> str | None:
        """Return the new path of a folder, which is where most of its files went."""
        old, new = self.trees(folder.partition("/")[0])
        if new.listing(folder) or "/" not in folder:
            return folder
        if not old.listing(folder):  # it is the patches' own
            above = self.folder_now(posixpath.dirname(folder))
            return above and f"{above}/{posixpath.basename(folder)}"
        names = [name for name in old.listing(folder) if name != "__init__.py"]
        heirs = Counter(
            posixpath.dirname(other)
            for name in names
            for other in _namesakes(new, name)
            if not old.has(other)
        )
        ranked = [*heirs.most_common(2), ("", 0), ("", 0)]
        (heir, held), (_, held_by_next) = ranked[:2]
        return heir if held > max(held_by_next, _SHARE_OF_HEIR * len(names)) else None


def own_site(context: Context, target: Target) -> Site | None:
    """Return a name's site if it is defined at that very place, and not imported or inherited."""
    if not target.path or not context.moves.exists(target):
        return None
    try:
        site = context.site_of(target)
    except Broken:
        return None
    is_imported = all(isinstance(node, (ast.Import, ast.ImportFrom)) for node in site.nodes)
    return site if site.target == target and not is_imported else None


def hint(successor: Successor) -> str:
    """Return a sentence on where to look for what has no successor, or ""."""
    if not successor.candidates:
        return ""
    places = ", ".join(map(str, successor.candidates))
    return f"Look at {places}: {successor.evidence}."


def _namesakes(tree: Tree, name: str) -> list[str]:
    return tree.derived(_paths_by_name).get(name, [])


def _paths_by_name(tree: Tree) -> dict[str, list[str]]:
    def paths(folder: str) -> Iterator[str]:
        for name in sorted(tree.listing(folder)):
            if not name.endswith("/"):
                yield f"{folder}/{name}"
            elif folder.count("/") < _DEEPEST_FOLDER:
                yield from paths(f"{folder}/{name[:-1]}")

    by_name: dict[str, list[str]] = {}
    for path in paths(tree.package):
        by_name.setdefault(posixpath.basename(path), []).append(path)
    return by_name
