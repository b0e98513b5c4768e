"""Handing over drafted patches: on standard output, or in a manifest that may have others."""

from __future__ import annotations

import sys

from patchkit import engine
from patchkit.adopt.drafts import DraftedEntries, ManifestDraft
from patchkit.errors import InputError, counted, printable
from patchkit.manifests import writing
from patchkit.output import streams
from patchkit.surface.model import Surface


def ids_in(output: str | None) -> list[str]:
    """Return the ids that the manifest to be extended has. Raises if it cannot be read."""
    patches = writing.patches_in(writing.read(output), output) if output else []
    return [patch.name for patch in patches]


def deliver(draft: ManifestDraft, surface: Surface, output: str | None) -> None:
    """Print the manifest, or add its patches to the file `output`, and say what was done."""
    if output:
        before = writing.read(output)
        entries = _lacking(draft.entries, before, output, surface)
        if not entries:
            print(printable(f"{output} holds this change already."), file=sys.stderr)
            return
        after = writing.extended(before, output, entries)
        _refuse_conflicts(entries, after, output, surface)
        writing.save(output, after)
        done = f"{counted(len(entries), 'patch', 'patches')} saved in {output}"
    else:
        streams.exact(writing.render(draft.entries).encode(), is_yaml=True)
        done = counted(len(draft.entries), "patch", "patches")
    files = counted(len(draft.proved), "file")
    print(printable(f"{done}, proved to give the changed code of {files}."), file=sys.stderr)


def _lacking(
    entries: DraftedEntries, manifest: bytes, path: str, surface: Surface
) -> DraftedEntries:
    """Return the entries of which the manifest has no identical patch that applies."""
    outcomes = engine.run(writing.patches_in(manifest, path), surface).outcomes
    held = {patch.identity for patch, outcome in outcomes.items() if outcome.fits}
    drafted = writing.patches_in(writing.render(entries).encode(), path)
    return {patch.name: entries[patch.name] for patch in drafted if patch.identity not in held}


def _refuse_conflicts(new: DraftedEntries, manifest: bytes, path: str, surface: Surface) -> None:
    outcomes = engine.run(writing.patches_in(manifest, path), surface).outcomes
    for patch, outcome in outcomes.items():
        if patch.name in new and outcome.state == "conflict":
            cause = f"nothing was saved, since the new patch of {patch.target} does not fit in"
            remedy = "remove the older patch, or name a new file"
            raise InputError(f"{cause}: {outcome.message}", remedy, path)
