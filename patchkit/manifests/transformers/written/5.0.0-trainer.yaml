# What an old subclass of Trainer reads. Each feature is gone, so the value is the one that turned it off.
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
