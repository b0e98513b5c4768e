"""The version of the code in a tree, which is not always that of the first metadata on the path."""

from __future__ import annotations

import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from patchkit.hook.file_facts import FileFacts
from patchkit.surface.repositories import GitError, NoVersion, Repository

if TYPE_CHECKING:
    from patchkit.surface.tree import Tree

SOURCE_FOLDERS = ("src", "python", "lib")  # where a project may keep its packages, if not at its top
NOT_SHIPPED = ("tests", "test", "testing", "docs", "examples", "benchmarks", "tools", "scripts", "setup", "conftest")

_ASSIGNMENT = rb"""(?m)^(?:\w+ *= *)*%s(?: *: *str)? *= *(?:\w+ *= *)*["']([^"'\n]+)["'] *(?:#.*)?\r?$"""
_PROJECT_NAMES = {
    "pyproject.toml": rb"""(?ms)^\[(?:project|tool\.poetry)\](?:(?!^\[).)*?^name *= *["']([\w.-]+)["']""",
    "setup.cfg": rb"(?ms)^\[metadata\](?:(?!^\[).)*?^name *= *([\w.-]+)",
    "setup.py": rb"""\bsetup\(\s*name *= *["']([\w.-]+)["']""",
}
_STATE_IT = "set `__version__` in the package, or use a `has` or `lacks` condition"


def parse(text: str | bytes | None) -> Version | None:
    try:
        return Version(text.decode("latin-1") if isinstance(text, bytes) else text or "")
    except InvalidVersion:
        return None


def _assigned(source: bytes | None, name: bytes = b"__version__") -> Version | None:
    found = re.search(_ASSIGNMENT % name, (source or b"").removeprefix(b"\xef\xbb\xbf"))
    return parse(found[1]) if found else None


def in_code(tree: Tree) -> Version | None:
    names = ("version.py", "_version.py", "__version__.py", "__about__.py", "__init__.py")
    paths = [f"{tree.package}.py", *(f"{tree.package}/{name}" for name in names)]
    return next(filter(None, (_assigned(tree.read(path)) for path in paths if tree.has(path))), None)


def combine(code: Version | None, metadata: Version | None) -> Version | None:
    """The code's word counts. Metadata of the same release may add the local label."""
    if code and metadata and code.base_version == metadata.base_version and not code.local:
        return metadata
    return code or metadata


def of_folder(tree: Tree, location: str, facts: FileFacts) -> Version | None:
    beside = _beside(tree.package, os.path.dirname(location), facts)
    return combine(in_code(tree), beside) or FolderCheckout(tree.package, location, facts).version_if_known()


def why_unknown(tree: Tree | None) -> NoVersion:
    """What to tell the user of a tree whose version is None."""
    from patchkit.surface.tree import FolderTree

    if isinstance(tree, FolderTree):
        return FolderCheckout(tree.package, tree.location, FileFacts()).why_unknown()
    checkout: Checkout | None = getattr(tree, "checkout", None)  # a git revision has one
    return checkout.why_unknown() if checkout else _unstated()


def _unstated() -> NoVersion:
    return NoVersion("no version file, metadata or tag gives a version", _STATE_IT)


def of_metadata(folder: str, facts: FileFacts) -> Version | None:
    # Read through `facts` first, so that a plan notices when these files change.
    if not any(facts.probe("read", os.path.join(folder, name)) for name in ("METADATA", "PKG-INFO")):
        return None
    import importlib_metadata

    metadata = importlib_metadata.Distribution.at(folder).metadata
    return parse(metadata.get("Version")) if metadata else None


def distribution_of(folder: str) -> str:
    return canonicalize_name(os.path.basename(folder).rpartition(".")[0].partition("-")[0])


def _beside(package: str, parent: str, facts: FileFacts) -> Version | None:
    folders = [os.path.join(parent, name) for name in facts.probe("metadata", parent)]
    mine = [folder for folder in folders if distribution_of(folder) == canonicalize_name(package)]
    owned = re.compile(rb"(?m)^%s(/|\.py,)" % re.escape(package.encode()))
    # A fork, or a distribution with another name than its package, is known by the files that it lists.
    mine = mine or [folder for folder in folders if owned.search(FileFacts().probe("read", f"{folder}/RECORD") or b"")]
    found = {of_metadata(folder, facts) for folder in mine} - {None}
    return found.pop() if len(found) == 1 else None


class Checkout(ABC):
    """The project around a package whose code states no version: a folder, or a revision in git."""

    def __init__(self, package: str) -> None:
        self.package = package

    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """A file of the project, counted from its top."""

    @abstractmethod
    def regular_packages(self) -> Iterable[str]: ...

    @abstractmethod
    def recorded_version(self) -> Version:
        """The version by git's tags or by a build. Raises NoVersion or GitError."""

    def version(self) -> Version:
        self._refuse_another_project()
        project = (self.read("pyproject.toml") or b"").partition(b"[project]")[2]
        stated = parse(self.read("version.txt")) or _assigned(re.split(rb"(?m)^\[", project)[0], b"version")
        try:
            return stated or self.recorded_version()
        except GitError as error:
            raise NoVersion(f"git cannot tell the version: {error}", f"mend that, or {_STATE_IT}") from None

    def version_if_known(self) -> Version | None:
        try:
            return self.version()
        except NoVersion:
            return None

    def why_unknown(self) -> NoVersion:
        try:
            self.version()
        except NoVersion as reason:
            return reason
        return _unstated()

    def _refuse_another_project(self) -> None:
        """A project with another name and a package of its own only holds a copy of this one."""
        matches = (re.search(pattern, self.read(path) or b"") for path, pattern in _PROJECT_NAMES.items())
        name = next((match[1].decode() for match in matches if match), "")
        # `torchgen` and `functorch` are torch's own.
        if canonicalize_name(name) in canonicalize_name(self.package):
            return
        if set(self.regular_packages()) - {self.package, *NOT_SHIPPED}:
            raise self.inside_another(f"the project `{name}`")

    def inside_another(self, owner: str) -> NoVersion:
        return NoVersion(f"{self.package} states no version, and that of {owner} around it is not its own", _STATE_IT)


class FolderCheckout(Checkout):
    def __init__(self, package: str, location: str, facts: FileFacts) -> None:
        super().__init__(package)
        parent = os.path.dirname(location)
        is_nested = os.path.basename(parent) in SOURCE_FOLDERS and not facts.probe(
            "exists", os.path.join(parent, ".git")
        )
        self._top = os.path.dirname(parent) if is_nested else parent
        self._location, self._facts = location, facts

    def read(self, path: str) -> bytes | None:
        data: bytes | None = self._facts.probe("read", os.path.join(self._top, path))
        return data

    def regular_packages(self) -> Iterable[str]:
        for inside in ("", *SOURCE_FOLDERS):
            folder = os.path.join(self._top, inside)
            for name in self._facts.probe("listing", folder):
                if name.endswith("/") and self._facts.probe("exists", os.path.join(folder, name, "__init__.py")):
                    yield name.removesuffix("/")

    def recorded_version(self) -> Version:
        try:
            return of_metadata(self._top, self._facts) or self._tagged()
        except (NoVersion, GitError):
            if installed := self._of_editable_install():
                return installed
            raise

    def _tagged(self) -> Version:
        if not self._facts.probe("exists", os.path.join(self._top, ".git")):
            raise _unstated()
        repository = Repository(self._top)
        # git passes over a .git that is no repository, and answers for one further up.
        if repository.ask("rev-parse", "--show-prefix"):
            raise self.inside_another("the repository")
        repository.watch_head_and_tags(self.package, self._facts)
        is_tracked = repository.run("ls-tree", "HEAD", "--", os.path.relpath(self._location, self._top))
        if not is_tracked and repository.run("ls-tree", "HEAD"):
            raise self.inside_another("the repository")
        return repository.version_at("HEAD", self.package)

    def _of_editable_install(self) -> Version | None:
        for folder in self._facts.probe("installed"):
            try:
                url = json.loads(self._facts.probe("read", os.path.join(folder, "direct_url.json")) or b"")["url"]
                origin = unquote(urlsplit(url).path)
            except (ValueError, KeyError, TypeError, AttributeError):
                continue
            if url.startswith("file:") and os.path.realpath(origin) == os.path.realpath(self._top):
                return of_metadata(folder, self._facts)
        return None
