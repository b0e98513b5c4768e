patchkit: 1
patches:
  generate-token-ids:
    signature: vllm.entrypoints.llm:LLM.generate
    when: vllm>=0.10.2
    old: |
      (self, prompts=None, sampling_params=None, prompt_token_ids=None, use_tqdm=True, lora_request=None,
       prompt_adapter_request=None, guided_options_request=None, priority=None)
    to_new: &token-ids
      prompts: |
        (prompts if prompts is not None or prompt_token_ids is None
         else [{"prompt_token_ids": ids} for ids in prompt_token_ids]
         if all(isinstance(ids, list) for ids in prompt_token_ids)
         else {"prompt_token_ids": prompt_token_ids})
    why: Token ids became a kind of prompt, and the options became keyword-only.
  encode-token-ids:
    signature: vllm.entrypoints.llm:LLM.encode
    when: vllm>=0.10.2
    old: (self, prompts=None, pooling_params=None, prompt_token_ids=None, **options)
    to_new: *token-ids
    why: Token ids became a kind of prompt.
  unset-engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., enable_prompt_adapter=False, override_neuron_config=None)
    why: Prompt adapters and the Neuron backend are gone, so these may only be off.
  is-neuron:
    edit: vllm.platforms.interface:Platform
    when: lacks vllm.platforms.interface:Platform.is_neuron
    append: |
      def is_neuron(self):
          return False
    why: vLLM has no such platform of its own any more. One that a plugin brings answered False then too.
