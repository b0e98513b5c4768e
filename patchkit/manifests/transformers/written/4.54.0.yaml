patchkit: 1
patches:
  seen-tokens:
    add: transformers.cache_utils:Cache.seen_tokens
    code: |
      @property
      def seen_tokens(self):
          return int(self.get_seq_length())
  usable-length:
    add: transformers.cache_utils:Cache.get_usable_length
    code: |
      def get_usable_length(self, new_seq_length, layer_idx=0):
          seen = self.get_seq_length(layer_idx)
          if not self.is_compileable:  # it grows without limit
              return seen
          return min(seen, self.layers[layer_idx].max_cache_len - new_seq_length)
  cache-without-layers:
    wrap: transformers.cache_utils:Cache.__init__
    when: transformers>=4.56
    code: |
      def without_arguments(original, self, *args, **kwargs):
          if args or kwargs:
              return original(self, *args, **kwargs)
          return original(self, layers=[])
    why: A subclass that keeps its own tensors calls it with no arguments.
  no-limit:
    add: transformers.cache_utils:_NO_LIMIT
    code: None
    why: What get_max_cache_shape gave for a cache that grows. It became -1; see 5.20.0.yaml.
  loss-kwargs:
    add: transformers.utils.generic:LossKwargs
    code: &loss |
      import typing


      class LossKwargs(typing.TypedDict, total=False):
          num_items_in_batch: "int | None"
  loss-kwargs-in-utils:
    add: transformers.utils:LossKwargs
    code: *loss
  images-and-text:
    add: transformers.processing_utils:_validate_images_text_input_order
    code: |
      def _validate_images_text_input_order(images, text):
          def is_text(value):
              while isinstance(value, (list, tuple)) and value:
                  value = value[0]
              return isinstance(value, str) and not value.startswith("http")

          if (is_text(images) or images is None) and not is_text(text):
              return text, images
          return images, text
    why: A processor could be given its text first.
