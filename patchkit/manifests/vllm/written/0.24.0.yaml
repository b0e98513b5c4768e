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
  qwen3-coder-parser:
    moved: vllm.tool_parsers.qwen3coder_tool_parser:Qwen3CoderToolParser
    to: &qwen3 vllm.tool_parsers.qwen3_engine_tool_parser:Qwen3EngineToolParser
    why: &parser The parser was rewritten. This class is registered under its name, for the same format.
  qwen3-xml-parser: {moved: "vllm.tool_parsers.qwen3xml_tool_parser:Qwen3XMLToolParser", to: *qwen3, why: *parser}
  glm4-parser:
    moved: vllm.tool_parsers.glm4_moe_tool_parser:Glm4MoeModelToolParser
    to: vllm.tool_parsers.glm47_moe_tool_parser:Glm47MoeModelToolParser
    why: *parser
  fast-downloads:
    add: vllm.model_executor.model_loader.weight_utils:enable_hf_transfer
    code: |
      def enable_hf_transfer():
          from importlib.util import find_spec

          if find_spec("hf_transfer") and "HF_HUB_ENABLE_HF_TRANSFER" not in os.environ:
              huggingface_hub.constants.HF_HUB_ENABLE_HF_TRANSFER = True
    why: It changed only the speed of downloads. huggingface_hub reads the switch up to its version 1.
