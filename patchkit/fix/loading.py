"""What importing one of upstream's modules does, and so whether an import may be moved or removed."""

from __future__ import annotations

import ast
import functools
import sys
from collections.abc import Iterable, Iterator

from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.surface.scope import Function, absolute, decorator_names, dotted, statements, walk_own
from patchkit.surface.targets import Target

_HARMLESS_CALLS = {"dataclass", "field", "TypeVar", "NewType", "getLogger", "namedtuple", "auto", "object"}


class Loading:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self._imports = functools.cache(self._always_imported_by)

    def loaded_by(self, modules: Iterable[str]) -> set[str]:
        """The modules that are sure to have been imported once these are."""
        found: set[str] = set()
        pending = list(modules)
        while pending:
            for holder in Target(pending.pop()).enclosing():
                if holder.module not in found:
                    found.add(holder.module)
                    pending += self._imports(holder.module)
        return found

    def _always_imported_by(self, name: str) -> list[str]:
        module = self._readable(name)
        package = name.partition(".")[0]
        imported = (
            (target for statement in module.syntax.body for target in _imported(statement, module)) if module else ()
        )
        return [target for target in imported if target.partition(".")[0] == package and self.surface.module(target)]

    def _readable(self, name: str) -> Module | None:
        module = self.surface.module(name)
        return module if module and not module.is_compiled and not module.problem else None

    def may_load_early(self, name: str, loaded: Iterable[str]) -> bool:
        """Whether nothing can tell if a module is imported right after `loaded`, or later."""
        loaded = list(loaded)
        waiting = [holder.module for holder in Target(name).enclosing()]
        waiting = [module for module in waiting if not any(f"{done}.".startswith(f"{module}.") for done in loaded)]
        return all(map(self._only_defines, waiting)) or name in self.loaded_by(loaded)

    def _only_defines(self, name: str) -> bool:
        """It needs only the standard library, and neither reads nor changes any state."""
        module = self._readable(name)
        if not module:
            return False
        for statement in module.syntax.body:
            origins = {target.partition(".")[0] for target in _imported(statement, module)}
            if not origins <= sys.stdlib_module_names or not _is_definition(statement):
                return False
        return True

    def has_effects(self, name: str) -> bool:
        """Whether the module's own code evidently registers or changes something as it is imported."""
        module = self._readable(name)
        return module is not None and any(map(_has_effect, statements(module.syntax.body)))

    def is_cycle(self, old: str, new: str) -> bool:
        """Whether two modules import each other, which may work only if `old` is the first to be imported."""
        is_nested = Target(old) in Target(new).enclosing() or Target(new) in Target(old).enclosing()
        return not is_nested and old in self._imports(new) and new in self._imports(old)


def _imported(statement: ast.stmt, module: Module) -> Iterator[str]:
    if isinstance(statement, ast.Import):
        yield from (alias.name for alias in statement.names)
    elif isinstance(statement, ast.ImportFrom):
        origin = absolute(statement, module.package)
        yield origin
        yield from (f"{origin}.{alias.name}" for alias in statement.names)


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.Import, ast.ImportFrom, ast.Pass)):
        return True
    if isinstance(statement, (Function, ast.ClassDef)):
        is_decorated = any(name.rpartition(".")[2] not in _HARMLESS_CALLS for name in decorator_names(statement))
        defaults = [] if isinstance(statement, ast.ClassDef) else statement.args.defaults
        return not is_decorated and not any(map(_reads_state, defaults))
    is_simple = isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Expr))
    return is_simple and not _reads_state(statement)


def _reads_state(code: ast.AST) -> bool:
    for node in (code, *walk_own(code)):
        if isinstance(node, ast.Call) and (dotted(node.func) or "").rpartition(".")[2] not in _HARMLESS_CALLS:
            return True
        if isinstance(node, (ast.Attribute, ast.Subscript)) and (dotted(node.value) or "").startswith(("os", "sys")):
            return True
    return False


def _has_effect(statement: ast.stmt) -> bool:
    if isinstance(statement, (Function, ast.ClassDef)):
        return any("register" in name for name in decorator_names(statement))
    if isinstance(statement, ast.Assign):
        return any(isinstance(target, (ast.Attribute, ast.Subscript)) for target in statement.targets)
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
