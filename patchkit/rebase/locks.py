"""The lock files after a rebase: they know the new release, and forget the patches that went."""

from __future__ import annotations

import os
from collections.abc import Collection

from patchkit import engine
from patchkit.hook.disk import read
from patchkit.lint import accepting
from patchkit.manifests import lock
from patchkit.manifests.discovery import Manifests
from patchkit.manifests.lock import LockEntry


def relocked(
    old: Manifests,
    new: Manifests,
    after: engine.Result,
    still_served: engine.Result | None,
) -> dict[str, bytes]:
    """Return the lock files that change, by path.

    `after` is a run of the new manifests on the new release. `still_served` is one on the old
    release, if they are to serve that too. A manifest that has no lock gets one only if a patch
    would be `drifted` without it.
    """
    locked = _locked_files(new.files)
    locked |= {patch.file for patch in after.rewrites if after.outcomes[patch].state == "drifted"}
    entries = {patch.id: (patch, entry) for patch, entry in old.locks.items()}
    for patch in new.patches:
        former, entry = entries.get(patch.id, (None, None))
        if former and entry and (still_served or former.identity == patch.identity):
            new.locks[patch] = LockEntry(entry.patch, dict(entry.known), dict(entry.patched))

    if still_served:
        # A patch that is locked on the new release alone would drift on the old.
        unknown = [patch for patch in still_served.rewrites if patch not in new.locks]
        accepting.record(new.locks, still_served, [p for p in unknown if p.file in locked])
    accepting.record(new.locks, after, [patch for patch in after.rewrites if patch.file in locked])
    files = {file: owner for file, owner in new.files.items() if file in locked}
    rendered = accepting.lock_files(Manifests(files, new.patches, new.locks))
    return {path: content for path, content in rendered.items() if read(path) != content}


def _locked_files(files: Collection[str]) -> set[str]:
    """Return the manifests that the lock file beside them knows."""
    locks = {path: lock.parse(read(path), path) for path in set(map(lock.path_for, files))}
    return {
        file for file in files if os.path.basename(file) in locks[lock.path_for(file)].manifests
    }
