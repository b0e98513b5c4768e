"""Flags, variables and fields that vLLM has lost, on published releases."""

import json
import re

import pytest
from packaging.version import Version

from patchkit import engine
from patchkit.catalogue import setting_hooks, settings
from patchkit.hook.file_facts import FileFacts
from patchkit.surface.model import Surface
from patchkit.surface.world import GivenWorld
from tools.releases import release_tree
from tools.stacks import release

VALUES = {
    "log-requests": False,
    "task": ["pooling", "embed"],
    "plain-parser": "pooling",
    "file": ["classify", 2],
    "merged": [7, 9],
    "speculation": ["ngram", 4],
    "pooler": False,
    "rope": 500000.0,
    "choice": "embed",
    "limits": {"image": 2, "video": 1},
    "spelled-out-switch": False,
    "short-flag": [1, 2],
    "level": 3,
    "level-of-llm": 1,
    "level-assigned": 2,
    "nested-field": True,
    "dropped-field": 32,
    "converted-field": 0.25,
    "sampling": 2,
    "backend": "TRITON_ATTN",
    "profiler": ["torch", "/traces", False],
    "twice-lost": "FLASH_ATTN",
    "renamed-variable": "skip",
    "regex": {"regex": "[0-9]+"},
    "schema": {"json": {"type": "object"}, "whitespace_pattern": " "},
    "normalize": False,
}
SAMPLES = {
    "--task": ["embed"],
    "--device": ["cpu"],
    "--guided-decoding-backend": ["guidance"],
    "--guided-decoding-disable-any-whitespace": ["--guided-decoding-backend=guidance"],
    "--guided-decoding-disable-additional-properties": ["--guided-decoding-backend=guidance"],
    "--override-pooler-config": ['{"pooling_type": "MEAN"}'],
    "--rope-scaling": ['{"rope_type": "linear"}'],
}


def lost_flags():
    """Each flag that 0.27.1 has lost, with a value that is not its default."""
    for flag in settings.lost("vllm", Version("0.6.6"), Version("0.27.1")):
        if flag.kind is settings.Kind.FLAG and not flag.of:
            is_switch = flag.takes in ("nothing", "optional")
            yield [flag.name, *SAMPLES.get(flag.name, [] if is_switch else ["3"])]


def test_old_settings_work_or_are_refused_and_current_ones_are_untouched(on_cpu, distilgpt2):
    python, variables = on_cpu(release("vllm", "0.27.1")), {"VLLM_SKIP_DEEP_GEMM_WARMUP": "1"}

    plain = python.report("old_settings.py", distilgpt2, "[]", env=variables)
    flags = json.dumps(list(lost_flags()))
    served = python.report("old_settings.py", distilgpt2, flags, env=variables, compat=["vllm==0.6.2"])

    assert [name for name, value in VALUES.items() if plain["old"][name] == value] == []
    assert served["old"] == VALUES
    for name, value in plain["current"].items():
        assert served["current"][name] == value, name
    assert [name for name, value in plain["current"].items() if str(value).startswith("error")] == ["typo"]
    for name, error in served["refused"].items():
        assert re.search(rf"(?s)cannot honour {name}=.*vllm [\d.]+ removed", error), error

    assert len(served["flags"]) > 50
    assert [flag for flag, fate in served["flags"].items() if not fate] == ["--disable-log-requests"]  # the default
    for flag, fate in served["flags"].items():
        if isinstance(fate, str):
            assert f"removed the flag {flag}." in fate
            assert fate.startswith("error") == ("refused" in settings.of("vllm")[flag].entry), fate


def test_a_server_with_the_command_line_of_0_9_serves_an_old_client(on_cpu, distilgpt2, tmp_path):
    python = on_cpu(release("vllm", "0.27.1"))
    variables = {"VLLM_USE_V1": "1", "VLLM_TORCH_PROFILER_DIR": str(tmp_path / "traces")}

    report = python.report("old_server.py", distilgpt2, env=variables, compat=["vllm==0.9"])

    assert report["tokens"] == [262, 3139, 286, 262, 4141, 2066, 13, 383]  # as transformers gives
    assert re.fullmatch("[0-9]{3}-[A-Z]{2}", report["regex"])
    assert re.fullmatch(r'\{"city": "(Paris|Rome)", "is_capital": (true|false)\}', report["json"])
    assert report["choice"] in ("red", "blue")
    assert report["best_of"].startswith("400: ") and "vllm 0.12.0 removed" in report["best_of"]
    assert list((tmp_path / "traces").glob("*rank*")), "the variable did not reach the worker"


@pytest.mark.parametrize("version", ["0.11.0", "0.35.0"])
def test_the_hooks_fit_other_releases(version):
    tree = release_tree("vllm", version)
    hooks = setting_hooks.select("vllm", Version("0.6.6"), tree, FileFacts()).patches

    outcomes = engine.run(hooks, Surface(GivenWorld(tree))).outcomes

    assert {"lost-flags", "lost-variables", "lost-keys", "lost-fields-of-LoRAConfig"} <= {hook.name for hook in hooks}
    assert [str(outcome) for outcome in outcomes.values() if outcome.state not in ("applies", "inactive")] == []
