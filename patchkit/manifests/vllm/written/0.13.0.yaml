patchkit: 1
patches:
  engine-task:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., task=None)
    to_new:
      runner: |
        {None: runner, "auto": runner, "generate": "generate", "transcription": "generate", "draft": "draft",
         "embed": "pooling", "embedding": "pooling", "classify": "pooling", "score": "pooling",
         "reward": "pooling"}[task]
      convert: |
        {"embed": "embed", "embedding": "embed", "classify": "classify", "reward": "embed"}.get(task, convert)
    why: The task was split into runner and convert. LLM passes it on.
  rope-rotary-dim:
    signature: vllm.model_executor.layers.rotary_embedding:get_rope
    when: vllm>=0.13
    old: |
      (head_size, rotary_dim, max_position, is_neox_style=True, *, rope_parameters=None, dtype=None,
       partial_rotary_factor=1.0, dual_chunk_attention_config=None)
    old_call_if: max_position not in (None, False, True) and isinstance(is_neox_style, bool)
    to_new:
      # The half keeps upstream's int(head_size * factor) from rounding down.
      rope_parameters: |
        {**(rope_parameters or {}),
         "partial_rotary_factor": min(1.0, (int(rotary_dim * partial_rotary_factor) + 0.5) / head_size)}
    why: The rotary dimension is given as a share of the head, in rope_parameters.
  engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: |
      (..., disable_mm_preprocessor_cache=False, enable_multimodal_encoder_data_parallel=False, cuda_graph_sizes=None)
    to_new:
      mm_processor_cache_gb: 0 if disable_mm_preprocessor_cache else mm_processor_cache_gb
      mm_encoder_tp_mode: |
        "data" if enable_multimodal_encoder_data_parallel else mm_encoder_tp_mode
    drop: [cuda_graph_sizes]
    why: Two switches became values of wider options. The sizes of the graphs changed only the speed.
