"""Which of some names a module still depends on: it uses them, and is not prepared to lack them."""

from __future__ import annotations

import ast
import functools
from collections.abc import Collection

from patchkit.plugin.guards import Attempt, catches, never_runs
from patchkit.plugin.lexical import FileScopes
from patchkit.plugin.scope_walker import scopes_of
from patchkit.surface.module import Module
from patchkit.surface.module_names import import_origin
from patchkit.syntax.nodes import dotted


class ModuleUses:
    """One module's uses of other code. Its methods raise RecursionError."""

    def __init__(self, module: Module) -> None:
        self._module = module

    @functools.cached_property
    def _scopes(self) -> FileScopes:
        return scopes_of(self._module.syntax, self._module.package)

    def read_from_self(self, cls: ast.ClassDef, names: Collection[str]) -> set[str]:
        """Return those of the names that one of its classes reads as `self.name` or `cls.name`."""
        reads = _attribute_reads(cls, ("self", "cls"), names)
        return {read.attr for read in reads if self._must_succeed(read, "AttributeError")}

    def taken_from(self, origin: str, names: Collection[str]) -> set[str]:
        """Return those of the names that it imports from a module, or reads as its attributes."""
        errors = ("ImportError", "AttributeError")
        taken = set()
        spellings = {origin}  # what the module is called here
        for node in ast.walk(self._module.syntax):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    imported = self._full_name(node, alias)
                    if imported == origin and self._must_succeed(node, *errors):
                        spellings.add(alias.asname or alias.name)
                    elif imported == f"{origin}.{alias.name}" and alias.name in names:
                        if self._must_succeed(node, *errors):
                            taken.add(alias.name)
        reads = _attribute_reads(self._module.syntax, spellings, names)
        return taken | {read.attr for read in reads if self._must_succeed(read, *errors)}

    def must_import(self, statement: ast.stmt) -> bool:
        """Whether an import can run, and the module is not prepared for it to fail."""
        return self._must_succeed(statement, "ImportError", "ModuleNotFoundError")

    def runs_at_import(self, statement: ast.stmt) -> bool:
        """Whether a statement runs whenever the module is imported."""
        is_top_level = self._scopes.scope_of(statement) is self._scopes.top
        guards = self._scopes.guards_of(statement)
        return is_top_level and all(isinstance(guard, Attempt) for guard in guards)

    def _full_name(self, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
        if isinstance(statement, ast.Import):
            return alias.name
        return f"{import_origin(statement, self._module.package)}.{alias.name}"

    def _must_succeed(self, node: ast.AST, *errors: str) -> bool:
        """Whether a node can run, and the program would not go on after one of the errors."""
        guards = self._scopes.guards_of(node)
        return not never_runs(guards) and not catches(guards, *errors)


def _attribute_reads(
    root: ast.AST, owners: Collection[str], names: Collection[str]
) -> list[ast.Attribute]:
    """Return each `owner.name` that is read below a node."""
    return [
        node
        for node in ast.walk(root)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
        if node.attr in names and dotted(node.value) in owners
    ]
