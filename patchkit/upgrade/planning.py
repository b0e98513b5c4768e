"""The steps of an upgrade. Each works on what the one before left in memory."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from patchkit import rebase
from patchkit.check import checking
from patchkit.check.baseline import Baseline
from patchkit.check.needs import needed
from patchkit.errors import InputError
from patchkit.fix import codemod
from patchkit.fix.codemod import FixReport
from patchkit.fix.copies import TreePair
from patchkit.infer import Inference, manifest
from patchkit.infer.results import Difference
from patchkit.manifests import loading, writing
from patchkit.manifests.carried import CarriedFiles, path_on_disk
from patchkit.manifests.discovery import Manifests
from patchkit.output.findings import Finding
from patchkit.patches.patch import Patch
from patchkit.plugin.files import python_files
from patchkit.rebase import RebasePlan
from patchkit.rebase.planning import FileChange
from patchkit.surface.collector import collector_paused
from patchkit.surface.world import GivenWorld


@dataclass(frozen=True)
class UpgradePlan:
    """What an upgrade would write, and what it leaves. If the rebase has a conflict, it stopped."""

    rebased: RebasePlan
    repairs: list[Difference] = field(default_factory=list)  # that were inferred, for `fix`
    fixed: FixReport = field(default_factory=FixReport)
    findings: list[Finding] = field(default_factory=list)  # of the plugin as it would be written

    @property
    def changes(self) -> list[FileChange]:
        return [*self.rebased.changes, *(FileChange(*file) for file in self.fixed.fixed)]

    @property
    def needs_a_person(self) -> bool:
        has_errors = any(finding.severity == "error" for finding in self.findings)
        has_warned_patches = any(fate.remedy for fate in self.rebased.fates.values())
        return (
            self.rebased.has_conflicts or has_warned_patches or has_errors or bool(self.fixed.left)
        )


def plan(
    paths: list[str], manifests: Manifests, pairs: list[TreePair], baseline: str | None = None
) -> UpgradePlan:
    """Work out the upgrade from the old tree of each pair to the new. Raises InputError."""
    old, new = (GivenWorld(*trees) for trees in zip(*pairs, strict=True))
    files = _without_carried(python_files(paths), manifests)
    if baseline:
        Baseline(baseline, checking.plugin_at(files, new, old, ()), must_exist=True)  # fail early
    is_patched = not manifests.packages.isdisjoint(new.packages)
    rebased = rebase.plan(manifests, old, new) if is_patched else RebasePlan({})
    if rebased.has_conflicts:
        return UpgradePlan(rebased)
    patches = _patches_after(rebased, manifests)

    with collector_paused():
        repairs = _repairs(files, pairs, patches)
        inferred = manifest.patches(repairs) if repairs else []
        fixed = codemod.run(files, inferred, new, pairs, with_findings=False)

    plugin = checking.plugin_at(files, new, old, patches)
    contents = {file.path: file.after for file in fixed.fixed}
    for file in plugin.given:
        if file.path in contents:
            file.rewrite(contents[file.path])
    findings = checking.check_and_explain(plugin, new, old, patches)
    if baseline:
        findings = Baseline(baseline, plugin, must_exist=True).new_among(findings)
    return UpgradePlan(rebased, repairs, fixed, findings)


def _without_carried(files: list[str], manifests: Manifests) -> list[str]:
    """Leave out the files that manifests carry. They are upstream's modules, for the rebase."""
    carried = {
        os.path.realpath(path_on_disk(patch.entry, patch.file))
        for patch in manifests.patches
        if patch.entry.carried_path
    }
    own = [file for file in files if os.path.realpath(file) not in carried]
    if not own:
        raise InputError("the plugin has no Python file of its own", "use patchkit rebase")
    return own


def _patches_after(rebased: RebasePlan, manifests: Manifests) -> list[Patch]:
    """Return the patches that the manifests hold once they are rebased."""
    contents = {change.path: change.after for change in rebased.changes}
    patches: list[Patch] = []
    for file, owner in manifests.files.items():
        folder = os.path.dirname(file) or os.curdir
        unwritten = {os.path.relpath(path, folder): data for path, data in contents.items()}
        content = contents[file] if file in contents else writing.read(file)
        patches += loading.load(content, file, owner, CarriedFiles(unwritten=unwritten))
    return patches


def _repairs(files: list[str], pairs: list[TreePair], patches: list[Patch]) -> list[Difference]:
    """Return the certain differences that the plugin meets, unless its own patches bridge them."""
    bridged = {(patch.entry.verb, patch.target) for patch in patches}
    return [
        difference
        for old, new in pairs
        for difference in needed(Inference(old, new), files)[0]
        if difference.certain and (difference.kind.value, difference.target) not in bridged
    ]
