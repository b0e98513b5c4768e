patchkit: 1
patches:
  max-length:
    add: transformers.cache_utils:Cache.get_max_length
    when: transformers<5.13
    code: |
      def get_max_length(self):
          length = self.get_max_cache_shape()
          return None if length == -1 else length
  no-max-length:
    wrap: transformers.cache_utils:Cache.get_max_length
    when: transformers>=5.13
    code: |
      def get_max_length(original, self, *args, **kwargs):
          import sys

          is_unbounded = not (args or kwargs or self.is_compileable)
          if is_unbounded and not torch.compiler.is_compiling():
              caller = sys._getframe(1)
              while "get_max_length" not in caller.f_code.co_names and caller.f_back:
                  caller = caller.f_back
              if not caller.f_globals.get("__name__", "").startswith("transformers."):
                  return None
          return original(self, *args, **kwargs)
    why: The name came back in 5.13, and gives -1 for None. Old models would cut their masks to it.
  past-from-output:
    add: transformers.generation.utils:GenerationMixin._extract_past_from_model_output
    code: |
      def _extract_past_from_model_output(self, outputs):
          for name in ("past_key_values", "mems", "past_buckets_states"):
              if name in outputs:
                  return "past_key_values", outputs[name]
          return "past_key_values", None
  logits-warper:
    moved: transformers.generation.logits_process:LogitsWarper
    to: transformers.generation.logits_process:LogitsProcessor
    why: The two bases differed only in name.
  logits-warper-in-generation:
    moved: transformers.generation:LogitsWarper
    to: transformers.generation.logits_process:LogitsProcessor
  top-level-logits-warper:
    moved: transformers:LogitsWarper
    to: transformers.generation.logits_process:LogitsProcessor
