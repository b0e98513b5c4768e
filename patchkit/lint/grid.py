"""The grid of outcomes: a row for each patch, a column for each release."""

from __future__ import annotations

import os
import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from patchkit import engine
from patchkit.engine import Outcome
from patchkit.lint import imports, names
from patchkit.manifests.discovery import Manifests
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import providers
from patchkit.rewrites.shared.changes import Broken
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree, Tree
from patchkit.surface.world import GivenWorld, InstalledWorld, World

FAILING = ("drifted", "broken", "conflict")
INSTALLED = "installed"  # the label of the only column when no source is given
_MAX_MISSING_NAMES = 10  # that one patch is told of
_IMPORT_REMEDY = "correct the import, or add a `moved` patch for the name"


@dataclass(frozen=True)
class Column:
    """One release that the patches are judged against."""

    label: str
    world: World


@dataclass(frozen=True)
class Cell:
    """One patch's outcome in one release."""

    outcome: Outcome
    release: str  # its column's label
    checked: bool = True  # false if the release is of another package
    warning: str | None = None
    since: str | None = None  # the first of the consecutive releases with this state
    last_applied: str | None = None  # the last earlier release in which the patch applied


Grid = dict[Patch, list[Cell]]


def columns_of(trees: list[Tree]) -> list[Column]:
    """Return the releases, oldest first if all have versions. Without trees, what is installed.

    Trees that came from one source, as two packages in one folder do, are one release.
    """
    if not trees:
        return [Column(INSTALLED, InstalledWorld())]
    by_label: dict[str, list[Tree]] = {}
    for tree in trees:
        by_label.setdefault(tree.label, []).append(tree)
    groups = list(by_label.values())
    if all(group[0].version for group in groups):
        groups.sort(key=lambda group: (group[0].package, group[0].version))
    return [Column(group[0].label, GivenWorld(*group)) for group in groups]


def fill(manifests: Manifests, columns: list[Column]) -> Grid:
    """Judge every patch in every release."""
    by_column = [_cells(manifests, column) for column in columns]
    by_patch = zip(manifests.patches, *by_column, strict=True)
    return {patch: _with_history(row) for patch, *row in by_patch}


def run_engine(manifests: Manifests, world: World) -> engine.Result:
    """Run the engine on those patches whose packages the world knows of."""
    patches = [patch for patch in manifests.patches if not world.assumes(patch.target.package)]
    result = engine.run(patches, Surface(world), manifests.locks, manifests.patches)
    for patch, outcome in result.outcomes.items():
        package = patch.target.package
        if outcome.state == "broken" and not world.tree(package):
            remedy = f"install it, or name a release, as in --against {package}@latest"
            result.outcomes[patch] = Outcome(
                patch, "broken", f"{package} is not installed.", remedy
            )
    return result


def fails(cell: Cell, row: list[Cell]) -> bool:
    """Whether a cell makes `lint` fail. An obsolete patch does only if it fits no release."""
    if cell.outcome.state == "obsolete":
        return not any(other.outcome.fits for other in row)
    return cell.outcome.state in FAILING


def _cells(manifests: Manifests, column: Column) -> list[Cell]:
    """Return each patch's cell: the engine's outcome, and the checks that only `lint` makes."""
    result = run_engine(manifests, column.world)
    providers_by_file = {file: Surface(_ProviderWorld(file)) for file in manifests.files}
    missing: dict[bytes, list[names.MissingName]] = {}  # identical patches share their fate
    for name in names.missing_names(result):
        missing.setdefault(name.patch.identity, []).append(name)
    doubts: dict[bytes, list[str]] = {}
    for lost in imports.missing_imports(result):
        cause = f"it imports {lost.target}, which this release lacks."
        if lost.breaks_upstream:
            name = names.MissingName(lost.patch, cause, _IMPORT_REMEDY)
            missing.setdefault(lost.patch.identity, []).append(name)
        else:
            doubts.setdefault(lost.patch.identity, []).append(cause)
    cells = []
    for patch in manifests.patches:
        outcome = result.outcomes.get(patch) or _not_checked(patch)
        warnings = [clause.doubt for clause in patch.when if clause.doubt]
        if outcome.fits:
            warnings += result.rewrites[patch].warnings
            warnings += dict.fromkeys(doubts.get(patch.identity, []))
            try:
                _require_names(missing.get(patch.identity, []))
                warnings += _provider_warnings(patch, result, providers_by_file[patch.file])
            except Broken as reason:
                outcome = Outcome(patch, "broken", reason.cause, reason.remedy)
        cells.append(
            Cell(outcome, column.label, patch in result.outcomes, "\n".join(warnings) or None)
        )
    return cells


def _not_checked(patch: Patch) -> Outcome:
    message = f"it patches {patch.target.package}, which this source does not hold."
    return Outcome(patch, "inactive", message)


def _require_names(missing: list[names.MissingName]) -> None:
    if missing:
        causes = list(dict.fromkeys(name.cause for name in missing))
        raise Broken("\n".join(causes[:_MAX_MISSING_NAMES]), missing[0].remedy)


def _provider_warnings(patch: Patch, result: engine.Result, users_code: Surface) -> list[str]:
    """Check what a patch's `with` and `only_if` name. Raises Broken if that cannot serve."""
    surfaces = {patch.target.package: result.context.surface}
    return providers.check(
        patch, result.context, lambda name: surfaces.get(name.package, users_code)
    )


class _ProviderWorld(InstalledWorld):
    """Where `with` is looked for: around the manifest, in the current folder, or installed."""

    def __init__(self, manifest: str) -> None:
        super().__init__()
        self._folders: list[Path] = []
        for folder in (*Path(manifest).absolute().parents, Path.cwd()):
            self._folders += [folder, folder / "src"]

    def tree(self, package: str) -> Tree | None:
        for folder in self._folders:
            if os.path.isfile(folder / package / "__init__.py"):
                return FolderTree(package, str(folder / package))
            if os.path.isfile(folder / f"{package}.py"):
                return FolderTree(package, str(folder / f"{package}.py"))
        if installed := super().tree(package):
            return installed
        namespace_package = Path.cwd() / package
        return FolderTree(package, str(namespace_package)) if namespace_package.is_dir() else None


def _with_history(row: list[Cell]) -> list[Cell]:
    """Tell each cell of one patch when its state began, and where the patch last applied."""
    told = []
    state = None
    since = ""
    last_applied = None
    for cell in row:
        if cell.checked:
            if cell.outcome.state != state:
                state, since = cell.outcome.state, cell.release
            cell = replace(cell, since=since, last_applied=last_applied)
            if state == "applies":
                last_applied = cell.release
            elif last_applied and state != "inactive":
                cell = replace(cell, outcome=_as_regression(cell.outcome, last_applied, since))
        told.append(cell)
    return told


def _as_regression(outcome: Outcome, last_applied: str, since: str) -> Outcome:
    """Add to an outcome when the patch stopped applying, and how to see what upstream changed."""
    entry = outcome.patch.entry
    history = f"This began in {since}; the patch last applied in {last_applied}."
    review = shlex.join(["patchkit", "diff", outcome.patch.file, "--upstream", last_applied, since])
    remedy = outcome.remedy
    if outcome.state == "drifted":
        remedy = f"{review}; if the patch is still right, add --accept to lint"
    elif outcome.state == "broken" and not (entry.is_alias or entry.defines_target):
        remedy = f"{review}; then {remedy}"
    return replace(outcome, message=f"{outcome.message}\n{history}", remedy=remedy)
