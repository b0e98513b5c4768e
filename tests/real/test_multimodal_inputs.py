"""The names that vLLM 0.19.0 moved into vllm.inputs, imported from where they used to be."""

import json

import yaml

from tools.stacks import release
from tools.store import ROOT

MANIFEST = ROOT / "patchkit" / "manifests" / "vllm" / "multimodal-inputs.yaml"


def test_old_imports_give_the_very_objects_that_moved(on_cpu, assert_untouched):
    vllm = release("vllm", "0.27.1")
    python = on_cpu(vllm)
    moves = {patch["moved"]: patch["to"] for patch in yaml.safe_load(MANIFEST.read_bytes())["patches"].values()}
    assert moves["vllm.multimodal.inputs:MultiModalDataDict"] == "vllm.inputs:MultiModalDataDict"

    patched = python.report("moved_names.py", json.dumps(moves), manifests=["builtin:multimodal-inputs"])
    plain = python.report("moved_names.py", json.dumps(moves))

    assert patched == dict.fromkeys(moves, "same object")
    assert plain == dict.fromkeys(moves, "cannot be imported")
    assert_untouched(vllm, "vllm", "vllm/multimodal/inputs.py", "vllm/inputs/__init__.py")
