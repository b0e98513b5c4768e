"""What `check` and ty each say of one release of a plugin, from one vLLM to another."""

import ast
import functools
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
from ty import find_ty_bin

from patchkit.check.types import checker
from patchkit.output.findings import Finding
from tools.store import PYTHON_VERSION, ROOT, cached, neutral_environment

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_DIAGNOSTIC = re.compile(r"^([^:\n]+):(\d+):(\d+): (?:error|warning)(\[.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Subject:
    """A folder that holds a plugin's package, and two that hold releases of vLLM."""

    folder: Path
    package: str
    within: Sequence[str]  # all of the package is checked, but only these paths count
    old: Path
    new: Path

    def counts(self, file: str) -> bool:
        return any(Path(file).is_relative_to(path) for path in self.within)


class Diagnostic(NamedTuple):
    file: str
    line: int
    column: int
    text: str


def findings_of(subject: Subject) -> list[Finding]:
    command = [sys.executable, "-m", "patchkit", "check", subject.package, "--format", "json"]
    command += ["--from", str(subject.old), "--against", str(subject.new)]
    report = _output(command, subject.folder, PYTHONPATH=str(ROOT))
    findings = msgspec.json.decode(report, type=dict[str, list[Finding]])["findings"]
    for finding in findings:
        if finding.code == checker.NO_TYPE_CHECKER:
            raise RuntimeError(finding.message)
    return [finding for finding in findings if subject.counts(finding.file)]


def last_line(folder: Path, finding: Finding) -> int:
    """Where a finding ends: one about a copy is about the whole function."""
    if finding.code == "stale-copy":
        for node in ast.walk(_syntax(folder / finding.file)):
            if isinstance(node, _FUNCTIONS) and node.lineno == finding.line:
                return node.end_lineno or node.lineno
    return finding.line


def is_at_import(folder: Path, file: str, line: int) -> bool:
    return any(
        isinstance(node, _IMPORTS) and node.lineno <= line <= (node.end_lineno or node.lineno)
        for node in ast.walk(_syntax(folder / file))
    )


@functools.cache
def _syntax(file: Path) -> ast.Module:
    return ast.parse(file.read_bytes())


def new_diagnostics(subject: Subject) -> list[Diagnostic]:
    """The difference of two plain runs of ty."""
    return sorted(_diagnostics(subject, subject.new) - _diagnostics(subject, subject.old))


def _diagnostics(subject: Subject, release: Path) -> set[Diagnostic]:
    command = [
        find_ty_bin(),
        "check",
        subject.package,
        "--project",
        ".",
        "--python",
        sys.executable,
    ]
    command += ["--extra-search-path", str(release), "--python-version", PYTHON_VERSION]
    command += ["--output-format", "concise", "--no-respect-ignore-files"]

    def build(folder: Path) -> None:
        folder.mkdir()
        (folder / "report").write_text(_output(command, subject.folder))

    folder = cached("ty-report", [checker.version(), str(subject.folder), *command], build)
    return {
        Diagnostic(file, int(line), int(column), text)
        for file, line, column, text in _DIAGNOSTIC.findall((folder / "report").read_text())
        if subject.counts(file)
    }


def _output(command: list[str], folder: Path, **variables: str) -> str:
    env = neutral_environment() | variables
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode not in (0, 1) or not done.stdout:
        raise RuntimeError(f"{command} failed:\n{done.stderr[-3000:]}")
    return done.stdout
