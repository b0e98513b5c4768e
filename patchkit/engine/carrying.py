"""The files that patches carry whole go in first, and the other patches apply on top of them.

So a module that a `file` adds or replaces can be a target, a `with` or a `to` like any other.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from patchkit.engine import conflicts
from patchkit.engine.outcomes import Outcome, Result
from patchkit.engine.rendering import PatchedFile
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.context import Context
from patchkit.surface.module_names import is_module_file


def in_two_rounds(patches: list[Patch]) -> tuple[list[Patch], list[Patch]]:
    """The patches to try before `put_in_place`, and those to try after it.

    An `add` of a module that is also carried is among the first, so that the two collide.
    """
    carried = _carriers_by_module(patches)
    first: list[Patch] = []
    second: list[Patch] = []
    for patch in patches:
        adds_module = patch.entry.defines_target and not patch.target.path
        is_first = patch.target.file or (adds_module and patch.target.module in carried)
        (first if is_first else second).append(patch)
    return first, second


def put_in_place(result: Result) -> None:
    """Settle the first round, and give the result a context whose release has the carried files."""
    conflicts.settle(result, list(conflicts.collisions(result.context, result.rewrites)))
    result.carriers = [patch for patch in result.rewrites if patch.target.file]
    if result.carriers:
        surface = result.upstream.with_files(contents(result.carriers))
        result.context = Context(surface, result.context.patches)


def contents(patches: Iterable[Patch]) -> dict[str, bytes]:
    """What some patches carry, by the path that it goes to."""
    return {patch.target.file: patch.content for patch in patches if patch.target.file}


def withdrawn(result: Result) -> dict[Patch, Outcome]:
    """The patches that were taken back once their files were in place.

    The others were tried on files that will not be there, so the run must be made again without.
    """
    lost = (patch for patch in result.carriers if patch not in result.rewrites)
    return {patch: result.outcomes[patch] for patch in lost}


def add_files(result: Result) -> None:
    """Add the carried files to the result's. Other patches may have changed some of them."""
    by_path = {file.path: file for file in result.files}
    for patch in result.carriers:
        path = patch.target.file
        module = patch.target.module if is_module_file(path) else ""
        file = by_path.get(path) or PatchedFile(module, path, None, patch.content, None)
        tree = result.upstream.world.tree(patch.target.package)
        upstream = tree if tree and tree.has(path) else None
        by_path[path] = replace(
            file, upstream=upstream, blocks=None, patches=[patch, *file.patches]
        )
    result.files = list(by_path.values())


def name_carriers(result: Result) -> None:
    """Where a patch does not fit a carried module, say that the code is not upstream's."""
    carriers = _carriers_by_module(result.carriers)
    for patch, outcome in result.outcomes.items():
        carrier = None if patch.target.file else carriers.get(patch.target.module)
        if carrier and outcome.state in ("broken", "obsolete", "drifted"):
            note = (
                f"{carrier.target.file} is the file that {carrier.id} "
                f"({carrier.file}:{carrier.line}) puts there."
            )
            result.outcomes[patch] = replace(outcome, message=f"{outcome.message}\n{note}")


def _carriers_by_module(patches: list[Patch]) -> dict[str, Patch]:
    return {patch.target.module: patch for patch in patches if is_module_file(patch.target.file)}
