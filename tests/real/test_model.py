"""The static model beside a real import of every module of vLLM and torch."""

import pytest

from tools.bench import model


@pytest.mark.parametrize(("package", "decided"), [("vllm", 0.995), ("torch", 0.98)])
def test_the_model_agrees_with_the_interpreter(package, decided):
    record, tally = model.measure(package, classes=False)
    counts = tally.total(*tally.counts)
    wrong = [each for each in tally.details if each[1].startswith("wrong")]

    assert len(record["modules"]) > 1900
    assert model.agreement(counts) >= model.GOAL, wrong
    # Calling everything unknown must not pass.
    assert model.strict_agreement(counts) >= decided
