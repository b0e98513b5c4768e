"""The findings of earlier runs of `check`, kept under a digest of all that they depend on."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

import patchkit
from patchkit.check.types import checker
from patchkit.errors import InputError
from patchkit.hook import cache
from patchkit.hook.digests import digest, digest_of
from patchkit.hook.disk import read
from patchkit.output.findings import BlamedFinding, Finding
from patchkit.patches.patch import Patch
from patchkit.plugin.files import Plugin
from patchkit.prune import ownership
from patchkit.surface.tree import FolderTree, Tree
from patchkit.surface.world import GivenWorld

_Kind = TypeVar("_Kind", bound=Finding)
_KEPT = 32  # the latest runs
_MAX_DEPTH = 32  # of folders, which a link could make endless


def remembered(
    plugin: Plugin,
    new: GivenWorld,
    old: GivenWorld | None,
    patches: Sequence[Patch],
    compute: Callable[[], list[Finding]],
) -> list[Finding]:
    """Return the findings of an earlier run on the same inputs, or else compute and keep them."""

    def findings_and_worth() -> tuple[list[Finding], bool]:
        findings = compute()
        # Where the type checker failed, the next run may fare better.
        return findings, all(finding.code != checker.NO_TYPE_CHECKER for finding in findings)

    return _remembered(lambda: _key(plugin, new, old, patches), list[Finding], findings_and_worth)


def remembered_blame(
    plugin: Plugin,
    new: GivenWorld,
    old: GivenWorld,
    patches: Sequence[Patch],
    question: str,
    compute: Callable[[], tuple[list[BlamedFinding], bool]],
) -> list[BlamedFinding]:
    """Do the same for --blame. `question` spells the findings and the history that is searched.

    `compute` also returns whether its answer is worth keeping.
    """

    def key() -> str:
        return digest_of((_key(plugin, new, old, patches), question))

    return _remembered(key, list[BlamedFinding], compute)


def _remembered(
    key_now: Callable[[], str],
    kind: type[list[_Kind]],
    compute: Callable[[], tuple[list[_Kind], bool]],
) -> list[_Kind]:
    try:
        key = key_now() if cache.trusted(cache.user_folder()) else None
    except (OSError, InputError):
        key = None  # a file that cannot be read, which `check` may never need
    if key is None:
        return compute()[0]
    path = Path(cache.user_folder(), "checks", key)
    with contextlib.suppress(msgspec.DecodeError):
        return msgspec.json.decode(read(str(path)) or b"", type=kind)
    findings, is_lasting = compute()
    with contextlib.suppress(OSError, InputError, UnicodeError):
        if is_lasting and key_now() == key:  # or a release's file changed meanwhile
            _store(path, findings)
    return findings


def _store(path: Path, findings: Sequence[Finding]) -> None:
    cache.make_folder(str(path.parent))
    cache.write(str(path), msgspec.json.encode(findings))
    runs = [run for run in path.parent.iterdir() if ownership.own_paths("checks", run)]
    for run in sorted(runs, key=os.path.getmtime)[:-_KEPT]:
        run.unlink()


def _key(plugin: Plugin, new: GivenWorld, old: GivenWorld | None, patches: Sequence[Patch]) -> str:
    """The plugin's files keep the bytes that are digested here, and are checked as those."""
    files = [(file.path, file.module, file.is_given, digest(file.read())) for file in plugin.files]
    releases = [_contents(new), _contents(old or GivenWorld())]
    manifests = [
        (patch.id, [clause.text for clause in patch.when], repr(patch.entry), patch.digest)
        for patch in patches
    ]
    own_tree = FolderTree("patchkit", os.path.dirname(patchkit.__file__))
    own_code = [digest(own_tree.read(path)) for path in own_tree.files()]
    return digest_of((files, releases, manifests, sys.version, checker.version(), own_code))


def _contents(world: GivenWorld) -> list[object]:
    """Return what changes whenever one of a world's trees does."""
    contents: list[object] = []
    for tree in filter(None, map(world.tree, world.packages)):
        # A recorded digest or a stamp spares reading the file.
        marks = {path: tree.digest(path) or tree.stamp(path) for path in tree.files()}
        tree.prefetch([path for path, mark in marks.items() if not mark])
        digests = [mark or digest(tree.read(path)) for path, mark in marks.items()]
        contents.append((tree.label, str(tree.version), list(_listings(tree, "")), digests))
    return contents


def _listings(tree: Tree, folder: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each folder's entries, since a compiled module or a data file may matter too."""
    names = sorted(tree.listing(folder))
    yield folder, names
    for name in names:
        if name.endswith("/") and name[:-1].isidentifier() and folder.count("/") < _MAX_DEPTH:
            yield from _listings(tree, f"{folder}/{name[:-1]}".lstrip("/"))
