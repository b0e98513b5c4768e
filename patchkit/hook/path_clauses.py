"""The fact behind a `path` clause: whether this machine has a file that matches a glob.

The fact is the answer alone, and has no stamp: /dev changes for reasons of its own, and the
folders of /sys and /proc keep their timestamps when a device comes or goes.
"""

import os
from _thread import get_ident

from patchkit.hook.digests import digest_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import Plan

PROBE = "path"
# By thread, the answers that stand in for this machine's while `plan_with` runs.
_borrowed: "dict[int, dict[str, bool]]" = {}


def exists(pattern: str) -> bool:
    """Whether a path matches. A link that leads nowhere does not count."""
    borrowed = _borrowed.get(get_ident(), {})
    if pattern in borrowed:
        return borrowed[pattern]
    pattern = os.path.expanduser(pattern)
    if not any(wildcard in pattern for wildcard in "*?["):
        return os.path.exists(pattern)
    import glob  # only here, since it brings `re` with it

    return any(map(os.path.exists, glob.iglob(pattern)))


def answers_of(plan: "Plan | None") -> "dict[str, bool]":
    """Return the globs that a plan rests on, each with whether it matched."""
    facts = plan["facts"] if plan else {}
    matched = digest_of(True)
    return {
        glob: answer == matched for (probe, glob), (_, answer) in facts.items() if probe == PROBE
    }


def plan_with(answers: "dict[str, bool]", package: str) -> "Plan | None":
    """Return the plan that a package would have here if the globs had another machine's answers.

    A Ray worker with a device may differ from a driver without one, but in nothing else.
    """
    from patchkit.hook import plans

    _borrowed[get_ident()] = answers
    try:
        return plans.find(package)
    finally:
        del _borrowed[get_ident()]
