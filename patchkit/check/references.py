"""Imports, attribute chains and dotted strings that lead nowhere."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.problems import Problem
from patchkit.check.resolution import Reached, Release
from patchkit.check.uses import CALL, DECLARED, Reference, Use
from patchkit.surface.model import Definition, Presence
from patchkit.surface.targets import Target


def check(use: Use, new: Release, old: Release | None, ran_before: bool) -> Iterator[Problem]:
    reference = use.reference
    now = new.reach(reference)
    if now.stuck_at is None or now.stuck_at < reference.imported or now.found is None:
        return
    step = Reference(reference.root, reference.steps[: now.stuck_at], via=reference.via)
    before = old.reach(step) if old else None
    existed = bool(old and before and before.stuck_at is None and old.is_upstream(before.definition or before.owner))
    if before and before.stuck_at is not None and ran_before:
        return
    if old and before and before.owner and now.owner and lost_a_base(now.owner, before.owner, new, old):
        return
    is_certain = now.found.presence is not Presence.UNKNOWN and now.target.package in new.packages
    if not existed and (not is_certain or now.guessed or use.kind == "mention"):
        return
    target = before.target if existed and before else now.target
    label = new.context.label(target.package)
    severity = "error"
    if not is_certain or now.guessed:
        # A method does not come from nowhere. An attribute may be set from outside its class.
        severity = "error" if before and before.definition and before.definition.kind == "function" else "warning"
    if now.found.definition:
        code, message = "missing-name", f"in {label}, {target} survives only as a stub that raises."
    elif now.stuck_at == 0 or (not target.path and existed):
        code, message = "missing-module", f"{label} has no module {target}."
        target = _through(target, reference, now, old)
    elif now.found.presence is Presence.UNKNOWN and len(target.path) > 1:
        code, message = "missing-member", f"in {label}, the source of {target.parent} shows no member `{target.name}`."
    elif len(target.path) > 1:
        owner = "is now a function, and " * (now.owner is not None and now.owner.kind == "function")
        code, message = "missing-member", f"in {label}, {target.parent} {owner}has no member `{target.name}`."
    else:
        code, message = "missing-name", f"in {label}, {target.module} has no name `{target.name}`."
    raises: tuple[str, ...] = ("AttributeError",) if use.kind == "read" else ("ImportError",)
    if use.kind != "read" and code == "missing-module":
        raises += ("ModuleNotFoundError",)
    elif use.kind in ("string", "mention"):
        raises += ("AttributeError",)
    yield Problem(code, target, message, "", "warning" if use.kind == "mention" else severity, raises)  # type: ignore[arg-type]


def lost_a_base(now: Definition, before: Definition, new: Release, old: Release) -> bool:
    """Then the base's import has the finding, and nothing can be said of the members."""
    return now.node in new.classes and new.lineage_of(now).count(None) > old.lineage_of(before).count(None)


def _through(module: Target, reference: Reference, now: Reached, old: Release | None) -> Target:
    """A missing module's finding names what the plugin wanted from it."""
    target = module
    for name in reference.steps[now.stuck_at :]:
        if name in (CALL, DECLARED):
            break
        if now.stuck_at == 0 or not (old and old.surface.module(f"{target.module}.{name}")):
            return target.child(name)
        target = Target(f"{target.module}.{name}")
    return target
