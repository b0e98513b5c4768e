# A third set like pasted.yaml, model-labelled before doctor was run on it. Its labels ask for more: where a name is
# too new or is gone, the finding must say which.

flexible-parser:
  source: KeplerC/robo2VLM#3
  codes: [drift]
  says: ["argparse_utils"]
  log: |
    ImportError: cannot import name 'FlexibleArgumentParser' from 'vllm.utils'

layout-symbol:
  source: vllm-project/vllm#3528
  codes: [undefined-symbol]
  says: ["another", "torch"]
  log: |
    ImportError: /usr/local/lib/python3.10/dist-packages/vllm/_C.cpython-310-x86_64-linux-gnu.so: undefined symbol: _ZN2at4_ops15to_dtype_layout4callERKNS_6TensorEN3c108optionalINS5_10ScalarTypeEEENS6_INS

ascend-moe:
  source: vllm-project/vllm-omni#5350
  codes: [version-skew, unknown-name]
  says: ["vllm_ascend", "another release"]
  log: |
    cannot import name 'AscendFusedMoE' from 'vllm_ascend.ops.fused_moe.fused_moe' (/vllm-workspace/vllm-ascend/vllm_ascend/ops/fused_moe/fused_moe.py)

default-dtype:
  source: sgl-project/sglang#391
  codes: [drift, version-skew, unknown-name]
  says: ["vllm 0.4.1"]
  log: |2
      File "/home/user/projects/sglang/python/sglang/srt/managers/router/model_runner.py", line 15, in <module>
        from vllm.model_executor.model_loader import _set_default_torch_dtype
    ImportError: cannot import name '_set_default_torch_dtype' from 'vllm.model_executor.model_loader'

sampler-output:
  source: Tomorrowdawn/top_nsigma#2
  codes: [drift, version-skew, unknown-name]
  says: ["vllm 0.6.0"]
  log: |2
      File "/home/user/top_nsigma/src/vllm/sampler.py", line 21, in <module>
        from vllm.sequence import (
    ImportError: cannot import name 'SamplerOutput' from 'vllm.sequence' (/home/user/miniconda3/envs/vllm/lib/python3.10/site-packages/vllm/sequence.py)

layers-ops:
  source: Tomorrowdawn/top_nsigma#2
  codes: [drift, version-skew, unknown-name]
  says: ["vllm 0.6."]
  log: |2
      File "/home/user/top_nsigma/src/vllm/sampler.py", line 16, in <module>
        from vllm.model_executor.layers.ops.sample import sample as sample_triton
    ModuleNotFoundError: No module named 'vllm.model_executor.layers.ops'

commit-hash:
  source: vllm-project/vllm#9421
  codes: [unexplained, mixed-files]
  log: |
    /usr/local/lib/python3.10/dist-packages/vllm/connections.py:8: RuntimeWarning: Failed to read commit hash:
    No module named 'vllm._version'
      from vllm.version import __version__ as VLLM_VERSIO

dbrx-config:
  source: vllm-project/vllm#11644
  codes: [mixed-files, shadowed]
  says: ["vllm"]
  log: |2
      File "/mnt/home/user/vllm/vllm/transformers_utils/configs/__init__.py", line 3, in <module>
        from vllm.transformers_utils.configs.dbrx import DbrxConfig
    ModuleNotFoundError: No module named 'vllm.transformers_utils.configs.dbrx'```

extra-vocab:
  source: vllm-project/vllm#29786
  codes: [drift]
  says: ["lora_extra_vocab_size", "vllm 0.1"]
  log: |
    AttributeError: 'LoRAConfig' object has no attribute 'lora_extra_vocab_size'

phi-epsilon:
  source: vllm-project/vllm#2422
  codes: [version-skew, unexplained]
  log: |2
      File "/home/user/_/lib/vllm/vllm/model_executor/models/phi_1_5.py", line 186, in __init__
        eps=config.layer_norm_epsilon)
      File "/home/user/_/lib/transformers/src/transformers/configuration_utils.py", line 265, in __getattribute__
        return super().__getattribute__(key)
    AttributeError: 'PhiConfig' object has no attribute 'layer_norm_epsilon'. Did you mean: 'layer_norm_eps'?

scheduler-config:
  source: Open-Reasoner-Zero/Open-Reasoner-Zero#69
  codes: [drift]
  says: ["vllm_config"]
  log: |
    AttributeError: 'LLMEngine' object has no attribute 'scheduler_config'

prompt-adapter:
  source: torch-spyre/sendnn-inference#336
  codes: [drift]
  says: ["0.10.0"]
  log: |
    `AttributeError: 'VllmConfig' object has no attribute 'prompt_adapter_config'`

pooler-defaults:
  source: torch-spyre/sendnn-inference#336
  codes: [drift]
  says: ["0.10.0"]
  log: |
    `AttributeError: type object 'Pooler' has no attribute 'from_config_with_defaults'`

vllm-client:
  source: huggingface/trl#5314
  codes: [unexplained]
  log: |
    AttributeError: 'VLLMGeneration' object has no attribute 'vllm_client'

mlp-only-layers:
  source: QwenLM/Qwen3#724
  codes: [drift, version-skew]
  says: ["transformers"]
  log: |
    AttributeError: 'Qwen2MoeConfig' object has no attribute 'mlp_only_layers'

generate-prompt:
  source: imoneoi/openchat#225
  codes: [drift, version-skew]
  says: ["vllm", "0.4.3"]
  log: |
    TypeError: AsyncLLMEngine.generate() got an unexpected keyword argument 'prompt'

content-format:
  source: ray-project/ray#52975
  codes: [drift, version-skew]
  says: ["vllm 0.10.1"]  # first labelled 0.9.0, from a thread about a nightly build; the releases kept it longer
  log: |
    TypeError: resolve_chat_template_content_format() got an unexpected keyword argument 'trust_remote_code'

positional-model:
  source: vllm-project/vllm#27389
  codes: [unexplained]
  log: |
    api_server.py: error: unrecognized arguments: /root/models/Qwen3-8B

custom-code:
  source: simonw/llm-sentence-transformers#14
  codes: [unexplained]
  log: |
    ValueError: The repository for /Users/user/.cache/torch/sentence_transformers/nomic-ai_nomic-embed-text-v1/ contains custom code which must be executed to correctly load the model.

logits-warper:
  source: xorbitsai/inference#1752
  codes: [drift, version-skew]
  says: ["transformers 4.42"]
  log: |
    TypeError: _get_logits_warper() missing 1 required positional argument: 'device'

sample-warper:
  source: NUS-HPC-AI-Lab/SGL#2
  codes: [drift, version-skew]
  says: ["transformers"]
  log: |
    File "/home/user/anaconda3/envs/internvl/lib/python3.9/site-packages/transformers/generation/utils.py", line 2047, in generate
    [rank5]:     result = self._sample(
    [rank5]: TypeError: _sample() missing 1 required positional argument: 'logits_warper'

correct-aliasing:
  source: meta-pytorch/torchtune#1259
  codes: [drift, version-skew, unknown-name]
  says: ["came with torch 2."]
  log: |
    ImportError: cannot import name 'return_and_correct_aliasing' from 'torch.utils._python_dispatch'

dispatch-mode:
  source: AFeng-x/SMT#24
  codes: [drift, version-skew, unknown-name]
  says: ["came with torch 1."]
  log: |
    **ImportError: cannot import name 'TorchDispatchMode' from 'torch.utils._python_dispatch'**

prims-common:
  source: pytorch/pytorch#125987
  codes: [mixed-files]
  says: ["torch"]
  log: |2
      File "/root/miniconda3/envs/torch23py39/lib/python3.9/site-packages/torch/nn/__init__.py", line 1, in <module>
        from .modules import *  # noqa: F403
    ModuleNotFoundError: No module named 'torch._prims_common'

transforms-v2:
  source: cubiq/ComfyUI_IPAdapter_plus#309
  codes: [drift, version-skew, unknown-name]
  says: ["torchvision", "another release"]
  log: |2
      File "/sd/ComfyUI/custom_nodes/ComfyUI_IPAdapter_plus/IPAdapterPlus.py", line 13, in <module>
        import torchvision.transforms.v2 as T
    ModuleNotFoundError: No module named 'torchvision.transforms.v2'

greater-than-1-13:
  source: NVlabs/hymba#6
  codes: [drift]
  says: ["transformers 4.48"]
  log: |
    > ImportError: cannot import name 'is_torch_greater_or_equal_than_1_13' from 'transformers.pytorch_utils' (/home/user/.conda/envs/new_baseline_env/lib/python3.10/site-packages/transformers/pytorch_utils.py)

vision2seq:
  source: kanishkamisra/minicons#94
  codes: [drift]
  says: ["transformers 5.0"]
  log: |
    [/usr/local/lib/python3.12/dist-packages/minicons/scorer.py](https://localhost:8080/#) in <module>
         22 import numpy as np
    ---> 23 from transformers import (
         24     AutoModelForCausalLM,

    ImportError: cannot import name 'AutoModelForVision2Seq' from 'transformers' (/usr/local/lib/python3.12/dist-packages/transformers/__init__.py)

old-pipeline:
  source: deepset-ai/haystack#41
  codes: [drift, version-skew, unknown-name]
  says: ["transformers", "older"]
  log: |
    ImportError: cannot import name 'pipeline' from 'transformers' (C:\ANACON~1\lib\site-packages\transformers\__init__.py)

ray-registration:
  source: vllm-project/vllm#10238
  codes: [missed-workers]
  says: ["Qwen2GotForCausalLM"]
  log: |
    (RayWorkerWrapper pid=52112) ERROR 11-12 08:45:40 worker_base.py:464]   File "/home/user/miniconda3/envs/gotv/lib/python3.10/site-packages/vllm/model_executor/models/registry.py", line 317, in _raise_for_unsupported
    (RayWorkerWrapper pid=52112) ERROR 11-12 08:45:40 worker_base.py:464]     raise ValueError(
    (RayWorkerWrapper pid=52112) ERROR 11-12 08:45:40 worker_base.py:464] ValueError: Model architectures ['Qwen2GotForCausalLM'] are not supported for now.

modules-in-worker:
  source: ludwig-ai/ludwig#3915
  codes: [missed-workers]
  says: ["transformers_modules"]
  log: |
    (dask:('map-3ad119a87f1f9eca9ea3cfc5d1963787', 0) pid=790622)   File "/home/user/miniconda3/lib/python3.11/site-packages/ray/_private/serialization.py", line 404, in deserialize_objects
    (dask:('map-3ad119a87f1f9eca9ea3cfc5d1963787', 0) pid=790622)     obj = self._deserialize_object(data, metadata, object_ref)
    ModuleNotFoundError: No module named 'transformers_modules'

resolver:
  source: abacusai/gh200-llm#13
  codes: [unmet-pin, not-installed]
  says: ["torch==2.5.1"]
  log: |
    vllm 0.7.3+cu126 requires depyf==0.18.0, which is not installed.
    vllm 0.7.3+cu126 requires ray[adag]==2.40.0, but you have ray 2.44.0 which is incompatible.
    vllm 0.7.3+cu126 requires torch==2.5.1, but you have torch 2.6.0a0+df5bbc09d1.nv24.12 which is incompatible.

no-entrypoints:
  source: microsoft/fara#29
  codes: [shadowed, wrong-build, mixed-files]
  says: ["vllm"]
  log: |2
      File "C:\Users\user\AppData\Local\Programs\Python\Python313\Scripts\vllm.exe\__main__.py", line 2, in <module>
        from vllm.entrypoints.cli.main import main
    ModuleNotFoundError: No module named 'vllm.entrypoints'

serving-messages:
  source: vllm-project/vllm-omni#1446
  codes: [drift]
  says: ["vllm 0.1"]
  log: |
    No module named 'vllm.entrypoints.anthropic.serving_messages'

openai-protocol:
  source: vllm-project/vllm#34405
  codes: [drift]
  says: ["vllm 0.15.0"]
  log: |
    (APIServer pid=78) INFO 02-12 07:30:43 [utils.py:325]  ▄▄ ▄█ █     █     █ ▀▄▀ █  version 0.15.0
    No module named 'vllm.entrypoints.openai.protocol'

colab-vllm:
  source: onlybooks/llm#45
  codes: [not-installed]
  says: ["vllm"]
  log: |
    [/tmp/ipykernel_32965/4248812640.py](https://localhost:8080/#) in <cell line: 0>()
          1 import torch
    ----> 2 from vllm import LLM, SamplingParams

    ModuleNotFoundError: No module named 'vllm'

head-mask:
  source: storyicon/comfyui_segment_anything#110
  codes: [drift]
  says: ["transformers 5.0"]
  log: |
    `AttributeError: 'BertModel' object has no attribute 'get_head_mask'`

forced-bos:
  source: kijai/ComfyUI-Florence2#199
  codes: [drift]
  says: ["transformers 5.0"]
  log: |
    AttributeError: 'Florence2LanguageConfig' object has no attribute 'forced_bos_token_id'

supports-sdpa:
  source: chflame163/ComfyUI_LayerStyle_Advance#146
  codes: [drift, version-skew]
  says: ["transformers"]
  log: |
    Error loading model or tokenizer: 'Florence2ForConditionalGeneration' object has no attribute '_supports_sdpa'

bert-positions:
  source: segment-any-text/wtpsplit#171
  codes: [drift, version-skew]
  says: ["transformers"]
  log: |
    TypeError: BertForTokenClassification.forward() takes from 1 to 7 positional arguments but 11 were given

tied-list:
  source: PrimeIntellect-ai/prime-rl#1998
  codes: [drift]
  says: ["_tied_weights_keys"]
  log: |
    File "transformers/modeling_utils.py", line 2489, in get_expanded_tied_weights_keys
    AttributeError: 'list' object has no attribute 'keys'

lightning-trainer:
  source: JonasSchult/Mask3D#188
  codes: [unexplained]
  log: |
    TypeError: Trainer.__init__() got an unexpected keyword argument 'weights_save_path'

tuning-mode:
  source: salesforce/CodeRL#61
  codes: [unexplained, unknown-name]
  log: |2
      File "H:\Anaconda\envs\CodeRL_A3\lib\site-packages\transformers\modeling_utils.py", line 1489, in from_pretrained
        model = cls(config, *model_args, **model_kwargs)
    TypeError: __init__() got an unexpected keyword argument 'tuning_mode'

cuda-amp:
  source: explosion/thinc#615
  codes: [drift, version-skew]
  says: ["thinc", "torch"]
  log: |
    .venv/lib/python3.6/site-packages/thinc/util.py:34: in <module>
        has_torch_amp = not torch.cuda.amp.common.amp_definitely_not_available()
    AttributeError: module 'torch.cuda' has no attribute 'amp'

torch-six:
  source: Azure-Samples/azure-ml-federated-learning#319
  codes: [drift, version-skew, unknown-name]
  says: ["torch 2.0"]
  log: |
    AttributeError: module 'torch' has no attribute '_six'

six-py3:
  source: tianzhi0549/FCOS#358
  codes: [drift, version-skew, unknown-name]
  says: ["torch 1."]
  log: |
    AttributeError: module 'torch._six' has no attribute 'PY3'

hash-tensor:
  source: Bing-su/adetailer#823
  codes: [drift, version-skew, unknown-name]
  says: ["came with torch 2.9"]
  log: |
    AttributeError: module 'torch' has no attribute 'hash_tensor'

omni-post-init:
  source: vllm-project/vllm-omni#1134
  codes: [drift, version-skew]
  says: ["vllm"]
  log: |
    TypeError: OmniModelConfig.__post_init__() takes 13 positional arguments but 14 were given

worker-extension:
  source: axolotl-ai-cloud/axolotl#2601
  codes: [drift]
  says: ["came with vllm 0.8"]
  log: |
    TypeError: EngineArgs.__init__() got an unexpected keyword argument 'worker_extension_cls'
