"""A sample of the safety checks, each removed in turn. `python -m tools.mutations` tries them all."""

import random

from tools import mutations


def test_removing_a_safety_check_fails_a_test():
    chooser = random.Random(0)
    sample = [entry for group in mutations.load().values() for entry in chooser.sample(group, min(3, len(group)))]
    survivors = {entry.name: reasons for entry, reasons in mutations.trials(sample) if reasons}
    assert sample and not survivors
