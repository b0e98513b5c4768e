"""The attributes that a class gives its instances: on `self`, in `__slots__` or in `_fields_`."""

from __future__ import annotations

import ast
import functools
import re

from patchkit.surface.skimming import never_says
from patchkit.syntax.nodes import Function, dotted, positional_parameters, statements, string_value

_AFTER_A_TARGET = re.compile(rb"(?![\w.(\[])")  # `self.a.b = 1` does not assign `a`


def find(cls: ast.AST | None, name: str) -> ast.stmt | None:
    """Return the statement that declares an attribute, or else the first that assigns it."""
    declarations, methods = _declarations_and_methods(cls)
    if name in declarations:
        return declarations[name]
    for method in methods:
        may_assign = not never_says(method, f".{name}", then=_AFTER_A_TARGET)
        if may_assign and name in _assigned_on_receiver(method):
            return _assigned_on_receiver(method)[name][0]
    return None


def all_assignments(cls: ast.AST | None, name: str) -> list[ast.stmt]:
    """Return each statement by which a method assigns an attribute."""
    _, methods = _declarations_and_methods(cls)
    return [
        statement
        for method in methods
        if not never_says(method, f".{name}", then=_AFTER_A_TARGET)
        for statement in _assigned_on_receiver(method).get(name, ())
    ]


def is_set_on_objects(statement: ast.AST | None) -> bool:
    """Whether what defines a member is `self.name = ...`, and not a line of the class's body."""
    match statement:
        case ast.Assign([ast.Attribute()]) | ast.AnnAssign(ast.Attribute()):
            return True
    return False


def forget() -> None:
    """Let go of the syntax trees that are remembered here."""
    _declarations_and_methods.cache_clear()
    _assigned_on_receiver.cache_clear()


@functools.lru_cache(maxsize=256)
def _declarations_and_methods(
    cls: ast.AST | None,
) -> tuple[dict[str | None, ast.stmt], list[Function]]:
    declarations: dict[str | None, ast.stmt] = {}
    methods = []
    for statement in statements(getattr(cls, "body", [])):
        if isinstance(statement, ast.Assign):
            declarations.update(dict.fromkeys(_declared_by(statement), statement))
        elif isinstance(statement, Function):
            methods.append(statement)
    return declarations, methods


def _declared_by(statement: ast.Assign) -> list[str | None]:
    """Return the names in `__slots__`, or in the `_fields_` of a ctypes structure."""
    variable = dotted(statement.targets[0])
    if variable == "__slots__":
        return [string_value(slot) for slot in _items(statement.value)]
    if variable == "_fields_":
        pairs = (node for node in ast.walk(statement.value) if isinstance(node, ast.Tuple))
        return [string_value(pair.elts[0]) for pair in pairs if pair.elts]
    return []


@functools.lru_cache(maxsize=4096)
def _assigned_on_receiver(method: Function) -> dict[str, list[ast.stmt]]:
    """Return each attribute that a method assigns on `self`, with the statements that do."""
    positional = positional_parameters(method.args)
    assignments: dict[str, list[ast.stmt]] = {}
    if positional:
        for statement in statements(method.body, deep=True):
            for target in _assignment_targets(statement):
                if isinstance(target, ast.Attribute) and dotted(target.value) == positional[0].arg:
                    assignments.setdefault(target.attr, []).append(statement)
    return assignments


def _assignment_targets(statement: ast.stmt) -> list[ast.expr]:
    if isinstance(statement, ast.Assign):
        return [item for target in statement.targets for item in _items(target)]
    if isinstance(statement, (ast.AnnAssign, ast.AugAssign)):
        return [statement.target]
    return []


def _items(node: ast.expr) -> list[ast.expr]:
    """Return the items of a tuple, list or set. Anything else is its own only item."""
    return node.elts if isinstance(node, (ast.Tuple, ast.List, ast.Set)) else [node]
