"""Trees of a git revision, read from the repository's objects with no checkout."""

from __future__ import annotations

import functools
import io
import os
from collections.abc import Collection, Iterable

from packaging.version import Version

from patchkit.errors import InputError
from patchkit.releases import index_settings, layout, limits
from patchkit.surface import versions
from patchkit.surface.repositories import GitError, Repository
from patchkit.surface.tree import Tree

_PROJECT_FILES = ("version.txt", "pyproject.toml", "setup.cfg", "setup.py")
_FILE_MODE, _SUBMODULE_MODE = "100", "160"  # as `git ls-tree` begins their lines
# What git itself runs for an object that a partial clone lacks. It moves no reference.
_FETCH = (
    *("-c", "fetch.negotiationAlgorithm=noop", "fetch", "--no-tags", "--no-write-fetch-head"),
    *("--no-auto-gc", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "--"),
)


class Revision:
    """The files of one commit, counted from the folder that the user named."""

    def __init__(self, repository: Repository, commit: str, label: str, offline: bool) -> None:
        self.repository = repository
        self.commit = commit
        self.label = label
        self._offline = offline
        self.blobs: dict[str, str] = {}  # path -> object id
        self.submodules: list[str] = []
        self.unread: dict[str, str] = {}  # what is not among the blobs: path -> object id
        # The paths to fetch along with the first that a partial clone lacks.
        self.wanted: list[str] = []
        self._held: dict[str, bytes] = {}
        self._absent = self._absent_objects()
        for row in self._listing().split(b"\0"):
            mode_type_and_id, _, path = os.fsdecode(row).partition("\t")
            if mode_type_and_id.startswith(_FILE_MODE) and layout.is_plain(path):
                self.blobs[path] = mode_type_and_id.split()[2]
            elif path:
                self.unread[path] = mode_type_and_id.split()[2]
            if mode_type_and_id.startswith(_SUBMODULE_MODE):
                self.submodules.append(path)

    def read(self, path: str) -> bytes | None:
        self.load([path])
        return self._held.get(path)

    def load(self, paths: Iterable[str]) -> None:
        """Read these files into memory, with one run of git."""
        unread = [path for path in paths if path in self.blobs and path not in self._held]
        if not unread:
            return
        if lacking := [path for path in unread if self.blobs[path] in self._absent]:
            needed = {self.blobs[path] for path in (*lacking, *self.wanted)}
            self._fetch(needed & self._absent, lacking[0])
        ids = "".join(f"{self.blobs[path]}\n" for path in unread)
        output = io.BytesIO(self._run("cat-file", "--batch", given=ids.encode()))
        for path in unread:
            header = output.readline().split()  # the id, the type and the size
            if len(header) != 3:
                raise self._damaged(f"its {path} is missing")
            size = int(header[2])
            limits.check(f"{path} in {self.label}", size, limits.FILE)
            self._held[path] = output.read(size + 1)[:-1]  # a newline follows

    def _run(self, *arguments: str, given: bytes = b"") -> bytes:
        try:
            return self.repository.run(*arguments, given=given)
        except GitError as error:
            raise self._damaged(str(error)) from None

    def _damaged(self, cause: str) -> InputError:
        remedy = f"see what `{self.repository.command('fsck')}` says"
        return InputError(f"git cannot read {self.label}: {cause}", remedy)

    def _listing(self) -> bytes:
        if self._absent:
            try:
                return self.repository.run("ls-tree", "-rz", self.commit)
            except GitError:  # a treeless clone
                self._fetch(self._absent, "the list of files")
        return self._run("ls-tree", "-rz", self.commit)

    @functools.cached_property
    def _remotes(self) -> list[str]:
        """The remotes that a partial clone may fetch objects from. Other clones have none."""
        remotes = []
        for setting in os.fsdecode(self._run("config", "--list", "-z")).split("\0"):
            key, _, value = setting.partition("\n")
            if key == "extensions.partialclone":
                remotes.append(value)
            elif key.startswith("remote.") and key.endswith(".promisor") and value != "false":
                remotes.append(key.removeprefix("remote.").removesuffix(".promisor"))
        return list(dict.fromkeys(remotes))

    def _absent_objects(self) -> set[str]:
        if not self._remotes:
            return set()
        options = ("--objects", "--no-walk", "--no-object-names", "--missing=print")
        listed = self._run("rev-list", *options, self.commit)
        return {line[1:] for line in listed.decode().splitlines() if line.startswith("?")}

    def _fetch(self, ids: set[str], what: str) -> None:
        lack = f"{self.repository.folder} is a partial clone that lacks {what} of {self.label}"
        if index_settings.load(self._offline).offline:
            raise InputError(f"{lack}, and patchkit is offline", index_settings.GO_ONLINE)
        listed_ids = "\n".join(sorted(ids)).encode()
        for remote in self._remotes:
            try:
                self.repository.run(*_FETCH, remote, given=listed_ids, may_fetch=True)
            except GitError:
                continue  # its message is not shown, since it may quote a URL with a credential
            self._absent = self._absent_objects()
            if not ids & self._absent:
                return
        remedy = f"see what `{self.repository.command('fetch')}` says"
        raise InputError(f"{lack}, and fetching failed", remedy)


class RevisionCheckout(versions.Checkout):
    """A revision's project files and tags, from which its version is worked out."""

    def __init__(self, package: str, revision: Revision) -> None:
        super().__init__(package)
        self._revision = revision

    def read(self, path: str) -> bytes | None:
        return self._revision.read(path)

    def regular_packages(self) -> Iterable[str]:
        places = layout.packages_in(self._revision.blobs)
        return [name for name, place in places.items() if place.is_regular]

    def recorded_version(self) -> Version:
        repository = self._revision.repository
        if repository.ask("rev-parse", "--show-prefix") not in layout.ROOTS:
            raise self.inside_another("the repository")
        return repository.version_at(self._revision.commit, self.package)


class GitTree(layout.ReleaseTree):
    def __init__(self, package: str, revision: Revision, root: str) -> None:
        super().__init__(package, layout.below(root, revision.blobs), revision.label, None)
        self.revision = revision
        self.root = root
        self.checkout = RevisionCheckout(package, revision)
        revision.wanted += [root + path for path in self.files()]

    def read(self, path: str) -> bytes:
        data = self.revision.read(self.root + path)
        if data is None:
            raise self.missing(path)
        return data

    def prefetch(self, paths: Iterable[str]) -> None:
        self.revision.load(self.root + path for path in paths)

    def project_file(self, path: str) -> bytes | None:
        return self.revision.read(path)

    def links(self) -> dict[str, str]:
        return self.in_package(self.revision.unread)


def trees(text: str, packages: Collection[str], offline: bool) -> list[Tree]:
    folder, name = _folder_and_revision(text)
    repository = Repository(folder)
    revision = Revision(repository, _commit(repository, name), text, offline)
    parent, package = os.path.split(os.path.realpath(folder))
    is_package = "__init__.py" in revision.blobs and package.isidentifier()
    if is_package and repository.ask("rev-parse", "--show-prefix"):
        revision = Revision(Repository(parent), revision.commit, text, offline)
        packages = [package]
    revision.wanted += [path for path in _PROJECT_FILES if path in revision.blobs]
    places = layout.packages_in(revision.blobs)
    if not places.keys() & set(packages):
        _refuse_submodule(revision, packages)
    chosen = layout.choose(places, packages, os.path.basename(os.path.abspath(folder)), text)
    return [GitTree(package, revision, places[package].root) for package in chosen]


def _folder_and_revision(text: str) -> tuple[str, str]:
    """Both may hold an @, as HEAD@{1} does, so the cut is at the last one that follows a folder."""
    given = os.path.expanduser(text.removeprefix("git+"))
    folder = given.rpartition("@")[0]
    while folder and not os.path.isdir(folder):
        folder = folder.rpartition("@")[0]
    name = given[len(folder) + 1 :]
    if not folder or not name or name.startswith("-"):
        cause = f"`{text}` does not name a folder and a revision"
        raise InputError(cause, "write git+FOLDER@REVISION")
    return folder, name


def _commit(repository: Repository, name: str) -> str:
    try:
        fetching = repository.fetching_tags()
    except GitError as error:
        cause = f"{repository.folder} is not a git repository that can be read: {error}"
        remedy = f"see what `{repository.command('log')}` says, or give a folder"
        raise InputError(cause, remedy) from None
    try:
        # Two steps, since `:/words` would take the suffix for part of its pattern.
        named = repository.ask("rev-parse", "--verify", "--quiet", name)
        return repository.ask("rev-parse", "--verify", "--quiet", f"{named}^{{commit}}")
    except GitError:
        cause = f"{repository.folder} has no revision `{name}`"
        remedy = f"check it, or run `{fetching}`; a remote's branch is origin/NAME"
        raise InputError(cause, remedy) from None


def _refuse_submodule(revision: Revision, packages: Collection[str]) -> None:
    """A submodule's files are in a repository of their own."""
    for path in revision.submodules:
        if path == "./" or os.path.basename(path) in packages:
            folder = os.path.normpath(os.path.join(revision.repository.folder, path))
            remedy = (
                "run `git submodule update --init`, "
                f"and give git+{folder}@REVISION with a revision of its own"
            )
            raise InputError(f"in {revision.label}, {folder} is a submodule", remedy)
