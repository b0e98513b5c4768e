patchkit: 1
patches:
  unset-beam-search:
    signature: vllm.sampling_params:SamplingParams
    old: (..., use_beam_search=False, length_penalty=1.0, early_stopping=False)
    why: Beam search became LLM.beam_search, so these may only be unset.
