# What an old callback or subclass of Trainer reads. Where a feature is gone, the value is the one that turned it off.
patchkit: 1
when: transformers>=5
patches:
  save-safetensors:
    add: transformers.training_args:TrainingArguments.save_safetensors
    code: |
      @property
      def save_safetensors(self):
          return True

      @save_safetensors.setter
      def save_safetensors(self, value):
          if not value:
              raise TypeError("transformers 5 saves only safetensors. Leave save_safetensors unset")
  past-index: {add: "transformers.training_args:TrainingArguments.past_index", code: "-1"}
  legacy-prediction-loop: {add: "transformers.training_args:TrainingArguments.use_legacy_prediction_loop", code: "False"}
  inputs-for-metrics: {add: "transformers.training_args:TrainingArguments.include_inputs_for_metrics", code: "False"}
  apex: {add: "transformers.trainer:Trainer.use_apex", code: "False"}
  tokenizer-for-callbacks:
    edit: transformers.trainer_callback:CallbackHandler.call_event
    find: getattr(callback, event)
    with: _with_tokenizer(getattr(callback, event))
  with-tokenizer:
    add: transformers.trainer_callback:_with_tokenizer
    code: |
      def _with_tokenizer(handler):
          """A callback's method, which is also given `tokenizer` if it is not upstream's and asks for that."""
          import inspect

          code = getattr(inspect.unwrap(handler), "__code__", None)
          if code is None or getattr(handler, "__module__", "").startswith("transformers."):
              return handler
          parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
          takes_any = code.co_flags & inspect.CO_VARKEYWORDS
          if "tokenizer" not in parameters and not (takes_any and "tokenizer" in code.co_consts):
              return handler
          return lambda *args, **kwargs: handler(*args, **{"tokenizer": kwargs.get("processing_class"), **kwargs})
