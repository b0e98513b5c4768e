"""How often `doctor --traceback` names the right cause, on the logs in `tools/data/tracebacks`.

A log is `right` if one finding has an expected code and says all the expected words, and no error
has any other verdict. It is `wrong` if one has, `vague` if only words are lacking, and `silent` if
doctor gives no verdict.
"""

import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import yaml

from patchkit.doctor import tracebacks
from patchkit.output.findings import Finding
from tools.store import ROOT

FOLDER = ROOT / "tools" / "data" / "tracebacks"
SCRIPT = "/srv/app/main.py"  # in a log, the path of the case's program


class Case(NamedTuple):
    id: str
    log: str
    codes: list[str]  # any one is right. `unexplained` alone means that no verdict is due
    says: list[str] = []  # noqa: RUF012  each is in the finding's target, cause or remedy
    source: str = ""  # the public report
    program: str = ""  # where the log alone cannot show the cause


def cases(name: str) -> list[Case]:
    entries = yaml.load((FOLDER / f"{name}.yaml").read_text("utf-8"), yaml.CSafeLoader)
    return [Case(id, **entry) for id, entry in entries.items()]


def findings_of(case: Case) -> list[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "main.py")
        if case.program:
            script.write_text(case.program, "utf-8")
        return tracebacks.diagnose(case.log.replace(SCRIPT, str(script)), "log")


def grade(case: Case, findings: list[Finding]) -> str:
    verdicts = [finding for finding in findings if finding.code != "unexplained"]
    if any(found.severity == "error" and found.code not in case.codes for found in verdicts):
        return "wrong"
    expected = [finding for finding in findings if finding.code in case.codes]
    if any(all(word in _own_words(finding) for word in case.says) for finding in expected):
        return "right"
    return "vague" if any(finding in verdicts for finding in expected) else "silent"


def _own_words(finding: Finding) -> str:
    """Leave out the first line of a longer message, which only quotes the error."""
    cause = finding.message.partition("\n")[2] or finding.message
    return f"{finding.target} {cause} {finding.suggestion}"


def main() -> None:
    for file in sorted(FOLDER.glob("*.yaml")):
        grades = {case.id: grade(case, findings_of(case)) for case in cases(file.stem)}
        print(f"{file.stem}: {dict(Counter(grades.values()))} of {len(grades)}")
        for id, result in grades.items():
            if result != "right":
                print(f"  {result}: {id}")


if __name__ == "__main__":
    main()
