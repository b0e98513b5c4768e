"""A seeded sample of tools/verify/harmless.py, where Ray and the other optional packages are absent."""

from collections import Counter

import pytest

from tools import stacks, store
from tools.verify import harmless


@pytest.fixture(scope="module")
def without_ray():
    return harmless.Setting(harmless.bare_stack(), stacks.release("vllm", "0.27.1"))


def test_modules_that_import_plain_still_import(without_ray):
    sample = harmless.sample(without_ray.modules(), 100, seed=0)
    rows = harmless.check_imports(without_ray, ["ray", "vllm.v1.executor.ray_utils", *sample])
    verdicts = {row.what: row.kind for row in rows}

    assert harmless.faults(rows) == []
    assert (verdicts["ray"], verdicts["vllm.v1.executor.ray_utils"]) == ("fails either way", "imports")
    assert Counter(verdicts.values())["imports"] > 75


def test_tiny_models_give_the_tokens_that_they_give_plain(without_ray):
    others = [name for name in harmless.model_types() if name != "mixtral"]
    rows = harmless.check_models(without_ray, ["mixtral", *harmless.sample(others, 3, seed=0)])

    assert harmless.faults(rows) == []
    assert len(rows) == 4 and rows[0].kind == "same tokens, with experts"


ALIASED = """
import sys
import torch
from patchkit import runtime

def shift(x):
    return x + 100

class Layer(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.size = 10

    def embed(self, x):
        return x + 1

    def forward(self, x):
        if hasattr(self, "old_embed") or hasattr(itself, "old_shift"):
            return -x
        return x + getattr(self, "old_size", 0)

itself = sys.modules[__name__]
runtime.alias(__name__, "old_shift", "aliased.lib:shift").outside_only()
runtime.alias_member(Layer, "old_embed", "embed", outside_only=True)
runtime.alias_member(Layer, "old_size", "size", outside_only=True)

class OwnNames(Layer):
    def __init__(self):
        super().__init__()
        self.old_embed = torch.nn.Identity()
        self.old_size = torch.nn.Parameter(torch.tensor(2.0))

    def forward(self, x):
        return self.old_embed(x) + self.old_size + self.size
"""


def test_torch_compile_sees_the_aliases_that_eager_code_sees(on_cpu, tmp_path):
    (tmp_path / "aliased").mkdir()
    (tmp_path / "aliased/lib.py").write_text(ALIASED)

    report = on_cpu(tmp_path, store.ROOT).report("aliases_traced.py")

    assert report == {"Layer": [1, 1, 1], "OwnNames": [13, 13, 13], "Plugin": [113, 113, 113]}
