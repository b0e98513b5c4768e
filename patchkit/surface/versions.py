"""The version of the code in a tree, which is not always that of the first metadata on the path.

The code's own `__version__` counts first, then the metadata beside it, and last the `Checkout`
around it: the project's files, git's tags and an editable install.
"""

from __future__ import annotations

import codecs
import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from patchkit.hook.disk import read
from patchkit.hook.file_facts import FileFacts
from patchkit.surface.repositories import GitError, NoVersion, Repository

if TYPE_CHECKING:
    from patchkit.surface.tree import Tree

SOURCE_FOLDERS = ("src", "python", "lib")  # where a project may keep its packages, beside its top
NOT_SHIPPED = (
    "tests",
    "test",
    "testing",
    "docs",
    "examples",
    "benchmarks",
    "tools",
    "scripts",
    "setup",
    "conftest",
)

_VERSION_FILES = ("version.py", "_version.py", "__version__.py", "__about__.py", "__init__.py")
# `NAME = "1.2"`, perhaps annotated, or in a chain such as `__version__ = version = "1.2"`.
_ASSIGNMENT = (
    rb"""(?m)^(?:\w+ *= *)*%s(?: *: *str)? *= *(?:\w+ *= *)*["']([^"'\n]+)["'] *(?:#.*)?\r?$"""
)
# Where each kind of project file states the project's name.
_PROJECT_NAMES = {
    "pyproject.toml": (
        rb"""(?ms)^\[(?:project|tool\.poetry)\](?:(?!^\[).)*?^name *= *["']([\w.-]+)["']"""
    ),
    "setup.cfg": rb"(?ms)^\[metadata\](?:(?!^\[).)*?^name *= *([\w.-]+)",
    "setup.py": rb"""\bsetup\(\s*name *= *["']([\w.-]+)["']""",
}
_STATE_IT = "set `__version__` in the package, or use a `has` or `lacks` condition"


def parse(text: str | bytes | None) -> Version | None:
    """Return the version that a text spells, or None if it spells none."""
    try:
        return Version(text.decode("latin-1") if isinstance(text, bytes) else text or "")
    except InvalidVersion:
        return None


def _assigned(source: bytes | None, name: bytes = b"__version__") -> Version | None:
    assignment = re.search(_ASSIGNMENT % name, (source or b"").removeprefix(codecs.BOM_UTF8))
    return parse(assignment[1]) if assignment else None


def in_code(tree: Tree) -> Version | None:
    """Return the `__version__` that one of the usual files of a package assigns."""
    for path in (f"{tree.package}.py", *(f"{tree.package}/{name}" for name in _VERSION_FILES)):
        if tree.has(path) and (version := _assigned(tree.read(path))):
            return version
    return None


def combine(code: Version | None, metadata: Version | None) -> Version | None:
    """Prefer the code's version, but let metadata of the same release add a label like `+cpu`."""
    if code and metadata and code.base_version == metadata.base_version and not code.local:
        return metadata
    return code or metadata


def why_unknown(tree: Tree | None) -> NoVersion:
    """Return what to tell the user of a tree whose version is None."""
    return tree.checkout.why_unknown() if tree and tree.checkout else _unstated()


def _unstated() -> NoVersion:
    return NoVersion("no version file, metadata or tag gives a version", _STATE_IT)


def of_metadata(folder: str, facts: FileFacts) -> Version | None:
    """Return the version in a folder's METADATA or PKG-INFO."""
    # Read through `facts` first, so that a plan notices when these files change.
    files = (os.path.join(folder, name) for name in ("METADATA", "PKG-INFO"))
    if not any(facts.probe("read", file) for file in files):
        return None
    import importlib_metadata

    metadata = importlib_metadata.Distribution.at(folder).metadata
    return parse(metadata.get("Version")) if metadata else None


def distribution_of(folder: str) -> str:
    """Return the distribution's canonical name: "my-lib" for `.../My_Lib-1.2.dist-info`."""
    return canonicalize_name(os.path.basename(folder).rpartition(".")[0].partition("-")[0])


def describes(folder: str, name: str) -> bool:
    """Whether a metadata folder is that of the distribution of this name."""
    return distribution_of(folder) == canonicalize_name(name)


def beside(location: str, package: str, facts: FileFacts) -> Version | None:
    """Return the version in the metadata next to a package, unless several disagree."""
    parent = os.path.dirname(location)
    folders = [os.path.join(parent, name) for name in facts.probe("metadata", parent)]
    own = [folder for folder in folders if describes(folder, package)]
    # A fork, or a distribution with another name than its package, is known by its files.
    own = own or [folder for folder in folders if _lists_package(folder, package)]
    stated = {of_metadata(folder, facts) for folder in own} - {None}
    return stated.pop() if len(stated) == 1 else None


def _lists_package(folder: str, package: str) -> bool:
    record = read(f"{folder}/RECORD") or b""
    return re.search(rb"(?m)^%s(/|\.py,)" % re.escape(package.encode()), record) is not None


class Checkout(ABC):
    """The project around a package whose code states no version: a folder, or a git revision."""

    def __init__(self, package: str) -> None:
        self.package = package

    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """Return the content of a file, whose path is counted from the project's top."""

    @abstractmethod
    def regular_packages(self) -> Iterable[str]:
        """Return the names of the project's top-level folders that have an `__init__.py`."""

    @abstractmethod
    def recorded_version(self) -> Version:
        """Return the version by git's tags or by a build. Raises NoVersion or GitError."""

    def version(self) -> Version:
        """Return the project's version. Raises NoVersion."""
        self._refuse_another_project()
        stated = self._stated_version()
        try:
            return stated or self.recorded_version()
        except GitError as error:
            cause = f"git cannot tell the version: {error}"
            raise NoVersion(cause, f"mend that, or {_STATE_IT}") from None

    def _stated_version(self) -> Version | None:
        from_project_on = (self.read("pyproject.toml") or b"").partition(b"[project]")[2]
        project_table = re.split(rb"(?m)^\[", from_project_on)[0]
        return parse(self.read("version.txt")) or _assigned(project_table, b"version")

    def version_if_known(self) -> Version | None:
        try:
            return self.version()
        except NoVersion:
            return None

    def why_unknown(self) -> NoVersion:
        """Return the error that `version` raises."""
        try:
            self.version()
        except NoVersion as reason:
            return reason
        return _unstated()

    def _refuse_another_project(self) -> None:
        """Raise NoVersion if the project has another name and a package of its own."""
        name = self._project_name()
        # `torchgen` and `functorch` are torch's own.
        if canonicalize_name(name) in canonicalize_name(self.package):
            return
        if set(self.regular_packages()) - {self.package, *NOT_SHIPPED}:
            raise self.inside_another(f"the project `{name}`")

    def _project_name(self) -> str:
        for path, pattern in _PROJECT_NAMES.items():
            if match := re.search(pattern, self.read(path) or b""):
                return match[1].decode()
        return ""

    def inside_another(self, owner: str) -> NoVersion:
        """Return the error for a package that is only a guest in a project or a repository."""
        cause = f"{self.package} states no version, and that of {owner} around it is not its own"
        return NoVersion(cause, _STATE_IT)


class FolderCheckout(Checkout):
    """The project on disk that holds a package, at its top or in a folder such as `src`."""

    def __init__(self, package: str, location: str, facts: FileFacts) -> None:
        super().__init__(package)
        self._location = location
        self._facts = facts
        self._top = os.path.dirname(location)
        if os.path.basename(self._top) in SOURCE_FOLDERS and not self._exists(self._top, ".git"):
            self._top = os.path.dirname(self._top)

    def _exists(self, *parts: str) -> bool:
        return bool(self._facts.probe("exists", os.path.join(*parts)))

    def read(self, path: str) -> bytes | None:
        data: bytes | None = self._facts.probe("read", os.path.join(self._top, path))
        return data

    def regular_packages(self) -> Iterable[str]:
        for inside in ("", *SOURCE_FOLDERS):
            folder = os.path.join(self._top, inside)
            for name in self._facts.probe("listing", folder):
                if name.endswith("/") and self._exists(folder, name, "__init__.py"):
                    yield name.removesuffix("/")

    def recorded_version(self) -> Version:
        try:
            return of_metadata(self._top, self._facts) or self._tagged()
        except (NoVersion, GitError):
            if installed := self._of_editable_install():
                return installed
            raise

    def _tagged(self) -> Version:
        if not self._exists(self._top, ".git"):
            raise _unstated()
        repository = Repository(self._top)
        # git passes over a .git that is no repository, and answers for one further up.
        if repository.ask("rev-parse", "--show-prefix"):
            raise self.inside_another("the repository")
        repository.watch_head_and_tags(self.package, self._facts)
        path = os.path.relpath(self._location, self._top)
        is_tracked = repository.run("ls-tree", "HEAD", "--", path)
        if not is_tracked and repository.run("ls-tree", "HEAD"):
            raise self.inside_another("the repository")
        return repository.version_at("HEAD", self.package)

    def _of_editable_install(self) -> Version | None:
        for folder in self._facts.probe("installed"):
            direct_url = self._facts.probe("read", os.path.join(folder, "direct_url.json"))
            try:
                url = json.loads(direct_url or b"")["url"]
                origin = unquote(urlsplit(url).path)
            except (ValueError, KeyError, TypeError, AttributeError):
                continue
            if url.startswith("file:") and os.path.realpath(origin) == os.path.realpath(self._top):
                return of_metadata(folder, self._facts)
        return None
