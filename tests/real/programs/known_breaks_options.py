"""The cases of known_breaks.py about the options of vLLM's engine and of its requests."""

import pickle
import sys
import tempfile

MODEL = sys.argv[1]


def vllm_guided_decoding_params():
    from vllm.sampling_params import GuidedDecodingParams, SamplingParams

    return SamplingParams(guided_decoding=GuidedDecodingParams(regex="a+", backend=None)).structured_outputs.regex


def vllm_disable_log_requests():
    from vllm.engine.arg_utils import AsyncEngineArgs

    return [
        AsyncEngineArgs(MODEL, disable_log_requests=each, swap_space=2).enable_log_requests for each in (True, False)
    ]


def vllm_engine_args_task():
    from vllm.engine.arg_utils import EngineArgs

    # LLM passes runner and convert along with its caller's task.
    made = (EngineArgs(MODEL, task="embed"), EngineArgs(MODEL, task="generate", runner="auto", convert="auto"))
    return [[each.runner, each.convert] for each in made]


def vllm_swap_space():
    from vllm.engine.arg_utils import EngineArgs

    return EngineArgs(MODEL, swap_space=8, device="cuda", seed=3) == EngineArgs(MODEL, seed=3)


def vllm_worker_use_ray():
    from vllm.engine.arg_utils import EngineArgs

    return [EngineArgs(MODEL, worker_use_ray=each).distributed_executor_backend for each in (True, False)]


def vllm_guided_decoding_backend():
    from vllm.engine.arg_utils import EngineArgs

    made = [EngineArgs(MODEL, guided_decoding_backend=each) for each in ("outlines", None)]
    return [each.structured_outputs_config.backend for each in made]


def vllm_best_of():
    from vllm import SamplingParams

    values = [SamplingParams(n=2, best_of=each, logits_processors=None).n for each in (None, 2)]
    try:
        SamplingParams(best_of=3)
    except TypeError as error:
        return [*values, str(error)]


def vllm_truncate_prompt_tokens():
    from vllm import SamplingParams

    SamplingParams(truncate_prompt_tokens=4)


def vllm_generation_config_default():
    from vllm.engine.arg_utils import EngineArgs

    return EngineArgs.generation_config


def vllm_speculative_options():
    from vllm.config import ParallelConfig
    from vllm.engine.arg_utils import EngineArgs

    given = EngineArgs(MODEL, speculative_model="[ngram]", num_speculative_tokens=3, ngram_prompt_lookup_max=4)
    made = given.create_speculative_config(given.create_model_config(), ParallelConfig())
    unset = EngineArgs(MODEL, speculative_model=None, speculative_disable_by_batch_size=8)
    return [made.method, made.num_speculative_tokens, made.prompt_lookup_max, unset.speculative_config]


def vllm_rope_options():
    from transformers import LlamaConfig
    from vllm.engine.arg_utils import EngineArgs
    from vllm.transformers_utils.config import get_config

    def rope(**options):
        overrides = pickle.loads(pickle.dumps(EngineArgs(MODEL, **options).hf_overrides))
        config = get_config(folder, False, hf_overrides_fn=overrides)
        return [*map(config.rope_parameters.get, ("rope_type", "factor", "rope_theta")), config.vocab_size]

    with tempfile.TemporaryDirectory() as folder:
        own = {"rope_type": "linear", "factor": 2.0, "rope_theta": 500.0}
        LlamaConfig(rope_parameters=own, vocab_size=10).save_pretrained(folder)
        return [
            rope(rope_scaling={"type": "dynamic", "factor": 4.0}),
            rope(rope_theta=900.0, hf_overrides={"vocab_size": 20}),
            EngineArgs(MODEL, rope_scaling=None, rope_theta=None).hf_overrides,
        ]


def vllm_options_of_configs():
    from vllm.engine.arg_utils import EngineArgs

    made = EngineArgs(
        MODEL,
        guided_decoding_disable_any_whitespace=True,
        structured_outputs_config={"backend": "guidance"},
        num_redundant_experts=2,
        eplb_window_size=7,
        disable_mm_preprocessor_cache=True,
        enable_multimodal_encoder_data_parallel=True,
    )
    outputs, experts = made.structured_outputs_config, made.eplb_config
    return [
        [outputs.backend, outputs.disable_any_whitespace],
        [experts.num_redundant_experts, experts.window_size],
        [made.mm_processor_cache_gb, made.mm_encoder_tp_mode],
    ]


def vllm_unset_options():
    from vllm.engine.arg_utils import EngineArgs

    off = dict.fromkeys(["enable_prompt_adapter", "enable_lora_bias", "disable_mm_preprocessor_cache"], False)
    unset = dict.fromkeys(["quantization_param_path", "override_neuron_config", "logits_processor_pattern"])
    unset |= dict.fromkeys(["guided_decoding_backend", "eplb_window_size"])
    return EngineArgs(MODEL, **off, **unset, max_prompt_adapters=4, lora_extra_vocab_size=256) == EngineArgs(MODEL)


def vllm_log_requests_attribute():
    from vllm import AsyncEngineArgs, AsyncLLMEngine

    class Engine(AsyncLLMEngine):
        def __init__(self, log_requests, **options):
            self.log_requests = log_requests

    def logs():
        return Engine.from_vllm_config(config, disable_log_requests=args.disable_log_requests).log_requests

    args = AsyncEngineArgs(MODEL)
    config = args.create_engine_config()
    before = logs()
    args.disable_log_requests = False
    return [before, logs()]


def vllm_from_optional():
    from pydantic import create_model
    from vllm.sampling_params import SamplingParams, StructuredOutputsParams

    guided = StructuredOutputsParams.from_optional(json=create_model("Answer", city=str), backend=None)
    made = SamplingParams.from_optional(best_of=None, logits_processors=None, guided_decoding=guided)
    return [made.structured_outputs.json["required"], StructuredOutputsParams.from_optional(whitespace_pattern=" ")]


def vllm_pooling_normalize():
    from vllm import PoolingParams

    made = (PoolingParams(normalize=False), PoolingParams(softmax=True), PoolingParams(truncate_prompt_tokens=None))
    return [each.use_activation for each in made]


def vllm_prompt_adapter():
    from vllm.engine.arg_utils import EngineArgs

    EngineArgs(MODEL, enable_prompt_adapter=True)


def current_request_backend():
    from vllm.sampling_params import StructuredOutputsParams

    return StructuredOutputsParams(regex="a+", backend="outlines").regex
