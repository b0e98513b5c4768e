patchkit: 1
patches:
  worker-use-ray:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., worker_use_ray=False)
    to_new:
      distributed_executor_backend: |
        (distributed_executor_backend or "ray") if worker_use_ray else distributed_executor_backend
    why: Ray became one choice of distributed_executor_backend.
  unset-quantization-path:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., quantization_param_path=None)
    why: The scales of the KV cache are read from the checkpoint. A path would be ignored, and is refused.
