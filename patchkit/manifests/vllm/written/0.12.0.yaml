patchkit: 1
patches:
  guided-decoding-params:
    moved: vllm.sampling_params:GuidedDecodingParams
    to: vllm.sampling_params:StructuredOutputsParams
    why: Guided decoding was renamed structured outputs.
  guided-decoding:
    moved: vllm.sampling_params:SamplingParams.guided_decoding
    to: vllm.sampling_params:SamplingParams.structured_outputs
    why: Guided decoding was renamed structured outputs.
  guided-decoding-backend:
    signature: vllm.sampling_params:StructuredOutputsParams
    old: (..., backend=None)
    drop: [backend]
    why: The engine chooses the backend. The class itself ignores this keyword, as it does any that it does not know.
  best-of:
    signature: vllm.sampling_params:SamplingParams
    old: (..., best_of=None)
    to_new:
      n: |
        n if best_of in (None, n) else (_ for _ in ()).throw(TypeError("best_of is supported only where it equals n"))
    why: Keeping the best n of n samples is plain sampling. A larger best_of is refused.
  engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., num_lookahead_slots=0, override_pooler_config=None, lora_extra_vocab_size=256)
    to_new:
      pooler_config: pooler_config if override_pooler_config is None else override_pooler_config
    drop: [num_lookahead_slots]
    why: One option was renamed, the scheduler counts its own slots, and adapters can no longer add tokens.
  guided-decoding-options:
    signature: vllm.engine.arg_utils:EngineArgs
    old: |
      (..., guided_decoding_backend=None, guided_decoding_disable_any_whitespace=None,
       guided_decoding_disable_additional_properties=None, guided_decoding_disable_fallback=None)
    to_new:
      structured_outputs_config: |
        dataclasses.replace(
            structured_outputs_config if dataclasses.is_dataclass(structured_outputs_config)
            else StructuredOutputsConfig(
                **structured_outputs_config if isinstance(structured_outputs_config, dict) else {}),
            **{key: value for key, value in dict(
                backend=guided_decoding_backend, disable_any_whitespace=guided_decoding_disable_any_whitespace,
                disable_additional_properties=guided_decoding_disable_additional_properties,
            ).items() if value is not None})
    drop: [guided_decoding_disable_fallback]
    why: The options moved into structured_outputs_config. The V1 engine falls back only if the backend is "auto".
  expert-balancing-options:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., num_redundant_experts=None, eplb_window_size=None, eplb_step_interval=None, eplb_log_balancedness=None)
    to_new:
      eplb_config: |
        dataclasses.replace(
            eplb_config if dataclasses.is_dataclass(eplb_config)
            else EPLBConfig(**eplb_config if isinstance(eplb_config, dict) else {}),
            **{key: value for key, value in dict(
                num_redundant_experts=num_redundant_experts, window_size=eplb_window_size,
                step_interval=eplb_step_interval, log_balancedness=eplb_log_balancedness,
            ).items() if value is not None})
    why: The options moved into eplb_config.
  disable-log-requests-attribute:
    add: vllm.engine.arg_utils:AsyncEngineArgs.disable_log_requests
    code: |
      property(lambda self: not self.enable_log_requests,
               lambda self, value: setattr(self, "enable_log_requests", not value))
    why: The switch became enable_log_requests, which means the opposite.
  disable-log-requests-of-engine:
    signature: vllm.v1.engine.async_llm:AsyncLLM.from_vllm_config
    old: (..., disable_log_requests=False)
    to_new: {enable_log_requests: not disable_log_requests}
    why: The switch became enable_log_requests, which means the opposite.
  optional-sampling-options:
    signature: vllm.sampling_params:SamplingParams.from_optional
    old: (..., best_of=None, guided_decoding=None)
    to_new: {structured_outputs: guided_decoding}
    why: Guided decoding was renamed structured outputs, and best_of may only be unset.
  rope-base:
    signature: vllm.model_executor.layers.rotary_embedding:get_rope
    when: vllm>=0.13
    old: |
      (head_size, rotary_dim, max_position, base, is_neox_style=True, rope_scaling=None, dtype=None,
       partial_rotary_factor=1.0, dual_chunk_attention_config=None)
    old_call_if: max_position not in (None, False, True) and not isinstance(base, bool)
    to_new:
      # The half keeps upstream's int(head_size * factor) from rounding down.
      rope_parameters: |
        {**(rope_scaling or {}), "rope_theta": base,
         "partial_rotary_factor": min(1.0, (int(rotary_dim * partial_rotary_factor) + 0.5) / head_size)}
    why: The base, the scaling and the rotary dimension all went into rope_parameters.
  backend-variable-name:
    add: vllm.utils:STR_BACKEND_ENV_VAR
    code: '"VLLM_ATTENTION_BACKEND"'
    why: &spelled vLLM now spells the text out.
  flash-attention-name: {add: "vllm.utils:STR_FLASH_ATTN_VAL", code: '"FLASH_ATTN"', why: *spelled}
  flashinfer-name: {add: "vllm.utils:STR_FLASHINFER_ATTN_VAL", code: '"FLASHINFER"', why: *spelled}
  xformers-name: {add: "vllm.utils:STR_XFORMERS_ATTN_VAL", code: '"XFORMERS"', why: *spelled}
  invalid-backend-name: {add: "vllm.utils:STR_INVALID_VAL", code: '"INVALID"', why: *spelled}
