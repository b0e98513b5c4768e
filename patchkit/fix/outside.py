"""Files outside the given paths that rely on a method which `fix` has renamed or reshaped."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.fix.sources import Source
from patchkit.plugin.values import Class, Value, Values
from patchkit.surface.scope import Function


def list_dependents(values: Values) -> None:
    changed = {(source, *member) for source in values.project.given for member in source.changed_members}
    names = {name for _, _, name in changed}
    words = names | {cls for _, cls, name in changed if name == "__init__"}
    for other in values.project.sources:
        if other.is_given or not other.words & words:
            continue
        for node, holder, name in _mentions(other, values, names):
            for cls in values.lineage(holder)[0]:
                if (cls.source, cls.node.name, name) in changed:
                    cause = f"{cls.node.name}.{name} changes in {cls.source.path}, and this file was not given"
                    other.leave(node, cause)


def _mentions(source: Source, values: Values, names: set[str]) -> Iterator[tuple[ast.expr | ast.stmt, Value, str]]:
    for node, scope in source.scopes.around.items():
        if isinstance(node, ast.Attribute) and node.attr in names and (holder := values.of(source, node.value)):
            yield node, holder, node.attr
        elif isinstance(node, Function) and node.name in names and isinstance(scope.node, ast.ClassDef):
            yield node, Value(Class(source, scope.node)), node.name
        elif isinstance(node, ast.Call) and "__init__" in names and (callee := values.of(source, node.func)):
            if not callee.is_instance:
                yield node, callee, "__init__"
