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
  vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat(model_config):
    release: 0.11.1
    note: >
      The constructor lost model_config, and later gained other required parameters. Let init_app_state build the
      server's objects, and use state.openai_serving_chat.
    error: OpenAIServingChat.__init__() takes
  vllm.engine.async_llm_engine:AsyncLLMEngine.engine:
    release: 0.11.0
    note: >
      The inner engine went with V0. Read model_config, vllm_config and tokenizer from the AsyncLLMEngine itself, and
      reach the workers with collective_rpc.
    error: "'AsyncLLM' object has no attribute 'engine'"
  vllm.engine.async_llm_engine:AsyncLLMEngine.shutdown_background_loop:
    release: 0.11.0
    note: The V1 engine starts its loop by itself. Call shutdown(), after which it cannot be started again.
    error: "_background_loop'"
  vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer:
    release: 0.15.0
    note: It is no longer a coroutine. Remove the await.
    error: Tokenizer can't be used in 'await' expression
  vllm.entrypoints.llm:LLM.generate(guided_options_request):
    release: 0.10.1
    note: Pass SamplingParams(structured_outputs=StructuredOutputsParams(...)), with the keys less their "guided_".
    error: argument 'guided_options_request'
  vllm.engine.arg_utils:EngineArgs(enable_prompt_adapter):
    release: 0.10.0
    note: Prompt adapters are gone. Put the adapter's embeddings before the prompt's, and pass them as prompt_embeds.
    error: prompt_adapter
  vllm.engine.arg_utils:EngineArgs(hf_overrides):
    release: 0.12.0
    note: >
      With transformers 5, an override of rope_theta is ignored, and one of rope_scaling loses the model's base.
      Override rope_parameters, with rope_theta inside it.
  vllm.entrypoints.llm:LLM.get_tokenizer:
    release: 0.21.0
    note: >
      Its result works through copies of itself, so setting its chat_template or adding tokens has no effect. Pass
      chat_template to each call, or save the changed tokenizer and give its folder to LLM(tokenizer=...).
    error: tokenizer.chat_template is not set
