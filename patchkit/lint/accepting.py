"""`lint --accept`: recording the code that each patch fits in the lock file beside its manifest."""

from __future__ import annotations

import os
from collections.abc import Collection

from patchkit import engine
from patchkit.engine import rendering
from patchkit.errors import InputError
from patchkit.hook.disk import read
from patchkit.lint.grid import Column, run_engine
from patchkit.manifests import discovery, lock
from patchkit.patches.fingerprints import fingerprint
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.tree import PatchedTree
from patchkit.surface.world import GivenWorld
from patchkit.user_files import write_all


def accept(manifests: discovery.Manifests, columns: list[Column]) -> list[str]:
    """Add the releases to `manifests.locks` and to the lock files. Return those that changed."""
    for column in columns:
        record(manifests.locks, run_engine(manifests, column.world))
    rendered = lock_files(manifests)
    changed = {path: data for path, data in rendered.items() if read(path) != data}
    try:
        write_all(changed)
    except OSError as error:
        remedy = "check the permissions of the file and its folder"
        raise InputError(f"cannot write: {error.strerror}", remedy, error.filename) from None
    return list(changed)


def relocked(manifest: str, result: engine.Result, written: Collection[str]) -> dict[str, bytes]:
    """Return the lock file beside a manifest, by its path, if it has to change.

    `result` is a run of all the manifest's patches. Those named in `written` are locked afresh.
    The others keep their entries, so no drift is accepted that the user has not seen.
    """
    path = lock.path_for(manifest)
    before = read(path)
    content = lock.parse(before, path)
    names = {patch.name for patch in result.outcomes}.difference(written)
    old = content.manifests.get(os.path.basename(manifest), {})
    kept = {name: entry for name, entry in old.items() if name in names}
    fresh: dict[Patch, lock.LockEntry] = {}
    record(fresh, result, [patch for patch in result.rewrites if patch.name in written])
    entries = kept | {patch.name: entry for patch, entry in fresh.items()}
    if entries == old:
        return {}
    content.manifests[os.path.basename(manifest)] = entries
    return {path: lock.render(content)}


def record(
    entries: dict[Patch, lock.LockEntry],
    result: engine.Result,
    patches: Collection[Patch] | None = None,
) -> None:
    """Note the fingerprints of one release, for `patches` or else for each patch that fits it."""
    for patch in result.rewrites if patches is None else patches:
        rewrite = result.rewrites[patch]
        entry = entries.setdefault(patch, lock.LockEntry())
        entry.patch = patch.digest
        version = result.context.surface.world.version(patch.target.package)
        releases = {version.public} if version else set()
        known = fingerprint(rewrite.rests_on)
        entry.known[known] = sorted(releases.union(entry.known.get(known, ())))
        for merged in _fingerprints_if_merged(patch, result) - {known}:
            entry.patched[merged] = sorted(releases.union(entry.patched.get(merged, ())))


def _fingerprints_if_merged(patch: Patch, result: engine.Result) -> set[str]:
    """Return those that the target would have if upstream took this patch alone, or all of them."""
    if not patch.entry.can_be_merged:
        return set()
    site = result.context.site(patch)
    module, unpatched = site.module, fingerprint(list(site.nodes))
    changes = result.rewrites[patch].changes
    own: rendering.Authored = [
        (patch, change) for change in changes if change.module == module.name
    ]
    files = [rendering.render(result.context, module.name, own, is_package=False)]
    files += [file for file in result.files if file.module == module.name and len(file.patches) > 1]
    fingerprints = set()
    for file in files:
        surface = Surface(GivenWorld(PatchedTree(module.tree, {file.path: file.content})))
        try:
            site = Context(surface, result.rewrites).site(patch)
        except Broken:
            continue  # the edit renames or removes its own target
        patched = fingerprint(list(site.nodes))
        if patched == unpatched:
            break  # its change lies beside the target, so the target cannot tell of a merge
        fingerprints.add(patched)
    return fingerprints


def lock_files(manifests: discovery.Manifests) -> dict[str, bytes]:
    """Return each lock file's new content. The entries of other manifests in its folder stay."""
    locks: dict[str, lock.Lock] = {}
    spellings: dict[str, str] = {}  # two manifests may reach one lock file by different paths
    for file in manifests.files:
        if os.path.abspath(file).startswith(discovery.BUILTIN + os.sep):
            continue
        path = os.path.normpath(lock.path_for(file))
        path = spellings.setdefault(os.path.realpath(path), path)
        if path not in locks:
            locks[path] = lock.parse(read(path), path)
        locks[path].manifests[os.path.basename(file)] = {
            patch.name: entry for patch, entry in manifests.locks.items() if patch.file == file
        }
    return {path: lock.render(content) for path, content in locks.items()}
