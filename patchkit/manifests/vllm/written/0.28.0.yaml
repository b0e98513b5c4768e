patchkit: 1
patches:
  unset-kv-scales:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., calculate_kv_scales=False)
    why: The scales of the KV cache are no longer calculated at run time, so the switch may only be off.
