"""The statements that give a target its value. A patch must hold after each of them."""

from __future__ import annotations

import ast
from collections.abc import Collection

from patchkit.rewrites.shared.context import Context, Site
from patchkit.rewrites.shared.snippets import RUNTIME
from patchkit.surface.model import Presence
from patchkit.surface.scope import BodyScope, read_scope
from patchkit.syntax.nodes import (
    Function,
    dotted,
    is_accessor,
    is_overload,
    statements,
    without_docstring,
)


def stars_that_may_bind(site: Site, context: Context) -> frozenset[str]:
    """The modules from which the target's module imports `*`, and which may have its name."""
    if len(site.target.path) > 1:
        return frozenset()
    origins = {star.origin[0] for star, _ in site.module.scope.stars}
    found = {origin: context.surface.through_star(origin, site.target.name) for origin in origins}
    return frozenset(origin for origin in origins if found[origin].presence is not Presence.ABSENT)


def of_name(
    name: str, body: list[ast.stmt], scope: BodyScope, stars: Collection[str]
) -> list[ast.stmt]:
    """In source order, less those that a later `def` certainly makes void, and less a property's setter."""
    nodes = [binding.node for binding in scope.history.get(name, ())]
    nodes += [star.node for star, _ in scope.stars if star.origin[0] in stars]
    nodes = sorted(set(nodes), key=lambda node: (node.lineno, node.col_offset))
    nodes = [node for node in nodes if not is_overload(node)]
    nodes = [node for node in nodes if not is_accessor(node)] or nodes
    certain = [
        index for index, node in enumerate(nodes) if isinstance(node, Function) and node in body
    ]
    first = certain[-1] if certain else 0
    return [node for node in nodes[:first] if _may_be_registered(node)] + nodes[first:]


def of_site(site: Site, context: Context) -> list[ast.stmt]:
    holder = context.surface.find(site.target.parent).definition
    scope = (
        context.surface.scope_of(holder) if holder and holder.kind == "class" else site.module.scope
    )
    return (
        of_name(site.target.name, site.body, scope, stars_that_may_bind(site, context))
        or site.nodes
    )


def _may_be_registered(node: ast.stmt) -> bool:
    """A decorator may keep a function alive though its name is taken again, unless it is a mere declaration."""
    if not isinstance(node, Function) or not node.decorator_list:
        return False
    return not all(map(_does_nothing, without_docstring(node.body)))


def _does_nothing(statement: ast.stmt) -> bool:
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def decorates(node: ast.stmt, name: str) -> bool:
    """Whether it is `name = decorate(name)`."""
    if not isinstance(node, ast.Assign) or [dotted(target) for target in node.targets] != [name]:
        return False
    if not isinstance(node.value, ast.Call) or dotted(node.value.func) == f"{RUNTIME}.rebind":
        return False
    return _reads(node.value, name)


def _reads(expression: ast.expr, name: str) -> bool:
    return any(
        isinstance(node, (ast.Name, ast.Attribute)) and dotted(node) == name
        for node in ast.walk(expression)
    )


def from_outside(path: tuple[str, ...], module_body: list[ast.stmt]) -> list[ast.stmt]:
    """The top-level statements that assign something else to a class's member, as in `Class.method = faster`."""
    if len(path) < 2:
        return []
    return [
        top for top in module_body if any(_overwrites(node, path) for node in statements([top]))
    ]


def _overwrites(node: ast.stmt, path: tuple[str, ...]) -> bool:
    member = ".".join(path)
    match node:
        case ast.Assign(targets=targets, value=value):
            return member in map(dotted, targets) and not _reads(value, member)
        case ast.Expr(
            value=ast.Call(
                func=ast.Name(id="setattr"), args=[holder, ast.Constant(value=name), value]
            )
        ):
            return f"{dotted(holder)}.{name!s}" == member and not _reads(value, member)
    return False


def through_global(name: str, module_body: list[ast.stmt]) -> list[ast.stmt]:
    """The statements inside functions that bind a module's name to something else, after `global name`."""
    found = []
    for function in statements(module_body, deep=True):
        if not isinstance(function, Function):
            continue
        if any(
            isinstance(node, ast.Global) and name in node.names
            for node in statements(function.body)
        ):
            nodes = [
                binding.node for binding in read_scope(function.body, "").history.get(name, ())
            ]
            found += [node for node in nodes if not decorates(node, name)]
    return found


def is_set_by_reflection(site: Site) -> bool:
    """Whether the module may bind the target's name through `globals()` or `global`."""
    reflection, name = site.module.reflection, site.target.name
    return len(site.target.path) == 1 and (name in reflection.bound or reflection.may_set(name))
