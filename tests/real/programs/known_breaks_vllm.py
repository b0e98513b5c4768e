"""The cases of known_breaks.py about vLLM's engines, models and server."""

import asyncio
import functools
import socket
import sys
from types import SimpleNamespace

import torch

MODEL = sys.argv[1]
PROMPT = [464, 3139, 286, 4881, 318]  # "The capital of France is"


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


def async_engine(**parts):
    """One that has started no process."""
    from vllm import AsyncLLMEngine

    engine = AsyncLLMEngine.__new__(AsyncLLMEngine)
    vars(engine).update(parts, shutdown=lambda: None)
    return engine


def current_generate():
    return tokens(llm().generate({"prompt_token_ids": PROMPT}, greedy()))


def vllm_get_open_port():
    from vllm.utils import get_open_port

    port = get_open_port()
    with socket.create_server(("127.0.0.1", port)) as server:
        return server.getsockname()[1] == port


def vllm_generate_prompt_token_ids():
    by_keyword = llm().generate(prompt_token_ids=[PROMPT], sampling_params=greedy())
    return tokens([*by_keyword, *llm().generate(None, greedy(), PROMPT, False)])


def vllm_get_tokenizer():
    from vllm.transformers_utils.tokenizer import get_tokenizer

    return get_tokenizer(MODEL, tokenizer_mode="auto").encode("The capital of France is")


def vllm_attention_registry():
    from vllm.attention.backends.registry import AttentionBackendEnum
    from vllm.v1.attention.backends import registry

    return AttentionBackendEnum is registry.AttentionBackendEnum


def vllm_multimodal_data_dict():
    import vllm.inputs
    from vllm.multimodal.inputs import MultiModalDataDict

    return MultiModalDataDict is vllm.inputs.MultiModalDataDict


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
    model, ids = (bare(LlamaForCausalLM, model=bare(LlamaModel, embed_tokens=table)), torch.tensor([1]))
    return [model.get_input_embeddings(ids).tolist(), bare(Plugin).embed_input_ids(ids).tolist()]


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


def vllm_engine_scheduler_config():
    return llm().llm_engine.scheduler_config.max_num_seqs


def vllm_init_app_state():
    from starlette.datastructures import State
    from vllm.entrypoints.openai import api_server

    engine, state = llm().llm_engine, State()
    parser = api_server.make_arg_parser(api_server.FlexibleArgumentParser())
    args = parser.parse_args(["--served-model-name", "old"])
    asyncio.run(api_server.init_app_state(engine, engine.vllm_config, state, args))
    return [state.args is args, state.openai_serving_models.model_name()]


def vllm_attn_backend_num_heads():
    from vllm.platforms.interface import Platform

    class MyPlatform(Platform):
        @classmethod
        def get_attn_backend_cls(cls, selected_backend, attn_selector_config):
            return [selected_backend, attn_selector_config]

    return MyPlatform.get_attn_backend_cls("backend", attn_selector_config="config", num_heads=8)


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


def vllm_attention_layer_backport():
    from vllm.model_executor.layers.attention import Attention

    return f"{Attention.__module__}:{Attention.__name__}"


def vllm_sampling_metadata():
    from vllm.model_executor import SamplingMetadata  # noqa: F401


def vllm_field_elem_modality():
    from vllm.multimodal.inputs import MultiModalFieldElem

    MultiModalFieldElem(modality="image", key="pixels", data=None, field=None)


def vllm_engine_model_executor():
    return repr(llm().llm_engine.model_executor)


def vllm_lora_extra_vocab_size():
    from vllm.config import LoRAConfig

    return LoRAConfig().lora_extra_vocab_size


def vllm_serving_chat_render():
    from vllm.entrypoints.openai.chat_completion.serving import OpenAIServingChat

    OpenAIServingChat(None, None, "assistant", request_logger=None, chat_template=None, chat_template_content_format="")


def vllm_config_getters():
    engine = llm().llm_engine
    config = engine.vllm_config
    other = async_engine(vllm_config=config, model_config=config.model_config)
    right = {name: getattr(config, name) for name in ("model_config", "parallel_config", "scheduler_config")}
    right |= {"lora_config": None, "vllm_config": config}
    return [
        name
        for name, value in right.items()
        if getattr(engine, f"get_{name}")() is value and asyncio.run(getattr(other, f"get_{name}")()) is value
    ]


def vllm_abort_one_request():
    engine = llm().llm_engine
    for name in ("1", "2", "12"):
        engine.add_request(name, {"prompt_token_ids": PROMPT}, greedy())
    engine.abort_request("12")
    finished = []
    while engine.has_unfinished_requests():
        finished += [each.request_id for each in engine.step() if each.finished]
    return sorted(finished)


def vllm_no_prompt_adapter():
    engine = llm().llm_engine
    engine.add_request("a", {"prompt_token_ids": PROMPT}, greedy(), prompt_adapter_request=None)
    waiting = engine.get_num_unfinished_requests()
    engine.abort_request(["a"])
    return [waiting, engine.get_num_unfinished_requests()]


def vllm_async_generate_by_position():
    from vllm import RequestOutput

    async def add_request(request_id, prompt, params, lora_request, priority, **options):
        output = RequestOutput(request_id, prompt, [], None, [], True, lora_request=[lora_request, priority])
        return SimpleNamespace(get_nowait=lambda: output, close=lambda: None)

    async def generate():
        engine = async_engine(add_request=add_request, log_requests=False)
        outputs = engine.generate("text", greedy(), "a", "adapter", priority=3, prompt_adapter_request=None)
        return [[each.request_id, *each.lora_request] async for each in outputs]

    return asyncio.run(generate())


def vllm_serving_models_config():
    from vllm.entrypoints.openai.models.serving import BaseModelPath, OpenAIServingModels

    engine = llm().llm_engine
    return OpenAIServingModels(engine, engine.model_config, [BaseModelPath("old", MODEL)]).model_name()


def vllm_reward():
    from vllm import LLM

    return LLM.reward(SimpleNamespace(encode=lambda prompts, **options: [prompts, options]), "text", use_tqdm=False)


def vllm_use_v1():
    from vllm import envs

    return envs.VLLM_USE_V1


def vllm_async_inner_engine():
    return async_engine().engine


def vllm_await_tokenizer():
    async def get():
        return await async_engine(renderer=llm().llm_engine.renderer).get_tokenizer()

    asyncio.run(get())


def vllm_guided_options_request():
    llm().generate("text", guided_options_request={"guided_regex": "a+"})
