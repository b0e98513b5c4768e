"""A finding of `check` or `doctor`, and the one place where findings are printed."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from patchkit.errors import counted, place
from patchkit.output import reports
from patchkit.output.reports import Note, Severity


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    target: str  # spelled as in a manifest, by the name that the plugin uses
    file: str
    line: int
    message: str
    suggestion: str = ""


@dataclass(frozen=True)
class BlamedFinding(Finding):
    """A finding of `check --blame`."""

    since: str | None = None  # the release that caused it, or the commit and its subject
    since_note: str = ""  # why that cannot be told


def show(findings: Sequence[Finding], style: str | None, command: str) -> int:
    """Print the findings, and return the exit status: 1 if any is an error."""
    if style == "json":
        print(json.dumps({"findings": [vars(finding) for finding in findings]}, indent=2))
    else:
        # An annotation must stand at its own line.
        groups = [[finding] for finding in findings] if style == "github" else _by_cause(findings)
        notes = list(map(_as_note, groups))
        reports.show(style, notes, f"patchkit {command}", _tally(findings))
    return int(any(finding.severity == "error" for finding in findings))


def _by_cause(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Group the findings that differ only in their place."""
    groups: dict[Finding, list[Finding]] = {}
    for finding in findings:
        cause = replace(finding, file="", line=0) if finding.target and finding.line else finding
        groups.setdefault(cause, []).append(finding)
    return list(groups.values())


def _as_note(group: list[Finding]) -> Note:
    finding, *others = group
    title = f"{finding.severity}: {finding.code}"
    if finding.target:
        title += f": {finding.target}"
    lines = [finding.message, *(f"also at {place(other.file, other.line)}" for other in others)]
    if isinstance(finding, BlamedFinding):
        lines.append(f"since: {finding.since or f'cannot be told: {finding.since_note}'}")
    message = "\n".join(lines)
    return Note(finding.file, finding.line, finding.severity, title, message, finding.suggestion)


def _tally(findings: Sequence[Finding]) -> str:
    """Such as `2 errors, 1 note.`"""
    counts = Counter(finding.severity for finding in findings)
    parts = [counted(counts[name], name.replace("info", "note")) for name in sorted(counts)]
    return f"{', '.join(parts) or 'No findings'}."
