"""Asking git about a repository: running it safely, and the version that tags give a commit."""

from __future__ import annotations

import os
import re
import shlex
import subprocess

from packaging.version import InvalidVersion, Version

from patchkit.hook.file_facts import FileFacts

# In a hook these describe the repository that is being committed to, and would override -C.
_OF_ANOTHER_REPOSITORY = (
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NAMESPACE",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
)
# A partial clone fetches whatever it lacks, unasked. The second variable stops a git that is too
# old to know the first.
_NO_FETCHING = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}


class GitError(Exception):
    """git cannot be run, or has failed. The message is its own first line."""


class NoVersion(Exception):
    """Why the version of some code is not known."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy


class Repository:
    """A git repository on disk, which is only read."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def run(self, *arguments: str, given: bytes = b"", may_fetch: bool = False) -> bytes:
        """Return what a git command prints, with `given` as its input. Raises GitError."""
        env = dict(os.environ)
        for name in _OF_ANOTHER_REPOSITORY:
            env.pop(name, None)
        if not may_fetch:
            env |= _NO_FETCHING
        command = ["git", "-C", self.folder, *arguments]
        try:
            done = subprocess.run(command, input=given, capture_output=True, env=env)
        except OSError as error:
            raise GitError(f"git cannot be run: {error.strerror}") from None
        if done.returncode:
            raise GitError(os.fsdecode(done.stderr).partition("\n")[0].removeprefix("fatal: "))
        return done.stdout

    def ask(self, *arguments: str) -> str:
        """Do as `run`, and return text without the final newline."""
        return os.fsdecode(self.run(*arguments)).removesuffix("\n")

    def command(self, words: str) -> str:
        """Return a git command for the user to type."""
        return f"git -C {shlex.quote(self.folder)} {words}"

    @property
    def is_shallow(self) -> bool:
        return self.ask("rev-parse", "--is-shallow-repository") == "true"

    def fetching_tags(self) -> str:
        """Return the command that fetches the tags, and in a shallow clone the history too."""
        return self.command("fetch --unshallow --tags" if self.is_shallow else "fetch --tags")

    def version_at(self, revision: str, package: str) -> Version:
        """Return the version that setuptools_scm gives a commit. Raises NoVersion or GitError.

        Tags that are no versions of `package` do not count.
        """
        names = self.ask("for-each-ref", "--format=%(refname:strip=2)", "refs/tags").splitlines()
        matches = [f"--match={name}" for name in names if tag_version(name, package)]
        if not matches:
            raise self._untagged()
        options = ("--tags", "--long", "--always", "--abbrev=40")
        described = self.ask("describe", *options, *matches, revision)
        if "-" not in described:
            raise self._untagged()
        name, distance, commit = described.rsplit("-", 2)
        # git describes by the name inside an annotated tag, which a renamed tag no longer has.
        version = tag_version(name, package)
        if version is None:
            raise self._untagged()
        return after_tag(version, int(distance), commit[:10])

    def _untagged(self) -> NoVersion:
        kind = "a shallow clone" if self.is_shallow else "a repository"
        return NoVersion(
            f"{self.folder} is {kind} with no version tag at or before this commit",
            f"run `{self.fetching_tags()}`; a fork may need upstream's URL after that",
        )

    def watch_head_and_tags(self, package: str, facts: FileFacts) -> None:
        """Read every file that `version_at("HEAD")` rests on, so that a plan notices a change."""
        # A worktree and a submodule have a file in place of .git, and worktrees share their tags.
        if os.path.isfile(pointer := os.path.join(self.folder, ".git")):
            facts.probe("read", pointer)
        own = self.ask("rev-parse", "--absolute-git-dir")
        shared = os.path.join(self.folder, self.ask("rev-parse", "--git-common-dir"))
        head = facts.probe("read", os.path.join(own, "HEAD"))
        followed = set()
        while head and head.startswith(b"ref: ") and head not in followed:
            followed.add(head)
            branch = os.fsdecode(head.removeprefix(b"ref: ").strip())
            head = facts.probe("read", os.path.join(shared, branch))
        for name in ("packed-refs", "shallow"):
            facts.probe("read", os.path.join(shared, name))
        if os.path.isdir(os.path.join(shared, "reftable")):
            for folder in (own, shared):
                facts.probe("read", os.path.join(folder, "reftable", "tables.list"))
        tags = os.path.join(shared, "refs", "tags")
        for name in facts.probe("listing", tags):
            if tag_version(name, package):
                facts.probe("read", os.path.join(tags, name))


def tag_version(name: str, package: str) -> Version | None:
    """Return the version in a tag such as `v1.2`, `1.2`, `release-1.2` or `PACKAGE-1.2`.

    A tag with another prefix gives None, since it may be of another project.
    """
    own_name = package.replace("_", "[-_]")
    try:
        return Version(re.sub(rf"(?i)^(release|{own_name})-", "", name))
    except InvalidVersion:
        return None


def after_tag(tag: Version, distance: int, commit: str) -> Version:
    """Return the version of a commit that is `distance` commits after a tag.

    Three commits after 1.2.0 make 1.2.1.dev3, and after 1.2.0rc1 they make 1.2.0rc2.dev3.
    """
    if not distance:
        return tag
    if tag.dev is None:
        start = tag.public.rstrip("0123456789")
        upcoming = f"{start}{int(tag.public.removeprefix(start)) + 1}"
    else:
        upcoming = tag.public.rpartition(".dev")[0]
    local = f"{tag.local}.{commit}" if tag.local else commit
    return Version(f"{upcoming}.dev{(tag.dev or 0) + distance}+{local}")
