import json

import pytest

from tools import stacks
from tools.bench import check
from tools.store import ROOT

CASES = json.loads((ROOT / "tools/data/broken-imports.json").read_text())


def errors(command, plugin, new, old=None):
    def folder(pin):
        return stacks.release(*pin.split("=="))

    baseline = ["--from", folder(old)] if old else []
    _, output, _ = command("check", folder(plugin) / "vllm_ascend", "--against", folder(new), *baseline, "--json")
    return [each for each in json.loads(output)["findings"] if each["severity"] == "error" or new == old]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["plugin"])
def test_every_known_broken_import_is_found(command, case):
    found = errors(command, case["plugin"], case["new"], case["old"])
    assert set(case["broken_imports"]) - {each["target"] for each in found} == set()


def test_dead_monkeypatches_are_found(command):
    found = errors(command, "vllm-ascend==0.23.0", "vllm==0.26.0")
    assert [each["code"] for each in found if each["target"].endswith(":compute_topk_logprobs")] == [
        "dead-monkeypatch"
    ] * 3


def test_release_compared_with_itself_yields_nothing(command):
    assert errors(command, "vllm-ascend==0.23.0", "vllm==0.26.0", "vllm==0.26.0") == []


def test_check_agrees_with_the_interpreter_on_imports():
    results = check.measure().values()
    found, false, missed = (sum(each[kind] for each in results) for kind in ("found", "false", "missed"))
    assert found > 100 and false == 0 and missed <= found // 50
