patchkit: 1
patches:
  worker-use-ray:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., worker_use_ray=False)
    to_new:
      distributed_executor_backend: |
        (distributed_executor_backend or "ray") if worker_use_ray else distributed_executor_backend
    why: Ray became one choice of distributed_executor_backend.
