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
  vllm.model_executor.layers.fused_moe.modular_kernel:FusedMoEModularKernel:
    release: 0.17.0
    note: >
      FusedMoEKernel took its place, but is no torch module. Call its apply, with the activation as a MoEActivation,
      and give shared experts to that call.
  vllm.model_executor.layers.quantization.gptq:GPTQLinearMethod:
    release: 0.22.0
    note: >
      GPTQ checkpoints are now all served by auto_gptq.AutoGPTQLinearMethod, which was the method for Marlin and lays
      its weights out in another way.
  vllm.model_executor.layers.sampler:get_sampler:
    release: 0.11.0
    note: Models no longer sample. Remove the model's sampler and its sample method, since the model runner samples.
  vllm.model_executor.layers.sampler:SamplerOutput:
    release: 0.11.0
    note: >
      It went with the V0 engine, and the class of that name in vllm.v1.outputs is a different one. A model needs it
      only for its sample method, which can be removed.
  vllm.model_executor.models.adapters:as_reward_model:
    release: 0.13.0
    note: Convert the model with as_embedding_model, and ask LLM.encode for the pooling task "token_embed".
  vllm.attention.selector:global_force_attn_backend_context_manager:
    release: 0.13.0
    note: The backend is now part of an engine's configuration. Pass attention_backend to LLM or EngineArgs.
  vllm.entrypoints.renderer:CompletionRenderer:
    release: 0.16.0
    note: >
      Prompts are now rendered by the engine's own renderer, a class of vllm.renderers, which is made from the whole
      configuration and takes TokenizeParams in the place of RenderConfig.
  vllm.tool_parsers.openai_tool_parser:OpenAIToolParser:
    release: 0.24.0
    note: The class that is now registered as "openai" parses nothing. Use vllm.parser.harmony.HarmonyParser.
  vllm.tool_parsers.minimax_tool_parser:MinimaxToolParser:
    release: 0.24.0
    note: No parser reads its format any more. MinimaxM2ToolParser is for a later model, with another format.
  vllm.v1.attention.backends.cpu_attn:TorchSDPABackend:
    release: 0.11.1
    note: CPUAttentionBackend took its place, with kernels of its own and another layout of the cache.
  vllm.v1.worker.tpu_model_runner:TPUModelRunner:
    release: 0.14.0
    note: vLLM's own code for TPUs is gone. The plugin tpu-inference has taken its place.
  vllm.v1.kv_offload.worker.worker:OffloadingHandler:
    release: 0.25.0
    note: Subclass vllm.v1.kv_offload.base.OffloadingWorker, which is not the old class of that name.
  vllm.worker.worker_base:WorkerBase:
    release: 0.11.1
    note: >
      It was the base of V0's workers. Port the worker to vllm.v1.worker.worker_base.WorkerBase, whose constructor
      also takes the ranks, and whose execute_model takes the V1 scheduler's output.
  vllm.executor.executor_base:ExecutorBase:
    release: 0.11.1
    note: It was the base of V0's executors. Port the executor to vllm.v1.executor.abstract.Executor.
  vllm.worker.worker:
    release: 0.11.0
    note: >
      It was V0's worker. To give the workers methods of your own, name a plain class in worker_extension_cls. V1's
      worker is vllm.v1.worker.gpu_worker.Worker.
  vllm.model_executor.sampling_metadata:
    release: 0.11.0
    note: It went with the V0 engine. Remove the import, and the sampling_metadata parameter of compute_logits.
