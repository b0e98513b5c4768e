"""Comparing what the tools say with the labels."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from patchkit.output.findings import Finding
from tools.bench.repairs.labels import Break, Run, Verdict
from tools.bench.repairs.running import Diagnostic, is_at_import, last_line

IMPORT_CODES = ("missing-module", "missing-name")


class Found(IntEnum):
    """How loudly `check` tells of a break."""

    NOT = 0
    AS_COPY = 1
    AS_WARNING = 2
    AS_ERROR = 3


class Errors(NamedTuple):
    """The errors other than imports, by their verdict. One stands for all of a code and target."""

    real: list[Finding]
    false: list[Finding]
    unjudged: list[Finding]


def how_found(broken: Break, findings: Iterable[Finding], folder: Path) -> Found:
    """A finding counts if it is at one of the break's places, and about the thing that changed."""
    counting = [
        finding
        for finding in findings
        if _is_about(finding, broken)
        and broken.touches(finding.file, finding.line, last_line(folder, finding))
    ]
    return max(map(_loudness, counting), default=Found.NOT)


def is_found_by_ty(broken: Break, diagnostics: Iterable[Diagnostic]) -> bool:
    """Any diagnostic at one of the places counts, since ty does not always name the cause."""
    return any(broken.touches(file, line, line) for file, line, _, _ in diagnostics)


def judged(
    findings: Iterable[Finding], folder: Path, verdicts: Sequence[Verdict], run: Run
) -> Errors:
    is_real = {(one.code, one.target): one.real for one in verdicts if one.run == run}
    distinct: dict[tuple[str, str], Finding] = {}
    for finding in findings:
        if finding.severity == "error" and not is_at_import(folder, finding.file, finding.line):
            distinct.setdefault((finding.code, finding.target), finding)
    errors = Errors([], [], [])
    for key, finding in distinct.items():
        if key not in is_real:
            errors.unjudged.append(finding)
        elif is_real[key]:
            errors.real.append(finding)
        else:
            errors.false.append(finding)
    return errors


def _is_about(finding: Finding, broken: Break) -> bool:
    if broken.kind == "import" and finding.code in IMPORT_CODES:
        return True
    # The last name alone is compared: a plugin may reach a thing by another module or class.
    name = re.split("[.:]", broken.upstream.removesuffix(".__init__"))[-1]
    about = finding.message.partition(", and passed by ")[0]  # the rest names an example
    return name in re.findall(r"\w+", f"{finding.target} {about}")


def _loudness(finding: Finding) -> Found:
    if finding.code == "stale-copy":
        return Found.AS_COPY
    return Found.AS_ERROR if finding.severity == "error" else Found.AS_WARNING
