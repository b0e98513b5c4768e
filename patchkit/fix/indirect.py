"""Uses that cannot be rewritten, since they go through a variable, a container or reflection. They are listed.

A module that is put in a list, passed to a function or named by a string may turn up anywhere. From then
on, every mention of a name that it has lost is suspect.
"""

from __future__ import annotations

import ast
import re

from patchkit.fix.sources import Source
from patchkit.plugin.values import BY_NAME, Value, Values, last_name, literal
from patchkit.surface.targets import Target

_GETTERS = ("attrgetter", "methodcaller", "vars", "field_validator", "validator")
_PASS_KEYWORDS = ("multiple", "update", "partial", "partialmethod")


def list_indirect_uses(values: Values) -> None:
    destinations = values.destinations
    sources = [source for source in values.project.given if source.words & destinations.holder_words]
    loose = {module for source in sources for module in _loose_modules(source, values)}
    lost: dict[str, Target] = {}
    for old in sorted(destinations.named):
        if len(old.path) <= 1 and destinations.best(old.parent) in loose:
            new = destinations.best(old)
            if (new.parent, new.name) != (destinations.best(old.parent), old.name):
                lost.setdefault(old.name, old)
    for source in values.project.given:
        if source.words & destinations.words:
            _list_lost_names(source, values, lost)
            _list_reflected_members(source, values)


def _loose_modules(source: Source, values: Values) -> set[Target]:
    destinations, found = values.destinations, set()
    for node in source.scopes.around:
        if not isinstance(node, ast.expr) or source.is_protected(node.lineno):
            continue
        if (text := literal(node)) is not None:
            module = destinations.parse(text.rstrip(".:"))
            is_loose = not isinstance(source.scopes.parents[node], ast.Expr) and not _is_followed(source, values, node)
        else:
            module = values.module(source, node)
            is_loose = bool(module) and _lets_go(source, node)
        if module and is_loose and not module.path and module.package in destinations.packages:
            found.add(destinations.best(module))
            # A package that is handed on as an object leads to its submodules.
            inside = (inner for inner in destinations.named if not inner.path and module in inner.enclosing())
            found.update(map(destinations.best, inside) if text is None else ())
    return found


def _is_followed(source: Source, values: Values, string: ast.expr) -> bool:
    """Whether a string names a logger, or is part of an expression that is known to be the module."""
    parent = source.scopes.parents[string]
    is_label = isinstance(parent, ast.Call) and re.search("(?i)logger|find_spec|version", last_name(parent.func))
    return bool(is_label) or (isinstance(parent, ast.expr) and values.module(source, parent) is not None)


def _lets_go(source: Source, module: ast.expr) -> bool:
    parent = source.scopes.parents[module]
    if isinstance(getattr(module, "ctx", None), (ast.Store, ast.Del)):
        return False
    if isinstance(parent, ast.Attribute):
        return parent.attr == "__dict__"
    if isinstance(parent, ast.Call) and last_name(parent.func) in BY_NAME:
        return len(parent.args) < 2 or parent.args[0] is not module or literal(parent.args[1]) is None
    if isinstance(parent, ast.Assign) and isinstance(variable := parent.targets[0], ast.Name):
        return len(source.scopes.bindings(variable.id, variable)) > 1
    return not isinstance(parent, (ast.Expr, ast.Compare, ast.If))


def _list_lost_names(source: Source, values: Values, lost: dict[str, Target]) -> None:
    scopes = source.scopes
    for node in scopes.around:
        name = None
        if isinstance(node, ast.Attribute) and node.attr in lost and values.of(source, node.value) is None:
            name = node.attr
        elif isinstance(node, ast.keyword) and last_name(getattr(scopes.parents[node], "func", node)) in _PASS_KEYWORDS:
            name = node.arg
        elif isinstance(node, ast.Constant) and not _has_known_holder(source, values, node):
            name = (literal(node) or "").lstrip(".:")
        if name in lost and isinstance(node, (ast.expr, ast.keyword)):
            old = lost[name]
            cause = f"`{name}` may be {old}, which is now {values.destinations.best(old)}"
            source.leave(node, f"{cause}, and the plugin reaches {old.parent} indirectly")


def _has_known_holder(source: Source, values: Values, string: ast.Constant) -> bool:
    """Whether a string is an entry of `__all__`, or the key of a `getattr` whose object is evident."""
    parent, statement = source.scopes.parents[string], source.scopes.statement(string)
    if isinstance(statement, ast.Assign) and last_name(statement.targets[0]) == "__all__":
        return True
    is_key = isinstance(parent, ast.Call) and last_name(parent.func) in BY_NAME and parent.args[1:2] == [string]
    return is_key and isinstance(parent, ast.Call) and values.of(source, parent.args[0]) is not None


def _list_reflected_members(source: Source, values: Values) -> None:
    destinations, scopes = values.destinations, source.scopes
    lost = (
        destinations.lost_member(name, values.project.mentions) for name in source.words & destinations.members.keys()
    )
    renamed = {target.name: target for target in lost if target}
    if not renamed:
        return
    reflects = any(_reflects(source, values, node, renamed) for node in scopes.around)
    for node in scopes.around:
        names: list[str | None] = []
        parent = scopes.parents.get(node)
        callee = last_name(parent.func) if isinstance(parent, ast.Call) else ""
        if isinstance(node, ast.MatchClass):
            value = values.of(source, node.cls)
            classes = values.lineage(value)[1] if value else []
            names = [name for name in node.kwd_attrs if destinations.member(classes, name)]
        elif isinstance(node, ast.keyword) and (callee in ("multiple", "partial") or (reflects and callee == "dict")):
            names = [node.arg]
        elif isinstance(node, ast.Constant) and reflects and callee not in BY_NAME:
            names = [literal(node)]
        for name in renamed.keys() & names:
            cause = f"`{name}` may be {renamed[name]}, which is reached indirectly here"
            source.leave(node, cause)  # type: ignore[arg-type]


def _reflects(source: Source, values: Values, node: ast.AST, renamed: dict[str, Target]) -> bool:
    """Whether a member may be chosen by a string here, or a constructor be given a dict of fields."""
    if isinstance(node, ast.Attribute):
        return node.attr == "__dict__"
    if not isinstance(node, ast.Call):
        return False
    callee = last_name(node.func)
    if callee == "type" and len(node.args) == 3:
        return True
    if callee in _GETTERS or (callee in BY_NAME and len(node.args) > 1 and literal(node.args[1]) is None):
        return True
    if all(keyword.arg for keyword in node.keywords):
        return False
    value: Value | None = values.of(source, node.func)
    classes = values.lineage(value)[1] if value else []
    return callee == "replace" or any(values.destinations.member(classes, name) for name in renamed)
