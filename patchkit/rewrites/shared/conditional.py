"""Writing `only_if`. Upstream's code stays, and the patch's runs only if a predicate says so.

    # patchkit: old
    _patchkit_if_mine__old = _patchkit.only_if("mine.hardware:is_old", "mine/old")

A function asks in its gate, and so at its first call. Anything else asks where it is bound.
"""

from __future__ import annotations

import ast

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import guards, inline_code
from patchkit.rewrites.shared.changes import InPlace
from patchkit.rewrites.shared.snippets import RUNTIME, identifier, quoted
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.syntax import fragments


def variable(patch: Patch) -> str:
    """The name of the patch's condition in upstream's module."""
    return identifier(patch, "if")


def declaration(patch: Patch, module: Module, first: ast.stmt, target: Target) -> list[InPlace]:
    """Define the patch's condition, if it has one, before `first` binds the target."""
    if patch.entry.predicate is None:
        return []
    return inline_code.put_before(patch, module, first, definition(patch, target))


def definition(patch: Patch, target: Target) -> str:
    """The statement that defines the patch's condition."""
    arguments = [quoted(patch.entry.predicate), quoted(patch.id)]
    if not patch.entry.passes_original:
        arguments.append(f"replaces={quoted(target)}")
    return f"{variable(patch)} = {RUNTIME}.only_if({', '.join(arguments)})"


def in_a_call(patch: Patch, patched: str, upstreams: str) -> str:
    """An expression for a gate, which is one of two."""
    if patch.entry.predicate is None:
        return patched
    return f"({patched} if {variable(patch)}.holds else {upstreams})"


def at_binding(patch: Patch, patched: str, upstreams: str) -> str:
    """An expression that is one of two, where its value is bound for good."""
    if patch.entry.predicate is None:
        return patched
    test = fragments.expression(f"{variable(patch)}.decide()")
    choice = ast.IfExp(test, fragments.expression(patched), fragments.expression(upstreams))
    return ast.unparse(choice)


def guarded(patch: Patch, code: str) -> str:
    """Statements that run only if the patch is in force."""
    if patch.entry.predicate is None or not code:
        return code
    return guards.under(f"if {variable(patch)}.decide()", code)
