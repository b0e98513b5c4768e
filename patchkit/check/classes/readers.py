"""Which of the methods that an object inherits read an attribute, and how surely."""

from __future__ import annotations

import ast
from collections.abc import Collection
from typing import NamedTuple

from patchkit.check.classes import constructors
from patchkit.check.searching import own_calls
from patchkit.check.sites import CheckRun
from patchkit.infer.names import is_private
from patchkit.surface.skimming import never_says
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, blocks_of, dotted, string_value, walk


class OwnPart(NamedTuple):
    """What the plugin gives an object in upstream's stead."""

    title: str  # of the method that does so
    provided: set[str]  # attributes, however it comes by them
    replaced: Collection[str]  # members
    methods: list[Function]


def readers_of(
    run: CheckRun, name: str, methods: dict[Target, Function], own: OwnPart
) -> list[Target]:
    """Return them. A private one counts only if another uses it, or the plugin always does."""
    readers = [target for target, method in methods.items() if _needs(method, name)]
    return [
        reader
        for reader in readers
        if not is_private(reader.name)
        or any(_needs(other, reader.name) for other in methods.values())
        or any(must_read(method.body, reader.name) for method in own.methods)
        if not _serves_only_constructors(run, reader)
        if not _has_it_set_first(methods[reader], name, methods)
    ]


def _has_it_set_first(reader: Function, name: str, methods: dict[Target, Function]) -> bool:
    """Whether it calls another method that sets the attribute, before it reads that."""
    suspects = (method for method in methods.values() if not never_says(method, f"self.{name}"))
    setters = {one.name for one in suspects if name in constructors.attributes_in(one, ast.Store)}
    first = _first_mention(reader, {name, *setters})
    return first is not None and first.attr != name


def _first_mention(method: Function, names: set[str]) -> ast.Attribute | None:
    """Return the first `self.name` of any of some names."""
    mentions = [n for n in walk(method) if isinstance(n, ast.Attribute) and n.attr in names]
    own = (mention for mention in mentions if dotted(mention.value) == "self")
    return min(own, key=lambda mention: (mention.lineno, mention.col_offset), default=None)


def _serves_only_constructors(run: CheckRun, method: Target) -> bool:
    """Such a method does not run on an object that skips them."""
    calls = run.ask(own_calls.of_name, method.package, method.name)
    if not calls or run.is_used_by_plugin(method.name):
        return False
    return all(call.receiver == "self" and call.place.name == "__init__" for call in calls)


def _needs(method: Function, name: str) -> bool:
    """Whether a method reads an attribute of `self` before it sets it."""
    first = None if never_says(method, f".{name}") else _first_mention(method, {name})
    if first is None:
        return False
    nodes = walk(method)
    if isinstance(first.ctx, ast.Load):
        return not any(string_value(node) == name for node in nodes)  # as `hasattr` would have it
    return any(isinstance(node, ast.AugAssign) and node.target is first for node in nodes)


def must_read(body: list[ast.stmt], name: str) -> bool:
    """Whether the read stands in no branch. One that does may be for a feature that is off."""
    for statement in body:
        header = getattr(statement, "test", None) or getattr(statement, "iter", None)
        always_run = header if blocks_of(statement) else statement
        if isinstance(always_run, ast.BoolOp):
            always_run = always_run.values[0]
        if always_run and name in constructors.attributes_in(always_run, ast.Load):
            return True
        if isinstance(statement, (ast.For, ast.With, ast.Try)) and must_read(statement.body, name):
            return True
        if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Continue):
            break  # the rest of the loop is the other branch
    return False


def is_behind_a_switch(method: Function, methods: dict[Target, Function], new: set[str]) -> bool:
    """Whether a private method is used only under tests of attributes that are new too."""
    users = [other for other in methods.values() if _needs(other, method.name)]
    if not is_private(method.name) or not users:
        return False
    return not any(_loads_unswitched(user, method.name, new) for user in users)


def _loads_unswitched(node: ast.AST, name: str, switches: set[str]) -> bool:
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and switches & constructors.attributes_in(node.test, ast.Load):
        children = iter([node.test, *node.orelse])
    is_load = isinstance(node, ast.Attribute) and node.attr == name
    return is_load or any(_loads_unswitched(child, name, switches) for child in children)
