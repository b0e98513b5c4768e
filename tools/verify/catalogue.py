"""Check the catalogue against the published sources, or by real import on the CPU stack.

python -m tools.verify.catalogue sources [vllm | torch | vllm==0.9.0 ...]
python -m tools.verify.catalogue audit [vllm | torch | vllm==0.9.0 ...]
python -m tools.verify.catalogue imports [vllm | torch ...]
python -m tools.verify.catalogue sample [vllm | torch ...] [--seed N]
"""

import argparse
import difflib
import json
import random
import re
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from packaging.version import Version

from patchkit import catalogue
from patchkit.errors import InputError
from patchkit.infer.caution import definition
from patchkit.infer.likeness import similarity
from patchkit.infer.outlined import OutlinedRelease
from patchkit.manifests import writing
from patchkit.patches.patch import with_verb
from patchkit.rewrites.moved import Moved
from patchkit.surface.collector import collector_paused
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from tools import catalogue as generation
from tools import stacks, store
from tools.bench import model
from tools.catalogue import GeneratedEntry, entries_of
from tools.catalogue_audit import suspicions
from tools.verify.verdicts import OLDEST, Verdict, report, under_compat

PROBE = store.PROBES / "old_names.py"
FAULTS = {
    "never existed",
    "still exists",
    "successor absent",
    "old name fails",
    "different",
    "module fails",
    "less alike than it says",
}
SAMPLE_SIZE = 60
_STATED_LIKENESS = re.compile(r"(?:renamed|respelled): (\d+)% alike")


def is_as_alike_as_stated(
    entry: GeneratedEntry, old: OutlinedRelease, new: OutlinedRelease
) -> bool:
    stated = _STATED_LIKENESS.match(entry.evidence)
    if stated is None:
        return True
    before, after = definition(old, entry.old), definition(new, entry.new)
    return bool(before and after and round(100 * similarity(before, after)) >= int(stated[1]))


def against_sources(pair: generation.Pair) -> list[Verdict]:
    package, before, after = pair
    manifest, _ = generation.files(package, after)
    if not manifest.exists():
        raise InputError(f"the catalogue lacks {package} {after}", "run python -m tools.catalogue")
    old = OutlinedRelease(generation.tree(package, before))
    new = OutlinedRelease(generation.tree(package, after))
    rows = []
    with collector_paused():
        for patch in with_verb(writing.patches_in(manifest.read_bytes(), str(manifest)), Moved):
            to = patch.entry.new_name
            # Of a path through an instance, the sources declare the first step alone.
            depth = max(2, len(patch.target.path))
            declared = next(step for step in to.enclosing() if len(step.path) <= depth)
            if old.lacks(patch.target):
                verdict = "never existed"
            elif new.has(patch.target):
                verdict = "imported back" if new.home(patch.target) == to else "still exists"
            elif to.package != package:
                verdict = "moved to another package"
            elif new.lacks(declared):
                verdict = "successor absent"
            elif old.has(patch.target) and new.has(declared):
                verdict = "moved"
            else:
                verdict = "computed or compiled"
            rows.append(Verdict(verdict, f"{patch.target} -> {to}", f"in {package} {after}"))
        for entry in entries_of(manifest):
            if not is_as_alike_as_stated(entry, old, new):
                rows.append(Verdict("less alike than it says", str(entry.old), entry.evidence))
    return rows


def print_sample(packages: list[str], seed: int) -> None:
    """Print a seeded sample of the generated entries, each with how its definition changed."""
    every = [
        (pair, entry)
        for package in packages
        for pair in generation.pairs(package)
        if (manifest := generation.files(package, pair[2])[0]).exists()
        for entry in entries_of(manifest)
    ]
    for (package, before, after), entry in random.Random(seed).sample(every, SAMPLE_SIZE):
        print(f"=== {package} {after}\t{entry.old}\t{entry.new}\t{entry.evidence}")
        old = definition(OutlinedRelease(generation.tree(package, before)), entry.old)
        new = definition(OutlinedRelease(generation.tree(package, after)), entry.new)
        if old is None or new is None:
            print("a module, or a name whose source is not at hand")
            continue
        old_lines, new_lines = (
            [line.strip() for line in excerpt.text.splitlines() if line.strip()]
            for excerpt in (old, new)
        )
        changes = list(difflib.unified_diff(old_lines, new_lines, n=1, lineterm=""))[2:]
        print(*changes or ["the same text"], sep="\n")


def print_audit(pair: generation.Pair) -> int:
    """Print the entries of a release that may give another result, and return how many."""
    package, before, after = pair
    old = OutlinedRelease(generation.tree(package, before))
    new = OutlinedRelease(generation.tree(package, after))
    count = 0
    for entry in entries_of(generation.files(package, after)[0]):
        was, now = definition(old, entry.old), definition(new, entry.new)
        if was and now and (found := suspicions(was.text, now.text)):
            count += 1
            print(f"=== {package} {after}\t{entry.old}\t{entry.new}")
            for suspicion in found:
                print(f"--- {suspicion.where}: {suspicion.kind}", *suspicion.diff(), sep="\n")
    return count


def by_import(package: str) -> list[Verdict]:
    """Under the whole catalogue, try every module that imports plain, and every old name."""
    surface = Surface(model.stack_world())
    with collector_paused():
        patches = catalogue.patches({package: Version(OLDEST[package])}, surface)
    moves = [(str(patch.target), str(patch.entry.new_name)) for patch in with_verb(patches, Moved)]
    plain = model.record(package)
    # A module can outlive the failed import of its package, and then only seems to import.
    modules = [name for name in plain["modules"] if not lies_in(name, plain["failed"])]
    conditional = [
        new for _, new in moves if surface.find(Target.parse(new)).presence is not Presence.PRESENT
    ]
    return probe({"modules": modules, "moves": moves, "conditional": conditional})


def lies_in(module: str, packages: Collection[str]) -> bool:
    return any(str(package) in packages for package in Target(module).enclosing())


def probe(questions: object) -> list[Verdict]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        asked, answers = scratch / "questions.json", scratch / "answers.json"
        asked.write_text(json.dumps(questions))
        env = stacks.environment(scratch, stacks.release("vllm", model.VLLM), stacks.cpu_plugin())
        stacks.run_probe(under_compat([stacks.cpu_stack(), PROBE, asked, answers]), env, scratch)
        return [Verdict(*answer) for answer in json.loads(answers.read_text("utf-8"))]


def faults(rows: list[Verdict]) -> list[Verdict]:
    return [row for row in rows if row.kind in FAULTS]


def chosen(text: str) -> list[generation.Pair]:
    package, _, release = text.partition("==")
    found = [pair for pair in generation.pairs(package) if release in ("", str(pair[2]))]
    if not found:
        raise InputError(
            f"no pair of releases ends in {text}",
            "spell the release as its file in the catalogue does",
        )
    return found


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("check", choices=("sources", "audit", "imports", "sample"))
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("what", nargs="*", default=list(OLDEST))
    options = parser.parse_args()
    packages = options.what
    if options.check in ("sources", "audit"):
        packages = [text.partition("==")[0] for text in options.what]
    if not set(packages) <= OLDEST.keys():
        parser.error(f"choose from {', '.join(OLDEST)}; only `sources` and `audit` take a release")
    if options.check == "sample":
        print_sample(packages, options.seed)
        return 0
    if options.check == "audit":
        count = sum(print_audit(pair) for text in options.what for pair in chosen(text))
        print(f"{count} entries to read. List the wrong ones in {generation.WITHHELD}.")
        return 0
    failed = False
    for text in options.what:
        if options.check == "sources":
            rows = [row for pair in chosen(text) for row in against_sources(pair)]
        else:
            rows = by_import(text)
        failed |= not report(text, rows, FAULTS)
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InputError as error:
        sys.exit(str(error))
