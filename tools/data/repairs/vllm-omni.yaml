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
        code: missing-member
        target: "vllm.engine.protocol:EngineClient.get_tokenizer"
        real: false
        why: The client is the plugin's AsyncOmni, which has the method.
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
        code: missing-member
        target: "vllm.engine.protocol:EngineClient.get_tokenizer"
        real: false
        why: The client is the plugin's AsyncOmni, which has the method.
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
      - run: after
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_cumsum_and_arange"
        real: false
        why: The argument is meant for the new parameter.
