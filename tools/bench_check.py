"""python -m tools.bench_check: precision and recall of `check` on published programs, with the interpreter as judge.

Every import of vLLM or torch in each program is really tried, on the CPU stack, and compared with what `check` says
of its line. An import that fails for another reason, such as a missing GPU library, is left out.
"""

import ast
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.checking import check, unreachable_lines
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import Given
from tools import stacks
from tools.store import neutral_environment

VLLM = "0.27.1"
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
        is_gone = (module + ".").startswith(f"{error.name}.") and (isinstance(error, ModuleNotFoundError) or
                  f"name {statement.split()[-1]!r}" in str(error))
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
                if (origin or alias.name).partition(".")[0] in ("vllm", "torch") and alias.name != "*":
                    statement = f"from {origin} import {alias.name}" if origin else f"import {alias.name}"
                    yield Import(file, alias.lineno, statement, alias.name.rpartition(".")[2], guarded)
        else:
            yield from imports(child, file, guarded or isinstance(child, (ast.If, ast.Try)))


def measure() -> dict[str, Counter[str]]:
    python, vllm = stacks.cpu_stack(), stacks.release("vllm", VLLM)
    torch = next(python.parent.parent.glob("lib/*/site-packages/torch"))
    folders = {f"{name} {version}": stacks.release(name, version) / package for name, version, package in PROGRAMS}
    found = {
        label: [each for file in folder.rglob("*.py") for each in imports(ast.parse(file.read_bytes()), str(file))]
        for label, folder in folders.items()
    }
    statements = sorted({each.statement for program in found.values() for each in program})
    path = os.pathsep.join(map(str, (vllm, stacks.cpu_plugin())))
    environment = neutral_environment() | stacks.VLLM_SETTINGS | {"PYTHONPATH": path}
    command = [str(python), "-c", TRY_IMPORTS]
    done = subprocess.run(command, input=json.dumps(statements), env=environment, capture_output=True, text=True)
    verdicts = json.loads(done.stdout.splitlines()[-1])

    results = {}
    for label, folder in folders.items():
        world = Given(FolderTree("vllm", str(vllm / "vllm")), FolderTree("torch", str(torch)))
        findings, unreachable = check([str(folder)], world), unreachable_lines([str(folder)], world)
        missing = [each for each in findings if each.code in ("missing-module", "missing-name")]
        reported = {(each.file, each.line, each.target.replace(":", ".").rpartition(".")[2]) for each in missing}
        results[label] = counts = Counter[str]()
        for each in found[label]:
            verdict, said = verdicts[each.statement], (each.file, each.line, each.name) in reported
            unsaid = "guarded" if each.guarded else "excluded" if each.line in unreachable[each.file] else "missed"
            kind = {
                ("works", False): "sound",
                ("works", True): "false",
                ("broken", True): "found",
                ("broken", False): unsaid,
            }.get((verdict, said), "undecided")
            counts[kind] += 1
            if kind in ("false", "missed"):
                print(f"{kind}: {each.file}:{each.line}: {each.statement}", file=sys.stderr)
    return results


def main() -> None:
    results = measure()
    total = sum(results.values(), Counter[str]())
    columns = ["sound", "found", "false", "missed", "guarded", "excluded", "undecided"]
    print(f"{'':26}" + "".join(f"{each:>10}" for each in columns))
    for label, counts in (results | {"all": total}).items():
        print(f"{label:26}" + "".join(f"{counts[each]:>10}" for each in columns))
    print(f"precision {total['found'] / (total['found'] + total['false']):.1%}")
    print(f"recall {total['found'] / (total['found'] + total['missed']):.1%}")


if __name__ == "__main__":
    main()
