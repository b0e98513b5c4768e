"""known_breaks.py MODEL [CASE ...]: uses of vLLM and torch that some release broke, each with its value or its error."""

import argparse
import asyncio
import contextlib
import functools
import inspect
import io
import json
import socket
import sys

import torch

MODEL = sys.argv[1]
CASES = {}
PROMPT = [464, 3139, 286, 4881, 318]  # "The capital of France is"


def case(function):
    CASES[function.__name__.replace("_", "-")] = function


@functools.cache
def llm():
    from vllm import LLM

    limits = {"max_model_len": 256, "max_num_batched_tokens": 256, "max_num_seqs": 4}
    return LLM(MODEL, dtype="float32", enforce_eager=True, kv_cache_memory_bytes=256 << 20, **limits)


def greedy():
    from vllm import SamplingParams

    return SamplingParams(temperature=0, max_tokens=8)


def tokens(results):
    return [list(each.outputs[0].token_ids) for each in results]


def optimizer():
    return torch.optim.SGD([torch.nn.Parameter(torch.zeros(1))], lr=1.0)


@case
def current_generate():
    return tokens(llm().generate({"prompt_token_ids": PROMPT}, greedy()))


@case
def current_subclasses():
    class Warmup(torch.optim.lr_scheduler.LRScheduler):
        def __init__(self, optimizer, steps, total, **options):
            self.given = [steps, total, options]

    samplers = torch.utils.data.RandomSampler, torch.utils.data.SequentialSampler, torch.utils.data.BatchSampler
    return [Warmup(None, 1, 2, verbose=True).given, [list(inspect.signature(each).parameters) for each in samplers]]


@case
def vllm_guided_decoding_params():
    from vllm.sampling_params import GuidedDecodingParams, SamplingParams

    return SamplingParams(guided_decoding=GuidedDecodingParams(regex="a+", backend=None)).structured_outputs.regex


@case
def vllm_get_open_port():
    from vllm.utils import get_open_port

    port = get_open_port()
    with socket.create_server(("127.0.0.1", port)) as server:
        return server.getsockname()[1] == port


@case
def vllm_generate_prompt_token_ids():
    by_keyword = llm().generate(prompt_token_ids=[PROMPT], sampling_params=greedy())
    return tokens([*by_keyword, *llm().generate(None, greedy(), PROMPT, False)])


@case
def vllm_disable_log_requests():
    from vllm.engine.arg_utils import AsyncEngineArgs

    return [
        AsyncEngineArgs(MODEL, disable_log_requests=each, swap_space=2).enable_log_requests for each in (True, False)
    ]


@case
def vllm_engine_args_task():
    from vllm.engine.arg_utils import EngineArgs

    # LLM passes runner and convert along with its caller's task.
    made = EngineArgs(MODEL, task="embed"), EngineArgs(MODEL, task="generate", runner="auto", convert="auto")
    return [[each.runner, each.convert] for each in made]


@case
def vllm_swap_space():
    from vllm.engine.arg_utils import EngineArgs

    return EngineArgs(MODEL, swap_space=8, device="cuda", seed=3) == EngineArgs(MODEL, seed=3)


@case
def vllm_worker_use_ray():
    from vllm.engine.arg_utils import EngineArgs

    return [EngineArgs(MODEL, worker_use_ray=each).distributed_executor_backend for each in (True, False)]


@case
def vllm_guided_decoding_backend():
    from vllm.engine.arg_utils import EngineArgs

    made = [EngineArgs(MODEL, guided_decoding_backend=each) for each in ("outlines", None)]
    return [each.structured_outputs_config.backend for each in made]


@case
def vllm_best_of():
    from vllm import SamplingParams

    values = [SamplingParams(n=2, best_of=each, logits_processors=None).n for each in (None, 2)]
    try:
        SamplingParams(best_of=3)
    except TypeError as error:
        return [*values, str(error)]


@case
def vllm_get_tokenizer():
    from vllm.transformers_utils.tokenizer import get_tokenizer

    return get_tokenizer(MODEL, tokenizer_mode="auto").encode("The capital of France is")


@case
def vllm_attention_registry():
    from vllm.attention.backends.registry import AttentionBackendEnum
    from vllm.v1.attention.backends import registry

    return AttentionBackendEnum is registry.AttentionBackendEnum


@case
def vllm_multimodal_data_dict():
    import vllm.inputs
    from vllm.multimodal.inputs import MultiModalDataDict

    return MultiModalDataDict is vllm.inputs.MultiModalDataDict


@case
def vllm_get_input_embeddings():
    from vllm.model_executor.models.llama import LlamaForCausalLM, LlamaModel

    def bare(cls, **parts):
        module = cls.__new__(cls)
        torch.nn.Module.__init__(module)
        vars(module).update(parts)
        return module

    class Plugin(LlamaForCausalLM):
        def get_input_embeddings(self, input_ids):
            return input_ids + 1

    table = torch.nn.Embedding.from_pretrained(torch.tensor([[1.0], [2.0]]))
    model, ids = bare(LlamaForCausalLM, model=bare(LlamaModel, embed_tokens=table)), torch.tensor([1])
    return [model.get_input_embeddings(ids).tolist(), bare(Plugin).embed_input_ids(ids).tolist()]


@case
def vllm_get_rope_rotary_dim():
    from vllm.config import set_current_vllm_config
    from vllm.model_executor.layers.rotary_embedding import get_rope

    with set_current_vllm_config(llm().llm_engine.vllm_config):
        made = [
            get_rope(128, rotary_dim=64, max_position=4096),
            get_rope(96, 58, 512),
            get_rope(64, 32, 256, 500, False),
            get_rope(64, rotary_dim=64, max_position=256, base=500, partial_rotary_factor=0.25),
            get_rope(64, 256, False),
        ]
    return [[each.rotary_dim, each.max_position_embeddings, each.base, each.is_neox_style] for each in made]


@case
def vllm_engine_scheduler_config():
    return llm().llm_engine.scheduler_config.max_num_seqs


@case
def vllm_init_app_state():
    from starlette.datastructures import State
    from vllm.entrypoints.openai import api_server

    engine, state = llm().llm_engine, State()
    parser = api_server.make_arg_parser(api_server.FlexibleArgumentParser())
    args = parser.parse_args(["--served-model-name", "old"])
    asyncio.run(api_server.init_app_state(engine, engine.vllm_config, state, args))
    return [state.args is args, state.openai_serving_models.model_name()]


@case
def vllm_attn_backend_num_heads():
    from vllm.platforms.interface import Platform

    class MyPlatform(Platform):
        @classmethod
        def get_attn_backend_cls(cls, selected_backend, attn_selector_config):
            return [selected_backend, attn_selector_config]

    return MyPlatform.get_attn_backend_cls("backend", attn_selector_config="config", num_heads=8)


@case
def vllm_fused_moe_class_to_function():
    from vllm.model_executor.layers.fused_moe import fused_moe_make_expert_params_mapping
    from vllm.model_executor.layers.fused_moe.layer import FusedMoE

    current = fused_moe_make_expert_params_mapping(torch.nn.Module(), "gate", "down", "up", 2)
    with_model = FusedMoE.make_expert_params_mapping(torch.nn.Module(), "gate", "down", "up", 2)
    return [
        len(current),
        with_model == current,
        FusedMoE.make_expert_params_mapping("gate", "down", "up", 2) == current,
    ]


@case
def vllm_attention_layer_backport():
    from vllm.model_executor.layers.attention import Attention

    return f"{Attention.__module__}:{Attention.__name__}"


@case
def vllm_sampling_metadata():
    from vllm.model_executor import SamplingMetadata  # noqa: F401


@case
def vllm_field_elem_modality():
    from vllm.multimodal.inputs import MultiModalFieldElem

    MultiModalFieldElem(modality="image", key="pixels", data=None, field=None)


@case
def vllm_engine_model_executor():
    return repr(llm().llm_engine.model_executor)


@case
def vllm_lora_extra_vocab_size():
    from vllm.config import LoRAConfig

    return LoRAConfig().lora_extra_vocab_size


@case
def vllm_serving_chat_render():
    from vllm.entrypoints.openai.chat_completion.serving import OpenAIServingChat

    OpenAIServingChat(None, None, "assistant", request_logger=None, chat_template=None, chat_template_content_format="")


@case
def vllm_truncate_prompt_tokens():
    from vllm import SamplingParams

    SamplingParams(truncate_prompt_tokens=4)


@case
def vllm_generation_config_default():
    from vllm.engine.arg_utils import EngineArgs

    return EngineArgs.generation_config


@case
def torch_load_weights_only():
    buffer = io.BytesIO()
    torch.save(argparse.Namespace(a=1), buffer)
    torch.load(io.BytesIO(buffer.getvalue()))


@case
def torch_six():
    from torch._six import inf, string_classes

    return [str(inf), isinstance(b"", string_classes)]


@case
def torch_plateau_verbose():
    from torch.optim.lr_scheduler import ReduceLROnPlateau

    scheduler = ReduceLROnPlateau(optimizer(), factor=0.5, patience=0, verbose=True)
    scheduler.step(1.0)
    scheduler.step(2.0)
    return scheduler.get_last_lr()


@case
def torch_scheduler_verbose():
    from torch.optim.lr_scheduler import StepLR, _LRScheduler

    class Constant(_LRScheduler):
        def __init__(self, optimizer, rate, last_epoch=-1, verbose=False):
            self.rate = rate
            super().__init__(optimizer, last_epoch, verbose)

        def get_lr(self):
            return [self.rate]

    stepped = StepLR(optimizer(), 1, 0.5, -1, True)
    stepped.optimizer.step()
    stepped.step()
    return [*stepped.get_last_lr(), *Constant(optimizer(), 0.25).get_last_lr()]


@case
def torch_accumulate():
    from torch._utils import _accumulate

    return [list(_accumulate([1, 2, 4])), list(_accumulate([1, 2, 4], fn=lambda a, b: a * b))]


@case
def torch_pg_options():
    from torch.distributed import HashStore, distributed_c10d

    timeout = distributed_c10d.default_pg_timeout
    group, _ = distributed_c10d._new_process_group_helper(
        1, 0, [], "gloo", HashStore(), group_name="old", pg_options=None, timeout=timeout
    )
    return [group.size(), group.group_name]


@case
def torch_sampler_data_source():
    class Backwards(torch.utils.data.Sampler):
        def __init__(self, data):
            super().__init__(data)
            self.size = len(data)

        def __iter__(self):
            return reversed(range(self.size))

    return [int(each) for each in torch.utils.data.DataLoader([5, 6], sampler=Backwards([5, 6]))]


@case
def torch_graph_health_check():
    class Descent(torch.optim.Optimizer):
        def step(self):
            self._cuda_graph_capture_health_check()
            return "stepped"

    return Descent([torch.zeros(1)], {}).step()


@case
def torch_dataloader_next():
    batches = iter(torch.utils.data.DataLoader([5, 6]))
    return [int(batches.next()), int(next(batches))]


@case
def torch_symeig():
    matrix = torch.tensor([[2.0, 1.0], [0.0, 2.0]])  # the triangles give different answers
    upper, lower = torch.symeig(matrix, eigenvectors=True), torch.symeig(matrix, upper=False)
    values = [each.eigenvalues.round(decimals=4).tolist() for each in (upper, lower, matrix.symeig())]
    return [*values, upper.eigenvectors.numel(), lower.eigenvectors.numel()]


def outcome(function):
    try:
        return {"value": function()}
    except Exception:
        with contextlib.redirect_stderr(io.StringIO()) as shown:
            sys.excepthook(*sys.exc_info())  # what the user would read, had nothing caught it
        return {"error": shown.getvalue()}


if __name__ == "__main__":  # vLLM's spawned processes import this file again
    print("REPORT", json.dumps({name: outcome(CASES[name]) for name in sys.argv[2:]}))
