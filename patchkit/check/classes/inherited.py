"""The methods that a class inherits from upstream, and what they need of its fields' objects."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from patchkit.check.signatures import upstream_among, upstream_bases
from patchkit.check.sites import CheckRun
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface.answers import OBJECT
from patchkit.surface.model import Definition, Surface
from patchkit.surface.skimming import never_says
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, dotted, walk


class LackingMember(NamedTuple):
    """An inherited method uses `self.field.name`, and the plugin's object there has no `name`."""

    store: ast.Attribute  # the plugin's `self.field`
    name: str
    own: PluginClass
    user: Target


def inherited_methods(
    bases: Sequence[Definition], replaced: Collection[str], surface: Surface
) -> dict[Target, Function]:
    """Return the methods of some bases that an object has, apart from its constructor."""
    methods = {}
    hidden = {"__init__", *replaced}
    for base in bases:
        for member, live in surface.scope_of(base).names.items():
            method = live.bindings[-1].node
            if member not in hidden and isinstance(method, Function):
                methods[base.target.child(member)] = method
            hidden.add(member)
    return methods


def lacking_in_fields(run: CheckRun, cls: PluginClass) -> Iterator[LackingMember]:
    """Yield what upstream newly uses of the look-alikes that a class keeps in its fields."""
    if run.old is None or not upstream_bases(Value(cls), run.new):
        return
    for store, own in _look_alikes(cls, run.new):
        used = _used_on(store.attr, cls, run.new)
        used_before = _used_on(store.attr, cls, run.old) if used else {}
        for name in sorted(used.keys() - used_before.keys()) if used_before else ():
            member = run.new.attribute(Value(own).instance(), name)
            if member and member.absence:
                yield LackingMember(store, name, own, used[name])


def _look_alikes(
    cls: PluginClass, resolver: Resolver
) -> Iterator[tuple[ast.Attribute, PluginClass]]:
    """Yield each field's first store of an object of the plugin's that inherits nothing foreign."""
    scopes = cls.file.scopes
    for field in scopes.attribute_stores:
        made = {store: scopes.assigned_value(store) for store in cls.stores(field)}
        for store, call in made.items():
            value = resolver.of(cls.file, call) if isinstance(call, ast.Call) else None
            if (
                value
                and isinstance(value.what, PluginClass)
                and _is_self_contained(value, resolver)
            ):
                yield store, value.what
                break


def _is_self_contained(value: Value, resolver: Resolver) -> bool:
    lineage = resolver.lineage(value)
    is_open = any("__getattr__" in cls.members for cls in lineage.own)
    return value.is_instance and not is_open and set(lineage.order) <= {*lineage.own, OBJECT}


def _used_on(field: str, cls: PluginClass, resolver: Resolver) -> dict[str, Target]:
    """Return each `name` of `self.field.name` in the inherited methods, with one that uses it."""
    lineage, surface = resolver.lineage(Value(cls)), resolver.release.surface
    defined = {name for heir in lineage.own for name in heir.defined_names}
    bases = upstream_among(lineage.order, resolver.release)
    used: dict[str, Target] = {}
    for target, method in inherited_methods(bases, defined, surface).items():
        for node in () if never_says(method, f"self.{field}.") else walk(method):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
                if dotted(node.value) == f"self.{field}":
                    used.setdefault(node.attr, target)
    return used
