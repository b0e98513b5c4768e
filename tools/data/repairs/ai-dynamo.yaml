# Model-labelled, from the plugin's releases and vLLM's, before any tool was run on them.
# Broken imports are not listed.
project: ai-dynamo
package: dynamo
upgrades:
  - before: "0.6.1"
    after: "0.7.0"
    from: "0.10.2"
    onto: "0.11.0"
    within:
      - dynamo/common
      - dynamo/vllm
    breaks: []
  - before: "0.7.1"
    after: "0.8.0"
    from: "0.11.0"
    onto: "0.12.0"
    within:
      - dynamo/common
      - dynamo/vllm
    breaks:
      - kind: member
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs.disable_log_requests"
        places:
          - dynamo/vllm/args.py:446
          - dynamo/vllm/args.py:465
          - dynamo/vllm/main.py:331
        what: The deprecated property is gone in favour of enable_log_requests, so setting the default raises and so does reading it.
      - kind: call
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.from_vllm_config"
        places:
          - dynamo/vllm/main.py:327-333
        what: It no longer takes disable_log_requests.
      - kind: call
        upstream: "vllm.entrypoints.openai.serving_chat:OpenAIServingChat.__init__"
        places:
          - dynamo/vllm/multimodal_utils/chat_processor.py:123-131
        what: It no longer takes model_config.
      - kind: call
        upstream: "vllm.entrypoints.openai.serving_completion:OpenAIServingCompletion.__init__"
        places:
          - dynamo/vllm/multimodal_utils/chat_processor.py:270-275
        what: It no longer takes model_config.
      - kind: meaning
        upstream: "vllm.entrypoints.openai.serving_engine:OpenAIServing.__init__"
        places:
          - dynamo/vllm/multimodal_utils/chat_processor.py:123-131
          - dynamo/vllm/multimodal_utils/chat_processor.py:270-275
        what: It now reads the processors and the model config from models, so models=None fails.
      - kind: call
        upstream: "vllm.entrypoints.openai.serving_chat:OpenAIServingChat.chat_completion_stream_generator"
        places:
          - dynamo/vllm/multimodal_utils/chat_processor.py:181-190
          - dynamo/vllm/multimodal_utils/chat_processor.py:215-224
        what: It no longer takes enable_force_include_usage.
      - kind: type
        upstream: "vllm.outputs:RequestOutput.metrics"
        places:
          - dynamo/vllm/multimodal_utils/protocol.py:170
          - dynamo/vllm/multimodal_handlers/worker_handler.py:77-86
          - dynamo/vllm/multimodal_handlers/worker_handler.py:261-270
        what: The engine now fills it with a RequestStateStats, which a pydantic field declared as RequestMetrics rejects.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.engine.arg_utils:AsyncEngineArgs.disable_log_requests"
        real: true
        why: Every start of the engine reads it.
      - run: before
        code: bad-call
        target: vllm.v1.engine.async_llm:AsyncLLM.from_vllm_config
        real: true
        why: Worker start-up passes disable_log_requests, which from_vllm_config no longer accepts.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.serving_chat:OpenAIServingChat
        real: true
        why: The multimodal ProcessorHandler builds ChatProcessor, which passes the removed model_config argument.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.serving_chat:OpenAIServingChat.chat_completion_stream_generator
        real: true
        why: The multimodal processor's response path passes enable_force_include_usage, which the generator no longer accepts.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.serving_completion:OpenAIServingCompletion
        real: true
        why: The multimodal ProcessorHandler builds CompletionsProcessor, which passes the removed model_config argument.
  - before: "0.8.1"
    after: "0.9.0"
    from: "0.12.0"
    onto: "0.14.1"
    within:
      - dynamo/common
      - dynamo/vllm
    breaks:
      - kind: member
        upstream: "vllm.engine.arg_utils:EngineArgs.task"
        places:
          - dynamo/vllm/args.py:491
          - dynamo/vllm/args.py:520
        what: The field is gone in favour of runner, so the loop which sets the defaults by name raises.
      - kind: type
        upstream: "vllm.entrypoints.openai.serving_engine:OpenAIServing._preprocess_chat"
        places:
          - dynamo/vllm/multimodal_utils/chat_processor.py:169-173
        what: It returns two values instead of three, without the request prompts.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.engine.arg_utils:EngineArgs.task"
        real: true
        why: It is a labelled break.
  - before: "0.9.1"
    after: "1.0.0"
    from: "0.14.1"
    onto: "0.16.0"
    within:
      - dynamo/common
      - dynamo/vllm
    breaks:
      - kind: meaning
        upstream: "vllm.config.vllm:VllmConfig.with_hf_config"
        places:
          - dynamo/vllm/main.py:348
        what: It now copies the config with vLLM's own replace, which raises on an attribute that is no declared field, such as the added consolidator_endpoints.
    verdicts:
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._preprocess_chat
        real: false
        why: The mismatch exists, but ChatProcessor is only re-exported and nothing in the package ever builds it.
      - run: before
        code: missing-member
        target: vllm.entrypoints.openai.completion.serving:OpenAIServingCompletion._get_renderer
        real: false
        why: The mismatch exists, but CompletionsProcessor is only re-exported and nothing in the package ever builds it.
      - run: before
        code: missing-member
        target: vllm.entrypoints.openai.completion.serving:OpenAIServingCompletion._build_render_config
        real: false
        why: The mismatch exists, but CompletionsProcessor is only re-exported and nothing in the package ever builds it.
      - run: after
        code: bad-call
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._preprocess_chat
        real: false
        why: The mismatch exists, but ChatProcessor is only re-exported and nothing in the package ever builds it.
      - run: after
        code: missing-member
        target: vllm.entrypoints.openai.completion.serving:OpenAIServingCompletion._get_renderer
        real: false
        why: The mismatch exists, but CompletionsProcessor is only re-exported and nothing in the package ever builds it.
      - run: after
        code: missing-member
        target: vllm.entrypoints.openai.completion.serving:OpenAIServingCompletion._build_render_config
        real: false
        why: The mismatch exists, but CompletionsProcessor is only re-exported and nothing in the package ever builds it.
  - before: "1.0.2"
    after: "1.1.0"
    from: "0.16.0"
    onto: "0.19.0"
    within:
      - dynamo/common
      - dynamo/frontend
      - dynamo/vllm
    breaks:
      - kind: call
        upstream: "vllm.v1.engine.input_processor:InputProcessor.process_inputs"
        places:
          - dynamo/frontend/vllm_processor.py:204-208
          - dynamo/frontend/vllm_processor.py:424-434
        what: It requires supported_tasks.
      - kind: member
        upstream: "vllm.v1.engine:EngineCoreRequest.eos_token_id"
        places:
          - dynamo/frontend/vllm_processor.py:253-254
          - dynamo/frontend/vllm_processor.py:492-493
        what: The field is gone from the request.
      - kind: type
        upstream: "vllm.sampling_params:SamplingParams.eos_token_id"
        places:
          - dynamo/frontend/vllm_processor.py:172-174
          - dynamo/frontend/vllm_processor.py:381-383
        what: It is a new read-only property, so copying the generation config's fields with hasattr and setattr raises.
      - kind: meaning
        upstream: "vllm.config.cache:CacheConfig.block_size"
        places:
          - dynamo/vllm/args.py:232-233
        what: A given size now counts as the user's choice and is no longer raised to suit the attention backend, so the forced default of 16 rules out backends that need larger blocks.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.v1.engine.input_processor:InputProcessor.renderer"
        real: true
        why: A test asserts that the class has it, and only objects do now.
      - run: before
        code: bad-call
        target: vllm.v1.engine.input_processor:InputProcessor.process_inputs
        real: true
        why: The frontend calls process_inputs with three arguments and omits the required supported_tasks.
      - run: before
        code: missing-member
        target: vllm.v1.engine:EngineCoreRequest.eos_token_id
        real: true
        why: The frontend reads eos_token_id from each processed request and the field is gone.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.chat_completion.protocol:ChatCompletionRequest.to_sampling_params
        real: false
        why: The mismatch exists, but it is in ProcessMixIn._parse_raw_request, which nothing in the package calls or inherits.
      - run: before
        code: missing-member
        target: vllm.config.model:ModelConfig.logits_processor_pattern
        real: false
        why: The mismatch exists, but it is in ProcessMixIn._parse_raw_request, which nothing in the package calls or inherits.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat
        real: false
        why: The mismatch exists, but ChatProcessor is only re-exported and nothing in the package ever builds it.
      - run: before
        code: missing-member
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._preprocess_chat
        real: false
        why: The mismatch exists, but ChatProcessor is only re-exported and nothing in the package ever builds it.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.completion.serving:OpenAIServingCompletion
        real: false
        why: The mismatch exists, but CompletionsProcessor is only re-exported and nothing in the package ever builds it.
      - run: before
        code: missing-module
        target: vllm.inputs.data
        real: true
        why: The shipped test module imports vllm.inputs.data at load time and that module is gone.
      - run: before
        code: bad-call
        target: vllm.v1.engine:EngineCoreRequest
        real: true
        why: The shipped pickling test passes eos_token_id to a struct that no longer has that field.
      - run: after
        code: bad-call
        target: vllm.v1.engine.input_processor:InputProcessor.process_inputs
        real: false
        why: The fourth argument is GENERATION_TASKS, passed on purpose for the new supported_tasks parameter.
  - before: "1.1.1"
    after: "1.2.0.post1"
    from: "0.19.0"
    onto: "0.20.1"
    within:
      - dynamo/common
      - dynamo/frontend
      - dynamo/vllm
    breaks:
      - kind: meaning
        upstream: "vllm.tool_parsers.abstract_tool_parser:ToolParser.__init__"
        places:
          - dynamo/frontend/prepost.py:113
        what: Parsers such as Qwen3 Coder's now take the argument types from the constructor's optional tools instead of the request, so without it the arguments stay strings.
  - before: "1.2.1"
    after: "1.3.0.post1"
    from: "0.20.1"
    onto: "0.23.0"
    within:
      - dynamo/common
      - dynamo/frontend
      - dynamo/vllm
    breaks:
      - kind: requirement
        upstream: "vllm.v1.core.sched.output:NewRequestData.prefill_token_ids"
        places:
          - dynamo/vllm/instrumented_scheduler.py:759-768
        what: The V2 model runner, which asserts that this optional field is set, became the default for some models.
      - kind: meaning
        upstream: "vllm.config.scheduler:SchedulerConfig.disable_hybrid_kv_cache_manager"
        places:
          - dynamo/vllm/main.py:544
          - dynamo/vllm/llm_engine.py:92-94
        what: The hybrid cache manager is no longer turned off for every KV connector, so it stays on for PdConnector, a MultiConnector, even when a child does not support it.
  - before: "1.3.1"
    after: "1.4.0"
    from: "0.23.0"
    onto: "0.26.0"
    within:
      - dynamo/common
      - dynamo/frontend
      - dynamo/vllm
    breaks:
      - kind: override
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        places:
          - dynamo/vllm/instrumented_scheduler.py:327
        what: The engine core passes throttle_prefills.
      - kind: member
        upstream: "vllm.tool_parsers.qwen3coder_tool_parser:Qwen3CoderToolParser.tool_call_start_token"
        places:
          - dynamo/frontend/prepost.py:513
          - dynamo/frontend/prepost.py:554-556
        what: The parsers which moved to the parser engine lost tool_call_start_token and tool_call_end_token, so getattr gives None and tool text after reasoning is no longer buffered.
    verdicts:
      - run: before
        code: stale-override
        target: vllm.v1.core.sched.scheduler:Scheduler.schedule
        real: true
        why: The engine core now passes the throttle flag to schedule, and the override takes no argument.
