"""What is wrong in the new release with patches that do apply there.

None of it is a conflict: the merge is right, and the patch's own code needs a person.
"""

from __future__ import annotations

from collections.abc import Iterator

from patchkit import engine
from patchkit.adopt.reconciliation.trials import without_labels
from patchkit.engine.rendering import PatchedFile
from patchkit.infer import outline
from patchkit.lint import grid, names
from patchkit.manifests.discovery import Manifests
from patchkit.patches.patch import Patch
from patchkit.rebase.successors import ReleasePair
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Presence, Surface
from patchkit.surface.module_names import package_of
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
    patched = after.upstream.with_files({file.path: file.content for file in after.files})
    moves = Context(patched, after.rewrites).moves
    for file in after.files:
        for name in _own_imports(file):
            if _may_have_it(patched, name) or moves.current(name):
                continue
            submodule = Target(f"{name.module}.{name.name}")
            was = releases.old.moves.current(name) or releases.old.moves.current(submodule)
            if was and not moves.current(submodule):
                lack = f"it imports {was}, which {releases.new.label(name.package)} lacks"
                successor = releases.inferred(was).target
                message = f"{lack}; that is {successor} now." if successor else f"{lack}."
                yield from ((patch, message) for patch in _mentioning(name.name, file))


def _own_imports(file: PatchedFile) -> list[Target]:
    """Return what a patched module imports from its package by name, and upstream's does not."""
    if not file.module:
        return []
    package = package_of(file.module, file.path.endswith("/__init__.py"))
    before, after = (
        {
            Target(imported.origin, (imported.name,))
            for imported in outline.imports(outline.code_of(content), package)
            if imported.name != "*"
        }
        for content in (file.original or b"", file.content)
    )
    return sorted(name for name in after - before if name.package == Target(file.module).package)


def _may_have_it(surface: Surface, name: Target) -> bool:
    """To spare parsing, a module that still defines something of that name is believed."""
    module = surface.module(name.module)
    if module and any(
        f"\n{word} {name.name}(".encode() in module.source for word in ("def", "class")
    ):
        return True
    return surface.find(name).presence is not Presence.ABSENT


def _mentioning(word: str, file: PatchedFile) -> list[Patch]:
    return [
        patch
        for patch in file.patches
        if word in outline.words(patch.entry.new_code) or word.encode() in patch.content
    ]
