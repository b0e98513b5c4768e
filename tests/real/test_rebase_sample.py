"""A small seeded sample of tools/bench/rebase.py."""

import itertools

import pytest

from tools.bench import rebase

pytestmark = pytest.mark.real


def test_real_changes_rebase_as_git_merges_them_and_more_often():
    cases = rebase.draw(seed=1, versions=["0.31.0", "0.32.0", "0.33.0"])
    small = (case for case in cases if len(case.sources()[0]) < 20_000)
    trials = list(map(rebase.attempt, itertools.islice(small, 12)))

    assert [trial.faults for trial in trials if trial.faults] == []
    assert all(trial.agrees for trial in trials if trial.git_is_clean)
    assert any(trial.is_clean and not trial.git_is_clean for trial in trials)
