"""vllm-ascend's monkeypatches of vLLM, as patches."""

from tools.bench.monkeypatches.__main__ import GOAL, measure


def test_nine_in_ten_pass_lint_in_one_manifest(tmp_path):
    measurement = measure(tmp_path)

    assert len(measurement.patches) > 150
    assert measurement.share >= GOAL, measurement.remaining
    assert not any(kind.startswith("conflict") for kind in measurement.remaining.values())
