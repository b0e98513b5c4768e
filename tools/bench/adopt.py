"""How often `patchkit adopt`, followed by the engine, gives the next vLLM release's syntax tree.

python -m tools.bench.adopt
"""

import argparse
import ast
import contextlib
import io
import random
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from patchkit import cli, engine
from patchkit.manifests import loading
from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld
from patchkit.syntax import parsing
from tools.stacks import release

PAIRS = [("0.27.1", "0.28.0"), ("0.31.0", "0.32.0"), ("0.32.0", "0.33.0")]
GOAL = 0.95


class Case(NamedTuple):
    old: Path  # the older release
    new: Path
    path: str  # a file that both have


@dataclass(frozen=True)
class Trial:
    reproduced: bool
    recognised: bool  # every patch is obsolete in the newer release
    status: int
    messages: str
    diff_size: int
    manifest_size: int


def syntax(source: bytes) -> str:
    return ast.dump(parsing.parse(source))


def draw(count: int, seed: int) -> list[Case]:
    """Files whose syntax tree changed.

    A change of comments alone would be a success for nothing.
    """
    cases = []
    for versions in PAIRS:
        old, new = (release("vllm", version) for version in versions)
        for path in sorted(
            file.relative_to(old).as_posix() for file in (old / "vllm").rglob("*.py")
        ):
            if (new / path).exists() and (old / path).read_bytes() != (new / path).read_bytes():
                cases.append(Case(old, new, path))
    random.Random(seed).shuffle(cases)
    drawn: list[Case] = []
    for old, new, path in cases:
        if len(drawn) < count and syntax((old / path).read_bytes()) != syntax(
            (new / path).read_bytes()
        ):
            drawn.append(Case(old, new, path))
    return drawn


def unified_diff(old: Path, new: Path, path: str) -> bytes:
    """What `diff -u` says of one file of two releases. The older may lack it."""
    label = f"a/{path}" if (old / path).exists() else "/dev/null"
    command = ["diff", "-uN", "-L", label, "-L", f"b/{path}", str(old / path), str(new / path)]
    return subprocess.run(command, capture_output=True).stdout


class Adopted(NamedTuple):
    status: int
    messages: str
    manifest: bytes
    patches: list[Patch]


def adopt(diff: bytes, old: Path) -> Adopted:
    """What `patchkit adopt` makes of a diff."""
    messages = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(messages):
        change, file = Path(folder, "change.diff"), Path(folder, "patches.yaml")
        change.write_bytes(diff)
        status = cli.main(["adopt", str(change), "--against", str(old), "-o", str(file)])
        manifest = file.read_bytes() if file.exists() else b""
        # It is loaded here, since the files that it carries lie beside it.
        patches = loading.load(manifest, str(file), "bench") if manifest else []
        return Adopted(status, messages.getvalue(), manifest, patches)


def attempt(case: Case) -> Trial:
    diff = unified_diff(*case)
    status, messages, manifest, patches = adopt(diff, case.old)
    on_old, on_new = (
        engine.run(patches, Surface(GivenWorld(FolderTree("vllm", str(folder / "vllm")))))
        for folder in (case.old, case.new)
    )
    patched = [(file.path, syntax(file.content)) for file in on_old.files]
    reproduced = patched == [(case.path, syntax((case.new / case.path).read_bytes()))]
    recognised = all(outcome.state == "obsolete" for outcome in on_new.outcomes.values())
    return Trial(reproduced, recognised, status, messages, len(diff), len(manifest))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    options = parser.parse_args()
    cases = draw(options.count, options.seed)
    with ProcessPoolExecutor(options.jobs) as pool:
        trials = list(pool.map(attempt, cases))
    good = [trial for trial in trials if trial.reproduced]
    misreported = 0
    for (old, _, path), trial in zip(cases, trials, strict=True):
        said_so = trial.status == 1 and "not carried over" in trial.messages
        misreported += trial.status != 0 if trial.reproduced else not said_so
        if trial.status or not (trial.reproduced and trial.recognised):
            print(f"{old.name} {path}: status {trial.status}\n{trial.messages}")
    share = len(good) / len(trials)
    print(f"reproduced: {len(good)} of {len(trials)} ({share:.1%}); misreported: {misreported}")
    print(f"wholly obsolete in the newer release: {sum(trial.recognised for trial in good)}")
    if good:
        median = statistics.median(trial.manifest_size / trial.diff_size for trial in good)
        total = sum(trial.manifest_size for trial in good) / sum(trial.diff_size for trial in good)
        print(f"manifest bytes per diff byte: {median:.2f} at the median, {total:.2f} in total")
    return int(len(good) < GOAL * len(trials) or misreported > 0)


if __name__ == "__main__":
    sys.exit(main())
