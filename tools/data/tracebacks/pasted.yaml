# Logs as people pasted them in public threads on GitHub, cut to the error and its last frames, with home folders renamed.
# The expected causes are model-labelled, from the threads.

enable-reasoning:
  source: vllm-project/vllm#18538
  codes: [drift]
  says: ["--enable-reasoning", "removed"]
  log: |
    vllm: error: unrecognized arguments: --enable-reasoning

all2all-backend:
  source: vllm-project/vllm#27347
  codes: [drift]
  says: ["--all2all-backend", "came with"]
  log: |
    vllm: error: unrecognized arguments: --all2all-backend deepep_low_latency

temperature-flag:
  source: containers/ramalama#758
  codes: [unknown-name]
  says: ["--temperature"]
  log: |
    WARNING 04-10 22:41:05 [argparse_utils.py:191] With `vllm serve`, you should provide the model as a positional argument or in a config file instead of via the `--model` option. The `--model` option will be removed in v0.13.
    usage: vllm [-h] [-v]
                {chat,complete,serve,launch,bench,collect-env,run-batch} ...
    vllm: error: unrecognized arguments: --temperature 0.8

one-dash:
  source: vllm-project/vllm#46325
  codes: [unknown-name]
  says: ["--language-model-only"]
  log: |
    vllm: error: unrecognized arguments: -language-model-only

omni-flag:
  source: vllm-project/vllm-omni#1364
  codes: [unknown-name]
  says: ["--omni", "plugin"]
  log: |
    usage: vllm [-h] [-v] {chat,complete,serve,bench,collect-env,run-batch} ...
    vllm: error: unrecognized arguments: --omni

iteration-details:
  source: vllm-project/vllm#32521
  codes: [drift]
  says: ["came with"]
  log: |
    vllm: error: unrecognized arguments: --enable-logging-iteration-details

compilation-config-number:
  source: VectorInstitute/vector-inference#157
  codes: [drift]
  says: ["--compilation-config"]
  log: |
    vllm serve: error: argument --compilation-config/-O: 1 validation error for CompilationConfig
      Input should be an object [type=dataclass_type, input_value=3, input_type=int]
        For further information visit https://errors.pydantic.dev/2.12/v/dataclass_type

bad-json-in-model:
  source: vllm-project/vllm#26161
  codes: [unexplained]
  log: |2
      File "/root/miniconda3/lib/python3.12/site-packages/pydantic/_internal/_dataclasses.py", line 127, in __init__
        s.__pydantic_validator__.validate_python(ArgsKwargs(args, kwargs), self_instance=s)
    pydantic_core._pydantic_core.ValidationError: 1 validation error for ModelConfig
      Value error, Expecting value: line 1 column 1 (char 0) [type=value_error, input_value=ArgsKwargs((), {'model': ...rocessor_plugin': None}), input_type=ArgsKwargs]
        For further information visit https://errors.pydantic.dev/2.12/v/value_error

rope-type-key:
  source: runpod-workers/worker-vllm#257
  codes: [drift, version-skew]
  says: ["transformers"]
  log: |2
      File "/usr/local/lib/python3.10/dist-packages/vllm/engine/arg_utils.py", line 994, in create_model_config
        return ModelConfig(
      File "/usr/local/lib/python3.10/dist-packages/pydantic/_internal/_dataclasses.py", line 121, in __init__
        s.__pydantic_validator__.validate_python(ArgsKwargs(args, kwargs), self_instance=s)
    pydantic_core._pydantic_core.ValidationError: 1 validation error for ModelConfig
      Value error, rope_scaling should have a 'rope_type' key [type=value_error, input_value=ArgsKwargs((), {'model': ...rocessor_plugin': None}), input_type=ArgsKwargs]
        For further information visit https://errors.pydantic.dev/2.12/v/value_error

sigalrm-on-windows:
  source: guidance-ai/guidance#909
  codes: [unexplained]
  log: |
    Traceback (most recent call last):
      File "C:\Users\user\AppData\Local\miniconda3\envs\guidance-312\Lib\site-packages\transformers\dynamic_module_utils.py", line 609, in resolve_trust_remote_code
        prev_sig_handler = signal.signal(signal.SIGALRM, _raise_timeout_error)
                                         ^^^^^^^^^^^^^^
    AttributeError: module 'signal' has no attribute 'SIGALRM'. Did you mean: 'SIGABRT'?

    During handling of the above exception, another exception occurred:

      File "C:\Users\user\AppData\Local\miniconda3\envs\guidance-312\Lib\site-packages\transformers\dynamic_module_utils.py", line 625, in resolve_trust_remote_code
        raise ValueError(
    ValueError: The repository for openbmb/MiniCPM-Llama3-V-2_5 contains custom code which must be executed to correctly load the model.

rope-standardisation:
  source: jundot/omlx#2129
  codes: [drift]
  says: ["transformers 5"]
  log: |
    File "transformers/modeling_rope_utils.py", line 760, in standardize_rope_params
      self.rope_parameters.setdefault("original_max_position_embeddings", self.max_position_embeddings)
    AttributeError: 'PreTrainedConfig' object has no attribute 'max_position_embeddings'

modeling-layers:
  source: OneIG-Bench/OneIG-Benchmark#5
  codes: [drift, version-skew]
  says: ["transformers.modeling_layers"]
  log: |2
      File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
      File "/home/user/.cache/huggingface/modules/transformers_modules/McGill-NLP/LLM2Vec-Meta-Llama-3-8B-Instruct-mntp/31474e395ada192e8ed1586db6be79fb3b70c9c0/modeling_llama_encoder.py", line 6, in <module>
        from transformers.modeling_layers import GradientCheckpointingLayer
    ModuleNotFoundError: No module named 'transformers.modeling_layers'

bytes-to-unicode:
  source: huggingface/transformers#43726
  codes: [drift]
  says: ["transformers 5"]
  log: |
    ImportError: cannot import name 'bytes_to_unicode' from 'transformers.models.gpt2.tokenization_gpt2'

pad-token-id:
  source: huggingface/transformers#45850
  codes: [drift]
  says: ["transformers 5"]
  log: |
    AttributeError: 'BertConfig' object has no attribute 'pad_token_id'

regex-missing:
  source: vllm-project/vllm#22072
  codes: [not-installed]
  says: ["regex"]
  log: |
    Traceback (most recent call last):
      File "/home/user/containers/collect_env.py", line 17, in <module>
        import regex as re
    ModuleNotFoundError: No module named 'regex'

warned-symbol:
  source: vllm-project/vllm#5501
  codes: [undefined-symbol]
  says: ["torch"]
  log: |
    WARNING 06-13 11:42:20 _custom_ops.py:11] Failed to import from vllm._C with ImportError('/usr/local/lib/python3.8/dist-packages/vllm/_C.abi3.so: undefined symbol: _ZN5torch7LibraryC1ENS0_4KindESsSt8optionalIN3c1011DispatchKeyEEPKcj')

backends-registry:
  source: vllm-project/vllm-omni#418
  codes: [drift]
  says: ["vllm.attention.backends.registry"]
  log: |
    INFO 12-23 03:23:15 [__init__.py:216] Automatically detected platform cuda.
    Traceback (most recent call last):
      File "/repos/vllm-project/vllm-omni/vllm_omni/config/model.py", line 9, in <module>
        from vllm.attention.backends.registry import AttentionBackendEnum
    ModuleNotFoundError: No module named 'vllm.attention.backends.registry'

argparse-utils:
  source: OpenPipe/ART#501
  codes: [drift]
  says: ["came with"]
  log: |
    `ModuleNotFoundError: No module named 'vllm.utils.argparse_utils'`

no-version:
  source: vllm-project/vllm#4554
  codes: [shadowed]
  says: ["folder"]
  log: |
    Traceback (most recent call last):
      File "/home/user/workspace/open-long-agent/collect_env.py", line 264, in get_vllm_version
        return vllm.__version__
    AttributeError: module 'vllm' has no attribute '__version__'

unknown-location:
  source: vllm-project/vllm-ascend#5497
  codes: [shadowed]
  says: ["folder"]
  log: |
    Traceback (most recent call last):
      File "/home/user/vllm/main.py", line 1, in <module>
        from vllm import LLM, SamplingParams
    ImportError: cannot import name 'LLM' from 'vllm' (unknown location)

root-model:
  source: nlpxucan/WizardLM#248
  codes: [drift, version-skew, unknown-name]
  says: ["pydantic", "release"]
  log: |
    ImportError: cannot import name 'RootModel' from 'pydantic' (/data/sub3/miniconda3/envs/wzc/lib/python3.9/site-packages/pydantic/__init__.cpython-39-x86_64-linux-gnu.so)

no-implementation:
  source: vllm-project/vllm#16228
  codes: [missed-workers, unknown-name]
  says: ["MyModelForCausalLM", "register"]
  log: |
    ValueError: MyModelForCausalLM has no vLLM implementation and the Transformers implementation is not compatible with vLLM. Try setting VLLM_USE_V1=0.

apply-min-p:
  source: dottxt-ai/outlines#503
  codes: [drift, version-skew]
  says: ["_apply_min_p", "outlines", "older"]
  log: |
    Traceback (most recent call last):
      File "/home/user/miniconda3/envs/outlines/lib/python3.10/site-packages/outlines/serve/vllm.py", line 9, in <module>
        from vllm.model_executor.layers.sampler import (
    ImportError: cannot import name '_apply_min_p' from 'vllm.model_executor.layers.sampler' (/home/user/miniconda3/envs/outlines/lib/python3.10/site-packages/vllm/model_executor/layers/sampler.py)

on-startup:
  source: huggingface/trl#6873
  codes: [drift, version-skew]
  says: ["starlette"]
  log: |
    TypeError: Router.__init__() got an unexpected keyword argument 'on_startup'

nsight:
  source: vllm-project/vllm#3249
  codes: [drift, version-skew, unknown-name]
  says: ["ray_workers_use_nsight", "older"]
  log: |
    File "/usr/local/lib/python3.10/dist-packages/vllm/entrypoints/llm.py", line 91, in __init__
        engine_args = EngineArgs(
    TypeError: EngineArgs.__init__() got an unexpected keyword argument 'ray_workers_use_nsight'

limit-mm:
  source: hiyouga/LlamaFactory#6654
  codes: [drift, version-skew]
  says: ["limit_mm_per_prompt", "older"]
  log: |2
        self.model = AsyncLLMEngine.from_engine_args(AsyncEngineArgs(**engine_args))
    TypeError: __init__() got an unexpected keyword argument 'limit_mm_per_prompt'

model-hf-config:
  source: rllm-org/rllm#208
  codes: [unknown-name, version-skew]
  says: ["model_hf_config"]
  log: |
    TypeError: EngineArgs.__init__() got an unexpected keyword argument 'model_hf_config'

own-config:
  source: huggingface/lighteval#612
  codes: [unexplained]
  log: |
    TypeError: VLLMModelConfig.__init__() got an unexpected keyword argument 'gpu_memory_utilization'

beam-search-in-fastchat:
  source: lm-sys/FastChat#3600
  codes: [drift]
  says: ["0.6.3"]
  log: |
    2024-10-26 03:35:00 | ERROR | stderr | Traceback (most recent call last):
    2024-10-26 03:35:00 | ERROR | stderr |   File "/usr/local/lib/python3.10/dist-packages/uvicorn/protocols/http/httptools_impl.py", line 401, in run_asgi
    2024-10-26 03:35:00 | ERROR | stderr |     result = await app(  # type: ignore[func-returns-value]
    TypeError: Unexpected keyword argument 'use_beam_search'

register-pytree-node:
  source: huggingface/transformers#31385
  codes: [drift, version-skew, unknown-name]
  says: ["torch", "newer"]
  log: |
    AttributeError: module 'torch.utils._pytree' has no attribute 'register_pytree_node'

extract-past:
  source: jungao1106/ICoT#7
  codes: [drift]
  says: ["transformers"]
  log: |
    Traceback (most recent call last):
      File "/home/Interleaved/ICoT/run.py", line 226, in _update_model_kwargs_for_generation
        cache_name, cache = self._extract_past_from_model_output(outputs)
      File "/home/anaconda3/envs/icot/lib/python3.10/site-packages/torch/nn/modules/module.py", line 1931, in __getattr__
        raise AttributeError(
    **AttributeError: 'ChameleonForInterCoT' object has no attribute '_extract_past_from_model_output'**

file-like:
  source: fengyizhu/ChatTTS-VLLM#2
  codes: [drift]
  says: ["torch 2.7"]
  log: |
    Traceback (most recent call last):
      File "/mnt/d/tts/ChatTTS-VLLM/ChatTTS/model/tokenizer.py", line 19, in Tokenizer
        tokenizer_path: torch.serialization.FILE_LIKE,
                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    AttributeError: module 'torch.serialization' has no attribute 'FILE_LIKE'

torch-without-version:
  source: vladmandic/sdnext#3797
  codes: [shadowed]
  says: ["folder"]
  log: |
    AttributeError: module 'torch' has no attribute '__version__'

hub-too-old:
  source: patientx/ComfyUI-Zluda#118
  codes: [unmet-pin]
  says: ["huggingface-hub>=0.24.0,<1.0"]
  log: |
    ImportError: huggingface-hub>=0.24.0,<1.0 is required for a normal functioning of this module, but found huggingface-hub==0.21.0

tokenizers-wrapped:
  source: khoj-ai/khoj#484
  codes: [unmet-pin]
  says: ["tokenizers>=0.13.3"]
  log: |
    RuntimeError: Failed to import transformers.models.llama.tokenization_llama_fast because of the following error
    (look up to see its traceback):
    tokenizers>=0.13.3 is required for a normal functioning of this module, but found tokenizers==0.13.2.

pips-warning:
  source: deepseek-ai/DeepSeek-OCR#49
  codes: [unmet-pin]
  says: ["tokenizers>=0.21.1"]
  log: |
    vllm 0.8.5+cu118 requires tokenizers>=0.21.1, but you have tokenizers 0.20.3 which is incompatible.
