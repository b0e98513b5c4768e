"""Check that the safety checks are tested: remove each in turn, and expect the named tests to fail.

    python -m tools.mutations [NAME...] [--sample N] [--seed N]

A NAME is a file of tools/data/mutations/ without its suffix, or an entry in one. Each file is a
list:

    - name: cache-owner
      file: patchkit/hook/cache.py
      find: "if status.st_uid not in owners:"    # must occur exactly once
      replace: "if False:"
      tests: [tests/hook/test_cache.py::test_a_foreign_cache_is_not_used]

Each named test must pass as the code stands, and fail on an assertion once it is mutated. For a
parametrised test one failing case is enough. The work is done in a temporary copy of the checkout.
"""

from __future__ import annotations

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

ROOT = Path(__file__).parent.parent
DATA = "tools/data/mutations"
TIMEOUT_SECONDS = 900
# What a mutation that is itself wrong leads to, in a test's own process or in one that it starts.
CRASHES = ("NameError", "UnboundLocalError")

# A pytest plugin that records how each test ended.
RECORDER = """
import json, os, pytest

@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    report = (yield).get_result()
    if call.when == "call" or not report.passed:
        failures = (AssertionError, pytest.fail.Exception)
        asserted = call.when == "call" and call.excinfo and call.excinfo.errisinstance(failures)
        state = "passed" if report.passed else "failed" if asserted else "error"
        message = call.excinfo.exconly() if call.excinfo else ""
        with open(os.environ["MUTATION_RESULTS"], "a") as file:
            print(json.dumps([item.nodeid, state, message]), file=file)
"""


class Mutation(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    file: str
    find: str
    replace: str
    tests: tuple[str, ...]


class Result(NamedTuple):
    test: str
    state: str  # passed, failed (on an assertion) or error
    message: str


class Misfit(Exception):
    """An entry that cannot be tried."""


def load(root: Path = ROOT) -> dict[str, list[Mutation]]:
    """The entries of each file, by the file's name without its suffix."""
    groups = {}
    for path in sorted((root / DATA).glob("*.yaml")):
        try:
            groups[path.stem] = msgspec.yaml.decode(path.read_bytes(), type=list[Mutation])
        except msgspec.MsgspecError as error:
            raise Misfit(f"{path}: {error}") from None
    return groups


def mutated(mutation: Mutation, root: Path = ROOT) -> str:
    """The text of the mutation's file with the check removed."""
    for path in (mutation.file, *(test.partition("::")[0] for test in mutation.tests)):
        if not (root / path).is_file():
            raise Misfit(f"there is no file {path}")
    if not mutation.tests:
        raise Misfit("it names no test")
    for test in mutation.tests:
        path, _, function = test.partition("[")[0].partition("::")
        if function and f"def {function.rpartition('::')[2]}(" not in (root / path).read_text(
            "utf-8"
        ):
            raise Misfit(f"there is no test {test}")
    text = (root / mutation.file).read_text("utf-8")
    if text.count(mutation.find) != 1:
        raise Misfit(f"`find` occurs {text.count(mutation.find)} times in {mutation.file}")
    text = text.replace(mutation.find, mutation.replace)
    if mutation.file.endswith(".py"):
        try:
            compile(text, mutation.file, "exec", dont_inherit=True)
        except SyntaxError as error:
            raise Misfit(f"the mutated file does not compile: {error}") from None
    return text


def run_tests(checkout: Path, tests: Sequence[str]) -> list[Result]:
    """Nothing is recorded for tests that could not be collected, or not reached in time."""
    results = checkout.parent / "results"
    results.write_bytes(b"")
    environment = os.environ | {
        "MUTATION_RESULTS": str(results),
        "PYTHONPATH": str(checkout.parent),
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    options = ["-p", "mutation_recorder", "--tb=no", f"--basetemp={checkout.parent / 'tmp'}"]
    command = [sys.executable, "-m", "pytest", *options, *tests]
    try:
        subprocess.run(
            command, cwd=checkout, env=environment, capture_output=True, timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        pass
    return [msgspec.json.decode(line, type=Result) for line in results.read_bytes().splitlines()]


def cases_of(test: str, results: list[Result]) -> list[Result]:
    return [
        result
        for result in results
        if result.test == test or result.test.startswith((test + "[", test + "::"))
    ]


def why_no_kill(test: str, plain: list[Result], after: list[Result]) -> str | None:
    """Why this test does not show that the check is tested, if it does not."""
    plain, after = cases_of(test, plain), cases_of(test, after)
    if not plain or any(case.state != "passed" for case in plain):
        return f"{test} does not pass unmutated"
    failures = [case for case in after if case.state != "passed"]
    for case in failures:
        if case.state == "failed" and not any(crash in case.message for crash in CRASHES):
            return None
    if failures:
        return f"{test} breaks for another reason: {failures[0].message.splitlines()[0][:200]}"
    return f"{test} still passes" if after else f"{test} no longer runs"


def replace_source(path: Path, text: str) -> None:
    path.write_text(text, "utf-8")
    # Bytecode is matched by size and whole seconds, which two versions of a file may share.
    for bytecode in path.parent.glob(f"__pycache__/{path.stem}.*.pyc"):
        bytecode.unlink()


def trials(
    mutations: Sequence[Mutation], root: Path = ROOT
) -> Iterator[tuple[Mutation, list[str]]]:
    """Each mutation, with the reasons for which it survives. There are none if it is killed."""
    texts = {}
    for mutation in mutations:
        try:
            texts[mutation] = mutated(mutation, root)
        except Misfit as error:
            yield mutation, [str(error)]
    if not texts:
        return
    with tempfile.TemporaryDirectory(prefix="patchkit-mutations-") as folder:
        checkout = Path(folder).resolve() / "checkout"
        shutil.copytree(
            root,
            checkout,
            ignore=shutil.ignore_patterns(".git", ".venv*", ".*_cache", "__pycache__"),
        )
        (checkout.parent / "mutation_recorder.py").write_text(RECORDER)
        plain = run_tests(checkout, sorted({test for mutation in texts for test in mutation.tests}))
        for mutation, text in texts.items():
            # One test that pytest cannot find stops the whole of the common run.
            before = plain or run_tests(checkout, mutation.tests)
            original = (checkout / mutation.file).read_text("utf-8")
            replace_source(checkout / mutation.file, text)
            after = run_tests(checkout, mutation.tests)
            replace_source(checkout / mutation.file, original)
            yield (
                mutation,
                [reason for test in mutation.tests if (reason := why_no_kill(test, before, after))],
            )


def select(groups: dict[str, list[Mutation]], names: Sequence[str]) -> list[Mutation]:
    known = {*groups, *(mutation.name for group in groups.values() for mutation in group)}
    if unknown := sorted(set(names) - known):
        raise Misfit(f"{DATA} has no file or entry named {', '.join(unknown)}")
    return [
        mutation
        for file, group in groups.items()
        for mutation in group
        if not names or file in names or mutation.name in names
    ]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="files or entries; by default, all"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="try only N of them")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="chooses the sample")
    options = parser.parse_args()
    try:
        mutations = select(load(), options.names)
    except Misfit as error:
        parser.error(str(error))
    if options.sample is not None:
        mutations = random.Random(options.seed).sample(
            mutations, min(options.sample, len(mutations))
        )
    killed = 0
    for mutation, reasons in trials(mutations):
        print(
            f"{'SURVIVED' if reasons else 'killed':<9}{mutation.name}",
            *reasons,
            sep="\n  ",
            flush=True,
        )
        killed += not reasons
    print(f"{killed} of {len(mutations)} mutations killed.")
    return int(killed < len(mutations))


if __name__ == "__main__":
    sys.exit(main())
