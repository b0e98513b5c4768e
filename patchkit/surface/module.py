"""One module of a tree: its source, parsed when first needed."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable
from dataclasses import dataclass, fields, replace

from patchkit.surface import dynamic
from patchkit.surface.collector import collector_paused
from patchkit.surface.module_names import package_of
from patchkit.surface.reflection import Reflection, read_reflection
from patchkit.surface.scope import BodyScope, read_scope
from patchkit.surface.skimming import skim
from patchkit.surface.tree import Tree
from patchkit.syntax.parsing import encoding_of, parse


@dataclass(eq=False)
class Module:
    name: str
    tree: Tree
    path: str | None  # its source, or a compiled module's stub
    is_package: bool = False
    is_compiled: bool = False
    is_skimmed: bool = False  # its functions' bodies are parsed only when they are read

    @property
    def is_editable(self) -> bool:
        return self.path is not None and not self.is_compiled

    @property
    def package(self) -> str:
        """What its relative imports start from."""
        return package_of(self.name, self.is_package)

    @functools.cached_property
    def source(self) -> bytes:
        return self.tree.read(self.path) if self.path else b""

    @functools.cached_property
    def encoding(self) -> str:
        return encoding_of(self.source)

    @functools.cached_property
    def _parsed(self) -> ast.Module | str:
        try:
            with collector_paused():
                return (skim if self.is_skimmed and self.encoding == "utf-8" else parse)(self.source, self.path or "")
        except SyntaxError as error:
            return f"{self.path}:{error.lineno} does not parse: {error.msg}"
        except OSError as error:
            return str(error)

    @property
    def is_parsed(self) -> bool:
        return "_parsed" in vars(self)

    def forget(self) -> None:
        for name in vars(self).keys() - {each.name for each in fields(self)}:
            delattr(self, name)

    @property
    def problem(self) -> str | None:
        return self._parsed if isinstance(self._parsed, str) else None

    @property
    def syntax(self) -> ast.Module:
        return ast.Module([], []) if isinstance(self._parsed, str) else self._parsed

    @functools.cached_property
    def scope(self) -> BodyScope:
        return read_scope(self.syntax.body, self.package, not self.problem and b":=" in self.source)

    @functools.cached_property
    def served(self) -> dynamic.Served:
        return dynamic.read_getattr(self.scope, self.package)

    @functools.cached_property
    def reflection(self) -> Reflection:
        return read_reflection(self.name, self.syntax, b"" if self.problem else self.source, self.scope)

    @functools.cached_property
    def listed(self) -> tuple[set[str], bool] | None:
        """`__all__`, and whether it may hold more."""
        return dynamic.read_all(self.syntax, self.source, self.scope) if "__all__" in self.scope.names else None

    @functools.cached_property
    def is_replaced(self) -> bool:
        """Whether it puts something else in its place in `sys.modules`."""
        return not self.problem and b"modules[" in self.source and self.reflection.replaced

    @property
    def is_open_ended(self) -> bool:
        """Whether it may have any name at all."""
        return self.is_compiled or bool(self.problem) or self.served.open_ended or self.reflection.open_ended


def skimmed_modules(tree: Tree) -> Callable[[str], Module | None]:
    @functools.cache
    def find(name: str) -> Module | None:
        module = find_module(tree, name)
        return module and replace(module, is_skimmed=True)

    return find


def find_module(tree: Tree, name: str) -> Module | None:
    """In the import system's order: a package, a compiled module, a source file, a namespace package."""
    path = name.replace(".", "/")
    folder, _, last = path.rpartition("/")
    entries = tree.listing(folder)
    is_folder = f"{last}/" in entries
    if is_folder and "__init__.py" in tree.listing(path):
        return Module(name, tree, f"{path}/__init__.py", is_package=True)
    stub = next((each for each in (f"{path}.pyi", f"{path}/__init__.pyi")[: 1 + is_folder] if tree.has(each)), None)
    if any(each.startswith(f"{last}.") and each.endswith((".so", ".pyd")) for each in entries):
        return Module(name, tree, stub, is_package=is_folder, is_compiled=True)
    if f"{last}.py" in entries:
        return Module(name, tree, f"{path}.py")
    if stub or f"{last}.pyc" in entries:
        return Module(name, tree, stub, is_package=is_folder, is_compiled=True)
    return Module(name, tree, None, is_package=True) if is_folder else None
