patchkit: 1
patches:
  llama-input-embeddings:
    moved: vllm.model_executor.models.llama:LlamaForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.llama:LlamaForCausalLM.embed_input_ids
    why: Renamed in every model.
  app-state-config:
    signature: vllm.entrypoints.openai.api_server:init_app_state
    old: (engine_client, vllm_config, state, args)
    old_call_if: args is not None and not isinstance(args, (tuple, list, set, frozenset))
    drop: [vllm_config]
    why: The configuration is read from the engine. A current call's fourth argument is a collection of tasks.
  serving-models-config:
    signature: vllm.entrypoints.openai.serving_models:OpenAIServingModels
    old: (engine_client, model_config, base_model_paths, *, lora_modules=None, prompt_adapters=None)
    drop: [model_config]
    why: The configuration is read from the engine.
  use-v1:
    add: vllm.envs:VLLM_USE_V1
    code: "True"
    why: V1 is the only engine.
  model-config-getter:
    add: vllm.v1.engine.llm_engine:LLMEngine.get_model_config
    code: |
      def get_model_config(self):
          return self.model_config
    why: &getter The getter gave way to the attribute.
  vllm-config-getter:
    add: vllm.v1.engine.llm_engine:LLMEngine.get_vllm_config
    code: |
      def get_vllm_config(self):
          return self.vllm_config
    why: *getter
  async-model-config-getter:
    add: vllm.v1.engine.async_llm:AsyncLLM.get_model_config
    code: |
      async def get_model_config(self):
          return self.model_config
    why: *getter
  async-vllm-config-getter:
    add: vllm.v1.engine.async_llm:AsyncLLM.get_vllm_config
    code: |
      async def get_vllm_config(self):
          return self.vllm_config
    why: *getter
  async-generate-options:
    signature: vllm.v1.engine.async_llm:AsyncLLM.generate
    when: vllm>=0.11.1
    old: |
      (self, prompt, sampling_params, request_id, lora_request=None, trace_headers=None, *, priority=0,
       data_parallel_rank=None, prompt_adapter_request=None)
    why: The options became keyword-only. What stood after trace_headers differs between releases, so it needs its name.
  unset-lora-bias:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., enable_lora_bias=False)
    why: Adapters can no longer have a bias, so the switch may only be off.
  rope-options:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., rope_scaling=None, rope_theta=None)
    to_new:
      hf_overrides: |
        (functools.partial(EngineArgs._override_rope, hf_overrides if callable(hf_overrides) or
                           isinstance(hf_overrides, dict) else None, rope_scaling, rope_theta)
         if rope_scaling or rope_theta is not None else hf_overrides)
    why: They were overrides of the model's configuration.
  rope-overrides:
    add: vllm.engine.arg_utils:EngineArgs._override_rope
    when: vllm>=0.11.1
    code: |
      @staticmethod
      def _override_rope(others, scaling, theta, config):
          if isinstance(others, dict):
              scaling = scaling or others.get("rope_scaling")
              theta = others.get("rope_theta") if theta is None else theta
              config.update({key: value for key, value in others.items() if key != "rope_scaling"})
          own = getattr(config, "rope_parameters", None) or {}
          if config.get_text_config() is not config or any(isinstance(each, dict) for each in own.values()):
              raise ValueError("rope_scaling and rope_theta are ambiguous for this model: use hf_overrides")
          if theta is not None:
              config.rope_theta = theta
          if own:
              kept = {key: own[key] for key in ("rope_theta", "partial_rotary_factor") if key in own}
              base = {} if theta is None else {"rope_theta": theta}
              config.rope_parameters = {**(scaling or own), **kept, **base}
          if scaling and (not own or "rope_scaling" in vars(config)):
              config.rope_scaling = config.rope_parameters if own else dict(scaling)
          return others(config) if callable(others) else config
    why: >
      Transformers 5 keeps the base and the scaling in one dictionary. An override by dictionary loses the model's base,
      or is ignored, so a function merges them. It has a name so that it can be pickled for the engine's process.
  compilation-level:
    add: vllm.config.compilation:CompilationLevel
    code: |
      class CompilationLevel:
          NO_COMPILATION, DYNAMO_AS_IS, DYNAMO_ONCE, PIECEWISE = range(4)
    why: &level It became CompilationMode, whose members have other names and the same numbers.
  compilation-level-export:
    add: vllm.config:CompilationLevel
    code: from vllm.config.compilation import CompilationLevel
    why: *level
  backend-enum:
    moved: vllm.platforms.interface:_Backend
    to: &backends vllm.attention.backends.registry:AttentionBackendEnum
    why: &backend-enum The enum was moved and renamed. It has no member for a backend that is gone.
  backend-enum-export: {moved: "vllm.platforms:_Backend", to: *backends, why: *backend-enum}
  backend-enum-of-selector: {moved: "vllm.attention.selector:_Backend", to: *backends, why: *backend-enum}
  backend-by-name:
    add: vllm.attention.selector:backend_name_to_enum
    when: vllm>=0.14
    code: |
      def backend_name_to_enum(backend_name):
          from vllm.v1.attention.backends.registry import AttentionBackendEnum

          return AttentionBackendEnum.__members__.get(backend_name)
    why: Indexing the enum raises for an unknown name, where this gave None.
  flashmla-supported:
    moved: vllm.attention.ops.flashmla:is_flashmla_supported
    to: &dense vllm.attention.ops.flashmla:is_flashmla_dense_supported
    why: &flashmla The sparse kernels got a test of their own. The old one asked for what the dense kernels need.
  flashmla-supported-of-backend:
    {moved: "vllm.v1.attention.backends.mla.flashmla:is_flashmla_supported", to: *dense, why: *flashmla}
  prefix-caching-metrics:
    moved: vllm.v1.core.kv_cache_utils:PrefixCachingMetrics
    to: vllm.v1.metrics.stats:CachingMetrics
    why: It was renamed when the multimodal cache came to use it too.
  utils-logger:
    moved: vllm.utils:logger
    to: vllm.logger:logger
    why: Plugins borrowed the module's logger. Records now bear the name of another of vLLM's.
  triton-experts-of-layer:
    moved: vllm.model_executor.layers.fused_moe.layer:TritonExperts
    to: vllm.model_executor.layers.fused_moe.fused_moe:TritonExperts
    why: The module only imported it.
  quark-mxfp4-scheme:
    moved: vllm.model_executor.layers.quantization.quark.schemes.quark_w4a4_mxfp4:QuarkW4A4MXFP4
    to: &quark-scheme vllm.model_executor.layers.quantization.quark.schemes.quark_ocp_mx:QuarkOCP_MX
    why: &quark It was renamed when it came to serve the other MX formats too.
  quark-mxfp4-scheme-of-config:
    {moved: "vllm.model_executor.layers.quantization.quark.quark:QuarkW4A4MXFP4", to: *quark-scheme, why: *quark}
  quark-mxfp4-experts:
    moved: vllm.model_executor.layers.quantization.quark.quark_moe:QuarkW4A4MXFp4MoEMethod
    to: vllm.model_executor.layers.quantization.quark.quark_moe:QuarkOCP_MX_MoEMethod
    why: *quark
  aiter-experts-enabled:
    add: vllm.model_executor.layers.fused_moe.rocm_aiter_fused_moe:is_rocm_aiter_moe_enabled
    code: |
      def is_rocm_aiter_moe_enabled():
          from vllm._aiter_ops import rocm_aiter_ops

          return bool(rocm_aiter_ops.is_fused_moe_enabled())
    why: &aiter AITER's operators and switches were gathered in one class.
  aiter-topk-softmax:
    moved: vllm.model_executor.layers.fused_moe.rocm_aiter_fused_moe:rocm_aiter_topk_softmax
    to: vllm._aiter_ops:rocm_aiter_ops.topk_softmax
    why: *aiter
  json-schema-from-tool:
    add: vllm.entrypoints.openai.protocol:ChatCompletionRequest._get_json_schema_from_tool
    when: has vllm.tool_parsers.utils:get_json_schema_from_tools
    code: |
      def _get_json_schema_from_tool(self):
          from vllm.tool_parsers.utils import get_json_schema_from_tools

          return get_json_schema_from_tools(self.tool_choice, self.tools)
    why: It became a function of the tool parsers.
  batch-of-prompts:
    add: vllm.inputs.parse:parse_and_batch_prompt
    code: |
      def parse_and_batch_prompt(prompt):
          def holds(items, kind):
              return isinstance(items, list) and isinstance(items[0], kind)

          if isinstance(prompt, list) and (not prompt or prompt[0] == []):
              raise ValueError("the batch is empty: give at least one prompt")
          batch = [prompt] if isinstance(prompt, str) or holds(prompt, int) else prompt
          if not (holds(batch, str) or (holds(batch, list) and holds(batch[0], int))):
              raise TypeError("a prompt is a text or a list of token ids, and a batch is a list of either")
          return [{"content": content, "is_tokens": isinstance(content, list)} for content in batch]
    why: Its successor, parse_raw_prompts, gave dictionaries with other keys.
  sampler-penalties:
    signature: vllm.v1.sample.sampler:Sampler.apply_penalties
    when: vllm>=0.12
    old: (logits, sampling_metadata)
    to_new: {output_token_ids: sampling_metadata.output_token_ids}
    why: The output so far became a parameter, so that draft tokens can be counted.
  sampler-allowed-tokens:
    add: vllm.v1.sample.sampler:Sampler.apply_allowed_token_ids
    code: |
      def apply_allowed_token_ids(self, logits, sampling_metadata):
          forbidden = sampling_metadata.allowed_token_ids_mask
          return logits if forbidden is None else logits.masked_fill_(forbidden, -torch.inf)
    why: &sampler-step It became a step of apply_logits_processors, which does not call an override of it.
  sampler-bad-words:
    add: vllm.v1.sample.sampler:Sampler.apply_bad_words
    code: |
      def apply_bad_words(self, logits, sampling_metadata):
          from vllm.v1.sample.ops import bad_words

          words = sampling_metadata.bad_words_token_ids or {}
          bad_words.apply_bad_words(logits, words, sampling_metadata.output_token_ids)
          return logits
    why: *sampler-step
  flashinfer-available:
    add: vllm.v1.sample.ops.topk_topp_sampler:is_flashinfer_available
    code: __import__("importlib.util").util.find_spec("flashinfer") is not None
    why: The sampler now imports FlashInfer only when it uses it.
  bind-kv-cache:
    add: vllm.utils:bind_kv_cache
    when: vllm>=0.11.1
    code: |
      def bind_kv_cache(ctx, kv_cache, shared_kv_cache_layers=None):
          from vllm.model_executor.models.utils import extract_layer_index

          if len(kv_cache) != 1:
              raise ValueError("virtual engines went with V0, so bind_kv_cache takes one list of caches")
          depths = {
              name: extract_layer_index(name)
              for name, layer in ctx.items()
              if getattr(layer, "attn_type", None) in ("decoder", "encoder_decoder")
              and layer.kv_sharing_target_layer_name is None
          }
          in_order = sorted(set(depths.values()))
          for name, depth in depths.items():
              cache = kv_cache[0][in_order.index(depth)]
              ctx[name].kv_cache = [cache] if isinstance(ctx[name].kv_cache, list) else cache
          for borrower, lender in (shared_kv_cache_layers or {}).items():
              ctx[borrower].kv_cache = ctx[lender].kv_cache
    why: >
      The function of this name in vllm.v1.worker.utils takes other arguments. Each layer gets its cache in the form
      that the installed release reads, which is now a tensor and no longer a list.
  poly-norm:
    add: vllm.model_executor.layers.layernorm:PolyNorm
    code: |
      class PolyNorm(torch.nn.Module):
          def __init__(self, eps=1e-6):
              super().__init__()
              self.variance_epsilon = eps
              self.weight = torch.nn.Parameter(torch.full((3,), 1 / 3))
              self.bias = torch.nn.Parameter(torch.zeros(1))

          def forward(self, x):
              total = self.bias
              for weight, exponent in zip(self.weight, (3, 2, 1)):
                  power = x.float() ** exponent
                  mean_square = power.square().mean(dim=-1, keepdim=True)
                  total = total + weight * power * torch.rsqrt(mean_square + self.variance_epsilon)
              return total.to(x.dtype)

          forward_native = forward_cuda = forward
    why: It went with its kernel and the one model that used it. This computes the same in plain torch.
  mamba-chunks:
    add: vllm.v1.attention.backends.mamba2_attn:_query_start_loc_to_chunk_indices_offsets
    code: &mamba-chunks |
      def _query_start_loc_to_chunk_indices_offsets(query_start_loc, chunk_size, total_seqlens):
          import torch

          starts = sorted({*range(0, total_seqlens, chunk_size), *query_start_loc[1:-1].tolist()})
          starts = torch.tensor(starts, dtype=torch.int32, device=query_start_loc.device)
          return starts // chunk_size, starts % chunk_size
    why: It cut the tokens wherever a chunk or a sequence begins. vLLM's own kernels now take other metadata.
  mamba-chunks-second-place:
    add: vllm.v1.attention.backends.mamba_attn:_query_start_loc_to_chunk_indices_offsets
    when: vllm>=0.11.1
    code: *mamba-chunks
    why: An earlier spelling of the name that `mamba-chunks` restores.
  mamba-metadata-module:
    add: vllm.model_executor.layers.mamba.mamba2_metadata
    when: vllm>=0.11.1
    code: '"""Only the helper for chunks is left of this module."""'
    why: The next entry needs its module.
  mamba-chunks-first-place:
    add: vllm.model_executor.layers.mamba.mamba2_metadata:_query_start_loc_to_chunk_indices_offsets
    when: vllm>=0.11.1
    code: *mamba-chunks
    why: An earlier spelling of the name that `mamba-chunks` restores.
  mistral-request:
    add: vllm.transformers_utils.tokenizers.mistral:make_mistral_chat_completion_request
    code: |
      def make_mistral_chat_completion_request(messages, tools=None):
          import copy
          import itertools

          from mistral_common.protocol.instruct.request import ChatCompletionRequest as Request

          def with_texts_joined(parts):
              joined = []
              for is_text, run in itertools.groupby(parts, lambda part: part.get("type") == "text"):
                  joined += [{"type": "text", "text": "\n\n".join(part["text"] for part in run)}] if is_text else run
              return joined[0]["text"] if [part.get("type") for part in joined] == ["text"] else joined

          messages, tools = copy.deepcopy((messages, tools))
          for message in messages:
              message.pop("reasoning_content", None)
              if message["role"] in ("assistant", "tool") and isinstance(message.get("content"), list):
                  message["content"] = with_texts_joined(message["content"])
          if messages[-1]["role"] == "assistant":
              messages[-1]["prefix"] = True
          for tool in tools or ():
              if tool["type"] == "function":
                  given = {key: value for key, value in tool["function"].items() if value is not None}
                  tool["function"] = {"description": "", "parameters": {}} | given
          return Request(messages=messages, tools=tools)
    why: The tokenizer now leaves the making of the request to transformers.
  finished-count:
    signature: vllm.distributed.kv_transfer.kv_connector.utils:KVOutputAggregator
    old: (world_size)
    to_new: {expected_finished_count: world_size}
    why: Renamed, since a connector may now expect fewer workers than there are.
  store-boolean:
    add: vllm.utils:StoreBoolean
    code: |
      class StoreBoolean(__import__("argparse").Action):
          def __call__(self, parser, namespace, values, option_string=None):
              if values.lower() not in ("true", "false"):
                  raise ValueError(f"{option_string} takes true or false, and not {values}")
              setattr(namespace, self.dest, values.lower() == "true")
    why: vLLM's own switches now take no value. The parsers of old programs use it.
  # The same rename in the other models that define these methods.
  apertus-ApertusForCausalLM-input:
    moved: vllm.model_executor.models.apertus:ApertusForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.apertus:ApertusForCausalLM.embed_input_ids
  apertus-ApertusModel-input:
    moved: vllm.model_executor.models.apertus:ApertusModel.get_input_embeddings
    to: vllm.model_executor.models.apertus:ApertusModel.embed_input_ids
  arcee-ArceeForCausalLM-input:
    moved: vllm.model_executor.models.arcee:ArceeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.arcee:ArceeForCausalLM.embed_input_ids
  arcee-ArceeModel-input:
    moved: vllm.model_executor.models.arcee:ArceeModel.get_input_embeddings
    to: vllm.model_executor.models.arcee:ArceeModel.embed_input_ids
  arctic-ArcticForCausalLM-input:
    moved: vllm.model_executor.models.arctic:ArcticForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.arctic:ArcticForCausalLM.embed_input_ids
  arctic-ArcticModel-input:
    moved: vllm.model_executor.models.arctic:ArcticModel.get_input_embeddings
    to: vllm.model_executor.models.arctic:ArcticModel.embed_input_ids
  baichuan-BaiChuanBaseForCausalLM-input:
    moved: vllm.model_executor.models.baichuan:BaiChuanBaseForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.baichuan:BaiChuanBaseForCausalLM.embed_input_ids
  baichuan-BaiChuanModel-input:
    moved: vllm.model_executor.models.baichuan:BaiChuanModel.get_input_embeddings
    to: vllm.model_executor.models.baichuan:BaiChuanModel.embed_input_ids
  bailing_moe-BailingMoeForCausalLM-input:
    moved: vllm.model_executor.models.bailing_moe:BailingMoeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.bailing_moe:BailingMoeForCausalLM.embed_input_ids
  bailing_moe-BailingMoeModel-input:
    moved: vllm.model_executor.models.bailing_moe:BailingMoeModel.get_input_embeddings
    to: vllm.model_executor.models.bailing_moe:BailingMoeModel.embed_input_ids
  bamba-BambaForCausalLM-input:
    moved: vllm.model_executor.models.bamba:BambaForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.bamba:BambaForCausalLM.embed_input_ids
  bamba-BambaModel-input:
    moved: vllm.model_executor.models.bamba:BambaModel.get_input_embeddings
    to: vllm.model_executor.models.bamba:BambaModel.embed_input_ids
  bloom-BloomForCausalLM-input:
    moved: vllm.model_executor.models.bloom:BloomForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.bloom:BloomForCausalLM.embed_input_ids
  bloom-BloomModel-input:
    moved: vllm.model_executor.models.bloom:BloomModel.get_input_embeddings
    to: vllm.model_executor.models.bloom:BloomModel.embed_input_ids
  chameleon-ChameleonForConditionalGeneration-multimodal:
    moved: vllm.model_executor.models.chameleon:ChameleonForConditionalGeneration.get_multimodal_embeddings
    to: vllm.model_executor.models.chameleon:ChameleonForConditionalGeneration.embed_multimodal
  chameleon-ChameleonModel-input:
    moved: vllm.model_executor.models.chameleon:ChameleonModel.get_input_embeddings
    to: vllm.model_executor.models.chameleon:ChameleonModel.embed_input_ids
  chatglm-ChatGLMModel-input:
    moved: vllm.model_executor.models.chatglm:ChatGLMModel.get_input_embeddings
    to: vllm.model_executor.models.chatglm:ChatGLMModel.embed_input_ids
  commandr-CohereForCausalLM-input:
    moved: vllm.model_executor.models.commandr:CohereForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.commandr:CohereForCausalLM.embed_input_ids
  commandr-CohereModel-input:
    moved: vllm.model_executor.models.commandr:CohereModel.get_input_embeddings
    to: vllm.model_executor.models.commandr:CohereModel.embed_input_ids
  dbrx-DbrxForCausalLM-input:
    moved: vllm.model_executor.models.dbrx:DbrxForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.dbrx:DbrxForCausalLM.embed_input_ids
  dbrx-DbrxModel-input:
    moved: vllm.model_executor.models.dbrx:DbrxModel.get_input_embeddings
    to: vllm.model_executor.models.dbrx:DbrxModel.embed_input_ids
  deepseek_v2-DeepseekV2ForCausalLM-input:
    moved: vllm.model_executor.models.deepseek_v2:DeepseekV2ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.deepseek_v2:DeepseekV2ForCausalLM.embed_input_ids
  deepseek_v2-DeepseekV2Model-input:
    moved: vllm.model_executor.models.deepseek_v2:DeepseekV2Model.get_input_embeddings
    to: vllm.model_executor.models.deepseek_v2:DeepseekV2Model.embed_input_ids
  dots1-Dots1ForCausalLM-input:
    moved: vllm.model_executor.models.dots1:Dots1ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.dots1:Dots1ForCausalLM.embed_input_ids
  dots1-Dots1Model-input:
    moved: vllm.model_executor.models.dots1:Dots1Model.get_input_embeddings
    to: vllm.model_executor.models.dots1:Dots1Model.embed_input_ids
  ernie45_moe-Ernie4_5_MoeForCausalLM-input:
    moved: vllm.model_executor.models.ernie45_moe:Ernie4_5_MoeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.ernie45_moe:Ernie4_5_MoeForCausalLM.embed_input_ids
  ernie45_moe-Ernie4_5_MoeModel-input:
    moved: vllm.model_executor.models.ernie45_moe:Ernie4_5_MoeModel.get_input_embeddings
    to: vllm.model_executor.models.ernie45_moe:Ernie4_5_MoeModel.embed_input_ids
  ernie45_vl-Ernie4_5_VLMoeForConditionalGeneration-input:
    moved: vllm.model_executor.models.ernie45_vl:Ernie4_5_VLMoeForConditionalGeneration.get_input_embeddings
    to: vllm.model_executor.models.ernie45_vl:Ernie4_5_VLMoeForConditionalGeneration.embed_input_ids
  ernie45_vl_moe-Ernie4_5_VLMoeForCausalLM-input:
    moved: vllm.model_executor.models.ernie45_vl_moe:Ernie4_5_VLMoeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.ernie45_vl_moe:Ernie4_5_VLMoeForCausalLM.embed_input_ids
  ernie45_vl_moe-Ernie4_5_VLMoeModel-input:
    moved: vllm.model_executor.models.ernie45_vl_moe:Ernie4_5_VLMoeModel.get_input_embeddings
    to: vllm.model_executor.models.ernie45_vl_moe:Ernie4_5_VLMoeModel.embed_input_ids
  exaone4-Exaone4ForCausalLM-input:
    moved: vllm.model_executor.models.exaone4:Exaone4ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.exaone4:Exaone4ForCausalLM.embed_input_ids
  exaone4-Exaone4Model-input:
    moved: vllm.model_executor.models.exaone4:Exaone4Model.get_input_embeddings
    to: vllm.model_executor.models.exaone4:Exaone4Model.embed_input_ids
  exaone-ExaoneForCausalLM-input:
    moved: vllm.model_executor.models.exaone:ExaoneForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.exaone:ExaoneForCausalLM.embed_input_ids
  exaone-ExaoneModel-input:
    moved: vllm.model_executor.models.exaone:ExaoneModel.get_input_embeddings
    to: vllm.model_executor.models.exaone:ExaoneModel.embed_input_ids
  falcon-FalconForCausalLM-input:
    moved: vllm.model_executor.models.falcon:FalconForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.falcon:FalconForCausalLM.embed_input_ids
  falcon-FalconModel-input:
    moved: vllm.model_executor.models.falcon:FalconModel.get_input_embeddings
    to: vllm.model_executor.models.falcon:FalconModel.embed_input_ids
  falcon_h1-FalconH1ForCausalLM-input:
    moved: vllm.model_executor.models.falcon_h1:FalconH1ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.falcon_h1:FalconH1ForCausalLM.embed_input_ids
  falcon_h1-FalconH1Model-input:
    moved: vllm.model_executor.models.falcon_h1:FalconH1Model.get_input_embeddings
    to: vllm.model_executor.models.falcon_h1:FalconH1Model.embed_input_ids
  gemma2-Gemma2ForCausalLM-input:
    moved: vllm.model_executor.models.gemma2:Gemma2ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.gemma2:Gemma2ForCausalLM.embed_input_ids
  gemma2-Gemma2Model-input:
    moved: vllm.model_executor.models.gemma2:Gemma2Model.get_input_embeddings
    to: vllm.model_executor.models.gemma2:Gemma2Model.embed_input_ids
  gemma3-Gemma3ForCausalLM-input:
    moved: vllm.model_executor.models.gemma3:Gemma3ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.gemma3:Gemma3ForCausalLM.embed_input_ids
  gemma3n-Gemma3nForCausalLM-input:
    moved: vllm.model_executor.models.gemma3n:Gemma3nForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.gemma3n:Gemma3nForCausalLM.embed_input_ids
  gemma3n-Gemma3nTextModel-input:
    moved: vllm.model_executor.models.gemma3n:Gemma3nTextModel.get_input_embeddings
    to: vllm.model_executor.models.gemma3n:Gemma3nTextModel.embed_input_ids
  gemma3n_mm-Gemma3nForConditionalGeneration-input:
    moved: vllm.model_executor.models.gemma3n_mm:Gemma3nForConditionalGeneration.get_input_embeddings
    to: vllm.model_executor.models.gemma3n_mm:Gemma3nForConditionalGeneration.embed_input_ids
  gemma-GemmaForCausalLM-input:
    moved: vllm.model_executor.models.gemma:GemmaForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.gemma:GemmaForCausalLM.embed_input_ids
  gemma-GemmaModel-input:
    moved: vllm.model_executor.models.gemma:GemmaModel.get_input_embeddings
    to: vllm.model_executor.models.gemma:GemmaModel.embed_input_ids
  glm4-Glm4ForCausalLM-input:
    moved: vllm.model_executor.models.glm4:Glm4ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.glm4:Glm4ForCausalLM.embed_input_ids
  glm4_moe-Glm4MoeForCausalLM-input:
    moved: vllm.model_executor.models.glm4_moe:Glm4MoeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.glm4_moe:Glm4MoeForCausalLM.embed_input_ids
  glm4_moe-Glm4MoeModel-input:
    moved: vllm.model_executor.models.glm4_moe:Glm4MoeModel.get_input_embeddings
    to: vllm.model_executor.models.glm4_moe:Glm4MoeModel.embed_input_ids
  gpt2-GPT2LMHeadModel-input:
    moved: vllm.model_executor.models.gpt2:GPT2LMHeadModel.get_input_embeddings
    to: vllm.model_executor.models.gpt2:GPT2LMHeadModel.embed_input_ids
  gpt2-GPT2Model-input:
    moved: vllm.model_executor.models.gpt2:GPT2Model.get_input_embeddings
    to: vllm.model_executor.models.gpt2:GPT2Model.embed_input_ids
  gpt_bigcode-GPTBigCodeForCausalLM-input:
    moved: vllm.model_executor.models.gpt_bigcode:GPTBigCodeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.gpt_bigcode:GPTBigCodeForCausalLM.embed_input_ids
  gpt_bigcode-GPTBigCodeModel-input:
    moved: vllm.model_executor.models.gpt_bigcode:GPTBigCodeModel.get_input_embeddings
    to: vllm.model_executor.models.gpt_bigcode:GPTBigCodeModel.embed_input_ids
  gpt_j-GPTJForCausalLM-input:
    moved: vllm.model_executor.models.gpt_j:GPTJForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.gpt_j:GPTJForCausalLM.embed_input_ids
  gpt_j-GPTJModel-input:
    moved: vllm.model_executor.models.gpt_j:GPTJModel.get_input_embeddings
    to: vllm.model_executor.models.gpt_j:GPTJModel.embed_input_ids
  gpt_neox-GPTNeoXForCausalLM-input:
    moved: vllm.model_executor.models.gpt_neox:GPTNeoXForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.gpt_neox:GPTNeoXForCausalLM.embed_input_ids
  gpt_neox-GPTNeoXModel-input:
    moved: vllm.model_executor.models.gpt_neox:GPTNeoXModel.get_input_embeddings
    to: vllm.model_executor.models.gpt_neox:GPTNeoXModel.embed_input_ids
  gpt_oss-GptOssForCausalLM-input:
    moved: vllm.model_executor.models.gpt_oss:GptOssForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.gpt_oss:GptOssForCausalLM.embed_input_ids
  gpt_oss-GptOssModel-input:
    moved: vllm.model_executor.models.gpt_oss:GptOssModel.get_input_embeddings
    to: vllm.model_executor.models.gpt_oss:GptOssModel.embed_input_ids
  granite-GraniteForCausalLM-input:
    moved: vllm.model_executor.models.granite:GraniteForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.granite:GraniteForCausalLM.embed_input_ids
  granite-GraniteModel-input:
    moved: vllm.model_executor.models.granite:GraniteModel.get_input_embeddings
    to: vllm.model_executor.models.granite:GraniteModel.embed_input_ids
  granite_speech-GraniteSpeechForConditionalGeneration-input:
    moved: vllm.model_executor.models.granite_speech:GraniteSpeechForConditionalGeneration.get_input_embeddings
    to: vllm.model_executor.models.granite_speech:GraniteSpeechForConditionalGeneration.embed_input_ids
  granitemoe-GraniteMoeForCausalLM-input:
    moved: vllm.model_executor.models.granitemoe:GraniteMoeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.granitemoe:GraniteMoeForCausalLM.embed_input_ids
  granitemoe-GraniteMoeModel-input:
    moved: vllm.model_executor.models.granitemoe:GraniteMoeModel.get_input_embeddings
    to: vllm.model_executor.models.granitemoe:GraniteMoeModel.embed_input_ids
  granitemoehybrid-GraniteMoeHybridForCausalLM-input:
    moved: vllm.model_executor.models.granitemoehybrid:GraniteMoeHybridForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.granitemoehybrid:GraniteMoeHybridForCausalLM.embed_input_ids
  granitemoehybrid-GraniteMoeHybridModel-input:
    moved: vllm.model_executor.models.granitemoehybrid:GraniteMoeHybridModel.get_input_embeddings
    to: vllm.model_executor.models.granitemoehybrid:GraniteMoeHybridModel.embed_input_ids
  granitemoeshared-GraniteMoeSharedForCausalLM-input:
    moved: vllm.model_executor.models.granitemoeshared:GraniteMoeSharedForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.granitemoeshared:GraniteMoeSharedForCausalLM.embed_input_ids
  granitemoeshared-GraniteMoeSharedModel-input:
    moved: vllm.model_executor.models.granitemoeshared:GraniteMoeSharedModel.get_input_embeddings
    to: vllm.model_executor.models.granitemoeshared:GraniteMoeSharedModel.embed_input_ids
  grok1-Grok1ForCausalLM-input:
    moved: vllm.model_executor.models.grok1:Grok1ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.grok1:Grok1ForCausalLM.embed_input_ids
  hunyuan_v1-HunYuanModel-input:
    moved: vllm.model_executor.models.hunyuan_v1:HunYuanModel.get_input_embeddings
    to: vllm.model_executor.models.hunyuan_v1:HunYuanModel.embed_input_ids
  idefics3-Idefics3Model-input:
    moved: vllm.model_executor.models.idefics3:Idefics3Model.get_input_embeddings
    to: vllm.model_executor.models.idefics3:Idefics3Model.embed_input_ids
  interfaces-SupportsMultiModal-input:
    moved: vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings
    to: vllm.model_executor.models.interfaces:SupportsMultiModal.embed_input_ids
  interfaces-SupportsMultiModal-multimodal:
    moved: vllm.model_executor.models.interfaces:SupportsMultiModal.get_multimodal_embeddings
    to: vllm.model_executor.models.interfaces:SupportsMultiModal.embed_multimodal
  internlm2-InternLM2ForCausalLM-input:
    moved: vllm.model_executor.models.internlm2:InternLM2ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.internlm2:InternLM2ForCausalLM.embed_input_ids
  internlm2-InternLM2Model-input:
    moved: vllm.model_executor.models.internlm2:InternLM2Model.get_input_embeddings
    to: vllm.model_executor.models.internlm2:InternLM2Model.embed_input_ids
  interns1-InternS1ForConditionalGeneration-input:
    moved: vllm.model_executor.models.interns1:InternS1ForConditionalGeneration.get_input_embeddings
    to: vllm.model_executor.models.interns1:InternS1ForConditionalGeneration.embed_input_ids
  interns1-InternS1ForConditionalGeneration-multimodal:
    moved: vllm.model_executor.models.interns1:InternS1ForConditionalGeneration.get_multimodal_embeddings
    to: vllm.model_executor.models.interns1:InternS1ForConditionalGeneration.embed_multimodal
  internvl-InternVLChatModel-input:
    moved: vllm.model_executor.models.internvl:InternVLChatModel.get_input_embeddings
    to: vllm.model_executor.models.internvl:InternVLChatModel.embed_input_ids
  internvl-InternVLChatModel-multimodal:
    moved: vllm.model_executor.models.internvl:InternVLChatModel.get_multimodal_embeddings
    to: vllm.model_executor.models.internvl:InternVLChatModel.embed_multimodal
  jais-JAISLMHeadModel-input:
    moved: vllm.model_executor.models.jais:JAISLMHeadModel.get_input_embeddings
    to: vllm.model_executor.models.jais:JAISLMHeadModel.embed_input_ids
  jais-JAISModel-input:
    moved: vllm.model_executor.models.jais:JAISModel.get_input_embeddings
    to: vllm.model_executor.models.jais:JAISModel.embed_input_ids
  jamba-JambaForCausalLM-input:
    moved: vllm.model_executor.models.jamba:JambaForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.jamba:JambaForCausalLM.embed_input_ids
  jamba-JambaModel-input:
    moved: vllm.model_executor.models.jamba:JambaModel.get_input_embeddings
    to: vllm.model_executor.models.jamba:JambaModel.embed_input_ids
  lfm2-Lfm2Model-input:
    moved: vllm.model_executor.models.lfm2:Lfm2Model.get_input_embeddings
    to: vllm.model_executor.models.lfm2:Lfm2Model.embed_input_ids
  llama4_eagle-LlamaModel-input:
    moved: vllm.model_executor.models.llama4_eagle:LlamaModel.get_input_embeddings
    to: vllm.model_executor.models.llama4_eagle:LlamaModel.embed_input_ids
  llama-LlamaModel-input:
    moved: vllm.model_executor.models.llama:LlamaModel.get_input_embeddings
    to: vllm.model_executor.models.llama:LlamaModel.embed_input_ids
  llava_next-LlavaNextForConditionalGeneration-input:
    moved: vllm.model_executor.models.llava_next:LlavaNextForConditionalGeneration.get_input_embeddings
    to: vllm.model_executor.models.llava_next:LlavaNextForConditionalGeneration.embed_input_ids
  longcat_flash-FlashModel-input:
    moved: vllm.model_executor.models.longcat_flash:FlashModel.get_input_embeddings
    to: vllm.model_executor.models.longcat_flash:FlashModel.embed_input_ids
  longcat_flash-LongcatFlashForCausalLM-input:
    moved: vllm.model_executor.models.longcat_flash:LongcatFlashForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.longcat_flash:LongcatFlashForCausalLM.embed_input_ids
  mamba2-Mamba2ForCausalLM-input:
    moved: vllm.model_executor.models.mamba2:Mamba2ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.mamba2:Mamba2ForCausalLM.embed_input_ids
  mamba2-Mamba2Model-input:
    moved: vllm.model_executor.models.mamba2:Mamba2Model.get_input_embeddings
    to: vllm.model_executor.models.mamba2:Mamba2Model.embed_input_ids
  mamba-MambaForCausalLM-input:
    moved: vllm.model_executor.models.mamba:MambaForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.mamba:MambaForCausalLM.embed_input_ids
  mamba-MambaModel-input:
    moved: vllm.model_executor.models.mamba:MambaModel.get_input_embeddings
    to: vllm.model_executor.models.mamba:MambaModel.embed_input_ids
  minicpm-MiniCPMForCausalLM-input:
    moved: vllm.model_executor.models.minicpm:MiniCPMForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.minicpm:MiniCPMForCausalLM.embed_input_ids
  minicpm_eagle-EagleMiniCPMForCausalLM-input:
    moved: vllm.model_executor.models.minicpm_eagle:EagleMiniCPMForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.minicpm_eagle:EagleMiniCPMForCausalLM.embed_input_ids
  minimax_text_01-MiniMaxText01ForCausalLM-input:
    moved: vllm.model_executor.models.minimax_text_01:MiniMaxText01ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.minimax_text_01:MiniMaxText01ForCausalLM.embed_input_ids
  minimax_text_01-MiniMaxText01Model-input:
    moved: vllm.model_executor.models.minimax_text_01:MiniMaxText01Model.get_input_embeddings
    to: vllm.model_executor.models.minimax_text_01:MiniMaxText01Model.embed_input_ids
  mixtral-MixtralForCausalLM-input:
    moved: vllm.model_executor.models.mixtral:MixtralForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.mixtral:MixtralForCausalLM.embed_input_ids
  mixtral-MixtralModel-input:
    moved: vllm.model_executor.models.mixtral:MixtralModel.get_input_embeddings
    to: vllm.model_executor.models.mixtral:MixtralModel.embed_input_ids
  molmo-MolmoModel-input:
    moved: vllm.model_executor.models.molmo:MolmoModel.get_input_embeddings
    to: vllm.model_executor.models.molmo:MolmoModel.embed_input_ids
  mpt-MPTForCausalLM-input:
    moved: vllm.model_executor.models.mpt:MPTForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.mpt:MPTForCausalLM.embed_input_ids
  mpt-MPTModel-input:
    moved: vllm.model_executor.models.mpt:MPTModel.get_input_embeddings
    to: vllm.model_executor.models.mpt:MPTModel.embed_input_ids
  nano_nemotron_vl-NemotronH_Nano_VL_V2-multimodal:
    moved: vllm.model_executor.models.nano_nemotron_vl:NemotronH_Nano_VL_V2.get_multimodal_embeddings
    to: vllm.model_executor.models.nano_nemotron_vl:NemotronH_Nano_VL_V2.embed_multimodal
  nemotron-NemotronForCausalLM-input:
    moved: vllm.model_executor.models.nemotron:NemotronForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.nemotron:NemotronForCausalLM.embed_input_ids
  nemotron-NemotronModel-input:
    moved: vllm.model_executor.models.nemotron:NemotronModel.get_input_embeddings
    to: vllm.model_executor.models.nemotron:NemotronModel.embed_input_ids
  nemotron_h-NemotronHForCausalLM-input:
    moved: vllm.model_executor.models.nemotron_h:NemotronHForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.nemotron_h:NemotronHForCausalLM.embed_input_ids
  nemotron_h-NemotronHModel-input:
    moved: vllm.model_executor.models.nemotron_h:NemotronHModel.get_input_embeddings
    to: vllm.model_executor.models.nemotron_h:NemotronHModel.embed_input_ids
  nemotron_nas-DeciLMForCausalLM-input:
    moved: vllm.model_executor.models.nemotron_nas:DeciLMForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.nemotron_nas:DeciLMForCausalLM.embed_input_ids
  nemotron_nas-DeciModel-input:
    moved: vllm.model_executor.models.nemotron_nas:DeciModel.get_input_embeddings
    to: vllm.model_executor.models.nemotron_nas:DeciModel.embed_input_ids
  nemotron_vl-LlamaNemotronVLChatModel-input:
    moved: vllm.model_executor.models.nemotron_vl:LlamaNemotronVLChatModel.get_input_embeddings
    to: vllm.model_executor.models.nemotron_vl:LlamaNemotronVLChatModel.embed_input_ids
  nemotron_vl-LlamaNemotronVLChatModel-multimodal:
    moved: vllm.model_executor.models.nemotron_vl:LlamaNemotronVLChatModel.get_multimodal_embeddings
    to: vllm.model_executor.models.nemotron_vl:LlamaNemotronVLChatModel.embed_multimodal
  olmo-OlmoForCausalLM-input:
    moved: vllm.model_executor.models.olmo:OlmoForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.olmo:OlmoForCausalLM.embed_input_ids
  olmo-OlmoModel-input:
    moved: vllm.model_executor.models.olmo:OlmoModel.get_input_embeddings
    to: vllm.model_executor.models.olmo:OlmoModel.embed_input_ids
  olmoe-OlmoeForCausalLM-input:
    moved: vllm.model_executor.models.olmoe:OlmoeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.olmoe:OlmoeForCausalLM.embed_input_ids
  olmoe-OlmoeModel-input:
    moved: vllm.model_executor.models.olmoe:OlmoeModel.get_input_embeddings
    to: vllm.model_executor.models.olmoe:OlmoeModel.embed_input_ids
  opt-OPTDecoder-input:
    moved: vllm.model_executor.models.opt:OPTDecoder.get_input_embeddings
    to: vllm.model_executor.models.opt:OPTDecoder.embed_input_ids
  opt-OPTForCausalLM-input:
    moved: vllm.model_executor.models.opt:OPTForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.opt:OPTForCausalLM.embed_input_ids
  opt-OPTModel-input:
    moved: vllm.model_executor.models.opt:OPTModel.get_input_embeddings
    to: vllm.model_executor.models.opt:OPTModel.embed_input_ids
  orion-OrionForCausalLM-input:
    moved: vllm.model_executor.models.orion:OrionForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.orion:OrionForCausalLM.embed_input_ids
  orion-OrionModel-input:
    moved: vllm.model_executor.models.orion:OrionModel.get_input_embeddings
    to: vllm.model_executor.models.orion:OrionModel.embed_input_ids
  ovis2_5-Ovis2_5-multimodal:
    moved: vllm.model_executor.models.ovis2_5:Ovis2_5.get_multimodal_embeddings
    to: vllm.model_executor.models.ovis2_5:Ovis2_5.embed_multimodal
  persimmon-PersimmonForCausalLM-input:
    moved: vllm.model_executor.models.persimmon:PersimmonForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.persimmon:PersimmonForCausalLM.embed_input_ids
  persimmon-PersimmonModel-input:
    moved: vllm.model_executor.models.persimmon:PersimmonModel.get_input_embeddings
    to: vllm.model_executor.models.persimmon:PersimmonModel.embed_input_ids
  phi3v-Phi3VForCausalLM-input:
    moved: vllm.model_executor.models.phi3v:Phi3VForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.phi3v:Phi3VForCausalLM.embed_input_ids
  phi-PhiForCausalLM-input:
    moved: vllm.model_executor.models.phi:PhiForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.phi:PhiForCausalLM.embed_input_ids
  phi-PhiModel-input:
    moved: vllm.model_executor.models.phi:PhiModel.get_input_embeddings
    to: vllm.model_executor.models.phi:PhiModel.embed_input_ids
  phimoe-PhiMoEForCausalLM-input:
    moved: vllm.model_executor.models.phimoe:PhiMoEForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.phimoe:PhiMoEForCausalLM.embed_input_ids
  phimoe-PhiMoEModel-input:
    moved: vllm.model_executor.models.phimoe:PhiMoEModel.get_input_embeddings
    to: vllm.model_executor.models.phimoe:PhiMoEModel.embed_input_ids
  plamo2-Plamo2ForCausalLM-input:
    moved: vllm.model_executor.models.plamo2:Plamo2ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.plamo2:Plamo2ForCausalLM.embed_input_ids
  plamo2-Plamo2Model-input:
    moved: vllm.model_executor.models.plamo2:Plamo2Model.get_input_embeddings
    to: vllm.model_executor.models.plamo2:Plamo2Model.embed_input_ids
  qwen2-Qwen2ForCausalLM-input:
    moved: vllm.model_executor.models.qwen2:Qwen2ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.qwen2:Qwen2ForCausalLM.embed_input_ids
  qwen2-Qwen2Model-input:
    moved: vllm.model_executor.models.qwen2:Qwen2Model.get_input_embeddings
    to: vllm.model_executor.models.qwen2:Qwen2Model.embed_input_ids
  qwen2_5_omni_thinker-Qwen2_5OmniThinkerForConditionalGeneration-input:
    moved: vllm.model_executor.models.qwen2_5_omni_thinker:Qwen2_5OmniThinkerForConditionalGeneration.get_input_embeddings
    to: vllm.model_executor.models.qwen2_5_omni_thinker:Qwen2_5OmniThinkerForConditionalGeneration.embed_input_ids
  qwen2_5_vl-Qwen2_5_VLForConditionalGeneration-multimodal:
    moved: vllm.model_executor.models.qwen2_5_vl:Qwen2_5_VLForConditionalGeneration.get_multimodal_embeddings
    to: vllm.model_executor.models.qwen2_5_vl:Qwen2_5_VLForConditionalGeneration.embed_multimodal
  qwen2_moe-Qwen2MoeForCausalLM-input:
    moved: vllm.model_executor.models.qwen2_moe:Qwen2MoeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.qwen2_moe:Qwen2MoeForCausalLM.embed_input_ids
  qwen2_moe-Qwen2MoeModel-input:
    moved: vllm.model_executor.models.qwen2_moe:Qwen2MoeModel.get_input_embeddings
    to: vllm.model_executor.models.qwen2_moe:Qwen2MoeModel.embed_input_ids
  qwen2_rm-Qwen2RewardBaseModel-input:
    moved: vllm.model_executor.models.qwen2_rm:Qwen2RewardBaseModel.get_input_embeddings
    to: vllm.model_executor.models.qwen2_rm:Qwen2RewardBaseModel.embed_input_ids
  qwen3-Qwen3ForCausalLM-input:
    moved: vllm.model_executor.models.qwen3:Qwen3ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.qwen3:Qwen3ForCausalLM.embed_input_ids
  qwen3_moe-Qwen3MoeForCausalLM-input:
    moved: vllm.model_executor.models.qwen3_moe:Qwen3MoeForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.qwen3_moe:Qwen3MoeForCausalLM.embed_input_ids
  qwen3_moe-Qwen3MoeModel-input:
    moved: vllm.model_executor.models.qwen3_moe:Qwen3MoeModel.get_input_embeddings
    to: vllm.model_executor.models.qwen3_moe:Qwen3MoeModel.embed_input_ids
  qwen3_next-Qwen3NextForCausalLM-input:
    moved: vllm.model_executor.models.qwen3_next:Qwen3NextForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.qwen3_next:Qwen3NextForCausalLM.embed_input_ids
  qwen3_next-Qwen3NextModel-input:
    moved: vllm.model_executor.models.qwen3_next:Qwen3NextModel.get_input_embeddings
    to: vllm.model_executor.models.qwen3_next:Qwen3NextModel.embed_input_ids
  qwen3_next_mtp-Qwen3NextMTP-input:
    moved: vllm.model_executor.models.qwen3_next_mtp:Qwen3NextMTP.get_input_embeddings
    to: vllm.model_executor.models.qwen3_next_mtp:Qwen3NextMTP.embed_input_ids
  qwen3_next_mtp-Qwen3NextMultiTokenPredictor-input:
    moved: vllm.model_executor.models.qwen3_next_mtp:Qwen3NextMultiTokenPredictor.get_input_embeddings
    to: vllm.model_executor.models.qwen3_next_mtp:Qwen3NextMultiTokenPredictor.embed_input_ids
  qwen3_vl-Qwen3VLForConditionalGeneration-input:
    moved: vllm.model_executor.models.qwen3_vl:Qwen3VLForConditionalGeneration.get_input_embeddings
    to: vllm.model_executor.models.qwen3_vl:Qwen3VLForConditionalGeneration.embed_input_ids
  qwen-QWenModel-input:
    moved: vllm.model_executor.models.qwen:QWenModel.get_input_embeddings
    to: vllm.model_executor.models.qwen:QWenModel.embed_input_ids
  seed_oss-SeedOssForCausalLM-input:
    moved: vllm.model_executor.models.seed_oss:SeedOssForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.seed_oss:SeedOssForCausalLM.embed_input_ids
  seed_oss-SeedOssModel-input:
    moved: vllm.model_executor.models.seed_oss:SeedOssModel.get_input_embeddings
    to: vllm.model_executor.models.seed_oss:SeedOssModel.embed_input_ids
  skyworkr1v-SkyworkR1VChatModel-input:
    moved: vllm.model_executor.models.skyworkr1v:SkyworkR1VChatModel.get_input_embeddings
    to: vllm.model_executor.models.skyworkr1v:SkyworkR1VChatModel.embed_input_ids
  solar-SolarModel-input:
    moved: vllm.model_executor.models.solar:SolarModel.get_input_embeddings
    to: vllm.model_executor.models.solar:SolarModel.embed_input_ids
  stablelm-StableLMEpochModel-input:
    moved: vllm.model_executor.models.stablelm:StableLMEpochModel.get_input_embeddings
    to: vllm.model_executor.models.stablelm:StableLMEpochModel.embed_input_ids
  stablelm-StablelmForCausalLM-input:
    moved: vllm.model_executor.models.stablelm:StablelmForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.stablelm:StablelmForCausalLM.embed_input_ids
  starcoder2-Starcoder2ForCausalLM-input:
    moved: vllm.model_executor.models.starcoder2:Starcoder2ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.starcoder2:Starcoder2ForCausalLM.embed_input_ids
  starcoder2-Starcoder2Model-input:
    moved: vllm.model_executor.models.starcoder2:Starcoder2Model.get_input_embeddings
    to: vllm.model_executor.models.starcoder2:Starcoder2Model.embed_input_ids
  step3_text-Step3TextModel-input:
    moved: vllm.model_executor.models.step3_text:Step3TextModel.get_input_embeddings
    to: vllm.model_executor.models.step3_text:Step3TextModel.embed_input_ids
  step3_vl-Step3VLForConditionalGeneration-multimodal:
    moved: vllm.model_executor.models.step3_vl:Step3VLForConditionalGeneration.get_multimodal_embeddings
    to: vllm.model_executor.models.step3_vl:Step3VLForConditionalGeneration.embed_multimodal
  terratorch-Terratorch-input:
    moved: vllm.model_executor.models.terratorch:Terratorch.get_input_embeddings
    to: vllm.model_executor.models.terratorch:Terratorch.embed_input_ids
  whisper-WhisperDecoder-input:
    moved: vllm.model_executor.models.whisper:WhisperDecoder.get_input_embeddings
    to: vllm.model_executor.models.whisper:WhisperDecoder.embed_input_ids
  whisper-WhisperForConditionalGeneration-input:
    moved: vllm.model_executor.models.whisper:WhisperForConditionalGeneration.get_input_embeddings
    to: vllm.model_executor.models.whisper:WhisperForConditionalGeneration.embed_input_ids
  zamba2-Zamba2ForCausalLM-input:
    moved: vllm.model_executor.models.zamba2:Zamba2ForCausalLM.get_input_embeddings
    to: vllm.model_executor.models.zamba2:Zamba2ForCausalLM.embed_input_ids
  zamba2-Zamba2Model-input:
    moved: vllm.model_executor.models.zamba2:Zamba2Model.get_input_embeddings
    to: vllm.model_executor.models.zamba2:Zamba2Model.embed_input_ids
  tpu_model_runner-TPUModelRunner-input:
    moved: vllm.v1.worker.tpu_model_runner:TPUModelRunner.get_input_embeddings
    to: vllm.v1.worker.tpu_model_runner:TPUModelRunner.embed_input_ids
  tpu_model_runner-TPUModelRunner-multimodal:
    moved: vllm.v1.worker.tpu_model_runner:TPUModelRunner.get_multimodal_embeddings
    to: vllm.v1.worker.tpu_model_runner:TPUModelRunner.embed_multimodal
