"""Uses that go through a variable, a container or reflection. They can only be listed.

A module that is put in a list, passed to a function or named by a string may turn up anywhere: it
is loose. From then on, every mention of a name that it has lost is suspect.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator

from patchkit.fix.workspace import WorkingCopy, Workspace
from patchkit.plugin.expressions import BY_NAME, last_name
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import string_value

_TAKE_MEMBER_NAMES = ("attrgetter", "methodcaller", "vars", "field_validator", "validator")
_PASS_KEYWORDS_ON = ("multiple", "update", "partial", "partialmethod")
_TAKES_A_LABEL = re.compile("(?i)logger|find_spec|version")


def list_uses(workspace: Workspace) -> None:
    """List every mention of an old name that may be reached indirectly."""
    lost = _lost_by_loose_modules(workspace)
    for file in workspace.mentioning(workspace.destinations.words):
        _list_lost_names(file, lost)
        _list_reflected_members(file)


# Names that modules have lost


def _lost_by_loose_modules(workspace: Workspace) -> dict[str, Target]:
    destinations = workspace.destinations
    files = workspace.mentioning({target.name for target in destinations.named})
    loose = {destinations.best_place(module) for file in files for module in _loose_modules(file)}
    lost: dict[str, Target] = {}
    for old in sorted(destinations.named):
        if len(old.path) <= 1 and destinations.best_place(old.parent) in loose:
            if destinations.has_left_module(old):
                lost.setdefault(old.name, old)
    return lost


def _loose_modules(file: WorkingCopy) -> Iterator[Target]:
    destinations = file.destinations
    for node in file.scopes.nodes:
        if not isinstance(node, ast.expr) or not file.is_live(node):
            continue
        if (text := string_value(node)) is not None:
            named = destinations.parse(text.rstrip(".:"))
            if named and not named.path and not _is_harmless(file, node):
                yield named
        elif _lets_go(file, node) and (module := file.module_of(node)):
            if module.package in destinations.packages:
                yield module
                # A package that is handed on as an object leads to its submodules.
                modules = (target for target in destinations.named if not target.path)
                yield from (inner for inner in modules if module in inner.enclosing())


def _is_harmless(file: WorkingCopy, string: ast.expr) -> bool:
    """Whether a module's name is only a label, or part of an expression known to be the module."""
    parent = file.scopes.parents[string]
    if isinstance(parent, ast.Expr) or _TAKES_A_LABEL.search(file.callee_around(string)):
        return True
    return isinstance(parent, ast.expr) and file.module_of(parent) is not None


def _lets_go(file: WorkingCopy, module: ast.expr) -> bool:
    """Whether an expression, if it is a module, is handed on to where it cannot be followed."""
    parent = file.scopes.parents[module]
    if isinstance(getattr(module, "ctx", None), (ast.Store, ast.Del)):
        return False
    if isinstance(parent, ast.Attribute):
        return parent.attr == "__dict__"
    if isinstance(parent, ast.Call) and last_name(parent.func) in BY_NAME:
        has_literal_name = len(parent.args) > 1 and string_value(parent.args[1]) is not None
        return not (has_literal_name and parent.args[0] is module)
    if variable := file.variable_holding(module):
        return len(file.scopes.bindings(variable.id, variable)) > 1
    return not isinstance(parent, (ast.Expr, ast.Compare, ast.If))


def _list_lost_names(file: WorkingCopy, lost: dict[str, Target]) -> None:
    for node in file.scopes.nodes if lost else ():
        if not isinstance(node, (ast.Attribute, ast.keyword, ast.Constant)):
            continue
        name = _spelled_name(node).lstrip(".:")
        if name in lost and _may_be_any_objects(file, node):
            old = lost[name]
            file.leave(
                node,
                f"`{name}` may be {old}, which is now {file.destinations.best_place(old)}, "
                f"and the plugin reaches {old.parent} indirectly",
            )


def _spelled_name(node: ast.Attribute | ast.keyword | ast.Constant) -> str:
    if isinstance(node, ast.keyword):
        return node.arg or ""
    return string_value(node) or last_name(node)


def _may_be_any_objects(file: WorkingCopy, node: ast.expr | ast.keyword) -> bool:
    """Whether a name may be asked of an object that is not evident."""
    if isinstance(node, ast.keyword):
        return file.callee_around(node) in _PASS_KEYWORDS_ON
    statement = file.scopes.statement(node)
    is_export = isinstance(statement, ast.Assign) and last_name(statement.targets[0]) == "__all__"
    if is_export and isinstance(node, ast.Constant):
        return False
    holder = file.holder_of(node)
    return holder is None or file.value_of(holder) is None


# Members that classes have lost


def _list_reflected_members(file: WorkingCopy) -> None:
    destinations = file.destinations
    renamed = {}
    for name in file.words & destinations.members.keys():
        if old := destinations.lost_member(name, file.workspace.plugin.mentions):
            renamed[name] = old
    if not renamed:
        return
    reflects = any(_reflects(file, node, renamed) for node in file.scopes.nodes)
    for node in file.scopes.nodes:
        if isinstance(node, (ast.MatchClass, ast.keyword, ast.Constant)):
            for name in renamed.keys() & _member_names(file, node, reflects):
                file.leave(
                    node, f"`{name}` may be {renamed[name]}, which is reached indirectly here"
                )


def _member_names(
    file: WorkingCopy, node: ast.MatchClass | ast.keyword | ast.Constant, reflects: bool
) -> list[str]:
    """Return the members that a pattern, a keyword or a string may stand for."""
    if isinstance(node, ast.MatchClass):
        return _moved_members(file, node.cls, node.kwd_attrs)
    callee = file.callee_around(node)
    if isinstance(node, ast.keyword):
        may_be_member = callee in ("multiple", "partial") or (reflects and callee == "dict")
    else:
        may_be_member = reflects and callee not in BY_NAME
    return [_spelled_name(node)] if may_be_member else []


def _moved_members(file: WorkingCopy, cls: ast.expr, names: Collection[str]) -> list[str]:
    value = file.value_of(cls)
    return [name for name in names if value and file.workspace.new_member(value, name)]


def _reflects(file: WorkingCopy, node: ast.AST, renamed: Collection[str]) -> bool:
    """Whether a member may be chosen by a string here, or a constructor get a dict of fields."""
    if isinstance(node, ast.Attribute):
        return node.attr == "__dict__"
    if not isinstance(node, ast.Call):
        return False
    callee = last_name(node.func)
    makes_class = callee == "type" and len(node.args) == 3
    computes_name = callee in BY_NAME and len(node.args) > 1 and string_value(node.args[1]) is None
    if makes_class or computes_name or callee in _TAKE_MEMBER_NAMES:
        return True
    if all(keyword.arg for keyword in node.keywords):
        return False
    return callee == "replace" or bool(_moved_members(file, node.func, renamed))
