patchkit: 1
patches:
  unset-router-kernel:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., enable_bf16x3_router_gemm=None)
    why: It chose a kernel of another precision, so it may only be unset.
