"""What a whole fork changes in a release, found by comparing all their files."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from patchkit.adopt import byproducts
from patchkit.adopt.drafts import ChangedFile, Omission, Omitted
from patchkit.errors import InputError
from patchkit.releases.projects import InProject
from patchkit.surface.tree import Tree, recorded_digest
from patchkit.surface.world import World

_MAX_DEPTH = 32  # ends a circle of symbolic links in an installed package
_BUILT = "a build makes it"
_VERSION = "the version stays upstream's"


def changes(fork: list[Tree], world: World) -> tuple[list[ChangedFile], list[Omission]]:
    """Return the files in which a fork's packages differ from the world's, and those left out."""
    files, omissions = [], []
    for tree in fork:
        release = world.tree(tree.package)
        if release is None:
            reason = "it is outside the packages at hand"
            omissions.append(Omission(f"{tree.package}/", reason, is_loss=False))
            continue
        comparison = _ForkedPackage(tree, release)
        files += comparison.changed_files()
        omissions += comparison.omissions
    return files, omissions


class _ForkedPackage:
    """One package of a fork, beside upstream's."""

    def __init__(self, fork: Tree, release: Tree) -> None:
        self._fork = fork
        self._release = release
        self._project = fork if isinstance(fork, InProject) else InProject()
        self._links = self._project.links()
        self._their_links = release.links() if isinstance(release, InProject) else {}
        self.omissions: list[Omission] = []

    def changed_files(self) -> list[ChangedFile]:
        paths = self._differing_paths()
        # A file that is under version control, or that an archive ships, is meant to be there.
        untracked = self._project.untracked()
        doubtful = [path for path in paths if path in untracked or not self._is_in_fork(path)]
        built = self._project.ignored(doubtful)
        readable = [path for path in paths if not byproducts.is_compiled(path)]
        for tree in (self._fork, self._release):
            tree.prefetch(filter(tree.has, readable))

        files = []
        for path in paths:
            try:
                self._require_real_change(path, path in built)
                if changed := self._changed_file(path):
                    files.append(changed)
            except Omitted as omitted:
                self.omissions.append(omitted.omission)
        return files

    def _is_in_fork(self, path: str) -> bool:
        return self._fork.has(path) or path in self._links

    def _differing_paths(self) -> list[str]:
        own = set(_all_files(self._fork, self._links))
        theirs = set(_all_files(self._release, self._their_links))
        shared = sorted(own & theirs)
        for tree in (self._fork, self._release):
            tree.prefetch(path for path in shared if not tree.digest(path))
        changed = {path for path in shared if self._differs(path)}
        linked = self._links.keys() | self._their_links.keys()
        changed |= {path for path in linked if not self._is_alike_despite_link(path)}
        return sorted(changed | ((own ^ theirs) - linked))

    def _differs(self, path: str) -> bool:
        return _digest(self._fork, path) != _digest(self._release, path)

    def _is_alike_despite_link(self, path: str) -> bool:
        """Both have the same link, or a build has put the linked file in a link's place."""
        own, theirs = self._links.get(path), self._their_links.get(path)
        if own == theirs:
            return True
        if "" in (own, theirs) or not (self._fork.has(path) and self._release.has(path)):
            return False
        try:
            return not self._differs(path)
        except InputError:
            return False  # the link leads nowhere

    def _require_real_change(self, path: str, is_ignored: bool) -> None:
        """Raise `Omitted` for a difference that is no change of the fork's, or cannot be had."""
        if byproducts.is_leftover(path, self._fork.has(path) and self._release.has(path)):
            raise Omitted(path, "it is a tool's leftover", is_loss=False)
        if is_ignored:
            raise Omitted(path, "the fork's .gitignore says that a build makes it", is_loss=False)
        if path in self._links:
            raise Omitted(path, "it is a link, or no regular file")
        if byproducts.is_compiled(path):
            if not self._fork.has(path):
                raise Omitted(path, _BUILT, is_loss=False)
            raise Omitted(path, "it is compiled; if the fork needs it, write a `file` patch for it")

    def _changed_file(self, path: str) -> ChangedFile | None:
        content = self._fork.read(path) if self._fork.has(path) else None
        is_released = self._release.has(path) and path not in self._their_links
        upstream = self._release.read(path) if is_released else None
        versions = [version for version in (content, upstream) if version is not None]
        if versions and all(byproducts.is_version_file(path, version) for version in versions):
            raise Omitted(path, _VERSION, is_loss=False)
        if content is not None and upstream is not None:
            unversioned = byproducts.with_upstreams_version(path, content, upstream)
            if unversioned != content:
                self.omissions.append(Omission(f"{path}'s version", _VERSION, is_loss=False))
                content = unversioned
        return None if versions and content == upstream else ChangedFile(path, content)


def _all_files(tree: Tree, links: Collection[str], folder: str = "") -> Iterator[str]:
    for name in tree.listing(folder):
        path = f"{folder}/{name}".strip("/")
        if path in links:
            continue
        if not name.endswith("/"):
            yield path
        elif path.count("/") < _MAX_DEPTH:
            yield from _all_files(tree, links, path)


def _digest(tree: Tree, path: str) -> str:
    return tree.digest(path) or recorded_digest(tree.read(path))
