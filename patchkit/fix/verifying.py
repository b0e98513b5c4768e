"""A second opinion, from `check`, on the plugin as it would be written and with the manifest retired."""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from patchkit.check.checking import check, unreachable_lines
from patchkit.fix.calls import Change
from patchkit.fix.destinations import Destinations
from patchkit.fix.sources import Source
from patchkit.output.findings import VANISHED, Finding
from patchkit.plugin.project import Project
from patchkit.surface.targets import Target


def protect_other_releases(project: Project, destinations: Destinations) -> None:
    """Mark the lines that cannot run on the release."""
    with _copies(project) as copies:
        for path, lines in unreachable_lines(list(copies), destinations.surface.world).items():
            copies[path].protect(lines)


def list_findings(project: Project, destinations: Destinations, changes: list[Change]) -> None:
    """List the bad calls that remain, and whatever else `check` finds about a name that a patch is for."""
    with _copies(project) as copies:
        findings = check(list(copies), destinations.surface.world)
    for finding in findings:
        source = copies[finding.file]
        if source.is_given and finding.line not in source.lines_left and _counts(finding, destinations, changes):
            source.left.add((finding.line, f"{finding.code}: {finding.message}"))


def _counts(finding: Finding, destinations: Destinations, changes: list[Change]) -> bool:
    try:
        target = Target.parse(finding.target)
    except ValueError:
        return False
    if target.package not in destinations.packages:
        return False
    if finding.code == "bad-call":
        return True
    if finding.code in VANISHED:
        module = target.module if finding.code == "missing-module" else ".".join([target.module, *target.path])
        is_supplied = module in destinations.modules  # it exists only under the manifest
        is_member = len(target.path) > 1 and destinations.member([target.parent], target.name)
        return bool(is_supplied or is_member or destinations.best(target) != target)
    # Without an earlier release to compare with, most overrides differ from upstream in harmless ways.
    if finding.code == "stale-override":
        return target in destinations.arrivals or any(change.is_about(target, destinations) for change in changes)
    return False


@contextlib.contextmanager
def _copies(project: Project) -> Iterator[dict[str, Source]]:
    """The present text of the given files, and of the rest of their packages, in a temporary folder."""
    given = [Path(os.path.abspath(source.path)) for source in project.given]
    packages = {folder for file in given for folder in file.parents if os.path.exists(folder / "__init__.py")}
    with tempfile.TemporaryDirectory(prefix="patchkit-fix-") as root:
        copies = {}
        for source in project.sources:
            file = Path(os.path.abspath(source.path))
            if source.is_given or not packages.isdisjoint(file.parents):
                copy = Path(os.path.normpath(root), *file.parts[1:])
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(source.content)
                copies[str(copy)] = source
        yield copies
