"""A whole engine, spawned processes included, with every shipped manifest switched on."""

from tools.stacks import release
from tools.store import ROOT


def test_patched_vllm_generates_what_transformers_does(on_cpu, distilgpt2):
    manifests = [f"builtin:{file.stem}" for file in sorted(ROOT.glob("patchkit/manifests/*/*.yaml"))]

    tokens = on_cpu(release("vllm", "0.27.1")).report("generate.py", distilgpt2, manifests=manifests)

    assert len(tokens["vllm"]) == 8
    assert tokens["vllm"] == tokens["transformers"]
