"""The task pages, followed word for word on published releases. tests/test_docs.py has the reader."""

import difflib
import json
import re
import shlex
import sys

import yaml

from tests.test_docs import Reader, pack, readme_manifest
from tools import stacks
from tools.store import ROOT

KERNELS = "vllm/utils/cpu_triton_utils.py"
# tests/real/test_cpu_slot_mapping.py generates text with this fix. Here it is enough to see which code would run.
IS_FIXED = """
    import importlib.util, pathlib
    folder = pathlib.Path(importlib.util.find_spec("vllm").origin).parent
    print("broken" if "BLOCKS_PER_KV_BLOCK" in (folder / "utils/cpu_triton_utils.py").read_text() else "fixed")
"""
# A cluster whose one node lacks the driver's variables and manifests. tests/real/test_workers.py runs a real one.
RAY = """
    import inspect, os, subprocess, sys

    def init(runtime_env):
        hook = runtime_env["worker_process_setup_hook"]
        if isinstance(hook, str):
            code = f"import {hook.rpartition('.')[0]}; {hook}()"
        else:
            code = f"{inspect.getsource(hook)}{hook.__name__}()"
        env = {name: value for name, value in os.environ.items() if not name.startswith(("PATCHKIT_", "PYTHON"))}
        code += "\\nimport node"
        subprocess.run([sys.executable, "-c", code], env=env | runtime_env["env_vars"], cwd="/", check=True)
"""


def test_the_manuals_manifests_apply_to_real_releases(command, tmp_path, monkeypatch):
    text = (ROOT / "README.md").read_text("utf-8") + (ROOT / "docs/manifests.md").read_text("utf-8")
    for index, block in enumerate(re.findall(r"(?s)```yaml\n(.*?)```", text)):
        if block.count("patchkit: 1") and re.search("vllm|torch", block):
            (tmp_path / f"example{index}.yaml").write_text(block)
    (tmp_path / "my_plugin").mkdir()
    (tmp_path / "my_plugin/ops.py").write_text("def batched_count_greater_than(x, values): ...")
    (tmp_path / "my_plugin/kernels.py").write_text("import triton\n@triton.jit\ndef batch_memcpy_kernel(): ...")
    monkeypatch.chdir(tmp_path)

    releases = ["--against", stacks.release("vllm", "0.27.1"), "--against", stacks.release("torch", "2.9.1")]
    status, output, _ = command("lint", ".", *releases, "--json")

    rows = json.loads(output)["patches"]
    assert status == 0 and {row["id"] for row in rows if row["state"] == "applies"} == {row["id"] for row in rows}


def test_the_readmes_first_result(upstream):
    reader = Reader(upstream)
    for version in ("0.18.1", "0.19.0"):
        pack(stacks.release("vllm", version), version, reader.wheels)

    reader.follow("README.md", "vLLM 0.19.0 broke", "From a clone")

    assert (reader.folder / "patches.yaml").read_text() == readme_manifest()


def test_maintaining_a_plugin(upstream):
    reader = Reader(upstream)
    for version in ("0.18.1", "0.23.0", "0.27.1", "0.28.0"):
        pack(stacks.release("vllm", version), version, reader.wheels)

    reader.follow("docs/maintaining.md")

    assert "from vllm.inputs.llm import MultiModalDataDict" in (reader.folder / "my_plugin/__init__.py").read_text()
    assert "no-mark-unbacked" in reader.printed["patchkit diff --upstream vllm==0.27.1 vllm==0.28.0"]
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert f"id: {hook['id']}" in (reader.folder / ".pre-commit-config.yaml").read_text()
    assert "2 patches in 2 releases, 4 applies" in reader.run(hook["entry"])
    steps = yaml.safe_load((reader.folder / ".github/workflows/patches.yaml").read_text())["jobs"]["patches"]["steps"]
    ran = [reader.run(step["run"]) for step in steps if step.get("run", "").startswith("patchkit ")]
    assert [each.split()[-1] for each in ran] == ["applies.", "applies.", "findings."]

    # The plugin's user installs it, and has its patches.
    reader.run(shlex.join([sys.executable, "-m", "hatchling", "build", "-t", "wheel"]))
    reader.pip("install", "--no-deps", *reader.folder.glob("dist/*.whl"))
    status = json.loads(reader.run(f"PYTHONPATH={stacks.release('vllm', '0.28.0')} patchkit status --json"))
    assert {row["id"]: row["state"] for row in status["patches"]} == {
        "my-plugin/multi-modal-data-dict": "applies",
        "my-plugin/no-mark-unbacked": "applies",
    }


def test_operating_a_hotfix(upstream):
    broken, fixed = stacks.release("vllm", "0.32.0"), stacks.release("vllm", "0.33.0")
    reader, page = Reader(upstream, broken), "docs/operating.md"
    versions = [(each / KERNELS).read_text().splitlines(keepends=True) for each in (broken, fixed)]
    (reader.folder / "fix.patch").write_text("".join(difflib.unified_diff(*versions, f"a/{KERNELS}", f"b/{KERNELS}")))
    reader.env["EDITOR"] = "sed -i '/^    block_size: int,/d'"
    reader.program("vllm", IS_FIXED)
    uv = [sys.executable, "-m", "uv", "--no-config", "pip"]
    reader.program(
        "pip",
        f"import os, sys; os.execv({uv[0]!r}, {uv!r} + [each for each in sys.argv[1:] if each != '-y'] + ['--python', sys.prefix])",
    )
    upstream.write("node.py", IS_FIXED)
    upstream.write("ray.py", RAY)
    assert reader.run("vllm") == "broken\n"

    reader.follow(page, stop="Or for every program")
    assert "edit: vllm.utils.cpu_triton_utils" in (reader.folder / "edited.yaml").read_text()
    assert reader.printed["patchkit run --manifest hotfix.yaml -- vllm serve distilbert/distilgpt2"] == "fixed\n"
    assert "3 inactive" in reader.run(f"patchkit lint hotfix.yaml --against {fixed}")

    # Before `enable`, which would patch the node whatever Ray carried.
    assert reader.follow(page, "## Ray", "## Remove it") == ["fixed\n", "fixed\n"]

    reader.follow(page, "Or for every program", "## Ray")
    assert (reader.run("vllm"), reader.run("PATCHKIT_DISABLE=1 vllm")) == ("fixed\n", "broken\n")

    reader.follow(page, "## Remove it")
    assert reader.run("vllm") == "broken\n"
    left = [each.relative_to(reader.prefix) for each in reader.prefix.rglob("*") if each.is_file()]
    assert [each for each in left if "patchkit" in str(each) and each.suffix != ".lock"] == []
