"""The steps of a rebase: sort the patches, carry each kind, amend the manifests, and prove them."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from patchkit import engine
from patchkit.errors import InputError
from patchkit.hook.disk import read
from patchkit.manifests import discovery, loading, lock, writing
from patchkit.manifests.amending import AmendedManifest
from patchkit.manifests.carried import CarriedFiles, path_on_disk
from patchkit.manifests.discovery import Manifests
from patchkit.patches.conditions import first_false
from patchkit.patches.patch import Patch, has_verb, with_verb
from patchkit.rebase import edits, locks, retargeting, whole_files
from patchkit.rebase.amendments import Amendments
from patchkit.rebase.bounds import Bounds, Watershed
from patchkit.rebase.conflict_files import ConflictFiles
from patchkit.rebase.fates import BY_HAND, Fate, Fates
from patchkit.rebase.merges import MergeSetting
from patchkit.rebase.successors import ReleasePair
from patchkit.rebase.warnings import warnings
from patchkit.rewrites.edit import Edit
from patchkit.rewrites.file import File
from patchkit.rewrites.shared.context import Context
from patchkit.surface.collector import collector_paused
from patchkit.surface.model import Surface
from patchkit.surface.world import World

_MEND_CODE = "mend the patch's own code, by hand or with patchkit edit"


@dataclass(frozen=True)
class FileChange:
    path: str
    before: bytes | None  # None for a new file
    after: bytes


@dataclass(frozen=True)
class RebasePlan:
    """Each patch's fate, and the files to write. While there is a conflict, there are none."""

    fates: Fates
    changes: list[FileChange] = field(default_factory=list)

    @property
    def has_conflicts(self) -> bool:
        return any(fate.state == "conflict" for fate in self.fates.values())


def plan(
    manifests: Manifests,
    old: World,
    new: World,
    *,
    keep: bool = False,
    conflict_files: ConflictFiles | None = None,
) -> RebasePlan:
    """Work out how manifests for the old release must change for the new. Nothing is written.

    With `keep`, they are to serve both. `conflict_files` has the merges that a person mended, and
    is given those that are still to be mended. Raises InputError.
    """
    with collector_paused():
        rebase = _Rebase(manifests, Surface(old), Surface(new), keep)
        return rebase.plan(conflict_files or ConflictFiles())


class _Rebase:
    def __init__(self, manifests: Manifests, old: Surface, new: Surface, keep: bool) -> None:
        self._manifests = manifests
        self._old, self._new = old, new
        self._on_disk = _contents(manifests)
        self._amended = {
            file: AmendedManifest(self._on_disk[file] or b"", file) for file in manifests.files
        }
        _require_no_copies(manifests, self._amended)
        self._taken = {patch.name for patch in manifests.patches}
        patches = self._concerned(manifests.patches)
        if not patches and manifests.patches:
            packages = " or ".join(sorted(manifests.packages))
            raise InputError(f"the two releases are not of {packages}", "correct --from and --onto")
        packages_at_hand = {patch.target.package for patch in patches}
        self._watersheds = (
            {name: Watershed.between(name, old, new) for name in packages_at_hand} if keep else None
        )
        self._before = engine.run(patches, old, manifests.locks)
        self._bounds: dict[Patch, Bounds] = {}  # of the patches that are carried

    def _concerned(self, patches: Sequence[Patch]) -> list[Patch]:
        worlds = (self._old.world, self._new.world)
        return [p for p in patches if all(world.tree(p.target.package) for world in worlds)]

    def plan(self, conflict_files: ConflictFiles) -> RebasePlan:
        fates = self._sort()
        aliases = [patch for patch in self._bounds if patch.entry.is_alias]
        releases = ReleasePair(Context(self._old, aliases), Context(self._new, aliases))
        fates |= self._carry(MergeSetting(releases, conflict_files, self._taken))
        fates = {patch: fates[patch] for patch in self._manifests.patches}

        amendments = Amendments(self._amended, self._bounds, self._watersheds, self._taken)
        if RebasePlan(fates).has_conflicts:
            for patch in self._bounds:  # so that nobody mends conflicts in vain
                self._amended[patch.file].require_plain_layout()
            return RebasePlan(fates)
        fates = amendments.make(fates)
        contents, rebased = self._rendered(amendments)
        after = engine.run(self._concerned(rebased.patches), self._new)
        origins = {(patch.file, patch.name): patch for patch in fates} | amendments.origins
        origin_of = {patch: origins[patch.file, patch.name] for patch in rebased.patches}
        if failures := self._failures(after, origin_of):
            return RebasePlan(fates | failures)
        for patch, warning in dict.fromkeys(warnings(rebased, after, releases)):
            fate = fates[origin_of[patch]].noting(f"Warning: {warning}")
            fates[origin_of[patch]] = dataclasses.replace(fate, remedy=_MEND_CODE)

        still_served = engine.run(list(after.outcomes), self._old) if self._watersheds else None
        contents |= locks.relocked(self._manifests, rebased, after, still_served)
        changes = [
            FileChange(path, self._on_disk.get(os.path.normpath(path), read(path)), content)
            for path, content in contents.items()
        ]
        return RebasePlan(fates, [change for change in changes if change.before != change.after])

    def _sort(self) -> Fates:
        """Note the patches that are to be carried. Return the fates of the others."""
        outcomes = self._before.outcomes
        bounds = {
            patch: Bounds.of(patch, self._amended[patch.file], self._new) for patch in outcomes
        }
        for_later = {
            patch.target
            for patch, outcome in outcomes.items()
            if outcome.state == "inactive" and not first_false(patch.when, self._new)
        }
        fates = {}
        for patch in self._manifests.patches:
            if patch not in outcomes:
                fates[patch] = Fate("kept", f"it patches {patch.target.package}, which stays.")
                continue
            obstacle = bounds[patch].obstacle
            has_successor = bounds[patch].is_pinned and patch.target in for_later
            if outcomes[patch].state == "inactive" or (obstacle and patch.target in for_later):
                fates[patch] = Fate("kept")
            elif obstacle:
                release = Context(self._new, []).label(patch.target.package)
                message = f"it is not carried, since `{obstacle.text}` does not hold in {release}."
                fates[patch] = Fate("kept", message)
            elif has_successor:
                fates[patch] = Fate("kept")
            else:
                self._bounds[patch] = bounds[patch]
        return fates

    def _carry(self, setting: MergeSetting) -> Fates:
        """Carry the whole files first, since the other patches apply on top of them."""
        before, releases = self._before, setting.releases
        fitting = [patch for patch in self._bounds if patch in before.rewrites]
        fates = {
            patch: whole_files.fate_of(patch, setting) for patch in fitting if patch.target.file
        }

        carried = {}
        for patch, fate in fates.items():
            if not fate.removes_patch:
                content = patch.content if fate.content is None else fate.content
                carried[fate.target_of(patch)] = content
        new = Context(self._new.with_files(carried), releases.new.patches)
        releases = ReleasePair(before.context, new, upstream=releases)
        setting = dataclasses.replace(setting, releases=releases)

        fates |= edits.fates_of(with_verb(fitting, Edit), before, setting)
        others = {
            patch: own.lifted(patch) for patch, own in self._bounds.items() if patch not in fates
        }
        return fates | retargeting.fates_of(others, before, setting)

    def _rendered(self, amendments: Amendments) -> tuple[dict[str, bytes], Manifests]:
        """Return the new carried files and manifests by path, and the patches in them."""
        contents: dict[str, bytes] = {}
        rebased = Manifests(self._manifests.files)
        for file, owner in self._manifests.files.items():
            unwritten = amendments.carried(file)
            folder = os.path.dirname(file)
            contents |= {os.path.join(folder, name): data for name, data in unwritten.items()}
            contents[file] = self._amended[file].render(unwritten)
            carried = CarriedFiles(unwritten=unwritten)
            rebased.patches += loading.load(contents[file], file, owner, carried)
        return contents, rebased

    def _failures(self, after: engine.Result, origin_of: dict[Patch, Patch]) -> Fates:
        """Return a conflict for each patch that does not do its work among all the others."""
        failures = {}
        for patch, outcome in after.outcomes.items():
            origin = origin_of[patch]
            did_fit = origin in self._bounds and origin in self._before.rewrites
            is_active = not first_false(patch.when, self._new)
            if outcome.is_fatal or (did_fit and is_active and not outcome.fits):
                message = f"once carried, {patch.id} is `{outcome.state}`: {outcome.message}"
                failures[origin] = Fate("conflict", message, BY_HAND)
        return failures


def _contents(manifests: Manifests) -> dict[str, bytes | None]:
    """Return what the manifests, their locks and their carried files hold now, by path."""
    contents: dict[str, bytes | None] = {}
    for file in manifests.files:
        if os.path.abspath(file).startswith(discovery.BUILTIN + os.sep):
            raise InputError("a shipped manifest cannot be rebased", "rebase a copy of it", file)
        contents[file] = contents[os.path.normpath(file)] = writing.read(file)
        contents[os.path.normpath(lock.path_for(file))] = read(lock.path_for(file))
    for patch in manifests.patches:
        if has_verb(patch, File):
            contents[os.path.normpath(path_on_disk(patch.entry, patch.file))] = patch.content
    return contents


def _require_no_copies(manifests: Manifests, amended: dict[str, AmendedManifest]) -> None:
    """Of two identical patches with one id only the first is loaded, and would be carried."""
    loaded = {(patch.file, patch.name) for patch in manifests.patches}
    for file, manifest in amended.items():
        for patch in manifest.patches:
            if (file, patch.name) not in loaded:
                cause = f"another of the manifests has `{patch.id}` too"
                raise InputError(cause, "rebase one manifest at a time", file, patch.line)
