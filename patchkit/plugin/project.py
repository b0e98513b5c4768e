"""The plugin's files: those that were given, and their neighbours, which are read but never changed."""

from __future__ import annotations

import os
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from patchkit.fix.sources import Source

_ROOT_MARKS = ("pyproject.toml", "setup.py", "setup.cfg", ".git")
_NOT_SOURCE = ("__pycache__", "node_modules", "site-packages")
_MAX_ENTRIES = 50_000  # files and folders that the search for neighbours may pass
_OWN = "<plugin>"


class Project:
    """A file's module name depends on the import path, which is not known here.

    So each of the plugin's modules is named by its whole path, as in `<plugin>.home.me.src.plug.ops`,
    and `absolute` translates the name in an import statement.
    """

    def __init__(self, upstream: Collection[str]) -> None:
        self.upstream = upstream
        self.sources: list[Source] = []
        self.modules: dict[str, Source] = {}
        self.packages: set[str] = set()
        self.is_complete = True  # false if there were too many neighbours to read
        self._holders: dict[str, set[Path]] = defaultdict(set)  # top-level name -> the folders that offer it
        self._by_real_path: dict[str, Source] = {}

    @property
    def given(self) -> list[Source]:
        return [source for source in self.sources if source.is_given]

    def add(self, path: str, is_given: bool) -> Source:
        """Raises OSError. A file that two paths lead to is one source with two module names."""
        file = Path(os.path.abspath(path))
        place = file.parent if file.name == "__init__.py" else file.with_suffix("")
        real = os.path.realpath(path)
        if real not in self._by_real_path:
            self._by_real_path[real] = Source(path, self._name(place), is_given)
            self.sources.append(self._by_real_path[real])
        source = self._by_real_path[real]
        source.stems.add(place.name)
        self.modules[self._name(place)] = source
        self._holders[place.name].add(place.parent)
        for folder in place.parents:
            if self._name(folder) in self.packages:
                break
            self._holders[folder.name].add(folder.parent)
            self.packages.add(self._name(folder))
        return source

    def add_neighbours(self) -> None:
        for root in sorted({_root_of(Path(os.path.abspath(source.path)).parent) for source in self.given}):
            for path in self._files_under(root):
                try:
                    self.add(os.path.relpath(path), is_given=False)
                except OSError:
                    continue  # what cannot be read cannot be run either

    def _files_under(self, root: Path) -> Iterator[str]:
        passed = 0
        for folder, folders, names in os.walk(root):
            passed += len(folders) + len(names)
            if passed > _MAX_ENTRIES:
                self.is_complete = False
                return
            folders[:] = sorted(name for name in folders if self._may_hold_plugin(Path(folder, name)))
            paths = (os.path.join(folder, name) for name in sorted(names) if name.endswith(".py"))
            yield from filter(os.path.isfile, paths)

    def _may_hold_plugin(self, folder: Path) -> bool:
        is_environment = os.path.exists(folder / "pyvenv.cfg") or os.path.exists(folder / "conda-meta")
        is_output = folder.name in ("build", "dist") and _is_root(folder.parent) and not _is_package(folder)
        is_hidden = folder.name.startswith(".") or folder.name in _NOT_SOURCE
        return not (is_hidden or is_environment or is_output or self._is_upstream(folder))

    def _is_upstream(self, folder: Path) -> bool:
        return folder.name in self.upstream and _is_package(folder) and not _is_package(folder.parent)

    def _name(self, place: Path) -> str:
        """A file inside a checkout of upstream keeps its real name, for the sake of its relative imports."""
        for folder in (place, *place.parents):
            if self._is_upstream(folder):
                return ".".join(place.relative_to(folder.parent).parts)
        return ".".join([_OWN, *(part.replace(".", "_") for part in place.parts[1:])])

    def mentions(self, word: str) -> bool:
        return any(source.is_given and word in source.words for source in self.sources)

    def has(self, module: str) -> bool:
        return module in self.modules or (module in self.packages and module.startswith(_OWN))

    def absolute(self, name: str, importer: Source) -> str:
        """The plugin's module that an import of `name` means in a file, or else `name` itself."""
        top = name.partition(".")[0]
        if top in self.upstream or top in sys.stdlib_module_names:
            return name
        here = os.path.dirname(os.path.abspath(importer.path))
        found = [
            (len(os.path.commonpath([here, folder])), -len(folder.parts), f"{self._name(folder)}.{name}")
            for folder in self._holders.get(top, ())
            if not _is_package(folder) and self.has(f"{self._name(folder)}.{name}")
        ]
        return max(found)[-1] if found else name


def _is_package(folder: Path) -> bool:
    return os.path.exists(folder / "__init__.py")


def _is_root(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in _ROOT_MARKS)


def _root_of(start: Path) -> Path:
    """The project's folder; else the current one, if it holds the file; else the one above its packages."""
    folders = (start, *start.parents)
    if marked := next(filter(_is_root, folders), None):
        return marked
    packages = [folder for folder in folders if _is_package(folder)]
    outermost = packages[-1] if packages else start
    return Path.cwd() if outermost.is_relative_to(Path.cwd()) and Path.cwd().name else outermost
