"""Old module paths that lead to the very module objects of the current paths."""

import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder

from patchkit.runtime import usage
from patchkit.runtime.names import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType


def find_alias(name: str, aliases: dict[str, str]) -> ModuleSpec | None:
    """A spec for a name that is, or lies under, an old path. `aliases` maps old to current."""
    old = name
    while old and old not in aliases:
        old = old.rpartition(".")[0]
    if not old:
        return None
    from importlib.util import find_spec

    current = aliases[old] + name.removeprefix(old)
    real = find_spec(current)
    if real is None:
        return None
    spec = ModuleSpec(name, _OldPathLoader(current), origin=real.origin)  # type: ignore[arg-type]
    spec.submodule_search_locations = real.submodule_search_locations
    return spec


def alias_module(old: str, current: str) -> None:
    """Make the running module `old` be the module `current`.

    This is the body of an old path's file, and runs where `patchkit diff` was applied to a tree.
    The import hook skips that file, and calls `find_alias`.
    """
    folders = list(getattr(sys.modules[old], "__path__", ()))
    sys.modules[old] = import_module(current)
    sys.meta_path.insert(0, _OldPathFinder(old, current, folders))


class _OldPathLoader:
    """Hands over the real module at once, so that no thread picks a stand-in from sys.modules."""

    def __init__(self, current: str) -> None:
        self._current = current
        self.real_spec: ModuleSpec | None = None  # the finder knows this loader by the attribute

    def create_module(self, spec: ModuleSpec) -> "ModuleType":
        if usage.FILE:
            usage.record(spec.name)
        module: ModuleType = import_module(self._current)
        parent, _, child = spec.name.rpartition(".")
        if getattr(sys.modules.get(parent), "__dict__", {}).get(child, module) is not module:
            from patchkit.runtime.moved.module_members import protect_from_import

            protect_from_import(parent, child, module)
        self.real_spec = module.__spec__
        if self.real_spec and isinstance(self.real_spec.loader, _OldPathLoader):
            # Another import of an old path is between the two steps.
            self.real_spec = self.real_spec.loader.real_spec
        return module

    def exec_module(self, module: "ModuleType") -> None:
        module.__spec__ = self.real_spec  # the import system has just put the alias's spec there

    def get_code(self, name: str) -> "CodeType":
        """What `python -m` runs for the old path."""
        run = f"runpy.run_module({self._current!r}, run_name='__main__', alter_sys=True)"
        return compile(f"import runpy\n{run}", f"<patchkit: {name}>", "exec")


class _OldPathFinder:
    """Finds the submodules of one old package, in a tree that has no import hook."""

    def __init__(self, old: str, current: str, folders: list[str]) -> None:
        self._old = old
        self._current = current
        self._folders = folders

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(f"{self._old}."):
            return None
        # What left the package before that moved has a file under the old path, to which `path` no
        # longer leads.
        subfolder = name.rpartition(".")[0].removeprefix(self._old).replace(".", "/")
        own = PathFinder.find_spec(name, [folder + subfolder for folder in self._folders])
        if own and own.origin:
            return own
        return find_alias(name, {self._old: self._current})
