"""Every generated entry that changes a name is as well founded as the manual says.

An entry's comment has the figures. `tools.verify.catalogue sources` computes its likeness afresh.
"""

import re
from pathlib import Path

import pytest

from patchkit.catalogue import history
from patchkit.infer import caution, names, uses
from patchkit.manifests import compat
from tools.catalogue import entries_of, withheld

MANUAL = Path(__file__).parents[2] / "docs/infer.md"
# These rest on no likeness between two names' definitions.
NO_RENAME = re.compile(
    r"it was another name for |it only (forwarded to|stood for) |`\w+` only forwarded to it"
    r"|its old module imports it under the old name|\d+ of its \d+ (names|modules) went there"
)


def clears_its_bar(entry):
    evidence = entry.evidence
    if found := re.fullmatch(r"renamed: (\d+)% alike; (\d+) uses? replaced", evidence):
        percent, sites = map(int, found.groups())
        return percent >= 97 or (percent >= 90 and sites >= 3)
    if found := re.fullmatch(r"respelled: (\d+)% alike", evidence):
        return int(found[1]) >= 70
    if found := re.fullmatch(r"renamed: the same value; (\d+) of (\d+) uses replaced", evidence):
        followed, lost = map(int, found.groups())
        fewest = 3 if names.parts(entry.old.name) & names.parts(entry.new.name) else 6
        return followed >= fewest and 100 * followed >= 80 * lost
    if evidence in ("respelled: the same value", "renamed: the same value, which is distinctive"):
        return True
    return bool(NO_RENAME.match(evidence)) and "renamed" not in evidence.replace(":", " ").split()


@pytest.mark.parametrize("package", compat.packages())
def test_every_rename_clears_its_bar(package):
    manifests = list(Path(compat.FOLDER, package, "generated").glob("[0-9]*.yaml"))
    entries = [entry for manifest in manifests for entry in entries_of(manifest)]
    renames = [entry for entry in entries if entry.old.name != entry.new.name]

    assert len(entries) == sum(manifest.read_text().count("\n    moved: ") for manifest in manifests)
    assert renames
    assert [entry for entry in renames if not clears_its_bar(entry)] == []


def test_a_withheld_move_is_a_removal_with_a_candidate():
    steps = {f"{package} {step.release}": step for package in compat.packages() for step in history.steps(package)}
    moves = [(release, name) for release, names in withheld().items() for name in names]

    assert moves
    assert [(release, name) for release, name in moves if not steps[release].removed.get(name)] == []


def test_the_manual_states_the_generators_bars():
    manual = " ".join(MANUAL.read_text("utf-8").split())
    followed = f"{caution.LIKENESS_IF_FOLLOWED:.0%} with {caution.FEWEST_SITES} uses replaced"

    assert f"{caution.LIKENESS_ALONE:.0%} alike, or {followed}" in manual
    assert f"| {caution.LIKENESS_IF_RESPELLED:.0%} alike" in manual
    assert f"at least {uses.FEWEST_FOLLOWED} and {uses.SHARE_FOLLOWED:.0%} of its mentions" in manual
    assert f"{caution.FEWEST_USES_IF_UNRELATED} if the names share no word" in manual
