notes:
  vllm.engine.arg_utils:EngineArgs(generation_config):
    release: 0.8.0
    note: >
      The default became "auto", so sampling defaults now come from the model's generation_config.json.
      Pass generation_config="vllm" for the old ones.
  vllm.engine.llm_engine:LLMEngine.model_executor:
    release: 0.8.0
    note: >
      The V1 engine runs the model in another process. Use LLM.collective_rpc or LLM.apply_model, or set
      VLLM_ENABLE_V1_MULTIPROCESSING=0.
    error: "'LLMEngine' object has no attribute 'model_executor'"
  vllm.model_executor:SamplingMetadata:
    release: 0.11.0
    note: >
      It went with the V0 engine, and the class of that name in vllm.v1.sample.metadata is a different one.
      Remove the import, and the sampling_metadata parameter of compute_logits.
  vllm.config:LoRAConfig.lora_extra_vocab_size:
    release: 0.12.0
    note: Adapters can no longer add tokens. Remove the padding that it sized, and use the model's own vocabulary.
    error: lora_extra_vocab_size
  vllm.multimodal.inputs:MultiModalFieldElem(modality):
    release: 0.16.0
    note: >
      An element no longer stores its modality and key. Pass only data and field, and keep the element under its key
      in a MultiModalKwargsItem.
    error: MultiModalFieldElem.__init__() got an unexpected keyword argument
  vllm.sampling_params:SamplingParams(truncate_prompt_tokens):
    release: 0.17.0
    note: >
      Truncation belongs to the call: pass tokenization_kwargs={"truncate_prompt_tokens": N} to LLM.generate.
    error: argument 'truncate_prompt_tokens'
  vllm.sampling_params:SamplingParams(logits_processors):
    release: 0.17.0
    note: >
      A request cannot carry functions any more. Subclass vllm.v1.sample.logits_processor.LogitsProcessor, and pass
      the class to LLM(logits_processors=...).
    error: argument 'logits_processors'
  vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat(openai_serving_render):
    release: 0.18.0
    note: >
      The constructor requires an object that renders requests, whose parameter was renamed again later. Let
      init_app_state build the server's objects, and use state.openai_serving_chat.
    error: OpenAIServingChat.__init__() missing
  vllm.engine.arg_utils:EngineArgs(speculative_model):
    release: 0.8.3
    note: >
      The options of speculative decoding became one: speculative_config={"model": ..., "num_speculative_tokens": ...}.
    error: unexpected keyword argument 'speculative_model'
  vllm.engine.arg_utils:EngineArgs(rope_scaling):
    release: 0.11.1
    note: >
      Override the model's own configuration: pass hf_overrides={"rope_parameters": {...}}, with rope_theta inside it.
    error: EngineArgs.__init__() got an unexpected keyword argument 'rope_
