"""Patches that no machine has together, such as one for `env A=1` and one for `not env A=1`.

Against a release alone both conditions count as true. If such patches then conflict, each is judged
in a run without the other. The files are those of the first run, which has the one written first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from patchkit.engine.outcomes import Outcome, Result
from patchkit.patches.conditions import Clause
from patchkit.patches.opposites import exclude_each_other
from patchkit.patches.patch import Patch

LEFT_OUT = "`diff` leaves it out, since it is the alternative to another patch."
_When = tuple[Clause, ...]


def judged_apart(run_without: Callable[[dict[Patch, Outcome]], Result]) -> Result:
    """The result of a run. `run_without` makes one in which some patches have given outcomes."""
    result = run_without({})
    opposites = _contested(result)
    if not opposites:
        return result

    results = []
    for chosen in _machines(opposites):
        absent = opposites.keys() - chosen
        set_aside = [patch for patch in result.context.patches if patch.when in absent]
        results.append(run_without({patch: Outcome(patch, "inactive") for patch in set_aside}))
    first, *later = results
    for other in later:
        _add_outcomes(first, other)
    return first


def _contested(result: Result) -> dict[_When, set[_When]]:
    """The conditions of conflicting patches and their opposites, each with those it excludes."""
    active = result.context.patches
    in_conflict = {patch.when for patch in active if result.outcomes[patch].state == "conflict"}
    conditions = dict.fromkeys(patch.when for patch in active if patch.when) if in_conflict else {}
    opposites: dict[_When, set[_When]] = {when: set() for when in conditions}
    for when in in_conflict.intersection(conditions):
        for other in conditions:
            if other != when and exclude_each_other(when, other):
                opposites[when].add(other)
                opposites[other].add(when)
    return {when: excluded for when, excluded in opposites.items() if excluded}


def _machines(opposites: dict[_When, set[_When]]) -> Iterator[set[_When]]:
    """Yield sets of conditions that can hold together, until each has been in one."""
    pending = list(opposites)
    while pending:
        chosen: set[_When] = set()
        for when in (*pending, *opposites):
            if opposites[when].isdisjoint(chosen):
                chosen.add(when)
        yield chosen
        pending = [when for when in pending if when not in chosen]


def _add_outcomes(result: Result, other: Result) -> None:
    """Take from another run the patches that only it tried, and any failure that only it met."""
    for patch, outcome in other.outcomes.items():
        so_far = result.outcomes[patch]
        if so_far.state == "inactive" and outcome.fits:
            result.outcomes[patch] = replace(outcome, message=outcome.message or LEFT_OUT)
            result.rewrites[patch] = other.rewrites[patch]
        elif so_far.state == "inactive" and outcome.state != "inactive":
            result.outcomes[patch] = outcome
        elif so_far.fits and outcome.state in ("broken", "conflict"):
            result.withdraw(outcome)
