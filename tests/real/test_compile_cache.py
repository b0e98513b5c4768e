"""vLLM keeps compiled graphs on disk. A patched run must not load a plain run's graph, nor the reverse."""

import re
from pathlib import Path

from tools.stacks import release
from tools.store import ROOT

GENERATE = Path(__file__).parent / "programs" / "generate.py"
IN_PROCESS = {"VLLM_ENABLE_V1_MULTIPROCESSING": "0"}
AS_ON_GPU = IN_PROCESS | {"CPU_PLUGIN_GPU_COMPILE": "1"}
SAVED = "saved AOT compiled function"
REJECTED = "Source code has changed since the last compilation"
LOADED = "Directly load AOT compilation"

EDIT = """\
patchkit: 1
patches:
  mirrored-activation:
    edit: vllm.model_executor.models.gpt2:GPT2MLP.forward
    find: self.act(hidden_states)
    with: self.act(-hidden_states)
"""


def test_compiled_runs_that_share_a_cache_give_their_eager_tokens(on_cpu, distilgpt2, tmp_path):
    python = on_cpu(release("vllm", "0.27.1"))
    edit = tmp_path / "edit.yaml"
    edit.write_text(EDIT)

    def compiled(*manifests):
        env = AS_ON_GPU | {"TORCHINDUCTOR_CACHE_DIR": str(tmp_path / "inductor-cache")}
        done = python.run(GENERATE, distilgpt2, "--compile", manifests=manifests, patchkit=True, env=env)
        tokens = python.report_of(done)["vllm"]
        return tokens, [event for event in (REJECTED, SAVED, LOADED) if event in done.stdout + done.stderr]

    # A shifted line would change the cache's key by itself, and so prove less.
    diff = python.cli("diff", edit).stdout
    assert re.findall(r"(?m)^[-+](?![-+]{2} )", diff) == ["-", "+"], diff

    # vLLM keeps one graph for a configuration, so each run meets its predecessor's. The last shows that caching works.
    runs = [compiled(), compiled(edit), compiled(), compiled()]
    # The shipped manifests change no token, and this run shows it for a whole engine, spawned processes included.
    shipped = [f"builtin:{file.stem}" for file in sorted(ROOT.glob("patchkit/manifests/*/*.yaml"))]
    plain = python.report(GENERATE, distilgpt2, manifests=shipped)
    edited = python.report(GENERATE, distilgpt2, manifests=[edit], env=IN_PROCESS)

    assert len(plain["vllm"]) == 8
    assert plain["vllm"] == plain["transformers"] != edited["vllm"]
    assert runs == [
        (plain["vllm"], [SAVED]),
        (edited["vllm"], [REJECTED, SAVED]),
        (plain["vllm"], [REJECTED, SAVED]),
        (plain["vllm"], [LOADED]),
    ]
