"""`lint --accept`: recording the code that each patch fits in the lock file beside its manifest."""

from __future__ import annotations

import os

from patchkit import engine
from patchkit.engine import rendering
from patchkit.errors import InputError
from patchkit.hook.disk import read
from patchkit.manifests import discovery, lock
from patchkit.manifests.loading import Patch
from patchkit.rewrites.changes import Broken
from patchkit.rewrites.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.tree import PatchedTree
from patchkit.surface.world import GivenWorld
from patchkit.user_files import write_all


def record(entries: dict[Patch, lock.Entry], result: engine.Result) -> None:
    for patch, rewrite in result.rewrites.items():
        entry = entries.setdefault(patch, lock.Entry())
        entry.patch = patch.digest
        version = result.context.surface.world.version(patch.target.package)
        before = lock.fingerprint(rewrite.rests_on)
        for table, prints in ((entry.known, {before}), (entry.patched, _results(patch, result) - {before})):
            for each in prints:
                table[each] = sorted({*table.get(each, ()), *([version.public] if version else ())})


def _results(patch: Patch, result: engine.Result) -> set[str]:
    """What the target would be if upstream took this patch alone, or all of them."""
    if patch.verb != "edit" and not (patch.verb == "replace" and patch.entry.code):
        return set()
    follows = patch.verb == "edit"
    module = result.context.site(patch, follows).module
    own: rendering.Authored = [(patch, each) for each in result.rewrites[patch].changes if each.module == module.name]
    files = [rendering.render(result.context, module.name, own, False)]
    files += [file for file in result.files if file.module == module.name and len(file.patches) > 1]
    prints = set()
    for file in files:
        surface = Surface(GivenWorld(PatchedTree(module.tree, {file.path: file.content})))
        try:
            prints.add(lock.fingerprint(list(Context(surface, result.rewrites).site(patch, follows).nodes)))
        except Broken:
            continue  # the edit renames or removes its own target
    return prints


def write(manifests: discovery.Manifests, entries: dict[Patch, lock.Entry]) -> list[str]:
    """Returns the files that changed. Entries of other manifests in the same folder stay."""
    locks: dict[str, lock.Lock] = {}
    spellings: dict[str, str] = {}  # two manifests may reach one lock file by different paths
    for file in manifests.files:
        if not os.path.abspath(file).startswith(discovery.BUILTIN + os.sep):
            path = os.path.normpath(lock.path_for(file))
            path = spellings.setdefault(os.path.realpath(path), path)
            own = {patch.name: entry for patch, entry in entries.items() if patch.file == file}
            locks.setdefault(path, lock.parse(read(path), path)).manifests[os.path.basename(file)] = own
    rendered = {path: lock.render(content) for path, content in locks.items()}
    changed = {path: data for path, data in rendered.items() if read(path) != data}
    try:
        write_all(changed)
    except OSError as error:
        remedy = "check the permissions of the file and its folder"
        raise InputError(f"cannot write: {error.strerror}", remedy, error.filename) from None
    return list(changed)
