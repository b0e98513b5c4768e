"""A finding of `check` or `doctor`, and the one place where findings are printed."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass

from patchkit.errors import counted
from patchkit.output import reports
from patchkit.output.reports import Note, Severity

# The codes whose target is something that upstream no longer has.
VANISHED = ("missing-module", "missing-name", "missing-member", "dead-monkeypatch", "dead-override")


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
    """Returns the exit status: 1 if any finding is an error."""
    if style == "json":
        print(json.dumps({"findings": [vars(each) for each in findings]}, indent=2))
    else:
        notes = []
        for each in findings:
            title = f"{each.severity}: {each.code}" + (f": {each.target}" if each.target else "")
            notes.append(Note(each.file, each.line, each.severity, title, each.message, each.suggestion))
        counts = Counter(each.severity for each in findings)
        tally = ", ".join(counted(counts[name], name.replace("info", "note")) for name in sorted(counts))
        reports.show(style, notes, f"patchkit {command}", f"{tally or 'No findings'}.")
    return int(any(each.severity == "error" for each in findings))
