"""How many of vLLM's own old unit tests pass on a current release, and how many of the names that
its old tests and examples import resolve: plain, and under --compat.

    python -m tools.bench.old_tests [--list] [--only TEXT]

A test counts if it passes on its own release, on a CPU and offline. A name counts whether or not
it can be imported here, so those that need a GPU's libraries stay unresolved. The first run takes
some minutes more, to learn which tests count. It needs Linux, for `unshare`.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from tools.bench.old_tests import running
from tools.bench.old_tests.running import Answers, successes


def measure(version: str, only: str, scratch: Path) -> tuple[Answers, Answers]:
    """An old release's tests and names on the current one: plain, and under --compat."""
    own = running.on_own_release(version)
    tests = [test for test in successes(own.tests) if only in test]
    names = [name for name in own.names if only in name]
    plain = running.on_current_release(version, tests, names, scratch)
    compat = ("--compat", f"vllm=={version}")
    return plain, running.on_current_release(version, tests, names, scratch, *compat)


def print_row(title: str, plain: Mapping[str, str], patched: Mapping[str, str]) -> None:
    if plain:
        counts = [len(successes(errors)) for errors in (plain, patched)]
        shares = [f"{count:,} ({count / len(plain):.1%})" for count in counts]
        print(f"| {title} | {len(plain):,} | {' | '.join(shares)} |")


def print_failures(version: str, answers: Answers) -> None:
    causes = Counter(
        (key.partition("::")[0], error)
        for key, error in (answers.tests | answers.names).items()
        if error
    )
    for (place, error), count in causes.most_common():
        print(f"{count:4} {version} {place}: {error}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--list", action="store_true", help="say what fails under --compat")
    parser.add_argument("--only", default="", metavar="TEXT", help="tests and names that have it")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        results = {
            version: measure(version, arguments.only, Path(scratch))
            for version in running.OLD_RELEASES
        }

    print(f"| On vLLM {running.CURRENT} | In all | Plain | Under `--compat` |\n|---|--:|--:|--:|")
    all_plain: dict[str, str] = {}
    all_patched: dict[str, str] = {}
    for version, (plain, patched) in results.items():
        print_row(f"Tests of {version}", plain.tests, patched.tests)
        all_plain |= {f"{version} {test}": error for test, error in plain.tests.items()}
        all_patched |= {f"{version} {test}": error for test, error in patched.tests.items()}
    print_row("Tests of both", all_plain, all_patched)
    for version, (plain, patched) in results.items():
        print_row(f"Names that {version} imports", plain.names, patched.names)

    if arguments.list:
        for version, (_, patched) in results.items():
            print_failures(version, patched)
    harmed = [test for test in successes(all_plain) if all_patched[test]]
    for test in harmed:
        print(f"passes only without --compat: {test}: {all_patched[test]}")
    return 1 if harmed else 0


if __name__ == "__main__":
    raise SystemExit(main())
