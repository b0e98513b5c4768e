patchkit: 1
patches:
  crop-to-length:
    wrap: transformers.cache_utils:DynamicLayer.crop
    when: transformers>=5.15
    code: |
      def crop(original, self, tokens_to_remove):
          if tokens_to_remove > 0:  # the length to keep
              tokens_to_remove = min(tokens_to_remove - self.get_seq_length(), 0)
          return original(self, tokens_to_remove)
