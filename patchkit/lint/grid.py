"""Every patch's outcome in every release, and what the sequence says."""

from __future__ import annotations

import os
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from patchkit import engine
from patchkit.engine import Outcome
from patchkit.lint import names
from patchkit.manifests.discovery import Manifests
from patchkit.manifests.loading import Patch
from patchkit.rewrites import providers
from patchkit.rewrites.changes import Broken
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree, Tree
from patchkit.surface.world import GivenWorld, InstalledWorld, World

FAILING = ("drifted", "broken", "conflict")
MOST_NAMES = 10  # that one patch is told to lack


@dataclass(frozen=True)
class Release:
    label: str
    world: World


@dataclass(frozen=True)
class Cell:
    outcome: Outcome
    release: str
    checked: bool = True  # false if the release is of another package
    warning: str | None = None
    since: str | None = None  # the first of the consecutive releases with this outcome
    last_applied: str | None = None


def releases_of(trees: list[Tree]) -> list[Release]:
    """Trees that came from one source, as two packages in one folder do, are one release."""
    grouped: dict[str, list[Tree]] = {}
    for tree in trees:
        grouped.setdefault(tree.label, []).append(tree)
    groups = list(grouped.values())
    if all(group[0].version for group in groups):
        groups.sort(key=lambda group: (group[0].package, group[0].version))
    return [Release(group[0].label, GivenWorld(*group)) for group in groups]


def judge(manifests: Manifests, release: Release) -> engine.Result:
    patches = [patch for patch in manifests.patches if not release.world.assumes(patch.target.package)]
    result = engine.run(patches, Surface(release.world), manifests.locks)
    for patch, outcome in result.outcomes.items():
        package = patch.target.package
        if outcome.state == "broken" and not release.world.tree(package):
            remedy = f"install it, or name a release, as in --against {package}@latest"
            result.outcomes[patch] = Outcome(patch, "broken", f"{package} is not installed.", remedy)
    return result


class _Checkout(InstalledWorld):
    """Where a `with` is looked for: around the manifest and the current folder first, then among what is installed."""

    def __init__(self, manifest: str) -> None:
        super().__init__()
        folders = [*Path(manifest).absolute().parents, Path.cwd()]
        self._folders = [each for folder in folders for each in (folder, folder / "src")]

    def tree(self, package: str) -> Tree | None:
        for folder in self._folders:
            for location, proof in ((folder / package, "/__init__.py"), (folder / f"{package}.py", "")):
                if os.path.isfile(f"{location}{proof}"):
                    return FolderTree(package, str(location))
        without_init = Path.cwd() / package
        return super().tree(package) or (FolderTree(package, str(without_init)) if without_init.is_dir() else None)


def cells(manifests: Manifests, release: Release, result: engine.Result) -> list[Cell]:
    checkouts = {file: Surface(_Checkout(file)) for file in manifests.files}
    missing: dict[bytes, list[names.Missing]] = {}  # identical patches share their fate
    for name in names.missing_names(result):
        missing.setdefault(name.patch.essence, []).append(name)
    found = []
    for patch in manifests.patches:
        outcome = result.outcomes.get(patch)
        warnings = [clause.doubt for clause in patch.when if clause.doubt]
        if outcome and outcome.fits:
            warnings += result.rewrites[patch].warnings
            try:
                _require_names(missing.get(patch.essence, []))
                warnings += _provider_warnings(patch, result, checkouts[patch.file])
            except Broken as reason:
                outcome = Outcome(patch, "broken", reason.cause, reason.remedy)
        elsewhere = Outcome(patch, "inactive", f"it patches {patch.target.package}, which this source does not hold.")
        found.append(Cell(outcome or elsewhere, release.label, outcome is not None, "\n".join(warnings) or None))
    return found


def _require_names(missing: list[names.Missing]) -> None:
    if missing:
        causes = list(dict.fromkeys(name.cause for name in missing))
        raise Broken("\n".join(causes[:MOST_NAMES]), missing[0].remedy)


def _provider_warnings(patch: Patch, result: engine.Result, checkout: Surface) -> list[str]:
    """Raises Broken if what `with` names does not exist."""
    provider = providers.provider_of(patch)
    if provider is None:
        return []
    surface = result.context.surface if provider.package == patch.target.package else checkout
    providers.require(provider, surface)
    warning = providers.arity_warning(patch, provider, result.context, surface)
    return [warning] if warning else []


def with_history(row: list[Cell]) -> list[Cell]:
    """Tell each outcome of one patch when it began, and where the patch last applied."""
    told: list[Cell] = []
    previous = last_applied = None
    for cell in row:
        if cell.checked:
            outcome = cell.outcome
            since = previous.since if previous and previous.outcome.state == outcome.state else cell.release
            if last_applied and outcome.state not in ("applies", "inactive"):
                story = f"This began in {since}; the patch last applied in {last_applied}."
                outcome = replace(outcome, message=f"{outcome.message}\n{story}")
                review = shlex.join(["patchkit", "diff", outcome.patch.file, "--upstream", last_applied, since or ""])
                if outcome.state == "drifted":
                    outcome = replace(outcome, remedy=f"{review}; if the patch is still right, add --accept to lint")
                elif outcome.state == "broken" and outcome.patch.verb not in ("moved", "add"):
                    outcome = replace(outcome, remedy=f"{review}; then {outcome.remedy}")
            cell = previous = replace(cell, outcome=outcome, since=since, last_applied=last_applied)
            last_applied = cell.release if outcome.state == "applies" else last_applied
        told.append(cell)
    return told


def fails(cell: Cell, row: list[Cell]) -> bool:
    if cell.outcome.state == "obsolete":
        return not any(each.outcome.fits for each in row)
    return cell.outcome.state in FAILING


Grid = dict[Patch, list[Cell]]
