"""Handing over drafted patches: on standard output, or in a manifest that may have others."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Collection

from patchkit.adopt.drafts import ChangedModule, ManifestDraft, Omitted
from patchkit.adopt.reconciliation import Reconciliation, patched_source, reconcile
from patchkit.adopt.saving import OpenManifest
from patchkit.errors import InputError, counted, first_few, printable
from patchkit.manifests import writing
from patchkit.merging import MarkerLabels, merge_python
from patchkit.output import streams
from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface
from patchkit.syntax import parsing
from patchkit.syntax.comparing import same

_LABELS = MarkerLabels("manifest", "upstream", "adopted")


def deliver(draft: ManifestDraft, surface: Surface, manifest: OpenManifest | None) -> None:
    """Print the patches, or add them to a manifest, and say what was done."""
    if manifest is None:
        streams.exact(writing.render(draft.entries).encode(), is_yaml=True)
        done = counted(len(draft.entries), "patch", "patches")
    elif written := _save(draft, surface, manifest):
        done = f"{counted(len(written), 'patch', 'patches')} saved in {manifest.path}"
    else:
        print(printable(f"{manifest.path} holds this change already."), file=sys.stderr)
        return
    files = counted(len(draft.proved) + len(draft.carried), "file")
    print(printable(f"{done}, proved to give the changed code of {files}."), file=sys.stderr)


def _save(draft: ManifestDraft, surface: Surface, manifest: OpenManifest) -> list[str]:
    """Save what the manifest lacks of the draft. Return the ids of the new and changed patches."""
    written: list[str] = []
    superseded: list[str] = []
    lacking = _lacking(draft, surface, manifest)
    new = {patch.name: draft.entries[patch.name] for patch in lacking}
    for changed in draft.proved:
        edits = manifest.edits_of(changed.name, surface)
        if not edits or changed.renamed_to:
            continue
        if own := [patch.name for patch in lacking if patch.target.module == changed.name]:
            for name in own:
                del new[name]
            taken = {*manifest.ids, *new, *written}
            outcome = _joined(changed, edits, surface, manifest, taken)
            manifest.take(outcome)
            written += [*(patch.name for patch in outcome.rewritten), *outcome.new_ids]
            superseded += [patch.name for patch in (*outcome.rewritten, *outcome.dropped)]

    if not new and not written:
        return []
    manifest.amended.insert(new)
    places = [str(entry["from"]) for entry in new.values() if "from" in entry]
    manifest.save(surface, [*written, *new], {place: draft.carried[place] for place in places})
    if superseded:
        print(printable(f"To take the change, it amends {', '.join(superseded)}."), file=sys.stderr)
    return [*written, *new]


def _lacking(draft: ManifestDraft, surface: Surface, manifest: OpenManifest) -> list[Patch]:
    """Return the drafted patches that do what none of the manifest's does."""
    before = manifest.as_it_was(surface)
    held = {patch.identity for patch in before.rewrites}
    carried = {patch.target.file for patch in before.carriers}
    new_files = [file for file in before.files if file.upstream is None]
    added = {file.path: file.content for file in new_files if file.path not in carried}

    def is_added(patch: Patch) -> bool:
        """Whether an `add` supplies this very module, as it does in a manifest that was printed."""
        path = patch.target.file
        if path not in added:
            return False
        return same(parsing.parse(added[path]).body, parsing.parse(patch.content).body)

    rendered = writing.render(draft.entries).encode()
    drafted = writing.patches_in(rendered, manifest.path, draft.carried)
    return [patch for patch in drafted if patch.identity not in held and not is_added(patch)]


def _joined(
    changed: ChangedModule,
    edits: list[Patch],
    surface: Surface,
    manifest: OpenManifest,
    taken: Collection[str],
) -> Reconciliation:
    """Say how a module's edits must change so that they make the new change too.

    They may make a part of it already, as when a fork has grown. Merely to add the drafted patches
    would then insert the same code twice.
    """
    context = manifest.as_it_was(surface).context
    upstream = patched_source(changed.name, [], context)
    as_it_is = patched_source(changed.name, edits, context)
    merged = merge_python(upstream, as_it_is, changed.source, _LABELS)
    cause = f"it collides with what {first_few([patch.name for patch in edits])} make of that file"
    if not merged.conflicts:
        try:
            return reconcile(
                dataclasses.replace(changed, source=merged.text), edits, context, taken
            )
        except Omitted as omitted:
            cause = omitted.omission.reason
    remedy = "remove the older patch, amend it with patchkit edit, or name a new file"
    headline = f"nothing was saved, since the change to {changed.path} does not fit in"
    raise InputError(f"{headline}: {cause}", remedy, manifest.path)
