patchkit: 1
patches:
  get-open-port:
    moved: vllm.utils:get_open_port
    to: vllm.utils.network_utils:get_open_port
    why: vllm.utils was split, and stopped forwarding the name.
  attention-registry:
    moved: vllm.attention.backends.registry
    to: vllm.v1.attention.backends.registry
    why: The attention backends were gathered under vllm.v1.
  lora-local-path:
    signature: vllm.lora.request:LoRARequest
    old: (..., lora_local_path=None, long_lora_max_len=None)
    to_new: {lora_path: lora_path or lora_local_path or ""}
    why: lora_local_path was the older name of lora_path.
  expert-mapping-model:
    signature: vllm.model_executor.layers.fused_moe.layer:FusedMoE.make_expert_params_mapping
    old: (ckpt_gate_proj_name, ckpt_down_proj_name, ckpt_up_proj_name, num_experts, num_redundant_experts=0)
    old_call_if: isinstance(ckpt_gate_proj_name, str)
    to_new: {model: torch.nn.Module()}
    why: The model is searched for LoRA's base layers. An empty one gives the old mapping.
  any-tokenizer:
    moved: vllm.transformers_utils.tokenizer:AnyTokenizer
    to: vllm.tokenizers:TokenizerLike
    why: The union became a protocol. It serves in annotations, and not in isinstance.
  encode-tokens:
    add: vllm.transformers_utils.tokenizer:encode_tokens
    code: |
      def encode_tokens(tokenizer, text, *, truncation=None, max_length=None, add_special_tokens=None):
          options = dict(truncation=truncation, max_length=max_length, add_special_tokens=add_special_tokens)
          return tokenizer.encode(text, **{name: value for name, value in options.items() if value is not None})
    why: &tokenizer-method It called the tokenizer's method, with the options that were set.
  decode-tokens:
    add: vllm.transformers_utils.tokenizer:decode_tokens
    code: |
      def decode_tokens(tokenizer, token_ids, *, skip_special_tokens=None):
          options = {} if skip_special_tokens is None else {"skip_special_tokens": skip_special_tokens}
          return tokenizer.decode(token_ids, **options)
    why: *tokenizer-method
  decode-tokens-first-name:
    add: vllm.multimodal.processing:_decode
    when: vllm>=0.14
    code: |
      def _decode(tokenizer, token_ids, *, skip_special_tokens=False):
          return tokenizer.decode(token_ids, skip_special_tokens=skip_special_tokens)
    why: An earlier spelling of the name that `decode-tokens` restores.
  multi-head-attention:
    add: vllm.attention.layer:MultiHeadAttention
    when: vllm>=0.16
    code: |
      from vllm.model_executor.layers.attention import MMEncoderAttention as _EncoderAttention

      class MultiHeadAttention(_EncoderAttention):
          def forward(self, query, key, value):
              return super().forward(query, key, value).flatten(2)
    why: MMEncoderAttention took its place, but keeps the heads apart where they are apart in the query.
  pooling-type:
    add: vllm.model_executor.layers.pooler:PoolingType
    code: __import__("enum").IntEnum("PoolingType", "LAST ALL CLS STEP MEAN", start=0, module=__name__)
    why: The kinds of pooling are now plain strings, which are these members' names.
  cached-hf-modules:
    add: vllm.utils.import_utils:init_cached_hf_modules
    code: &hf-modules |
      def init_cached_hf_modules():
          from transformers import dynamic_module_utils

          dynamic_module_utils.init_hf_modules()
    why: &why-hf-modules vLLM's own workers no longer call it. Those of plugins do.
  cached-hf-modules-first-place:
    {add: "vllm.utils:init_cached_hf_modules", when: vllm>=0.14, code: *hf-modules, why: *why-hf-modules}
  attention-spec-by-position:
    signature: vllm.v1.kv_cache_interface:FullAttentionSpec
    when: vllm>=0.14
    old: (block_size, num_kv_heads, head_size, dtype, use_mla=False, *, sliding_window=None, attention_chunk_size=None)
    why: The fields became keyword-only. The fifth differs between releases, so it may only be false.
  multimodal-kwargs:
    add: vllm.multimodal.inputs:MultiModalKwargs
    code: |
      class MultiModalKwargs(UserDict):
          @classmethod
          def from_hf_inputs(cls, hf_inputs, config_by_key):
              return cls(MultiModalKwargsItems.from_hf_inputs(hf_inputs, config_by_key).get_data())

          @classmethod
          def batch(cls, inputs_list, pin_memory=False):
              keys = dict.fromkeys(key for inputs in inputs_list for key in inputs)
              columns = {key: [inputs[key] for inputs in inputs_list if key in inputs] for key in keys}
              return {key: cls._stacked(column, pin_memory) for key, column in columns.items()}

          @classmethod
          def _stacked(cls, value, pin_memory):
              """One tensor if all the parts have one shape, and otherwise a list of them."""
              if not isinstance(value, (list, tuple)):
                  return torch.as_tensor(value)
              parts = [cls._stacked(part, pin_memory) for part in value]
              shapes = {getattr(part, "shape", None) for part in parts}
              if len(shapes) != 1 or None in shapes:
                  return parts
              whole = torch.stack(parts)
              return whole.pin_memory() if pin_memory and whole.is_cpu else whole

          @staticmethod
          def as_kwargs(batched_inputs, *, device):
              from vllm.utils.jsontree import json_map_leaves

              return json_map_leaves(lambda tensor: tensor.to(device, non_blocking=True), dict(batched_inputs))

          def __eq__(self, other):
              return isinstance(other, type(self)) and all(
                  key in other and nested_tensors_equal(value, other[key]) for key, value in self.items()
              )
    why: &kwargs Plugins batch a model's inputs with it. vLLM itself takes only MultiModalKwargsItems.
  multimodal-kwargs-in-engine:
    add: vllm.v1.engine:MultiModalKwargs
    when: vllm>=0.14
    code: from vllm.multimodal.inputs import MultiModalKwargs
    why: An earlier spelling of the name that `multimodal-kwargs` restores.
  multimodal-kwargs-export:
    add: vllm.multimodal:MultiModalKwargs
    code: from vllm.multimodal.inputs import MultiModalKwargs
    why: *kwargs
