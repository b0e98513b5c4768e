"""Check the catalogue against the published sources, or by real import on the CPU stack.

python -m tools.verify_catalogue sources [vllm | torch | vllm==0.9.0 ...]
python -m tools.verify_catalogue imports [vllm | torch ...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from packaging.version import Version

from patchkit import catalogue
from patchkit.errors import InputError
from patchkit.infer.comparison import Release
from patchkit.manifests import writing
from patchkit.surface.collector import collector_paused
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import Given
from tools import bench_model, stacks, store
from tools import catalogue as generation

OLDEST = {"vllm": "0.6.6", "torch": "1.12"}
PROBE = Path(__file__).with_name("probe_catalogue.py")
FAULTS = {"never existed", "still exists", "successor absent", "old name fails", "different", "module fails"}


class Row(NamedTuple):
    verdict: str
    what: str
    detail: str = ""


def against_sources(pair: generation.Pair) -> list[Row]:
    package, before, after = pair
    manifest, _ = generation.files(package, after)
    if not manifest.exists():
        raise InputError(f"the catalogue lacks {package} {after}", "run python -m tools.catalogue")
    old, new = Release(generation.tree(package, before)), Release(generation.tree(package, after))
    rows = []
    with collector_paused():
        for patch in writing.patches_in(manifest.read_bytes(), str(manifest)):
            # Of a path through an instance, the sources declare the first step alone.
            declared = next(each for each in patch.to.enclosing() if len(each.path) <= max(2, len(patch.target.path)))
            if old.lacks(patch.target):
                verdict = "never existed"
            elif new.has(patch.target):
                verdict = "imported back" if new.home(patch.target) == patch.to else "still exists"
            elif patch.to.package != package:
                verdict = "moved to another package"
            elif new.lacks(declared):
                verdict = "successor absent"
            else:
                verdict = "moved" if old.has(patch.target) and new.has(declared) else "computed or compiled"
            rows.append(Row(verdict, f"{patch.target} -> {patch.to}", f"in {package} {after}"))
    return rows


def under_compat(command: list[object], *options: object) -> list[object]:
    """A command that runs another under both whole catalogues."""
    # -I keeps the stack's PYTHONPATH out of the launcher, yet passes it on to the command.
    launch = f"import runpy, sys; sys.path.insert(0, {str(store.ROOT)!r})\n"
    launch += "runpy.run_module('patchkit', {}, '__main__')"
    catalogues = [f"--compat={name}=={version}" for name, version in OLDEST.items()]
    return [sys.executable, "-I", "-c", launch, "run", *catalogues, *options, "--", *command]


def by_import(package: str) -> list[Row]:
    """With the whole catalogue on: each module that imports without it, and each old name that it provides."""
    python, vllm = stacks.cpu_stack(), stacks.release("vllm", bench_model.VLLM)
    [site] = python.parent.parent.glob("lib/python*/site-packages")
    surface = Surface(Given(FolderTree("vllm", str(vllm / "vllm")), FolderTree("torch", str(site / "torch"))))
    with collector_paused():
        patches = catalogue.patches({package: Version(OLDEST[package])}, surface)
    moves = [(str(patch.target), str(patch.to)) for patch in patches if patch.verb == "moved"]
    plain = bench_model.record(package)
    # A module can outlive the failed import of its package, and then only seems to import.
    modules = [
        name for name in plain["modules"] if not any(str(each) in plain["failed"] for each in Target(name).enclosing())
    ]
    conditional = [new for _, new in moves if surface.find(Target.parse(new)).presence is not Presence.PRESENT]
    with tempfile.TemporaryDirectory() as scratch:
        questions, answers = Path(scratch, "questions.json"), Path(scratch, "answers.json")
        questions.write_text(json.dumps({"modules": modules, "moves": moves, "conditional": conditional}))
        env = store.neutral_environment() | stacks.VLLM_SETTINGS
        env |= dict.fromkeys(("VLLM_CACHE_ROOT", "VLLM_CONFIG_ROOT", "PATCHKIT_CACHE_DIR"), scratch)
        env["PYTHONPATH"] = os.pathsep.join(map(str, (vllm, stacks.cpu_plugin())))
        command = under_compat([python, PROBE, questions, answers])
        subprocess.run(list(map(str, command)), env=env, cwd=scratch, check=True, stdin=subprocess.DEVNULL, stdout=2)
        return [Row(*each) for each in json.loads(answers.read_text("utf-8"))]


def faults(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.verdict in FAULTS]


def chosen(text: str) -> list[generation.Pair]:
    package, _, release = text.partition("==")
    found = [pair for pair in generation.pairs(package) if release in ("", str(pair[2]))]
    if not found:
        raise InputError(f"no pair of releases ends in {text}", "spell the release as its file in the catalogue does")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=("sources", "imports"))
    parser.add_argument("what", nargs="*", default=list(OLDEST))
    options = parser.parse_args()
    if any((each.partition("==")[0] if options.check == "sources" else each) not in OLDEST for each in options.what):
        parser.error(f"choose from {', '.join(OLDEST)}; only `sources` takes a release")
    failed = False
    for text in options.what:
        if options.check == "sources":
            rows = [row for pair in chosen(text) for row in against_sources(pair)]
        else:
            rows = by_import(text)
        for row in faults(rows):
            failed = True
            print(*row, sep="\t")
        counts = Counter(row.verdict for row in rows).most_common()
        print(f"{text}:", "; ".join(f"{verdict}: {count}" for verdict, count in counts), flush=True)
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InputError as error:
        sys.exit(str(error))
