import json
import random

import pytest

from patchkit.doctor import tracebacks

PREFIX = "\x1b[1;36m(EngineCore_DP0 pid=71)\x1b[0;0m ERROR 12-25 06:02:57 [core.py:708] "
APP, TORCH = "/home/alice/app/main.py", "/opt/venv/lib/python3.11/site-packages/torch/onnx/__init__.py"


def log(error, file=APP):
    lines = ["Traceback (most recent call last):", f'  File "{file}", line 7, in <module>', "    run()", error]
    return (
        "".join(f"{PREFIX}{line}\r\n" for line in lines)
        + "(APIServer pid=1) RuntimeError: Engine core initialization failed.\n"
    )


@pytest.fixture
def explain(command, tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "log").write_bytes(text.encode(encoding))
        status, output, _ = command("doctor", "--traceback", tmp_path / "log", "--json")
        [finding] = json.loads(output)["findings"]
        assert status == 1
        return finding

    return run


@pytest.mark.parametrize(
    ("error", "code"),
    [
        ("ModuleNotFoundError: No module named 'vllm._C'", "shadowed"),
        ("ImportError: vllm/_C.so: undefined symbol: _ZN2at4_ops15to_dtype_layout4callE", "undefined-symbol"),
        ("ImportError: libcudart.so.13: cannot open shared object file: No such file", "missing-library"),
        ("RuntimeError: Failed to infer device type", "no-platform"),
        ("RuntimeError: Only one platform plugin can be activated, but got: ['cuda', 'rocm']", "two-platforms"),
        ("importlib.metadata.PackageNotFoundError: No package metadata was found for vllm", "no-metadata"),
        ("ImportError: cannot import name 'DiagnosticOptions' from 'torch.onnx._internal.exporter'", "mixed-files"),
    ],
)
def test_broken_installation_is_not_taken_for_drift(explain, error, code):
    finding = explain(log(error, TORCH))
    assert finding["code"] == code and "--compat" not in finding["suggestion"]


@pytest.mark.parametrize(
    ("error", "release", "remedy"),
    [
        (
            "ImportError: cannot import name 'MultiModalDataDict' from 'vllm.multimodal.inputs' (/x)",
            "0.19.0",
            "--compat vllm==0.18.1",
        ),
        ("ModuleNotFoundError: No module named 'torch._six'", "2.0.0", "--compat torch==1.13.0"),
        ("ModuleNotFoundError: No module named 'vllm.attention'", "vllm 0.1", "--compat vllm=="),
        (
            "TypeError: EngineArgs.__init__() got an unexpected keyword argument 'swap_space'",
            "vllm 0.1",
            "--compat vllm==",
        ),
        (
            "AttributeError: 'LlamaForCausalLM' object has no attribute 'get_input_embeddings'",
            "0.11",
            "--compat vllm==",
        ),
        ("ImportError: cannot import name 'SamplingMetadata' from 'vllm.model_executor'", "0.11.0", "V0"),
        (
            "ImportError: cannot import name 'GraphCaptureOutput' from 'torch._dynamo.convert_frame'",
            "",
            "builtin:graph-capture",
        ),
    ],
)
def test_drift_names_the_release_and_the_remedy(explain, error, release, remedy):
    finding = explain(log(error), "utf-16")
    assert (finding["code"], finding["file"], finding["line"]) == ("drift", "~/app/main.py", 7)
    assert release in finding["message"] and remedy in finding["suggestion"]


@pytest.mark.parametrize(
    ("error", "file", "doubt"),
    [
        ("TypeError: my_own() got an unexpected keyword argument 'swap_space'", APP, "knows no cause"),
        ("ImportError: libGL.so.1: cannot open shared object file: No such file", APP, "If it is CUDA's"),
        ("ImportError: cannot import name 'no_such_name' from 'vllm.utils'", APP, "may be misspelt"),
        ("ModuleNotFoundError: No module named 'torch.from_a_pickle'", TORCH, "It came from data"),
    ],
)
def test_a_guess_is_not_stated_as_a_fact(explain, error, file, doubt):
    assert doubt in explain(log(error, file))["message"]


def test_an_error_that_several_processes_repeat_is_explained_once():
    device, build = "RuntimeError: Failed to infer device type", "AssertionError: Torch not compiled with CUDA"

    findings = tracebacks.diagnose(log(device) + log(build) + log(device, TORCH), "log")

    assert [(finding.code, finding.file) for finding in findings] == [("wrong-build", APP), ("no-platform", APP)]


def test_output_holds_no_secret(explain, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", "open-sesame")
    finding = explain(log("OSError: https://bob:pw1@10.1.2.3:80/x?token=abc hf_abcdefghijklmnop open-sesame"))
    assert not [word for word in ("alice", "bob", "pw1", "10.1.2.3", "abc", "sesame") if word in json.dumps(finding)]


def test_standard_input_and_a_log_without_an_error(upstream):
    assert (
        "no-platform"
        in upstream.cli("doctor", "--traceback", input=log("RuntimeError: Failed to infer device type")).stdout
    )
    done = upstream.cli("doctor", "--traceback", "-", input="all is well")
    assert done.returncode == 2 and "no Python error" in done.stderr


def test_mangled_logs_never_crash_the_reader():
    generator = random.Random(0)
    text = log("ImportError: cannot import name 'get_open_port' from 'vllm.utils'")
    for _ in range(40):
        cuts = sorted(generator.sample(range(len(text)), 4))
        mangled = text[: cuts[0]] + text[cuts[2] : cuts[3]] + generator.choice("\0\x1b'(\n") + text[cuts[1] :]
        assert all(finding.message for finding in tracebacks.diagnose(mangled, "log"))
