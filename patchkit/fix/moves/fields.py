"""A renamed field among a constructor's keywords: `Config(n=1)` becomes `Config(count=1)`."""

from __future__ import annotations

import ast

from patchkit.fix.destinations import is_single_name
from patchkit.fix.moves import successors
from patchkit.fix.revisions import NewName, Unsafe
from patchkit.fix.workspace import WorkingCopy, Workspace, is_declared_class
from patchkit.plugin.resolution import Value
from patchkit.surface.parameters import named, of_arguments, of_call
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, dotted


def revise(file: WorkingCopy, call: ast.Call) -> None:
    """Rename the keywords of a call that makes or copies an object, or raise Unsafe."""
    members = file.destinations.members
    keywords = {node.arg: node for node in call.keywords if node.arg and node.arg in members}
    if not keywords:
        return
    subject = _subject(call)
    value = file.value_of(subject)
    if value is None:
        if _is_replace(call) or file.is_computed(call.func):
            for name in keywords:
                successors.successor(file.workspace, None, name)  # raises if it may be a lost field
    elif _has_fields(file, value, is_called=subject is call.func):
        for name, keyword in keywords.items():
            if new := _new_keyword(file.workspace, value, call, name):
                file.revise(NewName(keyword, new))


def _is_replace(call: ast.Call) -> bool:
    return dotted(call.func) in ("replace", "dataclasses.replace") and bool(call.args)


def _subject(call: ast.Call) -> ast.expr:
    """Return `X` for `X(...)`, `X.__init__(...)` and `replace(X, ...)`."""
    if _is_replace(call):
        return call.args[0]
    if isinstance(call.func, ast.Attribute) and call.func.attr == "__init__":
        return call.func.value
    return call.func


def _has_fields(file: WorkingCopy, subject: Value, is_called: bool) -> bool:
    """Whether the keywords are fields, as they are not for a function or a callable object."""
    if subject.is_instance:
        return not is_called
    return not isinstance(subject.what, Target) or file.workspace.resolver.is_class(subject)


def _new_keyword(workspace: Workspace, cls: Value, call: ast.Call, name: str) -> str | None:
    """Return the keyword by which a field is passed now, or None if it stays."""
    if not workspace.new_member(cls, name):
        if is_declared_class(cls):
            successors.successor(workspace, cls, name)  # raises if a subclass may have lost it
        return None
    if constructor := workspace.own_definition(cls, "__init__"):
        own = of_arguments(constructor.args) if isinstance(constructor, Function) else []
        if name not in named(own) and not _upstream_takes(workspace, cls, name):
            raise Unsafe(f"the field `{name}` has a new name, and this constructor may pass it on")
        return None
    new = successors.successor(workspace, cls, name)
    if new is None:
        return None
    if not is_single_name(new) or any(keyword.arg == new for keyword in call.keywords):
        raise Unsafe(f"the field `{name}` cannot be passed under its new name here")
    return None if _upstream_takes(workspace, cls, name) else new


def _upstream_takes(workspace: Workspace, cls: Value, name: str) -> bool:
    """A written constructor may keep a parameter's name when the attribute's changes."""
    destinations = workspace.destinations
    surface = destinations.surface
    for base in workspace.resolver.lineage(cls).foreign:
        definition = surface.find(destinations.best_place(base)).definition
        if definition and name in named(of_call(surface, definition) or []):
            return True
    return False
