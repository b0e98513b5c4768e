# Trainer counts a step's labels since 4.46, and hands the count to these two methods.
patchkit: 1
when: transformers>=4.57
patches:
  compute-loss:
    signature: transformers.trainer:Trainer.compute_loss
    old: (self, model, inputs, return_outputs=False)
    drop: [num_items_in_batch]
  training-step:
    signature: transformers.trainer:Trainer.training_step
    old: (self, model, inputs)
    drop: [num_items_in_batch]
  no-count-for-old-overrides:
    wrap: transformers.trainer:Trainer.get_batch_samples
    code: |
      def without_count(original, self, *args, **kwargs):
          import inspect

          def takes_count(method):
              own = inspect.getfullargspec(inspect.unwrap(method))
              return own.varargs or own.varkw or "num_items_in_batch" in own.args + own.kwonlyargs

          batches, count = original(self, *args, **kwargs)
          is_current = takes_count(type(self).compute_loss) and takes_count(type(self).training_step)
          return batches, count if is_current else None
    why: Given a count, Trainer no longer divides by the steps of accumulation, which an old override relies on.
