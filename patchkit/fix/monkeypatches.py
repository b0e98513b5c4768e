"""Assignments to upstream's names. Each module holds a binding of its own, so a move must not merge two."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from patchkit.fix.sources import Source, Unsafe
from patchkit.plugin.values import Values, last_name, literal
from patchkit.surface.targets import Target

_SETTERS = ("setattr", "delattr", "patch", "object")  # the last is mock.patch.object


def is_written(source: Source, node: ast.Attribute | ast.Constant) -> bool:
    """Whether an attribute, or a string that names one, is assigned, deleted or mocked."""
    if isinstance(node, ast.Attribute):
        return not isinstance(node.ctx, ast.Load)
    call = source.scopes.parents[node]
    if isinstance(call, ast.keyword):
        return call.arg == "target" and last_name(getattr(source.scopes.parents[call], "func", node)) in _SETTERS
    return isinstance(call, ast.Call) and last_name(call.func) in _SETTERS and node in call.args[:2]


class Monkeypatches:
    def __init__(self, values: Values) -> None:
        self.values, self.destinations = values, values.destinations
        # For each current name, the modules in which the plugin assigns it under any name.
        self._modules: dict[Target, set[Target]] = defaultdict(set)
        for source in values.project.given:
            for target in self._assigned(source) if source.words & self.destinations.words else ():
                self._modules[self.destinations.best(target)].add(self.destinations.best(target.parent))

    def _assigned(self, source: Source) -> Iterator[Target]:
        for node in source.scopes.around:
            if isinstance(node, (ast.Attribute, ast.Constant)) and is_written(source, node):
                target = None if source.is_protected(node.lineno) else self._target(source, node)
                if target and len(target.path) == 1:
                    yield target

    def _target(self, source: Source, node: ast.Attribute | ast.Constant) -> Target | None:
        name = node.attr if isinstance(node, ast.Attribute) else literal(node) or ""
        if name.rpartition(".")[2] not in self.destinations.words:
            return None
        if "." in name:
            return self.destinations.parse(name)
        holder = (
            node.value if isinstance(node, ast.Attribute) else getattr(source.scopes.parents[node], "args", [node])[0]
        )
        module = self.values.module(source, holder)
        return module and module.child(name)

    def require_safe(self, old: Target, new: Target) -> None:
        """Raises Unsafe unless an assignment to `old` can simply become one to `new`."""
        module = self.destinations.best(old.parent)
        if len(old.path) != 1 or not new.path or module == new.parent:
            return
        if copy := self._copy_in(module, new):
            raise Unsafe(f"{old} is now {new}, and {module} keeps a binding of its own, `{copy}`: assign one or both")
        if others := sorted(self._modules[new] - {module}):
            raise Unsafe(
                f"{old} is now {new}, which the plugin also assigns in {others[0]}: patch its importer instead"
            )

    def _copy_in(self, module: Target, new: Target) -> str | None:
        """The name under which a module imports `new` for its own use."""
        destinations = self.destinations
        model = destinations.surface.module(module.module)
        for name, live in model.scope.names.items() if model else ():
            if any(binding.origin[1] == new.name for binding in live.bindings):
                if destinations.identities(module.child(name)) & destinations.identities(new):
                    return name
        is_starred = destinations.knows(new) and destinations.surface.find(module.child(new.name)).exists
        if is_starred and destinations.identities(module.child(new.name)) & destinations.identities(new):
            return new.name
        return None
