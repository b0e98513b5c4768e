"""The ids of drafted patches."""

import pytest

from patchkit.adopt import ids


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("FusedMoE", "fused-moe"),
        ("FusedMoEConfig", "fused-moe-config"),
        ("LoRAManager", "lora-manager"),
        ("Qwen2VLForCausalLM", "qwen2-vl-for-causal-lm"),
        ("W8A8Fp8", "w8a8-fp8"),
        ("KVCache", "kv-cache"),
        ("IsOK", "is-ok"),
        ("__post_init__", "post-init"),
        ("größe", "größe"),
    ],
)
def test_names_are_cut_where_a_reader_would(name, words):
    assert ids.hyphenated(name) == words


@pytest.mark.parametrize(
    ("entry", "wanted"),
    [
        ({"edit": "lib.m:FusedMoE.forward", "find": "f($$$A)", "with": "f($$$A, sync=True)"}, "fused-moe-forward-sync"),
        ({"edit": "lib.envs", "prepend": "from os import path"}, "envs-import-path"),
        ({"edit": "lib.envs:TABLE", "append": '"USE_NPU": lambda: environment()'}, "table-use-npu"),
        ({"edit": "lib.m:Pool", "append": "@functools.cache\ndef size(self): ..."}, "pool-size"),
        ({"edit": "lib.m:Pool.take", "find": "warn_once(block)", "with": ""}, "pool-take-drop-warn-once"),
        ({"edit": "lib.m:take", "find": '"""Old."""', "with": '"""New."""'}, "take-docstring"),
        ({"edit": "lib.m:take", "find": "retries = 1", "with": "retries = 2"}, "take-retries"),
        ({"edit": "lib.worker.utils", "find": "f(1)", "with": "f(2)"}, "worker-utils"),
        ({"edit": "lib.m:take", "find": "pin = '09c7792610ad'", "with": "pin = '935755ec34e9'"}, "take-pin"),
        ({"add": "lib.npu_ops", "code": "N = 1"}, "npu-ops"),
    ],
)
def test_an_id_says_where_and_what(entry, wanted):
    assert ids.entry_id(entry, ()) == wanted


def test_a_taken_id_gives_way_to_other_words_before_a_number():
    entry = {"edit": "lib.m:Pool.take", "append": "counter += amount"}
    taken = []
    for _ in range(5):
        taken.append(ids.entry_id(entry, taken))
    assert taken == ["pool-take-counter", "pool-take-amount", "m-take-counter", "m-take-amount", "pool-take-counter-2"]


def test_a_file_is_named_with_as_many_folders_as_tell_it_apart():
    assert ids.file_id("lib/kernels/FusedMoE.json", ()) == "fused-moe"
    assert ids.file_id("lib/kernels/FusedMoE.json", ["fused-moe"]) == "kernels-fused-moe"
    assert ids.file_id("lib/npu/__init__.py", ()) == "npu"
