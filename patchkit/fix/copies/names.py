"""The imports that a merged copy needs, so that each new name means what it means upstream."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from itertools import takewhile
from typing import NamedTuple

from patchkit.check.copies import StaleCopy
from patchkit.fix.copies.versions import CopyVersions
from patchkit.fix.importing import placing
from patchkit.fix.revisions import AnyImport, Clause, Unsafe
from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.lexical import bound_name
from patchkit.surface.module import Module
from patchkit.surface.scope import Binding
from patchkit.surface.targets import Target
from patchkit.syntax import nodes


class NeededImports(NamedTuple):
    """Each by the name that it binds."""

    at_top: dict[str, Clause]
    inside: dict[str, Clause]  # in the function, since its module must not be loaded any earlier


def needed_imports(file: WorkingCopy, copy: StaleCopy, versions: CopyVersions) -> NeededImports:
    """Return the imports for the names that the merge brings in. Raises Unsafe."""
    needed = NeededImports({}, {})
    module = file.destinations.surface.module(copy.change.new.target.module)
    for name in sorted(versions.merged.outer_names - versions.ours.outer_names):
        if name not in versions.theirs.outer_names or module is None:
            raise Unsafe(f"the merged code would read `{name}`, which nothing sets")
        own = file.scopes.bindings(name, copy.node)
        if hasattr(builtins, name) and name not in module.scope.names and not own:
            continue
        clause = _upstreams_import(name, module)
        if own and all(_is_same(file, binding, clause) for binding in own):
            if not all(_is_for_type_checkers(file, binding) for binding in own):
                continue
        elif own or file.scopes.stars or _is_read_unbound(file, name):
            raise Unsafe(f"the change needs upstream's `{name}`, which may be something else here")
        if not own and _may_go_at_top(file, clause):
            needed.at_top[name] = clause
        elif name not in versions.merged.header_names and not _is_compiled(versions.merged.node):
            needed.inside[name] = clause
        elif not _is_only_in_lazy_annotations(file, versions, name):
            raise Unsafe(f"the change needs `{clause}`: add that where it is safe")
    return needed


def leading_imports(body: list[ast.stmt]) -> list[ast.stmt]:
    """Return the docstring and the imports with which a module begins."""
    return list(
        takewhile(lambda node: isinstance(node, AnyImport) or nodes.is_docstring(node), body)
    )


def _is_read_unbound(file: WorkingCopy, name: str) -> bool:
    """Whether a file reads a built-in name that an import would hide."""
    scopes = file.scopes
    return any(not scopes.bindings(name, use) for use in scopes.names.get(name, ()))


def _upstreams_import(name: str, module: Module) -> Clause:
    """Return the import that gives what a name means in one of upstream's modules."""
    last = module.scope.names.get(name)
    binding = last.bindings[-1] if last else module.scope.for_typing.get(name)
    if binding is None or (last and not last.certain):
        raise Unsafe(f"the change needs `{name}`, which {module.name} does not always have")
    if re.search(rf"\bglobal [\w, ]*\b{name}\b".encode(), module.source):
        raise Unsafe(f"the change needs `{name}`, which {module.name} sets anew as it runs")
    if last and len(last.bindings) > 1:
        return Clause(module.name, name)
    return _as_clause(name, binding) or Clause(module.name, name)


def _as_clause(name: str, binding: Binding) -> Clause | None:
    if not isinstance(binding.node, AnyImport):
        return None
    alias = next(alias for alias in binding.node.names if bound_name(alias) == name)
    origin = binding.origin.module if isinstance(binding.node, ast.ImportFrom) else None
    return Clause(origin, alias.name, alias.asname)


def _is_same(file: WorkingCopy, binding: ast.AST, clause: Clause) -> bool:
    """Whether a binding of the plugin's means what an import would, or plainly stands in for it."""
    surface = file.destinations.surface
    wanted = Target(clause.module, (clause.name,)) if clause.module else Target(clause.name)
    upstreams = surface.find(wanted).definition
    if upstreams and upstreams.kind == "value" and clause.name == "logger":
        return True  # each module has its own
    if not isinstance(binding, ast.alias):
        return False
    if clause.module is None:
        is_plain = isinstance(file.scopes.binders[binding], ast.Import)
        if is_plain and (binding.name, binding.asname) == (clause.name, clause.alias):
            return True
    own = file.destinations.best_place(file.imported(binding))
    definition = surface.find(own).definition
    return own == wanted or bool(definition and upstreams and definition.target == upstreams.target)


def _is_for_type_checkers(file: WorkingCopy, binding: ast.AST) -> bool:
    return placing.is_for_type_checkers(file, file.scopes.statement(binding))


def _may_go_at_top(file: WorkingCopy, clause: Clause) -> bool:
    """Whether it makes no difference if a module is loaded as early as the file's first imports."""
    module = clause.module or clause.name
    if module.partition(".")[0] in sys.stdlib_module_names:
        return True
    imports = [
        node for node in leading_imports(file.scopes.tree.body) if isinstance(node, AnyImport)
    ]
    loaded = [file.imported(alias).module for statement in imports for alias in statement.names]
    effects = file.destinations.effects
    modules = [module]
    if file.destinations.surface.module(f"{module}.{clause.name}"):
        modules.append(f"{module}.{clause.name}")
    return all(effects.may_load_early(module, loaded) for module in modules)


def _is_compiled(function: nodes.Function) -> bool:
    """Whether a decorator compiles it from its source, where an import has no place."""
    return any("jit" in name for name in nodes.decorator_names(function))


def _is_only_in_lazy_annotations(file: WorkingCopy, versions: CopyVersions, name: str) -> bool:
    """Whether the file has the name for type checkers, and nothing else will ever evaluate it."""
    scopes = versions.merged.scopes
    futures = [node for node in file.scopes.tree.body if nodes.is_future_import(node)]
    is_lazy = any("annotations" in ast.unparse(node) for node in futures)
    uses = (scopes.surroundings.get(use) for use in scopes.names[name])
    is_known = name in file.scopes.top.bindings
    return is_lazy and is_known and all(use and use.is_annotation for use in uses)
