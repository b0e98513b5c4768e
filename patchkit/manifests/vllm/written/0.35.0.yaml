patchkit: 1
patches:
  engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., disable_cascade_attn=None, log_config_file=None, mamba_cache_mode=None)
    drop: [disable_cascade_attn]
    why: Cascade attention changed only the speed. The other two may only be unset.
