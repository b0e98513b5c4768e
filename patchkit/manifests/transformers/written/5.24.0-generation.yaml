# generate() for a model whose forward() takes past_key_values. Since 5.3 it also no longer keeps
# cache_position, and hands over position_ids for the whole sequence.
patchkit: 1
when: transformers>=5.3
patches:
  old-model:
    add: transformers.generation.utils:_OldModel
    code: |
      class _OldModel:
          """What a model class of other people's expects of generate()."""

          def __init__(self, cls):
              forward = inspect.signature(cls.forward).parameters
              self.takes_positions = "cache_position" in forward
              self.takes_cache_class = getattr(cls, "_supports_cache_class", False)
              prepare = inspect.unwrap(cls.prepare_inputs_for_generation)
              prepared = inspect.signature(prepare).parameters
              is_own = not prepare.__module__.startswith("transformers.")
              is_current = {"next_sequence_length", "is_first_iteration", "cache"} & set(prepared)
              self.prepares_inputs = is_own and not is_current
              self.takes_tuples = self.prepares_inputs and not (
                  self.takes_cache_class or self.takes_positions
              )

          @classmethod
          def of(cls, model):
              """None for a model of upstream's, or one that knows the cache's present name."""
              forward = getattr(type(model), "forward", None)
              if forward is None or type(model).__module__.startswith("transformers."):
                  return None
              parameters = inspect.signature(forward).parameters
              if "cache" in parameters or "past_key_values" not in parameters:
                  return None
              return cls(type(model))
  adapt-class:
    wrap: transformers.generation.utils:GenerationMixin._validate_model_kwargs
    code: |
      def adapt_first(original, self, model_kwargs):
          if old := _OldModel.of(self):
              cls = type(self)
              if "_is_adapted_for_generate" not in vars(cls):
                  cls.prepare_inputs_for_generation = _adapted_preparation(cls, old)
                  if hasattr(cls, "_reorder_cache") and not old.takes_tuples:
                      cls._reorder_cache = _adapted_reordering(cls)
                  cls._is_adapted_for_generate = True
              model_kwargs.pop("cache", None)  # this is a copy
          return original(self, model_kwargs)
    why: It is the first step of generate() that only a model which generates will reach.
  adapted-preparation:
    add: transformers.generation.utils:_adapted_preparation
    code: |
      def _adapted_preparation(cls, old):
          import functools

          prepare = cls.prepare_inputs_for_generation
          parameters = inspect.signature(prepare).parameters
          takes_any = any(known.kind is known.VAR_KEYWORD for known in parameters.values())
          bookkeeping = ("next_sequence_length", "is_first_iteration")

          def as_before(model, input_ids, kwargs):
              cache = kwargs.pop("cache", None)
              if cache is not None:  # an old _update_model_kwargs_for_generation sets its own
                  kwargs.setdefault("past_key_values", cache)
              mask = None if model.config.is_encoder_decoder else kwargs.get("attention_mask")
              length = (input_ids if mask is None else mask).shape[1]
              if old.takes_positions:
                  first = length - (kwargs.get("next_sequence_length") or length)
                  kwargs["cache_position"] = torch.arange(first, length, device=input_ids.device)
              if kwargs.get("position_ids") is None:
                  kwargs.pop("position_ids", None)
              unknown = () if takes_any else {*bookkeeping, "cache_position"} - set(parameters)
              return {name: value for name, value in kwargs.items() if name not in unknown}

          @functools.wraps(prepare)
          def prepare_inputs_for_generation(self, input_ids, *args, **kwargs):
              is_from_generate = any(name in kwargs for name in bookkeeping)
              if is_from_generate and old.prepares_inputs and type(self) is cls:
                  kwargs = as_before(self, input_ids, kwargs)
              inputs = prepare(self, input_ids, *args, **kwargs)
              if is_from_generate and type(self) is cls:
                  for name in bookkeeping:
                      inputs.pop(name, None)
                  if "cache" in inputs:
                      inputs["past_key_values"] = inputs.pop("cache")
              return inputs

          return prepare_inputs_for_generation
  adapted-reordering:
    add: transformers.generation.utils:_adapted_reordering
    code: |
      def _adapted_reordering(cls):
          reorder = inspect.getattr_static(cls, "_reorder_cache")

          def _reorder_cache(self, past_key_values, beam_idx):
              if type(past_key_values) not in (DynamicCache, EncoderDecoderCache):
                  return reorder.__get__(self, type(self))(past_key_values, beam_idx)
              past_key_values.reorder_cache(beam_idx)
              return past_key_values

          return _reorder_cache
    why: A model's own _reorder_cache was for tuples, and is now given Cache objects too.
  inherited-preparation:
    wrap: transformers.generation.utils:GenerationMixin.prepare_inputs_for_generation
    code: |
      def for_old_models(original, self, input_ids, *args, **kwargs):
          old = _OldModel.of(self)
          if not old or args:
              return original(self, input_ids, *args, **kwargs)
          positions = kwargs.pop("cache_position", None)
          if positions is not None:
              kwargs.setdefault("next_sequence_length", len(positions))
              kwargs.setdefault("is_first_iteration", bool(positions[0] == 0))
          mask = kwargs.get("attention_mask")
          if kwargs.get("position_ids") is None and mask is not None and mask.dim() == 2:
              takes_ids = "position_ids" in inspect.signature(self.forward).parameters
              if takes_ids and not self.config.is_encoder_decoder:
                  kwargs["position_ids"] = (mask.long().cumsum(-1) - 1).masked_fill(mask == 0, 1)
          inputs = original(self, input_ids, **kwargs)
          if "cache" in inputs:
              inputs["past_key_values"] = inputs.pop("cache")
          if old.takes_positions and inputs.get("cache_position") is None:
              names = ("inputs_embeds", "decoder_input_ids", "input_ids")
              new = next(inputs[name] for name in names if inputs.get(name) is not None)
              cache = inputs.get("past_key_values")
              seen = cache.get_seq_length() if isinstance(cache, Cache) else 0
              inputs["cache_position"] = torch.arange(new.shape[1], device=new.device) + seen
          return inputs
    why: An old model inherits it, or calls it from its own.
  position-ids:
    wrap: transformers.generation.utils:GenerationMixin._prepare_position_ids_for_generation
    code: |
      def unless_own(original, self, *args, **kwargs):
          old = _OldModel.of(self)
          return None if old and old.prepares_inputs else original(self, *args, **kwargs)
    why: An old model works them out for the new tokens, but only if it is given none.
  first-cache:
    wrap: transformers.generation.utils:GenerationMixin._prepare_cache_for_generation
    code: |
      def as_before(original, self, generation_config, model_kwargs, *args, **kwargs):
          old = _OldModel.of(self)
          name = "cache" if "cache" in ALL_CACHE_NAMES else "past_key_values"
          is_given = model_kwargs.get(name) is not None
          original(self, generation_config, model_kwargs, *args, **kwargs)
          if not old or is_given or generation_config.cache_implementation is not None:
              return
          if old.takes_tuples:
              model_kwargs.pop(name, None)
          elif old.takes_cache_class and type(model_kwargs.get(name)) is DynamicCache:
              model_kwargs[name] = DynamicCache()  # with no layers yet, and none that slides
  attention-mask:
    wrap: transformers.generation.utils:GenerationMixin._maybe_prepare_encoder_kwargs_for_generation
    code: |
      def with_mask(original, self, inputs_tensor, model_kwargs, input_name, config):
          length = getattr(config, "_mask_length", None)
          if length and model_kwargs.get("attention_mask") is None and _OldModel.of(self):
              ones = inputs_tensor.new_ones((len(inputs_tensor), length), dtype=torch.long)
              model_kwargs["attention_mask"] = ones
          return original(self, inputs_tensor, model_kwargs, input_name, config)
    why: A mask without padding is dropped just before this step. Old models count its length.
  own-output-class:
    wrap: transformers.generation.utils:GenerationMixin._update_model_kwargs_for_generation
    when: transformers>=5.24
    code: |
      def keep_cache(original, self, outputs, model_kwargs, *args, **kwargs):
          if "past_key_values" in outputs.keys():
              model_kwargs["cache"] = outputs["past_key_values"]
          return original(self, outputs, model_kwargs, *args, **kwargs)
    why: An output class of the model's own still has the field past_key_values.
