# A second set like pasted.yaml, collected after doctor was mended on the first. The expected causes are model-labelled.

serve-twice:
  source: vllm-project/vllm#37133
  codes: [unexplained]
  log: |
    usage: vllm [-h] [-v] {chat,complete,serve,bench,collect-env,run-batch} ...
    vllm: error: unrecognized arguments: serve /models/GLM-4.7-Flash-AWQ-4bit

demo-server:
  source: vllm-project/vllm#3651
  codes: [unexplained]
  log: |
    api_server.py: error: unrecognized arguments: --api-key

tool-server:
  source: vllm-project/recipes#20
  codes: [drift]
  says: ["--tool-server", "came with"]
  log: |
    `vllm: error: unrecognized arguments: --tool-server demo`

pickled-class:
  source: xyjigsaw/Text2Graph#1
  codes: [drift, version-skew, unknown-name]
  says: ["T5DenseReluDense", "transformers"]
  log: |
    File "D:\ProgramData\Anaconda3\lib\site-packages\torch\serialization.py", line 1042, in find_class
        return super().find_class(mod_name, name)
    AttributeError: Can't get attribute 'T5DenseReluDense' on <module 'transformers.models.t5.modeling_t5'

talker-config:
  source: flybirdxx/ComfyUI-Qwen-TTS#101
  codes: [drift]
  says: ["transformers 5"]
  log: |
    AttributeError: 'Qwen3TTSTalkerConfig' object has no attribute 'pad_token_id'

torch-compiler:
  source: rwth-i6/returnn#1706
  codes: [drift, version-skew, unknown-name]
  says: ["torch", "newer"]
  log: |
    AttributeError: module 'torch' has no attribute 'compiler'

colbert:
  source: AnswerDotAI/rerankers#77
  codes: [drift]
  says: ["post_init"]
  log: |
    `AttributeError: 'ColBERTModel' object has no attribute 'all_tied_weights_keys'`

model-executor:
  source: unslothai/unsloth#2426
  codes: [drift]
  says: ["0.8.0"]
  log: |
    Traceback (most recent call last):
      File "/home/user/.conda/envs/unsloth_env/lib/python3.11/site-packages/unsloth_zoo/vllm_utils.py", line 400, in get_vllm_state_dict
        vllm_internals = llm_engine.model_executor.driver_worker.model_runner.model
                         ^^^^^^^^^^^^^^^^^^^^^^^^^
    AttributeError: 'LLMEngine' object has no attribute 'model_executor'

vllm-engine:
  source: unslothai/unsloth#2384
  codes: [unexplained]
  log: |
    AttributeError: 'LlamaForCausalLM' object has no attribute 'vllm_engine'

quoted-import:
  source: unslothai/unsloth-zoo#356
  codes: [drift]
  says: ["CompilationLevel", "0.11.1"]
  log: |
    Unsloth: FAILED getting compilation_config with error = cannot import name 'CompilationLevel' from 'vllm.config' (/root/sky_workdir/.venv/lib/python3.10/site-packages/vllm/config/__init__.py)

no-accelerate:
  source: numz/ComfyUI-SeedVR2_VideoUpscaler#156
  codes: [not-installed]
  says: ["accelerate"]
  log: |2
      File "D:\ComfyUI_windows_portable\python_embeded\Lib\site-packages\diffusers\utils\import_utils.py", line 943, in __getattr__
        module = self._get_module(self._class_to_module[name])
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      File "D:\ComfyUI_windows_portable\python_embeded\Lib\site-packages\diffusers\utils\import_utils.py", line 955, in _get_module
        raise RuntimeError(
    RuntimeError: Failed to import diffusers.loaders.peft because of the following error (look up to see its traceback):
    No module named 'accelerate'

bits-and-bytes:
  source: Zuellni/ComfyUI-Custom-Nodes#9
  codes: [drift, version-skew, unknown-name]
  says: ["transformers", "another release"]
  log: |
    ImportError: cannot import name 'BitsAndBytesConfig' from 'transformers'

get-submodules:
  source: johnsmith0031/alpaca_lora_4bit#114
  codes: [drift, version-skew, unknown-name]
  says: ["peft", "another release"]
  log: |
    ImportError: cannot import name '_get_submodules' from 'peft.utils'

torch-any:
  source: Vahe1994/AQLM#150
  codes: [drift]
  says: ["torch 2"]
  log: |
    AttributeError: module 'torch' has no attribute 'Any'

is-causal:
  source: idiap/nvib#1
  codes: [drift, version-skew]
  says: ["torch"]
  log: |
    TypeError: forward() got an unexpected keyword argument 'is_causal'

custom-fwd:
  source: mehta-lab/VisCy#174
  codes: [drift, version-skew, unknown-name]
  says: ["torch", "newer"]
  log: |2
     @torch.amp.custom_fwd(device_type="cuda", cast_inputs=torch.float32)
    AttributeError: module 'torch.amp' has no attribute 'custom_fwd'

colab-utils:
  source: fastai/fastbook#580
  codes: [mixed-files]
  says: ["torch"]
  log: |
    [/usr/local/lib/python3.10/dist-packages/torch/serialization.py](https://localhost:8080/#) in persistent_load(saved_id)
       1139             typed_storage = loaded_storages[key]
       1140         else:
    -> 1141             nbytes = numel * torch._utils._element_size(dtype)
       1142             typed_storage = load_tensor(dtype, nbytes, key, _maybe_decode_ascii(location))
       1143

    AttributeError: module 'torch' has no attribute '_utils'

get-max-length:
  source: HandsOnLLM/Hands-On-Large-Language-Models#46
  codes: [drift]
  says: ["transformers 4.49"]
  log: |
    AttributeError: 'DynamicCache' object has no attribute 'get_max_length'

key-cache:
  source: huggingface/peft#2821
  codes: [drift]
  says: ["transformers 4.5"]
  log: |
    AttributeError: 'DynamicCache' object has no attribute 'key_cache'

no-layers:
  source: FMInference/H2O#45
  codes: [drift]
  says: ["transformers"]
  log: |
    KeyError: 'Cache only has 0 layers, attempted to access layer with index 0'
