"""Handing over drafted patches: on standard output, or in a manifest with its files and lock."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Mapping

from patchkit import engine, user_files
from patchkit.adopt.drafts import DraftedEntries, ManifestDraft
from patchkit.errors import InputError, counted, printable
from patchkit.hook.disk import read
from patchkit.lint import accepting
from patchkit.manifests import lock, writing
from patchkit.manifests.amending import AmendedManifest
from patchkit.output import streams
from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface


def ids_in(output: str | None) -> list[str]:
    """Return the ids that the manifest to be extended has. Raises if it or its lock is unsound."""
    if not output:
        return []
    patches = writing.patches_in(writing.read(output), output)
    lock.entries_for(output, read(lock.path_for(output)))
    return [patch.name for patch in patches]


def deliver(draft: ManifestDraft, surface: Surface, output: str | None) -> None:
    """Print the manifest, or add its patches to the file `output`, and say what was done."""
    if output:
        manifest = AmendedManifest(writing.read(output), output)
        before = engine.run(manifest.patches, surface)
        entries = _lacking(draft, before, output)
        if not entries:
            print(printable(f"{output} holds this change already."), file=sys.stderr)
            return
        manifest.insert(entries)
        places = [str(entry["from"]) for entry in entries.values() if "from" in entry]
        save(manifest, before, entries, {place: draft.carried[place] for place in places})
        done = f"{counted(len(entries), 'patch', 'patches')} saved in {output}"
    else:
        streams.exact(writing.render(draft.entries).encode(), is_yaml=True)
        done = counted(len(draft.entries), "patch", "patches")
    files = counted(len(draft.proved) + len(draft.carried), "file")
    print(printable(f"{done}, proved to give the changed code of {files}."), file=sys.stderr)


def save(
    manifest: AmendedManifest,
    before: engine.Result,
    written: Collection[str],
    carried: Mapping[str, bytes],
) -> engine.Result:
    """Write a manifest, the files that it carries and its lock, all or none.

    `before` is a run of its patches as they were, and `written` names the new and changed ones.
    Raises InputError if one of those does not fit, or if another no longer does.
    """
    data = manifest.render(carried)
    after = engine.run(writing.patches_in(data, manifest.path, carried), before.upstream)
    _require_fit(before, after, written, manifest.path)
    folder = os.path.dirname(manifest.path)
    contents = {os.path.join(folder, place): content for place, content in carried.items()}
    contents[manifest.path] = data
    contents |= accepting.relocked(manifest.path, after, written)
    changed = {path: content for path, content in contents.items() if read(path) != content}
    try:
        user_files.write_all(changed, make_folders=True)
    except OSError as error:
        cause = f"it cannot be written: {error.strerror}; nothing was saved"
        remedy = "check the permissions of the file and its folder"
        raise InputError(cause, remedy, error.filename) from None
    _warn_if_inactive(after, written, manifest.path)
    return after


def _lacking(draft: ManifestDraft, before: engine.Result, path: str) -> DraftedEntries:
    """Return the entries of which the manifest has no identical patch that applies."""
    held = {patch.identity for patch, outcome in before.outcomes.items() if outcome.fits}
    if not held:
        return draft.entries
    drafted = writing.patches_in(writing.render(draft.entries).encode(), path, draft.carried)
    names = [patch.name for patch in drafted if patch.identity not in held]
    return {name: draft.entries[name] for name in names}


def _require_fit(
    before: engine.Result, after: engine.Result, written: Collection[str], path: str
) -> None:
    fitted = {patch.name for patch, outcome in before.outcomes.items() if outcome.fits}

    def new_ones_first(patch: Patch) -> bool:
        return patch.name not in written

    for patch in sorted(after.outcomes, key=new_ones_first):
        outcome = after.outcomes[patch]
        if outcome.state not in ("broken", "conflict"):
            continue
        if patch.name in written:
            cause = f"nothing was saved, since the new patch of {patch.target} does not fit in"
            remedy = "remove the older patch, amend it with patchkit edit, or name a new file"
            raise InputError(f"{cause}: {outcome.message}", remedy, path)
        if patch.name in fitted:
            cause = f"nothing was saved, since `{patch.name}` would no longer fit"
            remedy = "change or remove that patch first, or name a new file"
            raise InputError(f"{cause}: {outcome.message}", remedy, path, patch.line)


def _warn_if_inactive(result: engine.Result, written: Collection[str], path: str) -> None:
    for patch, outcome in result.outcomes.items():
        if patch.name in written and outcome.state == "inactive":
            warning = f"{path}: warning: its patches are inactive here, since {outcome.message}"
            print(printable(warning), file=sys.stderr)
            return
