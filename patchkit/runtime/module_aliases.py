"""Old module paths that lead to the very module objects of the current paths."""

import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder

from patchkit.runtime import usage
from patchkit.runtime.names import import_module, keep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any


def find_alias(name: str, aliases: dict[str, str]) -> ModuleSpec | None:
    """A spec for a name that is, or lies under, an old path."""
    old = name
    while old and old not in aliases:
        old = old.rpartition(".")[0]
    if not old:
        return None
    from importlib.util import find_spec

    current = aliases[old] + name[len(old) :]
    real = find_spec(current)
    if real is None:
        return None
    spec = ModuleSpec(name, _Loader(current), origin=real.origin)  # type: ignore[arg-type]
    spec.submodule_search_locations = real.submodule_search_locations
    return spec


class _Loader:
    """Hands over the real module from the start, so that no thread can pick up a stand-in from sys.modules."""

    def __init__(self, current: str) -> None:
        self._current = current
        self.real_spec: Any = None

    def create_module(self, spec: ModuleSpec) -> "ModuleType":
        if usage.FILE:
            usage.record(spec.name)
        module: ModuleType = import_module(self._current)
        parent, _, child = spec.name.rpartition(".")
        if getattr(sys.modules.get(parent), "__dict__", {}).get(child, module) is not module:
            keep(parent, child, module)
        own = module.__spec__
        self.real_spec = own.loader.real_spec if own and isinstance(own.loader, _Loader) else own
        return module

    def exec_module(self, module: "ModuleType") -> None:
        module.__spec__ = self.real_spec  # the import system has just put the alias's spec there

    def get_code(self, name: str) -> "CodeType":
        source = f"import runpy\nrunpy.run_module({self._current!r}, run_name='__main__', alter_sys=True)"
        return compile(source, f"<patchkit: {name}>", "exec")


class _Finder:
    def __init__(self, old: str, current: str, folders: "list[str]") -> None:
        self._old, self._current, self._folders = old, current, folders

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(f"{self._old}."):
            return None
        # What left the package before it moved has a file under the old path, which `path` no longer leads to.
        between = name[len(self._old) :].split(".")[:-1]
        own = PathFinder.find_spec(name, [each + "/".join(between) for each in self._folders])
        return own if own and own.origin else find_alias(name, {self._old: self._current})


def alias_module(old: str, current: str) -> None:
    """The body of an old path's file. The hook skips the file; it runs where `patchkit diff` was applied to a tree."""
    folders = list(getattr(sys.modules[old], "__path__", ()))
    sys.modules[old] = import_module(current)
    sys.meta_path.insert(0, _Finder(old, current, folders))
