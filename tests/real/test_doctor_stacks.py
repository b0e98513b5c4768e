import json
import os
import shutil
import sys
import sysconfig

from tools import stacks
from tools.store import ROOT


def errors(done):
    return [each for each in json.loads(done.stdout)["findings"] if each["severity"] == "error"]


def test_forks_checkout_stock_wheel_and_cuda_torch_on_a_gaudi(upstream):
    stock = stacks.release("vllm", "0.6.6.post1")
    shutil.copytree(stock / "vllm", upstream.folder / "fork/vllm", ignore=shutil.ignore_patterns("_version.py"))
    (upstream.folder / "machine/dev/accel").mkdir(parents=True)
    (upstream.folder / "machine/dev/accel/accel0").touch()
    path = os.pathsep.join(map(str, (stock, stacks.release("torch", "2.9.1"), ROOT)))
    done = upstream.cli(
        "doctor", "--json", "--device-root", "../machine", cwd=upstream.folder / "fork", env={"PYTHONPATH": path}
    )
    found = {(each["code"], each["target"]): each["message"] for each in errors(done)}
    assert "fork/vllm" in found["shadowed", "vllm"] and "0.6.6.post1" in found["shadowed", "vllm"]
    assert "CUDA build, but this machine has a Gaudi" in found["wrong-build", "torch"]


def test_environment_that_generates_tokens_has_no_error(on_cpu):
    # The stack has no patchkit, nor its libraries, so they come last on its path.
    late = [str(ROOT), sysconfig.get_path("purelib", vars={"base": sys.prefix})]
    launch = f"import sys; sys.path += {late!r}; from patchkit.cli import main; sys.exit(main())"
    done = on_cpu(stacks.release("vllm", "0.27.1")).run("-c", launch, "doctor", "--json")
    assert (errors(done), done.returncode) == ([], 0)
    assert "loads all the same" in done.stdout
