"""The module that an expression gets by its name, as `import_module("a.b")` does."""

from __future__ import annotations

import ast

from patchkit.plugin.expressions import last_name
from patchkit.plugin.guards import IMPORTERS
from patchkit.plugin.lexical import FileScopes
from patchkit.syntax.nodes import dotted, string_value

_FROMLIST = 3  # its place among the arguments of `__import__`


def gives_a_module(node: ast.Call | ast.Subscript) -> bool:
    if isinstance(node, ast.Subscript):
        return dotted(node.value) == "sys.modules"
    callee = last_name(node.func)
    if callee == "get":
        return dotted(node.func) == "sys.modules.get"
    return callee in IMPORTERS or callee == "importorskip"


def name_of(node: ast.Call | ast.Subscript, scopes: FileScopes) -> str | None:
    """Return the module's dotted name, if the source spells it."""
    name = _text(node.slice, scopes) if isinstance(node, ast.Subscript) else _of_call(node, scopes)
    return name if name and all(map(str.isidentifier, name.split("."))) else None


def _of_call(call: ast.Call, scopes: FileScopes) -> str | None:
    name = _text(call.args[0], scopes) if call.args else None
    if name is None:
        return None
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    if last_name(call.func) == "__import__":
        has_fromlist = "fromlist" in keywords or len(call.args) > _FROMLIST
        return name if has_fromlist else name.partition(".")[0]
    if name.startswith("."):
        package = _text(call.args[1] if call.args[1:] else keywords.get("package"), scopes)
        return package and package + name
    return name


def _text(node: ast.expr | None, scopes: FileScopes) -> str | None:
    """Return a literal string, or that of a variable which is bound once."""
    if isinstance(node, ast.Name):
        bindings = scopes.bindings(node.id, node)
        node = scopes.assigned_value(bindings[0]) if len(bindings) == 1 else None
    return string_value(node)
