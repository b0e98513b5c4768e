# A fifth set, collected after doctor was mended on the fourth, and model-labelled in the same way.

guided-decoding:
  source: davanstrien/uv-scripts-for-ai#14
  codes: [drift]
  says: ["GuidedDecodingParams", "vllm 0.12"]
  log: |
    ImportError: cannot import name 'GuidedDecodingParams' from 'vllm.sampling_params'

params-location:
  source: QwenLM/Qwen3-Omni#108
  codes: [shadowed]
  says: ["folder"]
  log: |
    ImportError: cannot import name 'SamplingParams' from 'vllm' (unknown location)

llama-cache:
  source: hiyouga/LlamaFactory#2595
  codes: [drift, version-skew, unknown-name]
  says: ["came with transformers 4.36"]
  log: |
    cannot import name 'Cache' from 'transformers.models.llama.modeling_llama

llama4:
  source: huggingface/text-generation-inference#3149
  codes: [drift]
  says: ["came with transformers 4.51"]
  log: |
    ImportError: cannot import name 'Llama4ForConditionalGeneration' from 'transformers' (/usr/src/.venv/lib/python3.11/site-packages/transformers/__init__.py)

static-cache:
  source: intel/ipex-llm#11744
  codes: [drift]
  says: ["came with transformers 4.38"]
  log: |
    ImportError: cannot import name 'StaticCache' from 'transformers.cache_utils'

llama-config:
  source: horseee/LLM-Pruner#32
  codes: [drift]
  says: ["came with transformers 4.28"]
  log: |
    ImportError: cannot import name 'LlamaConfig' from 'transformers' (/home/user/.local/lib/python3.8/site-packages/transformers/__init__.py)

llama-capitals:
  source: 22-hours/cabrita#6
  codes: [unknown-name]
  says: ["LlamaForCausalLM"]
  log: |
    ImportError: cannot import name 'LLaMAForCausalLM' from 'transformers' (/usr/local/lib/python3.9/dist-packages/transformers/__init__.py)

encoder-decoder-cache:
  source: Beckschen/LLaVolta#5
  codes: [drift, version-skew]
  says: ["came with transformers 4.4"]
  log: |
    Cannot import name 'EncoderDecoderCache' from 'transformers'

attention-classes:
  source: OpenGVLab/InternVL#912
  codes: [drift]
  says: ["transformers 4.48"]
  log: |
    ImportError: cannot import name 'LLAMA_ATTENTION_CLASSES' from 'transformers.models.llama.modeling_llama'

register-fake:
  source: open-compass/VLMEvalKit#605
  codes: [drift]
  says: ["came with torch 2.4"]
  log: |
    RuntimeError: Failed to import transformers.models.auto.processing_auto because of the following error (look up to see its traceback):
    module 'torch.library' has no attribute 'register_fake'

custom-op:
  source: dusty-nv/jetson-containers#661
  codes: [drift]
  says: ["came with torch 2.4"]
  log: |
    `AttributeError: module 'torch.library' has no attribute 'custom_op'`

cache-ops:
  source: vllm-project/vllm#5448
  codes: [wrong-build, shadowed]
  says: ["compiled"]
  log: |
    AttributeError: '_OpNamespace' '_C_cache_ops' object has no attribute 'reshape_and_cache_flash'

torch-library:
  source: ethnhe/FFB6D#103
  codes: [drift]
  says: ["came with torch 1.12"]
  log: |
    AttributeError: module 'torch' has no attribute 'library

graph-pass:
  source: baidu/vLLM-Kunlun#386
  codes: [drift, version-skew]
  says: ["came with torch 2.6"]
  log: |
    ModuleNotFoundError: No module named 'torch._inductor.custom_graph_pass'

log-requests:
  source: vllm-project/vllm#23283
  codes: [drift]
  says: ["disable_log_requests", "0.10.1"]
  log: |
    TypeError: AsyncEngineArgs.__init__() got an unexpected keyword argument 'disable_log_requests'

generate-inputs:
  source: zai-org/GLM-4#33
  codes: [drift]
  says: ["came with vllm 0.4.3"]
  log: |
    AsyncLLMEngine.generate() got an unexpected keyword argument 'inputs'

prefix-caching:
  source: vllm-project/vllm#3249
  codes: [drift, version-skew]
  says: ["enable_prefix_caching", "older"]
  log: |
    File "/usr/local/lib/python3.10/dist-packages/vllm/entrypoints/llm.py", line 91, in __init__
        engine_args = EngineArgs(
    TypeError: EngineArgs.__init__() got an unexpected keyword argument 'enable_prefix_caching'

bos-token:
  source: RyanLiu112/compute-optimal-tts#13
  codes: [drift]
  says: ["transformers 4.47"]
  log: |
    AttributeError: 'LlamaTokenizerFast' object has no attribute '_bos_token'

pickled-tokenizer:
  source: jianchang512/ChatTTS-ui#262
  codes: [drift, version-skew]
  says: ["transformers"]
  log: |
    File "Python310\site-packages\transformers\tokenization_utils_base.py", line 1104, in __getattr__
        raise AttributeError(f"{self.__class__.__name__} has no attribute {key}")
    AttributeError: BertTokenizerFast has no attribute pad_token

no-vocabulary:
  source: coqui-ai/TTS#3005
  codes: [unexplained]
  log: |
    File ".../python3.10/site-packages/TTS/tts/layers/tortoise/tokenizer.py", line 24, in encode
        return self.tokenizer.encode(txt).ids
    AttributeError: 'NoneType' object has no attribute 'encode'

tokenizer-to:
  source: mheinzinger/ProstT5#17
  codes: [unexplained, unknown-name]
  log: |
    'T5Tokenizer' object has no attribute 'to'

codegen-encoder:
  source: salesforce/CodeGen#82
  codes: [drift, version-skew]
  says: ["transformers 4.34"]
  log: |
    File ".cache/huggingface/modules/transformers_modules/Salesforce/codegen25-7b-mono/29854f8cbe3e588ff7c8d1d15e605b5f12bca8a7/tokenization_codegen25.py", line 136, in __init__
        super().__init__(
    File "miniconda3/envs/scenario/lib/python3.8/site-packages/transformers/tokenization_utils.py", line 366, in __init__
    AttributeError: 'CodeGen25Tokenizer' object has no attribute 'encoder'
