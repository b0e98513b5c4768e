"""old_settings.py MODEL LOST: try old and current settings, and report each one's value or error.

LOST is JSON: for every lost flag, a list of it and the words that follow it.
"""

import argparse
import contextlib
import io
import json
import os
import pickle
import sys
from pathlib import Path
from unittest import mock

import vllm.envs
from vllm import LLM, SamplingParams
from vllm.config import CacheConfig, CompilationConfig, PoolerConfig
from vllm.engine.arg_utils import AsyncEngineArgs, EngineArgs
from vllm.entrypoints.openai.chat_completion.protocol import ChatCompletionRequest
from vllm.entrypoints.openai.cli_args import make_arg_parser
from vllm.entrypoints.openai.completion.protocol import CompletionRequest
from vllm.entrypoints.pooling.embed.protocol import EmbeddingCompletionRequest
from vllm.utils.argparse_utils import FlexibleArgumentParser

MODEL, LOST = sys.argv[1], json.loads(sys.argv[2])
COMMAND = FlexibleArgumentParser(prog="vllm")
make_arg_parser(COMMAND.add_subparsers().add_parser("serve"))
Path("old.yaml").write_text("swap-space: 8\ndisable_log_requests: true\ntask: classify\ncompilation-config: 2\n")


def serve(*words):
    return COMMAND.parse_args(["serve", MODEL, *words])


def engine(*words):
    options = serve("--dtype=float32", *words)
    options.model = options.model_tag
    return AsyncEngineArgs.from_cli_args(options).create_engine_config()


def configured(variables, **options):
    with mock.patch.dict(os.environ, variables):
        return EngineArgs(model=MODEL, dtype="float32", **options).create_engine_config()


def constraint(cls=CompletionRequest, **fields):
    asked = {"prompt": "hi"} if cls is CompletionRequest else {"messages": [{"role": "user", "content": "hi"}]}
    made = cls.model_validate_json(json.dumps({"model": "m", **asked, **fields})).structured_outputs
    return made and {name: value for name, value in vars(made).items() if value}


def of_llm(**options):
    """The arguments that LLM would start its engine with."""
    stopping = mock.patch("vllm.v1.engine.llm_engine.LLMEngine.from_engine_args", side_effect=InterruptedError)
    with stopping as start, contextlib.suppress(InterruptedError):
        LLM(MODEL, **options)
    return start.call_args.kwargs["engine_args"]


def with_own_task():
    parser = EngineArgs.add_cli_args(argparse.ArgumentParser())
    parser.add_argument("--task")
    options = parser.parse_args(["--task", "mine"])
    return options.task, options.runner


def assigned_level():
    config = CompilationConfig()
    config.level = 2
    return config.mode


def picked(holder, *paths):
    return [eval(f"holder.{path}", {"holder": holder}) for path in paths]


SPECULATION = ["--speculative-model", "[ngram]", "--num-speculative-tokens", "3", "--ngram-prompt-lookup-max", "4"]
OLD = {
    "log-requests": lambda: serve("--disable-log-requests").enable_log_requests,
    "task": lambda: picked(serve("--task=embed"), "runner", "convert"),
    "plain-parser": lambda: EngineArgs.add_cli_args(argparse.ArgumentParser()).parse_args(["--task", "score"]).runner,
    "file": lambda: picked(serve("--config", "old.yaml"), "convert", "compilation_config.mode.value"),
    "merged": lambda: picked(
        serve("--eplb-window-size", "7", "--eplb-config.step_interval=9").eplb_config, "window_size", "step_interval"
    ),
    "speculation": lambda: picked(engine(*SPECULATION).speculative_config, "method", "prompt_lookup_max"),
    "pooler": lambda: serve("--override-pooler-config", '{"normalize": false}').pooler_config.use_activation,
    "rope": lambda: pickle.loads(pickle.dumps(engine("--rope-theta", "5e5"))).model_config.hf_config.rope_theta,
    "choice": lambda: serve("--convert", "reward").convert,
    "limits": lambda: serve("--limit-mm-per-prompt", "image=2,video=1").limit_mm_per_prompt,
    "spelled-out-switch": lambda: serve("--enable-chunked-prefill=False").enable_chunked_prefill,
    "short-flag": lambda: [
        serve(*words).compilation_config.mode.value for words in (["-O.level=1"], ["-O", '{"level": 2}'])
    ],
    "level": lambda: AsyncEngineArgs(model=MODEL, compilation_config={"level": 3}).compilation_config.mode.value,
    "level-of-llm": lambda: of_llm(compilation_config={"level": 1}).compilation_config.mode.value,
    "level-assigned": assigned_level,
    "nested-field": lambda: CompilationConfig(pass_config={"enable_fusion": True}).pass_config.fuse_act_quant,
    "dropped-field": lambda: CacheConfig(block_size=32, swap_space=0).block_size,
    "converted-field": lambda: PoolerConfig(logit_scale=4).logit_sigma,
    "sampling": lambda: SamplingParams(n=2, best_of=None, use_beam_search=False).n,
    "backend": lambda: configured({"VLLM_ATTENTION_BACKEND": "TRITON_ATTN_VLLM_V1"}).attention_config.backend.name,
    "profiler": lambda: picked(
        configured({"VLLM_TORCH_PROFILER_DIR": "/traces", "VLLM_TORCH_PROFILER_WITH_STACK": "0"}).profiler_config,
        *("profiler", "torch_profiler_dir", "torch_profiler_with_stack"),
    ),
    "twice-lost": lambda: (
        configured({"VLLM_DISABLE_FLASHINFER_PREFILL": "1"}).attention_config.mla_prefill_backend.name
    ),
    "renamed-variable": lambda: vllm.envs.VLLM_DEEP_GEMM_WARMUP,
    "regex": lambda: constraint(guided_regex="[0-9]+"),
    "schema": lambda: constraint(ChatCompletionRequest, guided_json={"type": "object"}, guided_whitespace_pattern=" "),
    "normalize": lambda: EmbeddingCompletionRequest(input="hi", normalize=False).use_activation,
}
REFUSED = {
    "--enable-lora-bias": lambda: serve("--enable-lora-bias"),
    "--task": lambda: serve("--task", "paint"),
    "VLLM_USE_V1": lambda: configured({"VLLM_USE_V1": "0"}) and None,
    "VLLM_ATTENTION_BACKEND": lambda: configured({"VLLM_ATTENTION_BACKEND": "DUAL_CHUNK_FLASH_ATTN"}) and None,
    "best_of": lambda: constraint(best_of=3),
    "logits_processors": lambda: constraint(logits_processors=["mine.Processor"]),
    "softmax": lambda: PoolerConfig(normalize=False, softmax=True),
}
CURRENT = {
    "command-line": lambda: repr(serve("-O2", "-cc.mode=3", "--runner=pooling", "--enable-chunked-prefill", "-tp=2")),
    "abbreviation": lambda: serve("--device", "0,1").device_ids,
    "typo": lambda: serve("--tusk", "embed"),
    "own-flag": with_own_task,
    "left-over": lambda: EngineArgs.add_cli_args(argparse.ArgumentParser()).parse_known_args(["--task", "x"])[1],
    "help": lambda: EngineArgs.add_cli_args(argparse.ArgumentParser()).format_usage(),
    "harmless-variables": lambda: repr(
        configured({"VLLM_USE_V1": "1", "VLLM_RPC_TIMEOUT": "9", "VLLM_ATTENTION_BACKEND": "XFORMERS"}).attention_config
    ),
    "variable-gives-way": lambda: (
        configured(
            {"VLLM_ATTENTION_BACKEND": "TRITON_ATTN"}, attention_backend="CPU_ATTN"
        ).attention_config.backend.name
    ),
    "both-constraints": lambda: constraint(guided_regex="a", structured_outputs={"choice": ["b"]}),
    "unset-fields": lambda: constraint(best_of=1, guided_json=None, logits_processors=[]),
    "request": lambda: CompletionRequest(prompt="hi", own_field=1).model_dump(exclude={"request_id"}),
    "schema-of-request": ChatCompletionRequest.model_json_schema,
}


def outcome(probe):
    """A probe's value, or its error; and what it wrote to standard error."""
    with contextlib.redirect_stderr(io.StringIO()) as said:
        try:
            return probe(), said.getvalue()
        except SystemExit:
            return f"error: {said.getvalue().rpartition('error: ')[2]}", ""
        except Exception as error:
            return f"error: {error}", ""


def fate(probe):
    """What became of a lost setting: its error, its warning, or else what differs from a probe without it."""
    value, said = outcome(probe)
    return value if str(value).startswith("error: ") else said or value


def flag_changes(words):
    plain, old = vars(serve()), vars(serve(*words))
    return sorted(name for name in old if repr(old[name]) != repr(plain[name]))


# Order matters: each warning is given once, and configuring an engine changes the parser's defaults.
report = {"flags": {words[0]: fate(lambda words=words: flag_changes(words)) for words in LOST}}
for name, probes in {"current": CURRENT, "old": OLD, "refused": REFUSED}.items():
    report[name] = {key: outcome(probe)[0] for key, probe in probes.items()}
print("REPORT", json.dumps(report, default=repr))
