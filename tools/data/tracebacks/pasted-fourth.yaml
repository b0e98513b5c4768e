# A fourth set, collected after doctor was mended on the third, and model-labelled in the same way.

own-vllm-file:
  source: vllm-project/vllm#475
  codes: [shadowed]
  says: ["vllm"]
  log: |
    cannot import name 'LLM' from 'vllm'

bitsandbytes-loader:
  source: unslothai/unsloth#2983
  codes: [drift]
  says: ["came with vllm 0.9.0"]
  log: |
    ModuleNotFoundError: No module named 'vllm.model_executor.model_loader.bitsandbytes_loader'

custom-pipelines:
  source: huggingface/transformers#36503
  codes: [mixed-files]
  says: ["transformers"]
  log: |
    Failed to import transformers.trainer because of the following error (look up to see its traceback): cannot import name 'add_model_info_to_custom_pipelines' from 'transformers.utils'

chunking:
  source: chrisgoringe/cg-training-tools#3
  codes: [drift]
  says: ["transformers 4.5", "pytorch_utils"]
  log: |
    ImportError: cannot import name 'apply_chunking_to_forward' from 'transformers.modeling_utils'

transformer-engine:
  source: huggingface/transformers#28275
  codes: [undefined-symbol]
  says: ["transformer_engine", "torch"]
  log: |
    RuntimeError: Failed to import transformers.modeling_utils because of the following error (look up to see its traceback):
    Failed to import transformers.generation.utils because of the following error (look up to see its traceback):
    /usr/local/lib/python3.8/dist-packages/transformer_engine_extensions.cpython-38-x86_64-linux-gnu.so: undefined symbol: _ZN3c106detail23torchInternalAssertFailEPKcS2_jS2_RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE

unpackaged-utils:
  source: huggingface/transformers#6754
  codes: [mixed-files]
  says: ["transformers"]
  log: |
    ~/.virtualenvs/transformers/lib/python3.7/site-packages/transformers/file_utils.py in <module>
    ---> 32 from .utils import logging
    ModuleNotFoundError: No module named 'transformers.utils'

shard-checkpoint:
  source: modelscope/ms-swift#3402
  codes: [drift]
  says: ["transformers 4.47"]
  log: |
    ImportError: cannot import name 'shard_checkpoint' from 'transformers.modeling_utils' (/root/miniforge3/envs/swift_3.x/lib/python3.10/site-packages/transformers/modeling_utils.py)

modeling-bert:
  source: clovaai/length-adaptive-transformer#4
  codes: [drift, version-skew, unknown-name]
  says: ["transformers 4.0"]
  log: |
    ModuleNotFoundError: No module named 'transformers.modeling_bert'

lightning-callback:
  source: huggingface/transformers#9602
  codes: [unexplained]
  log: |
    TypeError: on_init_end() got an unexpected keyword argument 'model'

evaluation-strategy:
  source: TW-NLP/ChineseErrorCorrector#31
  codes: [drift]
  says: ["eval_strategy"]
  log: |2
      File "/root/autodl-tmp/ChineseErrorCorrector/ChineseErrorCorrector/llm/train/train_lora.py", line 174, in train_model
        training_args = TrainingArguments(
    TypeError: TrainingArguments.__init__() got an unexpected keyword argument 'evaluation_strategy'

processing-class:
  source: virtualramblas/Domain-Specific-Small-Language-Models#3
  codes: [drift]
  says: ["came with transformers 4.46"]
  log: |
    TypeError: Trainer.init() got an unexpected keyword argument 'processing_class'

loss-only:
  source: patil-suraj/question_generation#55
  codes: [drift, version-skew]
  says: ["transformers"]
  log: |
    TypeError: __init__() got an unexpected keyword argument 'prediction_loss_only'

dispatch-batches:
  source: instructlab/instructlab#2542
  codes: [drift, version-skew]
  says: ["accelerate"]
  log: |
    TypeError: __init__() got an unexpected keyword argument 'dispatch_batches'

trainer-tokenizer:
  source: huggingface/trl#6168
  codes: [drift]
  says: ["transformers 5.0"]
  log: |2
      File ".../miniconda3/envs/agentic-frozenlake/lib/python3.10/site-packages/trl/trainer/sft_trainer.py", line 401, in __init__
        super().__init__(
    TypeError: Trainer.__init__() got an unexpected keyword argument 'tokenizer'

lightning-gpus:
  source: lavis-nlp/jerex#19
  codes: [unexplained]
  log: |
    TypeError: Trainer.__init__() got an unexpected keyword argument 'gpus'

cached-outputs:
  source: alibaba/ChatLearn#179
  codes: [drift, version-skew]
  says: ["vllm"]
  log: |
    【2024-12-13 15:37:21】(VLLMPolicyInference pid=13628, ip=10.0.0.1) File "/nfs/ChatLearn/chatlearn/models/vllm_module.py", line 672, in generate_vllm
    【2024-12-13 15:37:21】(VLLMPolicyInference pid=13628, ip=10.0.0.1) cached_outputs = self.cached_scheduler_outputs[virtual_engine]
    【2024-12-13 15:37:21】(VLLMPolicyInference pid=13628, ip=10.0.0.1) AttributeError: 'VLLMPolicyInference' object has no attribute 'cached_scheduler_outputs'

namespace-dtype:
  source: chatchat-space/Langchain-Chatchat#3503
  codes: [drift, version-skew]
  says: ["vllm"]
  log: |
    AttributeError: 'Namespace' object has no attribute 'kv_cache_dtype'

inner-engine:
  source: lm-sys/FastChat#3716
  codes: [drift]
  says: ["V0"]
  log: |
    AttributeError: 'AsyncLLM' object has no attribute 'engine'

resumed-ids:
  source: LMCache/LMCache#2069
  codes: [drift]
  says: ["came with vllm 0.11.1"]
  log: |
    AttributeError: 'CachedRequestData' object has no attribute 'resumed_req_ids'

engine-client:
  source: vllm-project/vllm#17434
  codes: [unexplained]
  log: |
    AttributeError: 'State' object has no attribute 'engine_client'

multi-step:
  source: torch-spyre/sendnn-inference#376
  codes: [drift]
  says: ["0.10.1"]
  log: |
    `AttributeError: 'SchedulerConfig' object has no attribute 'is_multi_step'`

no-distributed:
  source: pytorch/pytorch#90895
  codes: [wrong-build]
  says: ["distributed"]
  log: |2
      File "/Users/user/Dev/pytorch-cpu/torch/distributed/distributed_c10d.py", line 16, in <module>
        from torch._C._distributed_c10d import (
    ModuleNotFoundError: No module named 'torch._C._distributed_c10d'; 'torch._C' is not a package

device-mesh:
  source: fudoki-hku/FUDOKI#9
  codes: [drift]
  says: ["came with torch 2.2"]
  log: |
    ModuleNotFoundError: No module named 'torch.distributed.device_mesh'

gemma4-tokens:
  source: huggingface/transformers#45376
  codes: [drift]
  says: ["transformers 5", "older"]
  log: |
    File .../transformers/tokenization_utils_base.py:1181
        self.SPECIAL_TOKENS_ATTRIBUTES = self.SPECIAL_TOKENS_ATTRIBUTES + list(special_tokens.keys())
    AttributeError: 'list' object has no attribute 'keys'
