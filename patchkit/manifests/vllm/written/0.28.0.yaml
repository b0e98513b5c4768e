patchkit: 1
patches:
  unset-kv-scales:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., calculate_kv_scales=False)
    why: The scales of the KV cache are no longer calculated at run time, so the switch may only be off.
  unset-attention-dtype:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., override_attention_dtype=None)
    why: The option went, and it changed the results, so it may only be unset.
