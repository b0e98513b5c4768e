patchkit: 1
patches:
  tensors-of-layers:
    add: transformers.cache_utils:_TensorsOfLayers
    code: |
      class _TensorsOfLayers:
          """The keys or the values of a cache's layers, as a list that writes through."""

          def __init__(self, cache, kind):
              self.cache = cache
              self.kind = kind

          def __len__(self):
              return sum(layer.keys is not None for layer in self.cache.layers)

          def __getitem__(self, index):
              return [getattr(layer, self.kind) for layer in self.cache.layers[: len(self)]][index]

          def __setitem__(self, index, tensor):
              layer = self.cache.layers[index]
              if layer.keys is None:
                  layer.update(tensor[..., :0, :], tensor[..., :0, :])
              setattr(layer, self.kind, tensor)

          @staticmethod
          def assign(cache, kind, name, tensors):
              if not type(cache).__module__.startswith("transformers."):
                  vars(cache)[name] = tensors  # a subclass that keeps lists of its own
                  return
              del cache.layers[len(tensors) :]
              while len(cache.layers) < len(tensors):
                  cache.layers.append(DynamicLayer())
              for index, tensor in enumerate(tensors):
                  _TensorsOfLayers(cache, kind)[index] = tensor
  key-cache:
    add: transformers.cache_utils:Cache.key_cache
    code: |
      @property
      def key_cache(self):
          return _TensorsOfLayers(self, "keys")

      @key_cache.setter
      def key_cache(self, tensors):
          _TensorsOfLayers.assign(self, "keys", "key_cache", tensors)
  value-cache:
    add: transformers.cache_utils:Cache.value_cache
    code: |
      @property
      def value_cache(self):
          return _TensorsOfLayers(self, "values")

      @value_cache.setter
      def value_cache(self, tensors):
          _TensorsOfLayers.assign(self, "values", "value_cache", tensors)
  example-telemetry:
    add: transformers.utils:send_example_telemetry
    code: |
      def send_example_telemetry(example_name, *example_args, framework="pytorch"):
          """Send nothing. Every copy of an example script calls this, and uses no result."""
