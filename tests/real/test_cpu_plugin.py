"""The example plugin carries its change to vLLM as a manifest in its wheel."""

import json
from importlib.metadata import distributions
from pathlib import Path

from tools.stacks import cpu_plugin, release

PROGRAM = Path(__file__).parent / "programs" / "functionalization.py"
PATCH = "vllm-cpu-plugin/skip-fix-functionalization"
SWITCH = {"CPU_PLUGIN_GPU_COMPILE": "1"}


def test_the_installed_plugins_manifest_is_found_and_applied(on_cpu):
    python = on_cpu(release("vllm", "0.27.1"))

    without = python.run(PROGRAM, env=SWITCH)
    assert without.returncode != 0
    assert "has no attribute 'rotary_embedding'" in without.stderr

    status = python.report(PROGRAM, patchkit=True, env=SWITCH)
    assert status["manifests"] == [
        {"manifest": "vllm_cpu_plugin:patches.yaml", "origin": "entry-point", "owner": "vllm-cpu-plugin"}
    ]
    assert [(row["id"], row["state"]) for row in status["patches"]] == [(PATCH, "applies")]


def test_the_patch_waits_for_its_switch(on_cpu):
    lint = on_cpu(release("vllm", "0.27.1")).cli("lint", "--json")

    assert [(row["id"], row["state"]) for row in json.loads(lint.stdout)["patches"]] == [(PATCH, "inactive")]


def test_installing_the_plugin_brings_patchkit():
    [plugin] = distributions(path=[str(cpu_plugin())])

    assert plugin.requires == ["vllm-patchkit"]
