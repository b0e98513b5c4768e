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
  request-end-token:
    signature: vllm.v1.request:Request
    when: vllm>=0.17
    old: (request_id, prompt_token_ids, sampling_params, pooling_params, eos_token_id, **options)
    to_new:
      sampling_params: Request._ending_at(sampling_params, eos_token_id)
    why: The token that ends the output is now kept with the sampling parameters.
  request-ending-at:
    add: vllm.v1.request:Request._ending_at
    when: vllm>=0.17
    code: |
      @staticmethod
      def _ending_at(sampling_params, eos_token_id):
          if sampling_params is None or eos_token_id is None:
              return sampling_params
          own = sampling_params.clone()
          own.update_from_generation_config({}, eos_token_id)
          return own
    why: Requests may share their sampling parameters, so each gets a copy.
  prepare-without-experts-in-parallel:
    moved: vllm.model_executor.layers.fused_moe.prepare_finalize:MoEPrepareAndFinalizeNoEP
    to: vllm.model_executor.layers.fused_moe.prepare_finalize:MoEPrepareAndFinalizeNoDPEPModular
    why: Renamed when a monolithic twin came.
  interleave-weight:
    add: vllm.model_executor.layers.utils:shuffle_weight
    code: |
      def shuffle_weight(w):
          return w.unflatten(-1, (2, -1)).transpose(-1, -2).flatten(-2)
    why: It interleaved the two halves of the last dimension, and only tests still used it.
  has-pplx:
    add: vllm.utils.import_utils:has_pplx
    code: &has-pplx |
      def has_pplx():
          from importlib.util import find_spec

          return find_spec("pplx_kernels") is not None
    why: &pplx It tells whether the package is installed. vLLM itself no longer uses those kernels.
  has-pplx-first-place: {add: "vllm.utils:has_pplx", when: vllm>=0.17, code: *has-pplx, why: *pplx}
