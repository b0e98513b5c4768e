"""Whether a call reaches the callable that changed, and with which of its arguments."""

from __future__ import annotations

import ast
from typing import NamedTuple

from patchkit.check.uses.records import has_fields
from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.revisions import Argument, Unsafe
from patchkit.fix.signatures import calls, indirect, overrides
from patchkit.fix.workspace import WorkingCopy, Workspace
from patchkit.plugin.resolution import Value
from patchkit.surface.fields import generator_of
from patchkit.surface.model import Definition
from patchkit.surface.parameters import Parameter, named, of_call, of_method
from patchkit.syntax.nodes import Function, decorator_names


def arguments_passed(
    file: WorkingCopy, change: ParameterChange, call: ast.Call
) -> list[Argument] | None:
    """Return a call's arguments, without `self`, if its callee has the current parameters.

    Raises Unsafe for a call that would be old, if it is not evident what it calls.
    """
    callee = call.func
    if isinstance(callee, ast.Attribute) and callee.attr == change.name:
        return _of_method_call(file, change, call, file.value_of(callee.value))
    value = None if change.is_method else file.value_of(callee)
    if value is None or value.is_instance:
        return None
    if change.is_function:
        is_reached = change.is_about(value.target, file.destinations)
    else:
        is_reached = _current_implementation(file.workspace, change, value) is not None
    return calls.arguments_of(call) if is_reached else None


def _of_method_call(
    file: WorkingCopy, change: ParameterChange, call: ast.Call, holder: Value | None
) -> list[Argument] | None:
    workspace = file.workspace
    if holder is None or not workspace.descends(holder, change.holder):
        doubt = indirect.doubt_about_object(workspace, change, holder, call)
        if doubt and indirect.may_be_old(workspace, change, call):
            raise Unsafe(f"this may be an old call of {change.target}, but {doubt}")
        return None
    implementation = _current_implementation(workspace, change, holder)
    if implementation is None:
        return None
    passes_self = not holder.is_instance and _takes_self(change, implementation.node)
    return calls.arguments_of(call, passes_self)


class _CalledCode(NamedTuple):
    """What a call of a method or a class runs. Either part is None if no source shows it."""

    node: ast.AST | None
    parameters: list[Parameter] | None


def _current_implementation(
    workspace: Workspace, change: ParameterChange, holder: Value
) -> _CalledCode | None:
    """Return the method or constructor that a class has, if it is the changed one or like it."""
    destinations = workspace.destinations
    lineage = workspace.resolver.lineage(holder)
    heirs = [cls for cls in lineage.foreign if destinations.descends([cls], change.holder)]
    if not heirs:
        return None
    if own := workspace.own_definition(holder, change.name):
        if not isinstance(own, Function) or overrides.is_old(change, own):
            return None
        implementation = _CalledCode(own, of_method(own))
    else:
        heir = destinations.best_place(heirs[0])
        callee = heir if change.is_constructor else heir.child(change.name)
        implementation = _CalledCode(None, None)
        if definition := destinations.surface.find(callee).definition:
            if change.is_constructor and _is_hidden(workspace, definition, holder):
                return None
            parameters = of_call(destinations.surface, definition)
            implementation = _CalledCode(definition.node, parameters)
    return None if _has_other_parameters(change, implementation) else implementation


def _is_hidden(workspace: Workspace, base: Definition, cls: Value) -> bool:
    """Whether `@dataclass` gives the plugin's class a constructor that ignores its base's."""
    resolver = workspace.resolver
    has_own = any(has_fields(own, resolver) for own in resolver.lineage(cls).own)
    return has_own and generator_of(workspace.destinations.surface, base) is None


def _has_other_parameters(change: ParameterChange, implementation: _CalledCode) -> bool:
    """Whether a subclass gave the method parameters of its own, so that the patch is not for it."""
    names = named(implementation.parameters or []).keys()
    if not names or change.current is None:
        return False
    return change.has_gone(names) or not names >= named(change.current).keys()


def _takes_self(change: ParameterChange, method: ast.AST | None) -> bool:
    """Whether a call through the class passes the object as its first argument."""
    if isinstance(method, Function):
        return {"staticmethod", "classmethod"}.isdisjoint(decorator_names(method))
    return change.is_constructor or change.entry.old.lstrip("( ").startswith("self")
