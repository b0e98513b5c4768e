"""Keeping a replacement in force where upstream's module binds the name in other ways too."""

from __future__ import annotations

import ast

from patchkit.rewrites.replace import decorators
from patchkit.rewrites.shared import bindings, conditional, guards, rebinding
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import InPlace, Order
from patchkit.rewrites.shared.snippets import block, identifier, quoted
from patchkit.syntax.changes import InsertAfter, InsertBefore, ReplaceExpression
from patchkit.syntax.nodes import Function


def against_other_bindings(target: BoundTarget, code: str) -> list[InPlace]:
    """Run `code` after each import or assignment that binds a replaced function's name.

    An assignment such as `f = cache(f)` is instead treated as the decorator that it is.
    """
    placed = []
    last_in_statement: dict[ast.stmt, ast.stmt] = {}
    for node in target.bindings:
        if isinstance(node, ast.Assign) and bindings.decorates(node, target.name):
            decorator = decorators.unless_wrapper(target, node, node.value, target.name)
            call = f"{decorator}({target.name})"
            placed.append(target.in_place(ReplaceExpression(node.value, call)))
        elif not isinstance(node, Function):
            last_in_statement[target.site.statement_with(node)] = node
    for node in last_in_statement.values():
        placed.append(rebinding.after(target, node, code, Order.REPLACEMENT))
    return placed


def against_outside_assignments(target: BoundTarget) -> list[InPlace]:
    """Save a replaced member before `Class.method = other`, and put it back afterwards."""
    holder = ".".join(target.site.target.path[:-1])
    kept = identifier(target.patch, "kept")
    save = block(target.patch, f"{kept} = vars({holder})[{quoted(target.name)}]", gap="")
    restore = conditional.guarded(target.patch, f"{holder}.{target.name} = {kept}")
    placed = []
    for statement in target.outside_assignments:
        placed.append(target.in_place(InsertBefore(statement, save)))
        placed.append(target.in_place(InsertAfter(statement, restore), Order.REPLACEMENT))
    return placed


def against_reflection(target: BoundTarget) -> list[InPlace]:
    """Put a replaced function back wherever `global` or `globals()` may have bound its name."""
    site, text = target.site, target.text
    if not target.functions or not target.is_set_by_reflection or not site.certain:
        return []
    kept = identifier(target.patch, "kept")
    last_binding = site.statement_with(target.bindings[-1])
    # As late as a wrapper, so that the name has its final value when it is saved.
    placed = [target.in_place(InsertAfter(last_binding, f"{kept} = {target.name}"), Order.WRAPPER)]

    body = target.module.syntax.body
    in_other_functions = [
        statement
        for statement in bindings.through_global(target.name, body)
        if site.statement_with(statement) not in target.functions
    ]
    code = guards.under(f"if {quoted(kept)} in globals()", f"{target.name} = {kept}")
    restore = block(target.patch, conditional.guarded(target.patch, code), gap="")
    for statement in [*in_other_functions, body[-1]]:
        if statement is not last_binding and text.stands_first(text.start(statement)):
            placed.append(target.in_place(InsertAfter(statement, restore), Order.MEMBER))
    return placed
