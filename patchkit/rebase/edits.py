"""`edit`: each module is merged three ways, and its patches are then reconciled with the result.

Every edit is made on the unpatched source. So edits under other conditions, which may exclude each
other, are merged apart, as branches of their own.
"""

from __future__ import annotations

import dataclasses
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from patchkit import engine
from patchkit.adopt import reconciliation
from patchkit.adopt.drafts import ChangedModule, Omitted
from patchkit.adopt.reconciliation import Reconciliation, patched_source, with_source
from patchkit.adopt.reconciliation.heirs import replaced_code, words_of
from patchkit.adopt.reconciliation.trials import ModuleTrial, without_labels
from patchkit.engine import Outcome
from patchkit.merging import MergedText, merge_python
from patchkit.patches.patch import Patch, has_verb
from patchkit.rebase import blame, transplants
from patchkit.rebase.conflict_files import (
    Resolution,
    ThreeVersions,
    Unresolved,
    all_in_conflict,
    decoded,
)
from patchkit.rebase.fates import BY_HAND, Fate, Fates
from patchkit.rebase.merges import MergeSetting
from patchkit.rebase.retargeting import with_keys
from patchkit.rebase.routes import EditRoute, route_of
from patchkit.rebase.successors import hint
from patchkit.rebase.transplants import Transplant, source_of
from patchkit.rewrites.edit import Edit
from patchkit.rewrites.shared.changes import Broken
from patchkit.surface.module import Module
from patchkit.surface.targets import Target

_PLACEHOLDER = re.compile(r"\$+\w*")


def fates_of(patches: Sequence[Patch], before: engine.Result, setting: MergeSetting) -> Fates:
    """`before` is a run on the old release, which all the patches fit."""
    branches: dict[object, list[Patch]] = {}
    for patch in patches:
        module = setting.releases.old.site(patch).module.name
        key = (module, patch.file, patch.when, patch.entry.required)
        branches.setdefault(key, []).append(patch)
    fates: Fates = {}
    for branch in branches.values():
        fates |= _Branch(branch, before, setting).fates()
    return fates


@dataclass(frozen=True)
class _ModuleMerge:
    """Some edits, and the three versions of the new module that they go to."""

    module: str
    routes: dict[Patch, EditRoute]
    versions: ThreeVersions
    deletion: str = ""  # what to say if the new release has no such module


class _Branch:
    """The edits of one old module that are in one manifest and have the same conditions."""

    def __init__(self, patches: list[Patch], before: engine.Result, setting: MergeSetting) -> None:
        self._patches = patches
        self._before = before
        self._setting = setting
        self._releases = setting.releases
        self._module = self._releases.old.site(patches[0]).module
        self._package = self._module.tree.package
        self._labels = setting.labels(self._package, os.path.basename(patches[0].file))

    def fates(self) -> Fates:
        namesake = self._releases.new.surface.module(self._module.name)
        if namesake and namesake.is_editable and namesake.source == self._module.source:
            if all(self._is_spelled_right(patch) for patch in self._patches):
                return dict.fromkeys(self._patches, Fate("kept"))
        if namesake and namesake.problem:
            return dict.fromkeys(self._patches, Fate("conflict", f"{namesake.problem}.", BY_HAND))
        fates: Fates = {}
        for merge in self._merges():
            fates |= self._carried(merge)
        return fates

    def _is_spelled_right(self, patch: Patch, target: Target | None = None) -> bool:
        """Whether the patch's target, as it is written, leads to the right definition."""
        if patch.target == (target := target or self._releases.old.site(patch).target):
            return True
        try:
            return self._releases.new.site(patch).target == target
        except Broken:
            return False

    # The three versions

    def _merges(self) -> Iterator[_ModuleMerge]:
        rewrites = self._before.rewrites
        routes = {
            patch: route_of(patch, rewrites[patch], self._releases) for patch in self._patches
        }
        for module, moved in self._transplants(routes):
            theirs = source_of(module)
            base, ours = transplants.grafted(theirs, moved)
            origin = self._patched(self._patches)
            ours = transplants.with_imports(ours, moved, origin, self._module.package, module)
            own = {patch: routes.pop(patch) for transplant in moved for patch in transplant.patches}
            versions = ThreeVersions(module.path or "", base, ours, theirs)
            yield _ModuleMerge(module.name, own, versions)
        if routes:
            yield self._whole_module(routes)

    def _transplants(self, routes: dict[Patch, EditRoute]) -> list[tuple[Module, list[Transplant]]]:
        """Return the definitions that left, by their new module."""
        departed: dict[tuple[Target, Target], list[Patch]] = {}
        for patch, route in routes.items():
            if route.departure:
                departed.setdefault(route.departure, []).append(patch)
        batches: list[tuple[Module, list[Transplant]]] = []
        if not departed:
            return batches
        rewrites = ModuleTrial(self._module.name, self._patches, self._releases.old).rewrites
        for (old, new), patches in departed.items():
            module = self._releases.new.surface.module(new.module)
            own = {patch: rewrites[patch] for patch in patches if patch in rewrites}
            transplant = transplants.cut_out(old, new, own, self._releases)
            if module is None or transplant is None:
                for patch in patches:
                    routes[patch].advice = f"{old} is {new} now."
                continue
            lines = set(transplant.lines)
            for other_module, batch in batches:
                if other_module is module and all(lines.isdisjoint(one.lines) for one in batch):
                    batch.append(transplant)
                    break
            else:
                batches.append((module, [transplant]))
        return batches

    def _whole_module(self, routes: dict[Patch, EditRoute]) -> _ModuleMerge:
        old = self._module
        base, ours = source_of(old), self._patched(list(routes))
        successor = self._releases.successor(Target(old.name))
        new = (
            self._releases.new.surface.module(successor.target.module) if successor.target else None
        )
        if new is None or not new.is_editable:
            deletion = f"{self._labels.theirs} has no module {old.name}. {hint(successor)}".strip()
            versions = ThreeVersions(old.path or "", base, ours, "")
            return _ModuleMerge(old.name, routes, versions, deletion)
        if new.package != old.package:
            ours = transplants.with_absolute_imports(ours, base, old.package)
        return _ModuleMerge(
            new.name, routes, ThreeVersions(new.path or "", base, ours, source_of(new))
        )

    def _patched(self, patches: list[Patch]) -> str:
        """Return the old module as the patches leave it. Mostly that has been made already."""
        for file in self._before.files:
            if file.module == self._module.name and set(file.patches) == set(patches):
                return without_labels(decoded(file.content, is_python=True), patches)
        return patched_source(self._module.name, patches, self._releases.old)

    # The merge

    def _carried(self, merge: _ModuleMerge) -> Fates:
        copies = {patch: self._retargeted(patch, merge) for patch in merge.routes}
        merged, rules = self._merged(merge, copies)
        files = self._setting.files
        try:
            resolution = files.resolved(merge.versions, merged)
            if merge.deletion and not resolution.text.strip():
                return dict.fromkeys(copies, self._setting.needless(self._package, resolution))
            changed = ChangedModule(merge.versions.path, merge.module, resolution.text)
            try:
                copies, outcome = self._reconciliation(changed, copies)
            except Omitted as omitted:
                cause = f"no patches give this code: {omitted.omission.reason}"
                raise files.refusal(merge.versions, resolution.text, cause) from None
        except Unresolved as unresolved:
            return self._stopped(merge, copies, merged, unresolved)
        self._setting.taken.update(outcome.new_ids)

        fates = {
            patch: self._reconciled(patch, copy, outcome, resolution)
            for patch, copy in copies.items()
        }
        for patch in rules:
            note = "upstream changed code that its placeholders stand for; review that."
            fates[patch] = fates[patch].noting(note)
        last = next(reversed(fates))
        fates[last] = dataclasses.replace(fates[last], companions=outcome.new)
        return fates

    def _reconciliation(
        self, changed: ChangedModule, copies: dict[Patch, Patch]
    ) -> tuple[dict[Patch, Patch], Reconciliation]:
        """The merge may follow a rename that `infer` is not sure of. Such an edit gets a second try
        under the new name, so that it can keep its own words. Raises `Omitted`.
        """
        new, taken = self._releases.new, self._setting.taken
        outcome = reconciliation.reconcile(changed, list(copies.values()), new, taken)
        renamed = {}
        for patch, copy in copies.items():
            heir = outcome.rewritten.get(copy, {}).get(copy.name, {}).get(copy.entry.verb)
            if heir and heir != str(copy.target) and not new.moves.current(copy.target):
                renamed[patch] = with_keys(copy, {copy.entry.verb: heir})
        if not renamed:
            return copies, outcome
        copies = copies | renamed
        return copies, reconciliation.reconcile(changed, list(copies.values()), new, taken)

    def _retargeted(self, patch: Patch, merge: _ModuleMerge) -> Patch:
        """Return the patch, aimed at the merged module whatever else became of its target."""
        target = Target(merge.module, merge.routes[patch].target.path)
        if self._is_spelled_right(patch, target):
            copy = patch
        else:
            copy = with_keys(patch, {patch.entry.verb: str(target)})
        try:
            if self._releases.new.site(copy).module.name != merge.module:
                # It would follow an import. In the module itself it finds nothing, as it should.
                return with_keys(patch, {patch.entry.verb: merge.module})
        except Broken:
            pass
        return copy

    def _merged(
        self, merge: _ModuleMerge, copies: dict[Patch, Patch]
    ) -> tuple[MergedText, set[Patch]]:
        """Return the merge, and the edits whose placeholders spared it a conflict."""
        versions = merge.versions
        if merge.deletion:
            return all_in_conflict(versions, self._labels, merge.deletion), set()
        renames = {
            old: new for route in merge.routes.values() for old, new in route.renames.items()
        }
        merged = merge_python(versions.base, versions.ours, versions.theirs, self._labels, renames)
        if not merged.conflicts:
            return merged, set()

        # A change that both sides have is no dispute, so it goes into the base. That holds for
        # one that upstream took and built on, and for a rule that fits both releases.
        outcomes = self._outcomes(merge, copies)
        blamed = blame.conflicts_by_patch(merged, merge.routes, outcomes)
        rules = {p for p in blamed if _is_a_rule(p) and outcomes[p].state == "applies"}
        taken = {p for p in copies if outcomes[p].state == "obsolete" and _brings_code(p)}
        if not rules and not taken:
            return merged, set()
        shared = [copy for patch, copy in copies.items() if patch in rules or patch in taken]
        in_base = with_source(self._releases.new, merge.module, versions.base)
        base = ModuleTrial(merge.module, shared, in_base)
        rules = {patch for patch in rules if copies[patch] in base.rewrites}
        for_theirs = [copy for patch, copy in copies.items() if patch in rules]
        theirs = patched_source(merge.module, for_theirs, self._releases.new)
        again = merge_python(base.source, versions.ours, theirs, self._labels, renames)
        return (again, rules) if len(again.conflicts) < len(merged.conflicts) else (merged, set())

    def _outcomes(self, merge: _ModuleMerge, copies: dict[Patch, Patch]) -> dict[Patch, Outcome]:
        """Return how the edits would fare in the new release, if they were only retargeted."""
        outcomes = ModuleTrial(merge.module, list(copies.values()), self._releases.new).outcomes
        return {patch: outcomes[copy] for patch, copy in copies.items()}

    # The fates

    def _reconciled(
        self, patch: Patch, copy: Patch, outcome: Reconciliation, resolution: Resolution
    ) -> Fate:
        if copy in outcome.kept:
            return _as_it_is(patch, copy)
        if entries := outcome.rewritten.get(copy):
            cause = "as the file was mended" if resolution.is_mended else "for upstream's new code"
            fate = Fate("rewritten", f"it is written anew, {cause}.", entries=entries)
            if further := list(entries)[1:]:
                fate = fate.noting(f"Parts of its change are in {', '.join(further)}.")
            if fate.target_of(patch) != str(patch.target):
                fate = fate.noting(f"Its target is {fate.target_of(patch)} now.")
            return fate
        if others := outcome.dropped[copy]:
            message = f"its change is a part of {', '.join(others)} now."
            return Fate("rewritten", message, absorbed_by=others)
        return self._setting.needless(self._package, resolution)

    def _stopped(
        self,
        merge: _ModuleMerge,
        copies: dict[Patch, Patch],
        merged: MergedText,
        unresolved: Unresolved,
    ) -> Fates:
        """The edits that have no part in a conflict get the fate that they can expect."""
        outcomes = self._outcomes(merge, copies)
        fitting = [patch for patch in copies if outcomes[patch].fits]
        blamed = blame.conflicts_by_patch(merged, merge.routes, outcomes)
        if not blamed or merge.deletion:
            unfit = [patch for patch in copies if patch not in fitting]
            blamed = dict.fromkeys(unfit or copies, ())

        fates = {}
        for patch, copy in copies.items():
            if patch in blamed:
                fates[patch] = unresolved.fate(blamed[patch]).noting(merge.routes[patch].advice)
            elif patch in fitting:
                fates[patch] = _as_it_is(patch, copy)
            elif outcomes[patch].state == "obsolete":
                fates[patch] = self._setting.needless(self._package)
            else:
                fates[patch] = Fate("rewritten", f"it waits for {unresolved.file}.")
        return fates


def _as_it_is(patch: Patch, copy: Patch) -> Fate:
    if copy.target == patch.target:
        return Fate("kept")
    keys = {patch.entry.verb: str(copy.target)}
    return Fate("rewritten", f"its target is {copy.target} now.", keys=keys)


def _brings_code(patch: Patch) -> bool:
    """Whether upstream's having the change shows in more than the absence of code."""
    return bool(words_of(patch.entry.new_code) - words_of(replaced_code(patch)))


def _is_a_rule(patch: Patch) -> bool:
    """Whether an edit is meant for whatever its placeholders stand for.

    One that discards them at a single place only abbreviates the code that it knew.
    """
    if not has_verb(patch, Edit):
        return False
    found, used = (
        set(_PLACEHOLDER.findall(code)) for code in (replaced_code(patch), patch.entry.new_code)
    )
    return bool(found) and (found <= used or patch.entry.count > 1)
