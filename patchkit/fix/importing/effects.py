"""What importing one of upstream's modules does, and so whether an import may move or go."""

from __future__ import annotations

import ast
import functools
import sys
from collections.abc import Iterable, Iterator

from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.surface.module_names import import_origin
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import (
    Function,
    decorator_names,
    dotted,
    dotted_end,
    short_decorator_names,
    statements,
    walk_own,
)

_HARMLESS_CALLS = {
    "dataclass",
    "field",
    "TypeVar",
    "NewType",
    "getLogger",
    "namedtuple",
    "auto",
    "object",
}


class ImportEffects:
    """Answers for one release, from the top level of its modules' source."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self._imports = functools.cache(self._always_imported_by)

    def loaded_by(self, modules: Iterable[str]) -> set[str]:
        """Return the modules that are sure to have been imported once these are."""
        loaded: set[str] = set()
        pending = list(modules)
        while pending:
            for holder in Target(pending.pop()).enclosing():
                if holder.module not in loaded:
                    loaded.add(holder.module)
                    pending += self._imports(holder.module)
        return loaded

    def may_load_early(self, name: str, loaded: list[str]) -> bool:
        """Whether it makes no difference if a module is imported right after `loaded`, or later."""
        already = {holder for module in loaded for holder in Target(module).enclosing()}
        waiting = [holder.module for holder in Target(name).enclosing() if holder not in already]
        return all(map(self._only_defines, waiting)) or name in self.loaded_by(loaded)

    def has_effects(self, name: str) -> bool:
        """Whether a module evidently registers or changes something as it is imported."""
        module = self._readable(name)
        return module is not None and any(map(_has_effect, statements(module.syntax.body)))

    def is_cycle(self, old: str, new: str) -> bool:
        """Whether two modules import each other, which may work only if `old` comes first."""
        is_nested = Target(old) in Target(new).enclosing() or Target(new) in Target(old).enclosing()
        return not is_nested and old in self._imports(new) and new in self._imports(old)

    def _readable(self, name: str) -> Module | None:
        module = self.surface.module(name)
        return module if module and not module.is_compiled and not module.problem else None

    def _always_imported_by(self, name: str) -> list[str]:
        """Return the modules of its own package that a module imports unconditionally."""
        module = self._readable(name)
        if not module:
            return []
        return [
            imported
            for imported in _imported_at_top(module)
            if Target(imported).package == Target(name).package and self.surface.module(imported)
        ]

    def _only_defines(self, name: str) -> bool:
        """Whether a module needs only the standard library, and neither reads nor changes state."""
        module = self._readable(name)
        if not module:
            return False
        packages = {Target(imported).package for imported in _imported_at_top(module)}
        return packages <= sys.stdlib_module_names and all(map(_is_definition, module.syntax.body))


def _imported_at_top(module: Module) -> Iterator[str]:
    """Yield what may be imported modules: `from a import b` gives both `a` and `a.b`."""
    for statement in module.syntax.body:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            origin = import_origin(statement, module.package)
            yield origin
            yield from (f"{origin}.{alias.name}" for alias in statement.names)


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.Import, ast.ImportFrom, ast.Pass)):
        return True
    if isinstance(statement, (Function, ast.ClassDef)):
        defaults = statement.args.defaults if isinstance(statement, Function) else []
        has_harmless_decorators = short_decorator_names(statement) <= _HARMLESS_CALLS
        return has_harmless_decorators and not any(map(_reads_state, defaults))
    is_simple = isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Expr))
    return is_simple and not _reads_state(statement)


def _reads_state(code: ast.AST) -> bool:
    for node in (code, *walk_own(code)):
        if isinstance(node, ast.Call) and dotted_end(node.func) not in _HARMLESS_CALLS:
            return True
        if isinstance(node, (ast.Attribute, ast.Subscript)):
            if (dotted(node.value) or "").startswith(("os", "sys")):
                return True
    return False


def _has_effect(statement: ast.stmt) -> bool:
    if isinstance(statement, (Function, ast.ClassDef)):
        return any("register" in name for name in decorator_names(statement))
    if isinstance(statement, ast.Assign):
        return any(isinstance(node, (ast.Attribute, ast.Subscript)) for node in statement.targets)
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
