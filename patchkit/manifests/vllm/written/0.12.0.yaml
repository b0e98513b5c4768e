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
    why: The engine chooses the backend, so a request may only leave it unset.
  best-of:
    signature: vllm.sampling_params:SamplingParams
    old: (..., best_of=None)
    to_new:
      n: |
        n if best_of in (None, n) else (_ for _ in ()).throw(TypeError("best_of is supported only where it equals n"))
    why: Keeping the best n of n samples is plain sampling. A larger best_of has no successor.
  engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., num_lookahead_slots=0, guided_decoding_backend=None, override_pooler_config=None)
    to_new:
      pooler_config: pooler_config if override_pooler_config is None else override_pooler_config
      structured_outputs_config: |
        (structured_outputs_config if guided_decoding_backend is None
         else StructuredOutputsConfig(backend=guided_decoding_backend))
    drop: [num_lookahead_slots]
    why: Two options moved into configuration objects, and the scheduler counts its own slots.
  rope-base:
    signature: vllm.model_executor.layers.rotary_embedding:get_rope
    when: vllm>=0.13
    old: |
      (head_size, rotary_dim, max_position, base, is_neox_style=True, rope_scaling=None, dtype=None,
       partial_rotary_factor=1.0, dual_chunk_attention_config=None)
    old_call_if: not isinstance(max_position, bool) and not isinstance(base, bool)
    to_new:
      # The half keeps upstream's int(head_size * factor) from rounding down.
      rope_parameters: |
        {**(rope_scaling or {}), "rope_theta": base,
         "partial_rotary_factor": min(1.0, (int(rotary_dim * partial_rotary_factor) + 0.5) / head_size)}
    why: The base, the scaling and the rotary dimension all went into rope_parameters.
