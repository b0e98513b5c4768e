"""Making a module's patches give other source, with as few of them changed as can be.

    source = patched_source("lib.pool", patches, context)      # for a person, or for a merge
    changed = ChangedModule("lib/pool.py", "lib.pool", source.replace("1", "2"))
    reconcile(changed, patches, context, taken=ids).amend(manifest)

A patch stays if it is drafted again as it is, or if `reverting` finds that it does a part of the
change in other words. `heirs` hands the drafts for the rest to the other patches. `trials` runs
the engine, which proves the result.
"""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from patchkit.adopt import drafts
from patchkit.adopt.drafts import ChangedModule, DraftedEntries, DraftedEntry, Omitted
from patchkit.adopt.reconciliation import heirs, reverting
from patchkit.adopt.reconciliation.trials import (
    ModuleTrial,
    patched_source,
    shows_in_source,
    with_source,
)
from patchkit.manifests import writing
from patchkit.manifests.amending import AmendedManifest
from patchkit.patches.patch import Patch, with_verb
from patchkit.rewrites.replace import Replace
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface.targets import Target
from patchkit.syntax import excerpts, parsing

__all__ = ["Reconciliation", "patched_source", "reconcile", "shows_in_source", "with_source"]


@dataclass
class Reconciliation:
    """What becomes of a module's patches. Each is in one of the first three."""

    kept: list[Patch] = field(default_factory=list)
    # The entries that take a patch's place. The first has its id.
    rewritten: dict[Patch, DraftedEntries] = field(default_factory=dict)
    # The ids of the patches that now make its change. With none, the change is no longer made.
    dropped: dict[Patch, list[str]] = field(default_factory=dict)
    new: DraftedEntries = field(default_factory=dict)

    @property
    def new_ids(self) -> list[str]:
        """The ids that no patch had."""
        further = [name for entries in self.rewritten.values() for name in list(entries)[1:]]
        return [*further, *self.new]

    def amend(self, manifest: AmendedManifest) -> None:
        """Make the changes in the manifest that holds all the patches."""
        for patch, entries in self.rewritten.items():
            manifest.rewrite(patch.name, entries)
        for patch, successors in self.dropped.items():
            manifest.remove(patch.name, successors)
        manifest.insert(self.new)


def reconcile(
    changed: ChangedModule, patches: Sequence[Patch], context: Context, taken: Collection[str]
) -> Reconciliation:
    """Say how the patches must change so that, all applied, they give a module that source.

    They count as active whatever their `when`, and need not fit the release of `context`. New ids
    are none of those `taken`. Raises `Omitted` if no patches can give the source.
    """
    try:
        wanted = parsing.parse(changed.source)
    except SyntaxError as error:
        reason = f"the changed code does not parse, at line {error.lineno}: {error.msg}"
        raise Omitted(changed.path, reason) from None

    as_they_are = ModuleTrial(changed.name, patches, context)
    if as_they_are.gives(wanted):
        kept = as_they_are.fitting
        return Reconciliation(kept, dropped={patch: [] for patch in patches if patch not in kept})

    draft = functools.cache(lambda rest: _drafted(rest, patches, context, taken))
    versions = {patch: patch for patch in as_they_are.fitting}  # as each would stay
    versions |= _with_new_code(changed, as_they_are, context)
    drafted_again = {patch.identity for patch in draft(changed).patches}
    candidates = [patch for patch in versions.values() if patch.identity not in drafted_again]
    while True:
        rest, reverted = reverting.remainder(changed, candidates, context)
        try:
            drafted = draft(rest)
        except Omitted:
            candidates = []
            continue
        identities = {patch.identity for patch in (*drafted.patches, *reverted)}
        staying = {patch: own for patch, own in versions.items() if own.identity in identities}
        identities -= {own.identity for own in staying.values()}
        needed = [patch for patch in drafted.patches if patch.identity in identities]
        leaving = [patch for patch in patches if patch not in staying]
        owners = heirs.assigned(leaving, needed, as_they_are.obsolete)

        together = owners.in_order(patches, staying)
        if not staying and [p.identity for p in together] == [p.identity for p in drafted.patches]:
            return _reconciliation(staying, owners, drafted.entries)  # proved as it was drafted
        proof = ModuleTrial(changed.name, together, context)
        if len(proof.fitting) == len(together) and proof.gives(wanted):
            return _reconciliation(staying, owners, drafted.entries)
        if not reverted:
            raise Omitted(changed.path, "the patches do not reproduce the changed code together")
        # A draft may need code that a written patch changes. That patch then gives way.
        candidates = [patch for patch in reverted if patch in proof.rewrites]
        if candidates == reverted:
            candidates = []


class _DraftedPatches(NamedTuple):
    entries: DraftedEntries
    patches: list[Patch]  # the same, as the engine reads them


def _drafted(
    changed: ChangedModule, patches: Sequence[Patch], context: Context, taken: Collection[str]
) -> _DraftedPatches:
    """Return patches for a whole change, which are none if the module is to be upstream's."""
    draft = drafts.draft([changed], context.surface, {*taken, *(patch.name for patch in patches)})
    for omission in draft.omissions:
        if omission.is_loss:
            raise Omitted(omission.path, omission.reason)
    manifest = writing.render(draft.entries).encode()
    return _DraftedPatches(draft.entries, writing.patches_in(manifest, "draft.yaml"))


def _with_new_code(
    changed: ChangedModule, trial: ModuleTrial, context: Context
) -> dict[Patch, Patch]:
    """For each `replace` whose definition is to change, the same patch with that as its code."""
    replacements = with_verb(trial.fitting, Replace)
    if not replacements:
        return {}
    before = with_source(context, changed.name, trial.source)
    after = with_source(context, changed.name, changed.source)
    refreshed: dict[Patch, Patch] = {}
    for patch in replacements:
        code = _definition(patch.target, after)
        if code and code != _definition(patch.target, before):
            entry = msgspec.structs.replace(patch.entry, code=code)
            refreshed[patch] = dataclasses.replace(patch, entry=entry)
    return refreshed


def _definition(target: Target, context: Context) -> str | None:
    """Return the code of the one statement that defines a name."""
    try:
        site = context.site_of(target)
    except Broken:
        return None
    if len(site.nodes) != 1:
        return None
    return excerpts.of_nodes(context.text(site.module), site.nodes[0], site.nodes[0])


def _reconciliation(
    staying: dict[Patch, Patch], owners: heirs.DraftOwners, entries: DraftedEntries
) -> Reconciliation:
    outcome = Reconciliation()
    for patch, version in staying.items():
        if version is patch:
            outcome.kept.append(patch)
        else:
            entry: DraftedEntry = {"replace": str(patch.target), "code": version.entry.new_code}
            outcome.rewritten[patch] = {patch.name: entry}

    ids = {draft: draft.name for draft in owners.drafts}
    ids |= {own[0]: patch.name for patch, own in owners.heirs.items()}
    for patch, own in owners.heirs.items():
        outcome.rewritten[patch] = {ids[draft]: entries[draft.name] for draft in own}
    for patch, others in owners.absorbed.items():
        outcome.dropped[patch] = [ids[draft] for draft in others]
    outcome.new = {draft.name: entries[draft.name] for draft in owners.unclaimed}
    return outcome
