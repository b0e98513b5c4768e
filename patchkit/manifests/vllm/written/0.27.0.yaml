patchkit: 1
patches:
  partial-prefills:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., max_num_partial_prefills=1, max_long_partial_prefills=1)
    drop: [max_num_partial_prefills, max_long_partial_prefills]
    why: They tuned the V0 scheduler.
  fused-moe:
    moved: vllm.model_executor.layers.fused_moe.layer:FusedMoE
    to: vllm.model_executor.layers.fused_moe.layer:FusedMoEFactory
    why: The function that took the class's place in 0.24.0 was renamed.
  fused-moe-export:
    moved: vllm.model_executor.layers.fused_moe:FusedMoE
    to: vllm.model_executor.layers.fused_moe:FusedMoEFactory
    why: The function that took the class's place in 0.24.0 was renamed.
  hash-algorithm:
    signature: vllm.multimodal.hasher:MultiModalHasher.hash_kwargs
    when: vllm>=0.27
    old: (cls, **kwargs)
    to_new:
      algorithm: __import__("os").environ.get("VLLM_MM_HASHER_ALGORITHM", "blake3").lower()
    why: The algorithm became a parameter. It was the variable's.
