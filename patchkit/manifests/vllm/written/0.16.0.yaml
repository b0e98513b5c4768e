patchkit: 1
patches:
  score-truncation:
    signature: vllm.entrypoints.llm:LLM.score
    old: (..., truncate_prompt_tokens=None)
    to_new: &truncation
      tokenization_kwargs: |
        (tokenization_kwargs if truncate_prompt_tokens is None
         else {**(tokenization_kwargs or {}), "truncate_prompt_tokens": truncate_prompt_tokens})
    why: Truncation became an option of tokenization.
  async-encode-truncation:
    signature: vllm.v1.engine.async_llm:AsyncLLM.encode
    old: (..., truncate_prompt_tokens=None)
    to_new: *truncation
    why: Truncation became an option of tokenization.
  pooling-activation:
    signature: vllm.pooling_params:PoolingParams
    old: (..., normalize=None, softmax=None, activation=None)
    to_new:
      use_activation: |
        next((each for each in (normalize, softmax, activation) if each is not None), use_activation)
    why: Each kind of model took one of the three, for its last step. They became one switch.
