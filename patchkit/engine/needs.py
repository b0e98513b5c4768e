"""`needs`: a patch applies only if those that it names do, or are obsolete.

A patch whose need is inactive is inactive too, and one whose need is broken or in conflict is
broken. The loader has refused cycles.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import replace

from patchkit.engine.outcomes import Outcome
from patchkit.errors import did_you_mean, place
from patchkit.patches.patch import Patch
from patchkit.surface.world import World

_MAX_HINTS = 20  # each compares an unknown id with all the known ones
# Which failures to follow first. Taking out a patch can end a conflict, and that of an optional
# patch most easily, so such a failure is believed only when no surer one is left.
_SUREST_FIRST: tuple[Callable[[Outcome], bool], ...] = (
    lambda outcome: outcome.state == "broken",
    lambda outcome: outcome.state == "conflict" and outcome.patch.entry.required,
    lambda outcome: outcome.state == "conflict",
)


def _needed_ids(patch: Patch) -> list[str]:
    return patch.entry.needed_ids(patch.owner)


def with_needed_packages(
    patches: list[Patch], others: Sequence[Patch], world: World
) -> list[Patch]:
    """The patches, and all those of each other package in which they need one.

    All of them, since any may collide with the needed one. A package that the world knows nothing
    of is left out, so a need there counts as met.
    """
    by_id = {patch.id: patch for patch in others}
    by_package: dict[str, list[Patch]] = {}
    for patch in others:
        for package in patch.packages:
            by_package.setdefault(package, []).append(patch)

    found = dict.fromkeys(patches)
    pending = list(patches)
    while pending:
        for needed in filter(None, map(by_id.get, _needed_ids(pending.pop()))):
            package = needed.target.package
            if needed not in found and not world.assumes(package):
                new = [patch for patch in by_package[package] if patch not in found]
                found |= dict.fromkeys(new)
                pending += new
    return list(found)


def unknown(patches: list[Patch], all_patches: list[Patch], world: World) -> dict[Patch, Outcome]:
    """The outcomes of those patches that need one of another owner's that is not there.

    Where nothing is known of the machine, an owner that has no manifest here is taken to be on it.
    """
    ids = {patch.id for patch in all_patches}
    owners = {patch.owner for patch in all_patches}
    outcomes: dict[Patch, Outcome] = {}
    for patch in patches:
        for needed in _needed_ids(patch):
            owner = needed.partition("/")[0]
            if needed in ids or (owner not in owners and world.assumes("")):
                continue
            hint = did_you_mean(needed, ids) if len(outcomes) < _MAX_HINTS else ""
            if owner in owners:
                message = f"it needs {needed}, and {owner} has no such patch{hint}."
                remedy = f"correct the id, or bound this patch to the releases of {owner} with it"
            else:
                message = f"it needs {needed}, and no manifest of {owner} is given{hint}."
                remedy = "give or enable that manifest too, or bound this patch with `when`"
            outcomes.setdefault(patch, Outcome(patch, "broken", message, remedy))
    return outcomes


class NeedsGraph:
    """Who needs whom among the patches of one run. A need of any other patch counts as met."""

    def __init__(self, patches: list[Patch]) -> None:
        by_id = {patch.id: patch for patch in patches}
        self._dependants: dict[Patch, list[Patch]] = {}
        for patch in patches:
            for needed in filter(None, map(by_id.get, _needed_ids(patch))):
                self._dependants.setdefault(needed, []).append(patch)

    def unmet_from_the_start(self, excluded: Mapping[Patch, Outcome]) -> dict[Patch, Outcome]:
        """The outcomes of the patches that need one which is never tried. Inactive beats broken."""
        inactive = {patch: found for patch, found in excluded.items() if found.state == "inactive"}
        idle = self._fallen_with(inactive.values(), inactive.keys())
        broken = [found for patch, found in excluded.items() if patch not in inactive]
        broken = [found for found in broken if found.patch not in idle]
        return idle | self._fallen_with(broken, excluded.keys() | idle.keys())

    def unmet(
        self, outcomes: Mapping[Patch, Outcome], excluded: Set[Patch]
    ) -> dict[Patch, Outcome]:
        """The new outcomes of some patches that were tried, and need one that then failed.

        A patch that is obsolete needs nothing, and one that failed as surely keeps its own cause.
        """
        # One that had a conflict of its own when its need fell may have come to fit since.
        unfit = {patch for patch, outcome in outcomes.items() if not outcome.fits}
        taken_out = [outcome for patch, outcome in outcomes.items() if patch in excluded]
        if fallen := self._fallen_with(taken_out, unfit):
            return fallen
        tried = [outcome for patch, outcome in outcomes.items() if patch not in excluded]
        settled = excluded | {outcome.patch for outcome in tried if outcome.state == "obsolete"}
        for has_failed in _SUREST_FIRST:
            failures = list(filter(has_failed, tried))
            settled |= {failure.patch for failure in failures}
            if fallen := self._fallen_with(failures, settled):
                return fallen
        return {}

    def with_needs_met(self, patches: Set[Patch], outcomes: Mapping[Patch, Outcome]) -> set[Patch]:
        """Those of some patches whose needs are met, or would be if the others applied."""
        failures = [
            outcome
            for patch, outcome in outcomes.items()
            if patch not in patches and not outcome.fits and outcome.state != "obsolete"
        ]
        return set(patches).difference(self._fallen_with(failures, outcomes.keys() - patches))

    def _fallen_with(self, roots: Iterable[Outcome], settled: Set[Patch]) -> dict[Patch, Outcome]:
        """The outcome of each patch that needs one of the roots, by however many steps."""
        fallen: dict[Patch, Outcome] = {}
        pending = deque((root.patch, root) for root in roots)
        while pending:
            needed, root = pending.popleft()
            for patch in self._dependants.get(needed, ()):
                if patch not in settled and patch not in fallen:
                    fallen[patch] = _consequence(patch, needed, root)
                    pending.append((patch, root))
        return fallen


def _consequence(patch: Patch, needed: Patch, root: Outcome) -> Outcome:
    """Such as "it needs m/b, and through that m/a (m.yaml:3), which is broken: CAUSE"."""
    chain = (
        root.patch.id if needed is root.patch else f"{needed.id}, and through that {root.patch.id}"
    )
    state = "in conflict" if root.state == "conflict" else root.state
    where = place(root.patch.file, root.patch.line)
    message = f"it needs {chain} ({where}), which is {state}: {root.message}"
    if root.state == "inactive":
        return replace(root, patch=patch, message=message)
    return Outcome(patch, "broken", message, f"mend {root.patch.id} first")
