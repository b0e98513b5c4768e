"""The types that an argument evidently has, by its form or by what is declared of it."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.uses.kinds import FAMILY_OF, Retyping, names_in, type_names
from patchkit.check.uses.variables import DISPLAYS
from patchkit.plugin.definitions import PluginClass, is_property
from patchkit.plugin.expressions import admits_none, is_nothing, last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.references import references_of
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value

_MOST_VARIABLES = 3  # in a row


def has_the_new_type(
    argument: ast.expr, retyping: Retyping, file: PluginFile, resolver: Resolver
) -> bool:
    """Whether an argument suits a parameter as it is now, and shows nothing of the old type."""
    wanted = retyping.became.annotation
    if is_nothing(argument):
        return wanted is not None and admits_none(wanted)
    evident = _families(set(_types_of(argument, file, resolver, _MOST_VARIABLES)))
    old, new = (_families(type_names(parameter)) for parameter in retyping)
    return not evident.isdisjoint(new) and evident.isdisjoint(old)


def _families(names: set[str] | frozenset[str]) -> set[str]:
    return {FAMILY_OF.get(name, name) for name in names}


def _types_of(
    node: ast.expr, file: PluginFile, resolver: Resolver, variables: int
) -> Iterator[str]:
    """Yield their names, in lower case."""
    if type(node) in DISPLAYS:
        yield DISPLAYS[type(node)]
    elif isinstance(node, ast.JoinedStr):
        yield "str"
    elif isinstance(node, ast.Constant):
        yield type(node.value).__name__
    elif isinstance(node, ast.IfExp):
        for choice in (node.body, node.orelse):
            yield from _types_of(choice, file, resolver, variables)
    elif isinstance(node, ast.Call):
        yield last_name(node.func).lower()  # it may be a class of any library
        for callee in _values_of(node.func, file, resolver):
            yield from names_in(getattr(callee.node, "returns", None))
    for value in _values_of(node, file, resolver):
        yield from _declared_types(value, resolver)
    for home, binding in _bindings_of(node, file, resolver) if variables else ():
        declaration = binding if isinstance(binding, ast.arg) else home.scopes.binders.get(binding)
        if annotation := getattr(declaration, "annotation", None):
            yield from names_in(annotation)
        elif assigned := home.scopes.assigned_value(binding):
            yield from _types_of(assigned, home, resolver, variables - 1)


def _values_of(node: ast.expr, file: PluginFile, resolver: Resolver) -> list[Value]:
    values = map(resolver.reach, references_of(file, node))
    return [value for value in values if value and value.is_evident]


def _declared_types(value: Value, resolver: Resolver) -> Iterator[str]:
    if value.is_instance:
        yield value.target.name.lower()
        yield from (cls.target.name.lower() for cls in resolver.lineage(value).order if cls)
    elif is_property(value.node):
        yield from names_in(getattr(value.node, "returns", None))
    elif isinstance(value.node, ast.AnnAssign):
        yield from names_in(value.node.annotation)
    elif held := resolver.held_by(value):
        yield held.target.name.lower()
    elif isinstance(value.node, ast.Assign) and value.holder and resolver.is_class(value.holder):
        yield value.holder.target.name.lower()  # a member of an enum


def _bindings_of(
    node: ast.expr, file: PluginFile, resolver: Resolver
) -> Iterator[tuple[PluginFile, ast.AST]]:
    """Yield those of a variable, or of a field of the plugin's own."""
    if isinstance(node, ast.Name):
        yield from ((file, binding) for binding in file.scopes.latest_bindings(node))
    elif isinstance(node, ast.Attribute):
        for holder in _values_of(node.value, file, resolver):
            cls = resolver.inheritance.find(resolver.lineage(holder).order, node.attr)
            if isinstance(cls, PluginClass):
                bindings = (*cls.members.get(node.attr, ()), *cls.stores(node.attr))
                yield from ((cls.file, binding) for binding in bindings)
