"""The releases that `doctor` names in known_changes.yaml, against the published sources."""

from patchkit.doctor.log_rules import known_change
from tools.verify.known_changes import misfit


def test_each_change_came_with_the_release_that_it_names():
    assert list(filter(None, map(misfit, known_change.changes()))) == []


def test_a_wrong_release_is_noticed():
    known = next(known for known in known_change.changes() if known.package == "peft")
    assert "in 0.8.2 and 0.9.0" in misfit(known._replace(release="peft 0.9.0"))
