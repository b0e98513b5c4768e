"""`patchkit rebase` against `git merge-file`, on real changes to vLLM.

python -m tools.bench.rebase [--count 300] [--seed 0]
python -m tools.bench.rebase --speed

A case is a file of three consecutive releases, all different. Upstream's change from the second to
the third stands for the fork: it is adopted, and then rebased onto the first.
"""

import argparse
import contextlib
import io
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from patchkit import cli, engine
from patchkit.manifests import discovery
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld
from tools.bench.adopt import syntax, unified_diff
from tools.bench.rebase_audit import audit
from tools.stacks import release

RELEASES = ["0.23.0", "0.25.0", "0.26.0", "0.27.1", "0.28.0", "0.31.0", "0.32.0", "0.33.0"]
AGREEMENT = 0.98  # with git, where that is clean
FEWER_CONFLICTS = 0.25
FORK_PATCHES = 300
SLOWER_THAN_ADOPT = 2


class Case(NamedTuple):
    base: Path  # releases
    fork: Path
    onto: Path
    path: str

    def sources(self) -> list[bytes]:
        return [(folder / self.path).read_bytes() for folder in (self.base, self.fork, self.onto)]

    def __str__(self) -> str:
        return f"{self.base.name.split('-')[1]} {self.path}"


@dataclass(frozen=True)
class Trial:
    git_is_clean: bool
    is_clean: bool = False
    agrees: bool = False  # with git's syntax tree
    messages: list[str] = field(default_factory=list)  # on the conflicts, or else on the patches
    faults: list[str] = field(default_factory=list)  # crashes, and changes lost or doubled
    patches: int = 0


def draw(seed: int, versions: list[str] = RELEASES) -> Iterator[Case]:
    """Files whose syntax trees differ in all three releases, in a random order."""
    folders = [release("vllm", version) for version in versions]
    cases = [
        Case(base, fork, onto, file.relative_to(base).as_posix())
        for onto, base, fork in zip(folders, folders[1:], folders[2:], strict=False)
        for file in sorted((base / "vllm").rglob("*.py"))
    ]
    random.Random(seed).shuffle(cases)
    return filter(_has_three_versions, cases)


def _has_three_versions(case: Case) -> bool:
    if not ((case.fork / case.path).exists() and (case.onto / case.path).exists()):
        return False
    return len(set(case.sources())) == 3 and len(set(map(syntax, case.sources()))) == 3


def patchkit(*arguments: object) -> tuple[int, str]:
    """A command's status, and what it prints: on standard output or, if nothing, as errors."""
    output, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        status = cli.main(list(map(str, arguments)))
    return status, output.getvalue() or errors.getvalue()


def patched(folder: Path) -> dict[str, bytes]:
    """The files that the manifest in the current folder makes of a release."""
    patches = discovery.discover(discovery.given(["patches.yaml"])).patches
    result = engine.run(patches, Surface(GivenWorld(FolderTree("vllm", str(folder / "vllm")))))
    if failing := [str(outcome) for outcome in result.outcomes.values() if not outcome.fits]:
        raise ValueError(failing[0])
    return {file.path: file.content for file in result.files}


def attempt(case: Case) -> Trial:
    files = (folder / case.path for folder in (case.fork, case.base, case.onto))
    git = subprocess.run(["git", "merge-file", "-p", *files], capture_output=True)
    previous = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            return _rebased(case, None if git.returncode else git.stdout)
        except Exception as error:
            return Trial(not git.returncode, faults=[repr(error)])
        finally:
            os.chdir(previous)


def _rebased(case: Case, by_git: bytes | None) -> Trial:
    Path("fork.diff").write_bytes(unified_diff(case.base, case.fork, case.path))
    status, said = patchkit("adopt", "fork.diff", "--against", case.base, "-o", "patches.yaml")
    if status:
        raise ValueError(f"adopt: {said}")
    status, said = patchkit(
        "rebase", "patches.yaml", "--from", case.base, "--onto", case.onto, "--json"
    )
    if status not in (0, 1):
        raise ValueError(f"rebase: {said}")
    rows = json.loads(said)["patches"]
    if status:
        conflicts = [row["message"] for row in rows if row["state"] == "conflict"]
        return Trial(by_git is not None, messages=conflicts)

    files = patched(case.onto)
    base, fork, onto = case.sources()
    result = files.pop(case.path, onto)
    # Where an edit has followed its definition into another file, that file takes part too.
    before = b"".join(b"\n" + (case.onto / path).read_bytes() for path in files)
    after = b"".join(b"\n" + content for content in files.values())
    faults = audit(base, fork, onto + before, result + after)
    agrees = by_git is not None and not files and syntax(result) == syntax(by_git)
    messages = [row["message"] for row in rows if row["message"]]
    return Trial(by_git is not None, True, agrees, messages, faults, len(rows))


def report(cases: list[Case], trials: list[Trial]) -> bool:
    """Print the figures, after the cases that need a look. Return whether the goals are met."""
    for case, trial in zip(cases, trials, strict=True):
        if trial.faults or (trial.git_is_clean and not trial.agrees):
            state = "fault" if trial.faults else "another tree" if trial.is_clean else "conflict"
            print(f"{case}: {state}", *(trial.faults or trial.messages)[:3], sep="\n    ")
    by_git = [trial for trial in trials if trial.git_is_clean]
    agreeing = sum(trial.agrees for trial in by_git)
    explained = sum(not trial.is_clean and any(trial.messages) for trial in by_git)
    git_conflicts = len(trials) - len(by_git)
    conflicts = sum(not trial.is_clean for trial in trials)
    faulty = sum(bool(trial.faults) for trial in trials)
    fewer = 1 - conflicts / git_conflicts if git_conflicts else 0
    print(f"git is clean in {len(by_git)} of {len(trials)} files")
    print(f"of those, git's syntax tree: {agreeing}; a conflict with its reason: {explained}")
    print(f"in conflict: {conflicts} files, and {git_conflicts} for git ({fewer:.1%} fewer)")
    print(f"files with a change lost or doubled, or a failure: {faulty}")
    return (
        agreeing + explained >= AGREEMENT * len(by_git) and fewer >= FEWER_CONFLICTS and not faulty
    )


def speed(seed: int) -> bool:
    """Time both commands on one fork. It has only files that merge cleanly.

    A rebase that stops at a conflict leaves out the work of writing the manifest.
    """
    diffs, patches = [], 0
    for case in draw(seed, RELEASES[-3:]):
        trial = attempt(case)
        if trial.is_clean:
            diffs.append(unified_diff(case.base, case.fork, case.path))
            patches += trial.patches
        if patches >= FORK_PATCHES:
            break
    adopting, rebasing = [], []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "fork.diff").write_bytes(b"".join(diffs))
            adopt = "adopt", "fork.diff", "--against", case.base, "-o", "patches.yaml"
            rebase = "rebase", "patches.yaml", "--from", case.base, "--onto", case.onto
            adopting.append(_processor_time(folder, *adopt))
            rebasing.append(_processor_time(folder, *rebase))
    ratio = min(rebasing) / min(adopting)
    print(f"{patches} patches in {len(diffs)} files; processor time, the best of three runs:")
    print(f"adopt {min(adopting):.1f} s, rebase {min(rebasing):.1f} s, {ratio:.2f} times as long")
    return ratio <= SLOWER_THAN_ADOPT


def _processor_time(folder: str, *arguments: object) -> float:
    """The seconds that a command takes as a process of its own."""
    command = [sys.executable, "-m", "patchkit", *map(str, arguments)]
    before = os.times()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--speed", action="store_true", help="time a whole fork instead")
    options = parser.parse_args()
    if options.speed:
        return int(not speed(options.seed))
    cases = list(itertools.islice(draw(options.seed), options.count))
    with ProcessPoolExecutor(options.jobs) as pool:
        return int(not report(cases, list(pool.map(attempt, cases))))


if __name__ == "__main__":
    sys.exit(main())
