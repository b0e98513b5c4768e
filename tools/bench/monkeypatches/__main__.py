"""The share of vllm-ascend's monkeypatches of vLLM that pass `lint` as patches.

python -m tools.bench.monkeypatches [--keep FOLDER]

`--keep` leaves the manifest and the ported copy of the plugin in a new folder, to be looked at.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld
from tools import stacks
from tools.bench.monkeypatches.finding import Monkeypatch, Survey
from tools.bench.monkeypatches.porting import ON_AN_OBJECT, TEMPORARY, Port, Remains
from tools.store import ROOT

VERSION = "0.23.0"
SAMPLE = 40
SEED = 0
GOAL = 0.9
BASES_FROM = ("torch", "pydantic")  # `lint` looks for inherited methods in what is installed

Entries = dict[str, dict[str, str]]


def write_copy(port: Port, plugin: Path, folder: Path) -> None:
    """The plugin with what its patches need of it, and the packages of upstream's bases."""
    shutil.copytree(plugin, folder / plugin.name)
    for file, additions in port.additions.items():
        source = "\n\n\n".join([file.text, *additions]) + "\n"
        compile(source, file.path, "exec", dont_inherit=True)
        (folder / Path(file.path).relative_to(plugin.parent)).write_text(source, "utf-8")
    (folder / "installed").mkdir()
    for package in BASES_FROM:
        installed = stacks.site_packages(stacks.cpu_stack()) / package
        (folder / "installed" / package).symlink_to(installed)


def lint(entries: Entries, manifest: Path) -> dict[str, Any]:
    """The row of each patch, when all are in one manifest."""
    manifest.write_text(yaml.safe_dump({"patchkit": 1, "patches": entries}, sort_keys=False))
    release = str(stacks.release("vllm", VERSION) / "vllm")
    command = [sys.executable, "-m", "patchkit", "lint", manifest.name, "--against", release]
    path = os.pathsep.join([str(ROOT), str(manifest.parent / "installed")])
    done = subprocess.run(
        [*command, "--json"],
        cwd=manifest.parent,
        env=os.environ | {"PYTHONPATH": path},
        stdout=subprocess.PIPE,
        text=True,
    )
    return {row["id"].partition("/")[2]: row for row in json.loads(done.stdout)["patches"]}


class Measurement(NamedTuple):
    survey: Survey
    patches: dict[str, Monkeypatch]  # those that count, by the id that their patch has
    entries: Entries
    remaining: dict[str, str]  # why each of those that do not pass does not
    sample: list[str]

    @property
    def share(self) -> float:
        return (len(self.patches) - len(self.remaining)) / len(self.patches)


def measure(folder: Path) -> Measurement:
    plugin = stacks.release("vllm-ascend", VERSION) / "vllm_ascend"
    release = FolderTree("vllm", str(stacks.release("vllm", VERSION) / "vllm"))
    installed = stacks.site_packages(stacks.cpu_stack())
    bases = [FolderTree(package, str(installed / package)) for package in BASES_FROM]
    survey = Survey(plugin, GivenWorld(release), GivenWorld(release, *bases))
    port = Port(survey, plugin)
    counted = [patch for patch in survey.monkeypatches if patch.target.name not in port.keepers]
    patches = {f"p{index}": patch for index, patch in enumerate(counted)}

    entries: Entries = {}
    remaining = {}
    for name, patch in patches.items():
        try:
            entries[name] = port.entry(patch)
        except Remains as kind:
            remaining[name] = str(kind)
    write_copy(port, plugin, folder)
    for name, row in lint(entries, folder / "patches.yaml").items():
        if row["state"] != "applies":
            remaining[name] = f"{row['state']}: {row['message']}"
    sample = random.Random(SEED).sample(list(patches), SAMPLE)
    return Measurement(survey, patches, entries, remaining, sample)


def report(measurement: Measurement) -> None:
    survey, patches, entries, remaining, sample = measurement
    said = [name for name in patches if name not in remaining]
    assignments = sum(len(patch.assignments) for patch in survey.monkeypatches)
    covered = sum(len(patches[name].assignments) for name in said)
    out_of_scope = sum(kind in (TEMPORARY, ON_AN_OBJECT) for kind in remaining.values())
    keys = Counter(key for name in said for key in entries[name] if key not in ("with", "code"))
    of_ported = random.Random(SEED).sample(list(entries), SAMPLE)

    print(f"{assignments} assignments run on vLLM {VERSION}; {survey.for_other_releases} do not")
    print(f"they make {len(patches)} monkeypatches, as some undo, repeat or only save another")
    print(f"{len(said)} pass lint in one manifest: {measurement.share:.1%}")
    print(f"  {len(said) / (len(patches) - out_of_scope):.1%} without those that are out of scope")
    print(f"  {covered / assignments:.1%} of the assignments")
    print("  " + ", ".join(f"{count} {key}" for key, count in keys.most_common()))
    for drawn, whole in ((sample, "all"), (of_ported, "those that have a patch")):
        print(f"of {SAMPLE} drawn from {whole}, {len(set(drawn) - set(remaining))} pass")
    for kind, count in Counter(remaining.values()).most_common():
        print(f"{count} remain, {kind}")
        for name in remaining:
            if remaining[name] == kind:
                print(f"  {patches[name].place}: {patches[name].target}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    kept = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as scratch:
        if kept:
            kept.mkdir()
        measurement = measure(kept.absolute() if kept else Path(scratch))
    report(measurement)
    return int(measurement.share < GOAL)


if __name__ == "__main__":
    sys.exit(main())
