patchkit: 1
patches:
  expert-mapping:
    moved: vllm.model_executor.layers.fused_moe.layer:FusedMoE.make_expert_params_mapping
    to: vllm.model_executor.layers.fused_moe.layer:fused_moe_make_expert_params_mapping
    why: FusedMoE became a function, and its helper another. Subclassing it and isinstance cannot be restored.
