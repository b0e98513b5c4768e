"""Assignments to upstream's names. Each module has a binding of its own, and two must not merge."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from patchkit.fix.revisions import Unsafe
from patchkit.fix.workspace import WorkingCopy, Workspace
from patchkit.plugin.expressions import last_name
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import string_value

_SETTERS = ("setattr", "delattr", "patch", "object")  # the last is mock.patch.object


class Monkeypatches:
    """All the top-level names of upstream that the plugin assigns, deletes or mocks."""

    def __init__(self, workspace: Workspace) -> None:
        self.destinations = destinations = workspace.destinations
        # For each current name, the modules in which the plugin assigns it under any name.
        self._modules: dict[Target, set[Target]] = defaultdict(set)
        for file in workspace.mentioning(destinations.words):
            for target in _assigned(file):
                self._modules[destinations.best_place(target)].add(
                    destinations.best_place(target.parent)
                )

    def require_safe(self, file: WorkingCopy, node: ast.expr, old: Target, new: Target) -> None:
        """Raise Unsafe if a node assigns to `old`, and cannot simply assign to `new` instead."""
        module = self.destinations.best_place(old.parent)
        changes_module = len(old.path) == 1 and new.path and module != new.parent
        if not changes_module or not _is_written(file, node):
            return
        if copy := self._copy_in(module, new):
            raise Unsafe(
                f"{old} is now {new}, and {module} keeps a binding of its own, `{copy}`: "
                "assign one or both"
            )
        if others := sorted(self._modules[new] - {module}):
            raise Unsafe(
                f"{old} is now {new}, which the plugin also assigns in {others[0]}: "
                "patch its importer instead"
            )

    def _copy_in(self, module: Target, new: Target) -> str | None:
        """Return the name under which a module imports `new` for its own use."""
        destinations = self.destinations
        model = destinations.surface.module(module.module)
        for name, live in model.scope.names.items() if model else ():
            is_imported = any(binding.origin.name == new.name for binding in live.bindings)
            if is_imported and destinations.are_same(module.child(name), new):
                return name
        by_star = module.child(new.name)
        exists = destinations.knows(new) and destinations.surface.find(by_star).exists
        return new.name if exists and destinations.are_same(by_star, new) else None


def _is_written(file: WorkingCopy, node: ast.expr) -> bool:
    """Whether an attribute, or a string that names one, is assigned, deleted or mocked."""
    if isinstance(node, ast.Attribute):
        return not isinstance(node.ctx, ast.Load)
    parent = file.scopes.parents[node]
    if isinstance(parent, ast.keyword):
        return parent.arg == "target" and file.callee_around(parent) in _SETTERS
    is_early_argument = isinstance(parent, ast.Call) and node in parent.args[:2]
    return is_early_argument and file.callee_around(node) in _SETTERS


def _assigned(file: WorkingCopy) -> Iterator[Target]:
    for node in file.scopes.references:
        if not isinstance(node, ast.Name) and _is_written(file, node) and file.is_live(node):
            target = _target(file, node)
            if target and len(target.path) == 1:
                yield target


def _target(file: WorkingCopy, node: ast.expr) -> Target | None:
    name = string_value(node) or last_name(node)
    if name.rpartition(".")[2] not in file.destinations.words:
        return None
    if "." in name:
        return file.destinations.parse(name)
    holder = file.holder_of(node)
    module = file.module_of(holder) if holder else None
    return module and module.child(name)
