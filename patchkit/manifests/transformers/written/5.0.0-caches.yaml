# A cache as a tuple of (keys, values) for each layer.
patchkit: 1
patches:
  layer-by-index:
    add: transformers.cache_utils:Cache.__getitem__
    code: |
      def __getitem__(self, index):
          if isinstance(self, EncoderDecoderCache):
              return self.self_attention_cache[index] + self.cross_attention_cache[index]
          return self.layers[index].keys, self.layers[index].values
  to-legacy:
    add: transformers.cache_utils:Cache.to_legacy_cache
    code: |
      def to_legacy_cache(self):
          if isinstance(self, EncoderDecoderCache) and not len(self.cross_attention_cache):
              return self.self_attention_cache.to_legacy_cache()
          return tuple(self[index] for index in range(len(self)))
  from-legacy:
    add: transformers.cache_utils:DynamicCache.from_legacy_cache
    code: |
      @classmethod
      def from_legacy_cache(cls, past_key_values=None):
          cache = cls()
          for index, (keys, values, *_) in enumerate(past_key_values or ()):
              if keys is not None:
                  cache.update(keys, values, index)
          return cache
  encoder-decoder-from-legacy:
    add: transformers.cache_utils:EncoderDecoderCache.from_legacy_cache
    code: |
      @classmethod
      def from_legacy_cache(cls, past_key_values=None):
          layers = past_key_values or ()
          own = DynamicCache([layer[:2] for layer in layers])
          cross = DynamicCache([layer[2:] for layer in layers if len(layer) > 2])
          return cls(own, cross)
  hybrid:
    moved: transformers.cache_utils:HybridCache
    to: transformers.cache_utils:StaticCache
    why: StaticCache reads from the config which layers slide.
  top-level-hybrid:
    moved: transformers:HybridCache
    to: transformers.cache_utils:StaticCache
