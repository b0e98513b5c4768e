"""vLLM 0.32.0 cannot generate on a CPU as published: its slot-mapping kernel and the CPU's twin disagree."""

import json
from pathlib import Path

import pytest

from tools.stacks import release

MANIFEST = "builtin:cpu-slot-mapping"
GENERATE = Path(__file__).parent / "programs" / "generate.py"
IN_PROCESS = {"VLLM_ENABLE_V1_MULTIPROCESSING": "0"}  # quicker, and the server covers spawned processes


def test_the_broken_release_generates_offline_and_as_a_server(on_cpu, distilgpt2, assert_untouched):
    vllm = release("vllm", "0.32.0")
    python = on_cpu(vllm)

    published = python.run(GENERATE, distilgpt2, env=IN_PROCESS)
    assert published.returncode != 0
    assert "Boolean value of Tensor with more than one value is ambiguous" in published.stderr
    assert "in _compute_slot_mapping_kernel_impl" in published.stderr

    offline = python.report(GENERATE, distilgpt2, manifests=[MANIFEST], env=IN_PROCESS)
    assert len(offline["vllm"]) == 8
    assert offline["vllm"] == offline["transformers"]

    assert python.report("serve.py", distilgpt2, manifests=[MANIFEST]) == offline["transformers"]
    assert_untouched(vllm, "vllm", "vllm/utils/cpu_triton_utils.py")


@pytest.mark.parametrize("version", ["0.31.0", "0.33.0"])
def test_sound_releases_are_left_alone(on_cpu, version):
    python = on_cpu(release("vllm", version))

    lint, diff = python.cli("lint", MANIFEST, "--json"), python.cli("diff", MANIFEST)

    assert lint.returncode == 0, lint.stdout + lint.stderr
    assert [row["state"] for row in json.loads(lint.stdout)["patches"]] == ["inactive", "inactive"]
    assert (diff.returncode, diff.stdout) == (0, "")
