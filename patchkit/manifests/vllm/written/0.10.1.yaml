patchkit: 1
patches:
  disable-log-requests:
    signature: vllm.engine.arg_utils:AsyncEngineArgs
    old: (..., disable_log_requests=False)
    to_new: {enable_log_requests: not disable_log_requests}
    why: The switch became enable_log_requests, which means the opposite.
  multi-step-scheduling:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., num_scheduler_steps=1, multi_step_stream_outputs=True)
    drop: [num_scheduler_steps, multi_step_stream_outputs]
    why: Multi-step scheduling changed only the speed.
  chat-template-trust-remote-code:
    signature: vllm.entrypoints.chat_utils:resolve_hf_chat_template
    old: (..., trust_remote_code=None)
    drop: [trust_remote_code]
    why: Since 0.9.0 the function reads it from model_config.
