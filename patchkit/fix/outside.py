"""Files outside the given paths that rely on a method which `fix` has renamed or reshaped."""

from __future__ import annotations

import ast

from patchkit.fix.workspace import WorkingCopy, Workspace
from patchkit.plugin.resolution import Value
from patchkit.syntax.nodes import Function


def list_dependents(workspace: Workspace) -> None:
    """List each place in such a file that uses or overrides one of those methods."""
    changed = [member for file in workspace.given for member in file.changed_members]
    names = {name for _, name in changed}
    words = names | {cls for cls, name in changed if name == "__init__"}
    for file in workspace.files if words else ():
        if not file.model.is_given and file.words & words:
            _list_in(file, names)


def _list_in(file: WorkingCopy, names: set[str]) -> None:
    workspace = file.workspace
    for node in file.scopes.nodes:
        if not isinstance(node, (ast.Attribute, Function, ast.Call)):
            continue
        name = _member_name(node)
        holder = _holder(file, node) if name in names else None
        for cls in workspace.resolver.lineage(holder).own if holder else ():
            if (cls.node.name, name) in workspace.copies[cls.file].changed_members:
                file.leave(
                    node,
                    f"{cls.node.name}.{name} changes in {cls.file.path}, "
                    "and this file was not given",
                )


def _member_name(node: ast.Attribute | Function | ast.Call) -> str:
    if isinstance(node, ast.Call):
        return "__init__"
    return node.attr if isinstance(node, ast.Attribute) else node.name


def _holder(file: WorkingCopy, node: ast.Attribute | Function | ast.Call) -> Value | None:
    """Return the class or object whose member an attribute, a definition or a call is about."""
    if isinstance(node, ast.Attribute):
        return file.value_of(node.value)
    if isinstance(node, ast.Call):
        callee = file.value_of(node.func)
        return callee if callee and not callee.is_instance else None
    owner = file.class_around(node)
    return Value(owner) if owner else None
