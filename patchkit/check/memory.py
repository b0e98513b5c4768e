"""The findings of earlier runs of `check`, kept under a digest of all that they depend on."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec

import patchkit
from patchkit.check.plugin import Plugin
from patchkit.errors import InputError
from patchkit.hook import cache
from patchkit.hook.file_facts import digest, digest_of, read
from patchkit.manifests.loading import Patch
from patchkit.output.findings import Finding
from patchkit.prune import ownership
from patchkit.surface.tree import FolderTree, Tree
from patchkit.surface.world import Given

_KEPT = 32  # the latest runs


def remembered(
    paths: list[str], new: Given, old: Given | None, patches: Sequence[Patch], compute: Callable[[], list[Finding]]
) -> list[Finding]:
    def key() -> str:
        plugin = Plugin(paths, {*new.packages, *(old.packages if old else ())})
        own = FolderTree("patchkit", os.path.dirname(patchkit.__file__))
        return digest_of(
            (
                [[_contents(world.tree(each), True) for each in world.packages] for world in (new, old or Given())],
                [plugin.files, *map(_contents, plugin.trees.values())],
                [(each.id, [clause.text for clause in each.when], repr(each.entry)) for each in patches],
                [sys.version, [digest(own.read(path)) for path in own.files()]],
            )
        )

    folder = os.path.join(cache.user_folder(), "checks")
    try:
        before = key() if cache.trusted(cache.user_folder()) else None
    except (OSError, InputError):
        before = None  # a file that cannot be read, which `check` may never need
    if before is None:
        return compute()
    with contextlib.suppress(msgspec.DecodeError):
        return msgspec.json.decode(read(os.path.join(folder, before)) or b"", type=list[Finding])
    found = compute()
    with contextlib.suppress(OSError, InputError, UnicodeError):
        if key() == before:  # or a file changed meanwhile
            cache.make_folder(folder)
            cache.write(os.path.join(folder, before), msgspec.json.encode(found))
            ours = [path for path in Path(folder).iterdir() if ownership.own_paths("checks", path)]
            for path in sorted(ours, key=os.path.getmtime)[:-_KEPT]:
                path.unlink()
    return found


def _contents(tree: Tree | None, by_stamp: bool = False) -> object:
    """A stamp spares reading a file, but changes when it is saved unchanged."""
    assert tree
    marks = {path: tree.digest(path) or (by_stamp and tree.stamp(path)) for path in tree.files()}
    tree.prefetch([path for path, mark in marks.items() if not mark])
    digests = [mark or digest(tree.read(path)) for path, mark in marks.items()]
    return tree.label, str(tree.version), list(_listings(tree, "")), digests


def _listings(tree: Tree, folder: str) -> Iterator[tuple[str, list[str]]]:
    yield folder, (names := sorted(tree.listing(folder)))
    for name in names:
        if name.endswith("/") and name[:-1].isidentifier() and folder.count("/") < 32:
            yield from _listings(tree, f"{folder}/{name[:-1]}".lstrip("/"))
