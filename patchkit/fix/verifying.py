"""What `check` says of the plugin as it would be written, with the manifest retired."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from patchkit.check.checking import check_plugin
from patchkit.check.rule import Problem, Rule
from patchkit.check.rules import RULES, VANISHED, bad_call
from patchkit.check.sites import UseSite
from patchkit.check.uses.calls import UpstreamCall, compared_call
from patchkit.fix.destinations import spelled
from patchkit.fix.parameter_changes import ParameterChange
from patchkit.fix.workspace import Workspace
from patchkit.output.findings import Finding
from patchkit.plugin.reachability import Reachability
from patchkit.plugin.release import PatchedRelease
from patchkit.surface.targets import Target


def mark_dead_lines(workspace: Workspace) -> None:
    """Find the lines that cannot run on the release, such as those behind a test of its version."""
    release = PatchedRelease.of(workspace.destinations.world, workspace.plugin.upstream)
    reachability = Reachability.among(workspace.plugin, release, workspace.package_files)
    for model in workspace.package_files:
        workspace.copies[model].dead_lines = reachability.unreachable_lines(model)


def list_findings(workspace: Workspace) -> None:
    """List the bad calls that remain, and what else `check` finds about a name that is patched."""
    given = {file.path: file for file in workspace.given}
    world = workspace.destinations.world
    rules = [*RULES, Rule(bad_call.RULE.code, at_use=partial(_old_call_at, workspace))]
    for finding in check_plugin(workspace.plugin, workspace.package_files, world, rules=rules):
        file = given.get(finding.file)
        if file and finding.line not in file.lines_left and _counts(workspace, finding):
            file.left.add((finding.line, f"{finding.code}: {finding.message}"))


def _old_call_at(workspace: Workspace, site: UseSite) -> Iterator[Problem]:
    """Yield the problem of a call that does not bind, if a patch shows that it once did.

    With no baseline, `check` excuses such a call where a decorator or a subclass might take it.
    Here the patches stand in for the baseline.
    """
    call = compared_call(site)
    if call is None or call.mismatch is None:
        return
    name = call.mismatch.name
    is_old_field = name and workspace.destinations.member([call.now.target], name)
    if is_old_field or any(_fitted(workspace, change, call.now) for change in workspace.changes):
        yield bad_call.misfit(site, call, call.mismatch)


def _fitted(workspace: Workspace, change: ParameterChange, call: UpstreamCall) -> bool:
    """Whether a call is of the callable that changed, and binds to its old parameters."""
    callee = call.definition.target
    if call.definition.kind == "class":
        callee = callee.child("__init__")
    return change.is_about(callee, workspace.destinations) and not call.mismatch_with(change.old)


def _counts(workspace: Workspace, finding: Finding) -> bool:
    """Whether a finding is about something that the manifest may have kept working."""
    destinations = workspace.destinations
    try:
        target = Target.parse(finding.target)
    except ValueError:
        return False
    if target.package not in destinations.packages:
        return False
    if finding.code in VANISHED:
        module = target.module if finding.code == "missing-module" else spelled(target)
        is_supplied = module in destinations.modules  # it exists only under the manifest
        is_moved_member = len(target.path) > 1 and destinations.member([target.parent], target.name)
        return bool(is_supplied or is_moved_member or destinations.best_place(target) != target)
    # With no earlier release to compare with, most overrides differ from upstream in harmless ways.
    if finding.code == "stale-override":
        is_reshaped = any(change.is_about(target, destinations) for change in workspace.changes)
        return is_reshaped or destinations.is_arrival(target)
    return finding.code == "bad-call"
