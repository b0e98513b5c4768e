patchkit: 1
patches:
  chunking-in-modeling-utils:
    moved: transformers.modeling_utils:apply_chunking_to_forward
    to: transformers.pytorch_utils:apply_chunking_to_forward
  conv1d-in-modeling-utils:
    moved: transformers.modeling_utils:Conv1D
    to: transformers.pytorch_utils:Conv1D
  pruning-in-modeling-utils:
    moved: transformers.modeling_utils:prune_linear_layer
    to: transformers.pytorch_utils:prune_linear_layer
  heads-in-modeling-utils:
    add: transformers.modeling_utils:find_pruneable_heads_and_indices
    code: |
      def find_pruneable_heads_and_indices(*args, **kwargs):
          from transformers.pytorch_utils import find_pruneable_heads_and_indices

          return find_pruneable_heads_and_indices(*args, **kwargs)
