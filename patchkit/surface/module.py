"""One module of a tree: its source, and what is read from that when it is first needed."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable
from dataclasses import dataclass, fields, replace

from patchkit.surface.collector import collector_paused
from patchkit.surface.exports import Exports, read_exports
from patchkit.surface.module_getattr import ServedNames, read_getattr
from patchkit.surface.module_names import package_of
from patchkit.surface.reflection import Reflection, read_reflection
from patchkit.surface.scope import BodyScope, read_scope
from patchkit.surface.skimming import skim
from patchkit.surface.tree import Tree
from patchkit.surface.writes import AttributeWrites
from patchkit.syntax.parsing import encoding_of, parse


@dataclass(eq=False)
class Module:
    """A module of a tree. It knows only its own file; `Surface` follows its imports."""

    name: str
    tree: Tree
    path: str | None  # of its source, or of a compiled module's stub
    is_package: bool = False
    is_compiled: bool = False
    is_skimmed: bool = False  # its functions' bodies are parsed only when they are read

    @property
    def is_editable(self) -> bool:
        """Whether Python runs it from a source file, which a patch can change."""
        return self.path is not None and not self.is_compiled

    @property
    def package(self) -> str:
        """The package that its relative imports start from."""
        return package_of(self.name, self.is_package)

    @functools.cached_property
    def source(self) -> bytes:
        return self.tree.read(self.path) if self.path else b""

    @functools.cached_property
    def encoding(self) -> str:
        return encoding_of(self.source)

    @functools.cached_property
    def _parsed(self) -> ast.Module | str:
        """Its syntax tree, or why it has none."""
        try:
            parser = skim if self.is_skimmed and self.encoding == "utf-8" else parse
            with collector_paused():
                return parser(self.source, self.path or "")
        except SyntaxError as error:
            return f"{self.path}:{error.lineno} does not parse: {error.msg}"
        except OSError as error:
            return str(error)

    @property
    def is_parsed(self) -> bool:
        return "_parsed" in vars(self)

    def forget(self) -> None:
        """Free the source and all that was read from it."""
        for name in vars(self).keys() - {field.name for field in fields(self)}:
            delattr(self, name)

    @property
    def problem(self) -> str | None:
        """Why its file cannot be read or parsed, if that is so."""
        return self._parsed if isinstance(self._parsed, str) else None

    @property
    def syntax(self) -> ast.Module:
        """Its syntax tree, which is empty if it has a `problem`."""
        return ast.Module([], []) if isinstance(self._parsed, str) else self._parsed

    @functools.cached_property
    def scope(self) -> BodyScope:
        """The names that its statements bind."""
        has_walrus = not self.problem and b":=" in self.source
        return read_scope(self.syntax.body, self.package, has_walrus)

    @functools.cached_property
    def served(self) -> ServedNames:
        """The names that its `__getattr__` provides."""
        return read_getattr(self.scope, self.package)

    @functools.cached_property
    def reflection(self) -> Reflection:
        """What it does to its own namespace through `globals()` and the like."""
        if self.problem:
            return Reflection()
        return read_reflection(self.name, self.syntax, self.source, self.scope)

    @functools.cached_property
    def writes(self) -> AttributeWrites:
        """The attributes that its code may set on classes and modules."""
        return AttributeWrites(self.source, self.syntax)

    @functools.cached_property
    def listed(self) -> Exports | None:
        """Its `__all__`, if it has one."""
        if "__all__" not in self.scope.names:
            return None
        return read_exports(self.syntax, self.source, self.scope)

    @functools.cached_property
    def is_replaced(self) -> bool:
        """Whether it puts something else in its place in `sys.modules`."""
        return not self.problem and b"modules[" in self.source and self.reflection.replaced

    @functools.cached_property
    def is_lazy(self) -> bool:
        """Whether it is a package whose stand-in serves what it declares to type checkers."""
        if not (self.is_package and self.is_replaced):
            return False
        stand_ins = self.reflection.classes
        if not stand_ins or any(stand_in.wraps for stand_in in stand_ins):
            return False
        origins = [binding.origin.module for binding in self.scope.for_typing.values()]
        origins += self.scope.stars_for_typing
        return any(f"{origin}.".startswith(f"{self.name}.") for origin in origins)

    @property
    def is_open_ended(self) -> bool:
        """Whether it may have any name at all."""
        if self.is_compiled or self.problem:
            return True
        return self.served.open_ended or self.reflection.open_ended


def skimmed_modules(tree: Tree) -> Callable[[str], Module | None]:
    """Return a `find_module` that gives skimmed modules, and each time the same ones."""

    @functools.cache
    def find(name: str) -> Module | None:
        module = find_module(tree, name)
        return module and replace(module, is_skimmed=True)

    return find


def find_module(tree: Tree, name: str) -> Module | None:
    """Look as Python does: for a package, an extension, a source file, a namespace package."""
    path = name.replace(".", "/")
    is_folder = tree.has_folder(path)
    if is_folder and tree.has(f"{path}/__init__.py"):
        return Module(name, tree, f"{path}/__init__.py", is_package=True)
    is_extension = _has_extension(tree, path)
    if tree.has(f"{path}.py") and not is_extension:
        return Module(name, tree, f"{path}.py")
    stubs = [f"{path}.pyi", f"{path}/__init__.pyi"] if is_folder else [f"{path}.pyi"]
    stub = next(filter(tree.has, stubs), None)
    if is_extension or stub or tree.has(f"{path}.pyc"):
        return Module(name, tree, stub, is_package=is_folder, is_compiled=True)
    return Module(name, tree, None, is_package=True) if is_folder else None


def _has_extension(tree: Tree, path: str) -> bool:
    """Whether there is a file such as `path.abi3.so`."""
    folder, _, name = path.rpartition("/")
    return name in _extensions_among(tree.listing(folder))


@functools.lru_cache(maxsize=64)
def _extensions_among(entries: frozenset[str]) -> set[str]:
    """Remembered, since each module of a folder asks."""
    return {entry.partition(".")[0] for entry in entries if entry.endswith((".so", ".pyd"))}
