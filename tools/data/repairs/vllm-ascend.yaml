# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
project: vllm-ascend
package: vllm_ascend
upgrades:
  - before: "0.7.3"
    after: "0.9.1"
    from: "0.7.3"
    onto: "0.9.1"
    within:
      - vllm_ascend/attention/attention_v1.py
      - vllm_ascend/core
      - vllm_ascend/worker/model_runner_v1.py
      - vllm_ascend/worker/worker_v1.py
    breaks:
      - kind: override
        upstream: "vllm.v1.worker.gpu_worker:Worker.wake_up"
        places:
          - vllm_ascend/worker/worker_v1.py:141
        what: The executor now passes tags.
      - kind: override
        upstream: "vllm.v1.worker.gpu_worker:Worker.initialize_cache"
        places:
          - vllm_ascend/worker/worker_v1.py:251-265
        what: The executor now calls initialize_from_config, so the cache is allocated outside the sleep pool.
      - kind: call
        upstream: "vllm.v1.core.encoder_cache_manager:compute_encoder_budget"
        places:
          - vllm_ascend/worker/model_runner_v1.py:132-135
        what: It now requires mm_registry.
      - kind: member
        upstream: "vllm.config:SpeculativeConfig.ngram_prompt_lookup_min"
        places:
          - vllm_ascend/worker/model_runner_v1.py:151
          - vllm_ascend/worker/model_runner_v1.py:159
          - vllm_ascend/worker/model_runner_v1.py:800
        what: It became prompt_lookup_min.
      - kind: call
        upstream: "vllm.v1.spec_decode.ngram_proposer:NgramProposer.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:154
        what: It now requires vllm_config.
      - kind: call
        upstream: "vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose"
        places:
          - vllm_ascend/worker/model_runner_v1.py:157-161
          - vllm_ascend/worker/model_runner_v1.py:798-802
        what: It lost n and k.
      - kind: call
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:166-173
        what: It lost max_num_blocks_per_req, and requires max_num_batched_tokens and block_sizes.
      - kind: call
        upstream: "vllm.v1.worker.gpu_input_batch:CachedRequestState.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:313-325
        what: It lost prompt.
      - kind: member
        upstream: "vllm.v1.core.scheduler_output:NewRequestData.prompt"
        places:
          - vllm_ascend/worker/model_runner_v1.py:316
        what: It is gone.
      - kind: type
        upstream: "vllm.v1.worker.gpu_input_batch:CachedRequestState.block_ids"
        places:
          - vllm_ascend/worker/model_runner_v1.py:351
          - vllm_ascend/worker/model_runner_v1.py:369-370
        what: It is now a tuple with a list for each cache group.
      - kind: call
        upstream: "vllm.v1.worker.block_table:BlockTable.append_row"
        places:
          - vllm_ascend/worker/model_runner_v1.py:371-372
        what: It now takes the block ids and then the row, and no start.
      - kind: type
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.block_table"
        places:
          - vllm_ascend/worker/model_runner_v1.py:492
          - vllm_ascend/worker/model_runner_v1.py:521
        what: It is now a table of tables, without get_cpu_tensor or get_device_tensor.
      - kind: call
        upstream: "vllm.model_executor.models.llama:LlamaForCausalLM.forward"
        places:
          - vllm_ascend/worker/model_runner_v1.py:541-548
          - vllm_ascend/worker/model_runner_v1.py:732-737
        what: Models no longer take kv_caches and attn_metadata.
      - kind: member
        upstream: "vllm.model_executor.models.llama:LlamaForCausalLM.sample"
        places:
          - vllm_ascend/worker/model_runner_v1.py:565-568
          - vllm_ascend/worker/model_runner_v1.py:814
        what: Models no longer sample, and the runner must own a sampler.
      - kind: meaning
        upstream: "vllm.v1.engine.core:EngineCore.step"
        places:
          - vllm_ascend/worker/model_runner_v1.py:443-446
          - vllm_ascend/worker/model_runner_v1.py:553-560
        what: A step may now schedule no tokens, which the runner asserts against.
      - kind: meaning
        upstream: "vllm.v1.outputs:ModelRunnerOutput.sampled_token_ids"
        places:
          - vllm_ascend/worker/model_runner_v1.py:572-612
        what: The runner must now empty the tokens of a request whose prefill is unfinished.
      - kind: member
        upstream: "vllm.v1.kv_cache_interface:KVCacheConfig.groups"
        places:
          - vllm_ascend/worker/model_runner_v1.py:831
        what: It became kv_cache_groups.
      - kind: member
        upstream: "vllm.v1.kv_cache_interface:KVCacheConfig.kv_cache_spec"
        places:
          - vllm_ascend/worker/model_runner_v1.py:838
        what: It moved into the groups.
      - kind: member
        upstream: "vllm.v1.kv_cache_interface:KVCacheConfig.tensors"
        places:
          - vllm_ascend/worker/model_runner_v1.py:839
        what: It became the list kv_cache_tensors.
      - kind: call
        upstream: "vllm.v1.kv_cache_interface:FullAttentionSpec.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:879-883
        what: It now requires use_mla.
      - kind: override
        upstream: "vllm.attention.backends.abstract:AttentionImpl.__init__"
        places:
          - vllm_ascend/attention/attention_v1.py:123-135
        what: The layer now passes kv_sharing_target_layer_name by position.
      - kind: type
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks"
        places:
          - vllm_ascend/core/scheduler.py:78-79
          - vllm_ascend/core/scheduler.py:131-133
        what: The blocks now come as a KVCacheBlocks, which cannot be iterated.
      - kind: call
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots"
        places:
          - vllm_ascend/core/scheduler.py:112-113
        what: The third argument now lands on num_new_computed_tokens.
      - kind: type
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots"
        places:
          - vllm_ascend/core/scheduler.py:166-167
          - vllm_ascend/core/scheduler.py:192-194
        what: It now returns a KVCacheBlocks, which cannot be iterated.
      - kind: member
        upstream: "vllm.v1.core.scheduler:Scheduler.scheduled_req_ids"
        places:
          - vllm_ascend/core/scheduler.py:120
          - vllm_ascend/core/scheduler.py:146
          - vllm_ascend/core/scheduler.py:151
          - vllm_ascend/core/scheduler.py:191
          - vllm_ascend/core/scheduler.py:409
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.core.scheduler_output:SchedulerOutput.__init__"
        places:
          - vllm_ascend/core/scheduler.py:253-267
        what: It now requires structured_output_request_ids and grammar_bitmask.
      - kind: member
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.free_block_queue"
        places:
          - vllm_ascend/core/scheduler.py:287
        what: It moved to the block pool.
      - kind: member
        upstream: "vllm.v1.core.scheduler:Scheduler._check_stop"
        places:
          - vllm_ascend/core/scheduler.py:380
        what: It became a function.
      - kind: type
        upstream: "vllm.v1.core.scheduler:Scheduler.update_from_output"
        places:
          - vllm_ascend/core/scheduler.py:309-313
          - vllm_ascend/core/scheduler.py:414-419
        what: It must now return a dictionary of outputs by client.
      - kind: call
        upstream: "vllm.config:SchedulerConfig.__init__"
        places:
          - vllm_ascend/core/schedule_config.py:35-47
        what: Two more fields are not parameters, and the result of asdict still holds them.
      - kind: monkeypatch
        upstream: "vllm.v1.engine.core:EngineCore.__init__"
        places:
          - vllm_ascend/core/v1_engine_core_init.py:32-37
        what: It is now given executor_fail_callback.
      - kind: type
        upstream: "vllm.v1.engine.core:EngineCore._initialize_kv_caches"
        places:
          - vllm_ascend/core/v1_engine_core_init.py:49
        what: It returns three values, and two are unpacked.
      - kind: call
        upstream: "vllm.v1.core.scheduler:Scheduler.__init__"
        places:
          - vllm_ascend/core/v1_engine_core_init.py:54-61
        what: It now takes vllm_config, kv_cache_config and structured_output_manager.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.scheduler:Scheduler.scheduled_req_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.scheduler_output:SchedulerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.free_block_queue"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.scheduler:Scheduler._check_stop"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.engine.core:EngineCore._initialize_kv_caches"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.encoder_cache_manager:compute_encoder_budget"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config:SpeculativeConfig.ngram_prompt_lookup_min"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.spec_decode.ngram_proposer:NgramProposer"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_input_batch:InputBatch"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_input_batch:CachedRequestState"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.block_table:MultiGroupBlockTable.append_row"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.block_table:BlockTable.get_cpu_tensor"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.block_table:BlockTable.get_device_tensor"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.kv_cache_interface:KVCacheConfig.groups"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.kv_cache_interface:KVCacheConfig.kv_cache_spec"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.kv_cache_interface:KVCacheConfig.tensors"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.kv_cache_interface:FullAttentionSpec"
        real: true
        why: It is a labelled break.
      - run: after
        code: changed-type
        target: "vllm.v1.core.sched.output:NewRequestData.from_request"
        real: false
        why: The values are tuples from get_block_ids, and only the dictionary's annotation is stale.
      - run: after
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler._make_cached_request_data"
        real: false
        why: The values are tuples from get_block_ids, and only the dictionary's annotation is stale.
      - run: before
        code: changed-type
        target: vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks
        real: true
        why: schedule iterates over computed_blocks + new_blocks, and that sum is now a KVCacheBlocks, which is not iterable.
      - run: before
        code: changed-type
        target: vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots
        real: true
        why: The result is added to computed_blocks and iterated for block ids, which the non-iterable KVCacheBlocks does not allow.
      - run: before
        code: changed-type
        target: vllm.v1.core.scheduler:Scheduler.update_from_output
        real: true
        why: Without chunked prefill the override returns a bare EngineCoreOutputs, and the new engine core calls .items() on it.
      - run: before
        code: missing-member
        target: vllm.v1.core.scheduler_output:NewRequestData.prompt
        real: true
        why: The runner reads new_req_data.prompt for every new request, and the new dataclass has no such field.
      - run: before
        code: changed-type
        target: vllm.v1.worker.gpu_input_batch:CachedRequestState.block_ids
        real: true
        why: The runner calls .extend on req_state.block_ids, which it takes from NewRequestData.block_ids, now a tuple of lists.
      - run: before
        code: stale-override
        target: vllm.v1.worker.gpu_worker:Worker.wake_up
        real: true
        why: The executor always sends wake_up with the keyword tags, which NPUWorker.wake_up does not accept.
  - before: "0.9.1"
    after: "0.10.1rc1"
    from: "0.9.1"
    onto: "0.10.1.1"
    within:
      - vllm_ascend/attention/attention_v1.py
      - vllm_ascend/attention/mla_v1.py
      - vllm_ascend/core
      - vllm_ascend/patch/platform
      - vllm_ascend/patch/worker/patch_common/patch_eagle.py
      - vllm_ascend/patch/worker/patch_common/patch_sampler.py
      - vllm_ascend/platform.py
      - vllm_ascend/sample
      - vllm_ascend/worker/model_runner_v1.py
      - vllm_ascend/worker/mtp_proposer_v1.py
      - vllm_ascend/worker/worker_v1.py
    breaks:
      - kind: call
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots"
        places:
          - vllm_ascend/core/scheduler.py:282-286
        what: It lost num_draft_tokens.
      - kind: call
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._make_cached_request_data"
        places:
          - vllm_ascend/core/scheduler.py:360-375
        what: It now takes all running and resumed requests at once.
      - kind: type
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.scheduled_cached_reqs"
        places:
          - vllm_ascend/core/scheduler.py:377-379
          - vllm_ascend/worker/model_runner_v1.py:516-568
        what: It is one object of parallel lists, no longer a list of requests.
      - kind: meaning
        upstream: "vllm.v1.core.sched.output:CachedRequestData.new_token_ids"
        places:
          - vllm_ascend/worker/model_runner_v1.py:525-533
          - vllm_ascend/worker/model_runner_v1.py:564-569
        what: It is filled only under pipeline parallelism, so the runner must keep the tokens that
          it sampled.
      - kind: member
        upstream: "vllm.v1.core.sched.output:NewRequestData.mm_inputs"
        places:
          - vllm_ascend/worker/model_runner_v1.py:466
        what: It became mm_kwargs.
      - kind: call
        upstream: "vllm.v1.worker.gpu_input_batch:CachedRequestState"
        places:
          - vllm_ascend/worker/model_runner_v1.py:463-474
        what: It takes mm_kwargs for mm_inputs, and requires pooling_params.
      - kind: call
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.add_request"
        places:
          - vllm_ascend/worker/model_runner_v1.py:596
        what: It lost req_index.
      - kind: call
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.condense"
        places:
          - vllm_ascend/worker/model_runner_v1.py:610
        what: It lost empty_req_indices.
      - kind: member
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.refresh_sampling_metadata"
        places:
          - vllm_ascend/worker/model_runner_v1.py:613
          - vllm_ascend/worker/model_runner_v1.py:900
        what: It became refresh_metadata.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1984-1992
        what: Without the new logitsprocs argument, min_p, logit_bias and min_tokens are ignored.
      - kind: member
        upstream: "vllm.v1.worker.block_table:MultiGroupBlockTable.commit"
        places:
          - vllm_ascend/worker/model_runner_v1.py:904
        what: It became commit_block_table.
      - kind: call
        upstream: "vllm.model_executor.layers.rotary_embedding:MRotaryEmbedding.get_next_input_positions_tensor"
        places:
          - vllm_ascend/worker/model_runner_v1.py:756-764
        what: It now writes into an array that it is given, and takes num_new_tokens for seq_len.
      - kind: call
        upstream: "vllm.v1.outputs:ModelRunnerOutput"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1506-1515
        what: It requires pooler_output, and lost finished_sending and finished_recving.
      - kind: member
        upstream: "vllm.v1.outputs:ModelRunnerOutput.finished_sending"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1546-1547
        what: It moved with finished_recving into kv_connector_output, so nothing reads what is set
          here.
      - kind: requirement
        upstream: "vllm.v1.worker.worker_base:WorkerBase.get_supported_tasks"
        places:
          - vllm_ascend/worker/worker_v1.py:55
        what: The executor now calls it on every worker by name, and the base class has none.
      - kind: type
        upstream: "vllm.v1.worker.worker_base:WorkerBase.execute_model"
        places:
          - vllm_ascend/worker/worker_v1.py:220-225
        what: With a KV connector the executor now reads every worker's output, so None from the
          others fails.
      - kind: override
        upstream: "vllm.attention.backends.abstract:AttentionImpl.__init__"
        places:
          - vllm_ascend/attention/attention_v1.py:263-277
          - vllm_ascend/attention/mla_v1.py:623-637
        what: It lost blocksparse_params, so the later positional arguments land one place early.
      - kind: override
        upstream: "vllm.platforms.interface:Platform.get_attn_backend_cls"
        places:
          - vllm_ascend/platform.py:284-286
        what: It is now passed has_sink.
      - kind: override
        upstream: "vllm.platforms.interface:Platform.get_piecewise_backend_cls"
        places:
          - vllm_ascend/platform.py:321-326
        what: It is no longer called, and get_static_graph_wrapper_cls took its place.
      - kind: member
        upstream: "vllm.config:SchedulerConfig.num_scheduler_steps"
        places:
          - vllm_ascend/platform.py:148
        what: It is gone.
      - kind: member
        upstream: "vllm.config:SchedulerConfig.is_multi_step"
        places:
          - vllm_ascend/platform.py:253
        what: It is gone.
      - kind: type
        upstream: "vllm.config:CompilationConfig.splitting_ops"
        places:
          - vllm_ascend/platform.py:240-241
        what: It is now None until after the platform's hook has run.
      - kind: meaning
        upstream: "vllm.config:VllmConfig._set_cudagraph_sizes"
        places:
          - vllm_ascend/platform.py:242
          - vllm_ascend/worker/model_runner_v1.py:347-349
          - vllm_ascend/worker/worker_v1.py:242
        what: It is now called only on CUDA-like platforms, so the capture and compile sizes stay
          None.
      - kind: meaning
        upstream: "vllm.config:CompilationConfig.level"
        places:
          - vllm_ascend/platform.py:208-242
          - vllm_ascend/worker/model_runner_v1.py:344-346
          - vllm_ascend/worker/model_runner_v1.py:2174-2186
        what: Graphs are now captured only if cudagraph_mode and the forward context ask for it,
          whatever the level.
      - kind: member
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.req_to_block_hashes"
        places:
          - vllm_ascend/patch/platform/patch_0_9_1/patch_cache_manager.py:8
        what: It is gone, since requests now hold their hashes.
      - kind: call
        upstream: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.cache_blocks"
        places:
          - vllm_ascend/patch/platform/patch_0_9_1/patch_cache_manager.py:9-10
        what: It lost block_hashes.
      - kind: monkeypatch
        upstream: "vllm.v1.engine.core_client:EngineCoreClient.make_async_mp_client"
        places:
          - vllm_ascend/patch/platform/patch_0_9_1/patch_core_client.py:11-26
        what: It is now passed client_count before client_index.
      - kind: monkeypatch
        upstream: "vllm.v1.sample.sampler:Sampler.apply_min_p"
        places:
          - vllm_ascend/patch/worker/patch_common/patch_sampler.py:104
        what: It moved into a logits processor, so the replacement is never called.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.attention.backends.abstract:MLAAttentionImpl.forward"
        real: false
        why: Only the custom op passes output_scale, and on an NPU the layer calls forward directly.
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler.waiting"
        real: false
        why: The plugin allows only the fcfs policy, whose queue is a subclass of deque.
      - run: before
        code: bad-call
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler._make_cached_request_data"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.output:SchedulerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config:SchedulerConfig.is_multi_step"
        real: true
        why: It is a labelled break in the platform, though the scheduler's read is never reached.
      - run: before
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.req_to_block_hashes"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.cache_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.outputs:ModelRunnerOutput.finished_recving"
        real: false
        why: The replaced method is now given a KVConnectorOutput, which has this field.
      - run: before
        code: missing-member
        target: "vllm.v1.outputs:ModelRunnerOutput.finished_sending"
        real: false
        why: The replaced method is now given a KVConnectorOutput, which has this field.
      - run: before
        code: bad-call
        target: "vllm.v1.engine.core_client:AsyncMPClient"
        real: true
        why: The fifth positional argument, the client's index, now lands on client_count.
      - run: before
        code: stale-override
        target: "vllm.v1.engine.core_client:EngineCoreClient.make_async_mp_client"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.v1.sample.sampler:Sampler.apply_min_p"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.platforms.interface:Platform.get_attn_backend_cls"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-override
        target: "vllm.platforms.interface:Platform.get_piecewise_backend_cls"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_input_batch:CachedRequestState"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.output:NewRequestData.mm_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.output:SchedulerOutput.scheduled_cached_reqs"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_input_batch:InputBatch.add_request"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_input_batch:InputBatch.condense"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_input_batch:InputBatch.refresh_sampling_metadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.rotary_embedding:MRotaryEmbedding.get_next_input_positions_tensor"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.block_table:MultiGroupBlockTable.commit"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.outputs:ModelRunnerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.multimodal.inputs:MultiModalKwargs.from_items"
        real: false
        why: It stands in _profile_multimodal, whose only call is commented out.
      - run: after
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler.waiting"
        real: false
        why: The plugin allows only the fcfs policy, whose queue is a subclass of deque.
      - run: after
        code: missing-member
        target: "vllm.config:SchedulerConfig.is_multi_step"
        real: false
        why: It is read only with chunked prefill on, and then schedule has already returned the
          base class's result.
  - before: "0.10.1rc1"
    after: "0.10.2rc1"
    from: "0.10.1.1"
    onto: "0.10.2"
    breaks:
      - kind: override
        upstream: "vllm.model_executor.layers.linear:ColumnParallelLinear.__init__"
        places:
          - vllm_ascend/ops/linear.py:48-61
        what: Models now pass disable_tp, and the registered replacement does not take it.
      - kind: override
        upstream: "vllm.model_executor.layers.linear:RowParallelLinear.__init__"
        places:
          - vllm_ascend/ops/linear.py:123-136
        what: Models now pass disable_tp, and the registered replacement does not take it.
      - kind: override
        upstream: "vllm.model_executor.layers.linear:MergedColumnParallelLinear.__init__"
        places:
          - vllm_ascend/ops/linear.py:252-264
        what: Models now pass disable_tp, and the registered replacement does not take it.
      - kind: meaning
        upstream: "vllm.model_executor.layers.linear:LinearBase.__init__"
        places:
          - vllm_ascend/ops/linear.py:80-87
          - vllm_ascend/ops/linear.py:150-157
        what: It now sets tp_rank and tp_size, over the values that the plugin set just before.
      - kind: override
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.__init__"
        places:
          - vllm_ascend/ops/common_fused_moe.py:382-408
        what: Models now pass routed_scaling_factor by name, and the registered replacement misspells it.
      - kind: meaning
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        places:
          - vllm_ascend/utils.py:523
        what: Llama 4 now builds the subclass SharedFusedMoE, which a replacement registered as FusedMoE does not reach.
      - kind: meaning
        upstream: "vllm.config.parallel:ParallelConfig.num_redundant_experts"
        places:
          - vllm_ascend/torchair/models/qwen3_moe.py:397
        what: It is deprecated and None by default; the value moved to eplb_config.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.linear:MergedColumnParallelLinear.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.attention.backends.abstract:AttentionImpl.forward"
        real: false
        why: Only the opaque attention op passes it, and the platform does not use that op.
      - run: after
        code: stale-override
        target: "vllm.attention.backends.abstract:AttentionImpl.forward"
        real: false
        why: Only the opaque attention op passes it, and the platform does not use that op.
      - run: before
        code: stale-override
        target: "vllm.attention.backends.abstract:MLAAttentionImpl.forward"
        real: false
        why: Only the opaque attention op passes it, and the platform does not use that op.
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.linear:ColumnParallelLinear.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.linear:RowParallelLinear.__init__"
        real: true
        why: It is a labelled break.
      - run: after
        code: stale-override
        target: "vllm.attention.backends.abstract:MLAAttentionImpl.forward"
        real: false
        why: Only the opaque attention op passes it, and the platform does not use that op.
      - run: before
        code: stale-override
        target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.__init__
        real: true
        why: The class is registered in place of FusedMoE, and vLLM's GLM4-MoE and dots1 pass routed_scaling_factor, which the plugin misspells as routed_scaling_fator.
      - run: after
        code: stale-override
        target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.__init__
        real: true
        why: vLLM's DeepseekV2MoE passes is_sequence_parallel to this class or its shared subclass, and Kimi-VL still reaches it through vLLM's DeepseekV2Model although the plugin replaces the DeepSeek architectures.
  - before: "0.11.0"
    after: "0.12.0rc1"
    from: "0.11.0"
    onto: "0.12.0"
    within:
      - vllm_ascend/attention/attention_v1.py
      - vllm_ascend/compilation
      - vllm_ascend/core
      - vllm_ascend/lora
      - vllm_ascend/patch
      - vllm_ascend/platform.py
      - vllm_ascend/sample
      - vllm_ascend/spec_decode
      - vllm_ascend/worker
    breaks:
      - kind: member
        upstream: "vllm.envs:VLLM_USE_V1"
        places:
          - vllm_ascend/platform.py:123
          - vllm_ascend/patch/platform/patch_config.py:166
        what: It is gone.
      - kind: meaning
        upstream: "vllm.config.compilation:CompilationConfig.level"
        places:
          - vllm_ascend/platform.py:153
          - vllm_ascend/platform.py:157-162
          - vllm_ascend/platform.py:211
          - vllm_ascend/platform.py:216
          - vllm_ascend/platform.py:247
          - vllm_ascend/worker/model_runner_v1.py:601
          - vllm_ascend/spec_decode/eagle_proposer.py:46-47
        what: mode took its place, so it reads as None and setting it late has no effect.
      - kind: member
        upstream: "vllm.config.compilation:CompilationConfig.init_with_cudagraph_sizes"
        places:
          - vllm_ascend/platform.py:203-204
        what: It is gone.
      - kind: meaning
        upstream: "vllm.config.compilation:CompilationConfig.splitting_ops"
        places:
          - vllm_ascend/platform.py:220-222
        what: Its names are now written vllm::op, so vllm.op matches nothing.
      - kind: meaning
        upstream: "vllm.config.compilation:CompilationConfig.cudagraph_capture_sizes"
        places:
          - vllm_ascend/worker/model_runner_v1.py:455-456
          - vllm_ascend/worker/model_runner_v1.py:543-544
          - vllm_ascend/spec_decode/eagle_proposer.py:49-51
        what: It is now sorted upwards.
      - kind: meaning
        upstream: "vllm.envs:VLLM_ALL2ALL_BACKEND"
        places:
          - vllm_ascend/platform.py:262
        what: ParallelConfig reads it once, before the platform sets it.
      - kind: override
        upstream: "vllm.platforms.interface:Platform.get_attn_backend_cls"
        places:
          - vllm_ascend/platform.py:315-326
        what: The selector now also passes attn_type.
      - kind: member
        upstream: "vllm.config.speculative:SpeculativeConfig.enable_chunked_prefill"
        places:
          - vllm_ascend/patch/platform/patch_config.py:166
        what: It is gone.
      - kind: member
        upstream: "vllm.config.scheduler:SchedulerConfig.chunked_prefill_enabled"
        places:
          - vllm_ascend/core/recompute_scheduler.py:460
        what: It is gone.
      - kind: member
        upstream: "vllm.config.scheduler:SchedulerConfig.max_model_len"
        places:
          - vllm_ascend/core/recompute_scheduler.py:96
          - vllm_ascend/core/scheduler.py:534
          - vllm_ascend/core/scheduler.py:537
          - vllm_ascend/core/schedule_config.py:66-71
          - vllm_ascend/core/schedule_config.py:83-87
        what: It became an InitVar and is no longer stored.
      - kind: member
        upstream: "vllm.config.scheduler:SchedulerConfig.send_delta_data"
        places:
          - vllm_ascend/core/schedule_config.py:102
        what: It is gone.
      - kind: call
        upstream: "vllm.config.scheduler:SchedulerConfig.__init__"
        places:
          - vllm_ascend/core/recompute_schedule_config.py:33-39
          - vllm_ascend/core/schedule_config.py:43-60
        what: It requires two InitVars, which a copy made from fields() lacks.
      - kind: override
        upstream: "vllm.config.scheduler:SchedulerConfig.__post_init__"
        places:
          - vllm_ascend/core/schedule_config.py:62
        what: It now receives max_model_len and is_encoder_decoder.
      - kind: override
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
        places:
          - vllm_ascend/core/scheduler.py:40-51
        what: It takes block_size as its fourth argument, and the engine passes it.
      - kind: override
        upstream: "vllm.v1.core.sched.interface:SchedulerInterface.__init__"
        places:
          - vllm_ascend/core/recompute_scheduler.py:61-73
        what: The engine now passes block_size to every scheduler.
      - kind: requirement
        upstream: "vllm.v1.core.sched.interface:SchedulerInterface.get_grammar_bitmask"
        places:
          - vllm_ascend/core/recompute_scheduler.py:61
          - vllm_ascend/core/recompute_scheduler.py:861-865
        what: The engine now calls it with the scheduler's output, and the plugin's method of that name takes other arguments.
      - kind: override
        upstream: "vllm.v1.core.sched.interface:SchedulerInterface.reset_prefix_cache"
        places:
          - vllm_ascend/core/recompute_scheduler.py:1211
        what: The engine now passes reset_running_requests.
      - kind: type
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._try_schedule_encoder_inputs"
        places:
          - vllm_ascend/core/scheduler.py:213-216
          - vllm_ascend/core/scheduler.py:338-341
        what: It returns four values, not three.
      - kind: call
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.__init__"
        places:
          - vllm_ascend/core/recompute_scheduler.py:188-196
        what: It requires hash_block_size.
      - kind: member
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.create_empty_block_list"
        places:
          - vllm_ascend/core/recompute_scheduler.py:435-436
          - vllm_ascend/core/scheduler.py:166-167
        what: empty_kv_cache_blocks took its place.
      - kind: call
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_num_common_prefix_blocks"
        places:
          - vllm_ascend/core/recompute_scheduler.py:589-591
          - vllm_ascend/core/scheduler.py:443-445
        what: It takes only a request's id.
      - kind: call
        upstream: "vllm.v1.core.sched.output:CachedRequestData.__init__"
        places:
          - vllm_ascend/core/recompute_scheduler.py:731-737
        what: It lost resumed_from_preemption and requires three new fields.
      - kind: member
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.grammar_bitmask"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1726
          - vllm_ascend/worker/model_runner_v1.py:2035
          - vllm_ascend/core/scheduler.py:460-477
        what: It moved to GrammarOutput.
      - kind: member
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.structured_output_request_ids"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1745
          - vllm_ascend/worker/model_runner_v1.py:1755
          - vllm_ascend/core/scheduler.py:460-477
        what: It moved to GrammarOutput and became a list.
      - kind: requirement
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.pending_structured_output_tokens"
        places:
          - vllm_ascend/core/recompute_scheduler.py:611
          - vllm_ascend/core/recompute_scheduler.py:1344-1345
        what: The engine reads it, and the plugin's own output class lacks it.
      - kind: member
        upstream: "vllm.v1.outputs:LogprobsLists.slice"
        places:
          - vllm_ascend/core/recompute_scheduler.py:982
        what: slice_request took its place.
      - kind: member
        upstream: "vllm.v1.request:Request.is_output_corrupted"
        places:
          - vllm_ascend/core/recompute_scheduler.py:1228
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.metrics.stats:SchedulerStats.__init__"
        places:
          - vllm_ascend/core/recompute_scheduler.py:1223-1231
        what: It lost num_corrupted_reqs.
      - kind: requirement
        upstream: "vllm.v1.worker.worker_base:WorkerBase.sample_tokens"
        places:
          - vllm_ascend/worker/worker_v1.py:69
          - vllm_ascend/worker/worker_v1.py:261-264
        what: With a batch queue the engine calls it after execute_model.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_worker:Worker.get_kv_connector_handshake_metadata"
        places:
          - vllm_ascend/worker/worker_v1.py:69
        what: With a KV connector the engine calls it by name on every worker.
      - kind: requirement
        upstream: "vllm.v1.executor.multiproc_executor:MultiprocExecutor.response_mqs"
        places:
          - vllm_ascend/patch/platform/patch_multiproc_executor.py:19-105
        what: collective_rpc reads it, and the plugin's _init_executor does not set it.
      - kind: requirement
        upstream: "vllm.v1.executor.multiproc_executor:MultiprocExecutor.futures_queue"
        places:
          - vllm_ascend/patch/platform/patch_multiproc_executor.py:19-105
        what: collective_rpc reads it, and the plugin's _init_executor does not set it.
      - kind: override
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.make_lora_inputs"
        places:
          - vllm_ascend/worker/npu_input_batch.py:783-785
          - vllm_ascend/worker/model_runner_v1.py:1297
        what: The LoRA mixin now passes num_sampled_tokens to the plugin's own batch class.
      - kind: call
        upstream: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.maybe_dummy_run_with_lora"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2447-2448
        what: It requires num_sampled_tokens.
      - kind: call
        upstream: "vllm.v1.sample.rejection_sampler:RejectionSampler.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:345
        what: It requires a sampler.
      - kind: type
        upstream: "vllm.v1.sample.rejection_sampler:RejectionSampler.parse_output"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2123-2129
        what: It returns a pair, not the list of tokens.
      - kind: call
        upstream: "vllm.v1.spec_decode.metadata:SpecDecodeMetadata.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1711-1718
        what: It requires cu_num_sampled_tokens.
      - kind: call
        upstream: "vllm.forward_context:BatchDescriptor.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1957-1958
          - vllm_ascend/worker/model_runner_v1.py:2478-2479
          - vllm_ascend/spec_decode/mtp_proposer.py:439-440
        what: It lost uniform_decode.
      - kind: call
        upstream: "vllm.v1.cudagraph_dispatcher:CudagraphDispatcher.dispatch"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1959-1960
          - vllm_ascend/worker/model_runner_v1.py:2476-2479
          - vllm_ascend/spec_decode/mtp_proposer.py:441-442
        what: It takes num_tokens, uniform_decode and has_lora, not a descriptor.
      - kind: call
        upstream: "vllm.v1.worker.utils:AttentionGroup.__init__"
        places:
          - vllm_ascend/worker/model_runner_v1.py:3287-3289
        what: metadata_builders moved last and kv_cache_group_id came, so four arguments land on other fields.
      - kind: member
        upstream: "vllm.model_executor.layers.rotary_embedding:MRotaryEmbedding.get_input_positions_tensor"
        places:
          - vllm_ascend/worker/model_runner_v1.py:793-802
        what: It is gone.
      - kind: meaning
        upstream: "vllm.multimodal.utils:group_mm_kwargs_by_modality"
        places:
          - vllm_ascend/worker/model_runner_v1.py:981-985
        what: It raises when the optional merge_by_field_config is left out.
      - kind: member
        upstream: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_multimodal_embeddings"
        places:
          - vllm_ascend/worker/model_runner_v1.py:993-994
        what: It was renamed embed_multimodal.
      - kind: member
        upstream: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1399-1409
        what: It was renamed embed_input_ids.
      - kind: meaning
        upstream: "vllm.attention.layer:Attention"
        places:
          - vllm_ascend/worker/model_runner_v1.py:3347
          - vllm_ascend/spec_decode/mtp_proposer.py:78
          - vllm_ascend/spec_decode/mtp_proposer.py:96
          - vllm_ascend/spec_decode/eagle_proposer.py:84
        what: MLA layers are now MLAAttention, which is no subclass, so a search for Attention skips them.
      - kind: member
        upstream: "vllm.attention.layer:Attention.use_mla"
        places:
          - vllm_ascend/patch/worker/patch_attention_layer.py:51
        what: It is gone, and the installed forward reads it.
      - kind: monkeypatch
        upstream: "vllm.model_executor.models.roberta:RobertaEmbedding.forward"
        places:
          - vllm_ascend/patch/worker/patch_roberta.py:70-74
          - vllm_ascend/patch/worker/patch_roberta.py:87
        what: Its caller now passes inputs_embeds.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.fla.ops.fused_recurrent:fused_recurrent_gated_delta_rule_fwd_kernel"
        places:
          - vllm_ascend/patch/worker/patch_triton.py:14
        what: Its launcher now passes IS_KDA.
      - kind: override
        upstream: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase.add_lora_linear"
        places:
          - vllm_ascend/lora/punica_npu.py:260-270
        what: It lost lora_bias_stacked.
      - kind: member
        upstream: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase._apply_bias"
        places:
          - vllm_ascend/lora/punica_npu.py:297-298
        what: It is gone.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.config.scheduler:SchedulerConfig.max_model_len"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.create_empty_block_list"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.outputs:LogprobsLists.slice"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.request:Request.is_output_corrupted"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.scheduler:SchedulerConfig.send_delta_data"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.speculative:SpeculativeConfig.enable_chunked_prefill"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.attention.layer:Attention.use_mla"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.compilation:CompilationConfig.init_with_cudagraph_sizes"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.rotary_embedding:MRotaryEmbedding.get_input_positions_tensor"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.output:SchedulerOutput.grammar_bitmask"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.output:SchedulerOutput.structured_output_request_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_USE_V1"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_num_common_prefix_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:CachedRequestData"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.metrics.stats:SchedulerStats"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:SchedulerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.forward_context:BatchDescriptor"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.spec_decode.metadata:SpecDecodeMetadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.cudagraph_dispatcher:CudagraphDispatcher.dispatch"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.maybe_dummy_run_with_lora"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.utils:AttentionGroup"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.interface:SchedulerInterface.get_grammar_bitmask"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.interface:SchedulerInterface.reset_prefix_cache"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.config.scheduler:SchedulerConfig.__post_init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase.add_lora_linear"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.model_executor.models.roberta:RobertaEmbedding.forward"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.platforms.interface:Platform.get_attn_backend_cls"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler._try_schedule_encoder_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.structured_output:StructuredOutputManager.grammar_bitmask"
        real: false
        why: The new code only counts and iterates the ids, which works on the dict as well.
      - run: before
        code: changed-type
        target: "vllm.forward_context:ForwardContext.attn_metadata"
        real: false
        why: Only the annotation narrowed, and the plugin passed a dict on the old release too.
      - run: before
        code: bad-call
        target: "vllm.model_executor.models.deepseek_v2:DeepseekV2DecoderLayer"
        real: false
        why: The argument is always None, which is the default of both parameters.
      - run: before
        code: stale-override
        target: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase.add_expand"
        real: true
        why: Fully sharded LoRA layers call it with four positional arguments, and it requires five.
      - run: after
        code: stale-override
        target: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase.add_expand"
        real: true
        why: Fully sharded LoRA layers call it with four positional arguments, and it requires five.
      - run: before
        code: missing-member
        target: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase._apply_bias"
        real: false
        why: It is reached only with a bias, which no caller supplies any more.
      - run: after
        code: missing-member
        target: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase._apply_bias"
        real: false
        why: It is reached only with a bias, which no caller supplies any more.
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.mamba.ops.causal_conv1d:causal_conv1d_update"
        real: true
        why: The Mamba mixers pass the new arguments by name.
      - run: after
        code: stale-override
        target: "vllm.model_executor.layers.mamba.ops.causal_conv1d:causal_conv1d_update"
        real: true
        why: The Mamba mixers pass the new arguments by name.
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.mamba.ops.causal_conv1d:causal_conv1d_fn"
        real: true
        why: The Mamba mixers pass the new arguments by name.
      - run: after
        code: stale-override
        target: "vllm.model_executor.layers.mamba.ops.causal_conv1d:causal_conv1d_fn"
        real: true
        why: The Mamba mixers pass the new arguments by name.
      - run: before
        code: stale-override
        target: "vllm.v1.sample.rejection_sampler:RejectionSampler.forward"
        real: false
        why: Only the plugin's runner calls it, with the plugin's five arguments.
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.interface:SchedulerInterface.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.executor.multiproc_executor:MultiprocExecutor._init_executor"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.fla.ops.fused_recurrent:fused_recurrent_gated_delta_rule_fwd_kernel"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.sample.rejection_sampler:RejectionSampler"
        real: true
        why: It is a labelled break.
      - run: after
        code: stale-override
        target: "vllm.v1.sample.rejection_sampler:RejectionSampler.forward"
        real: false
        why: Only the plugin's runner calls it, with the plugin's five arguments.
      - run: after
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler._try_schedule_encoder_inputs"
        real: true
        why: The dynamic batch scheduler unpacks three of the four values.
      - run: after
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.create_empty_block_list"
        real: true
        why: The dynamic batch scheduler calls it after a remote KV load.
      - run: before
        code: changed-type
        target: vllm.v1.sample.rejection_sampler:RejectionSampler.forward
        real: false
        why: The only caller is the plugin's own runner, which does not inherit from GPUModelRunner and uses the result as a tensor, so nothing expects a SamplerOutput from it.
      - run: after
        code: changed-type
        target: vllm.v1.sample.rejection_sampler:RejectionSampler.forward
        real: false
        why: The plugin's runner overrides sample_tokens and profile_run, so vLLM's two call sites are never reached, and its own call uses the result as a tensor.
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
  - before: "0.18.0"
    after: "0.19.1rc1"
    from: "0.18.0"
    onto: "0.19.1"
    within:
      - vllm_ascend/core
      - vllm_ascend/patch
      - vllm_ascend/platform.py
      - vllm_ascend/worker
    breaks:
      - kind: member
        upstream: "vllm.v1.request:RequestStatus.WAITING_FOR_FSM"
        places:
          - vllm_ascend/core/scheduler_dynamic_batch.py:327
          - vllm_ascend/patch/platform/patch_balance_schedule.py:296
        what: It became WAITING_FOR_STRUCTURED_OUTPUT_GRAMMAR.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.positions"
        places:
          - vllm_ascend/worker/model_runner_v1.py:337
          - vllm_ascend/worker/model_runner_v1.py:609
          - vllm_ascend/worker/model_runner_v1.py:646
          - vllm_ascend/worker/model_runner_v1.py:759
          - vllm_ascend/worker/model_runner_v1.py:2130
          - vllm_ascend/worker/model_runner_v1.py:2443
        what: A CpuGpuBuffer became a plain tensor.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.seq_lens"
        places:
          - vllm_ascend/worker/model_runner_v1.py:732-734
          - vllm_ascend/worker/model_runner_v1.py:777
          - vllm_ascend/worker/model_runner_v1.py:2042
          - vllm_ascend/worker/model_runner_v1.py:2116-2118
          - vllm_ascend/worker/model_runner_v1.py:2394-2396
        what: A CpuGpuBuffer became a plain tensor.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_cumsum_and_arange"
        places:
          - vllm_ascend/worker/model_runner_v1.py:610
          - vllm_ascend/worker/model_runner_v1.py:645
          - vllm_ascend/worker/model_runner_v1.py:2398
        what: It now requires arange_out, and returns one array instead of two.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_input_ids"
        places:
          - vllm_ascend/worker/model_runner_v1.py:740
        what: It now requires num_reqs as its second argument.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_input_ids"
        places:
          - vllm_ascend/worker/model_runner_v1.py:735-739
        what: >-
          It now reads prev_positions, which the caller must first fill by _compute_prev_positions.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._update_states"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1136
        what: >-
          It now counts all draft tokens as accepted, and returns a correction that the caller must
          run.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.num_prompt_tokens_cpu_tensor"
        places:
          - vllm_ascend/worker/npu_input_batch.py:32-84
        what: >-
          get_pooling_metadata reads this new attribute, and the plugin's constructor does not call
          the base's.
      - kind: requirement
        upstream: "vllm.v1.worker.block_table:MultiGroupBlockTable.clear_row"
        places:
          - vllm_ascend/worker/block_table.py:9
          - vllm_ascend/worker/block_table.py:231
          - vllm_ascend/worker/npu_input_batch.py:94
        what: InputBatch.remove_request calls this new method on the plugin's own block table.
      - kind: meaning
        upstream: "vllm.v1.worker.utils:bind_kv_cache"
        places:
          - vllm_ascend/patch/worker/patch_qwen3_next_mtp.py:48
          - vllm_ascend/patch/worker/patch_qwen3_5.py:138
          - vllm_ascend/patch/worker/patch_qwen3_next.py:128
        what: A layer's kv_cache is now the cache itself, not a list that holds it.
      - kind: override
        upstream: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager.capture"
        places:
          - vllm_ascend/worker/v2/aclgraph_utils.py:98-122
        what: It gained intermediate_tensors as its fourth argument.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler._handle_invalid_blocks"
        real: true
        why: The recompute scheduler omits the new required argument when a cache load fails.
      - run: before
        code: missing-member
        target: "vllm.v1.request:RequestStatus.WAITING_FOR_FSM"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_cumsum_and_arange"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.seq_lens"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_input_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.worker.gpu_input_batch:InputBatch.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager.capture"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager.capture"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.worker_base:WorkerBase.load_model"
        real: false
        why: >-
          Only the elastic executor passes load_dummy_weights, and only vLLM's GPU worker has one.
      - run: after
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler._handle_invalid_blocks"
        real: true
        why: The recompute scheduler omits the new required argument when a cache load fails.
  - before: "0.19.1rc1"
    after: "0.20.2rc1"
    from: "0.19.1"
    onto: "0.20.2"
    within:
      - vllm_ascend/core
      - vllm_ascend/patch
      - vllm_ascend/platform.py
      - vllm_ascend/sample/rejection_sampler.py
      - vllm_ascend/worker
    breaks:
      - kind: override
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
        places:
          - vllm_ascend/core/scheduler_profiling_chunk.py:57-66
          - vllm_ascend/patch/platform/patch_balance_schedule.py:31-49
        what: The engine now passes hash_block_size, which comes before mm_registry.
      - kind: monkeypatch
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.chat_completion_stream_generator"
        places:
          - vllm_ascend/patch/platform/patch_minimax_usage_accounting.py:293-317
          - vllm_ascend/patch/platform/patch_minimax_usage_accounting.py:372
        what: Its caller now passes chat_template_kwargs.
      - kind: monkeypatch
        upstream: "vllm.v1.sample.rejection_sampler:rejection_sample"
        places:
          - vllm_ascend/patch/worker/patch_rejection_sampler.py:8
          - vllm_ascend/sample/rejection_sampler.py:82-97
        what: Its caller now passes synthetic_mode and synthetic_conditional_rates.
      - kind: call
        upstream: "vllm.v1.worker.gpu.input_batch:InputBatch.seq_lens_cpu_upper_bound"
        places:
          - vllm_ascend/worker/v2/model_runner.py:307-332
        what: >-
          It is a new required field of the dataclass, which the plugin's subclass is built without.
      - kind: requirement
        upstream: "vllm.v1.attention.backend:CommonAttentionMetadata.seq_lens_cpu_upper_bound"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2471-2498
          - vllm_ascend/worker/v2/attn_utils.py:95-111
        what: It is a new optional field, which cross attention's builder asserts to be set.
      - kind: meaning
        upstream: "vllm.v1.engine.core:EngineCore.__init__"
        places:
          - vllm_ascend/worker/pcp_utils.py:130
        what: >-
          It now refuses context parallelism with several cache groups, which the plugin supports
          for hybrid models.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
        real: true
        why: >-
          The dynamic batch scheduler passes mm_registry by position, where hash_block_size now is.
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.chat_completion_stream_generator"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.sample.rejection_sampler:rejection_sample"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.input_batch:InputBatch"
        real: true
        why: It is a labelled break.
      - run: after
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
        real: true
        why: >-
          The dynamic batch scheduler passes mm_registry by position, where hash_block_size now is.
  - before: "0.20.2rc1"
    after: "0.22.1rc1"
    from: "0.20.2"
    onto: "0.22.1"
    within:
      - vllm_ascend/core
      - vllm_ascend/lora
      - vllm_ascend/ops
      - vllm_ascend/patch
      - vllm_ascend/platform.py
      - vllm_ascend/sample
      - vllm_ascend/spec_decode
      - vllm_ascend/worker
    breaks:
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._get_routed_experts"
        places:
          - vllm_ascend/core/recompute_scheduler.py:907
        what: It is gone, and routed experts now come with the runner's output.
      - kind: override
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.cache_blocks"
        places:
          - vllm_ascend/core/single_type_kv_cache_manager.py:152-163
        what: The hybrid coordinator now passes alignment_tokens.
      - kind: requirement
        upstream: "vllm.v1.worker.block_table:BlockTable.get_device_tensor"
        places:
          - vllm_ascend/worker/block_table.py:256-258
        what: The inherited Mamba postprocessing now calls it with num_reqs on the plugin's own
          table, whose method takes no argument.
      - kind: meaning
        upstream: "vllm.v1.worker.mamba_utils:postprocess_mamba"
        places:
          - vllm_ascend/patch/worker/patch_mamba_utils.py:105-111
        what: A fused Triton kernel, which the port had to replace, now copies the states without
          the patched batch_memcpy.
      - kind: meaning
        upstream: "vllm.config.model:ModelConfig.enable_sleep_mode"
        places:
          - vllm_ascend/platform.py:108-109
        what: It now also needs CUDA's cumem allocator, so the config refuses sleep mode though the
          platform offers it.
      - kind: call
        upstream: "vllm.model_executor.layers.mamba.gdn_linear_attn:gdn_attention_core"
        places:
          - vllm_ascend/ops/gdn.py:317-324
        what: The torch op is now registered as qwen_gdn_attention_core.
      - kind: meaning
        upstream: "vllm.model_executor.layers.mamba.gdn_linear_attn:GatedDeltaNetAttention"
        places:
          - vllm_ascend/ops/gdn.py:243
        what: It became a base class, and models build QwenGatedDeltaNetAttention, so a layer
          registered under the old name is never used.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.attn_utils:_allocate_kv_cache"
        places:
          - vllm_ascend/patch/worker/patch_v2/patch_attn_utils.py:5
          - vllm_ascend/worker/v2/attn_utils.py:218-221
        what: It is now called with shared_layers before device.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.attn_utils:_reshape_kv_cache"
        places:
          - vllm_ascend/patch/worker/patch_v2/patch_attn_utils.py:6
          - vllm_ascend/worker/v2/attn_utils.py:289-295
        what: It is now called with shared_kv_cache_layers too.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.sample.penalties:apply_penalties"
        places:
          - vllm_ascend/patch/worker/patch_v2/patch_triton.py:17
          - vllm_ascend/worker/v2/sample/penalties.py:124-135
        what: It is no longer given num_speculative_tokens, which the replacement requires.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler._get_routed_experts"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.cache_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "torch:ops.vllm.gdn_attention_core"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.sample.penalties:apply_penalties"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.sample.sampler:compute_topk_logprobs"
        real: true
        why: The second model runner's sampler passes three keywords that the installed replacement
          lacks.
      - run: before
        code: dead-override
        target: "vllm.v1.spec_decode.llm_base_proposer:SpecDecodeBaseProposer._raise_if_multimodal"
        real: false
        why: The renamed hook only logs a warning, so the exception that the override prevented is
          gone.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.attn_utils:_allocate_kv_cache"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.attn_utils:_reshape_kv_cache"
        real: true
        why: It is a labelled break.
      - run: after
        code: dead-override
        target: "vllm.v1.spec_decode.llm_base_proposer:SpecDecodeBaseProposer._raise_if_multimodal"
        real: false
        why: The renamed hook only logs a warning, so the exception that the override prevented is
          gone.
  - before: "0.23.0"
    after: "0.27.1rc1"
    from: "0.23.0"
    onto: "0.27.1"
    within:
      - vllm_ascend/core
      - vllm_ascend/patch
      - vllm_ascend/worker
    breaks:
      - kind: override
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        places:
          - vllm_ascend/core/recompute_scheduler.py:171
          - vllm_ascend/core/scheduler_dynamic_batch.py:151
        what: The engine now passes throttle_prefills.
      - kind: type
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks"
        places:
          - vllm_ascend/core/recompute_scheduler.py:510-512
          - vllm_ascend/core/scheduler_dynamic_batch.py:361-363
          - vllm_ascend/core/scheduler_profiling_chunk.py:500-502
          - vllm_ascend/patch/platform/patch_balance_schedule.py:370-372
        what: It returns three values, and two are unpacked.
      - kind: type
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._free_request"
        places:
          - vllm_ascend/core/recompute_scheduler.py:1016
        what: It returns a pair, which is taken for the transfer parameters.
      - kind: requirement
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.num_spec_tokens_to_schedule"
        places:
          - vllm_ascend/core/recompute_scheduler.py:789-807
          - vllm_ascend/patch/platform/patch_balance_schedule.py:607-622
        what: A scheduler must fill it in, or the default of 0 leaves no room for draft tokens.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._preempt_request"
        places:
          - vllm_ascend/core/recompute_scheduler.py:330
          - vllm_ascend/core/recompute_scheduler.py:373
          - vllm_ascend/core/recompute_scheduler.py:906-962
        what: It now zeroes the placeholders and marks output in flight as stale, which update_from_output must allow for.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.update_from_output"
        places:
          - vllm_ascend/core/recompute_scheduler.py:831
          - vllm_ascend/core/recompute_scheduler.py:1062-1065
        what: It must now finish the requests in grammar_compile_error_reqs, or they wait for ever.
      - kind: meaning
        upstream: "vllm.v1.structured_output:StructuredOutputManager.should_advance"
        places:
          - vllm_ascend/core/recompute_scheduler.py:968-974
        what: It is now true in the step where reasoning ends, so the reasoning tokens must be trimmed first.
      - kind: monkeypatch
        upstream: "vllm.v1.core.kv_cache_coordinator:get_kv_cache_coordinator"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:456-469
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:487-500
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:518
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:526
        what: max_num_batched_tokens became max_in_flight_tokens, and is passed by keyword.
      - kind: override
        upstream: "vllm.v1.core.kv_cache_coordinator:HybridKVCacheCoordinator.find_longest_cache_hit"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:241-245
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:350
        what: It must return a third value.
      - kind: override
        upstream: "vllm.v1.core.kv_cache_coordinator:HybridKVCacheCoordinator.find_longest_cache_hit_per_group"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:352-356
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:453
        what: vLLM gained a method of this name and expects a length for each group, where the plugin's gives one number.
      - kind: requirement
        upstream: "vllm.v1.core.kv_cache_coordinator:HybridKVCacheCoordinator.enable_partial_hash_hits"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:60-159
        what: The inherited cache_blocks reads it, and the constructor does not call the base.
      - kind: requirement
        upstream: "vllm.v1.core.kv_cache_coordinator:HybridKVCacheCoordinator.full_attention_group_id"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:60-239
        what: The cache manager reads it, and the overridden verify_and_split_kv_cache_groups does not set it.
      - kind: type
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.find_longest_cache_hit"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:308-329
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:411-432
        what: It returns the blocks and the length, and the pair is taken for the blocks.
      - kind: override
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.find_longest_cache_hit"
        places:
          - vllm_ascend/patch/platform/patch_mamba_manager.py:25-50
          - vllm_ascend/core/single_type_kv_cache_manager.py:194-240
        what: An override must return the length as well as the blocks.
      - kind: override
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate"
        places:
          - vllm_ascend/patch/platform/patch_mamba_manager.py:52-68
          - vllm_ascend/core/single_type_kv_cache_manager.py:36-59
        what: It gained num_local_computed_tokens in the middle.
      - kind: override
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.allocate_new_computed_blocks"
        places:
          - vllm_ascend/core/single_type_kv_cache_manager.py:61-67
        what: It was split in two, so the override is never called.
      - kind: meaning
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.__init__"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:122-134
          - vllm_ascend/core/single_type_kv_cache_manager.py:293
        what: New blocks are recorded for zeroing only if needs_kv_cache_zeroing is passed.
      - kind: call
        upstream: "vllm.v1.kv_cache_interface:SlidingWindowSpec.max_admission_blocks_per_request"
        places:
          - vllm_ascend/core/single_type_kv_cache_manager.py:289-292
        what: max_num_batched_tokens became max_in_flight_tokens.
      - kind: call
        upstream: "vllm.v1.core.block_pool:BlockPool.free_blocks"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_utils.py:83-94
          - vllm_ascend/patch/platform/patch_kv_cache_utils.py:339-340
        what: It lost prepend, which the wrapper passes to the original.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        places:
          - vllm_ascend/patch/platform/patch_fused_moe.py:37
          - vllm_ascend/patch/platform/patch_fused_moe.py:56-57
        what: It became FusedMoEFactory.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers:fla"
        places:
          - vllm_ascend/patch/worker/patch_triton.py:15-19
          - vllm_ascend/patch/worker/patch_triton.py:66
          - vllm_ascend/patch/worker/patch_triton.py:124
          - vllm_ascend/patch/worker/patch_idex_310.py:14-16
        what: The package moved, and the patches reach it by attribute.
      - kind: override
        upstream: "vllm.distributed.parallel_state:GroupCoordinator.__init__"
        places:
          - vllm_ascend/patch/worker/patch_distributed.py:101-109
          - vllm_ascend/patch/worker/patch_distributed.py:268
        what: The class that replaces it is now passed use_all2all.
      - kind: monkeypatch
        upstream: "vllm.model_executor.models.deepseek_v2:DeepseekV2MLAAttention.__init__"
        places:
          - vllm_ascend/patch/worker/patch_deepseek_v2.py:48-65
          - vllm_ascend/patch/worker/patch_deepseek_v2.py:279
        what: It is now passed reduce_results.
      - kind: monkeypatch
        upstream: "vllm.model_executor.models.qwen3_next:Qwen3NextAttention.forward"
        places:
          - vllm_ascend/patch/worker/patch_qwen3_5.py:42
          - vllm_ascend/patch/worker/patch_qwen3_5.py:87
          - vllm_ascend/patch/worker/patch_qwen3_5.py:196
        what: It lost output, and returns its result.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.mamba.gdn.qwen_gdn_linear_attn:QwenGatedDeltaNetAttention.forward"
        places:
          - vllm_ascend/patch/worker/patch_qwen3_5.py:115-118
          - vllm_ascend/patch/worker/patch_qwen3_5.py:207
        what: It lost output, and returns its result.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.mamba_utils:postprocess_mamba_fused_kernel"
        places:
          - vllm_ascend/patch/worker/patch_mamba_utils.py:188
        what: The kernel is launched with more arguments.
      - kind: call
        upstream: "vllm.v1.worker.block_table:_compute_slot_mapping_kernel"
        places:
          - vllm_ascend/worker/block_table.py:165-179
        what: It now requires KV_CACHE_BLOCK_SIZE and BLOCKS_PER_KV_BLOCK.
      - kind: call
        upstream: "vllm.config.compilation:CompilationConfig.resolve_cudagraph_mode_and_sizes"
        places:
          - vllm_ascend/worker/model_runner_v1.py:5059-5066
        what: It gained use_v2_model_runner in the middle, so three arguments shift.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.use_replayssm"
        places:
          - vllm_ascend/worker/npu_input_batch.py:33-53
        what: The inherited add_request reads it, and the constructor does not call the base.
      - kind: call
        upstream: "vllm.distributed.weight_transfer.factory:WeightTransferEngineFactory.create_engine"
        places:
          - vllm_ascend/worker/worker.py:700-704
        what: It takes vllm_config and device in place of parallel_config.
      - kind: call
        upstream: "vllm.distributed.weight_transfer.base:WeightTransferEngine.receive_weights"
        places:
          - vllm_ascend/worker/worker.py:336-353
        what: It lost load_weights.
      - kind: meaning
        upstream: "vllm.utils.mem_utils:MemorySnapshot"
        places:
          - vllm_ascend/worker/worker.py:468
        what: It now measures with torch.accelerator.get_memory_info, which fails on an NPU unless patched.
      - kind: call
        upstream: "vllm.v1.worker.gpu.input_batch:InputBatch"
        places:
          - vllm_ascend/worker/v2/model_runner.py:329-362
        what: It now requires is_padding and prompt_lens.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu.input_batch:InputBatch.make_dummy"
        places:
          - vllm_ascend/worker/v2/input_batch.py:85-92
        what: It spreads the remainder over several requests, so the plugin's own lengths disagree.
      - kind: override
        upstream: "vllm.v1.worker.gpu.spec_decode.speculator:DraftModelSpeculator.set_attn"
        places:
          - vllm_ascend/worker/v2/spec_decode/eagle/speculator.py:144-150
        what: It gained target_input_buffers and target_attn_groups.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.spec_decode.speculator:build_attn_metadata"
        places:
          - vllm_ascend/worker/v2/spec_decode/eagle/speculator.py:325
          - vllm_ascend/worker/v2/attn_utils.py:94-119
        what: The speculator now passes seq_lens_cpu_upper_bound.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.v1.core.kv_cache_manager:get_kv_cache_coordinator"
        real: true
        why: It is a labelled break, at the assignment to the module that imported the name.
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.kv_cache_interface:ChunkedLocalAttentionSpec.max_admission_blocks_per_request"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.model_executor.layers.fused_moe:FusedMoE"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.core.kv_cache_coordinator:HybridKVCacheCoordinator.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.kv_cache_coordinator:HybridKVCacheCoordinator.find_longest_cache_hit"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.kv_cache_coordinator:get_kv_cache_coordinator"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.single_type_kv_cache_manager:MambaManager.get_num_blocks_to_allocate"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.single_type_kv_cache_manager:MambaManager.get_num_blocks_to_allocate"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.model_executor.models.deepseek_v2:get_spec_layer_idx_from_weight_name"
        real: false
        why: Only the annotation changed, and the callers pass the same configuration as before.
      - run: before
        code: changed-type
        target: "vllm.model_executor.models.deepseek_mtp:get_spec_layer_idx_from_weight_name"
        real: false
        why: Only the annotation changed, and the callers pass the same configuration as before.
      - run: before
        code: stale-override
        target: "vllm.model_executor.models.deepseek_v2:DeepseekV2MLAAttention.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.distributed.parallel_state:GroupCoordinator.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-module
        target: "vllm.model_executor.layers.fla.ops.index"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.model_executor.models.qwen3_next:Qwen3NextAttention.forward"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.mamba.gdn.qwen_gdn_linear_attn:QwenGatedDeltaNetAttention.forward"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.mamba.ops.causal_conv1d:causal_conv1d_update"
        real: true
        why: Kimi's linear attention passes out, which the replacement does not take.
      - run: before
        code: missing-module
        target: "vllm.model_executor.layers.fla.ops.fused_recurrent"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-module
        target: "vllm.model_executor.layers.fla.ops.layernorm_guard"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-module
        target: "vllm.model_executor.layers.fla.ops"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.sample.prompt_logprob:compute_topk_logprobs"
        real: true
        why: vLLM now calls compute_topk_scores, so its own kernels run in place of the NPU's.
      - run: before
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.sample.sampler:compute_topk_logprobs"
        real: true
        why: vLLM now calls compute_topk_scores, so its own kernels run in place of the NPU's.
      - run: before
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.spec_decode.rejection_sampler:compute_topk_logprobs"
        real: true
        why: vLLM now calls compute_topk_scores, so its own kernels run in place of the NPU's.
      - run: before
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.spec_decode.eagle.speculator:gumbel_sample"
        real: true
        why: Drafts are sampled in another module, so vLLM's own kernel runs in place of the NPU's.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        real: false
        why: Only FlashInfer autotuning passes randomize_inputs, and the NPU worker never runs it.
      - run: before
        code: bad-call
        target: "vllm.config.compilation:CompilationConfig.resolve_cudagraph_mode_and_sizes"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.worker.gpu_input_batch:InputBatch.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.block_table:BlockTables.compute_slot_mappings"
        real: false
        why: Only prefill context parallelism passes out, and the plugin's runner refuses that mode.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.input_batch:InputBatch"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.spec_decode.speculator:DraftModelSpeculator.set_attn"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.distributed.weight_transfer.base:WeightTransferEngine.receive_weights"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.distributed.weight_transfer.factory:WeightTransferEngineFactory.create_engine"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.single_type_kv_cache_manager:FullAttentionManager.find_longest_cache_hit"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.kv_cache_coordinator:get_kv_cache_coordinator"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.block_pool:BlockPool.free_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.single_type_kv_cache_manager:MambaManager.find_longest_cache_hit"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.mamba_utils:postprocess_mamba_fused_kernel"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.mamba_utils:preprocess_mamba"
        real: false
        why: Only upstream's execute_model passes align_ctx, and the plugin overrides it whole.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.block_table:_compute_slot_mapping_kernel"
        real: true
        why: It is a labelled break.
      - run: after
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.sample.prompt_logprob:compute_topk_logprobs"
        real: true
        why: vLLM now calls compute_topk_scores, so its own kernels run in place of the NPU's.
      - run: after
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.sample.sampler:compute_topk_logprobs"
        real: true
        why: vLLM now calls compute_topk_scores, so its own kernels run in place of the NPU's.
      - run: after
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.spec_decode.rejection_sampler:compute_topk_logprobs"
        real: true
        why: vLLM now calls compute_topk_scores, so its own kernels run in place of the NPU's.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        real: false
        why: Only FlashInfer autotuning passes randomize_inputs, and the NPU worker never runs it.
      - run: after
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler._free_request"
        real: false
        why: Only the annotation is stale, since the override returns what the base returns.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.mamba_utils:preprocess_mamba"
        real: false
        why: Only upstream's execute_model passes align_ctx, and the plugin overrides it whole.
  - before: "0.28.0rc1"
    after: "0.30.0rc2"
    from: "0.28.0"
    onto: "0.30.0"
    within:
      - vllm_ascend/core
      - vllm_ascend/patch
      - vllm_ascend/worker
    breaks:
      - kind: monkeypatch
        upstream: "vllm.v1.core.kv_cache_coordinator:get_kv_cache_coordinator"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:430-445
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:503
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:511
        what: The CPU offload manager now passes allow_partial_hash_hits.
      - kind: monkeypatch
        upstream: "vllm.model_executor.models.deepseek_v2:DeepseekV2MLAAttention.__init__"
        places:
          - vllm_ascend/patch/worker/patch_deepseek_v2.py:60-78
          - vllm_ascend/patch/worker/patch_deepseek_v2.py:300
        what: It is now passed index_group_builder.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.attn_utils:bind_kv_cache"
        places:
          - vllm_ascend/patch/worker/patch_v2/patch_attn_utils.py:25
        what: init_kv_cache now calls bind_kv_cache_to_layers, so the patch has no effect.
      - kind: override
        upstream: "vllm.v1.worker.gpu.buffer_utils:UvaBuffer.uva"
        places:
          - vllm_ascend/patch/worker/patch_v2/patch_uva.py:123-171
        what: It became a method, and the class that replaces UvaBuffer has a property.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager.__init__"
        places:
          - vllm_ascend/worker/v2/model_runner.py:884-903
          - vllm_ascend/worker/v2/aclgraph_utils.py:117-126
        what: The factory that stands in for the class is now passed ubatch_runner.
      - kind: call
        upstream: "vllm.v1.worker.gpu.pcp_manager:maybe_partition_pcp_batch"
        places:
          - vllm_ascend/worker/v2/model_runner.py:614-618
        what: It requires batch_desc, and has no padded_num_tokens.
      - kind: call
        upstream: "vllm.v1.worker.gpu.pcp_manager:PCPManager.__init__"
        places:
          - vllm_ascend/worker/v2/pcp_manager.py:69-80
        what: It lost req_states.
      - kind: override
        upstream: "vllm.v1.worker.gpu.pcp_manager:PCPManager.partition_batch"
        places:
          - vllm_ascend/worker/v2/pcp_manager.py:240-244
        what: It is now passed padded_num_reqs.
      - kind: member
        upstream: "vllm.v1.worker.gpu.spec_decode.speculator:DraftModelSpeculator._build_draft_attn_metadata"
        places:
          - vllm_ascend/worker/v2/spec_decode/autoregressive/speculator.py:205-212
          - vllm_ascend/worker/v2/spec_decode/autoregressive/speculator.py:472-498
          - vllm_ascend/worker/v2/spec_decode/autoregressive/speculator.py:557-563
          - vllm_ascend/worker/v2/spec_decode/dflash/speculator.py:29-36
          - vllm_ascend/worker/v2/spec_decode/dspark/speculator.py:128-135
        what: It gave way to _build_attn_metadata and _build_uniform_attn_metadata.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.sample_tokens"
        places:
          - vllm_ascend/worker/v2/model_runner.py:228-231
          - vllm_ascend/worker/v2/model_runner.py:233-250
        what: It now restores the auxiliary hidden states itself and takes the draft states before restoring, so the plugin restores the wrong ones.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu.buffer_utils:UvaBuffer.uva"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.kv_cache_coordinator:get_kv_cache_coordinator"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.structured_output:StructuredOutputManager.should_advance"
        real: true
        why: The method is gone, and the patch calls it for speculative decoding with pipeline parallelism.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.spec_decode.rejection_sampler_utils:rejection_sample"
        real: true
        why: With watermarking on, the sampler passes three arguments that the replacement does not take.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.spec_decode.rejection_sampler:rejection_sample"
        real: true
        why: With watermarking on, the sampler passes three arguments that the replacement does not take.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.xdrope_positions"
        real: false
        why: The enclosing test ensures uses_mrope, so that branch is never taken.
      - run: before
        code: bad-call
        target: "vllm.v1.attention.backend:CommonAttentionMetadata"
        real: true
        why: The field _seq_lens_cpu is gone, and only the port declares it in the subclass.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.model_runner:pcp.maybe_partition_pcp_batch"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.pcp_manager:PCPManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.pcp_manager:PCPManager.partition_batch"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-override
        target: "vllm.v1.worker.gpu.spec_decode.speculator:DraftModelSpeculator._build_draft_attn_metadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.spec_decode.speculator:DraftModelSpeculator._build_draft_attn_metadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.spec_decode.dflash.speculator:DFlashSpeculator._build_draft_attn_metadata"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-member
        target: "vllm.v1.structured_output:StructuredOutputManager.should_advance"
        real: true
        why: The method is gone, and the patch calls it for speculative decoding with pipeline parallelism.
      - run: after
        code: missing-name
        target: "vllm.v1.worker.gpu.spec_decode.dspark.utils:get_pp_group"
        real: false
        why: The code is under use_legacy_spec_pp, which always returns False.
      - run: after
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.spec_decode.dspark.utils:get_pp_group"
        real: false
        why: The code is under use_legacy_spec_pp, which always returns False.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu.spec_decode.rejection_sampler_utils:rejection_sample"
        real: true
        why: With watermarking on, the sampler passes three arguments that the replacement does not take.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu.spec_decode.rejection_sampler:rejection_sample"
        real: true
        why: With watermarking on, the sampler passes three arguments that the replacement does not take.
      - run: after
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.xdrope_positions"
        real: false
        why: The enclosing test ensures uses_mrope, so that branch is never taken.
      - run: before
        code: stale-override
        target: vllm.v1.worker.gpu.model_runner:ModelCudaGraphManager
        real: true
        why: initialize_kv_cache runs with factory swapped in and vLLM 0.30.0 always passes ubatch_runner, which factory does not accept.
  - before: "0.30.0rc2"
    after: "0.35.0rc1"
    from: "0.30.0"
    onto: "0.35.0"
    within:
      - vllm_ascend/core/recompute_scheduler.py
      - vllm_ascend/worker/v2/aclgraph_utils.py
      - vllm_ascend/worker/v2/block_table.py
      - vllm_ascend/worker/v2/input_batch.py
      - vllm_ascend/worker/v2/model_runner.py
      - vllm_ascend/worker/v2/model_states
      - vllm_ascend/worker/v2/spec_decode/dflash
      - vllm_ascend/worker/v2/spec_decode/dspark
      - vllm_ascend/worker/v2/states.py
      - vllm_ascend/worker/worker.py
    breaks:
      - kind: member
        upstream: "vllm.config.vllm:VllmConfig.use_v2_model_runner"
        places:
          - vllm_ascend/worker/worker.py:192
        what: It is gone, with the first model runner.
      - kind: type
        upstream: "vllm.config.cache:CacheConfig.gpu_memory_utilization"
        places:
          - vllm_ascend/worker/worker.py:455
        what: It is now None by default, and the worker multiplies by it.
      - kind: override
        upstream: "vllm.v1.worker.worker_base:WorkerBase.get_kv_cache_spec"
        places:
          - vllm_ascend/worker/worker.py:1110
        what: The executor now calls get_kv_cache_layer_configs, which the base leaves unimplemented.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.get_kv_cache_spec"
        places:
          - vllm_ascend/worker/v2/model_runner.py:342-344
          - vllm_ascend/worker/worker.py:1111
        what: get_kv_cache_layer_configs took its place.
      - kind: member
        upstream: "vllm.v1.kv_cache_interface:KVCacheGroupSpec.kv_cache_spec"
        places:
          - vllm_ascend/worker/worker.py:681
          - vllm_ascend/worker/worker.py:695
          - vllm_ascend/worker/worker.py:724
          - vllm_ascend/worker/v2/model_runner.py:409
          - vllm_ascend/worker/v2/spec_decode/dspark/speculator.py:164
        what: A group is now a KVCacheGroup, with a spec for each layer.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner._dummy_run"
        places:
          - vllm_ascend/worker/worker.py:1270-1271
        what: It no longer raises a uniform run to decode_query_len, so one token fails an assertion under speculation.
      - kind: override
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.execute_model"
        places:
          - vllm_ascend/worker/v2/model_runner.py:486-495
        what: Dummy runs now pass randomize_inputs.
      - kind: override
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.prepare_inputs"
        places:
          - vllm_ascend/worker/v2/model_runner.py:639-644
        what: It is now given num_active_loras.
      - kind: override
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.postprocess_sampled"
        places:
          - vllm_ascend/worker/v2/model_runner.py:1047-1054
        what: Earlier pipeline stages now pass draft_tokens.
      - kind: meaning
        upstream: "vllm.v1.worker.utils:get_uniform_decode_token_count"
        places:
          - vllm_ascend/worker/v2/model_runner.py:621-626
        what: The fourth parameter went from has_prefill to decode_graph_eligible, nearly its opposite.
      - kind: type
        upstream: "vllm.v1.worker.gpu.spec_decode.adaptive_verification:AdaptiveVerificationManager.reallocate_drafts"
        places:
          - vllm_ascend/worker/v2/model_runner.py:751-753
        what: It returns four values, and three are unpacked.
      - kind: call
        upstream: "vllm.v1.worker.gpu.input_batch:InputBatch.__init__"
        places:
          - vllm_ascend/worker/v2/model_runner.py:847-882
        what: It now requires decode_graph_eligible.
      - kind: member
        upstream: "vllm.v1.worker.gpu.pcp_manager:maybe_partition_pcp_batch"
        places:
          - vllm_ascend/worker/v2/model_runner.py:885-889
        what: It is gone, and is read as an attribute of its module.
      - kind: member
        upstream: "vllm.config.cache:CacheConfig.mamba_cache_mode"
        places:
          - vllm_ascend/worker/v2/model_runner.py:1063
        what: It is gone.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager"
        places:
          - vllm_ascend/worker/v2/model_runner.py:1217-1238
        what: The runner now passes decode_query_lens to the factory that replaces the class.
      - kind: type
        upstream: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager.__init__"
        places:
          - vllm_ascend/worker/v2/aclgraph_utils.py:141-162
        what: Its fourth argument is now a mapping, and is given an integer.
      - kind: call
        upstream: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager.capture"
        places:
          - vllm_ascend/worker/v2/aclgraph_utils.py:283-296
        what: It lost has_lora.
      - kind: override
        upstream: "vllm.v1.worker.gpu.input_batch:InputBatch.make_dummy"
        places:
          - vllm_ascend/worker/v2/input_batch.py:82-89
        what: The runner now passes is_padding.
      - kind: override
        upstream: "vllm.v1.worker.gpu.block_table:BlockTables.__init__"
        places:
          - vllm_ascend/worker/v2/block_table.py:35-61
        what: It lost kernel_block_sizes, and the runner now passes dcp_sharded and sliding_window_reach.
      - kind: member
        upstream: "vllm.v1.worker.gpu.block_table:BlockTables.kernel_block_sizes_tensor"
        places:
          - vllm_ascend/worker/v2/block_table.py:102
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._align_mode"
        places:
          - vllm_ascend/worker/v2/model_states/mamba_hybrid.py:213
        what: prefix_caching took its place.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._get_mamba_group_info"
        places:
          - vllm_ascend/worker/v2/model_states/mamba_hybrid.py:219
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._ensure_align_ctx"
        places:
          - vllm_ascend/worker/v2/model_states/mamba_hybrid.py:220
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._mamba_spec"
        places:
          - vllm_ascend/worker/v2/model_states/mamba_hybrid.py:90
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._mamba_group_ids"
        places:
          - vllm_ascend/worker/v2/model_states/mamba_hybrid.py:94
        what: It is gone.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState.prepare_attn"
        places:
          - vllm_ascend/worker/v2/model_states/mamba_hybrid.py:250-271
        what: One-token prefills may now run in a decode graph, so they must no longer be marked as prefilling.
      - kind: type
        upstream: "vllm.v1.worker.gpu.model_states.encoder_decoder:EncoderDecoderModelState._get_encoder_seq_lens"
        places:
          - vllm_ascend/worker/v2/model_states/encoder_decoder.py:64-69
        what: It takes cache groups where it took lists of attention groups.
      - kind: override
        upstream: "vllm.v1.worker.gpu.spec_decode.dflash.speculator:DFlashSpeculator.set_attn"
        places:
          - vllm_ascend/worker/v2/spec_decode/dflash/speculator.py:99-113
          - vllm_ascend/worker/v2/spec_decode/dspark/speculator.py:214-230
        what: It now requires kernel_block_sizes.
      - kind: override
        upstream: "vllm.v1.worker.gpu.spec_decode.dflash.speculator:DFlashSpeculator.propose"
        places:
          - vllm_ascend/worker/v2/spec_decode/dflash/speculator.py:139-157
          - vllm_ascend/worker/v2/spec_decode/dspark/speculator.py:405-423
        what: The runner now passes dp_sync_state and num_speculative_tokens.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.spec_decode.dflash.speculator:prepare_dflash_inputs"
        places:
          - vllm_ascend/worker/v2/spec_decode/dflash/speculator.py:135-137
          - vllm_ascend/worker/v2/spec_decode/dflash/speculator.py:188-219
          - vllm_ascend/worker/v2/spec_decode/dspark/speculator.py:256-258
        what: It gained block_stride in the middle of its parameters.
      - kind: override
        upstream: "vllm.v1.worker.gpu.spec_decode.dflash.cudagraph:DFlashCudaGraphManager.__init__"
        places:
          - vllm_ascend/worker/v2/spec_decode/dflash/aclgraph.py:32-45
        what: decode_query_lens, a mapping, took the place of decode_query_len.
      - kind: override
        upstream: "vllm.v1.worker.gpu.spec_decode.dflash.cudagraph:DFlashCudaGraphManager.capture"
        places:
          - vllm_ascend/worker/v2/spec_decode/dflash/aclgraph.py:62-84
        what: It now requires prepare_forward.
      - kind: type
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._try_schedule_encoder_inputs"
        places:
          - vllm_ascend/core/recompute_scheduler.py:301-312
          - vllm_ascend/core/recompute_scheduler.py:700-711
        what: It returns five values, and four are unpacked.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.skipped_waiting"
        places:
          - vllm_ascend/core/recompute_scheduler.py:468
          - vllm_ascend/core/recompute_scheduler.py:862
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._select_waiting_queue_for_scheduling"
        places:
          - vllm_ascend/core/recompute_scheduler.py:477
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._try_promote_blocked_waiting_request"
        places:
          - vllm_ascend/core/recompute_scheduler.py:484-486
        what: _handle_blocked_waiting_request took its place.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._skip_zero_block_ids"
        places:
          - vllm_ascend/core/recompute_scheduler.py:808
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_zeroing_block_ids_in_range"
        places:
          - vllm_ascend/core/recompute_scheduler.py:809-813
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.log_stats"
        places:
          - vllm_ascend/core/recompute_scheduler.py:821
          - vllm_ascend/core/recompute_scheduler.py:958
        what: It became collect_stats.
      - kind: member
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_num_common_prefix_blocks"
        places:
          - vllm_ascend/core/recompute_scheduler.py:887
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.use_v2_model_runner"
        places:
          - vllm_ascend/core/recompute_scheduler.py:893
          - vllm_ascend/core/recompute_scheduler.py:925
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._make_cached_request_data"
        places:
          - vllm_ascend/core/recompute_scheduler.py:916-922
        what: It lost resumed_reqs, so the later arguments shift.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._make_scheduled_encoder_input_stats"
        places:
          - vllm_ascend/core/recompute_scheduler.py:959
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.__init__"
        places:
          - vllm_ascend/core/recompute_scheduler.py:961-984
        what: It lost num_common_prefix_blocks, scheduled_encoder_input_stats and ec_manager_metadata.
      - kind: member
        upstream: "vllm.v1.core.encoder_cache_manager:EncoderCacheManager.get_manager_metadata"
        places:
          - vllm_ascend/core/recompute_scheduler.py:980
        what: It is gone.
      - kind: requirement
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.aux_output_connector_metadata"
        places:
          - vllm_ascend/core/recompute_scheduler.py:961-997
        what: The scheduler must now fill it when routed experts are returned.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler._try_schedule_encoder_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler.skipped_waiting"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler._select_waiting_queue_for_scheduling"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler._try_promote_blocked_waiting_request"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler._skip_zero_block_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_zeroing_block_ids_in_range"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler.log_stats"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_num_common_prefix_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler.use_v2_model_runner"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler._make_cached_request_data"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler.prev_step_scheduled_req_ids"
        real: true
        why: It is gone, and the port deleted the branch for the first model runner that reads it.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.scheduler:Scheduler._make_scheduled_encoder_input_stats"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:SchedulerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.cudagraph_utils:CudaGraphManager.init_breakable_cg_runner"
        real: false
        why: Only a speculator's manager, which is no ModelCudaGraphManager, is given key_fn.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.cudagraph_utils:ModelCudaGraphManager.capture"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.block_table:BlockTables.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.input_batch:InputBatch.make_dummy"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.get_kv_cache_spec"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.init_routed_experts_capturer"
        real: false
        why: The call is guarded by a getattr of a field that is gone too, and the base now sets up the capture.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.execute_model"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.profile_run"
        real: false
        why: Only the GPU worker passes randomize_inputs, and the plugin's own worker does not extend it.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.prepare_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu.spec_decode.adaptive_verification:AdaptiveVerificationManager.reallocate_drafts"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.input_batch:InputBatch"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:pcp.maybe_partition_pcp_batch"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.postprocess_sampled"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.cache:CacheConfig.mamba_cache_mode"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_states.default:DefaultModelState.prepare_attn"
        real: false
        why: Only a sibling subclass passes model_specific_attn_metadata, and it passes it to its own base.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu.model_states.encoder_decoder:EncoderDecoderModelState._get_encoder_seq_lens"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._mamba_spec"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._mamba_group_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._align_mode"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._get_mamba_group_info"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState._ensure_align_ctx"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_states.mamba_hybrid:MambaHybridModelState.prepare_attn"
        real: false
        why: No caller that can reach this class passes model_specific_attn_metadata.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu.cudagraph_utils:CudaGraphManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.spec_decode.dflash.cudagraph:DFlashCudaGraphManager.capture"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.spec_decode.dflash.cudagraph:DFlashCudaGraphManager.capture"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu.spec_decode.dflash.speculator:DFlashSpeculator.set_attn"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.spec_decode.dflash.speculator:DFlashSpeculator.propose"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.reset_lora_state"
        real: true
        why: Finishing a weight update calls it, and the runner no longer has it.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.update_config"
        real: true
        why: The worker forwards to it, and the runner no longer has it.
      - run: before
        code: missing-member
        target: vllm.v1.worker.gpu.block_table:BlockTables.kernel_block_sizes_tensor
        real: true
        why: compute_slot_mappings reads kernel_block_sizes_tensor, which the new base class no longer sets and the plugin only annotates.
      - run: before
        code: missing-member
        target: vllm.v1.kv_cache_interface:KVCacheGroupSpec.kv_cache_spec
        real: true
        why: The groups in kv_cache_groups are now KVCacheGroup objects with kv_cache_specs and no kv_cache_spec, so the plugin's unguarded reads raise AttributeError.
      - run: before
        code: changed-type
        target: vllm.v1.worker.gpu.model_runner:ModelCudaGraphManager
        real: true
        why: vLLM now calls the swapped-in factory with the keyword decode_query_lens, while factory only takes decode_query_len, so it raises TypeError.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:NewRequestData.from_request"
        real: false
        why: The call is in the branch for the first model runner, which is gone; the other branch passes the token ids.
  - before: "0.10.2rc1"
    after: "0.11.0rc0"
    from: "0.10.2"
    onto: "0.11.0"
    breaks:
      - kind: member
        upstream: "vllm.v1.core.sched.output:NewRequestData.mm_kwargs"
        places:
          - vllm_ascend/worker/model_runner_v1.py:550-551
          - vllm_ascend/worker/model_runner_v1.py:559
        what: mm_kwargs, mm_positions and mm_hashes were folded into mm_features.
      - kind: call
        upstream: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1802
          - vllm_ascend/worker/model_runner_v1.py:2205-2206
          - vllm_ascend/worker/model_runner_v1.py:2270
          - vllm_ascend/worker/model_runner_v1.py:3003
          - vllm_ascend/spec_decode/eagle_proposer.py:463
          - vllm_ascend/spec_decode/eagle_proposer.py:564-565
          - vllm_ascend/models/deepseek_mtp.py:171
          - vllm_ascend/models/qwen3.py:140
          - vllm_ascend/models/qwen3_next.py:1317
          - vllm_ascend/torchair/models/qwen2.py:345
          - vllm_ascend/torchair/models/torchair_deepseek_mtp.py:172
          - vllm_ascend/torchair/models/torchair_pangu_moe.py:937
        what: Models no longer take sampling_metadata, which the runner passes and the plugin's own models require.
      - kind: call
        upstream: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
        places:
          - vllm_ascend/models/deepseek_mtp.py:179-181
          - vllm_ascend/models/qwen3.py:145-146
          - vllm_ascend/models/qwen3_next.py:1322-1323
          - vllm_ascend/torchair/models/qwen2.py:350-351
          - vllm_ascend/torchair/models/torchair_deepseek_mtp.py:180-182
          - vllm_ascend/torchair/models/torchair_pangu_moe.py:942-943
        what: sampling_metadata is gone, so the third argument now lands on embedding_bias.
      - kind: call
        upstream: "vllm.attention.selector:get_attn_backend"
        places:
          - vllm_ascend/worker/model_runner_v1.py:285-292
        what: is_attention_free is gone, so the fifth argument collides with use_mla.
      - kind: override
        upstream: "vllm.platforms.interface:Platform.get_attn_backend_cls"
        places:
          - vllm_ascend/platform.py:280
        what: The selector passes use_sparse as one more positional argument.
      - kind: call
        upstream: "vllm.v1.worker.utils:AttentionGroup"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2734-2736
        what: It requires kv_cache_spec and takes a list of builders.
      - kind: member
        upstream: "vllm.v1.worker.utils:AttentionGroup.metadata_builder"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1371
          - vllm_ascend/worker/model_runner_v1.py:2759
          - vllm_ascend/spec_decode/mtp_proposer.py:388
        what: It gave way to metadata_builders and get_metadata_builder.
      - kind: call
        upstream: "vllm.v1.kv_cache_interface:AttentionSpec.use_mla"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2807-2812
          - vllm_ascend/patch/platform/patch_common/patch_mamba_config.py:36-41
        what: FullAttentionSpec no longer takes use_mla, since MLA has a spec of its own.
      - kind: call
        upstream: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.load_lora_model"
        places:
          - vllm_ascend/worker/model_runner_v1.py:2368-2372
        what: It takes one vllm_config in place of three configs.
      - kind: type
        upstream: "vllm.model_executor.layers.pooler:Pooler.forward"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1644-1652
          - vllm_ascend/worker/model_runner_v1.py:2338
        what: Poolers return plain tensors that stay on the device, not a PoolerOutput with get_data_nbytes.
      - kind: member
        upstream: "vllm.forward_context:DPMetadata.cu_tokens_across_dp_cpu"
        places:
          - vllm_ascend/ops/fused_moe.py:473-474
          - vllm_ascend/torchair/ops/torchair_fused_moe.py:1207-1208
        what: The field gave way to the method cu_tokens_across_sp.
      - kind: member
        upstream: "vllm.model_executor.layers.fused_moe.config:FusedMoEConfig.make"
        places:
          - vllm_ascend/ops/fused_moe.py:318-326
          - vllm_ascend/torchair/ops/torchair_fused_moe.py:1043-1051
        what: The factory is gone, and the class is built directly.
      - kind: requirement
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoEMethodBase.get_fused_moe_quant_config"
        places:
          - vllm_ascend/quantization/quant_config.py:268
        what: It is a new abstract method, so AscendFusedMoEMethod cannot be instantiated.
      - kind: override
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.__init__"
        places:
          - vllm_ascend/ops/common_fused_moe.py:230
        what: Qwen3 MoE now passes is_sequence_parallel, and there are new zero-expert parameters, none of which the replacement layer takes.
      - kind: call
        upstream: "vllm.model_executor.models.qwen3_moe:Qwen3MoeSparseMoeBlock.__init__"
        places:
          - vllm_ascend/models/qwen3_moe.py:177-179
          - vllm_ascend/torchair/models/qwen3_moe.py:314-316
        what: It takes vllm_config in place of config and quant_config.
      - kind: meaning
        upstream: "vllm.config.parallel:ParallelConfig.use_sequence_parallel_moe"
        places:
          - vllm_ascend/platform.py:240-244
        what: With the default all2all backend MoE blocks now split tokens across TP ranks, which the platform must switch off for Ascend's MoE.
      - kind: meaning
        upstream: "vllm.model_executor.layers.linear:UnquantizedLinearMethod.create_weights"
        places:
          - vllm_ascend/ops/linear.py:101-110
          - vllm_ascend/ops/linear.py:185-194
        what: Unquantized weights became ModelWeightParameter with the v2 loader, which the maintainers had to patch back for Ascend's linear layers.
      - kind: member
        upstream: "vllm.model_executor.models.qwen2_5_vl:Qwen2_5_VLForConditionalGeneration._maybe_ignore_quant_config"
        places:
          - vllm_ascend/models/qwen2_5_vl.py:513
          - vllm_ascend/models/qwen2_5_vl_without_padding.py:338
          - vllm_ascend/models/qwen2_vl.py:349-350
        what: The helper was removed, here and from Qwen2VLForConditionalGeneration.
      - kind: call
        upstream: "vllm.model_executor.layers.mamba.mamba_utils:MambaStateShapeCalculator.gated_delta_net_state_shape"
        places:
          - vllm_ascend/models/qwen3_next.py:289-297
          - vllm_ascend/models/qwen3_next.py:1307-1315
        what: It no longer takes use_v1.
      - kind: member
        upstream: "vllm.config:LogprobsMode"
        places:
          - vllm_ascend/sample/sampler.py:9
          - vllm_ascend/sample/sampler.py:68
          - vllm_ascend/sample/sampler.py:70
        what: The enum became a Literal of strings, so RAW_LOGPROBS and its other members are gone.
      - kind: member
        upstream: "vllm.config:VllmConfig.decoding_config"
        places:
          - vllm_ascend/platform.py:132
        what: It was renamed structured_outputs_config.
      - kind: member
        upstream: "vllm.config.scheduler:SchedulerConfig.delay_factor"
        places:
          - vllm_ascend/platform.py:143
          - vllm_ascend/core/schedule_config.py:77
        what: The field was removed.
      - kind: member
        upstream: "vllm.envs:VLLM_TEST_DYNAMO_FULLGRAPH_CAPTURE"
        places:
          - vllm_ascend/spec_decode/mtp_proposer.py:582
          - vllm_ascend/spec_decode/mtp_proposer.py:605
          - vllm_ascend/torchair/torchair_model_runner.py:357
          - vllm_ascend/torchair/torchair_model_runner.py:380
        what: The environment setting was removed.
    verdicts:
      - run: after
        code: missing-member
        target: "vllm.v1.kv_cache_interface:AttentionSpec.use_mla"
        real: true
        why: The release dropped the field, and the port's offloading server still reads it for every layer.
      - run: before
        code: missing-member
        target: vllm.config.scheduler:SchedulerConfig.delay_factor
        real: true
        why: The field is gone and the Ascend scheduler config and the platform check both read it unguarded.
      - run: before
        code: stale-override
        target: vllm.model_executor.models.deepseek_v2:DeepseekV2MLAAttention.__init__
        real: false
        why: Only the plugin's own decoder layers build these subclasses, with keywords that fit their own constructors; vLLM never builds them.
      - run: before
        code: bad-call
        target: vllm.model_executor.models.deepseek_v2:DeepseekV2Attention
        real: true
        why: With MLA disabled the plugin builds upstream's DeepseekV2Attention without the now required vllm_config.
      - run: before
        code: stale-override
        target: vllm.model_executor.models.deepseek_mtp:DeepSeekMultiTokenPredictor.compute_logits
        real: false
        why: Upstream's DeepSeekMTP.compute_logits passes a second positional argument, the plugin's None, which fills sampling_metadata, so the call binds and works.
      - run: before
        code: bad-call
        target: vllm.model_executor.layers.logits_processor:LogitsProcessor.forward
        real: false
        why: Every caller that supplies sampling_metadata passes None, which is also the default of embedding_bias, so the logits do not change.
      - run: before
        code: missing-initialisation
        target: vllm.model_executor.layers.mla:MultiHeadLatentAttention.__init__
        real: false
        why: The subclass overrides forward, so upstream's forward_native, which reads indexer and is_sparse, never runs.
      - run: before
        code: changed-type
        target: vllm.forward_context:ForwardContext.attn_metadata
        real: false
        why: The list form comes only from micro-batching in the GPU runner; the Ascend runner builds the metadata itself and never makes a list.
      - run: before
        code: missing-member
        target: vllm.model_executor.models.qwen2_5_vl:Qwen2_5_VLForConditionalGeneration._maybe_ignore_quant_config
        real: true
        why: The helper was removed from the base class and the registered Qwen2.5-VL models call it in their constructors.
      - run: before
        code: changed-type
        target: vllm.model_executor.models.qwen2_vl:Qwen2VisionTransformer.forward
        real: true
        why: The inherited image and video code now passes a list, and the override indexes it as a tensor with grid_thw[:, 1].
      - run: before
        code: missing-member
        target: vllm.model_executor.models.qwen2_vl:Qwen2VLForConditionalGeneration._maybe_ignore_quant_config
        real: true
        why: The helper was removed from the base class and the registered Qwen2-VL model calls it in its constructor.
      - run: before
        code: stale-override
        target: vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits
        real: true
        why: Wrappers such as InternVL call language_model.compute_logits(hidden_states), and the registered CustomQwen3ForCausalLM needs a second argument.
      - run: before
        code: bad-call
        target: vllm.model_executor.models.qwen3_moe:Qwen3MoeSparseMoeBlock
        real: true
        why: In ACL graph mode the plugin builds upstream's block with config and quant_config, but it now takes only vllm_config and prefix.
      - run: before
        code: bad-call
        target: vllm.model_executor.layers.mamba.mamba_utils:MambaStateShapeCalculator.gated_delta_net_state_shape
        real: true
        why: The Qwen3-Next model passes use_v1, which the function no longer accepts.
      - run: before
        code: missing-member
        target: vllm.model_executor.layers.fused_moe.config:FusedMoEConfig.make
        real: true
        why: FusedMoEConfig has no make any more and the plugin's MoE constructors call it.
      - run: before
        code: missing-member
        target: vllm.forward_context:DPMetadata.cu_tokens_across_dp_cpu
        real: true
        why: The naive multicast path for data parallelism reads a field that DPMetadata no longer has.
      - run: before
        code: bad-call
        target: vllm.v1.kv_cache_interface:FullAttentionSpec
        real: true
        why: The runner and the Mamba patch pass use_mla to a dataclass that no longer has that field.
      - run: before
        code: missing-member
        target: vllm.config:VllmConfig.decoding_config
        real: true
        why: check_and_update_config reads the removed decoding_config at every start.
      - run: before
        code: stale-override
        target: vllm.platforms.interface:Platform.get_attn_backend_cls
        real: true
        why: vLLM's selector passes nine positional arguments and the override takes at most eight.
      - run: before
        code: new-abstract-method
        target: vllm.model_executor.layers.fused_moe.layer:FusedMoEMethodBase.get_fused_moe_quant_config
        real: true
        why: The class does not define the new abstract method, so building it for a quantized MoE layer raises TypeError.
      - run: before
        code: missing-member
        target: vllm.v1.worker.utils:AttentionGroup.metadata_builder
        real: true
        why: The field became metadata_builders and the runner and MTP proposer still read the old name.
      - run: before
        code: missing-name
        target: vllm.envs:VLLM_TEST_DYNAMO_FULLGRAPH_CAPTURE
        real: true
        why: The variable is gone from vllm.envs and the torchair compile paths read it.
      - run: before
        code: bad-call
        target: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
        real: true
        why: The n-gram proposer calls the inherited propose with one argument where five are required.
      - run: before
        code: changed-type
        target: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
        real: true
        why: The caller uses .tolist() on a result that is now a plain list, though the missing arguments make the same call fail first.
      - run: before
        code: bad-call
        target: vllm.attention:get_attn_backend
        real: true
        why: The fifth positional parameter is now use_mla, which the runner also passes by name.
      - run: before
        code: missing-member
        target: vllm.v1.core.sched.output:NewRequestData.mm_kwargs
        real: true
        why: The runner reads mm_kwargs for every new request, but NewRequestData now has only mm_features.
      - run: before
        code: missing-member
        target: vllm.v1.core.sched.output:NewRequestData.mm_positions
        real: true
        why: The runner reads mm_positions for every new request, but NewRequestData now has only mm_features.
      - run: before
        code: missing-member
        target: vllm.v1.core.sched.output:NewRequestData.mm_hashes
        real: true
        why: The runner reads mm_hashes for every new request, but NewRequestData now has only mm_features.
      - run: before
        code: bad-call
        target: vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.load_lora_model
        real: true
        why: With LoRA on, the runner passes five arguments to a method that now takes three.
      - run: before
        code: bad-call
        target: vllm.v1.worker.utils:AttentionGroup
        real: true
        why: The runner builds AttentionGroup with three arguments and omits the new required kv_cache_spec.
      - run: after
        code: bad-call
        target: vllm.v1.kv_cache_interface:FullAttentionSpec
        real: true
        why: patch_mamba_config imports FullAttentionSpec before the plugin replaces it, so hybrid models pass use_mla to upstream's class, which lacks it.
      - run: after
        code: bad-call
        target: vllm.model_executor.layers.logits_processor:LogitsProcessor.forward
        real: false
        why: The value passed is always None, and the plugin's registered AscendLogitsProcessor still takes sampling_metadata in that position.
      - run: after
        code: stale-override
        target: vllm.model_executor.models.deepseek_v2:DeepseekV2MLAAttention.__init__
        real: false
        why: Only the plugin's own decoder layers build these subclasses, with keywords that fit their own constructors; vLLM never builds them.
      - run: after
        code: bad-call
        target: vllm.model_executor.models.deepseek_v2:DeepseekV2Attention
        real: true
        why: With MLA disabled the plugin builds upstream's DeepseekV2Attention without the now required vllm_config.
      - run: after
        code: stale-override
        target: vllm.model_executor.models.deepseek_v2:DeepseekV2DecoderLayer.__init__
        real: true
        why: vLLM's DeepseekV2Model, which the plugin builds, passes topk_indices_buffer to a patched constructor that takes only vllm_config and prefix.
      - run: after
        code: missing-initialisation
        target: vllm.model_executor.layers.mla:MultiHeadLatentAttention.__init__
        real: false
        why: The subclass overrides forward, so upstream's forward_native, which reads indexer and is_sparse, never runs.
      - run: after
        code: changed-type
        target: vllm.forward_context:ForwardContext.attn_metadata
        real: false
        why: The list form comes only from micro-batching in the GPU runner; the Ascend runner builds the metadata itself and never makes a list.
      - run: after
        code: stale-override
        target: vllm.model_executor.models.qwen3_vl:Qwen3_VisionBlock.forward
        real: false
        why: These blocks are called only by the plugin's own vision transformer forward, which passes cos and sin and neither max_seqlen nor seqlens.
      - run: after
        code: changed-type
        target: vllm.model_executor.models.qwen2_vl:Qwen2VisionTransformer.forward
        real: true
        why: The inherited image and video code now passes a list, and the override indexes it as a tensor with grid_thw[:, 1].
      - run: after
        code: stale-override
        target: vllm.model_executor.layers.logits_processor:LogitsProcessor.forward
        real: true
        why: Phi and GPT-J pass lm_head.bias as the third argument, so the registered override takes it for sampling_metadata and silently drops it.
      - run: after
        code: stale-override
        target: vllm.model_executor.layers.mamba.ops.causal_conv1d:causal_conv1d_update
        real: false
        why: Only upstream's Qwen3-Next gated delta net passes those keywords, and the plugin replaces that model and its _forward with one that does not.
      - run: after
        code: changed-type
        target: vllm.model_executor.layers.fla.ops.fused_recurrent:fused_recurrent_gated_delta_rule_fwd_kernel
        real: false
        why: 'Only a Triton annotation changed: the launcher still passes a Python int, which the plugin''s constexpr parameter accepts.'
      - run: after
        code: stale-override
        target: vllm.platforms.interface:Platform.get_attn_backend_cls
        real: false
        why: The plugin replaces the selector that calls this method with its own, which passes use_sfa and has_sink and never use_sparse.
      - run: after
        code: bad-call
        target: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
        real: true
        why: The n-gram proposer calls the inherited propose with one argument where five are required.
      - run: after
        code: changed-type
        target: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
        real: true
        why: The caller uses .tolist() on a result that is now a plain list, though the missing arguments make the same call fail first.
      - run: before
        code: stale-override
        target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.__init__
        real: true
        why: The class is registered in place of FusedMoE, and vLLM's LongCat-Flash, which the plugin does not replace, passes zero_expert_num and zero_expert_type.
      - run: before
        code: changed-type
        target: vllm.config:LogprobsMode
        real: true
        why: The module reads LogprobsMode.RAW_LOGPROBS at import with no guard, and LogprobsMode is now a Literal without that attribute.
      - run: before
        code: stale-override
        target: "vllm.model_executor.models.qwen2:Qwen2ForCausalLM.compute_logits"
        real: true
        why: It is a labelled break, and wrappers such as Qwen2-VL call this model with the hidden states alone.
  - before: "0.12.0rc1"
    after: "0.13.0rc1"
    from: "0.12.0"
    onto: "0.13.0"
    breaks:
      - kind: override
        upstream: "vllm.platforms.interface:Platform.get_attn_backend_cls"
        places:
          - vllm_ascend/platform.py:358
        what: The selector passes one attn_selector_config in place of the separate arguments.
      - kind: member
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.expert_map"
        places:
          - vllm_ascend/ops/fused_moe/fused_moe.py:152
          - vllm_ascend/ops/fused_moe/fused_moe.py:179
          - vllm_ascend/ops/fused_moe/fused_moe.py:195
          - vllm_ascend/ops/fused_moe/fused_moe.py:271
        what: It became a read-only property over _expert_map, so assigning it fails.
      - kind: call
        upstream: "vllm.v1.attention.backends.utils:CommonAttentionMetadata"
        places:
          - vllm_ascend/worker/model_runner_v1.py:1998-2010
        what: The fields seq_lens_cpu and num_computed_tokens_cpu gained a leading underscore.
      - kind: call
        upstream: "vllm.v1.pool.metadata:PoolingMetadata.pooling_states"
        places:
          - vllm_ascend/worker/npu_input_batch.py:851-856
        what: PoolingMetadata requires pooling_states, which the plugin's own input batch does not keep.
      - kind: meaning
        upstream: "vllm.compilation.piecewise_backend:PiecewiseBackend"
        places:
          - vllm_ascend/compilation/compiler_interface.py:122
        what: Graphs are compiled for ranges and no longer once for the general shape, which made Ascend's operator fusion fail.
    verdicts:
      - run: before
        code: changed-type
        target: vllm.compilation.compiler_interface:CompilerInterface.compile
        real: false
        why: The Range arrives by position and is only handed to is_applicable methods that ignore it and return True.
      - run: before
        code: missing-member
        target: vllm.v1.request:Request.get_num_encoder_tokens
        real: true
        why: The recompute scheduler calls the removed method when priority scheduling preempts a request with encoder inputs.
      - run: before
        code: bad-call
        target: vllm.v1.core.sched.utils:check_stop
        real: true
        why: For pooling outputs the recompute scheduler passes three arguments to a check_stop that takes two.
      - run: before
        code: changed-type
        target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.expert_map
        real: true
        why: expert_map is now a property without a setter and AscendFusedMoE assigns to it in its constructor.
      - run: before
        code: missing-module
        target: vllm.distributed.ec_transfer.ec_connector.shared_storage_connector
        real: true
        why: The module is gone and the platform patches import it unconditionally.
      - run: before
        code: changed-type
        target: vllm.platforms.interface:Platform.get_attn_backend_cls
        real: true
        why: vLLM now passes attn_selector_config by name, which the override with the old head_size parameter does not accept.
      - run: before
        code: stale-override
        target: vllm.platforms.interface:Platform.get_attn_backend_cls
        real: true
        why: vLLM passes only the backend and the selector config, so the override's other required arguments are missing.
      - run: before
        code: bad-call
        target: vllm.v1.attention.backends.utils:CommonAttentionMetadata
        real: true
        why: The runner passes seq_lens_cpu and num_computed_tokens_cpu, fields that now have a leading underscore.
      - run: before
        code: bad-call
        target: vllm.v1.pool.metadata:PoolingMetadata
        real: true
        why: The inherited _pool calls the plugin's get_pooling_metadata, which omits the required pooling_states.
      - run: after
        code: changed-type
        target: vllm.compilation.compiler_interface:CompilerInterface.compile
        real: false
        why: The Range arrives by position and is only handed to is_applicable methods that ignore it and return True.
      - run: after
        code: missing-member
        target: vllm.v1.request:Request.get_num_encoder_tokens
        real: true
        why: The recompute scheduler calls the removed method when priority scheduling preempts a request with encoder inputs.
      - run: after
        code: bad-call
        target: vllm.v1.core.sched.utils:check_stop
        real: true
        why: For pooling outputs the recompute scheduler passes three arguments to a check_stop that takes two.
      - run: after
        code: stale-override
        target: vllm.compilation.piecewise_backend:PiecewiseBackend.__init__
        real: false
        why: The same patch replaces the interpreter that is the only upstream caller, and the replacement passes the extra argument.
  - before: "0.27.1rc1"
    after: "0.28.0rc1"
    from: "0.27.1"
    onto: "0.28.0"
    within:
      - vllm_ascend/compilation
      - vllm_ascend/core
      - vllm_ascend/distributed/kv_transfer/kv_pool/kv_offload/native
      - vllm_ascend/patch
      - vllm_ascend/platform.py
      - vllm_ascend/sample
      - vllm_ascend/spec_decode
      - vllm_ascend/worker
    breaks:
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.sample.gumbel:gumbel_sample"
        places:
          - vllm_ascend/worker/v2/sample/gumbel.py:167
          - vllm_ascend/patch/worker/patch_v2/patch_triton.py:35
          - vllm_ascend/patch/worker/patch_v2/patch_triton.py:37
        what: Speculators pass logits_cache and logits_cache_col in place of output_processed_logits and its column.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu.spec_decode.rejection_sampler_utils:_compute_local_logits_stats_kernel"
        places:
          - vllm_ascend/worker/v2/spec_decode/rejection_sampler_utils.py:142-149
          - vllm_ascend/worker/v2/spec_decode/rejection_sampler_utils.py:301-316
          - vllm_ascend/worker/v2/spec_decode/rejection_sampler_utils.py:391
          - vllm_ascend/worker/v2/sample/gumbel.py:124-141
        what: Draft logits are now cached before temperature and divided by it here, while the plugin's kernels store and read them after temperature.
      - kind: requirement
        upstream: "vllm.v1.kv_offload.cpu.gpu_worker:CPUOffloadingWorker._mmap_region"
        places:
          - vllm_ascend/distributed/kv_transfer/kv_pool/kv_offload/native/cpu_npu.py:267-270
        what: The inherited shutdown reads _mmap_region, which the subclass's own __init__ never sets.
      - kind: meaning
        upstream: "vllm.config.scheduler:SchedulerConfig.max_num_scheduled_tokens"
        places:
          - vllm_ascend/core/recompute_scheduler.py:328
          - vllm_ascend/core/recompute_scheduler.py:743
        what: Its default no longer leaves room for drafting slots, so a copied schedule must budget for them or overfill the batch.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu.spec_decode.speculator:DraftModelSpeculator.supports_mm_inputs"
        places:
          - vllm_ascend/worker/v2/aclgraph_utils.py:246
        what: It is now true for drafts such as Qwen3.5 MTP, so graph capture calls embed_input_ids, which the plugin's model wrapper lacks.
    verdicts:
      - run: before
        code: changed-type
        target: vllm.v1.attention.backends.mla.prefill.base:MLAPrefillBackend.run_prefill_context_chunk
        real: false
        why: The override is a stub that only raises NotImplementedError, and Ascend's attention does its own prefill and never reaches upstream's callers.
      - run: before
        code: stale-override
        target: vllm.v1.worker.gpu.spec_decode.speculator:gumbel_sample
        real: true
        why: The base speculator passes logits_cache and logits_cache_col, which the patched-in function does not accept.
      - run: before
        code: stale-override
        target: vllm.v1.worker.gpu.sample.gumbel:gumbel_sample
        real: true
        why: The DSpark speculator imports gumbel_sample from this module and passes logits_cache and logits_cache_col, which the replacement does not accept.
      - run: before
        code: dead-monkeypatch
        target: vllm.distributed.parallel_state:_TP_STATE_PATCHED
        real: false
        why: The flag is gone, but the old vLLM never read it either, and the swap of _TP that does the work is unaffected, so nothing misbehaves.
      - run: after
        code: missing-member
        target: vllm.v1.kv_offload.cpu.shared_offload_region:SharedOffloadRegion.create_next_view
        real: false
        why: The old name is only a fallback for when create_next_worker_view is absent, and vLLM 0.28.0 has that method.
      - run: after
        code: changed-type
        target: vllm.v1.attention.backends.mla.prefill.base:MLAPrefillBackend.run_prefill_context_chunk
        real: false
        why: The override is a stub that only raises NotImplementedError, and Ascend's attention does its own prefill and never reaches upstream's callers.
      - run: after
        code: dead-monkeypatch
        target: vllm.distributed.parallel_state:_TP_STATE_PATCHED
        real: false
        why: The flag is gone, but the old vLLM never read it either, and the swap of _TP that does the work is unaffected, so nothing misbehaves.
      - run: before
        code: missing-initialisation
        target: vllm.v1.kv_offload.cpu.gpu_worker:CPUOffloadingWorker.__init__
        real: true
        why: The offloading connector calls the inherited shutdown, which reads _mmap_region, and the plugin's worker never sets it.
  - before: "0.22.1rc1"
    after: "0.23.0"
    from: "0.22.1"
    onto: "0.23.0"
    within:
      - vllm_ascend/core
      - vllm_ascend/patch
      - vllm_ascend/platform.py
      - vllm_ascend/sample/sampler.py
      - vllm_ascend/worker/encoder_acl_graph.py
      - vllm_ascend/worker/model_runner_v1.py
      - vllm_ascend/worker/utils.py
      - vllm_ascend/worker/worker.py
    breaks:
      - kind: member
        upstream: "vllm.v1.worker.encoder_cudagraph_defs:EncoderCudaGraphCaptureInputs.mm_kwargs"
        places:
          - vllm_ascend/worker/encoder_acl_graph.py:306-307
        what: It and buffers were merged into values.
      - kind: call
        upstream: "vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.encoder_cudagraph_forward"
        places:
          - vllm_ascend/worker/encoder_acl_graph.py:310
          - vllm_ascend/worker/encoder_acl_graph.py:319
        what: It now takes one dictionary of inputs in place of two.
      - kind: member
        upstream: "vllm.v1.worker.encoder_cudagraph_defs:EncoderCudaGraphConfig.input_key_by_modality"
        places:
          - vllm_ascend/worker/encoder_acl_graph.py:322
          - vllm_ascend/worker/encoder_acl_graph.py:346
        what: It is gone.
      - kind: member
        upstream: "vllm.v1.worker.encoder_cudagraph:BudgetGraphMetadata.input_buffer"
        places:
          - vllm_ascend/worker/encoder_acl_graph.py:323-331
          - vllm_ascend/worker/encoder_acl_graph.py:349
          - vllm_ascend/worker/encoder_acl_graph.py:355
          - vllm_ascend/worker/encoder_acl_graph.py:363
        what: It and metadata_buffers were merged into input_buffers, so they can be neither passed nor read.
      - kind: override
        upstream: "vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._run_budget_graph"
        places:
          - vllm_ascend/worker/encoder_acl_graph.py:333-338
        what: Its caller no longer passes replay_buffers, which the method must now prepare itself.
      - kind: type
        upstream: "vllm.model_executor.models.kimi_k25_vit:Learnable2DInterpPosEmbDivided_fixed.forward"
        places:
          - vllm_ascend/patch/worker/patch_kimi_k25.py:45-47
          - vllm_ascend/patch/worker/patch_kimi_k25.py:71
        what: It is now given grid_thws as a list, on which the replacement calls tolist.
      - kind: requirement
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.use_eagle"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:166-201
        what: The coordinator must now set it on each manager of an EAGLE group, or sliding-window groups keep one block too few for a prefix hit.
      - kind: meaning
        upstream: "vllm.v1.core.kv_cache_coordinator:HybridKVCacheCoordinator.lcm_block_size"
        places:
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:124
          - vllm_ascend/patch/platform/patch_kv_cache_coordinator.py:210
        what: Blocks are now cached by scheduler_block_size, so sliding-window groups no longer follow the plugin's own alignment for hits.
    verdicts:
      - run: before
        code: dead-monkeypatch
        target: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._create_remaining_args_delta"
        real: false
        why: The patch is now unused, but the parser appends the remaining arguments to the same delta, so the fault that it mended is gone.
      - run: before
        code: missing-initialisation
        target: "vllm.distributed.parallel_state:GroupCoordinator.__init__"
        real: true
        why: The second model runner is turned off only on 0.22.1, and with pipeline parallelism it calls make_sibling_device_group, which reads both.
      - run: before
        code: stale-override
        target: "vllm.v1.sample.rejection_sampler:rejection_sample"
        real: false
        why: Only RejectionSampler.forward passes use_fp64_gumbel, and the plugin's own sampler overrides that method.
      - run: before
        code: dead-monkeypatch
        target: "vllm.v1.worker.gpu.spec_decode.eagle.speculator:gumbel_sample"
        real: true
        why: Drafts are now sampled in the autoregressive speculator's module, so vLLM's own kernel runs in place of the NPU's.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.encoder_cudagraph_defs:EncoderCudaGraphCaptureInputs.mm_kwargs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.encoder_cudagraph_defs:EncoderCudaGraphCaptureInputs.buffers"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.encoder_cudagraph_forward"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.encoder_cudagraph_defs:EncoderCudaGraphConfig.input_key_by_modality"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.encoder_cudagraph:BudgetGraphMetadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._run_budget_graph"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.encoder_cudagraph:BudgetGraphMetadata.input_buffer"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.encoder_cudagraph:BudgetGraphMetadata.metadata_buffers"
        real: true
        why: It is a labelled break.
      - run: after
        code: dead-monkeypatch
        target: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat._create_remaining_args_delta"
        real: false
        why: The patch is now unused, but the parser appends the remaining arguments to the same delta, so the fault that it mended is gone.
      - run: after
        code: missing-initialisation
        target: "vllm.distributed.parallel_state:GroupCoordinator.__init__"
        real: false
        why: Only the second model runner calls make_sibling_device_group, and the port turns that runner off on 0.23.0.
      - run: after
        code: stale-override
        target: "vllm.v1.sample.rejection_sampler:rejection_sample"
        real: false
        why: Only RejectionSampler.forward passes use_fp64_gumbel, and the plugin's own sampler overrides that method.
