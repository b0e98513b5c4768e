# Model-labelled, from the plugin's releases and vLLM's, before any tool was run on them.
# Broken imports are not listed.
project: vllm-omni
package: vllm_omni
upgrades:
  - before: "0.14.0"
    after: "0.16.0"
    from: "0.14.0"
    onto: "0.16.0"
    within:
      - vllm_omni/config
      - vllm_omni/core
      - vllm_omni/engine
      - vllm_omni/entrypoints/async_omni_llm.py
      - vllm_omni/entrypoints/chat_utils.py
      - vllm_omni/entrypoints/omni_llm.py
      - vllm_omni/entrypoints/openai
      - vllm_omni/inputs
      - vllm_omni/model_executor
      - vllm_omni/patch.py
      - vllm_omni/request.py
      - vllm_omni/worker
    breaks:
      - kind: override
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._free_request"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:486
        what: finish_requests passes delay_free_blocks.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._build_attention_metadata"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:224-235
          - vllm_omni/worker/gpu_generation_model_runner.py:193-204
          - vllm_omni/worker/gpu_generation_model_runner.py:561-567
          - vllm_omni/worker/gpu_model_runner.py:574-580
        what: It no longer works out the slot mappings, and needs its optional slot_mappings.
      - kind: meaning
        upstream: "vllm.forward_context:set_forward_context"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:257-265
          - vllm_omni/worker/gpu_generation_model_runner.py:230-238
          - vllm_omni/worker/gpu_generation_model_runner.py:623-631
          - vllm_omni/worker/gpu_model_runner.py:636-644
        what: Attention writes to the cache only if the optional slot_mapping is given.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.propose_draft_token_ids"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:430-439
        what: It requires slot_mappings.
      - kind: override
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        places:
          - vllm_omni/worker/gpu_model_runner.py:414-427
          - vllm_omni/worker/gpu_generation_model_runner.py:401-414
        what: activate_lora gave way to num_active_loras, which capture passes.
      - kind: call
        upstream: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.maybe_dummy_run_with_lora"
        places:
          - vllm_omni/worker/gpu_generation_model_runner.py:569-575
          - vllm_omni/worker/gpu_model_runner.py:582-588
        what: It lost activate_lora, so the fourth argument lands on remove_lora.
      - kind: member
        upstream: "vllm.v1.worker.utils:MultiModalBudget.max_items_per_batch_by_modality"
        places:
          - vllm_omni/worker/gpu_generation_model_runner.py:707
        what: It is called mm_max_items_per_batch.
      - kind: member
        upstream: "vllm.v1.worker.utils:MultiModalBudget.max_tokens_by_modality"
        places:
          - vllm_omni/worker/gpu_generation_model_runner.py:738
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.engine.input_processor:InputProcessor.__init__"
        places:
          - vllm_omni/engine/input_processor.py:81
        what: It lost tokenizer.
      - kind: call
        upstream: "vllm.inputs.preprocess:InputPreprocessor.__init__"
        places:
          - vllm_omni/engine/input_processor.py:82-87
        what: It lost tokenizer, so that lands on observability_config.
      - kind: override
        upstream: "vllm.v1.engine.input_processor:InputProcessor.process_inputs"
        places:
          - vllm_omni/engine/input_processor.py:89-100
        what: The engines pass supported_tasks.
      - kind: call
        upstream: "vllm.v1.engine.input_processor:InputProcessor._validate_params"
        places:
          - vllm_omni/engine/input_processor.py:131
        what: It requires supported_tasks.
      - kind: member
        upstream: "vllm.v1.engine.input_processor:InputProcessor._validate_multi_modal_uuids"
        places:
          - vllm_omni/engine/input_processor.py:157
        what: It is called _validate_mm_uuids.
      - kind: type
        upstream: "vllm.inputs.preprocess:InputPreprocessor._prompt_to_llm_inputs"
        places:
          - vllm_omni/inputs/preprocess.py:95-137
        what: The prompt is always a dictionary, and the parser of the other forms is gone.
      - kind: override
        upstream: "vllm.config.model:ModelConfig.__post_init__"
        places:
          - vllm_omni/config/model.py:103-117
        what: The dataclass has one more InitVar, mm_encoder_only, and passes it.
      - kind: meaning
        upstream: "vllm.config.utils:config"
        places:
          - vllm_omni/config/model.py:33-34
        what: The decorator now makes the pydantic dataclass itself, and needs its settings.
      - kind: override
        upstream: "vllm.entrypoints.openai.serving_engine:OpenAIServing._preprocess_chat"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:322-341
        what: It lost the tokenizer, and takes the templates' defaults under new names.
      - kind: member
        upstream: "vllm.entrypoints.openai.serving_engine:OpenAIServing._tokenize_prompt_input_async"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:417
        what: The renderer tokenizes now.
      - kind: member
        upstream: "vllm.entrypoints.openai.serving_chat:OpenAIServingChat.reasoning_parser"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:616
          - vllm_omni/entrypoints/openai/serving_chat.py:626-631
          - vllm_omni/entrypoints/openai/serving_chat.py:792
          - vllm_omni/entrypoints/openai/serving_chat.py:859
          - vllm_omni/entrypoints/openai/serving_chat.py:889
          - vllm_omni/entrypoints/openai/serving_chat.py:925
          - vllm_omni/entrypoints/openai/serving_chat.py:932
          - vllm_omni/entrypoints/openai/serving_chat.py:971
          - vllm_omni/entrypoints/openai/serving_chat.py:1052
          - vllm_omni/entrypoints/openai/serving_chat.py:1066
          - vllm_omni/entrypoints/openai/serving_chat.py:1478-1484
        what: It is called reasoning_parser_cls.
      - kind: member
        upstream: "vllm.envs:VLLM_TORCH_PROFILER_DIR"
        places:
          - vllm_omni/entrypoints/async_omni_llm.py:168-182
        what: The profiler's variables gave way to profiler_config.
      - kind: call
        upstream: "vllm.entrypoints.chat_utils:BaseMultiModalItemTracker.add"
        places:
          - vllm_omni/entrypoints/chat_utils.py:44
          - vllm_omni/entrypoints/chat_utils.py:50
        what: It lost uuid.
      - kind: member
        upstream: "vllm.entrypoints.chat_utils:AsyncMultiModalItemTracker.all_mm_data"
        places:
          - vllm_omni/entrypoints/chat_utils.py:158
        what: It and all_mm_uuids gave way to resolve_items.
      - kind: call
        upstream: "vllm.model_executor.models.qwen2_5_vl:Qwen2_5_VisionTransformer.__init__"
        places:
          - vllm_omni/model_executor/models/qwen2_5_omni/qwen2_5_omni_thinker.py:284-290
        what: It lost multimodal_config.
      - kind: call
        upstream: "vllm.model_executor.models.qwen3_omni_moe_thinker:Qwen3Omni_VisionTransformer.__init__"
        places:
          - vllm_omni/model_executor/models/qwen3_omni/qwen3_omni_moe_thinker.py:672-678
        what: It lost multimodal_config.
      - kind: type
        upstream: "vllm.model_executor.models.qwen3_omni_moe_thinker:Qwen3OmniMoeAudioEncoder"
        places:
          - vllm_omni/model_executor/models/qwen3_omni/qwen3_omni_moe_thinker.py:612
          - vllm_omni/model_executor/models/qwen3_omni/qwen3_omni_moe_thinker.py:668-670
        what: It is vLLM's own class in place of transformers', and its call gives a plain tensor.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.scheduler:Scheduler._free_request"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.v1.engine.input_processor:InputProcessor.__init__"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.inputs.preprocess:InputPreprocessor"
        real: true
        why: The port mended it.
      - run: before
        code: stale-override
        target: "vllm.v1.engine.input_processor:InputProcessor.process_inputs"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.v1.engine.input_processor:InputProcessor._validate_params"
        real: true
        why: The port mended it.
      - run: before
        code: missing-member
        target: "vllm.v1.engine.input_processor:InputProcessor._validate_multi_modal_uuids"
        real: true
        why: The port mended it.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_DIR"
        real: true
        why: The port mended it.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_DISABLE_ASYNC_LLM"
        real: true
        why: The port mended it.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_WITH_STACK"
        real: true
        why: The port mended it.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_USE_GZIP"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.chat_utils:AsyncMultiModalItemTracker.add"
        real: true
        why: The port mended it.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.chat_utils:AsyncMultiModalItemTracker.all_mm_data"
        real: true
        why: The port mended it.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.chat_utils:BaseMultiModalItemTracker.all_mm_uuids"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.pooling.pooling.serving:OpenAIServingPooling"
        real: true
        why: It fails for any model with a pooling task; the port did not mend it.
      - run: before
        code: stale-override
        target: "vllm.entrypoints.openai.serving_engine:OpenAIServing._preprocess_chat"
        real: true
        why: The inherited warmup and render_chat_request call it in the new way.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.serving_engine:OpenAIServing._tokenize_prompt_input_async"
        real: true
        why: The port mended it.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.serving_chat:OpenAIServingChat.reasoning_parser"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.model_executor.models.qwen2_5_vl:Qwen2_5_VisionTransformer"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.model_executor.models.qwen3_omni_moe_thinker:Qwen3Omni_VisionTransformer"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.propose_draft_token_ids"
        real: true
        why: The port mended it.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.maybe_dummy_run_with_lora"
        real: true
        why: The port mended it.
      - run: before
        code: missing-member
        target: "vllm.multimodal.encoder_budget:MultiModalBudget.max_items_per_batch_by_modality"
        real: true
        why: The port mended it.
      - run: before
        code: missing-member
        target: "vllm.multimodal.encoder_budget:MultiModalBudget.max_tokens_by_modality"
        real: true
        why: The port mended it.
      - run: after
        code: bad-call
        target: "vllm.entrypoints.pooling.pooling.serving:OpenAIServingPooling"
        real: true
        why: It fails for any model with a pooling task; the port did not mend it.
      - run: after
        code: bad-call
        target: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.maybe_dummy_run_with_lora"
        real: true
        why: The port mended only one of the two runners.
      - run: before
        code: stale-override
        target: "vllm.config.model:ModelConfig.__post_init__"
        real: true
        why: The port mended it.
  - before: "0.18.0"
    after: "0.20.0"
    from: "0.18.0"
    onto: "0.20.0"
    within:
      - vllm_omni/core
      - vllm_omni/inputs
      - vllm_omni/patch.py
      - vllm_omni/request.py
      - vllm_omni/worker
    breaks:
      - kind: call
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._handle_invalid_blocks"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:227
          - vllm_omni/core/sched/omni_generation_scheduler.py:371
        what: It requires num_scheduled_tokens.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._free_encoder_inputs"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:194-274
          - vllm_omni/core/sched/omni_generation_scheduler.py:336-416
        what: Its call moved into update_from_output, which the plugin replaces.
      - kind: member
        upstream: "vllm.v1.request:Request.num_cached_tokens"
        places:
          - vllm_omni/core/sched/omni_generation_scheduler.py:116-117
          - vllm_omni/core/sched/omni_generation_scheduler.py:144-145
          - vllm_omni/core/sched/omni_generation_scheduler.py:187-188
          - vllm_omni/core/sched/omni_generation_scheduler.py:478
          - vllm_omni/core/sched/omni_generation_scheduler.py:517
          - vllm_omni/core/sched/omni_ar_scheduler.py:354
          - vllm_omni/core/sched/omni_ar_scheduler.py:386
        what: It gave way to prefill_stats.
      - kind: member
        upstream: "vllm.v1.request:Request.num_external_computed_tokens"
        places:
          - vllm_omni/core/sched/omni_generation_scheduler.py:495
          - vllm_omni/core/sched/omni_ar_scheduler.py:355
        what: It gave way to prefill_stats.
      - kind: call
        upstream: "vllm.v1.engine:EngineCoreOutput"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:343-358
          - vllm_omni/core/sched/omni_ar_scheduler.py:380-387
          - vllm_omni/core/sched/omni_generation_scheduler.py:483-498
          - vllm_omni/core/sched/omni_generation_scheduler.py:524-531
        what: It lost the two counts of tokens.
      - kind: type
        upstream: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.handle_preemptions"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:134
          - vllm_omni/worker/gpu_generation_model_runner.py:98
        what: It takes the connector's metadata where it took a set of ids.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._update_states"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:142
          - vllm_omni/worker/gpu_generation_model_runner.py:107
          - vllm_omni/worker/gpu_model_runner.py:246
        what: It may return a correction of the drafts' counts, which the caller must run later.
      - kind: call
        upstream: "vllm.v1.spec_decode.eagle:SpecDecodeBaseProposer.prepare_next_token_ids_padded"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:497-503
        what: It lost its first parameter.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:523-530
        what: It lost spec_decode_metadata.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.seq_lens"
        places:
          - vllm_omni/worker/gpu_model_runner.py:707-709
          - vllm_omni/worker/gpu_generation_model_runner.py:639-641
        what: It is a tensor, and no longer a buffer with two sides.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.positions"
        places:
          - vllm_omni/worker/gpu_model_runner.py:762
          - vllm_omni/worker/gpu_model_runner.py:1167
          - vllm_omni/worker/gpu_generation_model_runner.py:699
        what: It is a tensor, and no longer a buffer with two sides.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_cumsum_and_arange"
        places:
          - vllm_omni/worker/gpu_model_runner.py:711
          - vllm_omni/worker/gpu_generation_model_runner.py:643
        what: It requires arange_out, and returns one array.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler._handle_invalid_blocks"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.v1.engine:EngineCoreOutput"
        real: true
        why: The port mended it.
      - run: before
        code: missing-member
        target: "vllm.v1.request:Request.num_cached_tokens"
        real: true
        why: The port mended it.
      - run: before
        code: missing-member
        target: "vllm.v1.request:Request.num_external_computed_tokens"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.v1.spec_decode.extract_hidden_states:ExtractHiddenStatesProposer.prepare_next_token_ids_padded"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        real: true
        why: The port mended it.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.seq_lens"
        real: true
        why: The port mended it.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_cumsum_and_arange"
        real: true
        why: The port mended it.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.positions"
        real: true
        why: The port mended it.
      - run: after
        code: bad-call
        target: "vllm.v1.spec_decode.extract_hidden_states:ExtractHiddenStatesProposer.prepare_next_token_ids_padded"
        real: true
        why: The port passes another first argument, where there is none.
  - before: "0.22.0"
    after: "0.24.0"
    from: "0.22.0"
    onto: "0.24.0"
    within:
      - vllm_omni/core
      - vllm_omni/engine
      - vllm_omni/entrypoints
      - vllm_omni/model_executor/models/bagel
      - vllm_omni/model_executor/models/hunyuan_image3
      - vllm_omni/model_executor/models/mammoth_moda2
      - vllm_omni/model_executor/models/mimo_audio
      - vllm_omni/model_executor/models/ming_flash_omni
      - vllm_omni/model_executor/models/qwen2_5_omni
      - vllm_omni/model_executor/models/qwen3_omni
      - vllm_omni/patch.py
      - vllm_omni/request.py
      - vllm_omni/worker
    breaks:
      - kind: override
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:208
          - vllm_omni/core/sched/omni_generation_scheduler.py:59
        what: The engine core now passes throttle_prefills.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._free_request"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:676-684
        what: It must now drop the request from _inflight_prefills, or an aborted prefill keeps its blocks reserved.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_worker:Worker.init_device"
        places:
          - vllm_omni/worker/gpu_ar_worker.py:31
          - vllm_omni/worker/gpu_ar_worker.py:52-61
        what: It must now map the local rank through assigned_physical_gpu_ids, which replaced narrowing the visible devices.
      - kind: member
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.reasoning_parser_cls"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:294
          - vllm_omni/entrypoints/openai/serving_chat.py:299
        what: It moved to parser_cls.
      - kind: member
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.tool_parser"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:304
          - vllm_omni/entrypoints/openai/serving_chat.py:1056-1057
          - vllm_omni/entrypoints/openai/serving_chat.py:2090-2091
          - vllm_omni/entrypoints/openai/serving_chat.py:2139
          - vllm_omni/entrypoints/openai/serving_chat.py:2205
          - vllm_omni/entrypoints/openai/serving_chat.py:2208
        what: It moved to parser_cls.
      - kind: member
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.use_harmony"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:316
          - vllm_omni/entrypoints/openai/serving_chat.py:341
          - vllm_omni/entrypoints/openai/serving_chat.py:1021
          - vllm_omni/entrypoints/openai/serving_chat.py:1204
          - vllm_omni/entrypoints/openai/serving_chat.py:1235
          - vllm_omni/entrypoints/openai/serving_chat.py:1497
          - vllm_omni/entrypoints/openai/serving_chat.py:1619
          - vllm_omni/entrypoints/openai/serving_chat.py:2085
        what: It is gone.
      - kind: member
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._should_stream_with_auto_tool_parsing"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:1032
        what: It is gone.
      - kind: member
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._should_check_for_unstreamed_tool_arg_tokens"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:1564
        what: It is gone.
      - kind: member
        upstream: "vllm.entrypoints.openai.engine.serving:OpenAIServing._prepare_extra_chat_template_kwargs"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:295-298
          - vllm_omni/entrypoints/openai/serving_chat.py:354-357
        what: It is gone.
      - kind: member
        upstream: "vllm.entrypoints.openai.engine.serving:OpenAIServing._validate_chat_template"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:342-346
        what: It is gone, and the render service has validate_chat_template.
      - kind: call
        upstream: "vllm.entrypoints.serve.tokenize.serving:OpenAIServingTokenization.__init__"
        places:
          - vllm_omni/entrypoints/openai/api_server.py:975-984
        what: It became ServingTokenization and lost engine_client.
      - kind: requirement
        upstream: "vllm.entrypoints.serve.instrumentator.basic:base"
        places:
          - vllm_omni/entrypoints/openai/api_server.py:700
          - vllm_omni/entrypoints/openai/api_server.py:975
          - vllm_omni/entrypoints/openai/api_server.py:1320
          - vllm_omni/entrypoints/openai/api_server.py:1393
          - vllm_omni/entrypoints/openai/api_server.py:1397
          - vllm_omni/entrypoints/openai/api_server.py:1411
          - vllm_omni/entrypoints/openai/api_server.py:1418
          - vllm_omni/entrypoints/openai/api_server.py:1421
          - vllm_omni/entrypoints/openai/api_server.py:1447
          - vllm_omni/entrypoints/openai/api_server.py:1461
          - vllm_omni/entrypoints/openai/api_server.py:1464
        what: It and the tokenize routes now read serving_tokenization from the app state, where the plugin sets openai_serving_tokenization.
      - kind: member
        upstream: "vllm.model_executor.layers.quantization.base_config:QuantizationConfig.get_cache_scale"
        places:
          - vllm_omni/model_executor/models/hunyuan_image3/hunyuan_image3.py:226
          - vllm_omni/model_executor/models/mammoth_moda2/mammoth_moda2.py:491
          - vllm_omni/model_executor/models/mimo_audio/mimo_audio_llm.py:1159
          - vllm_omni/model_executor/models/qwen2_5_omni/qwen2_old.py:342
        what: get_cache_scale_mapper took its place.
      - kind: member
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.make_expert_params_mapping"
        places:
          - vllm_omni/model_executor/models/ming_flash_omni/modeling_bailing_moe_v2.py:344
        what: FusedMoE became a function, so it has no such method.
      - kind: meaning
        upstream: "vllm.model_executor.layers.vocab_parallel_embedding:ParallelLMHead.__init__"
        places:
          - vllm_omni/model_executor/models/qwen3_omni/qwen3_omni_moe_thinker.py:580
        what: ModelOpt now quantizes the head unless its prefix is excluded, and the call gives no prefix.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.serve.tokenize.serving:OpenAIServingTokenization"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.reasoning_parser_cls"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.engine.serving:OpenAIServing._prepare_extra_chat_template_kwargs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.tool_parser"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.use_harmony"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.engine.serving:OpenAIServing._validate_chat_template"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._should_stream_with_auto_tool_parsing"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.quantization.base_config:QuantizationConfig.get_cache_scale"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.fused_moe:FusedMoE.make_expert_params_mapping"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.model_executor.layers.fused_moe:FusedMoE"
        real: false
        why: The test would raise, but nothing imports or registers its module, which the port deleted.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._should_check_for_unstreamed_tool_arg_tokens"
        real: true
        why: It is a labelled break.
  - before: "0.26.0"
    after: "0.28.0"
    from: "0.26.0"
    onto: "0.28.0"
    within:
      - vllm_omni/core
      - vllm_omni/engine
      - vllm_omni/entrypoints
      - vllm_omni/model_executor/models/bagel
      - vllm_omni/model_executor/models/hunyuan_image3
      - vllm_omni/model_executor/models/mammoth_moda2
      - vllm_omni/model_executor/models/mimo_audio
      - vllm_omni/model_executor/models/ming_flash_omni
      - vllm_omni/model_executor/models/qwen2_5_omni
      - vllm_omni/model_executor/models/qwen3_omni
      - vllm_omni/patch.py
      - vllm_omni/request.py
      - vllm_omni/worker
    breaks:
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.calculate_kv_scales"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:1283-1287
          - vllm_omni/worker/gpu_generation_model_runner.py:331-334
        what: It is gone.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:1145-1148
          - vllm_omni/worker/gpu_generation_model_runner.py:211-214
        what: It returns three values, and two are unpacked.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:2023-2037
        what: It returns eight values, and seven are unpacked.
      - kind: override
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        places:
          - vllm_omni/worker/gpu_model_runner.py:867-881
          - vllm_omni/worker/gpu_generation_model_runner.py:566-580
        what: The FlashInfer warm-up now passes randomize_inputs.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._build_attention_metadata"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:1233-1246
          - vllm_omni/worker/gpu_generation_model_runner.py:289-301
        what: Fast prefill with shared KV now asserts unless the optional max_num_sampled_tokens is given.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_model_runner:AsyncGPUModelRunnerOutput._num_nans_cpu"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:151-195
          - vllm_omni/worker/gpu_ar_model_runner.py:239
        what: get_output now reads it, and the subclass does not call the constructor that sets it.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_worker:Worker.total_consumed"
        places:
          - vllm_omni/worker/base.py:93
          - vllm_omni/worker/base.py:122-123
        what: compile_or_warm_up_model now reads it, and the override of determine_available_memory does not set it.
      - kind: member
        upstream: "vllm.v1.request:Request.async_tokens_to_discard"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:530
          - vllm_omni/core/sched/omni_ar_scheduler.py:787
        what: It is gone, so setting it no longer drops late output and the placeholder count goes below zero.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.update_from_output"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:331
          - vllm_omni/core/sched/omni_ar_scheduler.py:399
          - vllm_omni/core/sched/omni_generation_scheduler.py:444
          - vllm_omni/core/sched/omni_generation_scheduler.py:489
        what: It must now drain num_stale_output_tokens, or a request preempted with output in flight never resumes.
      - kind: call
        upstream: "vllm.v1.engine.utils:wait_for_engine_startup"
        places:
          - vllm_omni/engine/stage_engine_startup.py:834-843
          - vllm_omni/engine/stage_engine_startup.py:876-885
          - vllm_omni/engine/stage_engine_startup.py:1038-1047
          - vllm_omni/engine/stage_engine_startup.py:1127-1136
        what: One CoreEngineLaunch took the place of the addresses and the two process arguments.
      - kind: call
        upstream: "vllm.multimodal.hasher:MultiModalHasher.hash_kwargs"
        places:
          - vllm_omni/engine/async_omni_engine.py:558-561
        what: It now requires the algorithm.
      - kind: member
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.warmup"
        places:
          - vllm_omni/entrypoints/openai/api_server.py:968
        what: It moved to the renderer.
      - kind: call
        upstream: "vllm.multimodal.processing.inputs:ProcessorInputs.get_mm_hashes"
        places:
          - vllm_omni/model_executor/models/qwen2_5_omni/qwen2_5_omni_thinker.py:625
        what: It now requires hash_algorithm.
      - kind: type
        upstream: "vllm.multimodal.parse:VideoProcessorItems.data"
        places:
          - vllm_omni/model_executor/models/qwen2_5_omni/qwen2_5_omni_thinker.py:299-301
        what: Loaded frames now come wrapped in MediaWithBytes, which only get removes.
      - kind: member
        upstream: "vllm.model_executor.models.interfaces:SupportsPP.make_empty_intermediate_tensors"
        places:
          - vllm_omni/model_executor/models/mimo_audio/mimo_audio.py:586
          - vllm_omni/model_executor/models/mimo_audio/mimo_audio_llm.py:489
        what: The method became a bare annotation, so a model that only inherited it has none.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.engine.utils:wait_for_engine_startup"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.multimodal.processing.inputs:ProcessorInputs.get_mm_hashes"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.calculate_kv_scales"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.engine.protocol:EngineClient.generate"
        real: true
        why: The completions service that the plugin builds passes session_id, which the override rejects.
      - run: before
        code: stale-override
        target: "vllm.engine.protocol:EngineClient.finish_weight_update"
        real: true
        why: The development route passes weight_version, and the override takes no argument.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.fused_moe.routed_experts_capturer:RoutedExpertsCapturer.clear_buffer"
        real: true
        why: Both runners call it at each step when routed experts are returned, and it is gone.
      - run: before
        code: bad-call
        target: "vllm.multimodal.hasher:MultiModalHasher.hash_kwargs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.worker.gpu_model_runner:AsyncGPUModelRunnerOutput.__init__"
        real: true
        why: It is a labelled break.
      - run: after
        code: stale-override
        target: "vllm.engine.protocol:EngineClient.generate"
        real: true
        why: The completions service that the plugin builds passes session_id, which the override rejects.
      - run: after
        code: stale-override
        target: "vllm.engine.protocol:EngineClient.finish_weight_update"
        real: true
        why: The development route passes weight_version, and the override takes no argument.
      - run: after
        code: missing-member
        target: "vllm.model_executor.layers.fused_moe.routed_experts_capturer:RoutedExpertsCapturer.clear_buffer"
        real: true
        why: Both runners call it at each step when routed experts are returned, and it is gone.
      - run: before
        code: missing-member
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.warmup
        real: true
        why: Server start-up calls warmup() on OmniOpenAIServingChat, and neither it nor its new bases define it, since vLLM moved it to the online renderer.
  - before: "0.16.0"
    after: "0.18.0"
    from: "0.16.0"
    onto: "0.18.0"
    within:
      - vllm_omni/core
      - vllm_omni/engine
      - vllm_omni/entrypoints/openai
      - vllm_omni/inputs
      - vllm_omni/patch.py
      - vllm_omni/request.py
      - vllm_omni/worker
    breaks:
      - kind: member
        upstream: "vllm.v1.engine:EngineCoreRequest.eos_token_id"
        places:
          - vllm_omni/request.py:85
          - vllm_omni/engine/input_processor.py:278-294
        what: The field is gone from EngineCoreRequest and from Request's constructor, so it can be neither read nor passed.
      - kind: member
        upstream: "vllm.v1.engine.output_processor:OutputProcessor._requests_drained"
        places:
          - vllm_omni/engine/output_processor.py:333-334
        what: The event which add_request clears is gone.
      - kind: member
        upstream: "vllm.engine.arg_utils:EngineArgs.logits_processor_pattern"
        places:
          - vllm_omni/engine/arg_utils.py:181
          - vllm_omni/engine/arg_utils.py:338
        what: The option is gone from EngineArgs and from ModelConfig.
      - kind: call
        upstream: "vllm.v1.engine.input_processor:InputProcessor.__init__"
        places:
          - vllm_omni/engine/input_processor.py:93
        what: The second parameter is now a renderer and mm_registry is keyword-only, so the registry is taken for a renderer.
      - kind: call
        upstream: "vllm.inputs.preprocess:InputPreprocessor.__init__"
        places:
          - vllm_omni/engine/input_processor.py:94-99
        what: It takes the whole VllmConfig and a renderer, and no longer mm_processor_cache.
      - kind: member
        upstream: "vllm.v1.engine.input_processor:InputProcessor.mm_processor_cache"
        places:
          - vllm_omni/engine/input_processor.py:98
        what: The cache moved to the renderer.
      - kind: type
        upstream: "vllm.v1.engine.input_processor:InputProcessor.process_inputs"
        places:
          - vllm_omni/engine/input_processor.py:101-114
        what: The prompt may now be inputs which the renderer has already processed, and the override would preprocess them again and lose their multimodal data.
      - kind: member
        upstream: "vllm.v1.engine.input_processor:InputProcessor._maybe_build_mm_uuids"
        places:
          - vllm_omni/engine/input_processor.py:170
        what: The method is gone, as the renderer now makes the uuids.
      - kind: member
        upstream: "vllm.v1.engine.input_processor:InputProcessor._validate_mm_uuids"
        places:
          - vllm_omni/engine/input_processor.py:174
        what: The method is gone, as the renderer now checks the uuids.
      - kind: call
        upstream: "vllm.inputs.preprocess:InputPreprocessor.preprocess"
        places:
          - vllm_omni/engine/input_processor.py:185-189
        what: It no longer takes mm_uuids.
      - kind: call
        upstream: "vllm.platforms.interface:Platform.validate_request"
        places:
          - vllm_omni/engine/input_processor.py:191-195
        what: It no longer takes prompt.
      - kind: member
        upstream: "vllm.inputs.preprocess:InputPreprocessor.get_eos_token_id"
        places:
          - vllm_omni/engine/input_processor.py:197
        what: The method moved to the renderer.
      - kind: override
        upstream: "vllm.inputs.preprocess:InputPreprocessor._process_tokens"
        places:
          - vllm_omni/inputs/preprocess.py:87-93
        what: mm_uuids is no longer passed down, so the override loses the user's uuids unless it reads them from the prompt.
      - kind: override
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        places:
          - vllm_omni/worker/gpu_model_runner.py:517
          - vllm_omni/worker/gpu_generation_model_runner.py:455
        what: Graph warm-up and capture pass the new profile_seq_lens.
      - kind: requirement
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._pause_state"
        places:
          - vllm_omni/core/sched/omni_generation_scheduler.py:33
          - vllm_omni/core/sched/omni_generation_scheduler.py:41
          - vllm_omni/core/sched/omni_generation_scheduler.py:118
        what: Pausing moved from the engine core into schedule, so a scheduler which ignores the state goes on scheduling while paused.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.skipped_waiting"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:366
          - vllm_omni/core/sched/omni_generation_scheduler.py:475
        what: Blocked and skipped requests now stay in a second queue, so removing stopped ones from waiting alone can leave them queued.
      - kind: call
        upstream: "vllm.plugins.io_processors:get_io_processor"
        places:
          - vllm_omni/entrypoints/openai/api_server.py:538
        what: It takes a renderer before the plugin's name.
      - kind: call
        upstream: "vllm.entrypoints.openai.engine.serving:OpenAIServing.__init__"
        places:
          - vllm_omni/entrypoints/openai/api_server.py:558-573
          - vllm_omni/entrypoints/openai/api_server.py:578-597
          - vllm_omni/entrypoints/openai/api_server.py:606-614
          - vllm_omni/entrypoints/openai/api_server.py:619-628
          - vllm_omni/entrypoints/openai/api_server.py:669-677
          - vllm_omni/entrypoints/openai/api_server.py:679-685
          - vllm_omni/entrypoints/openai/api_server.py:690-696
          - vllm_omni/entrypoints/openai/api_server.py:719-728
        what: log_error_stack is gone from this constructor and from those of the responses, chat, completion, pooling, tokenization, transcription, translation and tokens handlers.
      - kind: call
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.__init__"
        places:
          - vllm_omni/entrypoints/openai/api_server.py:578-597
          - vllm_omni/entrypoints/openai/api_server.py:606-614
          - vllm_omni/entrypoints/openai/api_server.py:701-714
        what: The chat, completion and Anthropic handlers require openai_serving_render.
      - kind: type
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.warmup"
        places:
          - vllm_omni/entrypoints/openai/api_server.py:603
        what: It is no longer a coroutine, so its result cannot be awaited.
      - kind: member
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._make_request_with_harmony"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:260
        what: The method moved to OpenAIServingRender.
      - kind: meaning
        upstream: "vllm.renderers.base:BaseRenderer.render_chat_async"
        places:
          - vllm_omni/entrypoints/openai/serving_chat.py:457-464
          - vllm_omni/entrypoints/openai/serving_chat.py:470-486
        what: It now runs the multimodal processor and returns processed inputs, so a video's audio can no longer be added afterwards.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.engine:EngineCoreRequest"
        real: true
        why: Its heir is built for every request with the lost field.
      - run: before
        code: bad-call
        target: vllm.config.model:ModelConfig
        real: true
        why: create_model_config passes logits_processor_pattern to OmniModelConfig, and neither it nor the new ModelConfig has that field.
      - run: before
        code: missing-member
        target: vllm.engine.arg_utils:EngineArgs.logits_processor_pattern
        real: true
        why: create_model_config reads this field, which neither the new EngineArgs nor the plugin defines.
      - run: before
        code: bad-call
        target: vllm.v1.engine.input_processor:InputProcessor.__init__
        real: true
        why: The plugin passes the registry as the second positional argument, which is now the renderer.
      - run: before
        code: bad-call
        target: vllm.inputs.preprocess:InputPreprocessor
        real: true
        why: OmniInputPreprocessor inherits a constructor that no longer accepts the mm_processor_cache keyword it is given.
      - run: before
        code: missing-member
        target: vllm.v1.engine.input_processor:InputProcessor.mm_processor_cache
        real: true
        why: The plugin's constructor reads an attribute that the base class no longer sets.
      - run: before
        code: stale-override
        target: vllm.v1.engine.input_processor:InputProcessor.process_inputs
        real: false
        why: All four vLLM callers pass supported_tasks and every later argument by keyword, and the plugin has no caller, so the order does no harm.
      - run: before
        code: missing-member
        target: vllm.v1.engine.input_processor:InputProcessor._maybe_build_mm_uuids
        real: true
        why: process_inputs calls this removed method when both the processor cache and prefix caching are off.
      - run: before
        code: missing-member
        target: vllm.v1.engine.input_processor:InputProcessor._validate_mm_uuids
        real: true
        why: The usual path of process_inputs calls this method, which now exists only on the renderer.
      - run: before
        code: bad-call
        target: vllm.inputs.preprocess:InputPreprocessor.preprocess
        real: true
        why: process_inputs passes mm_uuids to the inherited preprocess, which no longer takes it.
      - run: before
        code: bad-call
        target: vllm.platforms.interface:Platform.validate_request
        real: true
        why: process_inputs passes prompt=, but the method now takes only processed_inputs and params.
      - run: before
        code: missing-member
        target: vllm.inputs.preprocess:InputPreprocessor.get_eos_token_id
        real: true
        why: process_inputs calls this on the preprocessor, but it now exists only on the renderer.
      - run: before
        code: missing-member
        target: vllm.v1.engine.output_processor:OutputProcessor._requests_drained
        real: true
        why: Adding any request reads this event, which neither the base class nor the plugin creates.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.responses.serving:OpenAIServingResponses
        real: true
        why: Server start-up passes log_error_stack to this constructor, which no longer accepts it.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat
        real: true
        why: Server start-up passes log_error_stack to this constructor, which no longer accepts it.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.completion.serving:OpenAIServingCompletion
        real: true
        why: Server start-up passes log_error_stack to this constructor, which no longer accepts it.
      - run: before
        code: bad-call
        target: vllm.entrypoints.serve.tokenize.serving:OpenAIServingTokenization
        real: true
        why: Server start-up passes log_error_stack to this constructor, which no longer accepts it.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.speech_to_text.serving:OpenAIServingTranscription
        real: true
        why: Server start-up passes log_error_stack to this constructor, which no longer accepts it.
      - run: before
        code: bad-call
        target: vllm.entrypoints.openai.speech_to_text.serving:OpenAIServingTranslation
        real: true
        why: Server start-up passes log_error_stack to this constructor, which no longer accepts it.
      - run: before
        code: bad-call
        target: vllm.entrypoints.anthropic.serving:AnthropicServingMessages
        real: true
        why: Start-up for a generate model omits the newly required openai_serving_render keyword.
      - run: before
        code: bad-call
        target: vllm.entrypoints.serve.disagg.serving:ServingTokens
        real: true
        why: Server start-up passes log_error_stack to this constructor, which no longer accepts it.
      - run: before
        code: missing-member
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._make_request_with_harmony
        real: true
        why: The Harmony branch of the chat handler calls a method that has moved to the render class.
      - run: before
        code: bad-call
        target: vllm.v1.request:Request
        real: true
        why: from_engine_core_request forwards eos_token_id to Request.__init__, which dropped it.
      - run: before
        code: missing-member
        target: vllm.v1.engine:EngineCoreRequest.eos_token_id
        real: true
        why: from_engine_core_request reads a field that neither EngineCoreRequest nor the plugin's subclass has.
      - run: before
        code: stale-override
        target: vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run
        real: true
        why: The inherited _warmup_and_capture always passes profile_seq_lens during CUDA graph capture, and the overrides reject it.
      - run: before
        code: changed-type
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.warmup
        real: true
        why: Server start-up awaits the inherited warmup(), which is now synchronous and returns None, so the await raises TypeError.
  - before: "0.20.0"
    after: "0.22.0"
    from: "0.20.0"
    onto: "0.22.0"
    within:
      - vllm_omni/core
      - vllm_omni/engine
      - vllm_omni/entrypoints/openai
      - vllm_omni/inputs
      - vllm_omni/patch.py
      - vllm_omni/request.py
      - vllm_omni/worker
    breaks:
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._get_routed_experts"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:392
          - vllm_omni/core/sched/omni_generation_scheduler.py:467
        what: The method is gone, as routed experts now come in the runner's output.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.sync_and_slice_intermediate_tensors"
        places:
          - vllm_omni/worker/gpu_model_runner.py:838
          - vllm_omni/worker/gpu_model_runner.py:1269-1271
          - vllm_omni/worker/gpu_generation_model_runner.py:725
        what: It was renamed to sync_and_gather_intermediate_tensors.
      - kind: member
        upstream: "vllm.model_executor.layers.fused_moe.routed_experts_capturer:RoutedExpertsCapturer.get_instance"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:341
          - vllm_omni/worker/gpu_ar_model_runner.py:984
          - vllm_omni/worker/gpu_generation_model_runner.py:93
        what: The capturer is no longer a singleton, and the runner holds it.
      - kind: member
        upstream: "vllm.model_executor.layers.fused_moe.routed_experts_capturer:RoutedExpertsCapturer.save_captured_experts"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:986
        what: It is gone, along with the runner's slot_mapping which it was given, and the runner must put the experts in its output instead.
      - kind: call
        upstream: "vllm.v1.engine.output_processor:RequestState.make_request_output"
        places:
          - vllm_omni/engine/output_processor.py:193-200
        what: It no longer takes routed_experts.
      - kind: call
        upstream: "vllm.v1.engine.output_processor:RequestState._new_completion_output"
        places:
          - vllm_omni/engine/output_processor.py:253
        what: It no longer takes routed_experts.
    verdicts:
      - run: before
        code: missing-member
        target: vllm.v1.core.sched.scheduler:Scheduler._get_routed_experts
        real: true
        why: Both schedulers call this removed method when a request stops, and the plugin does not define it.
      - run: before
        code: bad-call
        target: vllm.v1.engine.output_processor:RequestState.make_request_output
        real: true
        why: For pooling requests the override passes routed_experts as a sixth argument to a base method that takes five.
      - run: before
        code: bad-call
        target: vllm.v1.engine.output_processor:RequestState._new_completion_output
        real: true
        why: Every completion output passes routed_experts as a fourth argument to a base method that takes three.
      - run: before
        code: bad-call
        target: vllm.entrypoints.pooling.scoring.serving:ServingScores
        real: true
        why: Start-up for an embed or score model omits the required supported_tasks keyword.
      - run: before
        code: missing-member
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.extract_tool_call_required_streaming
        real: true
        why: Streaming with tool_choice=required calls this method, which neither the new base class nor the plugin defines.
      - run: before
        code: missing-member
        target: vllm.model_executor.layers.fused_moe.routed_experts_capturer:RoutedExpertsCapturer.get_instance
        real: true
        why: With routed-expert capture on, the runners call a singleton accessor that has been removed.
      - run: before
        code: missing-member
        target: vllm.v1.worker.gpu_model_runner:GPUModelRunner.slot_mapping
        real: true
        why: With routed-expert capture on, the runner reads an attribute that is no longer set, though get_instance fails two lines earlier.
      - run: before
        code: missing-member
        target: vllm.v1.worker.gpu_model_runner:GPUModelRunner.sync_and_slice_intermediate_tensors
        real: true
        why: Pipeline-parallel ranks after the first call this method, which no longer exists.
      - run: after
        code: bad-call
        target: vllm.entrypoints.pooling.scoring.serving:ServingScores
        real: true
        why: Start-up for an embed or score model omits the required supported_tasks keyword.
      - run: after
        code: missing-member
        target: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.extract_tool_call_required_streaming
        real: true
        why: Streaming with tool_choice=required calls this method, which neither the new base class nor the plugin defines.
  - before: "0.28.0"
    after: "0.30.0"
    from: "0.28.0"
    onto: "0.30.0"
    within:
      - vllm_omni/core
      - vllm_omni/engine
      - vllm_omni/entrypoints/openai
      - vllm_omni/inputs
      - vllm_omni/outputs/output_processor.py
      - vllm_omni/patch.py
      - vllm_omni/request.py
      - vllm_omni/worker
    breaks:
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.uses_xdrope_dim"
        places:
          - vllm_omni/worker/gpu_model_runner.py:643-644
          - vllm_omni/worker/gpu_model_runner.py:1115-1116
          - vllm_omni/worker/gpu_model_runner.py:1649-1650
          - vllm_omni/worker/gpu_generation_model_runner.py:811-812
        what: XD-RoPE was folded into M-RoPE, so this attribute, xdrope_positions and _init_xdrope_positions are gone.
      - kind: member
        upstream: "vllm.v1.structured_output:StructuredOutputManager.should_advance"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:556
          - vllm_omni/core/sched/omni_generation_scheduler.py:550
        what: It gave way to the manager's accept_tokens.
      - kind: meaning
        upstream: "vllm.config.vllm:VllmConfig.use_v2_model_runner"
        places:
          - vllm_omni/core/sched/omni_scheduler_mixin.py:108
          - vllm_omni/core/sched/omni_generation_scheduler.py:249
        what: It is now true by default, so the schedulers make output for the V2 runner while the workers force the V1 runner.
      - kind: requirement
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.kv_connector_block_state"
        places:
          - vllm_omni/core/sched/omni_generation_scheduler.py:295-311
        what: schedule must fill it in before the connector builds its metadata, as the Mooncake store connector asserts that it is set.
      - kind: requirement
        upstream: "vllm.v1.engine.utils:CoreEngineProcManager._request_shutdown_timeout"
        places:
          - vllm_omni/engine/stage_engine_core_proc_manager.py:62
        what: The inherited shutdown reads this new attribute, which the subclass must set as it skips the parent's constructor.
      - kind: monkeypatch
        upstream: "vllm.v1.engine.input_processor:InputProcessor.input_preprocessor"
        places:
          - vllm_omni/engine/stage_init_utils.py:1548-1551
        what: The attribute is gone and raw prompts go through the renderer, so a preprocessor assigned to it is never used.
      - kind: type
        upstream: "vllm.multimodal.video:VideoBackend.load_bytes"
        places:
          - vllm_omni/entrypoints/openai/video_api_utils.py:135-140
        what: pyav is no longer one of the values which backend accepts.
    verdicts:
      - run: before
        code: missing-member
        target: vllm.v1.structured_output:StructuredOutputManager.should_advance
        real: true
        why: Both schedulers call this removed method whenever a request has new tokens.
      - run: before
        code: stale-override
        target: vllm.v1.core.sched.output:NewRequestData.from_request
        real: false
        why: vLLM passes uses_mrope only to NewRequestData itself, which the plugin never replaces, and the plugin's calls to its subclass omit it.
      - run: before
        code: stale-override
        target: vllm.v1.engine.core_client:EngineCoreClient.make_async_mp_client
        real: false
        why: vLLM calls this static method on EngineCoreClient by name, and the plugin's calls to its own factory never pass renderer.
      - run: before
        code: missing-member
        target: vllm.v1.worker.gpu_model_runner:GPUModelRunner.uses_xdrope_dim
        real: true
        why: The runner reads this removed attribute for every new request, and nothing in the plugin sets it.
      - run: before
        code: missing-member
        target: vllm.v1.worker.gpu_model_runner:GPUModelRunner.xdrope_positions
        real: true
        why: The XD-RoPE branch that ran on the old vLLM reads a removed buffer, though its uses_xdrope_dim test raises first.
      - run: before
        code: missing-member
        target: vllm.v1.worker.gpu_model_runner:GPUModelRunner._init_xdrope_positions
        real: true
        why: The XD-RoPE branch that ran on the old vLLM calls a removed method, though its uses_xdrope_dim test raises first.
      - run: after
        code: stale-override
        target: vllm.v1.core.sched.output:NewRequestData.from_request
        real: false
        why: vLLM passes uses_mrope only to NewRequestData itself, which the plugin never replaces, and the plugin's calls to its subclass omit it.
      - run: after
        code: stale-override
        target: vllm.v1.engine.core_client:EngineCoreClient.make_async_mp_client
        real: false
        why: vLLM calls this static method on EngineCoreClient by name, and the plugin's calls to its own factory never pass renderer.
  - before: "0.30.0"
    after: "0.32.0rc1"
    from: "0.30.0"
    onto: "0.32.0"
    within:
      - vllm_omni/attention
      - vllm_omni/core/sched
      - vllm_omni/inputs
      - vllm_omni/outputs/output_processor.py
      - vllm_omni/patch.py
      - vllm_omni/request.py
      - vllm_omni/worker
      - vllm_omni/worker_v2
    breaks:
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.skipped_waiting"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:916-917
          - vllm_omni/core/sched/omni_ar_scheduler.py:1290
          - vllm_omni/core/sched/omni_scheduler_mixin.py:233-234
          - vllm_omni/core/sched/omni_scheduler_mixin.py:823
          - vllm_omni/core/sched/omni_scheduler_mixin.py:837
          - vllm_omni/core/sched/omni_scheduler_mixin.py:960
          - vllm_omni/core/sched/omni_scheduler_mixin.py:1063
          - vllm_omni/core/sched/omni_scheduler_mixin.py:1148
          - vllm_omni/core/sched/omni_scheduler_mixin.py:1160
        what: It gave way to kv_holding_waiting and deferred_waiting.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.waiting"
        places:
          - vllm_omni/core/sched/omni_generation_scheduler.py:318
          - vllm_omni/core/sched/omni_generation_scheduler.py:329-389
          - vllm_omni/core/sched/omni_scheduler_mixin.py:366
          - vllm_omni/core/sched/omni_scheduler_mixin.py:373
          - vllm_omni/core/sched/omni_scheduler_mixin.py:383
          - vllm_omni/core/sched/omni_scheduler_mixin.py:415
          - vllm_omni/core/sched/omni_scheduler_mixin.py:420
          - vllm_omni/core/sched/omni_scheduler_mixin.py:1062
        what: A waiting request that holds KV blocks now goes to kv_holding_waiting, so code that looks only in this queue never sees it.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.max_num_running_reqs"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:359-369
        what: Admission is now limited by max_num_active_reqs, so lowering this attribute no longer reserves slots.
      - kind: member
        upstream: "vllm.v1.outputs:ModelRunnerOutput.routed_experts"
        places:
          - vllm_omni/core/sched/omni_ar_scheduler.py:659-660
          - vllm_omni/core/sched/omni_generation_scheduler.py:700-701
          - vllm_omni/worker/gpu_ar_model_runner.py:1913
          - vllm_omni/worker/gpu_generation_model_runner.py:504
          - vllm_omni/worker_v2/omni_ar_model_runner.py:767
        what: It gave way to aux_output_connector_output.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.routed_experts_initialized"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:855-856
          - vllm_omni/worker/gpu_ar_model_runner.py:889-890
          - vllm_omni/worker/gpu_generation_model_runner.py:106-107
          - vllm_omni/worker/gpu_generation_model_runner.py:119-120
          - vllm_omni/worker/gpu_generation_model_runner.py:370
          - vllm_omni/worker/gpu_generation_model_runner.py:481
          - vllm_omni/worker/gpu_model_runner.py:120-127
          - vllm_omni/worker/gpu_model_runner.py:146-153
        what: It is gone, with the runner's capturer and buffers for routed experts.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.routed_experts_capturer"
        places:
          - vllm_omni/worker_v2/omni_model_runner.py:600
        what: It gave way to aux_output_connector.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_runner:ExecuteModelState.routed_experts"
        places:
          - vllm_omni/worker_v2/omni_ar_model_runner.py:153
          - vllm_omni/worker_v2/omni_generation_model_runner.py:431
          - vllm_omni/worker_v2/omni_model_runner.py:613
        what: The field is gone, so it can be neither passed nor read.
      - kind: call
        upstream: "vllm.v1.worker.gpu.model_runner:ExecuteModelState"
        places:
          - vllm_omni/worker_v2/omni_generation_model_runner.py:422-433
          - vllm_omni/worker_v2/omni_model_runner.py:604-615
        what: dp_sync is now dp_sync_state, and num_spec_tokens_to_schedule is required.
      - kind: call
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.prepare_inputs"
        places:
          - vllm_omni/worker_v2/omni_generation_model_runner.py:352
          - vllm_omni/worker_v2/omni_model_runner.py:458
        what: It now requires num_active_loras.
      - kind: override
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.execute_model"
        places:
          - vllm_omni/worker_v2/omni_ar_model_runner.py:112-121
          - vllm_omni/worker_v2/omni_generation_model_runner.py:285-294
          - vllm_omni/worker_v2/omni_model_runner.py:399-408
        what: The dummy run now passes randomize_inputs.
      - kind: override
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.profile_run"
        places:
          - vllm_omni/worker/gpu_generation_model_runner.py:927
        what: vLLM's determine_available_memory, which the plugin's XPU workers inherit, now passes randomize_inputs.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._build_attention_metadata"
        places:
          - vllm_omni/worker/gpu_ar_model_runner.py:1065-1076
          - vllm_omni/worker/gpu_generation_model_runner.py:276-287
        what: It lost cascade_attn_prefix_lens.
      - kind: member
        upstream: "vllm.v1.attention.backends.flash_attn:FlashAttentionMetadata.use_cascade"
        places:
          - vllm_omni/attention/fish_kvcache_backend.py:234
          - vllm_omni/attention/fish_kvcache_backend.py:257
          - vllm_omni/attention/fish_kvcache_backend.py:314
          - vllm_omni/attention/fish_kvcache_backend.py:335
        what: It is gone, with cascade attention.
      - kind: override
        upstream: "vllm.v1.worker.gpu_worker:Worker.profile"
        places:
          - vllm_omni/worker/base.py:72
        what: The executor now passes delay_iterations and max_iterations when they are given, and refuses a worker that does not take them.
      - kind: meaning
        upstream: "vllm.config.vllm:VllmConfig.use_v2_model_runner"
        places:
          - vllm_omni/worker/gpu_ar_worker.py:121
          - vllm_omni/worker/gpu_generation_worker.py:105
        what: The input processor now validates requests by it, while the workers choose their runner by the plugin's own setting.
      - kind: override
        upstream: "vllm.renderers.base:BaseRenderer._process_singleton"
        places:
          - vllm_omni/inputs/preprocess.py:55
          - vllm_omni/inputs/preprocess.py:69
        what: It and _process_singleton_async are now passed tok_params.
      - kind: override
        upstream: "vllm.multimodal.processing.processor:BaseMultiModalProcessor._apply_hf_processor_main"
        places:
          - vllm_omni/inputs/mm_processor.py:26-30
        what: Its parameter hf_processor_mm_kwargs is now hf_kwargs, and callers pass it by name.
      - kind: member
        upstream: "vllm.multimodal.processing.processor:BaseMultiModalProcessor._get_hf_mm_data"
        places:
          - vllm_omni/inputs/mm_processor.py:36
        what: It is gone.
      - kind: override
        upstream: "vllm.v1.engine.output_processor:RequestState.make_request_output"
        places:
          - vllm_omni/outputs/output_processor.py:162-172
          - vllm_omni/outputs/output_processor.py:333-340
        what: It and _new_request_output are now passed error.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.v1.attention.backends.flash_attn:FlashAttentionMetadata.use_cascade"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler.skipped_waiting"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.multimodal.processing.processor:BaseMultiModalProcessor._apply_hf_processor_main"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.multimodal.processing.processor:BaseMultiModalProcessor._get_hf_mm_data"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.engine.output_processor:RequestState.make_request_output"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.engine.output_processor:RequestState._new_request_output"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.engine.output_processor:OutputProcessor.process_outputs"
        real: false
        why: Only vLLM's own engines pass weight_version, and this processor is called only by the plugin's stage pool.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_worker:Worker.profile"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.routed_experts_initialized"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.routed_experts_capturer"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._compute_cascade_attn_prefix_lens"
        real: false
        why: The call is guarded by cascade_attn_enabled, which is now always false.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._build_attention_metadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.routed_experts_cpu"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.routed_experts_slot_mapping_cpu"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.execute_model"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:ExecuteModelState.routed_experts"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.prepare_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.model_runner:ExecuteModelState"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.routed_experts_capturer"
        real: true
        why: It is a labelled break.
      - run: after
        code: stale-override
        target: "vllm.v1.engine.output_processor:OutputProcessor.process_outputs"
        real: false
        why: Only vLLM's own engines pass weight_version, and this processor is called only by the plugin's stage pool.
      - run: before
        code: stale-override
        target: "vllm.renderers.base:BaseRenderer._process_singleton"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.renderers.base:BaseRenderer._process_singleton_async"
        real: true
        why: It is a labelled break.
