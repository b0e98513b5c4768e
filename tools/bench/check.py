"""Precision and recall of `check` on published programs, with the interpreter as judge.

Every import of vLLM or torch in each program is really tried, on the CPU stack, and compared with
what `check` says of its line. One that fails for another reason, such as a missing GPU library, is
left out.
"""

import ast
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from patchkit.check.checking import check, unreachable_lines
from tools import stacks
from tools.bench.model import VLLM, stack_world

PROGRAMS = [
    ("vllm-ascend", "0.13.0", "vllm_ascend"),
    ("vllm-ascend", "0.18.0", "vllm_ascend"),
    ("vllm-ascend", "0.23.0", "vllm_ascend"),
    ("lm_eval", "0.4.9", "lm_eval"),
    ("trl", "0.18.0", "trl"),
    ("verl", "0.4.1", "verl"),
    ("pytorch-lightning", "1.5.10", "pytorch_lightning"),
]
TRY_IMPORTS = """
import json, sys
verdicts = {}
for statement in json.load(sys.stdin):
    module = statement.split()[1]
    try:
        exec(statement, {})
        verdicts[statement] = "works"
    except ImportError as error:
        lacks_name = f"name {statement.split()[-1]!r}" in str(error)
        is_its_own = (module + ".").startswith(f"{error.name}.")
        is_gone = is_its_own and (isinstance(error, ModuleNotFoundError) or lacks_name)
        verdicts[statement] = "broken" if is_gone else "undecided"
    except Exception:
        verdicts[statement] = "undecided"
print("\\n" + json.dumps(verdicts))
"""


class Import(NamedTuple):
    file: str
    line: int
    statement: str
    name: str
    guarded: bool


def imports(node: ast.AST, file: str, guarded: bool = False) -> Iterator[Import]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.Import, ast.ImportFrom)) and not getattr(child, "level", 0):
            origin = getattr(child, "module", None)
            for alias in child.names:
                if (origin or alias.name).partition(".")[0] in (
                    "vllm",
                    "torch",
                ) and alias.name != "*":
                    statement = (
                        f"from {origin} import {alias.name}" if origin else f"import {alias.name}"
                    )
                    yield Import(
                        file, alias.lineno, statement, alias.name.rpartition(".")[2], guarded
                    )
        else:
            yield from imports(child, file, guarded or isinstance(child, (ast.If, ast.Try)))


def imports_in(folder: Path) -> list[Import]:
    listed: list[Import] = []
    for file in folder.rglob("*.py"):
        listed += imports(ast.parse(file.read_bytes()), str(file))
    return listed


def try_statements(statements: list[str]) -> dict[str, str]:
    """What the interpreter makes of each: works, broken or undecided."""
    with tempfile.TemporaryDirectory() as scratch:
        env = stacks.environment(Path(scratch), stacks.release("vllm", VLLM), stacks.cpu_plugin())
        command = [str(stacks.cpu_stack()), "-c", TRY_IMPORTS]
        asked = json.dumps(statements)
        done = subprocess.run(command, input=asked, env=env, capture_output=True, text=True)
    verdicts: dict[str, str] = json.loads(done.stdout.splitlines()[-1])
    return verdicts


def compare(folder: Path, listed: list[Import], verdicts: dict[str, str]) -> Counter[str]:
    """Count how `check` and the interpreter agree on one program's imports."""
    world = stack_world()
    unreachable = unreachable_lines([str(folder)], world)
    reported = {
        (finding.file, finding.line, finding.target.replace(":", ".").rpartition(".")[2])
        for finding in check([str(folder)], world)
        if finding.code in ("missing-module", "missing-name")
    }
    counts = Counter[str]()
    for imported in listed:
        is_reported = (imported.file, imported.line, imported.name) in reported
        is_excluded = imported.line in unreachable[imported.file]
        kind = classify(imported, verdicts[imported.statement], is_reported, is_excluded)
        counts[kind] += 1
        if kind in ("false", "missed"):
            print(f"{kind}: {imported.file}:{imported.line}: {imported.statement}", file=sys.stderr)
    return counts


def classify(imported: Import, verdict: str, is_reported: bool, is_excluded: bool) -> str:
    if verdict == "undecided":
        return "undecided"
    if verdict == "works":
        return "false" if is_reported else "sound"
    if is_reported:
        return "found"
    if imported.guarded:
        return "guarded"
    return "excluded" if is_excluded else "missed"


def measure() -> dict[str, Counter[str]]:
    folders = {
        f"{name} {version}": stacks.release(name, version) / package
        for name, version, package in PROGRAMS
    }
    listed = {label: imports_in(folder) for label, folder in folders.items()}
    statements = {imported.statement for program in listed.values() for imported in program}
    verdicts = try_statements(sorted(statements))
    return {label: compare(folder, listed[label], verdicts) for label, folder in folders.items()}


def main() -> None:
    results = measure()
    total = sum(results.values(), Counter[str]())
    columns = ["sound", "found", "false", "missed", "guarded", "excluded", "undecided"]
    print(f"{'':26}" + "".join(f"{column:>10}" for column in columns))
    for label, counts in (results | {"all": total}).items():
        print(f"{label:26}" + "".join(f"{counts[column]:>10}" for column in columns))
    print(f"precision {total['found'] / (total['found'] + total['false']):.1%}")
    print(f"recall {total['found'] / (total['found'] + total['missed']):.1%}")


if __name__ == "__main__":
    main()
