"""A finding of `check` or `doctor`, and the one place where findings are printed."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass

from patchkit.errors import counted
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


def show(findings: list[Finding], style: str | None, command: str) -> int:
    """Print the findings, and return the exit status: 1 if any is an error."""
    if style == "json":
        print(json.dumps({"findings": [vars(finding) for finding in findings]}, indent=2))
    else:
        notes = [_as_note(finding) for finding in findings]
        reports.show(style, notes, f"patchkit {command}", _tally(findings))
    return int(any(finding.severity == "error" for finding in findings))


def _as_note(finding: Finding) -> Note:
    title = f"{finding.severity}: {finding.code}"
    if finding.target:
        title += f": {finding.target}"
    message, remedy = finding.message, finding.suggestion
    return Note(finding.file, finding.line, finding.severity, title, message, remedy)


def _tally(findings: list[Finding]) -> str:
    """Such as `2 errors, 1 note.`"""
    counts = Counter(finding.severity for finding in findings)
    parts = [counted(counts[name], name.replace("info", "note")) for name in sorted(counts)]
    return f"{', '.join(parts) or 'No findings'}."
