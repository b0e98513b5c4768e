"""Writing the patches' fates into their manifests, in memory."""

from __future__ import annotations

import dataclasses
import os
from collections import Counter
from collections.abc import Iterable, Mapping

from patchkit.adopt.carrying import Carrier
from patchkit.adopt.drafts import DraftedEntries, DraftedEntry
from patchkit.manifests.amending import AmendedManifest, one_or_all
from patchkit.manifests.carried import path_on_disk
from patchkit.manifests.writing import Value
from patchkit.patches.entry import listed
from patchkit.patches.patch import Patch, has_verb, with_verb
from patchkit.rebase.bounds import Bounds, Watershed
from patchkit.rebase.fates import Fate, Fates
from patchkit.rewrites.file import File


class Amendments:
    """The manifests with the fates written in. With `watersheds`, the old patches stay too."""

    def __init__(
        self,
        manifests: Mapping[str, AmendedManifest],
        bounds: Mapping[Patch, Bounds],
        watersheds: Mapping[str, Watershed] | None,
        taken: set[str],
    ) -> None:
        self._manifests = manifests
        self._bounds = bounds  # of the patches that are carried
        self._watersheds = watersheds
        self._taken = taken
        self._users: Counter[str] = Counter()  # how many patches carry each file
        self._carriers: dict[str, Carrier] = {}  # by folder
        self._new_ids: dict[str, list[str]] = {}  # what stands for a bounded patch, by full ids
        self.origins: dict[tuple[str, str], Patch] = {}  # of each new patch, by its file and id

    def carried(self, manifest: str) -> dict[str, bytes]:
        """Return the new content of the files beside a manifest, by their `from`."""
        return self._carrier(manifest).unwritten

    def _carrier(self, manifest: str) -> Carrier:
        folder = os.path.realpath(os.path.dirname(manifest))
        return self._carriers.setdefault(folder, Carrier(manifest))

    def make(self, fates: Fates) -> Fates:
        """Make the changes. Return the fates, with what that has added to them."""
        fates = dict(fates)
        self._users.update(map(_copy_on_disk, with_verb(fates, File)))
        if self._watersheds:
            fates |= _with_dependants(fates, self._bounds)
        for patch, fate in fates.items():
            if patch in self._bounds and fate.state != "conflict":
                fates[patch] = self._amend(patch, fate)
        self._mend_references(fates)
        return fates

    def _amend(self, patch: Patch, fate: Fate) -> Fate:
        manifest, bounds = self._manifests[patch.file], self._bounds[patch]
        watershed = self._watersheds[patch.target.package] if self._watersheds else None
        if not all(written.holds for written in bounds.shared):
            moved = bounds.moved(bounds.shared, keep=bool(watershed))
            if moved != manifest.when:
                manifest.set_when(one_or_all(moved))
                fate = fate.noting("The `when` of the whole file names the new release.")

        conditions: DraftedEntry = {} if patch.entry.required else {"required": False}
        if when := _new_when(bounds, watershed):
            conditions["when"] = when
        companions = {name: entry | conditions for name, entry in fate.companions.items()}
        self._insert(companions, patch)
        if companions:
            fate = dataclasses.replace(fate, state="rewritten")
            fate = fate.noting(f"New beside it: {', '.join(companions)}.")

        if watershed and fate.changes_patch:
            return self._add_beside(patch, fate, watershed)
        if fate.removes_patch:
            manifest.remove(patch.name, fate.absorbed_by)
            if has_verb(patch, File) and self._users[_copy_on_disk(patch)] == 1:
                return fate.noting(f"You can delete {path_on_disk(patch.entry, patch.file)}.")
            return fate
        if bounds.is_pinned:
            manifest.set(
                patch.name, {"when": one_or_all(bounds.moved(bounds.own, bool(watershed)))}
            )
            fate = dataclasses.replace(fate, state="rewritten")
            fate = fate.noting("Its `when` names the new release.")
        if fate.changes_patch:
            entries = self._entries(patch, fate)
            manifest.rewrite(patch.name, entries)
            self.origins |= {(patch.file, name): patch for name in entries}
        return fate

    def _insert(self, entries: DraftedEntries, beside: Patch) -> None:
        self._manifests[beside.file].insert(entries, after=beside.name)
        self.origins |= {(beside.file, name): beside for name in entries}

    def _entries(self, patch: Patch, fate: Fate) -> DraftedEntries:
        """Return what stands for a patch in the new release, without the keys of every verb."""
        if fate.entries:
            return fate.entries
        manifest = self._manifests[patch.file]
        shared = manifest.shared_keys(patch.name)
        entry = {
            key: value for key, value in manifest.keys(patch.name).items() if key not in shared
        }
        entry |= fate.keys
        if has_verb(patch, File) and fate.content is not None:
            carrier = self._carrier(patch.file)
            is_needed_as_it_is = self._watersheds or self._users[_copy_on_disk(patch)] > 1
            if is_needed_as_it_is:
                entry |= carrier.entry(str(entry["file"]).strip(), fate.content)
            else:
                carrier.unwritten[patch.entry.carried_path] = fate.content
        return {patch.name: entry}

    def _add_beside(self, patch: Patch, fate: Fate, watershed: Watershed) -> Fate:
        """Bound the patch to the old release, and put those for the new one below it."""
        manifest, bounds = self._manifests[patch.file], self._bounds[patch]
        shared = manifest.shared_keys(patch.name) | {"when": _new_when(bounds, watershed) or []}
        entries: DraftedEntries = {}
        if not fate.removes_patch:
            for name, entry in self._entries(patch, fate).items():
                entries[self._id_beside(name, watershed) if name == patch.name else name] = (
                    entry | shared
                )
        self._insert(entries, patch)
        self._new_ids[patch.id] = [f"{patch.owner}/{name}" for name in entries or fate.absorbed_by]
        if not bounds.is_pinned:
            manifest.add_clause(patch.name, watershed.old_side)
        serves = f", and {', '.join(entries)} serves {watershed.new}" if entries else ""
        return fate.noting(f"It stays for {watershed.old}{serves}.")

    def _id_beside(self, name: str, watershed: Watershed) -> str:
        wanted = f"{name.removesuffix(f'-{watershed.old}')}-{watershed.new}".replace("!", "-")
        while wanted in self._taken:
            wanted += "-new"
        self._taken.add(wanted)
        return wanted

    def _mend_references(self, fates: Fates) -> None:
        """Keep `needs` and `after` true, in the release that each patch is for."""
        owners = {patch.file: patch.owner for patch in fates}
        if not self._watersheds:
            for file, manifest in self._manifests.items():
                for other in owners.keys() - {file}:
                    manifest.follow(self._manifests[other], owners[other])
            return
        for (file, name), origin in self.origins.items():
            keys = self._manifests[file].keys(name)
            for key, written in (("needs", origin.entry.needs), ("after", origin.entry.after)):
                if key in keys:
                    mended = self._in_new_release(listed(written), origin.owner)
                    self._manifests[file].set(name, {key: one_or_all(mended)})
        for patch in fates:
            written = listed(patch.entry.after)
            if written and patch.id not in self._new_ids:
                both = list(dict.fromkeys([*written, *self._in_new_release(written, patch.owner)]))
                if both != written:
                    self._manifests[patch.file].set(patch.name, {"after": both})

    def _in_new_release(self, names: Iterable[str], owner: str) -> list[Value]:
        """Return the ids that stand for some ids, each spelled with its owner if that one is."""
        mended: list[Value] = []
        for name in names:
            pending = [name if "/" in name else f"{owner}/{name}"]
            for full_id in pending:  # it grows: what absorbed a patch may be bounded too
                if full_id in self._new_ids:
                    pending += self._new_ids[full_id]
                else:
                    mended.append(full_id if "/" in name else full_id.partition("/")[2])
        return mended


def _copy_on_disk(patch: Patch[File]) -> str:
    return os.path.realpath(path_on_disk(patch.entry, patch.file))


def _new_when(bounds: Bounds, watershed: Watershed | None) -> Value | None:
    """Return the `when` of a patch that is for the new release alone."""
    if watershed is None or bounds.is_pinned:
        return one_or_all(bounds.moved(bounds.own, keep=False))
    own = [written.value for written in bounds.own if not watershed.implies(written.clause)]
    return one_or_all([*own, watershed.new_side])


def _with_dependants(fates: Fates, carried: Mapping[Patch, Bounds]) -> Fates:
    """A patch that needs one which is bounded to the old release must get a copy too."""
    bounded = {patch.id for patch, fate in fates.items() if fate.changes_patch}
    dependants: Fates = {}
    while more := [
        patch
        for patch in carried
        if patch.id not in bounded
        and fates[patch].state != "conflict"
        and not bounded.isdisjoint(patch.entry.needed_ids(patch.owner))
    ]:
        for patch in more:
            keys = {patch.entry.verb: str(patch.target)}
            fate = dataclasses.replace(fates[patch], state="rewritten", keys=keys)
            dependants[patch] = fate.noting("What it needs differs between the releases.")
            bounded.add(patch.id)
    return dependants
