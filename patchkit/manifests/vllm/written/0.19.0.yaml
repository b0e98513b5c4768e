patchkit: 1
patches:
  multimodal-data-dict:
    moved: vllm.multimodal.inputs:MultiModalDataDict
    to: vllm.inputs:MultiModalDataDict
    why: The types of prompts were gathered in vllm.inputs.
  multimodal-input:
    moved: vllm.multimodal.inputs:MultiModalInputs
    to: vllm.inputs:MultiModalInput
    why: &singular The types of an engine's input were gathered in vllm.inputs, with names in the singular.
  multimodal-pair-input:
    {moved: "vllm.multimodal.inputs:MultiModalEncDecInputs", to: "vllm.inputs:MultiModalEncDecInput", why: *singular}
  engine-input: {moved: "vllm.inputs.data:ProcessorInputs", to: "vllm.inputs:EngineInput", why: *singular}
  engine-input-export: {moved: "vllm.inputs:ProcessorInputs", to: "vllm.inputs:EngineInput", why: *singular}
  singleton-input: {moved: "vllm.inputs.data:SingletonInputs", to: "vllm.inputs:SingletonInput", why: *singular}
  singleton-input-export: {moved: "vllm.inputs:SingletonInputs", to: "vllm.inputs:SingletonInput", why: *singular}
  tokens-input: {moved: "vllm.inputs.data:TokenInputs", to: "vllm.inputs:TokensInput", why: *singular}
  tokens-input-export: {moved: "vllm.inputs:TokenInputs", to: "vllm.inputs:TokensInput", why: *singular}
  embeds-input: {moved: "vllm.inputs.data:EmbedsInputs", to: "vllm.inputs:EmbedsInput", why: *singular}
  embeds-input-export: {moved: "vllm.inputs:EmbedsInputs", to: "vllm.inputs:EmbedsInput", why: *singular}
  deprecate-keywords:
    add: vllm.utils.func_utils:deprecate_kwargs
    code: &deprecate |
      def deprecate_kwargs(*kws, is_deprecated=True, additional_message=None):
          import functools
          import warnings

          def decorate(function):
              @functools.wraps(function)
              def warn_and_call(*args, **kwargs):
                  used = set(kws).intersection(kwargs)
                  if used and (is_deprecated() if callable(is_deprecated) else is_deprecated):
                      message = f"These keywords are deprecated: {used}. {additional_message or ''}"
                      warnings.warn(message.rstrip(), DeprecationWarning, stacklevel=3)
                  return function(*args, **kwargs)

              return warn_and_call

          return decorate
    why: &unused vLLM itself no longer used it.
  deprecate-keywords-in-engine:
    add: vllm.engine.multiprocessing:deprecate_kwargs
    when: vllm>=0.19
    code: *deprecate
    why: An earlier spelling of the name that `deprecate-keywords` restores.
  deprecate-keywords-first-place: {add: "vllm.utils:deprecate_kwargs", when: vllm>=0.19, code: *deprecate, why: *unused}
  resample-with-librosa:
    add: vllm.multimodal.audio:resample_audio_librosa
    code: |
      def resample_audio_librosa(audio, *, orig_sr, target_sr):
          from librosa import resample

          return resample(audio, orig_sr=orig_sr, target_sr=target_sr)
    why: vLLM's other resamplers give other samples. As before, this needs librosa.
  resample-with-librosa-first-name:
    add: vllm.multimodal.audio:resample_audio
    when: vllm>=0.19
    code: |
      def resample_audio(audio, *, orig_sr, target_sr):
          from vllm.multimodal.audio import resample_audio_librosa

          return resample_audio_librosa(audio, orig_sr=orig_sr, target_sr=target_sr)
    why: An earlier spelling of the name that `resample-with-librosa` restores.
  sparse-cutlass:
    add: vllm.model_executor.layers.quantization.utils.w8a8_utils:sparse_cutlass_supported
    code: |
      def sparse_cutlass_supported():
          return False
    why: It told whether vLLM has sparse CUTLASS kernels for this device, and it now has none for any.
