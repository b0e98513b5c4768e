patchkit: 1
patches:
  apply-hf-chat-template:
    add: vllm.entrypoints.chat_utils:apply_hf_chat_template
    code: |
      def apply_hf_chat_template(tokenizer, conversation, chat_template, tools, *, model_config, tokenize=False,
                                 **kwargs):
          from vllm.renderers.hf import safe_apply_chat_template

          return safe_apply_chat_template(
              model_config, tokenizer, conversation, chat_template=chat_template, tools=tools, tokenize=tokenize,
              **kwargs)
    why: The renderer's function has its parameters in another order, and tokenizes by default.
  apply-mistral-chat-template:
    add: vllm.entrypoints.chat_utils:apply_mistral_chat_template
    code: |
      def apply_mistral_chat_template(tokenizer, messages, chat_template, tools, **kwargs):
          from vllm.renderers.mistral import safe_apply_chat_template

          if chat_template is not None:
              raise ValueError("a Mistral tokenizer has its own chat template, and takes no other")
          return safe_apply_chat_template(tokenizer, messages, tools=tools, **kwargs)
    why: It went to the renderer for Mistral's tokenizers.
  chat-messages-futures:
    add: vllm.entrypoints.chat_utils:parse_chat_messages_futures
    code: |
      def parse_chat_messages_futures(messages, model_config, tokenizer=None, content_format=None):
          content_format = content_format or tokenizer  # from 0.13.0 it came third
          conversation, media, uuids = parse_chat_messages(messages, model_config, content_format)

          async def fetched():
              return media

          return conversation, fetched(), uuids
    why: Its successor is a coroutine. This gives the same three results, but fetches the media before it returns.
  processor-cache:
    add: vllm.multimodal.cache:processor_cache_from_config
    code: |
      def processor_cache_from_config(vllm_config, mm_registry):
          return mm_registry.processor_cache_from_config(vllm_config)
    why: &registry It became a method of the registry.
  engine-receiver-cache:
    add: vllm.multimodal.cache:engine_receiver_cache_from_config
    code: |
      def engine_receiver_cache_from_config(vllm_config, mm_registry):
          return mm_registry.engine_receiver_cache_from_config(vllm_config)
    why: *registry
  worker-receiver-cache:
    add: vllm.multimodal.cache:worker_receiver_cache_from_config
    code: |
      def worker_receiver_cache_from_config(vllm_config, mm_registry, shared_worker_lock):
          return mm_registry.worker_receiver_cache_from_config(vllm_config, shared_worker_lock)
    why: *registry
  multimodal-profiler:
    add: vllm.multimodal.profiling:MultiModalProfiler
    when: vllm>=0.18
    code: |
      class MultiModalProfiler:
          def __init__(self, processor):
              self.processor = processor
              self.processing_info = processor.info
              self.dummy_inputs = processor.dummy_inputs

          def get_mm_limits(self):
              return self.processing_info.allowed_mm_limits

          def _get_dummy_mm_inputs(self, seq_len, mm_counts=None, mm_options=None):
              from vllm.multimodal.processing import TimingContext

              counts = self.get_mm_limits() if mm_counts is None else mm_counts
              inputs = self.dummy_inputs.get_dummy_processor_inputs(seq_len, counts, mm_options or {})
              return self.processor.apply(inputs, TimingContext(enabled=False))

          def get_decoder_dummy_data(self, seq_len, mm_counts=None, mm_options=None):
              from collections import namedtuple

              inputs = self._get_dummy_mm_inputs(seq_len, mm_counts, mm_options)
              tokens = inputs["prompt_token_ids"]
              padded = tokens + [0] * (seq_len - len(tokens))
              data = namedtuple("DummyDecoderData", "prompt_token_ids multi_modal_data multi_modal_placeholders")
              return data(padded, inputs["mm_kwargs"].require_data(), inputs["mm_placeholders"])

          def get_mm_max_contiguous_tokens(self, seq_len, mm_counts=None):
              counts = self.get_mm_limits() if mm_counts is None else mm_counts
              declared = self.processing_info.get_mm_max_tokens_per_item(seq_len=seq_len, mm_counts=counts)
              if declared is not None:
                  return declared
              placeholders = self._get_dummy_mm_inputs(seq_len, counts)["mm_placeholders"]
              return {modality: sum(span.length for span in spans) for modality, spans in placeholders.items()}
    why: The registry now does its work, from a model's configuration. The dummy data of an encoder is not restored.
  nvfp4-key:
    moved: vllm.model_executor.layers.quantization.utils.quant_utils:kNvfp4Quant
    to: vllm.model_executor.layers.quantization.utils.quant_utils:kNvfp4Dynamic
    why: Renamed when a static twin came. Its scales were dynamic.
  fp8-group-shape:
    moved: vllm.model_executor.layers.quantization.utils.w8a8_utils:GroupShape
    to: vllm.model_executor.layers.quantization.utils.quant_utils:GroupShape
    why: &imported The module only imported it.
  fp8-quantizer:
    moved: vllm.model_executor.layers.quantization.utils.w8a8_utils:QuantFP8
    to: vllm.model_executor.layers.quantization.input_quant_fp8:QuantFP8
    why: *imported
  microbatch-slice:
    moved: vllm.v1.attention.backends.utils:UBatchSlice
    to: vllm.v1.worker.ubatch_utils:UBatchSlice
    why: *imported
  fp8-linear:
    add: vllm.model_executor.layers.quantization.utils.w8a8_utils:Fp8LinearOp
    code: |
      class Fp8LinearOp:
          def __init__(self, act_quant_static, act_quant_group_shape=None, pad_output=None):
              from vllm.model_executor.layers.quantization.input_quant_fp8 import QuantFP8
              from vllm.model_executor.layers.quantization.utils.quant_utils import GroupShape

              self.act_quant_static = act_quant_static
              self.act_quant_group_shape = act_quant_group_shape or GroupShape.PER_TENSOR
              self.quant_fp8 = QuantFP8(static=act_quant_static, group_shape=self.act_quant_group_shape)
              self.preferred_backend = "cutlass" if cutlass_fp8_supported() else "torch"

          def apply(self, input, weight, weight_scale, out_dtype=None, input_scale=None, input_scale_ub=None,
                    bias=None):
              out_dtype = out_dtype or input.dtype
              rows, row_scale = input.reshape(-1, input.shape[-1]), input_scale
              if rows.dtype != current_platform.fp8_dtype():
                  rows, row_scale = self.quant_fp8(rows, input_scale, input_scale_ub)
              if self.preferred_backend == "cutlass":
                  product = ops.cutlass_scaled_mm(rows, weight, row_scale, weight_scale, out_dtype, bias)
              else:
                  one = torch.ones((), dtype=torch.float32, device=rows.device)
                  product = torch._scaled_mm(rows, weight, scale_a=one, scale_b=one, out_dtype=torch.float32)
                  product = product * row_scale.reshape(-1, 1) * weight_scale.reshape(1, -1)
                  product = product if bias is None else product + bias
              return product.to(out_dtype).reshape(*input.shape[:-1], weight.shape[1])
    why: >
      vLLM now chooses a kernel for each layer. This is the operation as it was from 0.10.2, with CUTLASS or else with
      torch. The padding of pad_output changed only the speed.
  fp8-device-identity:
    add: vllm.model_executor.layers.quantization.utils.w8a8_utils:maybe_create_device_identity
    code: |
      def maybe_create_device_identity():
          """Fp8LinearOp now makes its unit scale on the input's device, so nothing has to be prepared."""
    why: A layer had to call it before it used Fp8LinearOp.
  topk-function:
    add: vllm.model_executor.layers.fused_moe.fused_moe:dispatch_topk_func
    code: |
      def dispatch_topk_func(use_rocm_aiter=None):
          from vllm._aiter_ops import rocm_aiter_ops
          from vllm.model_executor.layers.fused_moe.router.fused_topk_router import dispatch_topk_softmax_func

          if use_rocm_aiter is None:
              use_rocm_aiter = rocm_aiter_ops.is_fused_moe_enabled()
          return dispatch_topk_softmax_func(use_rocm_aiter)
    why: It went to the routers, and no longer asks by itself whether AITER is on.
  experts-in-torch:
    add: vllm.model_executor.layers.fused_moe.moe_torch_iterative
    code: |
      import torch


      def fused_moe(hidden_states, w1, w2, gating_output, topk, global_num_experts, expert_map=None,
                    renormalize=False):
          tokens = hidden_states.reshape(-1, hidden_states.shape[-1])
          scores = torch.softmax(gating_output.reshape(-1, global_num_experts).float(), dim=-1)
          shares, chosen = torch.topk(scores, topk)
          if renormalize:
              shares = shares / shares.sum(dim=-1, keepdim=True)
          if expert_map is not None:
              chosen = expert_map[chosen]
          mixed = torch.zeros_like(tokens)
          for expert, (widening, narrowing) in enumerate(zip(w1, w2)):
              share = torch.where(chosen == expert, shares.to(tokens.dtype), 0).sum(dim=-1, keepdim=True)
              gate, value = (tokens @ widening.T).chunk(2, dim=-1)
              mixed = mixed + share * ((torch.nn.functional.silu(gate) * value) @ narrowing.T)
          return mixed.reshape(hidden_states.shape)
    why: It was the mixture of experts in plain torch, for devices without a kernel and as a reference.
