"""The bindings behind one of the plugin's fields, or behind a variable of another file."""

from __future__ import annotations

import ast
from typing import NamedTuple

from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.files import PluginFile
from patchkit.plugin.references import Reference
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value


class PluginVariable(NamedTuple):
    file: PluginFile
    bindings: tuple[ast.AST, ...]
    is_a_field: bool = False


def variable_at(reference: Reference, resolver: Resolver) -> PluginVariable | None:
    """Return the member of a class, or the top-level name of a module, that a reference ends in."""
    holder = resolver.reach(reference.up_to(-1)) if reference.steps else None
    if holder and isinstance(holder.what, PluginClass):
        return _field(holder, reference.steps[-1], resolver)
    if holder is None or holder.target.path:
        return None
    return _global(holder.target.module, reference.steps[-1], resolver)


def _field(holder: Value, name: str, resolver: Resolver) -> PluginVariable | None:
    """Follow `self.version = parse(...)`, a class's own variable, or a property."""
    for cls in resolver.lineage(holder).own:
        if bindings := (*cls.members.get(name, ()), *cls.stores(name)):
            return PluginVariable(cls.file, bindings, is_a_field=True)
    return None


def _global(module: str, name: str, resolver: Resolver) -> PluginVariable | None:
    modules = resolver.plugin.modules
    origins = resolver.star_origins(modules[module]) if module in modules else []
    for file in filter(None, map(modules.get, [module, *origins])):
        if bindings := file.look_up(name).final_bindings(name, file.scopes.top):
            return PluginVariable(file, tuple(bindings))
    return None
