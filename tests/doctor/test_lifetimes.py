"""The record of which releases have a name: how it is written and read, and what doctor draws from it."""

import pytest
from packaging.version import Version

from patchkit import cli
from patchkit.doctor import lifetimes, tracebacks
from tools import lifetimes as writer

SITE = "/opt/venv/lib/python3.11/site-packages"
RELEASES = {
    "1.0": {
        "lib/__init__.py": "from .core import *\n",
        "lib/core.py": "def load(path, safe=False): ...\nclass Old: ...\nclass Moved: ...\n",
    },
    "2.0": {
        "lib/__init__.py": "from .core import *\n",
        "lib/core.py": 'from .new import Moved\n__all__ = ["load"]\ndef load(\n    path,  # a, b\n    mode="r",\n):\n    ...\n',
        "lib/new.py": "class Moved: ...\n",
    },
    "3.0": {"lib/__init__.py": "", "lib/core.py": "def load(path, mode): ...\nclass Old: ...\n"},
}


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    record = writer.Record()
    for release, files in RELEASES.items():
        record.add(Version(release), {path: writer.outline_of(path, text.encode()) for path, text in files.items()})
    (tmp_path / "lib.tsv").write_text("\n".join(record.lines()))
    monkeypatch.setattr(lifetimes, "FOLDER", tmp_path)
    lifetimes.packages.cache_clear()
    yield
    lifetimes.packages.cache_clear()


def test_what_is_written_is_read_back(recorded):
    assert str(lifetimes.of_name("lib.core:Old")) == "lib 1.0 and 3.0"
    assert str(lifetimes.of_name("lib.core:Moved")) == "lib 1.0 to 2.0", "an import still offers it"
    assert str(lifetimes.of_name("lib:Moved")) == "lib 1.0", "a star takes only what __all__ lists"
    assert str(lifetimes.of_name("lib:new")) == str(lifetimes.of_name("lib.new")) == "lib 2.0"
    assert lifetimes.of_name("lib.core:Never") is None
    assert [(one.name, str(one)) for one in lifetimes.of_parameter("mode")] == [("load(mode)", "lib 2.0 to 3.0")]
    assert list(lifetimes.of_parameter("path")) == []


def test_an_installed_release_picks_its_gap(recorded):
    new = lifetimes.of_name("lib.new")

    assert new.gaps() == [(None, Version("2.0")), (Version("3.0"), None)]
    assert new.gaps(Version("0.5")) == new.gaps(Version("1.9")) == [(None, Version("2.0"))]
    assert new.gaps(Version("2.5")) == []
    assert new.gaps(Version("9")) == [(Version("3.0"), None)]


def said(error, file="/srv/main.py", source="main()"):
    log = f'Traceback (most recent call last):\n  File "{file}", line 1, in run\n    {source}\n{error}'
    [finding] = tracebacks.diagnose(log, "log")
    return f"{finding.code}: {finding.message} {finding.suggestion}"


@pytest.mark.parametrize(
    ("error", "words"),
    [
        ("AttributeError: module 'torch.nn' has no attribute 'RMSNorm'", "came with torch 2.4.0"),
        ("AttributeError: module 'torch' has no attribute 'uint16'", "install 'torch>=2.3.0'"),
        ("ImportError: cannot import name 'Qwen3VLModel' from 'transformers'", "came with transformers 4.57"),
        ("ModuleNotFoundError: No module named 'vllm.model_executor.parallel_utils'", "went in vllm 0.4.1"),
        ("ImportError: cannot import name 'SamplerOutput' from 'vllm.sequence'", "that name in vllm.v1.outputs"),
        ("ImportError: cannot import name 'AutoTokeniser' from 'transformers'", "you may mean AutoTokenizer"),
        ("AttributeError: module 'torch.utils' has no attribute 'checkpoint'", "import torch.utils.checkpoint first"),
        ("AttributeError: 'SchedulerOutput' object has no attribute 'pending_structured_output_tokens'", "came with"),
        ("ImportError: cannot import name 'pipeline' from 'transformers'", "unexplained"),
        ("ModuleNotFoundError: No module named 'vlm'", "you may mean vllm"),
        ("ModuleNotFoundError: No module named 'vllm'", "not-installed"),
        ("TypeError: SFTTrainer.__init__() got an unexpected keyword argument 'tokenizer'", "went in trl 0.16"),
        ("TypeError: LlamaRotaryEmbedding.forward() missing 1 required positional argument: 'position_ids'", "4.38"),
        ("TypeError: load() got an unexpected keyword argument 'weights_only'", "unexplained"),
    ],
)
def test_a_name_or_a_parameter_gets_its_release(error, words):
    assert words in said(error)


def test_a_plain_function_is_known_by_the_line_that_calls_it():
    error = "TypeError: load() got an unexpected keyword argument 'weights_only'"
    assert "came with torch 1.13.0" in said(error, source="torch.load(path, weights_only=True)")


def test_an_override_lacks_a_parameter_only_if_the_package_passes_it():
    error = "TypeError: Mine.tie_weights() got an unexpected keyword argument 'recompute_mapping'"

    assert "transformers 5.0.0 added" in said(error, f"{SITE}/transformers/modeling_utils.py")
    assert said(error).startswith("unexplained")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("torch.nn.RMSNorm", "torch.nn:RMSNorm is in torch 2.4.0 to "),
        ("cached_download", "huggingface_hub:cached_download is in huggingface_hub 0.10.0 to 0.25.0."),
        ("torch.float3", "(did you mean `float32`?)"),
        ("vllm.utils.cdvi", "(did you mean `cdiv`?)"),
        ("vllm.nowhere.cdiv", "next: patchkit where cdiv"),
        ("torch.frobnicate", "has no change to torch.frobnicate.\n"),
    ],
)
def test_where_says_what_is_known_of_a_name_without_a_history(capsys, name, words):
    assert cli.main(["where", name]) == 1
    assert words in capsys.readouterr().out
