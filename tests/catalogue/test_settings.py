"""`where` on flags, variables and fields, with the shipped catalogue."""

import json
from pathlib import Path

import pytest
import yaml
from packaging.version import Version

from patchkit import cli
from patchkit.catalogue import settings
from patchkit.manifests import compat


@pytest.fixture
def where(capsys):
    def run(*arguments):
        status = cli.main(["where", *arguments])
        return status, capsys.readouterr().out

    return run


def changes(output):
    stories = [story for story in json.loads(output)["names"] if "kind" in story]
    return {story["name"]: [(event["release"], event["change"]) for event in story["history"]] for story in stories}


@pytest.mark.parametrize(
    "arguments",
    [
        ["--disable-log-requests", "--json"],
        ["--json", "--disable-log-requests"],
        ["--json", "--", "--disable_log_requests"],
    ],
)
def test_a_flag_is_a_name_and_no_option(where, arguments):
    status, output = where(*arguments)
    history = [("0.6.6", "present"), ("0.10.1", "deprecated"), ("0.17.0", "removed")]
    assert (status, changes(output)) == (0, {"--disable-log-requests": history})


@pytest.mark.parametrize(
    ("query", "name", "change"),
    [
        ("--task embed", "--task=embed", ("0.13.0", "removed")),
        ("--swap-space=4", "--swap-space", ("0.18.0", "removed")),
        ("-O.level", "-O.KEY", ("0.13.0", "removed")),
        ("-cc.pass_config.enable_noop", "PassConfig.enable_noop", ("0.13.0", "removed")),
        ("--use-v2-block-manager", "--use-v2-block-manager", ("0.6.6", "ignored")),
        ("--all2all-backend=mori", "--all2all-backend=mori", ("0.34.0", "added")),
        ("VLLM_RPC_TIMEOUT", "VLLM_RPC_TIMEOUT", ("0.11.0", "ignored")),
        ("guided_regex", "ChatCompletionRequest.guided_regex", ("0.12.0", "removed")),
        ("vllm.config.CacheConfig.swap_space", "CacheConfig.swap_space", ("0.18.0", "removed")),
    ],
)
def test_each_kind_and_spelling_is_found(where, query, name, change):
    assert change in changes(where(*query.split(), "--json")[1])[name]


@pytest.mark.parametrize(
    ("query", "successor"),
    [("VLLM_ATTENTION_BACKEND", "Use --attention-backend"), ("guided_regex", "Use structured_outputs.regex")],
)
def test_the_written_successor_is_the_only_story(where, query, successor):
    for output in (where(query)[1], where(query, "--json")[1]):
        assert successor in output and "No successor" not in output


def test_a_setting_that_still_exists_says_so(where):
    status, output = where("-tp")
    assert status == 0 and "a form of --tensor-parallel-size" in output and "still there" in output


def test_an_unknown_flag_or_key_gets_status_1(where):
    assert where("--max-modl-len") == (
        1,
        "No recorded release of vllm has the flag --max-modl-len (did you mean `--max-model-len`?).\n",
    )
    assert where("-cc.levl")[0] == 1


def test_a_successor_that_was_lost_in_its_turn_is_followed():
    [variable] = settings.find("VLLM_USE_CUDNN_PREFILL")
    assert "0.22.0" not in variable.explain(Version("0.15.0"))
    assert "0.22.0 removed the config field AttentionConfig.use_cudnn_prefill" in variable.explain(Version("0.27.1"))


def test_a_negation_is_not_given_its_flags_successor():
    [negation] = settings.find("--no-disable-log-requests")
    assert negation.advice(Version("0.27.1")).startswith("It negated --disable-log-requests")


def test_the_written_files_read_alike_where_pyyaml_lacks_its_compiled_parser():
    files = sorted(Path(compat.FOLDER).glob("*/written/*.yaml"))
    assert files
    for file in files:
        assert yaml.load(file.read_bytes(), yaml.BaseLoader) == yaml.load(file.read_bytes(), yaml.CBaseLoader), file
