"""Making every patched file, and withdrawing the patches with which one would not compile."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from patchkit.engine import carrying, conflicts, rendering
from patchkit.engine.conflicts import Collision
from patchkit.engine.outcomes import Outcome, Result
from patchkit.engine.rendering import Authored
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import module_aliases
from patchkit.rewrites.shared.changes import InPlace
from patchkit.rewrites.shared.context import Context
from patchkit.surface.targets import Target
from patchkit.syntax.changes import Unwritable

_INVALID_FILE = (SyntaxError, UnicodeEncodeError)


def make_files(result: Result, ordered: list[Patch]) -> None:
    """Fill in the result's files and aliases, from those of the patches that still fit."""
    while not _make_files_or_withdraw(result, ordered):
        pass  # each failed round withdraws at least one patch
    carrying.add_files(result)
    carrying.name_carriers(result)


def _make_files_or_withdraw(result: Result, ordered: list[Patch]) -> bool:
    """Returns False at the first invalid file, having withdrawn the patches to blame."""
    context = result.context
    fitting = [patch for patch in ordered if patch in result.rewrites]
    authored = [(patch, change) for patch in fitting for change in result.rewrites[patch].changes]
    authored = _without_repeats(authored)
    authored += module_aliases.implied(context, authored)
    result.aliases = module_aliases.by_old_name(authored)

    grouped = rendering.by_module(context, authored)
    packages = {above.module for name in grouped for above in Target(name).enclosing()[1:]}
    result.files = []
    for name, changes in sorted(grouped.items()):
        upstreams = context.surface.module(result.aliases.get(name, name))
        is_package = name in packages or bool(upstreams and upstreams.is_package)
        try:
            result.files.append(rendering.render(context, name, changes, is_package))
        except _INVALID_FILE as error:
            _blame(result, name, changes, error)
            return False
    return True


def _without_repeats(authored: Authored) -> Authored:
    """Two plugins may bring the same fix. One author who repeats some code means to."""
    first_owners: dict[Hashable, str] = {}
    kept = []
    for patch, change in authored:
        gist = change.gist if isinstance(change, InPlace) else None
        if gist is None or first_owners.setdefault(gist, patch.owner) == patch.owner:
            kept.append((patch, change))
    return kept


def _blame(result: Result, module: str, changes: Authored, error: Exception) -> None:
    """A patch that spoils a module by itself is broken. If none does, they are in conflict."""
    patches = list(dict.fromkeys(patch for patch, _ in changes))
    faulty = list(_invalid_alone(result.context, module, changes, patches))
    for patch, own_error in faulty:
        result.withdraw(_broken(patch, module, own_error))
    if not faulty:
        reason = f"together they do not compile in {module} ({_cause(error)})"
        ring = [Collision(patches[index - 1], patch, reason) for index, patch in enumerate(patches)]
        conflicts.settle(result, ring)


def _broken(patch: Patch, module: str, error: Exception) -> Outcome:
    if isinstance(error, Unwritable):
        message = f"its code cannot be put in place in {module}: {error.msg}."
        return Outcome(patch, "broken", message, "write it in another way")
    message = f"{module} would not compile with this patch: {_cause(error)}."
    return Outcome(patch, "broken", message, "correct the patch's code")


def _cause(error: Exception) -> str:
    return error.msg if isinstance(error, SyntaxError) else str(error)


def _invalid_alone(
    context: Context, module: str, changes: Authored, suspects: list[Patch]
) -> Iterator[tuple[Patch, Exception]]:
    """Each suspect that fails by itself, with its error. It bisects, since a try is dear."""
    chosen = set(suspects)
    theirs = [(patch, change) for patch, change in changes if patch in chosen]
    try:
        rendering.render(context, module, theirs, is_package=False)
    except _INVALID_FILE as error:
        if len(suspects) == 1:
            yield suspects[0], error
        else:
            middle = len(suspects) // 2
            yield from _invalid_alone(context, module, changes, suspects[:middle])
            yield from _invalid_alone(context, module, changes, suspects[middle:])
