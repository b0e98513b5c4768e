"""How often the static model says of a name what a real import finds. docs/static-model.md gives
the method.

python -m tools.bench.model [vllm] [torch] [--details FILE]
"""

import argparse
import ast
import json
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
from patchkit.surface.world import GivenWorld
from patchkit.syntax.parsing import parse
from tools import stacks, store
from tools.releases import release_tree

VLLM = "0.27.1"
NEIGHBOURS = {"vllm": "0.26.0", "torch": "2.9.1"}
GOAL = 0.999
RECORDER = store.PROBES / "record_names.py"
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
            command: stacks.Command = [python, RECORDER, package, neighbour, folder / "names.json"]
            stacks.run_probe(command, stacks.environment(Path(scratch), *path), Path(scratch))
        add_candidates(folder / "names.json", neighbour)

    recipe = [str(python), VLLM, NEIGHBOURS[package], RECORDER.read_text("utf-8")]
    found: Record = json.loads(
        (store.cached(f"names-{package}", recipe, build) / "names.json").read_text("utf-8")
    )
    return found


def add_candidates(file: Path, neighbour: Path) -> None:
    found = json.loads(file.read_text("utf-8"))
    for module in found["modules"].values():
        here, there = (
            syntax(Path(found["root"], module["path"])),
            syntax(neighbour / module["path"]),
        )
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
    """What these statements define, assign or import on any path.

    With `deep`, that includes the insides of functions and classes.
    """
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
            self.add(
                group,
                "agree" if found.exists == exists else f"wrong-{found.presence.value}",
                str(target),
            )

    def total(self, *groups: str) -> Counter[str]:
        return sum((self.counts[group] for group in groups), Counter())


def agreement(counts: Counter[str]) -> float:
    """Among the names that the model calls present or absent."""
    return counts["agree"] / max(1, counts.total() - counts["conditional"] - counts["unknown"])


def strict_agreement(counts: Counter[str]) -> float:
    return counts["agree"] / max(1, counts.total())


def judge_module(surface: Surface, name: str, module: Record, tally: Tally) -> None:
    def judge(group: str, symbols: set[str], exists: bool) -> None:
        for symbol in sorted(symbols):
            target = Target(name, (symbol,))
            tally.judge(group, target, surface.find(target), exists)

    bound = {*module["own"], *module["served"]}
    others = {*module["later"], *module["mentioned"], *module["neighbour"]}
    others -= {*bound, *module["undecided"]}
    if module["path"].endswith("__init__.py"):
        # `from package import submodule` works whether or not something has imported it, and may
        # fail for its own reasons.
        others = {symbol for symbol in others if not surface.module(f"{name}.{symbol}")}
    judge(MODULE_NAMES[0], set(filter(str.isidentifier, bound)), True)
    judge("assigned from outside", others & set(module["later"]), True)
    others -= set(module["later"])
    others -= set(dir(types.ModuleType))  # every module has these through its type
    judge(MODULE_NAMES[1], others & set(module["mentioned"]), False)
    judge(MODULE_NAMES[2], others - set(module["mentioned"]), False)


def judge_class(surface: Surface, target: Target, cls: Record, tally: Tally) -> None:
    definition = surface.find(target).definition
    if not definition or definition.kind != "class":
        tally.add("constructors", "unknown", str(target))
        return
    judge_members(surface, target, cls, tally)
    if cls["signature"] is None:
        return
    group = "generated constructors" if cls["generated"] else "constructors"
    modelled = parameters.of_call(surface, definition)
    if modelled is None:
        tally.add(group, "unknown", str(target))
        return
    real = cls["signature"]
    shape = [[given.name, int(given.kind), given.default is not None] for given in modelled]
    difference = [part for part in shape + real if part not in shape or part not in real]
    tally.add(group, "agree" if shape == real else "wrong", f"{target} {difference[:4]}")


def judge_members(surface: Surface, target: Target, cls: Record, tally: Tally) -> None:
    members, mentioned = set(cls["members"]), set(cls.get("mentioned", ()))
    for name in sorted(members | mentioned):
        if name.startswith("__") and name not in mentioned:
            continue  # what every class has would only swell the count
        found = surface.find(target.child(name))
        if name in members:
            tally.judge("members that exist", target.child(name), found, True)
        elif not (found.exists and found.definition and found.definition.kind == "value"):
            # A field, or what a method assigns on self, is there on instances, and none was made.
            tally.judge("members that do not", target.child(name), found, False)


def stack_world() -> GivenWorld:
    """The vLLM and the torch that the CPU stack runs."""
    torch = stacks.site_packages(stacks.cpu_stack()) / "torch"
    return GivenWorld(release_tree("vllm", VLLM), FolderTree("torch", str(torch)))


def measure(package: str, classes: bool = True) -> tuple[Record, Tally]:
    recorded = record(package)
    surface = Surface(stack_world())
    tally = Tally()
    for name, module in recorded["modules"].items():
        judge_module(surface, name, module, tally)
        for key, cls in module["classes"].items() if classes else ():
            judge_class(surface, Target(name, (key,)), cls, tally)
    return recorded, tally


def row(label: str, counts: Counter[str]) -> str:
    cells = "".join(f"{counts[verdict]:>14}" for verdict in (*VERDICTS, "wrong"))
    shares = f"{agreement(counts):>10.3%}{strict_agreement(counts):>10.3%}"
    return f"{label:24}{counts.total():>8}{cells}{shares}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", default=list(NEIGHBOURS))
    parser.add_argument(
        "--details", type=Path, help="write every name that did not agree to this file"
    )
    options = parser.parse_args()
    if unknown := set(options.packages) - set(NEIGHBOURS):
        parser.error(f"choose from {', '.join(NEIGHBOURS)}, not {', '.join(sorted(unknown))}")
    details, reached = [], True
    for package in options.packages:
        started = time.process_time()
        found, tally = measure(package)
        sizes = [len(found[kind]) for kind in ("modules", "failed", "skipped")]
        print(
            "{}: {} modules imported, {} failed, {} scripts skipped;".format(package, *sizes),
            end=" ",
        )
        print(f"judged in {time.process_time() - started:.0f} s of CPU")
        print(
            f"{'':24}{'names':>8}",
            *(f"{verdict:>13}" for verdict in (*VERDICTS, "wrong")),
            "  decided    strict",
        )
        names = tally.total(*MODULE_NAMES, "assigned from outside")
        for group, counts in [("all names of modules", names), *sorted(tally.counts.items())]:
            print(row(group, counts))
        details += tally.details
        reached &= agreement(names) >= GOAL
    if options.details:
        options.details.write_text("".join("\t".join(detail) + "\n" for detail in details), "utf-8")
    return 0 if reached else 1


if __name__ == "__main__":
    raise SystemExit(main())
