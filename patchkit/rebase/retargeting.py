"""The patches that quote no code of upstream: each follows its target, and the engine judges it.

The code of a `replace` is merged on the way.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence

import msgspec

from patchkit import engine
from patchkit.adopt.ids import entry_id
from patchkit.engine import Outcome
from patchkit.manifests.writing import Value
from patchkit.patches.entry import listed
from patchkit.patches.fingerprints import fingerprint
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch, has_verb
from patchkit.rebase import replacements
from patchkit.rebase.fates import BY_HAND, Fate, Fates
from patchkit.rebase.merges import MergeSetting
from patchkit.rebase.successors import ReleasePair, hint, own_site
from patchkit.rewrites.replace import Replace
from patchkit.rewrites.signature import Signature
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing
from patchkit.syntax.comparing import same


def fates_of(patches: Mapping[Patch, Patch], before: engine.Result, setting: MergeSetting) -> Fates:
    """`patches` has, for each one, a copy that is active in the new release."""
    fates = {patch: _followed(patch, before, setting) for patch in patches}
    copies = {}
    for patch, fate in fates.items():
        if fate.state in ("kept", "rewritten"):
            try:
                copies[patch] = with_keys(patches[patch], fate.keys)
            except BadKey as bad:
                fates[patch] = Fate("conflict", fate.message, BY_HAND).noting(f"{bad.cause}.")
    links = [link for patch in copies for link in _links(patches[patch], fates[patch])]
    after = engine.run([*copies.values(), *links], setting.releases.new.surface)

    for patch, copy in copies.items():
        outcome = after.outcomes[copy]
        if not outcome.fits:
            fates[patch] = _unfit(patch, outcome, before.outcomes[patch], setting.releases)
        elif patch in before.rewrites and "code" not in fates[patch].keys:
            was, now = before.rewrites[patch].rests_on, after.rewrites[copy].rests_on
            if fingerprint(was) != fingerprint(now):
                fates[patch] = fates[patch].noting("upstream changed its target; review that.")
    return fates


def with_keys(patch: Patch, keys: Mapping[str, Value]) -> Patch:
    """Return a copy with other values for some keys, and without needs. Raises BadKey."""
    entry = msgspec.structs.replace(patch.entry, needs=[], **keys)
    return dataclasses.replace(patch, entry=entry, target=entry.check() if keys else patch.target)


def _links(patch: Patch, fate: Fate) -> list[Patch]:
    """Return the moves that are to continue a move."""
    return [with_keys(patch, entry) for entry in fate.companions.values()]


def _followed(patch: Patch, before: engine.Result, setting: MergeSetting) -> Fate:
    releases = setting.releases
    if patch not in before.rewrites:
        return Fate("kept")
    if patch.entry.new_name:
        return _continued(patch, patch.entry.new_name, setting)

    target = _target_now(patch, releases)
    fate = Fate("kept")
    if has_verb(patch, Replace) and patch.entry.code:
        current = releases.new.moves.current(target) or target
        fate = replacements.merged_code(patch, current, setting) or fate
        if "code" in fate.keys and current.name != target.name:
            target = current  # the code defines it by that name
    keys = dict(fate.keys)
    if has_verb(patch, Signature):
        callers = [str(_name_now(Target(name), releases)) for name in listed(patch.entry.callers)]
        if callers != listed(patch.entry.callers):
            keys["callers"] = callers
            fate = fate.noting(f"its callers are {', '.join(callers)} now.")
    if target != patch.target:
        keys[patch.entry.verb] = str(target)
        fate = fate.noting(f"its target is {target} now.")
    if keys and fate.state in ("kept", "rewritten"):
        return dataclasses.replace(fate, state="rewritten", keys=keys)
    return fate


def _target_now(patch: Patch, releases: ReleasePair) -> Target:
    target, entry = patch.target, patch.entry
    if entry.defines_target:
        return target.rebased(target.parent, _name_now(target.parent, releases)) or target
    if not entry.passes_original and not entry.overwrites_code:
        return _name_now(target, releases)
    # Where the old place only imports the name now, it would be rebound there alone.
    successor = releases.successor(releases.old.moves.current(target) or target).target
    return (
        target if successor in (None, releases.new.moves.current(target)) else successor or target
    )


def _name_now(name: Target, releases: ReleasePair) -> Target:
    """Return a name as it is spelled, unless it is gone and has a successor."""
    was = releases.old.moves.current(name)
    if was is None or releases.new.moves.current(name):
        return name
    return releases.successor(was).target or name


def _continued(patch: Patch, to: Target, setting: MergeSetting) -> Fate:
    """A name that moved again gets a further move, so that all its names still work."""
    releases = setting.releases
    was = releases.old.moves.current(to)
    if was is None or releases.new.moves.current(to) or was.package != patch.target.package:
        return Fate("kept")
    successor = releases.inferred(was).target
    last = releases.new.moves.successors(to)[-1]
    if successor is None or last != to:
        return Fate("kept")
    entry: dict[str, Value] = {"moved": str(to), "to": str(successor)}
    name = entry_id(entry, setting.taken)
    setting.taken.add(name)
    return Fate("kept", f"{to} is {successor} now.", companions={name: entry})


def _unfit(patch: Patch, after: Outcome, before: Outcome, releases: ReleasePair) -> Fate:
    if after.state == "obsolete":
        fate = Fate("merged", after.message)
        if patch.entry.defines_target and not _is_added_alike(patch, after.patch.target, releases):
            return fate.noting("Its code differs from the patch's; review that.")
        return fate
    was = releases.old.moves.current(patch.target)
    is_gone = was and not releases.new.moves.current(after.patch.target)
    advice = hint(releases.successor(was)) if was and is_gone else ""
    return unfit_fate(after, before, releases).noting(advice)


def unfit_fate(after: Outcome, before: Outcome, releases: ReleasePair) -> Fate:
    """Return the fate of a patch that is broken in the new release, or collides there."""
    release = releases.old.label(before.patch.target.package)
    if before.fits:
        return Fate("conflict", after.message, BY_HAND)
    if before.state == "obsolete":
        return Fate("merged", before.message)
    if not before.patch.entry.required:
        return Fate("kept", f"it is optional, and did not fit {release} either.")
    cause = f"it does not fit {release}, so its change is unknown: {before.message}"
    return Fate("conflict", cause, f"check --from; or {BY_HAND}")


def _is_added_alike(patch: Patch, target: Target, releases: ReleasePair) -> bool:
    """Whether upstream defines what the patch added in the same way."""
    theirs: Sequence[object] = ()
    if target.path:
        code = fragments.definition_of(target.name, patch.entry.new_code)
        if site := own_site(releases.new, target):
            theirs = site.nodes
    else:
        code = fragments.tidy(patch.entry.new_code)
        if module := releases.new.surface.module(target.module):
            theirs = module.syntax.body
    own = parsing.parse(code).body
    return bool(theirs) and same(own[-len(theirs) :] if target.path else own, list(theirs))
