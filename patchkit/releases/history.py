"""The releases on an index, or the commits of a repository, that lead from one tree to another."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from patchkit.errors import InputError
from patchkit.releases import git, index_settings, published, selection
from patchkit.releases.index import IndexProject
from patchkit.releases.layout import ReleaseTree
from patchkit.releases.store import ReleaseStore
from patchkit.surface import versions
from patchkit.surface.repositories import GitError, tag_version
from patchkit.surface.tree import Tree


class NoHistory(Exception):
    """Why nothing is known to lie between two trees, and what would help."""


class History(ABC):
    """A package's states, oldest first. The last is the new tree's, and there are at least two."""

    steps: list[str]  # each a pinned requirement, or a commit's id
    start: str  # how messages name the first step

    @abstractmethod
    def open(self, step: str) -> Tree:
        """Raises InputError if it cannot be read."""

    def describe(self, step: str) -> str:
        return step


def between(old: Tree, new: Tree, offline: bool) -> History:
    """Raises NoHistory, or InputError if the index cannot be asked."""
    if isinstance(new, git.GitTree) and (isinstance(old, git.GitTree) or _project_of(old)):
        try:
            return _Commits(old, new, offline)
        except GitError as error:
            raise NoHistory(f"git cannot list the commits of {new.label}: {error}") from None
    if (project := _project_of(new)) and project == _project_of(old):
        return _Releases(project, old, new, offline)
    raise NoHistory(
        "there is no history between the two sources; "
        "give --from and --against as NAME==VERSION of one project, or as git+FOLDER@REVISION"
    )


def _project_of(tree: Tree) -> str | None:
    """Return the name on the index, if that is where a tree is from."""
    name, _, version = tree.label.partition("==")
    is_published = isinstance(tree, ReleaseTree) and not isinstance(tree, git.GitTree)
    if is_published and versions.parse(version) and not os.path.exists(tree.label):
        return name
    return None


class _Releases(History):
    """Those that a range stands for: no yanked ones, and pre-releases only as pip would."""

    def __init__(self, name: str, old: Tree, new: Tree, offline: bool) -> None:
        assert old.version and new.version
        first, last = Version(old.version.public), Version(new.version.public)
        if first >= last:
            raise NoHistory(f"{old.label} is not older than {new.label}")
        self._name, self._package, self._offline = name, new.package, offline
        project = IndexProject(name, index_settings.load(offline), ReleaseStore())
        wanted = SpecifierSet(f">={first},<={last}")
        listed = project.links(cached=project.settings.offline)
        if not listed:
            raise NoHistory(f"the list of {name}'s releases is not at hand; run it online once")
        links = selection.choose(listed, wanted, index_settings.prereleases(name))
        inner = [link.version for link in links if first < Version(link.version.public) < last]
        self.steps = [old.label, *(f"{name}=={version}" for version in inner), new.label]
        self.start = old.label

    def open(self, step: str) -> Tree:
        pin = step.removeprefix(self._name)
        return _own(published.trees(self._name, pin, [self._package], self._offline), self._package)


class _Commits(History):
    """The new commit's first parents, back to one that the old has too. A merge is one step."""

    def __init__(self, old: Tree, new: git.GitTree, offline: bool) -> None:
        self._new, self._offline = new, offline
        self._repository = repository = new.revision.repository
        first, last = self._commit_of(old), new.revision.commit
        rows = repository.ask("rev-list", "--first-parent", "--parents", f"{first}..{last}", "--")
        commits = [row.split() for row in reversed(rows.splitlines())]  # each with its parents
        if not commits:
            raise NoHistory(f"{new.label} has no commit that {old.label} lacks")
        if len(commits[0]) < 2:
            cause = f"{old.label} and {new.label} have no commit in common"
            if repository.is_shallow:
                cause += f" in this shallow clone; run `{repository.fetching_tags()}`"
            raise NoHistory(cause)
        self.steps = [commits[0][1], *(commit for commit, *_ in commits)]
        self.start = old.label
        if self.steps[0] != first:
            self.start = f"{self.steps[0]}, where the two histories part"

    def _commit_of(self, old: Tree) -> str:
        """Return the old tree's commit. For a published release, that is its tag."""
        repository = self._repository
        if isinstance(old, git.GitTree):
            names = [old.revision.commit]
        else:
            tags = repository.ask("for-each-ref", "--format=%(refname:strip=2)", "refs/tags")
            names = [
                f"refs/tags/{tag}"
                for tag in tags.splitlines()
                if tag_version(tag, old.package) == old.version
            ]
        for name in names:
            try:
                return repository.ask("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")
            except GitError:
                continue
        raise NoHistory(
            f"{repository.folder} has no commit for {old.label}; run `{repository.fetching_tags()}`"
        )

    def open(self, step: str) -> Tree:
        package = self._new.package
        source = f"git+{self._repository.folder}@{step}"
        tree = _own(git.trees(source, [package], self._offline), package)
        # Or the first commit after a tag would be blamed for all code under a test of the version.
        tree.version = self._new.version
        return tree

    def describe(self, step: str) -> str:
        options = ("--max-count=1", "--encoding=UTF-8", "--format=%s")
        _, _, subject = self._repository.run("rev-list", *options, step, "--").partition(b"\n")
        return " ".join([step, *subject.decode(errors="replace").split()])


def _own(trees: list[Tree], package: str) -> Tree:
    for tree in trees:
        if tree.package == package:
            return tree
    raise InputError(f"it has no package {package}", "name another release")
