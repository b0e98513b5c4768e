patchkit: 1
patches:
  max-cache-shape:
    add: transformers.cache_utils:Cache.get_max_cache_shape
    code: |
      def get_max_cache_shape(self, layer_idx=0):
          length = self.get_max_length(layer_idx)
          # _NO_LIMIT is there only for a program from before 4.54.
          return globals().get("_NO_LIMIT", -1) if length == -1 else length
