"""A small seeded sample of tools/bench/rebase.py."""

import pytest

from tools.bench import rebase

pytestmark = pytest.mark.real


def test_real_changes_rebase_as_git_merges_them_and_more_often():
    cases = rebase.draw(12, seed=1, versions=["0.31.0", "0.32.0", "0.33.0"])
    trials = list(map(rebase.attempt, cases))

    assert [trial.faults for trial in trials if trial.faults] == []
    assert all(trial.agrees for trial in trials if trial.git_is_clean)
    assert any(trial.is_clean and not trial.git_is_clean for trial in trials)
