# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
project: vllm-ascend
package: vllm_ascend
upgrades:
  - before: "0.13.0"
    after: "0.18.0"
    from: "0.13.0"
    onto: "0.18.0"
    within:
      - vllm_ascend/core
      - vllm_ascend/patch
      - vllm_ascend/platform.py
      - vllm_ascend/worker
    breaks:
      - kind: call
        upstream: "vllm.attention.selector:get_attn_backend"
        places:
          - vllm_ascend/worker/model_runner_v1.py:270-278
        what: It lost block_size, so the fourth argument lands on use_mla.
      - kind: call
        upstream: "vllm.v1.cudagraph_dispatcher:CudagraphDispatcher.dispatch"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1543-1545
          - vllm_ascend/worker/model_runner_v1.py:2188-2193
        what: It lost disable_full.
      - kind: member
        upstream: "vllm.v1.worker.kv_connector_model_runner_mixin:KVConnectorModelRunnerMixin.maybe_setup_kv_connector"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1567
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.kv_connector_model_runner_mixin:KVConnectorModelRunnerMixin.maybe_wait_for_kv_save"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1573
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._update_states_after_model_execute"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1818-1819
        what: It now requires scheduler_output.
      - kind: call
        upstream: "vllm.v1.sample.rejection_sampler:RejectionSampler.parse_output"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1869-1874
        what: logprobs_tensors took the place of return_cu_num_tokens.
      - kind: override
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2106-2119
        what: Graph capture now passes num_active_loras and profile_seq_lens.
      - kind: member
        upstream: "vllm.config.cache:CacheConfig.cpu_offload_gb"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2803-2806
        what: It moved to the offload configuration.
      - kind: member
        upstream: "vllm.model_executor.models.interfaces:SupportsEagle3.get_eagle3_aux_hidden_state_layers"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2389-2390
        what: It was renamed, in the protocol and in most models.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._draft_token_req_ids"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1709-1719
        what: The inherited take_draft_token_ids gives nothing unless the drafts were copied to the
          CPU after proposing them.
      - kind: type
        upstream: "vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model"
        places:
          - vllm_ascend/worker/worker.py:384
        what: It must return the time taken, of which the executor takes the maximum.
      - kind: override
        upstream: "vllm.v1.worker.gpu_worker:Worker.profile"
        places:
          - vllm_ascend/worker/worker.py:457
        what: The executor passes profile_prefix too, by a remote call.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_worker:Worker.update_max_model_len"
        places:
          - vllm_ascend/worker/worker.py:82
        what: The engine calls it on every worker, by a remote call.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_worker:Worker.reset_encoder_cache"
        places:
          - vllm_ascend/worker/worker.py:82
        what: The executor calls it on every worker, by a remote call.
      - kind: override
        upstream: "vllm.platforms.interface:Platform.get_attn_backend_cls"
        places:
          - vllm_ascend/platform.py:398
        what: The selector now passes num_heads.
      - kind: requirement
        upstream: "vllm.platforms.interface:Platform.update_block_size_for_backend"
        places:
          - vllm_ascend/platform.py:81
        what: The new inherited method resets the block size that the platform chose.
      - kind: type
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._update_waiting_for_remote_kv"
        places:
          - vllm_ascend/core/recompute_scheduler.py:339
          - vllm_ascend/patch/platform/patch_balance_schedule.py:265
        what: It no longer tests for readiness, and returns None for a bool.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._update_connector_prefix_cache_stats"
        places:
          - vllm_ascend/core/recompute_scheduler.py:514
          - vllm_ascend/patch/platform/patch_balance_schedule.py:436
        what: It is gone; schedule records the figures itself.
      - kind: call
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.make_spec_decoding_stats"
        places:
          - vllm_ascend/core/recompute_scheduler.py:748-752
        what: It now requires num_invalid_spec_tokens and request_id.
      - kind: meaning
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots"
        places:
          - vllm_ascend/core/recompute_scheduler.py:479-487
          - vllm_ascend/patch/platform/patch_balance_schedule.py:401-409
        what: Externally computed tokens are now passed apart from num_new_tokens.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        places:
          - vllm_ascend/core/recompute_scheduler.py:117-666
          - vllm_ascend/patch/platform/patch_balance_schedule.py:54-572
        what: It must now start the cache manager's step, honour a pause and split at Mamba's
          blocks.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.add_request"
        places:
          - vllm_ascend/core/recompute_scheduler.py:106-115
        what: A known request's id now continues a streaming session, and blocked requests have a
          queue of their own.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.update_from_output"
        places:
          - vllm_ascend/core/recompute_scheduler.py:668-877
        what: It must now pass over finished requests and keep a resumable one that stopped.
      - kind: call
        upstream: "vllm.v1.executor.multiproc_executor:WorkerProc.__init__"
        places:
          - vllm_ascend/patch/platform/patch_multiproc_executor.py:142-179
        what: It requires is_driver_worker, which the copy of make_worker_process must hand on
          through worker_main.
      - kind: type
        upstream: "vllm.v1.executor.multiproc_executor:WorkerProc.worker_main"
        places:
          - vllm_ascend/patch/platform/patch_multiproc_executor.py:142-179
        what: ready_pipe is now the writing end, not a pair.
      - kind: monkeypatch
        upstream: "vllm.lora.model_manager:LoRAModelManager.__init__"
        places:
          - vllm_ascend/patch/platform/patch_lora_model_manager.py:18-26
          - vllm_ascend/patch/platform/patch_lora_model_manager.py:83
        what: Upstream now passes vllm_config. The maintainers dropped the patch.
      - kind: meaning
        upstream: "vllm.v1.engine.core:EngineCoreProc.run_engine_core"
        places:
          - vllm_ascend/patch/platform/patch_core.py:15-75
        what: It must now set data_parallel_index, and run a dense model's ranks apart. The
          maintainers dropped the patch.
      - kind: call
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.make_expert_params_mapping"
        places:
          - vllm_ascend/patch/worker/patch_deepseekv3.py:176-183
          - vllm_ascend/patch/worker/patch_deepseekv3.py:319-325
        what: It now requires model. The maintainers dropped the patch.
      - kind: type
        upstream: "vllm.model_executor.models.qwen3_vl:Qwen3VLForConditionalGeneration._get_deepstack_input_embeds"
        places:
          - vllm_ascend/patch/worker/patch_qwen3vl.py:27
          - vllm_ascend/patch/worker/patch_qwen3vl.py:31-34
          - vllm_ascend/patch/worker/patch_qwen3vl.py:40-41
        what: It may now return None, which the wrapper reads from.
      - kind: call
        upstream: "vllm.v1.worker.gpu.states:RequestState.__init__"
        places:
          - vllm_ascend/worker/v2/states.py:41-49
        what: It lost pin_memory, and requires model_dtype and cache_draft_logits. The maintainers
          mended the first.
      - kind: override
        upstream: "vllm.v1.worker.gpu.states:RequestState.add_request"
        places:
          - vllm_ascend/worker/v2/states.py:69-77
          - vllm_ascend/worker/v2/states.py:79-86
        what: It lost sampling_params and lora_request, and prefill_token_ids became all_token_ids.
      - kind: member
        upstream: "vllm.v1.worker.gpu.states:RequestState.prefill_token_ids"
        places:
          - vllm_ascend/worker/v2/states.py:52
        what: It became all_token_ids, so deleting it fails.
      - kind: member
        upstream: "vllm.v1.worker.gpu.states:RequestState._make_buffer"
        places:
          - vllm_ascend/worker/v2/states.py:65-67
        what: It is gone.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.states:UvaBuffer"
        places:
          - vllm_ascend/worker/v2/states.py:102
        what: The class is now defined and used in buffer_utils.
      - kind: type
        upstream: "vllm.v1.worker.gpu.states:RequestState.num_computed_tokens"
        places:
          - vllm_ascend/worker/v2/model_runner.py:219-229
          - vllm_ascend/worker/v2/model_runner.py:232-238
        what: It is now a staged buffer, not a tensor.
      - kind: call
        upstream: "vllm.v1.worker.gpu.cudagraph_utils:CudaGraphManager.__init__"
        places:
          - vllm_ascend/worker/v2/aclgraph_utils.py:41
        what: It now requires cudagraph_mode and decode_query_len.
      - kind: override
        upstream: "vllm.v1.worker.gpu.cudagraph_utils:CudaGraphManager.capture_graph"
        places:
          - vllm_ascend/worker/v2/aclgraph_utils.py:43-51
          - vllm_ascend/worker/v2/aclgraph_utils.py:53-60
        what: It is gone; capture does its work.
      - kind: call
        upstream: "vllm.v1.worker.gpu.sample.sampler:Sampler.__init__"
        places:
          - vllm_ascend/worker/v2/model_runner.py:87-88
        what: It now requires max_num_reqs, vocab_size, device and req_states.
      - kind: override
        upstream: "vllm.v1.worker.gpu.sample.sampler:Sampler.sample"
        places:
          - vllm_ascend/worker/v2/sample/sampler.py:31-35
        what: Five tensors took the place of sampling_metadata.
      - kind: call
        upstream: "vllm.v1.worker.gpu.sample.min_p:apply_min_p"
        places:
          - vllm_ascend/worker/v2/sample/sampler.py:46
        what: It now requires expanded_idx_mapping.
      - kind: call
        upstream: "vllm.v1.worker.gpu.input_batch:InputBuffers.__init__"
        places:
          - vllm_ascend/worker/v2/input_batch.py:38-46
        what: It lost four of its seven parameters.
      - kind: member
        upstream: "vllm.v1.worker.gpu.input_batch:InputBuffers.idx_mapping"
        places:
          - vllm_ascend/worker/v2/model_runner.py:161
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.gpu.input_batch:InputBuffers.cu_num_logits"
        places:
          - vllm_ascend/worker/v2/model_runner.py:190-193
          - vllm_ascend/worker/v2/model_runner.py:194-195
        what: It is gone.
      - kind: type
        upstream: "vllm.v1.worker.gpu.input_batch:InputBuffers.query_start_loc"
        places:
          - vllm_ascend/worker/v2/model_runner.py:201-204
          - vllm_ascend/worker/v2/model_runner.py:207
          - vllm_ascend/worker/v2/model_runner.py:208
          - vllm_ascend/worker/v2/model_runner.py:209-211
          - vllm_ascend/worker/v2/model_runner.py:212-214
          - vllm_ascend/worker/v2/model_runner.py:215-216
        what: It is now a tensor, not a pair of buffers.
      - kind: call
        upstream: "vllm.v1.worker.gpu.input_batch:InputBatch"
        places:
          - vllm_ascend/worker/v2/model_runner.py:285-303
        what: It lost two fields and gained six.
      - kind: call
        upstream: "vllm.v1.worker.gpu.block_table:BlockTables.compute_slot_mappings"
        places:
          - vllm_ascend/worker/v2/model_runner.py:256-257
        what: It now requires idx_mapping and num_tokens_padded.
      - kind: override
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.prepare_inputs"
        places:
          - vllm_ascend/worker/v2/model_runner.py:114-118
        what: Its second parameter is now a batch descriptor, not a number.
      - kind: override
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.sample"
        places:
          - vllm_ascend/worker/v2/model_runner.py:305-311
          - vllm_ascend/worker/v2/model_runner.py:318-323
        what: It lost sampling_metadata.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.inputs_embeds_size"
        places:
          - vllm_ascend/worker/v2/model_runner.py:76-84
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.do_spec_decode"
        places:
          - vllm_ascend/worker/v2/model_runner.py:104
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.attn_metadata_builders"
        places:
          - vllm_ascend/worker/v2/model_runner.py:263-281
        what: attn_groups took its place.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.pin_memory"
        places:
          - vllm_ascend/worker/v2/model_runner.py:65-73
          - vllm_ascend/worker/v2/model_runner.py:76-84
          - vllm_ascend/worker/v2/model_runner.py:107-112
        what: It is gone.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler._update_connector_prefix_cache_stats"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler.make_spec_decoding_stats"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.lora.model_manager:LoRAModelManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.executor.multiproc_executor:WorkerProc.make_worker_process"
        real: true
        why: Only the plugin calls it, but the worker that it starts fails without is_driver_worker.
      - run: before
        code: missing-member
        target: "vllm.config.cache:CacheConfig.verify_with_parallel_config"
        real: false
        why: The file is imported only under a constant that is False.
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.make_expert_params_mapping"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.fla.ops:chunk_gated_delta_rule"
        real: false
        why: Another file of the plugin's has put its own function there, which takes head_first.
      - run: before
        code: dead-monkeypatch
        target: "vllm.model_executor.layers.fla.ops.layernorm_guard:LayerNormFn"
        real: true
        why: The class is gone, so the plugin's kernel silently stops being used there.
      - run: before
        code: stale-override
        target: "vllm.platforms.interface:Platform.get_attn_backend_cls"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.attention.selector:get_attn_backend"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.propose_draft_token_ids"
        real: false
        why: Upstream calls it only in sample_tokens, which the plugin overrides whole.
      - run: before
        code: bad-call
        target: "vllm.v1.cudagraph_dispatcher:CudagraphDispatcher.dispatch"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.kv_connector_model_runner_mixin:KVConnectorModelRunnerMixin.maybe_setup_kv_connector"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.kv_connector_model_runner_mixin:KVConnectorModelRunnerMixin.maybe_wait_for_kv_save"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._update_states_after_model_execute"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.sample.rejection_sampler:RejectionSampler.parse_output"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.load_model"
        real: false
        why: Only upstream's GPU worker passes the argument, and the plugin has a worker of its own.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.cudagraph_utils:CudaGraphManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-override
        target: "vllm.v1.worker.gpu.cudagraph_utils:CudaGraphManager.capture_graph"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.cudagraph_utils:CudaGraphManager.capture_graph"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.input_batch:InputBuffers.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.sample.sampler:Sampler"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.prepare_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.block_table:BlockTables.gather_block_tables"
        real: true
        why: The call lacks num_reqs_padded.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.block_table:BlockTables.compute_slot_mappings"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.input_batch:InputBatch"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.sample"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.sample"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu.sample.sampler:Sampler.sample"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.sample.sampler:Sampler.sample"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.sample.min_p:apply_min_p"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.states:RequestState.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.states:RequestState._make_buffer"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.states:RequestState.add_request"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.states:RequestState.add_request"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.states:UvaBuffer"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_DIR"
        real: true
        why: The worker reads it, and it is gone.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_WITH_PROFILE_MEMORY"
        real: true
        why: The worker reads it, and it is gone.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_WITH_STACK"
        real: true
        why: The worker reads it, and it is gone.
      - run: after
        code: dead-monkeypatch
        target: "vllm.model_executor.layers.fla.ops.layernorm_guard:LayerNormFn"
        real: true
        why: The class is gone, so the plugin's kernel silently stops being used there.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.propose_draft_token_ids"
        real: false
        why: Upstream calls it only in sample_tokens, which the plugin overrides whole.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._build_attention_metadata"
        real: false
        why: Upstream calls it only in execute_model and _dummy_run, which the plugin overrides
          whole.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.load_model"
        real: false
        why: Only upstream's GPU worker passes the argument, and the plugin has a worker of its own.
      - run: after
        code: changed-type
        target: "vllm.v1.worker.gpu.spec_decode.eagle:build_attn_metadata"
        real: false
        why: The replacement takes max_seq_len, by keyword, and was never put in this place.
      - run: after
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.spec_decode.eagle:build_attn_metadata"
        real: true
        why: The module became a package that lacks the name, so the wrapper fails.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu.spec_decode.eagle:build_attn_metadata"
        real: false
        why: The one caller that it was meant for does not pass encoder_seq_lens.
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler._update_waiting_for_remote_kv"
        real: true
        why: The result is tested, and None keeps the request waiting for ever.
      - run: before
        code: bad-call
        target: "vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec"
        real: false
        why: The class with the call is used only under a constant that is False.
      - run: before
        code: missing-member
        target: "vllm.config.cache:CacheConfig.cpu_offload_gb"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.pin_memory"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.inputs_embeds_size"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.do_spec_decode"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.input_batch:InputBuffers.idx_mapping"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.input_batch:InputBuffers.cu_num_logits"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu.input_batch:InputBuffers.query_start_loc"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.attn_metadata_builders"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.states:RequestState.prefill_token_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_worker:Worker.profile"
        real: true
        why: It is a labelled break.
      - run: after
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler._update_waiting_for_remote_kv"
        real: true
        why: The result is tested, and None keeps the request waiting for ever.
      - run: after
        code: missing-member
        target: "vllm.v1.worker.gpu.input_batch:InputBatch.attn_metadata"
        real: true
        why: The installed replacement of propose reads it, and no batch has it.
      - run: before
        code: missing-member
        target: "vllm.model_executor.models.interfaces:SupportsEagle3.get_eagle3_aux_hidden_state_layers"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-name
        target: "vllm.v1.worker.gpu.spec_decode.eagle:build_attn_metadata"
        real: true
        why: The module became a package that lacks the name.
