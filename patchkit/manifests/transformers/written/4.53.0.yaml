patchkit: 1
patches:
  sequence-summary:
    moved: transformers.modeling_utils:SequenceSummary
    to: transformers.models.gpt2.modeling_gpt2:GPT2SequenceSummary
    why: Each model that used it got a copy.
  norm-layers-in-trainer:
    moved: transformers.trainer:ALL_LAYERNORM_LAYERS
    to: transformers.pytorch_utils:ALL_LAYERNORM_LAYERS
    why: Subclasses of Trainer import it from there, to choose the weights that decay.
