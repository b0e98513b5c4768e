notes:
  transformers.training_args:TrainingArguments(optim):
    release: 4.50.0
    note: Pass optim="adamw_torch", which takes nearly the same steps.
    error: adamw_hf is not a valid OptimizerNames
  transformers.generation.beam_search:BeamSearchScorer:
    release: 5.0.0
    note: Beam search is now part of generate(), with num_beams. A copied search loop needs transformers<5.
  transformers.generation.utils:GenerationMixin.generate(past_key_values):
    release: 5.0.0
    note: Pass DynamicCache(past_key_values) in the place of the tuples.
    error: Passing a tuple for `cache` is not supported
  transformers.pipelines:pipeline(task):
    release: 5.0.0
    note: Load the model with its Auto class and call it, or its generate(). The pipeline itself needs transformers<5.
    error: has been removed from transformers. Use the
  transformers.modeling_utils:PreTrainedModel.prune_heads:
    release: 5.0.0
    note: Heads can no longer be pruned or masked. That needs transformers<5.
    error: has no attribute 'prune_heads'
