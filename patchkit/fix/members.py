"""`moved`: what a renamed member is called now, on one of the plugin's objects."""

from __future__ import annotations

import ast

from patchkit.fix.sources import Unsafe
from patchkit.plugin.values import Class, Value, Values, last_name
from patchkit.surface import standard
from patchkit.surface.scope import Function
from patchkit.surface.targets import Target

Successor = tuple[str, ...] | Target | None  # the attributes that lead to it, its place outside the class, or no change


def successor(values: Values, value: Value | None, name: str) -> Successor:
    """Raises Unsafe if the name may have to change, and it is not clear that it must or that it can."""
    destinations = values.destinations
    if name not in destinations.members:
        return None
    own, foreign = values.lineage(value) if value else ([], [])
    new = destinations.member(foreign, name)
    if not value or not new:
        lost = destinations.lost_member(name, values.project.mentions)
        if lost and (doubt := _doubt(values, value, name)):
            raise Unsafe(f"`{name}` may be {lost}, but {doubt}")
        return None
    definers = [cls for cls in own if name in cls.members]
    if not isinstance(new, tuple) or len(new) > 1:
        return None if definers else new
    heirs = [] if value.is_super or not own else values.subclasses(own[0])
    family = [*definers, *(cls for cls in heirs if name in cls.members)]
    keepers = [cls for cls in family if _keeps_old_name(cls, name, new[0])]
    if keepers and definers and len(keepers) < len(family):
        raise Unsafe(f"`{name}` is now `{new[0]}`, but {keepers[0].node.name} uses both names")
    if keepers and definers:
        return None
    for cls in definers:
        if not destinations.member(values.lineage(Value(cls))[1], name):
            raise Unsafe(f"`{name}` is now `{new[0]}`, but it comes from the mixin {cls.node.name}")
        if not cls.source.is_given:
            raise Unsafe(f"`{name}` is now `{new[0]}`, but {cls.source.path} defines it, and that file is not fixed")
    return new


def look_alike(values: Values, name: str, new: str) -> Class | None:
    """A class of the plugin's that inherits nothing from upstream, and has a method of the old name alone."""
    for source in values.project.sources:
        for cls in (Class(source, node) for node in source.scopes.classes) if name in source.words else ():
            is_method = any(isinstance(binding, Function) for binding in cls.members.get(name, ()))
            if is_method and new not in cls.members:
                if not values.destinations.member(values.lineage(Value(cls))[1], name):
                    return cls
    return None


def _keeps_old_name(cls: Class, name: str, new: str) -> bool:
    """A class that defines both names, or forwards the old one to the new, has its own arrangement."""
    return new in cls.members or any(reads_own(binding, new) for binding in cls.members[name])


def reads_own(function: ast.AST, name: str) -> bool:
    """Whether a method reads an attribute of its first parameter."""
    if not isinstance(function, Function):
        return False
    receiver = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)][:1]
    reads = (node for node in ast.walk(function) if isinstance(node, ast.Attribute) and node.attr == name)
    return any(isinstance(node.value, ast.Name) and [node.value.id] == receiver for node in reads)


def _doubt(values: Values, value: Value | None, name: str) -> str | None:
    """Why an object that does not evidently have the renamed member may have it all the same."""
    unknown = "the object's type is not evident"
    destinations = values.destinations
    if value is None:
        return unknown
    if isinstance(value.what, Target):
        now = destinations.best(value.what)
        if not now.path or standard.is_standard(now.module) or destinations.surface.find(now.child(name)).exists:
            return None
        is_elsewhere = now.package not in destinations.packages
        return unknown if value.is_instance or not (is_elsewhere or values.is_class(value)) else None
    own = values.lineage(Value(value.what))[0]
    for heir in values.subclasses(value.what):
        if destinations.member(values.lineage(Value(heir))[1], name):
            return f"{value.what.node.name} is a mixin of {heir.node.name}"
    if any(last_name(base) == "Protocol" for base in value.what.node.bases):
        return unknown
    if unclear := next((cls for cls in own if values.has_unclear_base(cls)), None):
        return f"the bases of {unclear.node.name} are not evident"
    return None
