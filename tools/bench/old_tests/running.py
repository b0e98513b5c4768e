"""Runs an old release's tests and imports its names, on that release or on the current one."""

import json
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from tools import stacks
from tools.bench.old_tests import suites
from tools.store import ROOT, cached

CURRENT = "0.27.1"
# Each old release, with a transformers of its time.
OLD_RELEASES = {
    "0.9.2": ("transformers==4.53.2", "tokenizers==0.21.2", "huggingface_hub==0.33.4"),
    "0.11.0": ("transformers==4.56.2", "tokenizers==0.22.1", "huggingface_hub==0.35.3"),
}
NAMES_FROM = "0.11.0"
_FOR_PYTEST = ("tblib", "pytest-asyncio", "pytest-timeout")
_PROGRAM = Path(__file__).parent / "inside" / "answering.py"
# The tests are not ours, so they get no network but loopback.
_OFFLINE: stacks.Command = (
    *("unshare", "--net", "--map-root-user"),
    *(sys.executable, "-I", ROOT / "tests/real/programs/loopback.py"),
    *("-I", "-c", "import os, sys; os.execv(sys.argv[1], sys.argv[1:])"),
)


class Answers(NamedTuple):
    """The error of each test and of each name. It is empty for a success."""

    tests: dict[str, str]
    names: dict[str, str]


def successes(errors: Mapping[str, str]) -> list[str]:
    return [key for key, error in errors.items() if not error]


def on_own_release(version: str) -> Answers:
    """What an old release makes of its own tests and names. It is worked out once and kept."""
    sources = suites.sources(version)
    files = suites.unit_test_files(sources)

    def build(folder: Path) -> None:
        names = sorted(suites.imported_names(sources)) if version == NAMES_FROM else []
        questions = {"tests": dict.fromkeys(files), "names": names, "is_old_release": True}
        path = [stacks.release("vllm", version), stacks.extra_packages(*OLD_RELEASES[version])]
        _ask(questions, sources, path, folder, [])

    recipe = [str(stacks.cpu_stack()), *OLD_RELEASES[version], *files]
    return _answers_in(cached(f"vllm-own-tests-{version}", recipe, build))


def on_current_release(
    version: str, tests: Iterable[str], names: list[str], scratch: Path, *options: str
) -> Answers:
    """What becomes of some tests and names of an old release. `options` are `patchkit run`'s."""
    by_file: dict[str, list[str]] = {}
    for test in tests:
        by_file.setdefault(test.partition("::")[0], []).append(test)
    questions = {"tests": by_file, "names": names, "is_old_release": False}
    path = [stacks.release("vllm", CURRENT), stacks.cpu_plugin()]
    _ask(questions, suites.sources(version), path, scratch, list(options))
    return _answers_in(scratch)


def _ask(
    questions: Mapping[str, object],
    sources: Path,
    path: list[Path],
    scratch: Path,
    options: list[str],
) -> None:
    scratch.mkdir(parents=True, exist_ok=True)
    (scratch / "questions.json").write_text(json.dumps(questions), "utf-8")
    command: stacks.Command = [
        stacks.cpu_stack(),
        _PROGRAM,
        scratch / "questions.json",
        scratch / "answers.json",
    ]
    if options:
        command = stacks.under_patchkit(command, *options)
    environment = stacks.environment(scratch, *path, stacks.extra_packages(*_FOR_PYTEST))
    log = scratch / "output.txt"
    with log.open("wb") as output:
        done = subprocess.run(
            [*_OFFLINE, *command],
            env=environment | {"PYTHONHASHSEED": "0", "HF_HOME": str(scratch / "no-models")},
            cwd=sources,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            check=False,
        )
    if done.returncode:
        raise RuntimeError(
            f"vLLM's tests did not run:\n{log.read_text('utf-8', 'replace')[-4000:]}"
        )


def _answers_in(folder: Path) -> Answers:
    return Answers(**json.loads((folder / "answers.json").read_text("utf-8")))
