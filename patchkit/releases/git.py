"""Trees of a git revision, read from the repository's objects with no checkout."""

from __future__ import annotations

import functools
import io
import os
import subprocess
from collections.abc import Collection, Iterable

from packaging.version import Version

from patchkit.errors import InputError
from patchkit.releases import layout, limits
from patchkit.surface import versions
from patchkit.surface.tree import Tree


def _git(folder: str, *arguments: str, given: bytes = b"") -> bytes | None:
    # In a git hook these name the repository that is being committed to, and would override -C.
    hidden = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], input=given, capture_output=True, env=env)
    except OSError as error:
        raise InputError(f"git cannot be run: {error.strerror}", "install git, or give a folder") from None
    return None if done.returncode else done.stdout


class GitTree(layout.ReleaseTree):
    def __init__(self, package: str, label: str, folder: str, commit: str, blobs: dict[str, str], root: str) -> None:
        super().__init__(package, layout.below(root, blobs), label, None)
        self._folder, self._commit, self._blobs, self._root = folder, commit, blobs, root
        self._held: dict[str, bytes] = {}

    @functools.cached_property
    def version(self) -> Version | None:
        stated = _git(self._folder, "cat-file", "blob", f"{self._commit}:./version.txt")
        return versions.in_code(self) or versions.parse(stated) or versions.nearest_tag(self._folder, self._commit)

    def read(self, path: str) -> bytes:
        self.prefetch([path])
        if path not in self._held:
            raise self.missing(path)
        return self._held[path]

    def prefetch(self, paths: Iterable[str]) -> None:
        missing = [path for path in paths if path not in self._held and self._root + path in self._blobs]
        if missing:
            names = "".join(f"{self._blobs[self._root + path]}\n" for path in missing)
            output = io.BytesIO(_git(self._folder, "cat-file", "--batch", given=names.encode()) or b"")
            for path in missing:
                header = output.readline().split()
                if len(header) == 3:
                    limits.check(f"{path} in {self.label}", int(header[2]), limits.FILE)
                    self._held[path] = output.read(int(header[2]) + 1)[:-1]


def trees(text: str, packages: Collection[str]) -> list[Tree]:
    given = os.path.expanduser(text.removeprefix("git+"))
    # Both a folder and a revision (HEAD@{1}) may hold an @.
    splits = [(given[:at], given[at + 1 :]) for at, each in enumerate(given) if each == "@"]
    folder, revision = next((split for split in reversed(splits) if os.path.isdir(split[0])), ("", ""))
    if not revision or revision.startswith("-"):
        raise InputError(f"`{text}` does not name a folder and a revision", "write git+FOLDER@REVISION")
    if _git(folder, "rev-parse", "--git-dir") is None:
        raise InputError(f"{folder} is not a git repository that can be read", f"see what `git -C {folder} log` says")
    commit = (_git(folder, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}") or b"").decode().strip()
    if not commit:
        raise InputError(f"{folder} has no revision `{revision}`", f"check it, or run `git -C {folder} fetch --tags`")
    entries = [os.fsdecode(row).partition("\t") for row in (_git(folder, "ls-tree", "-rz", commit) or b"").split(b"\0")]
    blobs = {path: facts.split()[2] for facts, _, path in entries if facts.startswith("100") and layout.is_plain(path)}
    found = layout.packages_in(blobs)
    chosen = layout.choose(found, packages, os.path.basename(os.path.abspath(folder)), text)
    return [GitTree(package, text, folder, commit, blobs, found[package].root) for package in chosen]
