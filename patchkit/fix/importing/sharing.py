"""Which of a file's names something other than its own code may read, so that they must stay."""

from __future__ import annotations

import ast
import os
import re

from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.lexical import bound_name
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import string_value

_CODE_IN_A_STRING = re.compile(r"""[\w.:\[\](), |='"]+""")


def is_exposed(file: WorkingCopy, alias: ast.alias) -> bool:
    """Whether the name that an import binds may be read from another scope, a string or a file."""
    scopes, name = file.scopes, bound_name(alias)
    is_declared = any(name in scope.declared for scope in scopes.inside.values())
    if file.class_around(alias) or is_declared or _is_in_a_string(file, name):
        return True
    if not file.is_at_top(alias):
        return "locals" in scopes.names
    is_reexported = file.model.is_package or alias.asname == alias.name
    return "globals" in scopes.names or is_reexported or is_shared(file, name)


def _is_in_a_string(file: WorkingCopy, name: str) -> bool:
    """As in `__all__`, a quoted annotation or `eval`, but not in prose or in upstream's names."""
    word = re.compile(rf"\b{name}\b")
    for node, text in file.scopes.strings.items():
        if not word.search(text) or isinstance(file.scopes.parents[node], ast.Expr):
            continue
        is_code = _CODE_IN_A_STRING.fullmatch(text) and not re.search(r"\w \w", text)
        first, *rest = re.split("[.:]", text)
        is_upstreams = rest and first in file.destinations.packages
        if is_code and not is_upstreams:
            return True
    return False


def is_shared(file: WorkingCopy, name: str) -> bool:
    """Whether another of the plugin's files may get a name from this one."""
    if not file.workspace.plugin.is_complete or _is_asked_for(file, name):
        return True
    return not name.startswith("_") and bool(_star_importers(file))


def _is_asked_for(file: WorkingCopy, name: str) -> bool:
    """Whether another file may ask this one for a name, other than with a star."""
    for other in file.workspace.files:
        if other is file or name not in other.words:
            continue
        if other.words & file.model.stems and other.model.problem:
            return True
        if any(_may_ask(other, node, file, name) for node in other.scopes.nodes):
            return True
    return False


def _may_ask(other: WorkingCopy, node: ast.AST, file: WorkingCopy, name: str) -> bool:
    """Whether a node of another file may read one of this file's names."""
    if isinstance(node, ast.ImportFrom):
        return any(alias.name == name for alias in node.names) and _may_import(other, node, file)
    if isinstance(node, ast.Attribute) and node.attr == name:
        holder = other.value_of(node.value)
        return holder is None or (isinstance(holder.what, Target) and _may_be(holder.what, file))
    text = string_value(node)
    return text is not None and _may_spell(text, file, name)


def _may_spell(text: str, file: WorkingCopy, name: str) -> bool:
    """For `size` in `ops.py`: "size", "plug.ops:size", and the end of f"{module}.size" may."""
    first, *rest = re.split("[.:]", text)
    if name not in rest:
        return text == name
    before = [first, *rest[: rest.index(name)]]
    return before == [""] or before[-1] in file.model.stems


def _may_be(module: Target, file: WorkingCopy) -> bool:
    """The last part of a module's name decides, since the import path is not known."""
    if module.package in file.destinations.packages:
        return module == Target(file.model.module)
    return module.name in file.model.stems


def _may_import(other: WorkingCopy, statement: ast.ImportFrom, file: WorkingCopy) -> bool:
    return _may_be(Target(other.scopes.origin(statement)), file)


def _star_importers(file: WorkingCopy) -> list[WorkingCopy]:
    """Return the files that take all of this one's public names, directly or through others."""
    exporters = [file]
    for exporter in exporters:
        for other in file.workspace.files:
            if other not in exporters and other.model.may_have_star:
                if any(_may_import(other, star, exporter) for star in other.scopes.stars):
                    exporters.append(other)
    return exporters[1:]


def is_wanted_through_star(file: WorkingCopy, name: str) -> bool:
    """Whether this file, or one to which it passes the name on, reads a name that a star gave."""
    for reader in (file, *_star_importers(file)):
        scopes = reader.scopes
        reads = [use for use in scopes.names.get(name, ()) if not isinstance(use.ctx, ast.Store)]
        if any(scopes.home(name, scopes.scope_of(use)) is scopes.top for use in reads):
            return True
        if name in scopes.strings.values() or _is_asked_for(reader, name):
            return True
    return False


def is_free(file: WorkingCopy, name: str, at_top: bool) -> bool:
    """Whether a new import may bind a name without hiding another meaning, or being hidden."""
    if name in file.scopes.identifiers:
        return False
    if not at_top or name.startswith("_"):
        return True
    if _is_submodule(file, name) or any(name in other.words for other in _star_importers(file)):
        return False
    return not any(_may_bind(file, star, name) for star in file.scopes.stars)


def _is_submodule(file: WorkingCopy, name: str) -> bool:
    beside = os.path.join(os.path.dirname(file.path), name)
    return file.model.is_package and (os.path.exists(beside) or os.path.exists(f"{beside}.py"))


def _may_bind(file: WorkingCopy, star: ast.ImportFrom, name: str) -> bool:
    plugin, destinations = file.workspace.plugin, file.destinations
    origin = plugin.absolute(file.scopes.origin(star), file.model)
    if exporter := plugin.modules.get(origin):
        return name in exporter.words or exporter.may_have_star
    return not destinations.is_gone(destinations.best_place(Target(origin)).child(name))
