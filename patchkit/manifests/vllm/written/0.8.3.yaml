patchkit: 1
patches:
  speculative-options:
    signature: vllm.engine.arg_utils:EngineArgs
    old: |
      (..., speculative_model=None, num_speculative_tokens=None, speculative_model_quantization=None,
       speculative_max_model_len=None, speculative_draft_tensor_parallel_size=None, ngram_prompt_lookup_max=None,
       ngram_prompt_lookup_min=None, speculative_disable_mqa_scorer=False, speculative_disable_by_batch_size=None,
       disable_logprobs_during_spec_decoding=None, spec_decoding_acceptance_method="rejection_sampler",
       typical_acceptance_sampler_posterior_threshold=None, typical_acceptance_sampler_posterior_alpha=None)
    to_new:
      speculative_config: |
        (speculative_config
         if speculative_config is not None or (speculative_model is None and num_speculative_tokens is None)
         else {key: value for key, value in dict(
             model=speculative_model, num_speculative_tokens=num_speculative_tokens,
             quantization=speculative_model_quantization, max_model_len=speculative_max_model_len,
             draft_tensor_parallel_size=speculative_draft_tensor_parallel_size,
             prompt_lookup_max=ngram_prompt_lookup_max, prompt_lookup_min=ngram_prompt_lookup_min,
         ).items() if value is not None})
    drop: [speculative_disable_mqa_scorer, speculative_disable_by_batch_size, disable_logprobs_during_spec_decoding]
    why: The options became one dictionary. Those dropped only saved time. Typical acceptance is refused.
