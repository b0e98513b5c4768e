patchkit: 1
patches:
  unset-fine-grained-prefix-cache:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., enable_mamba_fine_grained_prefix_cache=False)
    why: It may only be off. The nearest option is enable_mamba_shared_prefix_checkpoint.
