"""restored_names.py MODEL CASE...: uses of names that vLLM 0.11.0 and torch 2.12 had, each with its value or error."""

import argparse
import asyncio
import json
import sys
import warnings
from types import SimpleNamespace

import numpy
import torch
from known_breaks import outcome

MODEL = sys.argv[1]
HELLO = [{"role": "user", "content": "Hello"}]


def numbers(*shape):
    """The same on every release of torch, which random ones need not be."""
    return torch.arange(1.0, torch.Size(shape).numel() + 1).sin().reshape(shape)


def rounded(tensor):
    return [round(value, 3) for value in tensor.flatten().tolist()]


def tokenizer():
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(MODEL)


def lost_platforms():
    from vllm.platforms import current_platform

    return [current_platform.is_hpu(), current_platform.is_neuron()]


def reasoning_content():
    from vllm.entrypoints.openai.chat_completion.protocol import ChatMessage
    from vllm.entrypoints.openai.engine.protocol import DeltaMessage

    message = json.loads(ChatMessage(role="assistant", reasoning="so").model_dump_json())
    chunks = [DeltaMessage(reasoning_content="hm"), DeltaMessage(reasoning="a", reasoning_content="a")]
    chunks[1].reasoning = None  # as the server does for a request that wants none
    sent = [chunk.model_dump(exclude_none=True) for chunk in chunks]
    return [message["reasoning_content"], chunks[0].reasoning_content, *sent]


def default_config():
    from vllm.config import VllmConfig, set_current_vllm_config

    config = VllmConfig()
    config.compilation_config.custom_ops = ["none"]
    return set_current_vllm_config(config)


def compilation_level():
    from vllm.config import CompilationLevel as Level

    return [Level.NO_COMPILATION, Level.DYNAMO_AS_IS, Level.DYNAMO_ONCE, Level.PIECEWISE]


def level_of_a_configuration():
    from vllm.config import CompilationConfig, CompilationLevel

    config = CompilationConfig(level=CompilationLevel.PIECEWISE)
    given = config.level
    config.level = CompilationLevel.NO_COMPILATION
    return [given, config.mode]


def earlier_spellings():
    from torch.distributed import string_classes
    from vllm.model_executor.layers.mamba.mamba2_metadata import _query_start_loc_to_chunk_indices_offsets as chunks
    from vllm.multimodal import inputs
    from vllm.multimodal.audio import resample_audio
    from vllm.multimodal.processing import _decode
    from vllm.v1.engine import MultiModalKwargs

    indices, _ = chunks(torch.tensor([0, 2, 8]), 4, 8)
    is_same = MultiModalKwargs is inputs.MultiModalKwargs
    return [indices.tolist(), _decode(tokenizer(), [464, 3139]), is_same, resample_audio.__name__, len(string_classes)]


def dead_engine():
    from vllm.engine.async_llm_engine import AsyncEngineDeadError, AsyncLLMEngine

    engine = AsyncLLMEngine.__new__(AsyncLLMEngine)
    vars(engine).update(shutdown=lambda: None)
    return isinstance(engine.dead_error, AsyncEngineDeadError)


def fp8_linear():
    from vllm.model_executor.layers.quantization.utils.w8a8_utils import (
        Fp8LinearOp,
        GroupShape,
        maybe_create_device_identity,
    )

    maybe_create_device_identity()
    weight = (8 * numbers(2, 16)).to(torch.float8_e4m3fn).t()
    scales, bias = torch.tensor([[0.5], [0.25]]), torch.tensor([1.0, -1.0])
    with default_config():
        dynamic, static = Fp8LinearOp(False, GroupShape.PER_TOKEN, False), Fp8LinearOp(True, pad_output=False)
    return [
        rounded(dynamic.apply(numbers(1, 2, 16), weight, scales, bias=bias)),
        rounded(static.apply(numbers(1, 16), weight, scales, input_scale=torch.tensor([0.01]))),
    ]


def chat_templates():
    from vllm.entrypoints.chat_utils import apply_hf_chat_template, resolve_hf_chat_template

    template = "<{{ messages[0].content }}>"
    return [
        resolve_hf_chat_template(tokenizer(), template, None, model_config=None),
        apply_hf_chat_template(tokenizer(), HELLO, template, None, model_config=None),
    ]


def chat_messages():
    from vllm.config import ModelConfig
    from vllm.entrypoints.chat_utils import parse_chat_messages, parse_chat_messages_futures

    config = ModelConfig(MODEL, dtype="float32")

    async def parse():
        conversation, media, _ = parse_chat_messages_futures(HELLO, config, tokenizer(), "string")
        return [conversation, await media]

    return [asyncio.run(parse()), parse_chat_messages(HELLO, config, tokenizer(), "openai")[0]]


def token_helpers():
    from vllm.transformers_utils.tokenizer import decode_tokens, encode_tokens

    ids = encode_tokens(tokenizer(), "The capital of France", truncation=True, max_length=2)
    return [ids, decode_tokens(tokenizer(), [*ids, 50256], skip_special_tokens=True)]


def tool_parsers():
    from vllm.entrypoints.openai.protocol import ChatCompletionRequest
    from vllm.entrypoints.openai.tool_parsers import Glm4MoeModelToolParser, Qwen3CoderToolParser, SeedOssToolParser

    parameters = {"type": "object", "properties": {"city": {"type": "string"}}}
    tools = [{"type": "function", "function": {"name": "visit", "parameters": parameters}}]
    request = ChatCompletionRequest(model="m", messages=HELLO, tools=tools)
    call = "\n<function=visit>\n<parameter=city>Rome</parameter>\n</function>\n"
    outputs = {
        Qwen3CoderToolParser: f"<tool_call>{call}</tool_call>",
        SeedOssToolParser: f"<seed:think>so</seed:think><seed:tool_call>{call}</seed:tool_call>",
        Glm4MoeModelToolParser: "<tool_call>visit\n<arg_key>city</arg_key>\n<arg_value>Rome</arg_value>\n</tool_call>",
    }
    marks = tokenizer()
    marks.add_tokens([f"<{end}{tag}>" for end in ("", "/") for tag in ("tool_call", "seed:tool_call", "seed:think")])
    calls = [parser(marks).extract_tool_calls(text, request).tool_calls[0].function for parser, text in outputs.items()]
    return [[call.name, json.loads(call.arguments)] for call in calls]


def prompts():
    from vllm.inputs import zip_enc_dec_prompts
    from vllm.inputs.data import is_embeds_prompt
    from vllm.inputs.parse import parse_and_batch_prompt

    batches = [parse_and_batch_prompt(prompt) for prompt in ("a", [1, 2], [[1], [2]])]
    return [
        [[list(prompt.values()) for prompt in batch] for batch in batches],
        [list(pair.values()) for pair in zip_enc_dec_prompts(["a", "b"], [None, "c"], [{"fps": 1}, None])],
        [is_embeds_prompt({"prompt_embeds": 1}), is_embeds_prompt({"prompt_embeds": 1, "prompt_token_ids": []})],
    ]


def multimodal_batch():
    from vllm.multimodal import MultiModalKwargs

    first = MultiModalKwargs({"same": torch.ones(2), "ragged": torch.ones(1), "size": 3})
    second = MultiModalKwargs({"same": torch.zeros(2), "ragged": torch.ones(2), "size": 4})
    batch = MultiModalKwargs.as_kwargs(MultiModalKwargs.batch([first, second]), device="cpu")
    return [batch["same"].tolist(), [part.tolist() for part in batch["ragged"]], batch["size"].tolist()]


def multimodal_profiler():
    from vllm.multimodal.inputs import PlaceholderRange
    from vllm.multimodal.profiling import MultiModalProfiler

    inputs = {"prompt_token_ids": [7, 8], "mm_placeholders": {"image": [PlaceholderRange(0, 2)]}}
    inputs["mm_kwargs"] = SimpleNamespace(require_data=lambda: "pixels")
    limits = {"allowed_mm_limits": {"image": 1}}
    dummy = SimpleNamespace(prompt="", mm_data={}, hf_processor_mm_kwargs={}, tokenization_kwargs={})
    processor = SimpleNamespace(
        info=SimpleNamespace(get_mm_max_tokens_per_item=lambda **_: None, **limits),
        dummy_inputs=SimpleNamespace(get_dummy_processor_inputs=lambda *_: dummy),
        apply=lambda *_, **__: inputs,
        **limits,
    )
    profiler = MultiModalProfiler(processor)
    return [profiler.get_mm_max_contiguous_tokens(4), profiler.get_decoder_dummy_data(4)[:2]]


def placeholders():
    from vllm.v1.worker.utils import gather_mm_placeholders, scatter_mm_placeholders

    is_embed = torch.tensor([True, False, True])
    scattered = scatter_mm_placeholders(torch.tensor([[1.0], [2.0]]), is_embed)
    return [scattered.nan_to_num(-1).tolist(), gather_mm_placeholders(scattered, is_embed).tolist()]


def multi_head_attention():
    from vllm.attention.layer import MultiHeadAttention

    with default_config():
        attention = MultiHeadAttention(2, 2, scale=0.5, num_kv_heads=1)
    result = attention(numbers(1, 2, 2, 2), numbers(1, 2, 1, 2), numbers(1, 2, 1, 2))
    return [list(result.shape), rounded(result)]


def poly_norm():
    from vllm.model_executor.layers.layernorm import PolyNorm

    with default_config():
        return rounded(PolyNorm().forward_native(numbers(1, 4)))


def rms_norms():
    from vllm.model_executor.layers.layernorm import fused_add_rms_norm, rms_norm

    x, residual, weight = torch.tensor([[1.0, 7.0]]), torch.tensor([[6.0, -6.0]]), torch.tensor([1.0, 2.0])
    normed = rms_norm(x, weight, 1e-9)
    fused_add_rms_norm(x, residual, weight, 1e-9)
    return [rounded(normed), rounded(x), rounded(residual)]


def experts():
    from vllm.model_executor.layers.fused_moe.moe_torch_iterative import fused_moe
    from vllm.model_executor.layers.utils import shuffle_weight

    mixed = fused_moe(numbers(2, 2), numbers(3, 4, 2), numbers(3, 2, 2), numbers(2, 3), 2, 3, renormalize=True)
    return [rounded(10 * mixed), shuffle_weight(torch.arange(6)).tolist()]


def rebalanced_experts():
    from vllm.distributed.eplb.rebalance_algo import rebalance_experts

    residents, slots, counts = rebalance_experts(torch.tensor([[90, 10, 40, 25]]), 6, 1, 1, 2)
    return [residents.tolist(), [sorted(row) for row in slots[0].tolist()], counts.tolist()]


def batch_slices():
    from vllm.v1.attention.backends.mamba2_attn import _query_start_loc_to_chunk_indices_offsets as chunks
    from vllm.v1.worker.ubatch_splitting import create_ubatch_slices

    parts = [(part.request_slice, part.token_slice) for part in create_ubatch_slices(numpy.array([3, 4, 1]), 5)]
    bounds = [[int(bound) for span in part for bound in (span.start, span.stop)] for part in parts]
    return [bounds, [row.tolist() for row in chunks(torch.tensor([0, 5, 8, 19]), 8, 19)]]


def bound_caches():
    from vllm.utils import bind_kv_cache

    def layer(lender=None):
        return SimpleNamespace(attn_type="decoder", kv_sharing_target_layer_name=lender, kv_cache=[None])

    layers = {"layers.9.attn": layer(), "layers.4.attn": layer(), "layers.10.attn": layer("layers.9.attn")}
    bind_kv_cache(layers, [["first", "second"]], {"layers.10.attn": "layers.9.attn"})
    return [layer.kv_cache for layer in layers.values()]


def cached_prefix():
    from vllm import SamplingParams
    from vllm.utils import sha256
    from vllm.v1.core.kv_cache_manager import KVCacheManager
    from vllm.v1.core.kv_cache_utils import get_request_block_hasher, init_none_hash
    from vllm.v1.kv_cache_interface import FullAttentionSpec, KVCacheConfig, KVCacheGroupSpec
    from vllm.v1.request import Request

    init_none_hash(sha256)
    group = KVCacheGroupSpec(["layer"], FullAttentionSpec(4, 1, 1, torch.float32))
    manager = KVCacheManager(KVCacheConfig(8, [], [group]), max_model_len=64, enable_caching=True)
    options = {"eos_token_id": 99, "block_hasher": get_request_block_hasher(4, sha256)}
    first, second = (Request(name, list(range(10)), SamplingParams(), None, **options) for name in "ab")
    manager.allocate_slots(first, 10)
    return manager.get_computed_blocks(second)[1]


def request_ends():
    from vllm import SamplingParams
    from vllm.v1.core.sched.utils import check_stop
    from vllm.v1.request import Request

    shared = SamplingParams()
    requests = [Request("a", [1], shared, None, eos_token_id=token) for token in (99, 98)]
    for request in requests:
        request.append_output_token_ids(99)
    return [check_stop(request, 64) for request in requests]


def small_utilities():
    from vllm.platforms import _Backend, current_platform
    from vllm.utils import STR_BACKEND_ENV_VAR, cuda_device_count_stateless, deprecate_kwargs, has_pplx

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        built = [deprecate_kwargs("old")(dict)(**{key: 1}) for key in ("old", "new")]
    current_platform.seed_everything(0)
    seeded = [torch.initial_seed(), numpy.random.randint(100)]
    counted = cuda_device_count_stateless()
    return [STR_BACKEND_ENV_VAR, _Backend.FLASH_ATTN.name, counted, has_pplx(), built, len(caught), seeded]


def argument_types():
    from vllm.engine.arg_utils import nullable_kvs
    from vllm.utils import StoreBoolean

    parser = argparse.ArgumentParser()
    parser.add_argument("--on", action=StoreBoolean)
    return [[parser.parse_args(["--on", text]).on for text in ("True", "false")], nullable_kvs("Image=4, video=1")]


def tensor_module():
    import torch.tensor as make
    from torch.tensor import Tensor

    return [make([1, 2]).sum().item(), Tensor is torch.Tensor, torch.tensor([4]).item()]


def optimizer_parameters_type():
    from torch.optim.optimizer import ParamsT, params_t

    return params_t == ParamsT


def early_torch_helpers():
    from torch.autograd.gradcheck import zero_gradients
    from torch.nn.modules.linear import _LinearWithBias

    layer = _LinearWithBias(2, 1)
    layer(torch.ones(2)).sum().backward()
    zero_gradients([layer.parameters()])
    return [parameter.grad.tolist() for parameter in layer.parameters()]


def real_transforms():
    signal = torch.tensor([1.0, 2.0, 3.0, 4.0])
    half, whole = torch.rfft(signal, 1), torch.rfft(signal, 1, normalized=True, onesided=False)
    again = [torch.irfft(half, 1, signal_sizes=(4,)), torch.irfft(whole, 1, normalized=True, onesided=False)]
    return [rounded(half), rounded(whole), *map(rounded, again), len(torch.irfft(half, 1))]


def private_torch_helpers():
    from torch.distributed.elastic.agent.server.api import _get_socket_with_port, log
    from torch.distributed.elastic.utils.distributed import get_socket_with_port
    from torch.fx.experimental.symbolic_shapes import definitely_false, definitely_true
    from torch.optim.optimizer import _dispatch_sqrt

    known = [definitely_true(True), definitely_true(False), definitely_false(True), definitely_false(False)]
    roots = [_dispatch_sqrt(9.0), _dispatch_sqrt(torch.tensor([4.0, 16.0])).tolist()]
    return [log.name.rpartition(".")[2], _get_socket_with_port is get_socket_with_port, known, roots]


def modular_experts():
    from vllm.model_executor.layers.fused_moe.modular_kernel import FusedMoEModularKernel

    return FusedMoEModularKernel


def unnamed_tensors():
    table = [torch.Tensor.align_as, torch.Tensor.align_to, torch.Tensor.refine_names]
    plain = torch.ones(1, 2)
    return [len(set(table)), plain.names, plain.has_names(), plain.rename(None).refine_names(None, ...).tolist()]


def named_overloads():
    aten = torch.ops.aten
    table = {aten.prod.dim_int: 1, aten.prod.dim_Dimname: 2, aten.sum.dim_DimnameList: 3}
    return [table[aten.prod.dim_int], table[aten.prod.dim_Dimname], table[aten.sum.dim_DimnameList]]


def naming_a_dimension():
    return torch.ones(2).refine_names("batch")


def calling_a_named_overload():
    return torch.ops.aten.prod.dim_Dimname(torch.ones(2), "batch")


def overload_that_never_was():
    return torch.ops.aten.relu.dim_Dimname


def probing_for_names():
    plain = torch.ones(1)
    plain.names = "mine"
    has_overload = hasattr(torch.ops.aten.prod, "dim_Dimname")
    return [hasattr(torch.Tensor, "refine_names"), hasattr(plain, "rename"), has_overload, plain.names]


if __name__ == "__main__":
    print("REPORT", json.dumps({name: outcome(globals()[name]) for name in sys.argv[2:]}))
