"""`stale-copy`: a function is mostly the text of one of upstream's, which has changed."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.copies import StaleCopy, stale_copies
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import FileSite
from patchkit.errors import counted

_MOST_LINES = 60  # of a diff


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    run = site.run
    if run.old is None:
        return
    for package in sorted(run.old.release.packages):
        old, new = (side.release.world.tree(package) for side in (run.old, run.new))
        if old and new and old is not new:
            for copy in stale_copies(site.file, old, new):
                label = run.label(copy.change.new.target)
                yield PlacedProblem(copy.node, _problem(copy, label))


def _problem(copy: StaleCopy, label: str) -> Problem:
    change = copy.change
    old, new = change.old.target, change.new.target
    moved = "" if old == new else f", where it is {new}"
    headline = (
        f"`{copy.node.name}` is a near copy of {old} ({change.share:.0%}), "
        f"which changed in {label}{moved}:"
    )
    diff = change.diff()
    if len(diff) > _MOST_LINES:
        diff[_MOST_LINES:] = [f"... and {counted(len(diff) - _MOST_LINES, 'more line')}"]
    suggestion = "make that change in the copy; patchkit fix --from merges it where it can"
    return Problem(old, "\n".join([headline, *diff]), suggestion, "warning")


RULE = Rule("stale-copy", at_file=_at_file)
