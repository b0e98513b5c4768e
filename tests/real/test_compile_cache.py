"""vLLM keeps graphs and facts about models on disk. No run may be served what other patches left there."""

from pathlib import Path

from tools.stacks import release
from tools.store import ROOT

PROGRAMS = Path(__file__).parent / "programs"
AS_ON_GPU = {"VLLM_ENABLE_V1_MULTIPROCESSING": "0", "CPU_PLUGIN_GPU_COMPILE": "1", "TORCHINDUCTOR_VEC_ISA_OK": "1"}
SAVED = "saved AOT compiled function"
REJECTED = "Compiling model again"
LOADED = "Directly load AOT compilation"

# It runs before the model is traced, so no file that vLLM compares is changed.
SWAP = """\
patchkit: 1
patches:
  swap-activation:
    wrap: vllm.model_executor.model_loader.utils:initialize_model
    with: hooks.loading:swap_activation
"""
LOADING = """\
from hooks.choice import Activation

def swap_activation(original, *args, **kwargs):
    model = original(*args, **kwargs)
    model.transformer.h[0].mlp.act = Activation()
    return model
"""
TRACED = """\
patchkit: 1
patches:
  negate:
    wrap: vllm.model_executor.models.gpt2:GPT2MLP.forward
    with: hooks.traced:negate
"""
NEGATE = """\
def negate(original, self, hidden_states):
    return -original(self, hidden_states)
"""
HAS_NOOPS = """\
patchkit: 1
patches:
  has-noops:
    add: vllm.model_executor.models.llama:LlamaForCausalLM.has_noops
    code: "True"
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_each_set_of_patches_compiles_once_and_gives_its_own_tokens(on_cpu, tmp_path):
    python = on_cpu(release("vllm", "0.27.1"), tmp_path / "plugin")
    write(tmp_path, {"swap.yaml": SWAP, "traced.yaml": TRACED})
    write(tmp_path / "plugin/hooks", {"__init__.py": "", "loading.py": LOADING, "traced.py": NEGATE})
    env = AS_ON_GPU | {"TORCHINDUCTOR_CACHE_DIR": str(tmp_path / "inductor"), "NAMED_CACHE": str(tmp_path / "named")}
    seen = set()

    def compiled(activation, scale, *manifests):
        done = python.run(PROGRAMS / "compile_tiny.py", activation, scale, manifests=manifests, patchkit=True, env=env)
        tokens = python.report_of(done)
        assert tokens["vllm"] == tokens["transformers"]
        seen.add(tuple(tokens["vllm"]))
        return [event for event in (REJECTED, SAVED, LOADED) if event in done.stdout + done.stderr]

    assert compiled("plain", 1) == [SAVED]
    for activation in ("Tanh", "Sigmoid"):
        write(tmp_path / "plugin/hooks", {"choice.py": f"from torch.nn import {activation} as Activation"})
        assert compiled(activation, 1, "swap.yaml") == [SAVED]
    assert compiled("plain", -1, "traced.yaml") == [SAVED]
    assert compiled("plain", -1, "traced.yaml") == [LOADED]
    assert compiled("plain", 1) == [LOADED]
    assert len(seen) == 4


def test_the_registry_forgets_a_patch_of_a_models_base_class(on_cpu, tmp_path):
    python = on_cpu(release("vllm", "0.27.1"))
    write(tmp_path, {"noops.yaml": HAS_NOOPS})
    ask = (
        "from vllm.model_executor.models.registry import ModelRegistry as registry\n"
        "print('REPORT', int(registry.models['Phi3ForCausalLM'].inspect_model_cls().has_noops))"
    )

    assert python.report_of(python.run("-c", ask, manifests=["noops.yaml"])) == 1
    assert python.report_of(python.run("-c", ask)) == 0
    assert len(list(tmp_path.glob("vllm-cache/**/modelinfos/*Phi3*"))) == 2


def test_shipped_manifests_change_no_token_of_a_whole_engine(on_cpu, distilgpt2):
    shipped = [f"builtin:{file.stem}" for file in sorted(ROOT.glob("patchkit/manifests/*/*.yaml"))]

    tokens = on_cpu(release("vllm", "0.27.1")).report("generate.py", distilgpt2, manifests=shipped)

    assert len(tokens["vllm"]) == 8 and tokens["vllm"] == tokens["transformers"]
