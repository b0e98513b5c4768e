"""How often the static model says of a name what a real import finds. docs/static-model.md gives the method.

python -m tools.bench_model [vllm] [torch] [--details FILE]
"""

import argparse
import ast
import json
import os
import subprocess
import tempfile
import time
import types
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from patchkit.surface import parameters
from patchkit.surface.model import Found, Presence, Surface
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import Given
from patchkit.syntax.parsing import parse
from tools import stacks, store

VLLM = "0.27.1"
NEIGHBOURS = {"vllm": "0.26.0", "torch": "2.9.1"}
GOAL = 0.999
RECORDER = Path(__file__).with_name("record_names.py")
MODULE_NAMES = ("bound by the module", "mentioned, not bound", "only in the neighbour")
VERDICTS = ("agree", "wrong-absent", "wrong-present", "conditional", "unknown")
Record = dict[str, Any]


def record(package: str) -> Record:
    """What the interpreter found, and the names to ask for that it did not find."""
    python, neighbour = stacks.cpu_stack(), stacks.release(package, NEIGHBOURS[package])
    path = [stacks.release("vllm", VLLM), stacks.cpu_plugin()]

    def build(folder: Path) -> None:
        folder.mkdir()
        with tempfile.TemporaryDirectory() as scratch:
            env = store.neutral_environment() | stacks.VLLM_SETTINGS
            env |= {"PYTHONPATH": os.pathsep.join(map(str, path))}
            env |= dict.fromkeys(("VLLM_CACHE_ROOT", "VLLM_CONFIG_ROOT"), scratch)
            command = [python, RECORDER, package, neighbour, folder / "names.json"]
            subprocess.run(
                list(map(str, command)), env=env, cwd=scratch, check=True, stdin=subprocess.DEVNULL, stdout=2
            )
        add_candidates(folder / "names.json", neighbour)

    recipe = [str(python), VLLM, NEIGHBOURS[package], RECORDER.read_text("utf-8")]
    found: Record = json.loads((store.cached(f"names-{package}", recipe, build) / "names.json").read_text("utf-8"))
    return found


def add_candidates(file: Path, neighbour: Path) -> None:
    found = json.loads(file.read_text("utf-8"))
    for module in found["modules"].values():
        here, there = syntax(Path(found["root"], module["path"])), syntax(neighbour / module["path"])
        module["mentioned"] = sorted(set(bound_in(here.body, deep=True)))
        module["neighbour"] = sorted(set(bound_in(there.body, deep=False)))
        for node in (*here.body, *there.body):
            if isinstance(node, ast.ClassDef) and (cls := module["classes"].get(node.name)):
                names = {*cls.get("mentioned", ()), *bound_in(node.body, deep=node in here.body)}
                cls["mentioned"] = sorted(names)
    file.write_text(json.dumps(found), "utf-8")


def syntax(file: Path) -> ast.Module:
    return parse(file.read_bytes() if file.exists() else b"")


def bound_in(body: list[ast.stmt], deep: bool) -> Iterator[str]:
    """What these statements define, assign or import on any path; if deep, inside functions and classes too."""
    pending: list[ast.AST] = list(body)
    while pending:
        node = pending.pop()
        is_definition = isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))
        if is_definition:
            yield node.name  # type: ignore[attr-defined]
        elif isinstance(node, ast.alias) and node.name != "*":
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        if deep or not is_definition:
            pending += ast.iter_child_nodes(node)


@dataclass
class Tally:
    counts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    details: list[tuple[str, str, str]] = field(default_factory=list)

    def add(self, group: str, verdict: str, what: str) -> None:
        self.counts[group][verdict] += 1
        if verdict != "agree":
            self.details.append((group, verdict, what))

    def judge(self, group: str, target: Target, found: Found, exists: bool) -> None:
        if found.presence in (Presence.CONDITIONAL, Presence.UNKNOWN):
            self.add(group, found.presence.value, str(target))
        else:
            self.add(group, "agree" if found.exists == exists else f"wrong-{found.presence.value}", str(target))

    def total(self, *groups: str) -> Counter[str]:
        return sum((self.counts[group] for group in groups), Counter())


def agreement(counts: Counter[str]) -> float:
    """Among the names that the model calls present or absent."""
    return counts["agree"] / max(1, counts.total() - counts["conditional"] - counts["unknown"])


def strict_agreement(counts: Counter[str]) -> float:
    return counts["agree"] / max(1, counts.total())


def judge_module(surface: Surface, name: str, module: Record, tally: Tally) -> None:
    def judge(group: str, names: set[str], exists: bool) -> None:
        for each in sorted(names):
            target = Target(name, (each,))
            tally.judge(group, target, surface.find(target), exists)

    bound = {*module["own"], *module["served"]}
    # `from package import submodule` works whether or not something has imported it, and may fail for its own reasons.
    others = {*module["later"], *module["mentioned"], *module["neighbour"]} - bound - set(module["undecided"])
    others = {
        each for each in others if not (module["path"].endswith("__init__.py") and surface.module(f"{name}.{each}"))
    }
    judge(MODULE_NAMES[0], {each for each in bound if each.isidentifier()}, True)
    judge("assigned from outside", others & set(module["later"]), True)
    others -= {*module["later"], *dir(types.ModuleType)}  # every module has the latter through its type
    judge(MODULE_NAMES[1], others & set(module["mentioned"]), False)
    judge(MODULE_NAMES[2], others - set(module["mentioned"]), False)


def judge_class(surface: Surface, target: Target, cls: Record, tally: Tally) -> None:
    definition = surface.find(target).definition
    if not definition or definition.kind != "class":
        tally.add("constructors", "unknown", str(target))
        return
    members = set(cls["members"])
    for name in sorted({*members, *cls.get("mentioned", ())}):
        if name.startswith("__") and name not in cls.get("mentioned", ()):
            continue  # what every class has would only swell the count
        found = surface.find(target.child(name))
        if name in members:
            tally.judge("members that exist", target.child(name), found, True)
        elif not (found.exists and found.definition and found.definition.kind == "value"):
            # A field, or what a method assigns on self, is there on instances, and none was made.
            tally.judge("members that do not", target.child(name), found, False)
    if cls["signature"] is not None:
        modelled = parameters.of_call(surface, definition)
        shape = [[each.name, int(each.kind), each.default is not None] for each in modelled or ()]
        verdict = "unknown" if modelled is None else "agree" if shape == cls["signature"] else "wrong"
        difference = [each for each in shape + cls["signature"] if each not in shape or each not in cls["signature"]]
        group = "generated constructors" if cls["generated"] else "constructors"
        tally.add(group, verdict, f"{target} {difference[:4] if modelled is not None else ''}")


def measure(package: str, classes: bool = True) -> tuple[Record, Tally]:
    found = record(package)
    [site] = stacks.cpu_stack().parent.parent.glob("lib/python*/site-packages")
    folders = {"vllm": stacks.release("vllm", VLLM), "torch": site}
    surface = Surface(Given(*(FolderTree(name, str(folder / name)) for name, folder in folders.items())))
    tally = Tally()
    for name, module in found["modules"].items():
        judge_module(surface, name, module, tally)
        for key, cls in module["classes"].items() if classes else ():
            judge_class(surface, Target(name, (key,)), cls, tally)
    return found, tally


def row(label: str, counts: Counter[str]) -> str:
    cells = "".join(f"{counts[each]:>14}" for each in (*VERDICTS, "wrong"))
    return f"{label:24}{counts.total():>8}{cells}{agreement(counts):>10.3%}{strict_agreement(counts):>10.3%}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", default=list(NEIGHBOURS))
    parser.add_argument("--details", type=Path, help="write every name that did not agree to this file")
    options = parser.parse_args()
    if unknown := set(options.packages) - set(NEIGHBOURS):
        parser.error(f"choose from {', '.join(NEIGHBOURS)}, not {', '.join(sorted(unknown))}")
    details, reached = [], True
    for package in options.packages:
        started = time.process_time()
        found, tally = measure(package)
        sizes = [len(found[each]) for each in ("modules", "failed", "skipped")]
        print("{}: {} modules imported, {} failed, {} scripts skipped;".format(package, *sizes), end=" ")
        print(f"judged in {time.process_time() - started:.0f} s of CPU")
        print(f"{'':24}{'names':>8}", *(f"{each:>13}" for each in (*VERDICTS, "wrong")), "  decided    strict")
        names = tally.total(*MODULE_NAMES, "assigned from outside")
        print(row("all names of modules", names), *(row(*each) for each in sorted(tally.counts.items())), sep="\n")
        details += tally.details
        reached &= agreement(names) >= GOAL
    if options.details:
        options.details.write_text("".join("\t".join(each) + "\n" for each in details), "utf-8")
    return 0 if reached else 1


if __name__ == "__main__":
    raise SystemExit(main())
