"""Check that Inductor's and Triton's disk caches follow a patch of another package.

python -m tools.verify.compiler_caches [DEVICE]

It runs on this interpreter's torch and triton, on `cuda` by default. On `cpu` the Triton kernel is
compiled for a GPU, and its value is read from the compiled code.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Neither compiler's key covers `amount`, which only runs while they trace.
LIBRARY = """\
import torch
import triton
import triton.language as tl

def amount():
    return {amount}

operators = torch.library.Library("shifting", "DEF")
operators.define("shift(Tensor x) -> Tensor")
operators.impl("shift", lambda x: x + amount(), "CompositeImplicitAutograd")

@tl.core.builtin
def offset(_semantic=None):
    return tl.constexpr(amount())

@triton.jit
def fill(pointer):
    tl.store(pointer, offset())
"""
PROGRAM = """\
import json, re, sys
import torch, triton, shifting
from torch._dynamo.utils import counters
from triton.backends.compiler import GPUTarget

device = sys.argv[1]
triton_hits = []
triton.knobs.compilation.listener = lambda cache_hit, **_: triton_hits.append(cache_hit)
if device == "cpu":
    source = triton.compiler.ASTSource(shifting.fill, {"pointer": "*i32"})
    kernel = triton.compile(source, target=GPUTarget("cuda", 90, 32))
    filled = int(re.search(r"arith.constant (\\d+)", kernel.asm["ttir"])[1])
else:
    result = torch.zeros(1, dtype=torch.int32, device=device)
    shifting.fill[(1,)](result)
    filled = result.item()

def model(x):
    return torch.ops.shifting.shift(x).abs()

shifted = int(torch.compile(model)(torch.zeros(4, device=device))[0])
inductor_hit = counters["aot_autograd"]["autograd_cache_hit"]
inductor_hit += counters["dynamo_cache"]["dynamo_cache_hit"]
report = {"inductor": [shifted, inductor_hit > 0], "triton": [filled, triton_hits[0]]}
print("REPORT", json.dumps(report))
"""
MANIFEST = "patchkit: 1\npatches:\n  amount: {replace: 'shifting:amount', with: 'hook:amount'}\n"

# What each run computes, and whether that came from the cache.
EXPECTED = {
    "plain": [1, False],
    "edited by hand, which the caches miss": [1, True],
    "patched": [10, False],
    "patched again": [10, True],
    "with another hook": [200, False],
}


def variables(folder: Path) -> dict[str, str]:
    return {
        "TORCHINDUCTOR_CACHE_DIR": str(folder / "inductor"),
        "TRITON_CACHE_DIR": str(folder / "triton"),
        "TORCHINDUCTOR_VEC_ISA_OK": "1",
        "PATCHKIT_CACHE_DIR": str(folder / "patchkit-cache"),
    }


def runs(folder: Path, run: Callable[[list[str]], Any]) -> dict[str, Any]:
    """The reports by the names of EXPECTED. `run(manifests)` starts program.py in the folder, and
    gives its report.
    """
    (folder / "program.py").write_text(PROGRAM)
    (folder / "amount.yaml").write_text(MANIFEST)
    reports = []
    for amount in (1, 33):
        (folder / "shifting.py").write_text(LIBRARY.format(amount=amount))
        reports.append(run([]))
    for amount in (10, 10, 200):
        (folder / "hook.py").write_text(f"def amount():\n    return {amount}\n")
        reports.append(run(["amount.yaml"]))
    return dict(zip(EXPECTED, reports, strict=True))


def main(device: str = "cuda") -> int:
    path = os.pathsep.join(
        filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
    )
    with tempfile.TemporaryDirectory() as name:
        env = os.environ | variables(Path(name)) | {"PYTHONPATH": path}

        def run(manifests: list[str]) -> Any:
            launcher = (
                [sys.executable, "-m", "patchkit", "run", "-m", *manifests, "--"]
                if manifests
                else []
            )
            command = [*launcher, sys.executable, "program.py", device]
            output = subprocess.run(
                command, cwd=name, env=env, stdout=subprocess.PIPE, text=True, check=True
            ).stdout
            return json.loads(output.rpartition("REPORT ")[2])

        reports = runs(Path(name), run)
    for case, report in reports.items():
        print(f"{case}: {report}, expected {EXPECTED[case]}")
    return int(
        any(
            result != EXPECTED[case]
            for case, report in reports.items()
            for result in report.values()
        )
    )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
