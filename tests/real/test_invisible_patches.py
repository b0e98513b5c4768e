"""A seeded sample of `python -m tools.verify.invisible`, with both verbs in one run."""

from patchkit.surface.collector import collector_paused
from tools.verify.invisible import manifests, trial

TESTS = ["tests/test_sampling_params.py", "tests/ir/test_op.py", "tests/multimodal/test_hasher.py"]
# Besides the sample, the modules in which upstream's decorators do most.
WRAPPED = (
    "vllm.config.cache:",
    "vllm.ir.",
    "vllm.multimodal.hasher:",
    "vllm.v1.worker.block_table:",
    "torch.distributions.kl:",
)
REPLACED = ("vllm.config.parallel:", "torch.distributions.categorical:")


def test_wraps_and_replacements_that_change_nothing_are_invisible(tmp_path):
    with collector_paused():
        every = trial.subjects()
    sampled = manifests.sample(every, 0.06)
    targets = {subject.target for subject in sampled}
    wrapped = [subject for subject in every if subject.target in targets or subject.target.startswith(WRAPPED)]
    # A function that is replaced too has its hook around the replacement.
    replaced = [*sampled[::2], *(subject for subject in every if subject.target.startswith(REPLACED))]
    plain = trial.plain(tmp_path / "plain", TESTS)

    result = trial.run(wrapped, replaced, plain, tmp_path / "patched")

    assert plain.workload["settings"] == [16, "refused"]
    assert result.faults == []
    assert result.same_endings > 60 and len(result.called) > 100
    assert result.patches == len(wrapped) + len(replaced) > 2000
    assert len(result.refused) < 0.03 * len(wrapped)
