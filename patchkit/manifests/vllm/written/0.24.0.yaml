patchkit: 1
patches:
  expert-mapping:
    moved: vllm.model_executor.layers.fused_moe.layer:FusedMoE.make_expert_params_mapping
    to: vllm.model_executor.layers.fused_moe.layer:fused_moe_make_expert_params_mapping
    why: FusedMoE became a function, and its helper another. Subclassing it and isinstance cannot be restored.
  reward:
    add: vllm.entrypoints.llm:LLM.reward
    when: vllm>=0.24
    code: |
      def reward(self, prompts, /, **options):
          return self.encode(prompts, pooling_task="token_classify", **options)
    why: It was short for this call of encode.
