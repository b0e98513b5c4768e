patchkit: 1
patches:
  v0-engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: |
      (..., max_seq_len_to_capture=8192, preemption_mode=None, scheduler_delay_factor=0.0,
       disable_async_output_proc=False)
    drop: [max_seq_len_to_capture, preemption_mode, scheduler_delay_factor, disable_async_output_proc]
    why: They tuned the speed of the V0 engine, which is gone.
  engine-scheduler-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.scheduler_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.scheduler_config
    why: The V1 engine keeps it in vllm_config.
  engine-parallel-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.parallel_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.parallel_config
    why: The V1 engine keeps it in vllm_config.
  engine-lora-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.lora_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.lora_config
    why: The V1 engine keeps it in vllm_config.
  engine-device-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.device_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.device_config
    why: The V1 engine keeps it in vllm_config.
  engine-load-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.load_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.load_config
    why: The V1 engine keeps it in vllm_config.
  engine-speculative-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.speculative_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.speculative_config
    why: The V1 engine keeps it in vllm_config.
