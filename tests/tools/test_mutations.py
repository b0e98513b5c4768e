"""The entries of `tools.mutations` fit the source, and the tool tells a kill from a mere failure."""

import re

from tools import mutations
from tools.mutations import Mutation

GUARD = """
def half(number):
    if number % 2:
        return None
    return number // 2
"""
TESTS = """
from guard import half

def test_odd():
    assert half(3) is None

def test_even():
    assert half(4) == 2

def test_wrong():
    assert half(3) == 7
"""


def test_every_entry_fits_the_source():
    entries = mutations.select(mutations.load(), [])
    misfits = {}
    for entry in entries:
        try:
            mutations.mutated(entry)
        except mutations.Misfit as error:
            misfits[entry.name] = str(error)
    assert entries and not misfits
    assert len({entry.name for entry in entries}) == len(entries)


def test_only_an_assertion_that_the_mutation_breaks_is_a_kill(tmp_path):
    (tmp_path / "guard.py").write_text(GUARD)
    (tmp_path / "test_guard.py").write_text(TESTS)
    entries = [
        Mutation("killed", "guard.py", "number % 2", "False", ("test_guard.py::test_odd",)),
        Mutation("survives", "guard.py", "number % 2", "False", ("test_guard.py::test_even",)),
        Mutation("failed-before", "guard.py", "number % 2", "False", ("test_guard.py::test_wrong",)),
        Mutation("crashes", "guard.py", "number % 2", "typo", ("test_guard.py::test_odd",)),
        Mutation("ambiguous", "guard.py", "return", "pass", ("test_guard.py::test_odd",)),
    ]
    reasons = {entry.name: " ".join(reasons) for entry, reasons in mutations.trials(entries, tmp_path)}
    assert reasons == {
        "killed": "",
        "survives": "test_guard.py::test_even still passes",
        "failed-before": "test_guard.py::test_wrong does not pass unmutated",
        "crashes": "test_guard.py::test_odd breaks for another reason: NameError: name 'typo' is not defined",
        "ambiguous": "`find` occurs 2 times in guard.py",
    }
    assert (tmp_path / "guard.py").read_text() == GUARD


def test_every_refusal_of_fix_has_an_entry():
    entries = mutations.load()["fix"]
    for file in sorted(mutations.ROOT.glob("patchkit/fix/**/*.py")):
        text = file.read_text()
        covered = {text.index(entry.find) for entry in entries if mutations.ROOT / entry.file == file}
        refusals = re.finditer(r"raise Unsafe\(|[\w.]+\.leave\(", text)
        assert [text[found.start() :][:80] for found in refusals if found.start() not in covered] == [], file.name
