"""The steps of one run: conditions, needs, each patch by itself, conflicts, and the files."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace

from patchkit.engine import alternatives, assembly, carrying, conflicts, needs
from patchkit.engine.outcomes import Outcome, Result
from patchkit.manifests.lock import LockEntry
from patchkit.patches.conditions import Undecidable, first_false
from patchkit.patches.fingerprints import fingerprint
from patchkit.patches.patch import Patch
from patchkit.rewrites import registry
from patchkit.rewrites.shared import providers
from patchkit.rewrites.shared.changes import Broken, Obsolete, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface


def run(
    patches: list[Patch],
    surface: Surface,
    locks: Mapping[Patch, LockEntry] | None = None,
    others: Sequence[Patch] | None = None,
) -> Result:
    """Apply patches to the source that `surface` reads. Nothing is written or imported.

    `others` are all the patches that `needs` may name, those of other packages too. Without them,
    a need of a patch that is not among `patches` counts as met.
    """
    locks = locks or {}
    judged = needs.with_needed_packages(patches, others or (), surface.world)
    excluded = {patch: outcome for patch in judged if (outcome := _excluded(patch, surface))}
    if others is not None:
        excluded = needs.unknown(judged, [*judged, *others], surface.world) | excluded

    def run_without(set_aside: dict[Patch, Outcome]) -> Result:
        result = _run_with_needs(judged, excluded | set_aside, surface, locks)
        if len(judged) == len(patches):
            return result
        # The other packages' patches ran only to learn their fate. Their files are not wanted.
        tried = set(result.context.patches)
        untried = {patch: result.outcomes[patch] for patch in patches if patch not in tried}
        return _apply(patches, untried, surface, locks)

    return alternatives.judged_apart(run_without)


def _run_with_needs(
    patches: list[Patch],
    excluded: dict[Patch, Outcome],
    surface: Surface,
    locks: Mapping[Patch, LockEntry],
) -> Result:
    """Start afresh whenever a need or a carried file falls away, so that it leaves no trace.

    That may end a conflict, and so bring a need back. Its dependants then get one more try.
    """
    graph = needs.NeedsGraph(patches)
    excluded = excluded | graph.unmet_from_the_start(excluded)
    fallen: set[Patch] = set()
    retried: set[Patch] = set()
    while True:
        result = _apply(patches, excluded, surface, locks)
        if lost := {patch.identity for patch in carrying.withdrawn(result)}:
            twins = [patch for patch in result.context.patches if patch.identity in lost]
            excluded |= {patch: result.outcomes[patch] for patch in twins}
            excluded |= graph.unmet_from_the_start(excluded)
        elif unmet := graph.unmet(result.outcomes, excluded.keys()):
            excluded |= unmet
            fallen.update(unmet)
        elif revived := graph.with_needs_met(fallen - retried, result.outcomes):
            retried |= revived
            excluded = {patch: found for patch, found in excluded.items() if patch not in revived}
        else:
            return result


def _apply(
    patches: list[Patch],
    excluded: dict[Patch, Outcome],
    surface: Surface,
    locks: Mapping[Patch, LockEntry],
) -> Result:
    """Try the patches that are not excluded, settle their conflicts, and make the files."""
    active = [patch for patch in patches if patch not in excluded]
    result = Result(Context(surface, active), dict(excluded))

    representatives = _representatives(active)
    trial = _Trial(result, locks)
    distinct = [patch for patch in active if representatives[patch] is patch]
    whole_files, the_rest = carrying.in_two_rounds(distinct)
    result.outcomes |= {patch: trial.attempt(patch) for patch in whole_files}
    carrying.put_in_place(result)
    result.outcomes |= {patch: trial.attempt(patch) for patch in the_rest}

    by_id = {patch.id: representatives[patch] for patch in active}
    ordered, cycles = conflicts.in_order(list(result.rewrites), by_id)
    conflicts.settle(result, [*conflicts.collisions(result.context, result.rewrites), *cycles])
    assembly.make_files(result, ordered)

    for patch, representative in representatives.items():
        result.outcomes[patch] = replace(result.outcomes[representative], patch=patch)
        if representative in result.rewrites:
            result.rewrites[patch] = result.rewrites[representative]
    result.outcomes = {patch: result.outcomes[patch] for patch in patches}  # in the given order
    return result


def _excluded(patch: Patch, surface: Surface) -> Outcome | None:
    """The outcome of a patch that its `when` keeps out."""
    try:
        clause = first_false(patch.when, surface)
    except Undecidable as error:
        return Outcome(patch, "broken", str(error), error.remedy)
    return Outcome(patch, "inactive", f"`{clause.text}` does not hold.") if clause else None


def _representatives(patches: list[Patch]) -> dict[Patch, Patch]:
    """Identical patches are applied once. Maps each patch to the one that stands for it.

    That is a required one if there is any, so that it does not give way in a conflict.
    """
    required_first = sorted(patches, key=lambda patch: not patch.entry.required)
    by_identity: dict[bytes, Patch] = {}
    return {patch: by_identity.setdefault(patch.identity, patch) for patch in required_first}


class _Trial:
    """Tries patches one at a time, each against the unpatched source and the lock file."""

    def __init__(self, result: Result, locks: Mapping[Patch, LockEntry]) -> None:
        self._result = result
        self._locks = locks
        self._fingerprints: dict[tuple[ast.AST, ...], str] = {}

    @property
    def _context(self) -> Context:
        """It changes once the carried files are in place."""
        return self._result.context

    def attempt(self, patch: Patch) -> Outcome:
        """The patch's outcome. If it fits, its rewrite goes into the result."""
        try:
            rewrite = self._rewrite(patch)
        except Obsolete as reason:
            remedy = "remove the patch once no release that you support needs it"
            return Outcome(patch, "obsolete", str(reason), remedy)
        except Broken as reason:
            return Outcome(patch, "broken", reason.cause, reason.remedy)
        except SyntaxError as error:
            message = f"its code cannot be put in place: {error.msg}."
            return Outcome(patch, "broken", message, "write it in another way")
        except RecursionError:
            message = "the code is nested too deeply to be matched."
            return Outcome(patch, "broken", message, "use a smaller piece of code")
        self._result.rewrites[patch] = rewrite
        return self._drifted(patch, rewrite) or Outcome(patch, "applies")

    def _rewrite(self, patch: Patch) -> Rewrite:
        context = self._context
        if self._is_locked_result(patch):
            raise Obsolete(f"{context.label(patch.target.package)} has this change itself.")
        rewrite = registry.verb_of(patch).rewrite(patch, context)
        # A package that cannot be found yet may be put on the path before the first call.
        surface = context.surface
        providers.check(
            patch, context, lambda name: surface if surface.module(name.package) else None
        )
        return rewrite

    def _is_locked_result(self, patch: Patch) -> bool:
        """Whether upstream's code now is what, by the lock file, this patch used to make of it."""
        if patch not in self._locks or not patch.entry.can_be_merged:
            return False
        try:
            site = self._context.site(patch)
        except Broken:
            return False  # the verb says why
        return self._fingerprint(site.nodes) in self._locks[patch].patched

    def _drifted(self, patch: Patch, rewrite: Rewrite) -> Outcome | None:
        """The outcome of a patch that fits code which nobody has reviewed it against."""
        known = self._locks[patch].known if patch in self._locks else {}
        if not known and not rewrite.doubt:
            return None
        if self._fingerprint(rewrite.rests_on) in known:
            return None
        release = self._context.label(patch.target.package)
        message = f"{patch.target} in {release} is code that patchkit.lock does not know."
        remedy = "review it with patchkit diff, then run patchkit lint --accept"
        return Outcome(patch, "drifted", rewrite.doubt or rewrite.drift or message, remedy)

    def _fingerprint(self, nodes: Sequence[ast.AST]) -> str:
        """Remembered, since many patches may rest on one large target."""
        key = tuple(nodes)
        if key not in self._fingerprints:
            self._fingerprints[key] = fingerprint(nodes)
        return self._fingerprints[key]
