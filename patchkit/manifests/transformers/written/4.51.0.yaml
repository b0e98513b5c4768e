patchkit: 1
patches:
  evaluation-strategy:
    signature: transformers.training_args:TrainingArguments
    old: (..., evaluation_strategy=None, dispatch_batches=None, split_batches=None)
    to_new: {eval_strategy: evaluation_strategy or eval_strategy}
  tpu:
    add: transformers:is_torch_tpu_available
    code: &tpu |
      def is_torch_tpu_available(check_device=True):
          from transformers.utils import is_torch_xla_available

          return is_torch_xla_available(check_is_tpu=check_device)
  tpu-in-utils: {add: "transformers.utils:is_torch_tpu_available", code: *tpu}
