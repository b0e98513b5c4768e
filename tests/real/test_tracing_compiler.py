"""vLLM has some 700 functions in NVIDIA's CuTe DSL, which compiles on a CPU."""

import json
from pathlib import Path

from tools import stacks

PACKAGES = ["nvidia-cutlass-dsl" + part + "==4.6.0" for part in ("", "-libs-base", "-libs-core", "-libs-cu12")]
HOOK = "def hook(original, *args, **kwargs):\n print('hook', original.__name__)\n return original(*args, **kwargs)"


def test_hooks_are_traced_with_the_functions_that_they_wrap(on_cpu, tmp_path):
    folder = stacks.extra_packages(*PACKAGES, "cuda-bindings", "cuda-pathfinder")
    python = on_cpu(Path(__file__).parent / "programs", folder, folder / "nvidia_cutlass_dsl" / "dsl_packages")
    python.env["CUTE_DSL_ARCH"] = "sm_90a"
    patches = {
        name: {"wrap": f"traced.dsl:Operation.{name}", "code": HOOK} for name in ("__call__", "kernel", "launch")
    }
    patches["tenfold"] = {"wrap": "traced.dsl:successor", "code": "def hook(original, x): return original(x) * 10"}
    (tmp_path / "dsl.yaml").write_text(json.dumps({"patchkit": 1, "patches": patches}))

    plain = python.run("-u", "-m", "traced.dsl")
    patched = python.run("-u", "-m", "traced.dsl", manifests=["dsl.yaml"])

    assert plain.stdout.splitlines() == ["value 0", "value 0", "value 3"], plain.stderr
    hooks = ["hook launch", "hook kernel", "hook __call__"]
    assert patched.stdout.splitlines() == [*hooks, "value 0", "value 0", "value 30"], patched.stderr
