patchkit: 1
when: transformers>=5.24
patches:
  cache-of-tuples:
    add: transformers.utils.deprecation:_as_cache
    code: |
      def _as_cache(past_key_values):
          """A Cache for a tuple of each layer's keys and values. Anything else stays as it is."""
          if type(past_key_values) not in (tuple, list) or not past_key_values:
              return past_key_values
          if any(getattr(part, "ndim", 0) != 4 for layer in past_key_values for part in layer):
              return past_key_values
          from transformers.cache_utils import DynamicCache, EncoderDecoderCache

          own = DynamicCache([tuple(layer[:2]) for layer in past_key_values])
          if len(past_key_values[0]) == 2:
              return own
          return EncoderDecoderCache(own, DynamicCache([tuple(layer[2:]) for layer in past_key_values]))
  tuples-to-own-models:
    edit: transformers.utils.deprecation:deprecate_kwarg
    find: kwargs[new_name] = kwargs.pop(old_name)
    append: |
      if old_name == "past_key_values":
          kwargs[new_name] = _as_cache(kwargs[new_name])
    why: Every model of upstream's takes the keyword past_key_values here, and no longer takes tuples.
