patchkit: 1
when: transformers>=5.9
patches:
  causal-mask:
    wrap: transformers.masking_utils:create_causal_mask
    code: &code |
      def with_old_arguments(original, *args, **kwargs):
          if "input_embeds" in kwargs:
              kwargs["inputs_embeds"] = kwargs.pop("input_embeds")
          kwargs.pop("cache_position", None)
          if len(args) > 3 and isinstance(args[3], torch.Tensor):  # cache_position again
              args = (*args[:3], *args[4:])
          return original(*args, **kwargs)
    why: &why The positions are now taken to follow on from the cache.
  sliding-window-mask:
    wrap: transformers.masking_utils:create_sliding_window_causal_mask
    code: *code
    why: *why
  chunked-mask:
    wrap: transformers.masking_utils:create_chunked_causal_mask
    code: *code
    why: *why
