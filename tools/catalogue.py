"""Generate the catalogue's files that do not exist yet: python -m tools.catalogue [PACKAGE ...]

Each release gets a manifest of what certainly moved since the release before, and a list of what
else vanished. A third file, if there is one, lists the removed names that came back. Delete a
release's files to have them written again. The moves of data/withheld_moves.yaml are also taken out
of the files that exist.
"""

import argparse
import functools
import itertools
import multiprocessing
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import yaml
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from patchkit.catalogue import history
from patchkit.errors import InputError
from patchkit.infer import Inference
from patchkit.infer.caution import cautious
from patchkit.infer.changed_results import change_of_result
from patchkit.infer.comparison import Comparison
from patchkit.infer.outlined import OutlinedRelease
from patchkit.infer.results import Difference, Successor
from patchkit.manifests import writing
from patchkit.releases import index_settings, open_source, selection
from patchkit.releases.index import IndexProject
from patchkit.releases.store import ReleaseStore
from patchkit.surface.collector import collector_paused
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from tools import comebacks
from tools.transformers_scope import STILL_SERVED, CoveredPart, audited

MANIFESTS = Path(writing.__file__).parent
WITHHELD = Path(__file__).parent / "data" / "withheld_moves.yaml"
RELEASES = {"vllm": ">=0.6.6", "torch": ">=1.12", "transformers": ">=4.45"}
# The others' patch releases only fix faults, while these move names as freely as minor ones.
WITH_PATCH_RELEASES = {"vllm"}
# Other projects' code and upstream's tests. Benchmarks stay: programs import their data sets.
LEFT_OUT = re.compile(rf"\.(third_party|_vendor|tests?|testing\._internal)(\.|$)|{STILL_SERVED}")
_ENTRY = re.compile(r"(?:  # (.*)\n)?  \S+:\n    moved: (\S+)\n    to: (\S+)\n")

Pair = tuple[str, Version, Version]  # a package, one release, and the next


class GeneratedEntry(NamedTuple):
    old: Target
    new: Target
    evidence: str  # its comment, which it has if the name's last part changed


def entries_of(manifest: Path) -> list[GeneratedEntry]:
    return [
        GeneratedEntry(Target.parse(old), Target.parse(new), evidence)
        for evidence, old, new in _ENTRY.findall(manifest.read_text("utf-8"))
    ]


@functools.cache
def pairs(package: str) -> list[Pair]:
    """Return each catalogued release on the index, with the one before it."""
    links = IndexProject(package, index_settings.load(False), ReleaseStore()).links(cached=False)
    published = selection.choose(links, SpecifierSet(RELEASES[package]))
    versions = (Version(link.version.public) for link in published)
    releases = [version for version in versions if not version.is_postrelease]
    if package not in WITH_PATCH_RELEASES:
        # The first of each series that was not yanked, such as transformers 4.57.1.
        series = itertools.groupby(releases, key=lambda version: (version.major, version.minor))
        releases = [next(members) for _, members in series]
    return [(package, old, new) for old, new in itertools.pairwise(releases)]


def files(package: str, release: Version) -> tuple[Path, Path]:
    """Return the paths of a release's manifest and of its list of removed names."""
    folder = MANIFESTS / package / "generated"
    return folder / f"{release}.yaml", folder / f"{release}.removed"


def tree(package: str, release: Version) -> Tree:
    whole = open_source(f"{package}=={release}", [package])[0]
    return CoveredPart(whole) if package == "transformers" else whole


def infer(inference: Inference, earlier: list[history.Step]) -> list[Difference]:
    """Return what the catalogue records of one release, given its record of those before."""
    # A name that moved may have been imported back. Where that ends, it is recorded again, for
    # the programs that were written in between.
    once_changed = (Target.parse(name) for step in earlier for name in step.names)
    in_use = [target for target in once_changed if len(target.path) == 1]
    differences = inference.everything(lambda module: not LEFT_OUT.search(module), in_use)
    differences = cautious(differences, inference.comparison)
    known = {difference.target for difference in differences}
    still_working = imported_back(inference.comparison)
    differences += [move for move in still_working if move.target not in known]
    return list(audited(differences)) if inference.old.package == "transformers" else differences


@functools.cache
def withheld() -> dict[str, dict[str, str]]:
    """Return the moves that a review found wrong, with the reasons, by `PACKAGE RELEASE`."""
    return dict(yaml.safe_load(WITHHELD.read_text("utf-8")))


def withhold_reviewed(pair: Pair, differences: list[Difference]) -> list[Difference]:
    """Return the differences with each withheld move doubted, and its members' left out."""
    package, _, release = pair
    reasons = withheld().get(f"{package} {release}", {})
    return [
        each.doubted(reasons[str(each.target)])
        if each.certain and str(each.target) in reasons
        else each
        for each in differences
        if reasons.keys().isdisjoint(map(str, each.target.enclosing()[1:]))
    ]


def recorded(pair: Pair) -> list[Difference]:
    """Return what a release's files hold."""
    package, _, release = pair
    manifest, listing = files(package, release)
    successors = [
        (entry.old, Successor(entry.new, evidence=entry.evidence)) for entry in entries_of(manifest)
    ]
    for line in listing.read_text("utf-8").splitlines():
        name, *candidates = map(Target.parse, line.split())
        successors.append((name, Successor(candidates=tuple(candidates))))
    return [Difference.of_successor(target, successor) for target, successor in successors]


def imported_back(comparison: Comparison) -> Iterator[Difference]:
    """Yield the definitions that moved, and that their old module imports for its own use.

    The old name works for now. Without this record, no later pair could tell its end from that of
    any other import.
    """
    old, new = comparison.old, comparison.new
    evidence = "its old module imports it under the old name"
    for module in comparison.changed:
        if LEFT_OUT.search(module) or module not in old.paths or module not in new.paths:
            continue
        after = new.file(module)
        if after.passes_names_on:
            continue
        only_imported = {imported.bound for imported in after.imports} - after.excerpts.keys()
        for name in sorted(only_imported.intersection(old.file(module).own_names)):
            target = Target(module, (name,))
            if home := new_home(comparison, target):
                move = Difference.of_successor(target, Successor(home, evidence=evidence))
                before, now = old.excerpt(target), new.excerpt(home)
                change = change_of_result(before, now) if before and now else None
                yield move.doubted(change) if change else move


def new_home(comparison: Comparison, target: Target) -> Target | None:
    """Return where in the package a name is defined now, if it was defined in place."""
    old, new = comparison.old, comparison.new
    home = new.home(target)
    if home == target or home.package != target.package or len(home.path) != 1:
        return None
    return home if new.has(target) and old.has(target) and old.home(target) == target else None


def write(pair: Pair, differences: list[Difference]) -> None:
    package, old, new = pair
    moved: dict[str, dict[str, writing.Value]] = {}
    comments = {}
    removed = {}
    for difference in differences:
        target = difference.target
        if difference.certain and difference.to:
            name = writing.fresh_id(target.name, moved)
            moved[name] = difference.keys
            if difference.to.name != target.name:
                comments[name] = difference.evidence
        else:
            removed[str(target)] = " ".join(map(str, difference.candidates))
    heading = f"Generated by tools/catalogue.py from {package} {old} and {new}."
    text = writing.render(moved, comments, f"{heading} Corrections belong in ../written.")
    if not moved:
        text = text.rstrip() + " {}\n"
    lines = [f"{name}\t{removed[name]}\n" for name in sorted(removed)]
    manifest, listing = files(package, new)
    manifest.parent.mkdir(parents=True, exist_ok=True)
    writing.save(str(listing), "".join(lines).encode())
    writing.save(str(manifest), text.encode())


def write_returns(pair: Pair, comparison: Comparison, earlier: list[history.Step]) -> None:
    package, _, new = pair

    @functools.cache
    def release_before(release: Version) -> OutlinedRelease:
        before = next(old for _, old, following in pairs(package) if following == release)
        return OutlinedRelease(tree(package, before))

    found = comebacks.find(comparison, earlier, release_before)
    lines = sorted(
        f"{name}\t{place}\n" for name, place in found if not LEFT_OUT.search(place.module)
    )
    listing = files(package, new)[0].with_suffix(".returned")
    listing.unlink(missing_ok=True)
    if lines:
        writing.save(str(listing), "".join(lines).encode())


def generate(pair: Pair) -> str:
    """Write the files of one release, and return a line of progress."""
    package, old, new = pair
    earlier = [step for step in history.steps(package) if step.release <= old]
    inference = Inference(tree(package, old), tree(package, new), with_signatures=False)
    with collector_paused():
        differences = infer(inference, earlier)
        write_returns(pair, inference.comparison, earlier)
    write(pair, withhold_reviewed(pair, differences))
    return f"{package} {old} to {new}: {len(differences)} names"


def generate_missing(package: str) -> None:
    """Write a package's missing files, oldest first, since each release builds on those before."""
    every = pairs(package)
    missing = [pair for pair in every if not all(map(Path.exists, files(package, pair[2])))]
    for pair in every:
        if pair not in missing and f"{package} {pair[2]}" in withheld():
            write(pair, withhold_reviewed(pair, recorded(pair)))
    # A process for each pair gives its syntax trees' memory back at once.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for line in pool.imap(generate, missing):
            print(line, flush=True)
    print(f"{package}: {len(missing)} of {len(every)} pairs were missing")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "packages", nargs="*", metavar="PACKAGE", help=f"default: {', '.join(RELEASES)}"
    )
    parser.add_argument(
        "--jobs", type=int, default=2, help="packages at a time; each takes up to 2 GB"
    )
    options = parser.parse_args()
    if set(options.packages) - set(RELEASES) or options.jobs < 1:
        parser.error(f"the packages are {', '.join(RELEASES)}, and --jobs is at least 1")
    with ThreadPoolExecutor(options.jobs) as threads:
        list(threads.map(generate_missing, options.packages or RELEASES))


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
