patchkit: 1
patches:
  compilation-level:
    moved: vllm.config.compilation:CompilationConfig.level
    to: vllm.config.compilation:CompilationConfig.mode
    why: settings.yaml serves it in dictionaries and JSON. This lets a program read and assign it too.
