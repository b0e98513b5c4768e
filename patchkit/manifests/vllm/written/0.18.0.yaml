patchkit: 1
patches:
  swap-space:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., swap_space=4)
    drop: [swap_space]
    why: The V1 engine never swapped. LLM passes it on.
  disable-fallback:
    signature: vllm.sampling_params:StructuredOutputsParams
    old: (..., disable_fallback=False)
    drop: [disable_fallback]
    why: The V1 engine never read it from a request.
  compilation-config-level:
    moved: vllm.config.compilation:CompilationConfig.level
    to: vllm.config.compilation:CompilationConfig.mode
    why: Renamed. The numbers mean what they did.
