patchkit: 1
patches:
  embed-truncation:
    signature: vllm.entrypoints.llm:LLM.embed
    old: (..., truncate_prompt_tokens=None)
    to_new: &truncation
      tokenization_kwargs: |
        (tokenization_kwargs if truncate_prompt_tokens is None
         else {**(tokenization_kwargs or {}), "truncate_prompt_tokens": truncate_prompt_tokens})
    why: Truncation became an option of tokenization.
  encode-truncation:
    signature: vllm.entrypoints.llm:LLM.encode
    old: (..., truncate_prompt_tokens=None)
    to_new: *truncation
    why: Truncation became an option of tokenization.
  engine-cache-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.cache_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.cache_config
    why: The engine keeps it in vllm_config.
  unset-sampling-options:
    signature: vllm.sampling_params:SamplingParams
    old: (..., logits_processors=None, truncate_prompt_tokens=None)
    why: Many programs pass None for these. Any other value would change the results, and is refused.
  attention-backend-heads:
    signature: vllm.platforms.interface:Platform.get_attn_backend_cls
    old: (cls, selected_backend, attn_selector_config)
    drop: [num_heads]
    why: vLLM now also passes num_heads, which an older platform never took into account.
  unset-optional-sampling-options:
    signature: vllm.sampling_params:SamplingParams.from_optional
    old: (..., logits_processors=None, truncate_prompt_tokens=None)
    why: As for the constructor, these may only be unset.
  unset-pooling-truncation:
    signature: vllm.pooling_params:PoolingParams
    old: (..., truncate_prompt_tokens=None)
    why: Truncation belongs to the call, so this may only be unset.
  unset-processor-pattern:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., logits_processor_pattern=None)
    why: A request can no longer name a logits processor, so this may only be unset.
