"""Old calls and implementations that only a run could tie to the callable. They are listed."""

from __future__ import annotations

import ast

from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.revisions import Unsafe
from patchkit.fix.signatures import calls, overrides
from patchkit.fix.workspace import NOT_EVIDENT, WorkingCopy, Workspace
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import last_name
from patchkit.plugin.resolution import Value
from patchkit.surface.parameters import of_arguments
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, string_value

_TYPE_POSITIONS = (ast.arg, ast.AnnAssign, ast.ClassDef, ast.Subscript, ast.BinOp, Function)
_TAKE_A_TYPE = ("isinstance", "issubclass", "cast")


def may_be_old(workspace: Workspace, change: ParameterChange, call: ast.Call) -> bool:
    """Whether a call would be old, if it did reach the callable."""
    arguments = calls.arguments_of(call)
    if _has_old_keyword(change, call):
        return True
    if calls.unpacks(arguments):
        return _spells_old_keyword(workspace, change)
    try:
        return calls.bind(arguments, change.old) is not None and calls.is_old(change, arguments)
    except Unsafe:
        return change.current is not None


def _has_old_keyword(change: ParameterChange, node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and change.has_gone(keyword.arg for keyword in node.keywords)


def _spells_old_keyword(workspace: Workspace, change: ParameterChange) -> bool:
    """Whether the plugin has an old parameter's name anywhere, as a keyword or as a string."""
    return any(
        change.has_gone(file.scopes.strings.values())
        or any(_has_old_keyword(change, node) for node in file.scopes.callables)
        for file in workspace.mentioning(change.gone)
    )


def doubt_about_class(
    workspace: Workspace, change: ParameterChange, cls: PluginClass
) -> str | None:
    """Say why a class that does not evidently inherit from the changed one may stand in for it."""
    if not change.is_constructor and (doubt := _doubt_about_mixin(workspace, change, cls)):
        return doubt
    if doubt := workspace.doubt_about_bases(cls):
        return doubt
    if change.entry.callers:
        return "the patch's `callers` reach classes that inherit nothing"
    return None


def _doubt_about_mixin(
    workspace: Workspace, change: ParameterChange, cls: PluginClass
) -> str | None:
    for heir in workspace.resolver.subclasses(cls):
        if workspace.descends(Value(heir), change.holder):
            return f"{cls.node.name} is a mixin of {heir.node.name}"
    return None


def doubt_about_object(
    workspace: Workspace, change: ParameterChange, value: Value | None, call: ast.Call
) -> str | None:
    """Say why an object that does not evidently have the changed method may have it after all."""
    if value is None:
        return NOT_EVIDENT
    if change.is_constructor:
        # Any class has an `__init__`, so only an old keyword ties `super().__init__` to this one.
        cls = value.what
        if value.is_super and isinstance(cls, PluginClass) and _has_old_keyword(change, call):
            return _doubt_about_mixin(workspace, change, cls) or workspace.doubt_about_bases(cls)
        return None
    if isinstance(value.what, Target):
        return NOT_EVIDENT if workspace.may_hide_member(value, change.name) else None
    if workspace.own_definition(value, change.name):
        return None
    return doubt_about_class(workspace, change, value.what)


def list_references(files: list[WorkingCopy], change: ParameterChange) -> str | None:
    """List each place that hands the callable on, or replaces it by an old function.

    After such a replacement no call may be rewritten. Returns that reason, if there is one.
    """
    obstacle = None
    for file in files:
        for node in file.scopes.references:
            if not file.is_live(node) or not _names_callable(file, change, node):
                continue
            replacement = _replacement(file, node)
            if replacement and overrides.has_old_parameters(change, of_arguments(replacement.args)):
                file.leave(
                    node, f"this replaces {change.target} by a function with its old parameters"
                )
                obstacle = f"{file.path} replaces it by a function with the old parameters"
            elif _is_handed_on(file, node) and _may_get_old_call(file, change, node):
                file.leave(node, f"{change.target} is handed on here, to calls that may be old")
    return obstacle


def _names_callable(file: WorkingCopy, change: ParameterChange, node: ast.expr) -> bool:
    """Whether a name, an attribute or a string stands for the callable that changed."""
    text = string_value(node)
    if text and (target := file.destinations.parse(text)):
        return change.is_about(target, file.destinations)
    if change.is_method:
        holder = _holder(file, node) if (text or last_name(node)) == change.name else None
        return holder is not None and file.workspace.descends(holder, change.holder)
    value = _named_value(file, node)
    if value is None or value.is_instance:
        return False
    if change.is_constructor:
        return file.workspace.descends(value, change.holder)
    return change.is_about(value.target, file.destinations)


def _holder(file: WorkingCopy, node: ast.expr) -> Value | None:
    """Return the object whose member a node names. `name = ...` in a class names the class's."""
    if holder := file.holder_of(node):
        return file.value_of(holder)
    owner = file.class_around(node)
    return Value(owner) if owner and _is_assigned_variable(node) else None


def _named_value(file: WorkingCopy, node: ast.expr) -> Value | None:
    if (text := string_value(node)) is not None:
        holder = _holder(file, node)
        return holder and file.workspace.resolver.attribute(holder, text)
    return None if _is_assigned_variable(node) else file.value_of(node)


def _is_assigned_variable(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def _replacement(file: WorkingCopy, node: ast.expr) -> Function | ast.Lambda | None:
    """Return the plugin's function that `=`, `setattr` or `mock.patch` assigns to a name."""
    parent = file.scopes.parents[node]
    if isinstance(parent, ast.Assign) and node in parent.targets:
        return file.function_of(parent.value)
    if isinstance(node, ast.Constant) and isinstance(parent, ast.Call) and node in parent.args:
        arguments = calls.arguments_of(parent)
        following = arguments[arguments.index(node) + 1 :]
        return file.function_of(calls.value_of(following[0])) if following else None
    return None


def _is_handed_on(file: WorkingCopy, node: ast.expr) -> bool:
    """Whether a callable is read for something else than to call, compare or look into it."""
    parent = file.scopes.parents[node]
    if isinstance(node, ast.Constant):
        return isinstance(parent, ast.Call) and last_name(parent.func) == "getattr"
    if isinstance(parent, ast.Call):
        return parent.func is not node
    is_read = isinstance(getattr(node, "ctx", None), ast.Load)
    return is_read and not isinstance(parent, (ast.Attribute, ast.Compare, ast.Expr))


def _may_get_old_call(file: WorkingCopy, change: ParameterChange, node: ast.expr) -> bool:
    """Whether the code to which the callable is handed may call it in the old way."""
    if change.is_constructor:
        return _may_get_old_keyword(file, change, node)
    if change.is_function and _becomes_alias(file, node):
        return False
    return not change.only_keywords_differ or _spells_old_keyword(file.workspace, change)


def _becomes_alias(file: WorkingCopy, node: ast.expr) -> bool:
    """Whether it is assigned to a variable that holds nothing else, whose calls are followed."""
    variable = file.variable_holding(node)
    return variable is not None and len(file.scopes.bindings(variable.id, variable)) == 1


def _may_get_old_keyword(file: WorkingCopy, change: ParameterChange, cls: ast.expr) -> bool:
    """A class is also handed on as a type, so only an old keyword shows that it may be called."""
    parent = file.scopes.parents[cls]
    if isinstance(parent, ast.Call):
        if _has_old_keyword(change, parent):
            return True
        is_type = last_name(parent.func) in _TAKE_A_TYPE
    else:
        is_type = isinstance(parent, _TYPE_POSITIONS)
    return not is_type and _has_old_call_of_unknown_class(file.workspace, change)


def _has_old_call_of_unknown_class(workspace: Workspace, change: ParameterChange) -> bool:
    for file in workspace.mentioning(change.gone):
        for call in file.scopes.callables:
            if isinstance(call, ast.Call) and _has_old_keyword(change, call):
                if file.is_computed(call.func):
                    return True
    return False
