patchkit: 1
patches:
  evaluation-strategy:
    signature: transformers.training_args:TrainingArguments
    old: (..., evaluation_strategy=None)
    to_new: {eval_strategy: evaluation_strategy or "no"}
