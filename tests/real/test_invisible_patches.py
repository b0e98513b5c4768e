"""A seeded sample of `python -m tools.invisible`."""

import pytest

from tools.invisible import manifests, trial

TESTS = ["tests/config/test_config_utils.py", "tests/ir/test_op.py", "tests/v1/core/test_prefix_caching.py"]
# Besides the sample, the modules in which upstream's decorators do most.
ALWAYS = (
    "vllm.config.cache:",
    "vllm.config.parallel:",
    "vllm.ir.",
    "vllm.v1.worker.block_table:",
    "torch.distributions.kl:",
)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return trial.plain(tmp_path_factory.mktemp("plain"), TESTS)


@pytest.fixture(scope="module")
def chosen():
    every = trial.subjects()
    sampled = {subject.target for subject in manifests.sample(every, 0.08)}
    return [subject for subject in every if subject.target in sampled or subject.target.startswith(ALWAYS)]


def test_wraps_and_replacements_that_change_nothing_are_invisible(plain, chosen, tmp_path):
    wrapped = trial.run("wrap", chosen, plain, tmp_path / "wrap")
    replaced = trial.run("replace", chosen, plain, tmp_path / "replace")

    assert plain.workload["settings"] == [16, "refused"]
    assert (wrapped.faults, replaced.faults) == ([], [])
    assert min(wrapped.same_endings, replaced.same_endings) > 100
    assert len(wrapped.called) > 200
    assert wrapped.patches == replaced.patches == len(chosen) > 2000
    assert len(wrapped.refused) < 0.03 * len(chosen) and len(replaced.refused) < 5
