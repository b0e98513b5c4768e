# Public reports, each rebuilt as a small program and really run, most on vLLM 0.27.1, torch 2.13 and transformers 5.
# Paths are replaced, long lines cut, and routine lines left out. The expected causes are model-labelled.

cli-disable-log-requests:
  codes: [drift]
  says: ["--disable-log-requests", "0.17.0"]
  log: |
    usage: vllm [-h] [--headless] [--api-server-count API_SERVER_COUNT]
    vllm: error: unrecognized arguments: --disable-log-requests

cli-task-embed:
  codes: [drift]
  says: ["--task", "0.13.0"]
  log: |
    usage: vllm [-h] [--headless] [--api-server-count API_SERVER_COUNT]
    vllm: error: unrecognized arguments: --task=embed

vllm-fp8-linear-op:
  codes: [drift]
  says: ["Fp8LinearOp", "0.15.0"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 1, in <module>
        from vllm.model_executor.layers.quantization.utils.w8a8_utils import Fp8LinearOp
    ImportError: cannot import name 'Fp8LinearOp' from 'vllm.model_executor.layers.quantization.utils.w8a8_utils' (/opt/venv/lib/python3.11/site-packages/vllm/model_executor/layers/quantization/utils/w8a8_utils.py)

vllm-resolve-hf-chat-template:
  codes: [drift]
  says: ["vllm.renderers.hf:resolve_chat_template"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 1, in <module>
        from vllm.entrypoints.chat_utils import resolve_hf_chat_template
    ImportError: cannot import name 'resolve_hf_chat_template' from 'vllm.entrypoints.chat_utils' (/opt/venv/lib/python3.11/site-packages/vllm/entrypoints/chat_utils.py)

vllm-best-of:
  codes: [drift]
  says: ["best_of", "0.12.0"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 3, in <module>
        params = SamplingParams(**options)
    TypeError: Unexpected keyword argument 'best_of'

vllm-use-beam-search:
  codes: [drift]
  says: ["use_beam_search", "0.6.3"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 2, in <module>
        params = SamplingParams(n=1, use_beam_search=False, max_tokens=7)
    TypeError: Unexpected keyword argument 'use_beam_search'

vllm-compilation-level:
  codes: [drift]
  says: ["CompilationLevel", "0.11.1"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 1, in <module>
        from vllm.config import CompilationLevel
    ImportError: cannot import name 'CompilationLevel' from 'vllm.config' (/opt/venv/lib/python3.11/site-packages/vllm/config/__init__.py)

vllm-compilation-config-level:
  codes: [drift]
  says: ["CompilationConfig.level", "mode"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 2, in <module>
        args = AsyncEngineArgs(model="distilbert/distilgpt2", compilation_config={"level": 3})
      File "<string>", line 231, in __init__
      File "/opt/venv/lib/python3.11/site-packages/vllm/engine/arg_utils.py", line 760, in __post_init__
        self.compilation_config = CompilationConfig(**self.compilation_config)
      File "/opt/venv/lib/python3.11/site-packages/pydantic/_internal/_dataclasses.py", line 121, in __init__
        s.__pydantic_validator__.validate_python(ArgsKwargs(args, kwargs), self_instance=s)
    pydantic_core._pydantic_core.ValidationError: 1 validation error for CompilationConfig
    level
      Unexpected keyword argument [type=unexpected_keyword_argument, input_value=3, input_type=int]
        For further information visit https://errors.pydantic.dev/2.14/v/unexpected_keyword_argument

vllm-http-guided-regex:
  codes: [drift]
  says: ["guided_regex", "0.12.0"]
  program: |
    from vllm.entrypoints.openai.completion.protocol import CompletionRequest
    body = {"model": "m", "prompt": "hi", "guided_regex": "[0-9]+"}  # what an old client posts
    request = CompletionRequest.model_validate(body)
    assert request.structured_outputs is not None and request.structured_outputs.regex == "[0-9]+"
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 4, in <module>
        assert request.structured_outputs is not None and request.structured_outputs.regex == "[0-9]+"
    AssertionError

vllm-attention-backend-variable:
  codes: [drift]
  says: ["VLLM_ATTENTION_BACKEND", "--attention-backend"]
  log: |
    WARNING 12-31 04:49:45 [envs.py:2128] Unknown vLLM environment variable detected: VLLM_ATTENTION_BACKEND
    ERROR 12-31 04:50:01 [config.py:29] Failed to import Triton kernels. Please make sure your triton version is compatible. Error: No module named 'triton'
    INFO 12-31 04:50:01 [model.py:645] Resolved architecture: GPT2LMHeadModel
    Traceback (most recent call last):
      File "/srv/app/main.py", line 5, in <module>
        assert getattr(config.attention_config.backend, "name", None) == "TRITON_ATTN"
    AssertionError

torch-params-t:
  codes: [drift]
  says: ["ParamsT"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 1, in <module>
        from torch.optim.optimizer import params_t
    ImportError: cannot import name 'params_t' from 'torch.optim.optimizer' (/opt/venv/lib/python3.11/site-packages/torch/optim/optimizer.py)

torch-align-as:
  codes: [drift]
  says: ["2.13"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 2, in <module>
        table = [torch.Tensor.abs, torch.Tensor.align_as, torch.Tensor.refine_names]  # listed, never called
    AttributeError: type object 'Tensor' has no attribute 'align_as'

torch-dimname-overload:
  codes: [drift]
  says: ["2.13"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 2, in <module>
        policy = {torch.ops.aten.prod.dim_int: "fp32", torch.ops.aten.prod.dim_Dimname: "fp32"}
      File "/opt/venv/lib/python3.11/site-packages/torch/_ops.py", line 1242, in __getattr__
        raise AttributeError(
    AttributeError: The underlying op of 'aten.prod' has no overload name 'dim_Dimname'

torch-tensor-module:
  codes: [drift]
  says: ["torch._tensor"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 1, in <module>
        import torch.tensor as T
    ModuleNotFoundError: No module named 'torch.tensor'

tf-is-torch-fx-available:
  codes: [drift]
  says: ["is_torch_fx_available", "transformers 5.0"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 21, in <module>
        model = AutoModel.from_pretrained(folder, trust_remote_code=True)
      File "/opt/venv/lib/python3.11/site-packages/transformers/models/auto/auto_factory.py", line 405, in from_pretrained
        config, kwargs = AutoConfig.from_pretrained(
      File "/opt/venv/lib/python3.11/site-packages/transformers/models/auto/configuration_auto.py", line 424, in from_pretrained
        config_class = get_class_from_dynamic_module(
      File "/opt/venv/lib/python3.11/site-packages/transformers/dynamic_module_utils.py", line 625, in get_class_from_dynamic_module
        return get_class_in_module(class_name, final_module, force_reload=force_download)
      File "/opt/venv/lib/python3.11/site-packages/transformers/dynamic_module_utils.py", line 309, in get_class_in_module
        module_spec.loader.exec_module(module)
      File "<frozen importlib._bootstrap_external>", line 940, in exec_module
      File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
      File "/home/user/.cache/huggingface/modules/transformers_modules/tmp8fhv3saw/7758162ab00ddb7a/toy.py", line 3, in <module>
        from transformers.utils.import_utils import is_torch_fx_available
    ImportError: cannot import name 'is_torch_fx_available' from 'transformers.utils.import_utils' (/opt/venv/lib/python3.11/site-packages/transformers/utils/import_utils.py)

tf-cache-seen-tokens:
  codes: [drift]
  says: ["seen_tokens", "transformers"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 5, in <module>
        assert cache.seen_tokens == 3
    AttributeError: 'DynamicCache' object has no attribute 'seen_tokens'

tf-rope-default:
  codes: [drift]
  says: ["ROPE_INIT_FUNCTIONS", "transformers 5.0"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 22, in <module>
        model = AutoModel.from_pretrained(folder, trust_remote_code=True)
      File "/opt/venv/lib/python3.11/site-packages/transformers/models/auto/auto_factory.py", line 454, in from_pretrained
        return model_class.from_pretrained(
      File "/opt/venv/lib/python3.11/site-packages/transformers/modeling_utils.py", line 4439, in from_pretrained
        model = cls(config, *model_args, **model_kwargs)
      File "/home/user/.cache/huggingface/modules/transformers_modules/tmprqc8duyg/1f43c59807ac91ce/toy.py", line 12, in __init__
        inv, _ = ROPE_INIT_FUNCTIONS['default'](config, None)
    KeyError: 'default'

tf-all-tied-weights-keys:
  codes: [drift]
  says: ["post_init", "transformers 5.0"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 19, in <module>
        model = AutoModel.from_pretrained(folder, trust_remote_code=True)
      File "/opt/venv/lib/python3.11/site-packages/transformers/models/auto/auto_factory.py", line 454, in from_pretrained
        return model_class.from_pretrained(
      File "/opt/venv/lib/python3.11/site-packages/transformers/modeling_utils.py", line 4494, in from_pretrained
        loading_info = cls._finalize_model_loading(model, load_config, loading_info)
      File "/opt/venv/lib/python3.11/site-packages/transformers/modeling_utils.py", line 4664, in _finalize_model_loading
        model._move_missing_keys_from_meta_to_device(
      File "/opt/venv/lib/python3.11/site-packages/transformers/modeling_utils.py", line 4940, in _move_missing_keys_from_meta_to_device
        for key in missing_keys - self.all_tied_weights_keys.keys():
      File "/opt/venv/lib/python3.11/site-packages/torch/nn/modules/module.py", line 1967, in __getattr__
        raise AttributeError(
    AttributeError: 'Toy' object has no attribute 'all_tied_weights_keys'. Did you mean: '_tied_weights_keys'?

tf-vllm-special-tokens-extended:
  codes: [drift]
  says: ["all_special_tokens_extended", "transformers 5.0"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 3, in <module>
        tokenizer = get_tokenizer("distilbert/distilgpt2")
      File "/opt/venv/lib/python3.11/site-packages/vllm/transformers_utils/tokenizer.py", line 256, in get_tokenizer
        tokenizer = get_cached_tokenizer(tokenizer)
      File "/opt/venv/lib/python3.11/site-packages/vllm/transformers_utils/tokenizer.py", line 99, in get_cached_tokenizer
        tokenizer.all_special_tokens_extended)
      File "/opt/venv/lib/python3.11/site-packages/transformers/tokenization_utils_base.py", line 1346, in __getattr__
        raise AttributeError(f"{self.__class__.__name__} has no attribute {key}")
    AttributeError: GPT2Tokenizer has no attribute all_special_tokens_extended. Did you mean: 'num_special_tokens_to_add'?

tf-vllm-aimv2:
  codes: [drift]
  says: ["transformers 4.54"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 2, in <module>
        from vllm.transformers_utils.configs.ovis import OvisConfig
      File "/opt/venv/lib/python3.11/site-packages/vllm/transformers_utils/configs/__init__.py", line 26, in <module>
        from vllm.transformers_utils.configs.ovis import OvisConfig
      File "/opt/venv/lib/python3.11/site-packages/vllm/transformers_utils/configs/ovis.py", line 76, in <module>
        AutoConfig.register("aimv2", AIMv2Config)
      File "/opt/venv/lib/python3.11/site-packages/transformers/models/auto/configuration_auto.py", line 1401, in register
        CONFIG_MAPPING.register(model_type, config, exist_ok=exist_ok)
      File "/opt/venv/lib/python3.11/site-packages/transformers/models/auto/configuration_auto.py", line 1081, in register
        raise ValueError(f"'{key}' is already used by a Transformers config, pick another name.")
    ValueError: 'aimv2' is already used by a Transformers config, pick another name.

tf-vllm-tokenizers-backend:
  codes: [drift]
  says: ["transformers>=5"]
  log: |
    Traceback (most recent call last):
      File "/opt/venv/lib/python3.11/site-packages/vllm/tokenizers/hf.py", line 79, in from_pretrained
        tokenizer = AutoTokenizer.from_pretrained(
      File "/opt/venv/lib/python3.11/site-packages/transformers/models/auto/tokenization_auto.py", line 1137, in from_pretrained
        raise ValueError(
    ValueError: Tokenizer class TokenizersBackend does not exist or is not currently imported.

    The above exception was the direct cause of the following exception:

    Traceback (most recent call last):
      File "/srv/app/main.py", line 8, in <module>
        assert get_tokenizer(str(folder)).encode("Hello") == [15496]
      File "/opt/venv/lib/python3.11/site-packages/vllm/tokenizers/registry.py", line 202, in get_tokenizer
        tokenizer = tokenizer_cls_.from_pretrained(tokenizer_name, *args, **kwargs)
      File "/opt/venv/lib/python3.11/site-packages/vllm/tokenizers/hf.py", line 102, in from_pretrained
        raise RuntimeError(err_msg) from e
    RuntimeError: Failed to load the tokenizer. If the tokenizer is a custom tokenizer not yet available in the HuggingFace transformers library, consider setting `trust_remote_code=True` in LLM or using the `--trust-remote-code` flag in the CLI.

hub-cached-download:
  codes: [drift]
  says: ["huggingface_hub 0.26"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 1, in <module>
        from huggingface_hub import cached_download, hf_hub_url  # the first is imported, never called
    ImportError: cannot import name 'cached_download' from 'huggingface_hub' (/opt/venv/lib/python3.11/site-packages/huggingface_hub/__init__.py)

peft-int8-training:
  codes: [drift]
  says: ["peft 0.10"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 2, in <module>
        from peft import prepare_model_for_int8_training
    ImportError: cannot import name 'prepare_model_for_int8_training' from 'peft' (/opt/venv/lib/python3.11/site-packages/peft/__init__.py)

numpy-function-base:
  codes: [drift]
  says: ["numpy 2.0"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 1, in <module>
        from numpy.lib.function_base import _parse_gufunc_signature
    ModuleNotFoundError: No module named 'numpy.lib.function_base'

env-numba-numpy:
  codes: [unmet-pin]
  says: ["numba", "numpy<2.3"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 2, in <module>
        from numba import jit
      File "/opt/venv/lib/python3.11/site-packages/numba/__init__.py", line 59, in <module>
        _ensure_critical_deps()
      File "/opt/venv/lib/python3.11/site-packages/numba/__init__.py", line 45, in _ensure_critical_deps
        raise ImportError(msg)
    ImportError: Numba needs NumPy 2.2 or less. Got NumPy 2.3.

env-flash-attn-abi:
  codes: [undefined-symbol]
  says: ["flash_attn", "another torch"]
  log: |
    Traceback (most recent call last):
      File "/srv/app/main.py", line 2, in <module>
        import flash_attn
      File "/opt/venv/lib/python3.11/site-packages/flash_attn/__init__.py", line 1, in <module>
        import flash_attn_2_cuda as flash_attn_cuda
    ImportError: /opt/venv/lib/python3.11/site-packages/flash_attn_2_cuda.cpython-311-x86_64-linux-gnu.so: undefined symbol: _ZN3c105ErrorC2ENS_14SourceLocationEGone

worker-registered-model:
  codes: [missed-workers]
  says: ["MyModel"]
  log: |
    ERROR 12-31 04:50:31 [config.py:29] Failed to import Triton kernels. Please make sure your triton version is compatible. Error: No module named 'triton'
    INFO 12-31 04:50:32 [model.py:645] Resolved architecture: MyModel
    (EngineCore pid=8792) INFO 12-31 04:50:42 [core.py:121] Initializing a V1 LLM engine (v0.27.1) with config: model='distilbert/distilgpt2', speculative_config=None, tokenizer='distilbert/distilgpt2', skip_tokenizer_init=False, tokenizer_mode=auto, revision=None
    ERROR 12-31 04:50:52 [config.py:29] Failed to import Triton kernels. Please make sure your triton version is compatible. Error: No module named 'triton'
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912] WorkerProc failed to start.
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912] Traceback (most recent call last):
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/multiproc_executor.py", line 879, in worker_main
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     worker = WorkerProc(*args, **kwargs)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     return func(*args, **kwargs)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/multiproc_executor.py", line 648, in __init__
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     self.worker.load_model()
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/worker/gpu_worker.py", line 442, in load_model
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     self.model_runner.load_model(load_dummy_weights=load_dummy_weights)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     return func(*args, **kwargs)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/worker/cpu_model_runner.py", line 132, in load_model
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     self.model = get_model(vllm_config=self.vllm_config)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/model_executor/model_loader/__init__.py", line 140, in get_model
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     return loader.load_model(
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     return func(*args, **kwargs)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/model_executor/model_loader/base_loader.py", line 55, in load_model
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     model = initialize_model(
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     return func(*args, **kwargs)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/model_executor/model_loader/utils.py", line 52, in initialize_model
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     model_class, _ = get_model_architecture(model_config)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/model_executor/model_loader/utils.py", line 253, in get_model_architecture
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     model_cls_and_arch = _get_model_architecture(model_config)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/model_executor/model_loader/utils.py", line 209, in _get_model_architecture
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     model_cls, arch = model_config.registry.resolve_model_cls(
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/model_executor/models/registry.py", line 1348, in resolve_model_cls
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     return self._raise_for_unsupported(architectures)
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]   File "/opt/venv/lib/python3.11/site-packages/vllm/model_executor/models/registry.py", line 1131, in _raise_for_unsupported
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912]     raise ValueError(
    (Worker pid=8906) ERROR 12-31 04:50:53 [multiproc_executor.py:912] ValueError: Model architectures ['MyModel'] are not supported for now. Supported architectures: dict_keys(['AfmoeForCausalLM', 'ApertusForCausalLM', 'ArceeForCausalLM', 'ArcticForCausalLM', 'AX
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349] EngineCore failed to start.
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349] Traceback (most recent call last):
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core.py", line 1318, in run_engine_core
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     engine_core = EngineCoreProc(*args, engine_index=dp_rank, **kwargs)
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     return func(*args, **kwargs)
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core.py", line 1074, in __init__
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     super().__init__(
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core.py", line 132, in __init__
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     self.model_executor = executor_class(vllm_config)
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/multiproc_executor.py", line 108, in __init__
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     super().__init__(vllm_config)
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     return func(*args, **kwargs)
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/abstract.py", line 109, in __init__
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     self._init_executor()
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/multiproc_executor.py", line 201, in _init_executor
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     self.workers = WorkerProc.wait_for_ready(unready_workers)
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/multiproc_executor.py", line 776, in wait_for_ready
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349]     raise e from None
    (EngineCore pid=8792) ERROR 12-31 04:50:56 [core.py:1349] Exception: WorkerProc initialization failed due to an exception in a background process. See stack trace for root cause.
    (EngineCore pid=8792) Process EngineCore:
    (EngineCore pid=8792) Traceback (most recent call last):
    (EngineCore pid=8792)   File "/usr/lib/python3.11/multiprocessing/process.py", line 314, in _bootstrap
    (EngineCore pid=8792)     self.run()
    (EngineCore pid=8792)   File "/usr/lib/python3.11/multiprocessing/process.py", line 108, in run
    (EngineCore pid=8792)     self._target(*self._args, **self._kwargs)
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core.py", line 1353, in run_engine_core
    (EngineCore pid=8792)     raise e
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core.py", line 1318, in run_engine_core
    (EngineCore pid=8792)     engine_core = EngineCoreProc(*args, engine_index=dp_rank, **kwargs)
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
    (EngineCore pid=8792)     return func(*args, **kwargs)
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core.py", line 1074, in __init__
    (EngineCore pid=8792)     super().__init__(
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core.py", line 132, in __init__
    (EngineCore pid=8792)     self.model_executor = executor_class(vllm_config)
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/multiproc_executor.py", line 108, in __init__
    (EngineCore pid=8792)     super().__init__(vllm_config)
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
    (EngineCore pid=8792)     return func(*args, **kwargs)
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/abstract.py", line 109, in __init__
    (EngineCore pid=8792)     self._init_executor()
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/multiproc_executor.py", line 201, in _init_executor
    (EngineCore pid=8792)     self.workers = WorkerProc.wait_for_ready(unready_workers)
    (EngineCore pid=8792)   File "/opt/venv/lib/python3.11/site-packages/vllm/v1/executor/multiproc_executor.py", line 776, in wait_for_ready
    (EngineCore pid=8792)     raise e from None
    (EngineCore pid=8792) Exception: WorkerProc initialization failed due to an exception in a background process. See stack trace for root cause.
    Traceback (most recent call last):
      File "/srv/app/main.py", line 8, in <module>
        llm = LLM("distilbert/distilgpt2", dtype="float32", enforce_eager=True, max_model_len=64, max_num_batched_tokens=64, max_num_seqs=2, kv_cache_memory_bytes=64 << 20, hf_overrides={"architectures": ["MyModel"]}, model_impl="vllm")
      File "/opt/venv/lib/python3.11/site-packages/vllm/entrypoints/llm.py", line 339, in __init__
        self.llm_engine = LLMEngine.from_engine_args(
      File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/llm_engine.py", line 179, in from_engine_args
        return cls(
      File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/llm_engine.py", line 105, in __init__
        self.engine_core = EngineCoreClient.make_client(
      File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core_client.py", line 110, in make_client
        return SyncMPClient(vllm_config, executor_class, log_stats)
      File "/opt/venv/lib/python3.11/site-packages/vllm/tracing/otel.py", line 178, in sync_wrapper
        return func(*args, **kwargs)
      File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core_client.py", line 809, in __init__
        super().__init__(
      File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/core_client.py", line 609, in __init__
        with launch_core_engines(
      File "/usr/lib/python3.11/contextlib.py", line 144, in __exit__
        next(self.gen)
      File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/utils.py", line 1194, in launch_core_engines
        wait_for_engine_startup(
      File "/opt/venv/lib/python3.11/site-packages/vllm/v1/engine/utils.py", line 1253, in wait_for_engine_startup
        raise RuntimeError(
    RuntimeError: Engine core initialization failed. See root cause above. Failed core proc(s): {}

worker-monkeypatch-lost:
  codes: [missed-workers]
  says: ["Sampler.greedy_sample"]
  program: |
    # the report's workers were Ray's; these are spawned
    import os
    os.environ["VLLM_WORKER_MULTIPROC_METHOD"] = "spawn"
    from vllm import LLM, SamplingParams
    if __name__ == "__main__":
        from vllm.v1.sample.sampler import Sampler
        Sampler.greedy_sample = staticmethod(lambda logits: logits.argmax(-1).view(-1) * 0 + 42)
        llm = LLM("distilbert/distilgpt2", dtype="float32", enforce_eager=True, max_model_len=64, max_num_batched_tokens=64, max_num_seqs=2, kv_cache_memory_bytes=64 << 20)
        [result] = llm.generate("The capital of France is", SamplingParams(temperature=0, max_tokens=2))
        assert list(result.outputs[0].token_ids) == [42, 42], result.outputs[0].token_ids
  log: |
    INFO 12-31 04:51:29 [model.py:645] Resolved architecture: GPT2LMHeadModel
    (EngineCore pid=9770) INFO 12-31 04:51:58 [core.py:121] Initializing a V1 LLM engine (v0.27.1) with config: model='distilbert/distilgpt2', speculative_config=None, tokenizer='distilbert/distilgpt2', skip_tokenizer_init=False, tokenizer_mode=auto, revision=None
    ERROR 12-31 04:52:24 [config.py:29] Failed to import Triton kernels. Please make sure your triton version is compatible. Error: No module named 'triton'
    (EngineCore pid=9770) ERROR 12-31 04:52:31 [config.py:29] Failed to import Triton kernels. Please make sure your triton version is compatible. Error: No module named 'triton'

    Rendering prompts:   0%|          | 0/1 [00:00<?, ?it/s]
    Rendering prompts: 100%|██████████| 1/1 [00:00<00:00, 22.88it/s]

    Processed prompts:   0%|          | 0/1 [00:00<?, ?it/s, est. speed input: 0.00 toks/s, output: 0.00 toks/s]
    Processed prompts: 100%|██████████| 1/1 [00:00<00:00,  2.38it/s, est. speed input: 11.91 toks/s, output: 4.77 toks/s]
    Processed prompts: 100%|██████████| 1/1 [00:00<00:00,  2.38it/s, est. speed input: 11.91 toks/s, output: 4.77 toks/s]
    Processed prompts: 100%|██████████| 1/1 [00:00<00:00,  2.38it/s, est. speed input: 11.91 toks/s, output: 4.77 toks/s]
    Traceback (most recent call last):
      File "/srv/app/main.py", line 10, in <module>
        assert list(result.outputs[0].token_ids) == [42, 42], result.outputs[0].token_ids
    AssertionError: [262, 3139]
