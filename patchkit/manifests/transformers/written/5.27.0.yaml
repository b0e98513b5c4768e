patchkit: 1
patches:
  model-type-now-taken:
    wrap: transformers.models.auto.configuration_auto:AutoConfig.register
    code: |
      def even_if_taken(original, model_type, config, exist_ok=False):
          import sys

          caller = sys._getframe(1)
          while "register" not in caller.f_code.co_names and caller.f_back:
              caller = caller.f_back
          # A caller that is ready for the error works today, with upstream's class.
          is_ready = not {"ValueError", "Exception"}.isdisjoint(caller.f_code.co_names)
          return original(model_type, config, exist_ok=exist_ok or not is_ready)
    why: >
      Every release takes model types that programs had registered for themselves, as 4.54 took
      vLLM's aimv2. The program keeps its own class.
