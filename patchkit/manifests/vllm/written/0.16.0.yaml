patchkit: 1
patches:
  score-truncation:
    signature: vllm.entrypoints.llm:LLM.score
    old: (..., truncate_prompt_tokens=None)
    to_new:
      tokenization_kwargs: |
        (tokenization_kwargs if truncate_prompt_tokens is None
         else {**(tokenization_kwargs or {}), "truncate_prompt_tokens": truncate_prompt_tokens})
    why: Truncation became an option of tokenization.
