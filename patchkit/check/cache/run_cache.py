"""What `check` keeps between runs, each part under a digest of all that it depends on.

The answers about two releases serve any plugin. A plugin's results serve while its list of files
and its manifests stay the same, and `memory` works out which of them an edit has spoilt.
"""

from __future__ import annotations

import contextlib
import functools
import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import patchkit
from patchkit.catalogue import settings
from patchkit.check.cache.memory import Memory
from patchkit.check.types import checker
from patchkit.errors import InputError
from patchkit.hook import cache
from patchkit.hook.digests import digest, digest_of
from patchkit.hook.disk import read
from patchkit.output.findings import BlamedFinding
from patchkit.patches.patch import Patch
from patchkit.plugin.files import Plugin
from patchkit.prune import ownership
from patchkit.surface.tree import FolderTree, Tree
from patchkit.surface.world import GivenWorld

_Made = TypeVar("_Made")
_KEPT = 32  # the latest entries
_MAX_DEPTH = 32  # of folders, which a link could make endless
_UNREADABLE = (OSError, InputError)  # a file that the digests need, and `check` may never


@contextlib.contextmanager
def remembered(
    plugin: Plugin, new: GivenWorld, old: GivenWorld | None, patches: Sequence[Patch]
) -> Iterator[tuple[Memory, dict[object, Any]]]:
    """Give what earlier runs learnt of the plugin and of the releases, and keep what is added."""
    releases = _key_or_none(lambda: _of_releases(new, old))
    key = releases and _key_or_none(lambda: _of_plugin(releases, plugin, patches))
    if not releases or not key:
        yield Memory(plugin), {}
        return
    plugin.watches_bodies = True
    memory, answers = Memory(plugin, _load(key)), _load(releases) or {}
    answered_before = len(answers)
    yield memory, answers
    if memory.has_learnt and _are_unchanged(new, old):
        _store(key, memory.snapshot())
        if len(answers) > answered_before:
            _store(releases, answers)


def remembered_blame(
    plugin: Plugin,
    new: GivenWorld,
    old: GivenWorld,
    patches: Sequence[Patch],
    question: str,
    compute: Callable[[], tuple[list[BlamedFinding], bool]],
) -> list[BlamedFinding]:
    """Return an earlier answer of --blame. `question` spells the findings and the history.

    `compute` also returns whether its answer is worth keeping.
    """

    def make_key() -> str:
        contents = [digest(file.read()) for file in plugin.files]
        return digest_of((_of_plugin(_of_releases(new, old), plugin, patches), contents, question))

    key = _key_or_none(make_key)
    findings: list[BlamedFinding] | None = _load(key) if key else None
    if findings is None:
        findings, is_lasting = compute()
        if key and is_lasting and _are_unchanged(new, old):
            _store(key, findings)
    return findings


def kept(tree: Tree, make: Callable[[Tree], _Made]) -> _Made:
    """Return `make(tree)`, which is made once for all runs on a tree of the same content."""
    key = _key_or_none(lambda: digest_of((_own_code(), tree.derived(_contents), make.__qualname__)))
    made: _Made | None = _load(key) if key else None
    if made is None:
        made = make(tree)
        if key and _is_unchanged(tree):
            _store(key, made)
    return made


# The files


def _load(key: str) -> Any:
    """Return None for an entry that is absent or damaged. The folder is one that is trusted."""
    path = os.path.join(cache.user_folder(), "checks", key)
    checksum, _, body = (read(path) or b"").removeprefix(ownership.CHECK_MARK).partition(b"\n")
    if checksum != digest(body).encode():
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # what is used is not evicted
    return pickle.loads(body)


def _store(key: str, value: object) -> None:
    folder = Path(cache.user_folder(), "checks")
    body = pickle.dumps(value)
    with contextlib.suppress(OSError):
        cache.make_folder(str(folder))
        cache.write(str(folder / key), ownership.CHECK_MARK + digest(body).encode() + b"\n" + body)
        entries = [entry for entry in folder.iterdir() if ownership.own_paths("checks", entry)]
        for entry in sorted(entries, key=os.path.getmtime)[:-_KEPT]:
            entry.unlink()


# The keys


def _key_or_none(make_key: Callable[[], str]) -> str | None:
    with contextlib.suppress(*_UNREADABLE):
        return make_key() if cache.trusted(cache.user_folder()) else None
    return None


def _of_plugin(releases: str, plugin: Plugin, patches: Sequence[Patch]) -> str:
    """Each file is read here, and keeps those bytes."""
    for file in plugin.files:
        file.read()
    files = [(file.path, file.module, file.is_given) for file in plugin.files]
    manifests = [
        (patch.id, [clause.text for clause in patch.when], repr(patch.entry), patch.digest)
        for patch in patches
    ]
    return digest_of((releases, files, manifests, checker.version()))


def _of_releases(new: GivenWorld, old: GivenWorld | None) -> str:
    contents = [[tree.derived(_contents) for tree in _trees(world)] for world in (new, old)]
    return digest_of((_own_code(), contents))


@functools.cache
def _own_code() -> str:
    tree = FolderTree("patchkit", os.path.dirname(patchkit.__file__))
    code = [digest(tree.read(path)) for path in tree.files()]
    data = [read(path) for package in settings.packages() for path in settings.files_of(package)]
    return digest_of((sys.version, code, [digest(content or b"") for content in data]))


def _trees(world: GivenWorld | None) -> list[Tree]:
    return list(filter(None, map(world.tree, sorted(world.packages)))) if world else []


def _are_unchanged(new: GivenWorld, old: GivenWorld | None) -> bool:
    return all(map(_is_unchanged, _trees(new) + _trees(old)))


def _is_unchanged(tree: Tree) -> bool:
    """Whether no file of a release was written to while the work went on."""
    with contextlib.suppress(*_UNREADABLE):
        at_first = tree.derived(_marks)
        # A file that was too new for a stamp is read again, though it may have one by now.
        marks = {path: at_first.get(path) and mark for path, mark in _marks(tree).items()}
        return _digest_with(marks, tree) == tree.derived(_contents)
    return False


def _contents(tree: Tree) -> str:
    """Return what changes whenever a tree does."""
    return _digest_with(tree.derived(_marks), tree)


def _marks(tree: Tree) -> dict[str, object]:
    """Return each file's recorded digest or its stamp, if it has one. That spares a reading."""
    return {path: tree.digest(path) or tree.stamp(path) for path in tree.files()}


def _digest_with(marks: dict[str, object], tree: Tree) -> str:
    tree.prefetch([path for path, mark in marks.items() if not mark])
    digests = [mark or digest(tree.read(path)) for path, mark in marks.items()]
    return digest_of((tree.label, str(tree.version), list(_listings(tree, "")), digests))


def _listings(tree: Tree, folder: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each folder's entries, since a compiled module or a data file may matter too."""
    names = sorted(tree.listing(folder))
    yield folder, names
    for name in names:
        if name.endswith("/") and name[:-1].isidentifier() and folder.count("/") < _MAX_DEPTH:
            yield from _listings(tree, f"{folder}/{name[:-1]}".lstrip("/"))
