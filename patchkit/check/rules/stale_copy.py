"""`stale-copy`: a function is mostly the text of one of upstream's, which has changed."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.check.background import Errand
from patchkit.check.copies import finding
from patchkit.check.copies.finding import CopiedChange, PluginText
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import FileSite
from patchkit.errors import counted
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree

_MOST_LINES = 60  # of a diff


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    for errand in errands(site):
        for line, problem in site.run.background.collect(errand):
            yield PlacedProblem(finding.functions_by_line(site.file)[line], problem)


def errands(site: FileSite) -> list[Errand[list[tuple[int, Problem]]]]:
    """Return the work for one file, which `check` has a second process do ahead of time."""
    run, found = site.run, []
    for package in sorted(run.new.release.packages):
        old = run.old.release.world.tree(package) if run.old else None
        new = run.new.release.world.tree(package)
        if old and new and old is not new:
            arguments = (site.file.derived(finding.text_of), run.label(Target(package)))
            found.append(Errand(_problems, (old, new), arguments))
    return found


def _problems(old: Tree, new: Tree, text: PluginText, label: str) -> list[tuple[int, Problem]]:
    changes = finding.missed_changes(old, new, text)
    return [(place.line, _problem(place.name, change, label)) for place, change in changes]


def _problem(name: str, change: CopiedChange, label: str) -> Problem:
    old, new = change.old.target, change.new.target
    moved = "" if old == new else f", where it is {new}"
    headline = (
        f"`{name}` is a near copy of {old} ({change.share:.0%}), which changed in {label}{moved}:"
    )
    diff = change.diff()
    if len(diff) > _MOST_LINES:
        diff[_MOST_LINES:] = [f"... and {counted(len(diff) - _MOST_LINES, 'more line')}"]
    suggestion = "make that change in the copy; patchkit fix --from merges it where it can"
    return Problem(old, "\n".join([headline, *diff]), suggestion, "warning")


RULE = Rule("stale-copy", at_file=_at_file)
