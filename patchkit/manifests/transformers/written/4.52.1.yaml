patchkit: 1
patches:
  generation-mixin:
    wrap: transformers.modeling_utils:PreTrainedModel.__init_subclass__
    code: |
      def with_generate(original, cls, **kwargs):
          original(cls, **kwargs)
          is_foreign = not cls.__module__.startswith("transformers.")
          if is_foreign and "prepare_inputs_for_generation" in vars(cls):
              from transformers.generation import GenerationMixin

              if not issubclass(cls, GenerationMixin):
                  cls.__bases__ = (*cls.__bases__, GenerationMixin)
    why: >
      Every model inherited generate(). Upstream restores it only for the class that an Auto class
      loads, and not for a language model inside that.
  mixin-in-modeling-utils:
    moved: transformers.modeling_utils:GenerationMixin
    to: transformers.generation.utils:GenerationMixin
  llama-inputs-docstring:
    add: transformers.models.llama.modeling_llama:LLAMA_INPUTS_DOCSTRING
    code: '""'
    why: &why Subclasses only put it in their docstrings.
  llama-start-docstring:
    add: transformers.models.llama.modeling_llama:LLAMA_START_DOCSTRING
    code: '""'
    why: *why
  trainer-sampler:
    signature: transformers.trainer:Trainer._get_train_sampler
    old: (self)
    drop: [train_dataset]
    why: An old override reads self.train_dataset, which has the same rows.
