"""Imports for the names of upstream's module that a mapping reads, as `UNIT` in `times * UNIT`."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable

from patchkit.fix.importing import placing, sharing
from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.revisions import AnyImport, Clause, Revision, Unsafe, import_before
from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.resolution import Value
from patchkit.surface.targets import Target
from patchkit.syntax import fragments


def imports_for(
    file: WorkingCopy, change: ParameterChange, names: Iterable[str], use: ast.expr | ast.stmt
) -> list[Revision]:
    """Return the imports after which the names mean at `use` what they mean in upstream."""
    imports: list[Revision] = []
    for name in names:
        wanted = Target(change.module, (name,))
        if _is_at_hand(file, wanted, use):
            continue
        place = None if file.scopes.bindings(name, use) else _place(file, wanted, use)
        if place is None or not _may_bind(file, wanted, place):
            raise Unsafe(
                f"the mapping reads {wanted}, which cannot be imported here under that name"
            )
        imports.append(import_before(place, Clause(change.module, name)))
    return imports


def _is_at_hand(file: WorkingCopy, wanted: Target, use: ast.AST) -> bool:
    if file.scopes.bindings(wanted.name, use):
        return _means(file, file.value_of_name(wanted.name, use), wanted)
    return fragments.is_builtin(wanted.name)


def _means(file: WorkingCopy, value: Value | None, wanted: Target) -> bool:
    if value is None or value.is_instance:
        return False
    return file.destinations.are_same(value.target, wanted)


def _may_bind(file: WorkingCopy, wanted: Target, place: ast.stmt) -> bool:
    """Whether the name is free at a place, or has the wanted meaning wherever the file has it."""
    uses = file.scopes.names.get(wanted.name, [])
    if uses and all(_means(file, file.value_of(use), wanted) for use in uses):
        return True
    is_from_star = _means(file, file.workspace.resolver.from_stars(file.model, wanted.name), wanted)
    return is_from_star or sharing.is_free(file, wanted.name, file.is_at_top(place))


def _place(file: WorkingCopy, wanted: Target, use: ast.expr | ast.stmt) -> ast.stmt:
    """Return the file's last import of that package if the name can be read that early.

    Otherwise the new import goes in front of its use.
    """
    imports = [
        statement
        for statement in file.scopes.tree.body
        if isinstance(statement, AnyImport)
        and statement.lineno < use.lineno
        and file.imported(statement.names[0]).package == wanted.package
    ]
    if imports and not _may_be_rebound(file, wanted):
        if placing.may_go_beside(file, wanted.module, imports[-1], use):
            return imports[-1]
    return placing.place_for(file, wanted.module, use)


def _may_be_rebound(file: WorkingCopy, wanted: Target) -> bool:
    """Whether the plugin or its own module may assign a name later, by `global` or `x.name =`."""
    rebinding = re.compile(rf"\bglobal\b.*\b{wanted.name}\b|\.{wanted.name}\s*=[^=]")
    texts = [other.model.text for other in file.workspace.given if wanted.name in other.words]
    if module := file.destinations.surface.module(wanted.module):
        texts.append(module.source.decode("latin-1"))
    return any(map(rebinding.search, texts))
