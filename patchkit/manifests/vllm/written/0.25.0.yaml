patchkit: 1
patches:
  seed-oss-parser:
    moved: vllm.tool_parsers.seed_oss_tool_parser:SeedOssToolParser
    to: vllm.tool_parsers.seed_oss_engine_tool_parser:SeedOssEngineToolParser
    why: The parser was rewritten. This class is registered under its name, for the same format.
  vision-encoder-info:
    moved: vllm.model_executor.models.tarsier:get_vision_encoder_info
    to: vllm.model_executor.models.vision:get_vision_encoder_info
    why: The module only imported it.
