"""The plugin's files: those that the user gave, and their neighbours, which only give context.

A file's real module name depends on the import path, which is not known here. So each module of
the plugin is named by its whole path, as in `<plugin>.home.me.src.plug.ops`, and
`Plugin.absolute` translates the name in an import statement.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from patchkit.errors import InputError
from patchkit.plugin.consulting import Consulted, WordSearch, WordsIn, watch_bodies
from patchkit.plugin.lexical import FileScopes
from patchkit.plugin.scope_walker import scopes_of
from patchkit.surface.collector import collector_paused
from patchkit.surface.module_names import package_of
from patchkit.syntax import parsing
from patchkit.syntax.text import words_of

OWN_PACKAGE = "<plugin>"  # the first part of the name of each of the plugin's modules

_PROJECT_MARKS = ("pyproject.toml", "setup.py", "setup.cfg", ".git")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_NOT_SOURCE = ("__pycache__", "node_modules", "site-packages")
_MAX_ENTRIES = 50_000  # files and folders that a search for neighbours may pass
_MAX_GAP = 3  # folders in a row without an __init__.py, inside one package

_Made = TypeVar("_Made")


class FileProblem(NamedTuple):
    """Why a file's code cannot be read."""

    line: int
    message: str


TOO_DEEP = FileProblem(1, "it is nested too deeply")


class PluginFile:
    """One file of the plugin. It is read, decoded and parsed only when that is needed."""

    def __init__(self, plugin: Plugin, path: str, module: str, is_given: bool) -> None:
        self.plugin = plugin
        self.path = path
        self.module = module
        self.is_given = is_given
        self.is_package = os.path.basename(path) == "__init__.py"
        self.package = package_of(module, self.is_package)
        self.stems: set[str] = set()  # the last parts of the names by which it can be imported
        self._content: bytes | None = None
        self._derived: dict[object, Any] = {}

    def derived(self, make: Callable[[PluginFile], _Made]) -> _Made:
        """Return `make(self)`, which is worked out once for each text that the file has."""
        if make not in _READ_ON_DEMAND:
            self.plugin.consulted.whole.add(self.path)
        if make not in self._derived:
            self._derived[make] = make(self)
        return self._derived[make]  # type: ignore[no-any-return]

    def look_up(self, name: str) -> FileScopes:
        """Return the scopes, to another file that asks for one of the top-level names."""
        self.plugin.consulted.names[self.path].add(name)
        return self.scopes

    def note_member(self, name: str) -> None:
        """Record that a function's body is read, or the assignments to an attribute."""
        self.plugin.consulted.members[self.path].add(name)

    def found_by(self, words_in: WordsIn) -> Collection[str]:
        """Return `words_in(self.text)`, for `Plugin.search`."""
        if words_in not in self._derived:
            with self.plugin.recording():
                self._derived[words_in] = words_in(self.text)
        return self._derived[words_in]  # type: ignore[no-any-return]

    def with_content(self, content: bytes) -> PluginFile:
        """Return a file in the same place with another text, which is no part of the plugin."""
        twin = PluginFile(self.plugin, self.path, self.module, self.is_given)
        twin._content = content
        return twin

    def rewrite(self, content: bytes) -> None:
        """Give the file another text, in memory only."""
        self._content = content
        self._derived = {}
        vars(self).pop("scopes", None)
        self.plugin.forget_searches()

    def read(self) -> bytes:
        """Return the file's bytes. Raises OSError."""
        if self._content is None:
            self._content = Path(self.path).read_bytes()
        return self._content

    @property
    def content(self) -> bytes:
        """The file's bytes, or none if it cannot be read."""
        self.plugin.consulted.whole.add(self.path)
        with contextlib.suppress(OSError):
            return self.read()
        return b""

    @property
    def encoding(self) -> str:
        """The file's encoding, or Latin-1 if the file is not valid in it."""
        return self.derived(_encoding)

    @property
    def text(self) -> str:
        return self.derived(_text)

    @property
    def words(self) -> set[str]:
        """Every word of the text. A look at these spares parsing most files."""
        return self.derived(_words)

    @property
    def may_have_star(self) -> bool:
        return self.derived(_may_have_star)

    @functools.cached_property
    def scopes(self) -> FileScopes:
        """The file's syntax and scopes. A file that has a `problem` counts as empty."""
        return self.derived(_parsed).scopes

    @property
    def problem(self) -> FileProblem | None:
        return self.derived(_parsed).problem

    @functools.cached_property
    def import_root(self) -> Path:
        """The folder that holds its outermost package, or else the file itself."""
        folder = Path(os.path.abspath(self.path)).parent
        package = self.plugin.outermost_package(folder)
        return package.parent if package else folder

    @functools.cached_property
    def import_path(self) -> Path:
        """Its path below `import_root`."""
        return Path(os.path.abspath(self.path)).relative_to(self.import_root)

    @functools.cached_property
    def is_top_level(self) -> bool:
        """Whether it is a script, or the `__init__.py` of an outermost package."""
        folder = Path(os.path.abspath(self.path)).parent
        return self.plugin.outermost_package(folder) in (None, folder if self.is_package else None)


_READ_ON_DEMAND: set[object] = set()


def reads_on_demand(make: Callable[[PluginFile], _Made]) -> Callable[[PluginFile], _Made]:
    """Mark what `derived` may make without making its user depend on all of the file."""
    _READ_ON_DEMAND.add(make)
    return make


class _ParsedFile(NamedTuple):
    scopes: FileScopes
    problem: FileProblem | None = None


@reads_on_demand
def _parsed(file: PluginFile) -> _ParsedFile:
    try:
        with collector_paused():
            scopes = scopes_of(parsing.parse(file.read()), file.package)
        if file.plugin.watches_bodies:
            watch_bodies(scopes.outer_functions, file.note_member)
        return _ParsedFile(scopes)
    except SyntaxError as error:
        problem = FileProblem(error.lineno or 1, error.msg)
    except OSError:
        problem = FileProblem(1, f"{os.path.abspath(file.path)} cannot be read")
    except RecursionError:
        problem = TOO_DEEP
    return _ParsedFile(scopes_of(ast.Module([], []), file.package), problem)


def _encoding(file: PluginFile) -> str:
    try:
        encoding = parsing.encoding_of(file.content)
        file.content.decode(encoding)
    except (SyntaxError, UnicodeError):
        return "latin-1"
    return encoding


def _text(file: PluginFile) -> str:
    return file.content.decode(file.encoding)


def _words(file: PluginFile) -> set[str]:
    return cast("set[str]", file.found_by(words_of))


def _may_have_star(file: PluginFile) -> bool:
    return re.search(r"import[\s\\]*\*", file.text) is not None


class Plugin:
    """The files of a plugin of the `upstream` packages.

    With `may_be_upstream`, a file inside a checkout of one of those keeps its real module name, so
    that its relative imports mean upstream's modules. Otherwise such a folder is a mere copy.
    """

    def __init__(self, upstream: Collection[str], *, may_be_upstream: bool = False) -> None:
        self.upstream = upstream
        self.files: list[PluginFile] = []
        self.modules: dict[str, PluginFile] = {}
        self.is_complete = True  # false if there were too many neighbours to list
        self.consulted = Consulted()
        self.outermost_package = functools.cache(_outermost_package)
        self.watches_bodies = False  # whether reading one is recorded; set it before any parsing
        self.searched: dict[WordSearch, list[PluginFile]] = {}  # an earlier run's may be added
        self._may_be_upstream = may_be_upstream
        self._real_path = _RealPaths().of
        self._folders: set[str] = set()  # each folder above a file, named like a module
        self._holders: dict[str, set[Path]] = defaultdict(set)  # by the name of what they hold
        self._by_real_path: dict[str, PluginFile] = {}
        self._searches: dict[WordSearch, WordSearch] = {}  # one of each, which keeps records small
        self._words: dict[PluginFile, Collection[str]] = {}
        self._translations: dict[tuple[str, str], str] = {}

    @classmethod
    def at(cls, paths: list[str], upstream: Collection[str]) -> Plugin:
        """Return the plugin in these files and folders, with the rest of their packages."""
        plugin = cls(upstream)
        for path in python_files(paths):
            plugin.add(path, is_given=True)
        plugin.add_packages()
        return plugin

    @property
    def given(self) -> list[PluginFile]:
        return [file for file in self.files if file.is_given]

    def add(self, path: str, is_given: bool) -> PluginFile:
        """Add a file, unread. One that two paths lead to is one file with two module names."""
        location = Path(os.path.abspath(path))
        is_package = location.name == "__init__.py"
        place = location.parent if is_package else location.with_suffix("")
        module, real_path = self._module_at(place), self._real_path(path)
        if real_path not in self._by_real_path:
            self._by_real_path[real_path] = PluginFile(self, path, module, is_given)
            self.files.append(self._by_real_path[real_path])
        file = self._by_real_path[real_path]
        file.stems.add(place.name)
        if is_package or module not in self.modules:  # as in Python, a package hides a module
            self.modules[module] = file
        self._holders[place.name].add(place.parent)
        for folder in place.parents:
            if self._module_at(folder) in self._folders:
                break
            self._holders[folder.name].add(folder.parent)
            self._folders.add(self._module_at(folder))
        self._translations.clear()
        self.forget_searches()
        return file

    def add_packages(self) -> list[PluginFile]:
        """Add the rest of the given files' packages. Return their files and the given ones."""
        roots = filter(None, map(_outermost_package, self._given_folders()))
        return list(dict.fromkeys([*self.given, *self._add_neighbours(roots)]))

    def add_project(self) -> None:
        """Add every other file of the given files' projects, such as their tests."""
        self._add_neighbours(map(_project_folder, self._given_folders()))

    def _given_folders(self) -> set[Path]:
        folders = {os.path.dirname(os.path.abspath(file.path)) for file in self.given}
        return set(map(Path, folders))

    def _add_neighbours(self, roots: Iterable[Path]) -> list[PluginFile]:
        known = {os.path.abspath(file.path): file for file in self.files}
        paths = [path for root in sorted(set(roots)) for path in self._files_under(root)]
        return [
            known.get(path) or self.add(os.path.relpath(path), is_given=False) for path in paths
        ]

    def _files_under(self, root: Path) -> Iterator[str]:
        passed = 0
        for folder, folders, names in walk(str(root)):
            passed += len(folders) + len(names)
            if passed > _MAX_ENTRIES:
                self.is_complete = False
                return
            folders[:] = [name for name in folders if not self._is_checkout(Path(folder, name))]
            yield from filter(os.path.isfile, _sources_among(folder, names))

    def _is_checkout(self, folder: Path) -> bool:
        """Whether a folder is one of upstream's top-level packages."""
        if folder.name not in self.upstream:
            return False
        return _is_package(folder) and not _is_package(folder.parent)

    def _module_at(self, place: Path) -> str:
        for folder in (place, *place.parents) if self._may_be_upstream else ():
            if self._is_checkout(folder):
                return ".".join(place.relative_to(folder.parent).parts)
        return ".".join([OWN_PACKAGE, *(part.replace(".", "_") for part in place.parts[1:])])

    @contextlib.contextmanager
    def recording(self) -> Iterator[Consulted]:
        """Give a record of its own to what is consulted inside the block."""
        outer, self.consulted = self.consulted, Consulted()
        try:
            yield self.consulted
        finally:
            self.consulted = outer

    def search(self, word: str, words_in: WordsIn = words_of, beside: str = "") -> list[PluginFile]:
        """Return the files in whose text `words_in` finds a word, and that have the word `beside`.

        This parses none of them.
        """
        files = self._matching(WordSearch(words_in, word, beside or word))
        for file in files:
            self.consulted.found[file.path].add(word)
        return list(files)

    def spells(self, word: str, words_in: WordsIn) -> bool:
        """Whether `search` would find a file. The answer does not depend on the rest of that."""
        return bool(self._matching(WordSearch(words_in, word, word)))

    def spells_outside(self, word: str, module: str) -> bool:
        """As `spells`, of any word, but not counting a module or the files of a package."""
        files = self._matching(WordSearch(words_of, word, word))
        return not all(f"{file.module}.".startswith(f"{module}.") for file in files)

    def _matching(self, search: WordSearch) -> list[PluginFile]:
        search = self._searches.setdefault(search, search)
        self.consulted.searches.add(search)
        if search not in self.searched:
            if not self._words:
                self._words = {file: file.found_by(words_of) for file in self.files}
            suspects = [file for file, words in self._words.items() if search.word in words]
            self.searched[search] = [file for file in suspects if search.matches(file.found_by)]
        return self.searched[search]

    def forget_searches(self) -> None:
        self.searched.clear()
        self._words.clear()

    def mentions(self, word: str) -> bool:
        """Whether any given file has a word."""
        return any(word in file.words for file in self.given)

    def has(self, module: str) -> bool:
        """Whether this names a module or a folder of the plugin's own."""
        is_known = module in self.modules or module in self._folders
        return is_known and module.startswith(OWN_PACKAGE)

    def absolute(self, name: str, importer: PluginFile) -> str:
        """Return the plugin's module that an import of `name` means in a file, or else `name`."""
        top = name.partition(".")[0]
        if top in self.upstream or top in sys.stdlib_module_names or top not in self._holders:
            return name
        key = (name, os.path.dirname(importer.path))
        if key not in self._translations:
            self._translations[key] = self._nearest(*key)
        return self._translations[key]

    def _nearest(self, name: str, start: str) -> str:
        """Of the folders that could be on the import path and offer a module, take the nearest."""

        def nearness(folder: Path) -> tuple[int, int, Path]:
            shared = os.path.commonpath([os.path.abspath(start), folder])
            return len(shared), -len(folder.parts), folder

        for folder in sorted(self._holders[name.partition(".")[0]], key=nearness, reverse=True):
            module = f"{self._module_at(folder)}.{name}"
            if self.has(module) and not _is_package(folder):
                return module
        return name


class _RealPaths:
    """`os.path.realpath` for many files, which looks at each folder only once."""

    def __init__(self) -> None:
        self._of_folder = functools.cache(os.path.realpath)

    def of(self, file: str) -> str:
        if os.path.islink(file):
            return os.path.realpath(file)
        folder, name = os.path.split(file)
        return os.path.join(self._of_folder(folder), name)


def python_files(paths: list[str]) -> list[str]:
    """Return the files that the user means by some paths, each once. Raises InputError."""
    by_real_path: dict[str, str] = {}
    real_paths = _RealPaths()
    for path in paths:
        if not os.path.exists(path):
            raise InputError("there is no such file or folder", "correct the path", path)
        files = [path] if os.path.isfile(path) else []
        for folder, _, names in walk(path):
            files += _sources_among(folder, names)
        if not files:
            remedy = "name the plugin's folder or its files"
            raise InputError("there is no Python file here", remedy, path)
        for file in filter(os.path.isfile, files):
            by_real_path.setdefault(real_paths.of(file), os.path.normpath(file))
    return list(by_real_path.values())


def walk(root: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """Like `os.walk`, but sorted, and without hidden folders, environments and build output."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if _may_hold_source(Path(folder, name)))
        yield folder, folders, sorted(names)


def _sources_among(folder: str, names: list[str]) -> list[str]:
    return [os.path.join(folder, name) for name in names if name.endswith(".py")]


def _may_hold_source(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _NOT_SOURCE:
        return False
    if folder.name in ("build", "dist") and _holds_any(folder.parent, _PROJECT_MARKS):
        return _is_package(folder)
    return not _holds_any(folder, _ENVIRONMENT_MARKS)


def _holds_any(folder: Path, names: Iterable[str]) -> bool:
    return any(os.path.exists(folder / name) for name in names)


def _is_package(folder: Path) -> bool:
    return os.path.exists(folder / "__init__.py")


def _outermost_package(start: Path) -> Path | None:
    """Return the top-level package that is or holds a folder, even across a few plain folders."""
    outermost, gap = None, 0
    for folder in (start, *start.parents):
        if _is_package(folder):
            outermost, gap = folder, 0
        else:
            gap += 1
        if gap == _MAX_GAP or not folder.name.isidentifier():
            break
    return outermost


def _project_folder(start: Path) -> Path:
    """Return the project's folder; else the current one, if it holds `start`; else its package."""
    for folder in (start, *start.parents):
        if _holds_any(folder, _PROJECT_MARKS):
            return folder
    outermost = _outermost_package(start) or start
    current = Path.cwd()
    return current if outermost.is_relative_to(current) and current.name else outermost
