"""Stock vLLM on a torch that calls itself 2.10 and holds the code of 2.9."""

import subprocess
import sys

from tools.stacks import release
from tools.store import ROOT

MISSING = "ImportError: cannot import name 'GraphCaptureOutput' from 'torch._dynamo.convert_frame'"


def test_stock_vllm_imports(on_vendor_torch, vendor_torch, assert_untouched):
    vllm = release("vllm", "0.20.0")
    python = on_vendor_torch(vllm)
    [torch_source] = {
        path.resolve() for path in vendor_torch.parent.parent.glob("lib/*/site-packages/torch/_dynamo/convert_frame.py")
    }
    original = torch_source.read_bytes()
    program = "import vllm, torch; print(vllm.__version__, torch.__version__)"

    patched = python.run("-c", program, manifests=["builtin:graph-capture-output"])
    plain = python.run("-c", program)  # second, so that it would profit from any patched bytecode left behind

    assert (patched.returncode, patched.stdout) == (0, "0.20.0 2.10.0+hpu\n"), patched.stderr
    assert plain.returncode == 1 and MISSING in plain.stderr
    assert torch_source.read_bytes() == original
    assert_untouched(vllm, "vllm")


def test_demo_shows_the_break_and_then_the_repair(tmp_path):
    # -S hides every installed package, as on a machine that has only Python.
    command = [sys.executable, "-S", ROOT / "tools" / "demo.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    before, after = done.stdout.split("3. The repair")
    assert MISSING in before
    assert "vllm 0.20.0 imported on torch 2.10.0+hpu" in after
