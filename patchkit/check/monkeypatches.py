"""Assignments to upstream's names: those that do nothing, those that fell behind, and those that miss an importer."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check import references, signatures
from patchkit.check.problems import Problem
from patchkit.check.resolution import Release, is_plain_function
from patchkit.check.uses import Use
from patchkit.errors import first_few
from patchkit.surface import parameters
from patchkit.surface.targets import Target


def check(use: Use, new: Release, old: Release | None, ran_before: bool, patched: set[Target]) -> Iterator[Problem]:
    now = new.reach(use.reference)
    if now.on_instance or not new.is_upstream(now.owner) or now.owner is None:
        return
    before = old.reach(use.reference) if old else None
    existed = bool(before and before.stuck_at is None)
    if now.stuck_at is not None:
        if now.stuck_at < len(use.reference.steps) or now.target.name.startswith("__"):
            return
        if now.owner.kind == "function" and not (before and before.owner and before.owner.kind == "class"):
            return  # a mark on a function, for some tool to read
        if old and not existed and (ran_before or now.owner.kind != "module"):
            return  # the plugin adds a name of its own
        if (existed or now.owner.kind == "module") or list(references.check(use, new, None, False)):
            label = new.context.label(now.target.package)
            message = f"{label} has no {now.target}, so this assignment changes nothing that upstream uses."
            yield Problem(
                "dead-monkeypatch",
                now.target,
                message,
                severity="error" if existed or now.owner.kind == "module" else "warning",
            )
        return
    if use.value and now.definition and is_plain_function(now.definition) and not use.value.decorator_list:
        if not old or (before and before.definition):
            own = parameters.of_arguments(use.value.args)
            skip = parameters.has_receiver(now.definition) and bool(signatures.positional(own))
            yield from signatures.stale(
                use.value.name, own[skip:], now.target, now.definition, before.definition if before else None, new, old
            )
    if now.owner.kind == "module" and now.definition and now.definition.kind != "module":
        target = now.owner.target.child(now.target.name)
        known = _importers(target, old) if old and ran_before else set()
        missed = sorted(each.module for each in _importers(target, new) - known - patched)
        if missed:
            listed = first_few(missed, 5)
            message = f"{listed} took `{target.name}` by `from`; if that ran first, it keeps the original."
            yield Problem(
                "partial-monkeypatch",
                now.target,
                message,
                "use a `replace` patch, which reaches every importer",
                "warning",
            )


def through_alias(use: Use, new: Release) -> Iterator[Problem]:
    """Python tells nobody of an assignment to a class, so an alias can pass one on only in the plainest case."""
    now = new.reach(use.reference)
    if now.on_instance or now.stuck_at is not None or not now.owner or now.owner.kind != "class":
        return
    if not now.definition or not new.is_upstream(now.definition) or now.definition.target.name == now.target.name:
        return
    if not new.member(new.lineage_of(now.owner), now.target.name).exists:
        message = (
            f"{now.target} is an alias. An assignment to it misses upstream's uses if the class only inherits the "
            "member, or if something holds the alias, as mock.patch does."
        )
        remedy = f"assign to `{now.definition.target.name}`"
        yield Problem("partial-monkeypatch", now.target, message, remedy, "warning")


def _importers(target: Target, release: Release) -> set[Target]:
    """The modules that copy a name, directly or through re-exports, as they are imported."""
    # A package above may pass the name on with a star.
    names = [*release.importers(target), *(each.module for each in Target(target.module).enclosing()[1:])]
    copies: list[tuple[str, Target]] = []
    for module in filter(None, map(release.surface.module, names)):
        for name, live in module.scope.names.items():
            copies += [
                (each.origin[0], Target(module.name, (name,)))
                for each in live.bindings
                if each.origin[1] == target.name
            ]
        if release.surface.name_in(module, target.name).exists:
            copies += [(star.origin[0], Target(module.name, (target.name,))) for star, _ in module.scope.stars]
    found: set[Target] = set()
    while (
        fresh := {copy for origin, copy in copies if origin in {target.module, *(each.module for each in found)}}
        - found
    ):
        found |= fresh
    return found
