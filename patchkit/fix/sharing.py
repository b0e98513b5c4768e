"""Which of a file's names something other than its own code may read, so that they must not change."""

from __future__ import annotations

import ast
import os
import re

from patchkit.fix.sources import Source
from patchkit.plugin.scopes import bound_name
from patchkit.plugin.values import Value, Values, literal
from patchkit.surface.targets import Target

_CODE_IN_A_STRING = re.compile(r"""[\w.:\[\](), |='"]+""")


def is_exposed(source: Source, values: Values, alias: ast.alias) -> bool:
    """Whether the name that an import binds may be read from another scope, a string or another file."""
    scopes, name = source.scopes, bound_name(alias)
    scope = scopes.around[alias]
    if isinstance(scope.node, ast.ClassDef) or any(name in inner.declared for inner in scopes.inside.values()):
        return True
    word = re.compile(rf"\b{name}\b")
    for node, text in scopes.strings.items():
        # As in `__all__`, a quoted annotation or `eval`, but not in prose or in a name of upstream's.
        is_code = _CODE_IN_A_STRING.fullmatch(text) and not re.search(r"\w \w", text)
        is_upstreams = re.split("[.:]", text)[0] in values.destinations.packages - {text}
        if word.search(text) and is_code and not is_upstreams and not isinstance(scopes.parents[node], ast.Expr):
            return True
    if scope is not scopes.top:
        return "locals" in scopes.names
    if "globals" in scopes.names:
        return True
    return source.is_package or alias.asname == alias.name or is_shared(source, values, name)


def is_shared(source: Source, values: Values, name: str) -> bool:
    """Whether another of the plugin's files may get a name from this one."""
    if not values.project.is_complete:
        return True
    return is_taken(source, values, name) or (not name.startswith("_") and bool(star_importers(source, values)))


def is_taken(source: Source, values: Values, name: str) -> bool:
    """Whether another file may ask this one for a name, other than with a star."""
    for other in values.project.sources:
        if other is source or name not in other.words:
            continue
        if other.words & source.stems and other.syntax_problem():
            return True
        if any(_may_take(other, node, source, values, name) for node in other.scopes.around):
            return True
    return False


def _may_take(other: Source, node: ast.AST, source: Source, values: Values, name: str) -> bool:
    if isinstance(node, ast.ImportFrom):
        return any(alias.name == name for alias in node.names) and _may_name(other, node, source, values)
    if isinstance(node, ast.Attribute) and node.attr == name:
        holder = values.of(other, node.value)
        return holder is None or _is_module(holder, source, values)
    text = literal(node) or ""
    head, _, _ = text.replace(":", ".").partition(f".{name}")
    is_path = text.replace(":", ".")[len(head) :].split(".")[1:2] == [name]
    return text == name or (is_path and (not head or head.rpartition(".")[2] in source.stems))


def _is_module(value: Value, source: Source, values: Values) -> bool:
    module = value.what
    is_upstreams = isinstance(module, Target) and module.package in values.destinations.packages
    if is_upstreams:
        return module == Target(source.module)
    return isinstance(module, Target) and module.name in source.stems


def _may_name(other: Source, statement: ast.ImportFrom, source: Source, values: Values) -> bool:
    """The last part of the name decides, since the import path is not known."""
    return _is_module(Value(Target(other.scopes.origin(statement))), source, values)


def star_importers(source: Source, values: Values) -> list[Source]:
    """The files that take all of this one's public names, directly or through one another."""
    found = [source]
    for exporter in found:
        for other in values.project.sources:
            if other not in found and other.may_have_star:
                if any(_may_name(other, star, exporter, values) for star in other.scopes.stars):
                    found.append(other)
    return found[1:]


def is_wanted_through_star(source: Source, values: Values, name: str) -> bool:
    """Whether this file, or one that it passes the name on to, reads a name that a star import gave."""
    for file in (source, *star_importers(source, values)):
        scopes = file.scopes
        reads = [use for use in scopes.names.get(name, ()) if not isinstance(use.ctx, ast.Store)]
        if any(scopes.home(name, scopes.around[use]) is scopes.top for use in reads):
            return True
        if name in scopes.strings.values() or is_taken(file, values, name):
            return True
    return False


def is_free(source: Source, values: Values, name: str, at_top: bool) -> bool:
    """Whether a new import may bind a name without hiding another meaning of it, or being hidden by one."""
    if name in source.scopes.identifiers:
        return False
    if not at_top or name.startswith("_"):
        return True
    beside = os.path.join(os.path.dirname(source.path), name)
    is_submodule = source.is_package and (os.path.exists(beside) or os.path.exists(f"{beside}.py"))
    if is_submodule or any(name in importer.words for importer in star_importers(source, values)):
        return False
    return not any(values.may_export(source, star, name) for star in source.scopes.stars)
