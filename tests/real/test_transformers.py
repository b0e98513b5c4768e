"""Code for transformers 4 gives on transformers 5, under --compat, what it gives on a real transformers 4."""

import pytest

from tests.real.conftest import Interpreter
from tools.stacks import extra_packages
from tools.verify import remote_code
from tools.verify.verdicts import OLDEST

PROGRAM = "old_transformers.py"
EVERYTHING = [f"{package}=={release}" for package, release in OLDEST.items()]
CURRENT = ["current_model", "current_subclass", "current_probes", "current_trainer"]
CURRENT += ["current_results", "current_signatures", "current_compiled", "current_pipeline"]
NOT_FOR_4_45 = [*CURRENT, "masked_heads", "saved_by_transformers_5", "padding_before_4_45"]


@pytest.fixture(scope="module")
def values(cpu_stack, distilgpt2, tmp_path_factory):
    """Each case's value on transformers 4, on 5, and on 5 under every catalogue."""
    folder = tmp_path_factory.mktemp("transformers")
    accelerate = extra_packages("accelerate==1.16.0")
    old = Interpreter(cpu_stack, [remote_code.transformers_4("4.45.2"), accelerate], folder)
    new = Interpreter(cpu_stack, [accelerate], folder)
    return {
        "right": old.report(PROGRAM, distilgpt2),
        "plain": new.report(PROGRAM, distilgpt2),
        "compat": new.report(PROGRAM, distilgpt2, compat=EVERYTHING),
    }


def test_old_code_gives_its_old_values_only_under_compat(values):
    right = {name: value for name, value in values["right"].items() if name not in NOT_FOR_4_45}

    assert len(right) > 20
    assert [name for name in right if "Error: " in str(right[name])] == []
    assert [name for name in right if values["plain"][name] == right[name]] == []
    assert {name: values["compat"][name] for name in right} == right


def test_padding_reaches_an_override_that_takes_no_side(values):
    assert "unexpected keyword argument 'padding_side'" in values["plain"]["padding_before_4_45"]
    assert values["compat"]["padding_before_4_45"] == [[97, 98], [0, 99]]


def test_a_mask_of_heads_is_refused_where_it_would_be_ignored(values):
    assert values["plain"]["masked_heads"] == [1, 4, 32]
    assert "TypeError: transformers 5 would ignore head_mask" in values["compat"]["masked_heads"]


def test_current_models_train_and_generate_to_the_same_numbers(values):
    plain = {name: values["plain"][name] for name in CURRENT}
    losses = plain["current_model"][0]

    assert [name for name in CURRENT if isinstance(plain[name], str)] == []
    assert losses[0] > losses[1] > losses[2]
    assert {name: values["compat"][name] for name in CURRENT} == plain


def test_old_model_files_keep_their_numbers_as_remote_code():
    trials = ["4.31.0:llama", "4.44.2:phi3", "4.45.2:qwen2", "4.45.2:t5", "4.57.1:mixtral"]

    assert [(row.what, row.kind) for row in remote_code.check(trials)] == [(trial, "same numbers") for trial in trials]


def test_transformers_4_reads_a_tokenizer_that_5_saved(on_cpu, distilgpt2):
    python = on_cpu(remote_code.transformers_4("4.57.1"))
    case = "saved_by_transformers_5"

    assert "TokenizersBackend does not exist" in python.report(PROGRAM, distilgpt2, case)[case]
    assert python.report(PROGRAM, distilgpt2, case, compat=["transformers==4.57"])[case] == [15496, 50257]
