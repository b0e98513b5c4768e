"""Patches that should change nothing, compared with a plain run."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tools import stacks
from tools.verify.invisible import calls, manifests
from tools.verify.invisible.running import VLLM, Runner

TORCH_FOLDERS = ("torch/nn", "torch/optim", "torch/distributions")
# A hook is a frame on the stack, which nothing can hide.
COUNT_FRAMES = {"tests/ir/test_op.py::test_registration_stack_traces"}


@dataclass(frozen=True)
class Plain:
    workload: Any
    tests: list[str]
    endings: dict[str, str]


@dataclass
class Trial:
    patches: int = 0
    refused: dict[str, str] = field(default_factory=dict)  # a target, and why
    called: set[str] = field(default_factory=set)
    same_endings: int = 0
    faults: list[str] = field(default_factory=list)


def plain(folder: Path, tests: list[str]) -> Plain:
    folder.mkdir(exist_ok=True)
    runner = Runner(folder)
    return Plain(runner.workload(), tests, runner.endings(tests))


def subjects() -> list[manifests.Subject]:
    site = next(stacks.cpu_stack().parent.parent.glob("lib/*/site-packages"))
    in_torch = [subject for folder in TORCH_FOLDERS for subject in manifests.subjects(site, folder)]
    return [*manifests.subjects(stacks.release("vllm", VLLM), "vllm"), *in_torch]


def run(
    wrapped: list[manifests.Subject],
    replaced: list[manifests.Subject],
    expected: Plain,
    folder: Path,
) -> Trial:
    folder.mkdir()
    entries = [*manifests.wraps(wrapped), *manifests.replacements(replaced)]
    runner = Runner(folder, manifests.write(entries, folder / "manifests"))
    rows = [row for row in runner.outcomes() if row["id"].startswith("from")]
    trial = Trial(
        len(rows), {row["target"]: row["message"] for row in rows if row["state"] != "applies"}
    )
    calls_files = [folder / "workload.calls", folder / "tests.calls"] if wrapped else [None, None]

    workload = runner.workload(calls_files[0])
    for part, value in expected.workload.items():
        if workload[part] != value:
            trial.faults.append(f"{part}: {workload[part]}, and plain {value}")

    endings = runner.endings(expected.tests, calls_files[1])
    for test, ending in expected.endings.items():
        if wrapped and test in COUNT_FRAMES:
            continue
        if endings.get(test) != ending:
            trial.faults.append(f"{test}: {endings.get(test, 'did not run')}, and plain {ending}")
        elif ending == "passed":
            trial.same_endings += 1

    hook_of = {
        subject.target: index
        for index, subject in enumerate(wrapped)
        if subject.target not in trial.refused
    }
    for calls_file in filter(None, calls_files):
        comparison = calls.compare(calls_file, hook_of)
        trial.called |= comparison.called
        trial.faults += comparison.faults
    return trial
