"""infer, fix and check, in that order, on a copy of a published plugin."""

import json
import re

import pytest

from patchkit.releases import open_source


@pytest.mark.parametrize(("plugin", "old", "new"), [("0.13.0", "0.13.0", "0.18.1"), ("0.18.0", "0.18.1", "0.23.0")])
def test_only_what_infer_listed_for_review_remains(tmp_path, command, monkeypatch, plugin, old, new):
    monkeypatch.setenv("PATCHKIT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    (tree,) = open_source(f"vllm-ascend=={plugin}", ["vllm_ascend"])
    tree.prefetch(files := list(tree.files()))
    for path in files:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(tree.read(path))
    old, new = f"vllm=={old}", f"vllm=={new}"

    status, manifest, errors = command("infer", old, new, "--for", "vllm_ascend")
    assert status == 0, errors
    (tmp_path / "moves.yaml").write_text(manifest, encoding="utf-8")
    for_review = set(re.findall(r"(?m)^# (\S+) \(\w+\)$", manifest.partition("# For review")[2]))

    fix = ["fix", "vllm_ascend", "--manifest", "moves.yaml", "--against", new]
    status, output, errors = command(*fix)
    assert status in (0, 1) and output.startswith("fixed "), errors
    assert command(*fix, "--diff")[1] == ""

    findings = json.loads(command("check", "vllm_ascend", "--against", new, "--from", old, "--json")[1])["findings"]
    breaks = [each for each in findings if each["code"] != "stale-copy"]  # `infer` says nothing of copies
    assert [each for each in breaks if each["target"] not in for_review] == []
