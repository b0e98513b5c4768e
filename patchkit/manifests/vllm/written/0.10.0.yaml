patchkit: 1
patches:
  engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: |
      (..., device="auto", use_v2_block_manager=True, tokenizer_pool_size=0, tokenizer_pool_type="ray",
       tokenizer_pool_extra_config=None, enable_reasoning=None, long_lora_scaling_factors=None,
       qlora_adapter_name_or_path=None)
    drop: [device, use_v2_block_manager, tokenizer_pool_size, tokenizer_pool_type, tokenizer_pool_extra_config,
           enable_reasoning]
    why: The platform chooses the device, and reasoning_parser turns reasoning on. 0.9 already ignored what is dropped.
  prompt-adapter-sizes:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., max_prompt_adapters=1, max_prompt_adapter_token=0)
    drop: [max_prompt_adapters, max_prompt_adapter_token]
    why: They were read only with enable_prompt_adapter, which is refused.
  no-adapter-add-request:
    signature: vllm.v1.engine.llm_engine:LLMEngine.add_request
    old: &no-adapter (..., prompt_adapter_request=None)
    why: &why Prompt adapters are gone, so a request may only have none.
  no-adapter-async-add-request:
    {signature: "vllm.v1.engine.async_llm:AsyncLLM.add_request", old: *no-adapter, why: *why}
  no-adapter-embed:
    {signature: "vllm.entrypoints.llm:LLM.embed", old: *no-adapter, why: *why}
  no-adapter-classify:
    {signature: "vllm.entrypoints.llm:LLM.classify", old: *no-adapter, why: *why}
  no-adapter-score:
    {signature: "vllm.entrypoints.llm:LLM.score", old: *no-adapter, why: *why}
  counts-by-key:
    add: vllm.engine.arg_utils:nullable_kvs
    code: |
      def nullable_kvs(val):
          counts = {}
          for pair in val.lower().split(","):
              key, _, number = map(str.strip, pair.partition("="))
              try:
                  count = int(number)
              except ValueError:
                  raise argparse.ArgumentTypeError(f"{pair!r} is not a key and a number, as in image=4") from None
              if counts.setdefault(key, count) != count:
                  raise argparse.ArgumentTypeError(f"{key} is given two different numbers")
          return counts
    why: It read "image=4,video=1". vLLM's own flags now take JSON.
  is-hpu:
    edit: vllm.platforms.interface:Platform
    when: lacks vllm.platforms.interface:Platform.is_hpu
    append: |
      def is_hpu(self):
          return False
    why: vLLM has no such platform of its own any more. One that a plugin brings answered False then too.
