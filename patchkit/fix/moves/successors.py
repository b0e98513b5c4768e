"""What a member that upstream renamed is called now, on one of the plugin's objects."""

from __future__ import annotations

import ast

from patchkit.fix.destinations import MemberPlace, is_single_name
from patchkit.fix.revisions import Unsafe
from patchkit.fix.workspace import NOT_EVIDENT, Workspace
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import last_name
from patchkit.plugin.resolution import Value
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, positional_parameters


def successor(workspace: Workspace, value: Value | None, name: str) -> MemberPlace | None:
    """Return where an object's member is now, or None if the name stays as it is.

    Raises Unsafe if the name may have to change, and it is not clear that it must or that it can.
    """
    new = workspace.new_member(value, name) if value else None
    if not value or not new:
        lost = workspace.destinations.lost_member(name, workspace.plugin.mentions)
        if lost and (doubt := _doubt(workspace, value, name)):
            raise Unsafe(f"`{name}` may be {lost}, but {doubt}")
        return None
    definers = [cls for cls in workspace.resolver.lineage(value).own if name in cls.members]
    if not definers:
        return new
    # The plugin has a member of its own by that name, which can follow only a plain renaming.
    if not is_single_name(new) or _family_keeps_name(workspace, value, name, new):
        return None
    for cls in definers:
        if not workspace.new_member(Value(cls), name):
            raise Unsafe(f"`{name}` is now `{new}`, but it comes from the mixin {cls.node.name}")
        if not cls.file.is_given:
            raise Unsafe(
                f"`{name}` is now `{new}`, but {cls.file.path} defines it, "
                "and that file is not fixed"
            )
    return new


def _family_keeps_name(workspace: Workspace, value: Value, name: str, new: str) -> bool:
    """Whether all the plugin's classes above and below an object's mean to have the old name.

    Raises Unsafe if only some do.
    """
    resolver = workspace.resolver
    own = resolver.lineage(value).own
    heirs = [] if value.is_super else resolver.subclasses(own[0])
    family = [cls for cls in (*own, *heirs) if name in cls.members]
    keepers = [cls for cls in family if _keeps_old_name(cls, name, new)]
    if 0 < len(keepers) < len(family):
        raise Unsafe(f"`{name}` is now `{new}`, but {keepers[0].node.name} uses both names")
    return bool(keepers)


def _keeps_old_name(cls: PluginClass, name: str, new: str) -> bool:
    """A class that defines both names, or forwards the old to the new, has its own arrangement."""
    return new in cls.members or any(reads_own(binding, new) for binding in cls.members[name])


def reads_own(method: ast.AST, name: str) -> bool:
    """Whether a method has `self.name`, whatever it calls its first parameter."""
    if not isinstance(method, Function):
        return False
    receivers = [node.arg for node in positional_parameters(method.args)][:1]
    for node in ast.walk(method):
        if isinstance(node, ast.Attribute) and node.attr == name:
            if isinstance(node.value, ast.Name) and node.value.id in receivers:
                return True
    return False


def _doubt(workspace: Workspace, value: Value | None, name: str) -> str | None:
    """Say why an object that does not evidently have the renamed member may have it after all."""
    if value is None:
        return NOT_EVIDENT
    cls = value.what
    if isinstance(cls, Target):
        return NOT_EVIDENT if workspace.may_hide_member(value, name) else None
    for heir in workspace.resolver.subclasses(cls):
        if workspace.new_member(Value(heir), name):
            return f"{cls.node.name} is a mixin of {heir.node.name}"
    if any(last_name(base) == "Protocol" for base in cls.node.bases):
        return NOT_EVIDENT
    return workspace.doubt_about_bases(cls)
