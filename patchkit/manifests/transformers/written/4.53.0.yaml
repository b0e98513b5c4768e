patchkit: 1
patches:
  sequence-summary:
    moved: transformers.modeling_utils:SequenceSummary
    to: transformers.models.gpt2.modeling_gpt2:GPT2SequenceSummary
    why: Each model that used it got a copy.
