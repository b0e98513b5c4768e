"""A module's attributes that moved: `lib.utils.port` becomes `lib.net.port`."""

from __future__ import annotations

import ast

from patchkit.fix.destinations import spelled
from patchkit.fix.moves import probes
from patchkit.fix.moves.accesses import Access, access_of
from patchkit.fix.moves.monkeypatches import Monkeypatches
from patchkit.fix.moves.spelling import Speller
from patchkit.fix.revisions import Unsafe
from patchkit.fix.workspace import WorkingCopy
from patchkit.surface.targets import Target
from patchkit.syntax.changes import ReplaceExpression


def revise(speller: Speller, monkeypatches: Monkeypatches, access: Access, module: Target) -> None:
    """Make an access to a module's attribute lead to where that is now, or raise Unsafe."""
    file, destinations = speller.file, speller.file.destinations
    if module.package not in destinations.packages:
        return
    old = destinations.step(module, access.name)
    if not old.path and _goes_on(file, access):
        return  # the chain is revised as a whole, at its end
    new = destinations.new_place(old)
    root = access.root
    alias = _direct_import(speller, root, old) if root else None
    is_written_out = alias and speller.is_plain(alias)
    leads_to = module.module if is_written_out else _where_it_leads(file, access.holder)
    if spelled(new) == f"{leads_to}.{old.name}" or probes.is_kept(file, access.node, new):
        return
    monkeypatches.require_safe(file, access.node, old, new)
    if (is_written_out or not alias) and spelled(new.parent) == leads_to:
        file.revise(access.renamed(new.name))
    elif root and (alias or speller.is_imported(root)):
        if isinstance(access.node, ast.Constant) and not new.parent.module:
            raise Unsafe(f"{old} is now the package {new}")
        _respell(speller, access, root, alias, new)
    else:
        raise Unsafe(f"{old} is now {new}, and its module is not imported here by name")


def _respell(
    speller: Speller, access: Access, root: ast.Name, alias: ast.alias | None, new: Target
) -> None:
    """Replace a whole chain, or both the module and the string of a `getattr`."""
    file = speller.file
    if isinstance(access.node, ast.Attribute):
        file.revise(ReplaceExpression(access.node, speller.spell(new, root, alias)))
    else:
        new_holder = speller.spell(new.parent, root, alias)
        file.revise(ReplaceExpression(access.holder, new_holder), access.renamed(new.name))


def _goes_on(file: WorkingCopy, access: Access) -> bool:
    """Whether an attribute is part of a longer access, as `lib.utils` is of `lib.utils.port`."""
    is_attribute = isinstance(access.node, ast.Attribute)
    return is_attribute and access_of(file.scopes.parents[access.node]) is not None


def _direct_import(speller: Speller, root: ast.Name, old: Target) -> ast.alias | None:
    """Return the import of upstream that a chain starts from.

    There is none if the chain passes through a variable, or through one of the plugin's modules.
    """
    alias, start = speller.serving(root), speller.file.module_of(root)
    if not alias or not start or not spelled(old).startswith(f"{start.module}."):
        return None
    return alias if speller.is_plain(alias) or speller.file.imported(alias) == start else None


def _where_it_leads(file: WorkingCopy, chain: ast.expr) -> str:
    """Return the module that a chain will name, once the import that it starts from is fixed."""
    if isinstance(chain, ast.Attribute):
        inner = file.module_of(chain.value)
        if inner and inner.package in file.destinations.packages:
            return f"{_where_it_leads(file, chain.value)}.{chain.attr}"
    return spelled(file.destinations.best_place(file.module_of(chain) or Target("")))
