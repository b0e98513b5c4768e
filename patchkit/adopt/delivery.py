"""Handing over drafted patches: on standard output, or in a manifest that may have others."""

from __future__ import annotations

import dataclasses
import re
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
_DISPUTE = re.compile(
    r"(?ms)^<{7} manifest\r?\n.*?^={7}\r?\n(?P<adopted>.*?)^>{7} adopted(\r?\n|\Z)"
)


def deliver(
    draft: ManifestDraft, surface: Surface, manifest: OpenManifest | None, is_fork: bool = False
) -> None:
    """Print the patches, or add them to a manifest, and say what was done.

    A whole fork is the later word on its own code: where the manifest differs, that gives way.
    """
    if manifest is None:
        streams.exact(writing.render(draft.entries).encode(), is_yaml=True)
        done = counted(len(draft.entries), "patch", "patches")
    elif written := _save(draft, surface, manifest, is_fork):
        done = f"{counted(len(written), 'patch', 'patches')} saved in {manifest.path}"
    else:
        print(printable(f"{manifest.path} holds this change already."), file=sys.stderr)
        return
    files = counted(len(draft.proved) + len(draft.carried), "file")
    print(printable(f"{done}, proved to give the changed code of {files}."), file=sys.stderr)


def _save(
    draft: ManifestDraft, surface: Surface, manifest: OpenManifest, is_fork: bool
) -> list[str]:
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
            outcome = _joined(changed, edits, surface, manifest, taken, is_fork)
            manifest.take(outcome)
            written += [*(patch.name for patch in outcome.rewritten), *outcome.new_ids]
            superseded += [patch.name for patch in (*outcome.rewritten, *outcome.dropped)]

    copies: dict[str, bytes] = {}
    carriers = {patch.target.file: patch for patch in manifest.as_it_was(surface).carriers}
    for patch in lacking:
        older = carriers.get(patch.target.file)
        if is_fork and older and older.entry.carried_path:
            del new[patch.name]
            copies[older.entry.carried_path] = patch.content
            written.append(older.name)
            superseded.append(older.name)

    if not new and not written:
        return []
    manifest.amended.insert(new)
    places = [str(entry["from"]) for entry in new.values() if "from" in entry]
    copies |= {place: draft.carried[place] for place in places}
    manifest.save(surface, [*written, *new], copies)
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
    overrules: bool,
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
    if overrules or not merged.conflicts:
        source = _DISPUTE.sub(r"\g<adopted>", merged.text) if merged.conflicts else merged.text
        try:
            return reconcile(dataclasses.replace(changed, source=source), edits, context, taken)
        except Omitted as omitted:
            cause = omitted.omission.reason
    remedy = "remove the older patch, amend it with patchkit edit, or name a new file"
    headline = f"nothing was saved, since the change to {changed.path} does not fit in"
    raise InputError(f"{headline}: {cause}", remedy, manifest.path)


def beyond_fork(draft: ManifestDraft, surface: Surface, path: str) -> list[str]:
    """Return the files in which a saved manifest's edits or copies go beyond a fork's changes."""
    saved = OpenManifest(path)
    result = saved.as_it_was(surface)
    carried = {str(entry["file"]) for entry in draft.entries.values() if "file" in entry}
    beyond = {patch.target.file for patch in result.carriers} - carried
    wanted = {changed.name: changed.source for changed in draft.proved}
    for file in result.files:
        if file.module and (edits := saved.edits_of(file.module, surface)):
            source = patched_source(file.module, edits, result.context)
            forks = wanted.get(file.module)
            if forks is None or not same(parsing.parse(source).body, parsing.parse(forks).body):
                beyond.add(file.path)
    return sorted(beyond)
