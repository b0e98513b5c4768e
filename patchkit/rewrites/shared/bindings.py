"""The statements that give a target its value. `replace` and `wrap` must hold after each."""

from __future__ import annotations

import ast
from collections.abc import Collection

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import compilers
from patchkit.rewrites.shared.changes import InPlace, Order
from patchkit.rewrites.shared.context import Context, Site, position
from patchkit.rewrites.shared.functions import functions_among
from patchkit.rewrites.shared.snippets import RUNTIME, label
from patchkit.surface.model import Presence, Surface
from patchkit.surface.scope import BodyScope, read_scope
from patchkit.syntax.changes import ReplaceStatements, SourceChange
from patchkit.syntax.nodes import (
    Function,
    dotted,
    is_accessor,
    is_overload,
    statements,
    without_docstring,
)


class BoundTarget:
    """A patch's target in one release, with the statements that bind it. It may raise Broken."""

    def __init__(self, patch: Patch, context: Context) -> None:
        self.patch = patch
        self.surface = context.surface
        self.site = site = context.site(patch)
        self.name = site.target.name
        self.module = site.module
        self.text = context.text(site.module)

        holder = self.surface.find(site.target.parent).definition
        scope = site.module.scope
        if holder and holder.kind == "class":
            scope = self.surface.scope_of(holder)
        self.stars = _stars_that_may_bind(site, self.surface)
        self.bindings = of_name(self.name, site.body, scope, self.stars) or site.nodes
        self.functions = functions_among(self.bindings)

    @property
    def is_set_by_reflection(self) -> bool:
        """Whether the module may also bind the name through `globals()` or `global`."""
        if self.site.is_member:
            return False
        reflection = self.module.reflection
        return self.name in reflection.bound or reflection.may_set(self.name)

    @property
    def is_imported_kernel(self) -> bool:
        """Whether the name stands for a Triton kernel that is defined elsewhere."""
        definition = self.surface.find(self.site.target).definition
        return not self.functions and compilers.defines_kernel(definition)

    @property
    def outside_assignments(self) -> list[ast.stmt]:
        return assignments_from_outside(self.site.target.path, self.module.syntax.body)

    def in_place(self, change: SourceChange, order: Order = Order.LAST) -> InPlace:
        """A change to the target's module."""
        return InPlace(self.module.name, change, order)

    def in_place_of(self, definition: ast.stmt, code: str) -> InPlace:
        """Labelled code where one of the target's definitions stood."""
        return self.in_place(ReplaceStatements((definition,), f"{label(self.patch)}\n{code}"))


def _stars_that_may_bind(site: Site, surface: Surface) -> frozenset[str]:
    """The modules from which the target's module imports `*`, and which may have its name."""
    if site.is_member:
        return frozenset()
    origins = {star.binding.origin.module for star in site.module.scope.stars}
    return frozenset(
        origin
        for origin in origins
        if surface.through_star(origin, site.target.name).presence is not Presence.ABSENT
    )


def of_name(
    name: str, body: list[ast.stmt], scope: BodyScope, stars: Collection[str]
) -> list[ast.stmt]:
    """The statements in a body that bind a name, with the star imports from `stars`, in order.

    Overloads and a property's setter are left out, and so is what a later `def` makes void.
    """
    unordered = {binding.node for binding in scope.history.get(name, ())}
    for star in scope.stars:
        if star.binding.origin.module in stars:
            unordered.add(star.binding.node)
    nodes = [node for node in sorted(unordered, key=position) if not is_overload(node)]
    nodes = [node for node in nodes if not is_accessor(node)] or nodes
    for index in reversed(range(len(nodes))):
        if isinstance(nodes[index], Function) and nodes[index] in body:  # so it always runs
            return [*filter(_may_be_registered, nodes[:index]), *nodes[index:]]
    return nodes


def _may_be_registered(node: ast.stmt) -> bool:
    """A decorator may keep a function alive after its name is taken, unless it is only a stub."""
    if not isinstance(node, Function) or not node.decorator_list:
        return False
    return not all(map(_does_nothing, without_docstring(node.body)))


def _does_nothing(statement: ast.stmt) -> bool:
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def builds_on(statement: ast.stmt, name: str) -> bool:
    """Whether a statement needs a name's earlier value, as `class A(A)` and `N += 1` do."""
    if isinstance(statement, Function):
        return False
    if isinstance(statement, ast.AugAssign) and dotted(statement.target) == name:
        return True
    parts = statement.bases if isinstance(statement, ast.ClassDef) else [statement]
    names = [node for part in parts for node in ast.walk(part) if isinstance(node, ast.Name)]
    return any(node.id == name and isinstance(node.ctx, ast.Load) for node in names)


def decorates(node: ast.stmt, name: str) -> bool:
    """Whether a statement is `name = decorate(name)`, and is upstream's own."""
    match node:
        case ast.Assign(targets=[target], value=ast.Call() as call) if dotted(target) == name:
            return dotted(call.func) != f"{RUNTIME}.rebind" and _reads(call, name)
    return False


def _reads(expression: ast.expr, dotted_name: str) -> bool:
    return any(dotted(node) == dotted_name for node in ast.walk(expression))


def assignments_from_outside(path: tuple[str, ...], module_body: list[ast.stmt]) -> list[ast.stmt]:
    """The top-level statements that overwrite a class's member, as `Class.method = faster` does."""
    if len(path) < 2:
        return []
    member = ".".join(path)
    return [
        top for top in module_body if any(_overwrites(node, member) for node in statements([top]))
    ]


def _overwrites(node: ast.stmt, member: str) -> bool:
    match node:
        case ast.Assign(targets=targets, value=value):
            return member in map(dotted, targets) and not _reads(value, member)
        case ast.Expr(ast.Call(ast.Name("setattr"), [holder, ast.Constant(name), value])):
            return f"{dotted(holder)}.{name!s}" == member and not _reads(value, member)
    return False


def through_global(name: str, module_body: list[ast.stmt]) -> list[ast.stmt]:
    """The statements in functions that, after `global name`, bind it to something else."""
    nodes = []
    for function in statements(module_body, deep=True):
        if isinstance(function, Function) and _declares_global(function, name):
            history = read_scope(function.body, "").history.get(name, ())
            nodes += [binding.node for binding in history if not decorates(binding.node, name)]
    return nodes


def _declares_global(function: Function, name: str) -> bool:
    own = statements(function.body)
    return any(isinstance(node, ast.Global) and name in node.names for node in own)
