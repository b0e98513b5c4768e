"""The plugin's constructors: whose place each takes, and which of upstream's it does not call."""

from __future__ import annotations

import ast

from patchkit.check.signatures import upstream_among
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition, Surface
from patchkit.syntax.nodes import Function, dotted, first_parameter, walk, walk_own


def own_constructor(cls: Definition, surface: Surface) -> Function | None:
    """Return the `__init__` that is written in a class's own body."""
    live = surface.scope_of(cls).names.get("__init__")
    node = live.bindings[-1].node if live else None
    return node if isinstance(node, Function) else None


def skipped_by(cls: PluginClass, constructor: Function, resolver: Resolver) -> list[Definition]:
    """Return upstream's classes whose `__init__` a constructor of the plugin's does not lead to.

    With a call that cannot be followed, that is none.
    """
    order = list(resolver.lineage(Value(cls)).order)
    first_called = len(order)
    for callee in _constructors_called(constructor):
        holder = resolver.of(cls.file, callee.value)
        if holder is None:
            return []
        reached = [ancestor for ancestor in resolver.lineage(holder).order if ancestor in order[1:]]
        first_called = min(first_called, order.index(reached[0]) if reached else len(order))
    return upstream_among(order[1:first_called], resolver.release)


def _constructors_called(function: Function) -> list[ast.Attribute]:
    attributes = (node for node in walk(function) if isinstance(node, ast.Attribute))
    return [node for node in attributes if node.attr == "__init__"]


def hands_self_on(function: Function) -> bool:
    """Whether it calls a plain name with its own `self` first, as a saved original is called."""
    receiver = first_parameter(function)
    if receiver is None:
        return True
    calls = (node for node in walk_own(function) if isinstance(node, ast.Call) and node.args)
    return any(
        dotted(call.args[0]) == receiver.arg and not _is_about_the_object(call) for call in calls
    )


def _is_about_the_object(call: ast.Call) -> bool:
    name = dotted(call.func) or ""
    is_a_bases = name.endswith(".__init__")
    return is_a_bases or name in ("super", "type", "getattr", "hasattr", "setattr", "isinstance")


def attributes_in(function: ast.AST, context: type[ast.expr_context]) -> set[str]:
    """Return the attributes of `self` that a function stores, or that it loads."""
    return {
        node.attr
        for node in walk(function)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, context)
        if dotted(node.value) == "self"
    }


def always_set(body: list[ast.stmt]) -> set[str]:
    """Return the attributes of `self` that statements store, whichever way their tests go."""
    names: set[str] = set()
    for statement in body:
        if isinstance(statement, ast.If):
            names |= always_set(statement.body) & always_set(statement.orelse)
        else:
            names |= attributes_in(statement, ast.Store)
    return names


def filled_in(function: ast.AST) -> set[str]:
    """Return the attributes that a function stores, also in the way of a frozen dataclass."""
    names = attributes_in(function, ast.Store)
    for node in walk(function):
        match node:
            case ast.Call(ast.Attribute(attr="__setattr__"), [_, ast.Constant(str(name)), _]):
                names.add(name)
    return names
