"""Handing over drafted patches: on standard output, or in a manifest that may have others."""

from __future__ import annotations

import sys

from patchkit.adopt.drafts import DraftedEntries, ManifestDraft
from patchkit.adopt.saving import OpenManifest
from patchkit.errors import counted, printable
from patchkit.manifests import writing
from patchkit.output import streams
from patchkit.surface.model import Surface


def deliver(draft: ManifestDraft, surface: Surface, manifest: OpenManifest | None) -> None:
    """Print the patches, or add them to a manifest, and say what was done."""
    if manifest:
        entries = _lacking(draft, surface, manifest)
        if not entries:
            print(printable(f"{manifest.path} holds this change already."), file=sys.stderr)
            return
        manifest.amended.insert(entries)
        places = [str(entry["from"]) for entry in entries.values() if "from" in entry]
        manifest.save(surface, entries, {place: draft.carried[place] for place in places})
        done = f"{counted(len(entries), 'patch', 'patches')} saved in {manifest.path}"
    else:
        streams.exact(writing.render(draft.entries).encode(), is_yaml=True)
        done = counted(len(draft.entries), "patch", "patches")
    files = counted(len(draft.proved) + len(draft.carried), "file")
    print(printable(f"{done}, proved to give the changed code of {files}."), file=sys.stderr)


def _lacking(draft: ManifestDraft, surface: Surface, manifest: OpenManifest) -> DraftedEntries:
    """Return the entries of which the manifest has no identical patch that applies."""
    outcomes = manifest.as_it_was(surface).outcomes
    held = {patch.identity for patch, outcome in outcomes.items() if outcome.fits}
    if not held:
        return draft.entries
    rendered = writing.render(draft.entries).encode()
    drafted = writing.patches_in(rendered, manifest.path, draft.carried)
    names = [patch.name for patch in drafted if patch.identity not in held]
    return {name: draft.entries[name] for name in names}
