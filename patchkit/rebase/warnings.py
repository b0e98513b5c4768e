"""What is wrong in the new release with patches that do apply there.

None of it is a conflict: the merge is right, and the patch's own code needs a person.
"""

from __future__ import annotations

from collections.abc import Iterator

from patchkit import engine
from patchkit.adopt.reconciliation.trials import without_labels
from patchkit.lint import grid, imports, names
from patchkit.manifests.discovery import Manifests
from patchkit.patches.patch import Patch
from patchkit.rebase.successors import ReleasePair
from patchkit.surface.targets import Target

_Warnings = Iterator[tuple[Patch, str]]


def warnings(rebased: Manifests, after: engine.Result, releases: ReleasePair) -> _Warnings:
    """`after` is a run of the rebased manifests on the new release."""
    for name in names.missing_names(after):
        yield name.patch, without_labels(name.cause, after.rewrites)
    yield from _of_providers(rebased, after)
    yield from _lost_imports(after, releases)


def _of_providers(rebased: Manifests, after: engine.Result) -> _Warnings:
    """Ask `lint`, which knows where to look for what `with` names."""
    hooks = [patch for patch in after.rewrites if patch.entry.provider]
    beside = [patch for patch in after.rewrites if patch.entry.is_alias or patch.target.file]
    if hooks:
        column = grid.Column("", after.upstream.world)
        rows = grid.fill(Manifests(rebased.files, [*hooks, *beside]), [column])
        yield from ((patch, warning) for patch in hooks if (warning := rows[patch][0].warning))


def _lost_imports(after: engine.Result, releases: ReleasePair) -> _Warnings:
    """Yield the imports in the patches' own code that the old release served, and the new not."""
    for lost in imports.missing_imports(after):
        submodule = Target(".".join([lost.target.module, *lost.target.path]))
        if was := releases.old.moves.current(lost.target) or releases.old.moves.current(submodule):
            lack = f"it imports {was}, which {releases.new.label(was.package)} lacks"
            successor = releases.inferred(was).target
            yield lost.patch, f"{lack}; that is {successor} now." if successor else f"{lack}."
