patchkit: 1
patches:
  multimodal-data-dict:
    moved: vllm.multimodal.inputs:MultiModalDataDict
    to: vllm.inputs:MultiModalDataDict
    why: The types of prompts were gathered in vllm.inputs.
