patchkit: 1
patches:
  engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: |
      (..., device="auto", use_v2_block_manager=True, tokenizer_pool_size=0, tokenizer_pool_type="ray",
       tokenizer_pool_extra_config=None, enable_reasoning=None, long_lora_scaling_factors=None,
       qlora_adapter_name_or_path=None)
    drop: [device, use_v2_block_manager, tokenizer_pool_size, tokenizer_pool_type, tokenizer_pool_extra_config,
           enable_reasoning]
    why: The platform chooses the device, and reasoning_parser turns reasoning on. 0.9 already ignored what is dropped.
