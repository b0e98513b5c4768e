patchkit: 1
patches:
  get-tokenizer:
    moved: vllm.transformers_utils.tokenizer:get_tokenizer
    to: vllm.tokenizers:get_tokenizer
    why: The old module stopped forwarding the name.
  resolve-chat-template:
    moved: vllm.entrypoints.chat_utils:resolve_hf_chat_template
    to: vllm.renderers.hf:resolve_chat_template
    why: The old module stopped forwarding the name.
  gptq-marlin-method:
    moved: vllm.model_executor.layers.quantization.gptq_marlin:GPTQMarlinLinearMethod
    to: vllm.model_executor.layers.quantization.auto_gptq:AutoGPTQLinearMethod
    why: Renamed when it became the only method for GPTQ.
