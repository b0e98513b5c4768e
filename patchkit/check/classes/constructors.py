"""The plugin's constructors: whose place each takes, and which of upstream's it does not call."""

from __future__ import annotations

import ast

from patchkit.check.signatures import upstream_among
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition, Surface
from patchkit.surface.module import Module
from patchkit.syntax.nodes import (
    Function,
    dotted,
    first_parameter,
    positional_parameters,
    walk,
    walk_own,
)

_MOST_HELPERS = 3  # in a row, that hand an object on


def own_constructor(cls: Definition, surface: Surface) -> Function | None:
    """Return the `__init__` that is written in a class's own body."""
    live = surface.scope_of(cls).names.get("__init__")
    node = live.bindings[-1].node if live else None
    return node if isinstance(node, Function) else None


def set_by(cls: Definition, surface: Surface) -> set[str]:
    """Return the attributes that a class's own `__init__` stores."""
    constructor = own_constructor(cls, surface)
    return attributes_in(constructor, ast.Store) if constructor else set()


def skipped_by(cls: PluginClass, constructor: Function, resolver: Resolver) -> list[Definition]:
    """Return upstream's classes whose `__init__` a constructor of the plugin's does not lead to.

    With a call that cannot be followed, that is none.
    """
    if cls.saves("__init__"):
        return []
    order = list(resolver.lineage(Value(cls)).order)
    first_called = len(order)
    for callee in _constructors_called(constructor):
        holder = resolver.of(cls.file, callee.value)
        if holder is None:
            return []
        reached = [ancestor for ancestor in resolver.lineage(holder).order if ancestor in order[1:]]
        first_called = min(first_called, order.index(reached[0]) if reached else len(order))
    skipped = upstream_among(order[1:first_called], resolver.release)
    return [] if skipped and any(map(_constructs_late, cls.methods)) else skipped


def _constructs_late(method: Function) -> bool:
    """Whether it calls `super().__init__`, as an `initialize` that an actor runs later does."""
    callees = _constructors_called(method) if method.name != "__init__" else []
    return any(dotted(getattr(callee.value, "func", None)) == "super" for callee in callees)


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


def is_set_by_a_helper(cls: Definition, name: str, surface: Surface) -> bool:
    """Whether a class's `__init__` gives `self` to a function that sets an attribute of it."""
    constructor = own_constructor(cls, surface)
    if constructor is None or cls.module is None:
        return False
    return _sets(constructor, cls.module, "self", name, surface, _MOST_HELPERS)


def _sets(
    function: Function, module: Module, holder: str, name: str, surface: Surface, depth: int
) -> bool:
    for node in walk(function):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            if node.attr == name and dotted(node.value) == holder:
                return True
        if not (depth and isinstance(node, ast.Call) and holder in map(dotted, node.args)):
            continue
        helper = surface.evaluate(module, node.func)
        if helper and helper.module and isinstance(helper.node, Function):
            pairs = zip(node.args, positional_parameters(helper.node.args), strict=False)
            for taken in (parameter.arg for given, parameter in pairs if dotted(given) == holder):
                if _sets(helper.node, helper.module, taken, name, surface, depth - 1):
                    return True
    return False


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
