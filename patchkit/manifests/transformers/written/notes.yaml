notes:
  transformers:AdamW:
    release: 4.50.0
    note: Use torch.optim.AdamW. Pass eps=1e-6 and weight_decay=0.0 for the defaults that this one had.
  transformers:AutoModelWithLMHead:
    release: 5.0.0
    note: Use AutoModelForCausalLM, AutoModelForMaskedLM or AutoModelForSeq2SeqLM, as the model requires.
  transformers:BeamSearchScorer:
    release: 5.0.0
    note: Beam search is now part of generate(), with num_beams. A copied search loop needs transformers<5.
  transformers.generation.utils:GenerationMixin.generate(past_key_values):
    release: 5.0.0
    note: Pass DynamicCache(past_key_values) in the place of the tuples.
    error: Passing a tuple for `cache` is not supported
  transformers.training_args:TrainingArguments(logging_dir):
    release: 5.15.0
    note: Set the variable TENSORBOARD_LOGGING_DIR.
    error: unexpected keyword argument 'logging_dir'
