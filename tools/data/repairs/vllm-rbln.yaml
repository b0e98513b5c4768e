# Model-labelled from the plugin's diffs and vLLM's source. Broken imports are not listed.
project: vllm-rbln
package: vllm_rbln
upgrades:
- before: "0.9.2"
  after: "0.9.2.post1"
  from: "0.9.1"
  onto: "0.10.2"
  breaks:
    - kind: monkeypatch
      upstream: "vllm.attention.layer:Attention.__init__"
      places:
        - vllm_rbln/attention/layer.py:37-54
        - vllm_rbln/attention/layer.py:303
        - vllm_rbln/v1/attention/layer.py:37-54
        - vllm_rbln/v1/attention/layer.py:373
      what: It lost blocksparse_params and gained attn_backend, which its subclasses pass.
    - kind: call
      upstream: "vllm.attention.selector:get_attn_backend"
      places:
        - vllm_rbln/attention/layer.py:128-134
        - vllm_rbln/v1/attention/layer.py:128-136
      what: It lost is_blocksparse, so use_mla is given twice.
    - kind: member
      upstream: "vllm.config:SchedulerConfig.is_multi_step"
      places:
        - vllm_rbln/platform.py:120
        - vllm_rbln/core/optimum_scheduler.py:160
        - vllm_rbln/core/optimum_scheduler.py:220
        - vllm_rbln/core/optimum_scheduler.py:230-236
        - vllm_rbln/core/scheduler.py:303
        - vllm_rbln/core/scheduler.py:363
        - vllm_rbln/core/scheduler.py:373-379
        - vllm_rbln/core/scheduler.py:525-528
        - vllm_rbln/core/scheduler.py:591
      what: It is gone.
    - kind: member
      upstream: "vllm.config:SchedulerConfig.num_scheduler_steps"
      places:
        - vllm_rbln/core/optimum_scheduler.py:230-236
        - vllm_rbln/core/scheduler.py:373-379
      what: It is gone.
    - kind: member
      upstream: "vllm.sequence:SequenceGroup.init_multi_step_from_lookahead_slots"
      places:
        - vllm_rbln/core/optimum_scheduler.py:230-236
        - vllm_rbln/core/scheduler.py:373-379
      what: It is gone.
    - kind: meaning
      upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.forward_impl"
      places:
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:117-118
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:162
      what: The layer now always reaches it through a custom operator, which the compiler cannot trace.
    - kind: meaning
      upstream: "vllm.model_executor.models.gemma3_mm:Gemma3ImagePixelInputs"
      places:
        - vllm_rbln/model_executor/models/optimum/gemma3.py:262-268
      what: It now validates shapes, and num_patches must have one dimension.
    - kind: member
      upstream: "vllm.model_executor.layers.pooler:Pooler.from_config_with_defaults"
      places:
        - vllm_rbln/model_executor/models/optimum/encoder.py:88-93
      what: It is gone.
    - kind: requirement
      upstream: "vllm.model_executor.models.interfaces_base:VllmModelForPooling.is_pooling_model"
      places:
        - vllm_rbln/model_executor/models/optimum/encoder.py:29
      what: A pooling model must now declare this flag and hold a pooler.
    - kind: monkeypatch
      upstream: "vllm.v1.executor.multiproc_executor:EXECUTE_MODEL_TIMEOUT_S"
      places:
        - vllm_rbln/platform.py:92
      what: It is gone, so setting it no longer lifts the timeout.
    - kind: override
      upstream: "vllm.platforms.interface:Platform.get_attn_backend_cls"
      places:
        - vllm_rbln/platform.py:226-236
      what: It is now passed has_sink.
    - kind: call
      upstream: "vllm.v1.attention.backends.utils:CommonAttentionMetadata"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:597-598
      what: It requires nine more fields.
    - kind: type
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.waiting"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:87
        - vllm_rbln/v1/core/optimum_scheduler.py:101
        - vllm_rbln/v1/core/optimum_scheduler.py:112
        - vllm_rbln/v1/core/optimum_scheduler.py:123
        - vllm_rbln/v1/core/optimum_scheduler.py:208
        - vllm_rbln/v1/core/optimum_scheduler.py:254
        - vllm_rbln/v1/core/optimum_scheduler.py:331
        - vllm_rbln/v1/core/rbln_scheduler.py:153
        - vllm_rbln/v1/core/rbln_scheduler.py:222
        - vllm_rbln/v1/core/rbln_scheduler.py:234
        - vllm_rbln/v1/core/rbln_scheduler.py:245
        - vllm_rbln/v1/core/rbln_scheduler.py:255
        - vllm_rbln/v1/core/rbln_scheduler.py:344
        - vllm_rbln/v1/core/rbln_scheduler.py:395
      what: It is a RequestQueue, and under the priority policy no deque.
    - kind: call
      upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:304-308
        - vllm_rbln/v1/core/rbln_scheduler.py:136-141
      what: It lost num_draft_tokens.
    - kind: call
      upstream: "vllm.v1.core.sched.scheduler:Scheduler._make_cached_request_data"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:405-413
        - vllm_rbln/v1/core/optimum_scheduler.py:414-422
        - vllm_rbln/v1/core/rbln_scheduler.py:429-437
        - vllm_rbln/v1/core/rbln_scheduler.py:438-446
      what: It takes all requests at once and lost resumed_from_preemption.
    - kind: call
      upstream: "vllm.v1.core.sched.output:SchedulerOutput"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:423-439
        - vllm_rbln/v1/core/rbln_scheduler.py:447-463
        - vllm_rbln/v1/worker/rbln_model_runner.py:770-794
        - vllm_rbln/v1/worker/rbln_model_runner.py:795-809
        - vllm_rbln/v1/worker/rbln_model_runner.py:821-848
        - vllm_rbln/v1/worker/rbln_model_runner.py:849-862
      what: free_encoder_mm_hashes took the place of free_encoder_input_ids.
    - kind: member
      upstream: "vllm.v1.core.sched.output:SchedulerOutput.free_encoder_input_ids"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:497
        - vllm_rbln/v1/worker/rbln_model_runner.py:285
      what: It is gone.
    - kind: member
      upstream: "vllm.v1.core.encoder_cache_manager:EncoderCacheManager.get_freed_ids"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:423-439
        - vllm_rbln/v1/core/rbln_scheduler.py:447-463
      what: It became get_freed_mm_hashes.
    - kind: type
      upstream: "vllm.v1.core.sched.output:SchedulerOutput.scheduled_cached_reqs"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:272
        - vllm_rbln/v1/worker/optimum_model_runner.py:281-283
        - vllm_rbln/v1/worker/optimum_model_runner.py:384
        - vllm_rbln/v1/worker/optimum_model_runner.py:385
        - vllm_rbln/v1/worker/optimum_model_runner.py:442-443
        - vllm_rbln/v1/worker/optimum_model_runner.py:577
        - vllm_rbln/v1/worker/rbln_model_runner.py:366
        - vllm_rbln/v1/worker/rbln_model_runner.py:770-794
        - vllm_rbln/v1/worker/rbln_model_runner.py:795-809
        - vllm_rbln/v1/worker/rbln_model_runner.py:821-848
        - vllm_rbln/v1/worker/rbln_model_runner.py:849-862
      what: It is one CachedRequestData, no longer a list.
    - kind: member
      upstream: "vllm.v1.core.sched.output:CachedRequestData.req_id"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:578
        - vllm_rbln/v1/worker/rbln_model_runner.py:367
      what: It became req_ids, and the other fields became lists by request.
    - kind: meaning
      upstream: "vllm.v1.core.sched.output:CachedRequestData.new_token_ids"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:586-588
        - vllm_rbln/v1/worker/optimum_model_runner.py:621
        - vllm_rbln/v1/worker/rbln_model_runner.py:375-377
        - vllm_rbln/v1/worker/rbln_model_runner.py:412
      what: It is empty without pipeline parallelism, so the runner must keep sampled tokens itself.
    - kind: type
      upstream: "vllm.v1.core.sched.output:CachedRequestData.new_block_ids"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:598-599
        - vllm_rbln/v1/worker/optimum_model_runner.py:617-618
        - vllm_rbln/v1/worker/rbln_model_runner.py:387-390
        - vllm_rbln/v1/worker/rbln_model_runner.py:408-409
      what: A request's entry may now be None.
    - kind: call
      upstream: "vllm.v1.core.sched.output:NewRequestData"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:770-794
        - vllm_rbln/v1/worker/rbln_model_runner.py:821-848
      what: mm_inputs became mm_kwargs, and pooling_params is required.
    - kind: member
      upstream: "vllm.v1.core.sched.output:NewRequestData.mm_inputs"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:541-552
        - vllm_rbln/v1/worker/rbln_model_runner.py:320-331
      what: It became mm_kwargs.
    - kind: type
      upstream: "vllm.v1.core.sched.output:NewRequestData.sampling_params"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:526
        - vllm_rbln/v1/worker/rbln_model_runner.py:314
      what: It is None for a pooling request.
    - kind: call
      upstream: "vllm.v1.worker.gpu_input_batch:CachedRequestState"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:541-552
        - vllm_rbln/v1/worker/rbln_model_runner.py:320-331
      what: mm_inputs became mm_kwargs, and mm_hashes and pooling_params are required.
    - kind: member
      upstream: "vllm.v1.worker.gpu_input_batch:CachedRequestState.mm_inputs"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:348
        - vllm_rbln/v1/worker/optimum_model_runner.py:560
        - vllm_rbln/v1/worker/rbln_model_runner.py:339
      what: It became mm_kwargs.
    - kind: call
      upstream: "vllm.v1.outputs:ModelRunnerOutput"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:210-217
        - vllm_rbln/v1/worker/rbln_model_runner.py:1281-1290
      what: It lost spec_token_ids and the finished sets, and requires pooler_output.
    - kind: member
      upstream: "vllm.v1.outputs:ModelRunnerOutput.finished_sending"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:1304
        - vllm_rbln/v1/worker/rbln_model_runner.py:1305
      what: It moved, with finished_recving, into kv_connector_output.
    - kind: call
      upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.add_request"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:653
        - vllm_rbln/v1/worker/rbln_model_runner.py:443
      what: It lost req_index.
    - kind: call
      upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.condense"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:657
        - vllm_rbln/v1/worker/rbln_model_runner.py:447
      what: It lost empty_req_indices.
    - kind: member
      upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.refresh_sampling_metadata"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:661
        - vllm_rbln/v1/worker/rbln_model_runner.py:450
      what: It became refresh_metadata.
    - kind: member
      upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.min_p"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:674-687
      what: It is gone, with min_p_cpu_tensor.
    - kind: meaning
      upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.__init__"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:129-137
        - vllm_rbln/v1/worker/rbln_model_runner.py:171-179
        - vllm_rbln/v1/worker/rbln_model_runner.py:1600-1608
      what: Without the new logitsprocs argument, min_p, logit_bias and min_tokens are ignored.
    - kind: member
      upstream: "vllm.v1.worker.block_table:MultiGroupBlockTable.commit"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:483
      what: It became commit_block_table.
    - kind: member
      upstream: "vllm.config:VllmConfig.prompt_adapter_config"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:87
      what: It is gone.
    - kind: call
      upstream: "vllm.model_executor.model_loader.tensorizer_loader:TensorizerLoader.save_model"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:1413-1416
      what: It requires model_config.
    - kind: type
      upstream: "vllm.v1.sample.sampler:Sampler.sample"
      places:
        - vllm_rbln/v1/sample/sampler.py:47-68
      what: It must return a pair, and the override returns a tensor.
    - kind: type
      upstream: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.get_num_new_matched_tokens"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:139-141
        - vllm_rbln/v1/core/rbln_scheduler.py:270-272
      what: The count may now be None.
    - kind: requirement
      upstream: "vllm.v1.worker.gpu_worker:Worker.get_supported_tasks"
      places:
        - vllm_rbln/v1/worker/optimum_worker.py:36
        - vllm_rbln/v1/worker/rbln_worker.py:48
      what: The engine now calls it on every worker by name.
    - kind: requirement
      upstream: "vllm.worker.worker_base:WorkerBase.initialize_cache"
      places:
        - vllm_rbln/v1/worker/optimum_worker.py:36
        - vllm_rbln/v1/worker/rbln_worker.py:48
      what: The V1 engine now calls it, and the base method raises.
    - kind: member
      upstream: "vllm.sequence:SequenceGroupMetadata.token_type_ids"
      places:
        - vllm_rbln/worker/model_runner.py:363
        - vllm_rbln/worker/optimum_model_runner.py:163
        - vllm_rbln/worker/optimum_model_runner.py:164
      what: It is gone.
    - kind: member
      upstream: "vllm.multimodal.registry:MultiModalRegistry.create_input_mapper"
      places:
        - vllm_rbln/worker/optimum_model_runner.py:81-82
      what: It is gone.
    - kind: member
      upstream: "vllm.multimodal.registry:MultiModalRegistry.init_mm_limits_per_prompt"
      places:
        - vllm_rbln/worker/optimum_model_runner.py:83
      what: It is gone.
    - kind: member
      upstream: "vllm.multimodal.registry:MultiModalRegistry.has_processor"
      places:
        - vllm_rbln/worker/optimum_model_runner.py:154
      what: It is gone.
  verdicts:
    - run: before
      code: stale-override
      target: "vllm.attention.backends.abstract:AttentionImpl.forward"
      real: false
      why: Only the output-buffer operator passes these arguments, and this backend takes no output buffer.
    - run: before
      code: bad-call
      target: "vllm.attention.selector:get_attn_backend"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.config:SchedulerConfig.is_multi_step"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.sequence:SequenceGroup.init_multi_step_from_lookahead_slots"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.config:SchedulerConfig.num_scheduler_steps"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.model_executor.layers.pooler:Pooler.from_config_with_defaults"
      real: true
      why: It is a labelled break.
    - run: before
      code: dead-monkeypatch
      target: "vllm.v1.executor.multiproc_executor:EXECUTE_MODEL_TIMEOUT_S"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.platforms.interface:Platform.get_attn_backend_cls"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.v1.core.sched.scheduler:Scheduler.waiting"
      real: true
      why: It is a labelled break.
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
      code: bad-call
      target: "vllm.v1.core.sched.output:SchedulerOutput"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.core.encoder_cache_manager:EncoderCacheManager.get_freed_ids"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.v1.sample.sampler:Sampler.sample"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.outputs:ModelRunnerOutput"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.v1.core.sched.output:SchedulerOutput.scheduled_cached_reqs"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.core.sched.output:SchedulerOutput.free_encoder_input_ids"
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
      code: missing-member
      target: "vllm.config:VllmConfig.prompt_adapter_config"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.worker.block_table:MultiGroupBlockTable.commit"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.attention.backends.utils:CommonAttentionMetadata"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.core.sched.output:NewRequestData"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.model_executor.model_loader:TensorizerLoader.save_model"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.multimodal.registry:MultiModalRegistry.create_input_mapper"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.multimodal.registry:MultiModalRegistry.init_mm_limits_per_prompt"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.multimodal.registry:MultiModalRegistry.has_processor"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.model_executor.pooling_metadata:PoolingMetadata"
      real: true
      why: The V0 class is gone, and its namesake takes other fields.
    - run: after
      code: stale-override
      target: "vllm.attention.backends.abstract:AttentionImpl.forward"
      real: false
      why: Only the output-buffer operator passes these arguments, and this backend takes no output buffer.
    - run: after
      code: missing-member
      target: "vllm.config:SchedulerConfig.is_multi_step"
      real: false
      why: The read is guarded by a lookahead count that is now always 0.
    - run: before
      code: missing-member
      target: vllm.sequence:SequenceGroupMetadata.token_type_ids
      real: true
      why: Both V0 runners, which the platform still selects, read token_type_ids with no guard, and the field is gone from the struct and survives only in its docstring.
    - run: before
      code: bad-call
      target: "vllm.attention.backends.abstract:AttentionImpl"
      real: false
      why: The class called is the plugin's own implementation, which still takes all eleven arguments.
    - run: before
      code: missing-member
      target: "vllm.v1.worker.gpu_input_batch:InputBatch.min_p"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.worker.gpu_input_batch:InputBatch.min_p_cpu_tensor"
      real: true
      why: It is a labelled break.
- before: "0.10.0"
  after: "0.10.1"
  from: "0.10.2"
  onto: "0.13.0"
  within:
    - vllm_rbln/attention/layer.py
    - vllm_rbln/distributed
    - vllm_rbln/forward_context.py
    - vllm_rbln/lora
    - vllm_rbln/model_executor
    - vllm_rbln/models
    - vllm_rbln/platform.py
    - vllm_rbln/utils
    - vllm_rbln/v1
  breaks:
    - kind: call
      upstream: "vllm.attention.selector:get_attn_backend"
      places:
        - vllm_rbln/attention/layer.py:140-146
      what: It lost is_attention_free, so use_mla is given twice.
    - kind: member
      upstream: "vllm.attention.backends.abstract:AttentionMetadata.enable_kv_scales_calculation"
      places:
        - vllm_rbln/attention/layer.py:225
      what: It is gone.
    - kind: member
      upstream: "vllm.forward_context:DPMetadata.num_tokens_across_dp"
      places:
        - vllm_rbln/forward_context.py:66-67
        - vllm_rbln/v1/worker/rbln_model_runner.py:1190-1191
      what: It is gone.
    - kind: member
      upstream: "vllm.forward_context:DPMetadata.cu_tokens_across_dp_cpu"
      places:
        - vllm_rbln/forward_context.py:70-73
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:439-440
      what: num_tokens_across_dp_cpu took its place as the second field.
    - kind: member
      upstream: "vllm.lora.layers.base_linear:BaseLinearLayerWithLoRA.lora_bias_stacked"
      places:
        - vllm_rbln/lora/layer.py:37-39
      what: It is gone.
    - kind: override
      upstream: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase.add_lora_linear"
      places:
        - vllm_rbln/lora/punica_wrapper/punica_rbln.py:92-102
      what: It lost lora_bias_stacked.
    - kind: monkeypatch
      upstream: "vllm.model_executor.layers.fused_moe.layer:UnquantizedFusedMoEMethod.forward_oot"
      places:
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:148-166
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:310-328
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:356-374
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:520-521
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:524
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:527
      what: It is now passed only layer, x and router_logits.
    - kind: call
      upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoEMethodBase.apply"
      places:
        - vllm_rbln/model_executor/layers/fused_moe/layer.py:448-464
      what: It takes only layer, x and router_logits.
    - kind: member
      upstream: "vllm.model_executor.layers.pooler:Pooler.for_encode"
      places:
        - vllm_rbln/model_executor/models/optimum/encoder.py:81-87
      what: It became for_token_embed and for_token_classify.
    - kind: member
      upstream: "vllm.multimodal.inputs:MultiModalInputs.prompt"
      places:
        - vllm_rbln/model_executor/models/optimum/gemma3.py:72-73
        - vllm_rbln/model_executor/models/optimum/gemma3.py:76
      what: The key is gone.
    - kind: meaning
      upstream: "vllm.model_executor.models.gemma3_mm:Gemma3MultiModalProcessor"
      places:
        - vllm_rbln/model_executor/models/optimum/gemma3.py:261
        - vllm_rbln/model_executor/models/optimum/gemma3.py:273
        - vllm_rbln/model_executor/models/optimum/gemma3.py:279-285
      what: It gives num_patches in place of num_crops.
    - kind: meaning
      upstream: "vllm.multimodal.utils:group_mm_kwargs_by_modality"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:503-507
        - vllm_rbln/model_executor/models/optimum/blip2.py:113-119
        - vllm_rbln/model_executor/models/optimum/blip2.py:122-125
        - vllm_rbln/model_executor/models/optimum/gemma3.py:279-285
        - vllm_rbln/model_executor/models/optimum/idefics3.py:136-139
        - vllm_rbln/model_executor/models/optimum/idefics3.py:157-167
        - vllm_rbln/model_executor/models/optimum/llava.py:155-158
        - vllm_rbln/model_executor/models/optimum/llava.py:161-168
        - vllm_rbln/model_executor/models/optimum/llava_next.py:175-182
        - vllm_rbln/model_executor/models/optimum/paligemma.py:126
        - vllm_rbln/model_executor/models/optimum/paligemma.py:137
        - vllm_rbln/model_executor/models/optimum/qwen_vl.py:351
        - vllm_rbln/model_executor/models/optimum/whisper.py:145
      what: Its tensors lost the leading dimension that the models flatten.
    - kind: member
      upstream: "vllm.envs:VLLM_USE_V1"
      places:
        - vllm_rbln/platform.py:123
        - vllm_rbln/platform.py:126-128
        - vllm_rbln/platform.py:131
        - vllm_rbln/platform.py:135-137
        - vllm_rbln/platform.py:170
        - vllm_rbln/platform.py:206
        - vllm_rbln/platform.py:244
        - vllm_rbln/platform.py:274
        - vllm_rbln/model_executor/models/optimum/blip2.py:56
        - vllm_rbln/model_executor/models/optimum/decoder_only.py:51
        - vllm_rbln/model_executor/models/optimum/gemma3.py:123
        - vllm_rbln/model_executor/models/optimum/idefics3.py:57
        - vllm_rbln/model_executor/models/optimum/llava.py:95
        - vllm_rbln/model_executor/models/optimum/llava_next.py:113
        - vllm_rbln/model_executor/models/optimum/model_base.py:57
        - vllm_rbln/model_executor/models/optimum/paligemma.py:56
        - vllm_rbln/model_executor/models/optimum/qwen_vl.py:145
        - vllm_rbln/model_executor/models/optimum/qwen_vl.py:349
        - vllm_rbln/model_executor/models/optimum/sliding_window.py:77
        - vllm_rbln/model_executor/models/optimum/whisper.py:67
      what: It is gone from the table that the plugin's own settings module copies.
    - kind: type
      upstream: "vllm.model_executor.models.qwen2_moe:Qwen2MoeSparseMoeBlock.experts"
      places:
        - vllm_rbln/models/qwen2_moe.py:29-30
        - vllm_rbln/models/qwen2_moe.py:32
      what: It is a SharedFusedMoE, which returns a pair.
    - kind: member
      upstream: "vllm.config:ModelConfig.task"
      places:
        - vllm_rbln/platform.py:112
        - vllm_rbln/v1/worker/optimum_model_runner.py:80-81
        - vllm_rbln/utils/optimum/configuration.py:165-166
      what: It is gone.
    - kind: member
      upstream: "vllm.config:ModelConfig.supported_tasks"
      places:
        - vllm_rbln/platform.py:113
      what: It is gone.
    - kind: meaning
      upstream: "vllm.config.compilation:CompilationConfig.level"
      places:
        - vllm_rbln/platform.py:247-248
        - vllm_rbln/platform.py:250-251
      what: mode took its place, and setting level after construction does nothing.
    - kind: override
      upstream: "vllm.platforms.interface:Platform.get_attn_backend_cls"
      places:
        - vllm_rbln/platform.py:262-273
      what: It is passed one attn_selector_config in place of seven values.
    - kind: member
      upstream: "vllm.config.scheduler:SchedulerConfig.chunked_prefill_enabled"
      places:
        - vllm_rbln/v1/attention/backends/flash_attention.py:616-617
        - vllm_rbln/v1/core/rbln_scheduler.py:334-335
        - vllm_rbln/v1/worker/optimum_model_runner.py:988-989
        - vllm_rbln/v1/worker/rbln_model_runner.py:1105-1106
        - vllm_rbln/v1/worker/rbln_model_runner.py:1433-1435
        - vllm_rbln/v1/worker/rbln_model_runner.py:1775-1777
      what: It is gone.
    - kind: member
      upstream: "vllm.config.scheduler:SchedulerConfig.max_model_len"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:94
        - vllm_rbln/v1/worker/rbln_model_runner.py:1433-1435
        - vllm_rbln/v1/worker/rbln_model_runner.py:1457
      what: It is now only an argument of the constructor.
    - kind: type
      upstream: "vllm.v1.core.block_pool:BlockPool.cached_block_hash_to_block"
      places:
        - vllm_rbln/v1/core/optimum_block_pool.py:46-47
      what: It is a BlockHashToBlockMap, which has no get.
    - kind: call
      upstream: "vllm.v1.core.block_pool:BlockPool.__init__"
      places:
        - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:41-42
      what: The third argument now lands on hash_block_size.
    - kind: requirement
      upstream: "vllm.v1.core.kv_cache_coordinator:UnitaryKVCacheCoordinator.pcp_world_size"
      places:
        - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:23
        - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:28-63
      what: An inherited method reads it, and the constructor does not call the base's.
    - kind: requirement
      upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.empty_kv_cache_blocks"
      places:
        - vllm_rbln/v1/core/optimum_kv_cache_manager.py:31
        - vllm_rbln/v1/core/optimum_kv_cache_manager.py:33-92
      what: Inherited methods read it, and the constructor does not call the base's.
    - kind: override
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:63-71
      what: The engine now passes block_size.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.prev_step_scheduled_req_ids"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:61
        - vllm_rbln/v1/core/optimum_scheduler.py:63-148
      what: _make_cached_request_data reads it, and the constructor does not call the base's.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.connector_prefix_cache_stats"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:61
        - vllm_rbln/v1/core/optimum_scheduler.py:63-148
      what: make_stats reads it, and the constructor does not call the base's.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.kv_metrics_collector"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:61
        - vllm_rbln/v1/core/optimum_scheduler.py:63-148
      what: make_stats reads it, and the constructor does not call the base's.
    - kind: call
      upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_num_common_prefix_blocks"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:423-425
        - vllm_rbln/v1/core/rbln_scheduler.py:517-519
      what: It takes one request id.
    - kind: call
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.get_grammar_bitmask"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:441-444
        - vllm_rbln/v1/core/rbln_scheduler.py:537-539
      what: It takes the scheduler's output and returns a GrammarOutput.
    - kind: call
      upstream: "vllm.v1.core.sched.output:SchedulerOutput"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:453-473
        - vllm_rbln/v1/core/rbln_scheduler.py:540-557
        - vllm_rbln/v1/worker/rbln_model_runner.py:1517-1529
        - vllm_rbln/v1/worker/rbln_model_runner.py:1530-1543
      what: It lost structured_output_request_ids and grammar_bitmask.
    - kind: member
      upstream: "vllm.v1.core.sched.output:SchedulerOutput.grammar_bitmask"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:301
        - vllm_rbln/v1/worker/optimum_model_runner.py:1158
        - vllm_rbln/v1/worker/rbln_model_runner.py:1376
        - vllm_rbln/v1/worker/rbln_model_runner.py:1926
      what: It is gone.
    - kind: member
      upstream: "vllm.v1.core.sched.output:SchedulerOutput.structured_output_request_ids"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:1179
        - vllm_rbln/v1/worker/optimum_model_runner.py:1190-1191
        - vllm_rbln/v1/worker/rbln_model_runner.py:1397
        - vllm_rbln/v1/worker/rbln_model_runner.py:1407-1408
      what: It is gone.
    - kind: type
      upstream: "vllm.v1.core.sched.scheduler:Scheduler._try_schedule_encoder_inputs"
      places:
        - vllm_rbln/v1/core/rbln_scheduler.py:128-132
        - vllm_rbln/v1/core/rbln_scheduler.py:345-349
      what: It returns four values, not three.
    - kind: member
      upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.create_empty_block_list"
      places:
        - vllm_rbln/v1/core/rbln_scheduler.py:309-310
      what: It is gone.
    - kind: member
      upstream: "vllm.v1.kv_cache_interface:AttentionSpec.use_mla"
      places:
        - vllm_rbln/v1/kv_cache.py:31
        - vllm_rbln/v1/worker/optimum_model_runner.py:481-487
        - vllm_rbln/v1/worker/rbln_model_runner.py:2581-2586
        - vllm_rbln/v1/worker/rbln_model_runner.py:2627-2633
        - vllm_rbln/v1/worker/rbln_model_runner.py:2636-2642
        - vllm_rbln/v1/worker/rbln_model_runner.py:2644-2649
        - vllm_rbln/v1/worker/rbln_model_runner.py:2651-2656
      what: The field is gone, from the constructors of its subclasses too.
    - kind: override
      upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.find_longest_cache_hit"
      places:
        - vllm_rbln/v1/kv_cache.py:60-70
      what: It is now passed alignment_tokens and pcp_world_size.
    - kind: override
      upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_common_prefix_blocks"
      places:
        - vllm_rbln/v1/kv_cache.py:80-81
      what: It is passed only a request id.
    - kind: type
      upstream: "vllm.config:LogprobsMode"
      places:
        - vllm_rbln/v1/sample/rbln_sampler.py:124
        - vllm_rbln/v1/sample/rbln_sampler.py:126
        - vllm_rbln/v1/sample/rbln_sampler.py:173
        - vllm_rbln/v1/sample/rbln_sampler.py:175
      what: The enum became a Literal, which has no members.
    - kind: override
      upstream: "vllm.v1.sample.sampler:Sampler.apply_penalties"
      places:
        - vllm_rbln/v1/sample/rbln_sampler.py:203-207
      what: It is now passed output_token_ids.
    - kind: call
      upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.__init__"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:178-193
        - vllm_rbln/v1/worker/rbln_model_runner.py:286-302
        - vllm_rbln/v1/worker/rbln_model_runner.py:2322-2336
      what: It requires kernel_block_sizes.
    - kind: member
      upstream: "vllm.v1.core.sched.output:NewRequestData.mm_kwargs"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:499
        - vllm_rbln/v1/worker/optimum_model_runner.py:711-724
        - vllm_rbln/v1/worker/rbln_model_runner.py:547-560
      what: mm_features took the place of it, mm_positions and mm_hashes.
    - kind: call
      upstream: "vllm.v1.core.sched.output:NewRequestData"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:1497-1508
      what: mm_features took the place of three fields.
    - kind: call
      upstream: "vllm.v1.worker.gpu_input_batch:CachedRequestState"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:711-724
        - vllm_rbln/v1/worker/rbln_model_runner.py:547-560
      what: mm_features took the place of three fields.
    - kind: call
      upstream: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:952-953
        - vllm_rbln/v1/worker/rbln_model_runner.py:1213-1214
      what: It requires seq_lens_cpu.
    - kind: type
      upstream: "vllm.envs:VLLM_TORCH_PROFILER_RECORD_SHAPES"
      places:
        - vllm_rbln/v1/worker/optimum_worker.py:75-84
        - vllm_rbln/v1/worker/rbln_worker.py:103-113
      what: It and the other profiler switches are a string or None, no longer a bool.
    - kind: type
      upstream: "vllm.v1.core.kv_cache_utils:get_uniform_page_size"
      places:
        - vllm_rbln/v1/worker/optimum_worker.py:105
        - vllm_rbln/v1/worker/rbln_worker.py:233
      what: It takes the specs, no longer a dict of them.
    - kind: requirement
      upstream: "vllm.v1.worker.worker_base:WorkerBase.sample_tokens"
      places:
        - vllm_rbln/v1/worker/optimum_worker.py:39
        - vllm_rbln/v1/worker/rbln_worker.py:52
      what: The engine calls it to apply grammars and to queue batches, and the base method raises.
    - kind: call
      upstream: "vllm.v1.sample.rejection_sampler:RejectionSampler.__init__"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:272
      what: It requires a sampler.
    - kind: call
      upstream: "vllm.v1.sample.rejection_sampler:RejectionSampler.forward"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:1350-1356
      what: It takes all logits, lost bonus_token_ids and returns a SamplerOutput.
    - kind: type
      upstream: "vllm.v1.sample.rejection_sampler:RejectionSampler.parse_output"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:1092-1095
        - vllm_rbln/v1/worker/rbln_model_runner.py:1629-1632
      what: It returns a pair.
    - kind: call
      upstream: "vllm.v1.worker.block_table:BlockTable.get_device_tensor"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:963
      what: It requires num_reqs.
    - kind: type
      upstream: "vllm.v1.worker.block_table:BlockTable.slot_mapping"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:964-965
        - vllm_rbln/v1/worker/rbln_model_runner.py:969
      what: It is a CpuGpuBuffer, which cannot be sliced.
    - kind: call
      upstream: "vllm.v1.attention.backends.utils:CommonAttentionMetadata"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:974-990
      what: It lost the fields seq_lens_cpu and num_computed_tokens_cpu.
    - kind: member
      upstream: "vllm.v1.worker.utils:AttentionGroup.metadata_builder"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:999
      what: It became get_metadata_builder.
    - kind: call
      upstream: "vllm.v1.worker.utils:AttentionGroup"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:2276-2278
      what: It takes a spec and a group id, and no builder.
    - kind: member
      upstream: "vllm.config.compilation:PassConfig.enable_sequence_parallelism"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:1251-1252
      what: It is gone.
    - kind: call
      upstream: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:1368
        - vllm_rbln/v1/worker/rbln_model_runner.py:2048-2049
        - vllm_rbln/v1/worker/rbln_model_runner.py:2165
      what: It lost sampling_metadata.
    - kind: member
      upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.num_prompt_logprobs"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:1712-1715
        - vllm_rbln/v1/worker/rbln_model_runner.py:2109
      what: It is gone.
    - kind: call
      upstream: "vllm.forward_context:BatchDescriptor"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:1737-1738
      what: uniform_decode became uniform.
    - kind: call
      upstream: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.load_lora_model"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:2056-2062
      what: It takes one vllm_config in place of three configs.
  verdicts:
    - run: before
      code: missing-member
      target: "vllm.attention.backends.abstract:AttentionMetadata.enable_kv_scales_calculation"
      real: true
      why: The field is gone, and the replaced forward reads it when calculate_kv_scales is set.
    - run: before
      code: missing-member
      target: "vllm.multimodal.inputs:MultiModalInputs.prompt"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.model_executor.layers.fused_moe.layer:UnquantizedFusedMoEMethod.forward_oot"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.attention.selector:get_attn_backend"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.forward_context:ForwardContext.attn_metadata"
      real: true
      why: It is now always a container, and the next line reads a member of one layer's metadata from it.
    - run: before
      code: stale-override
      target: "vllm.forward_context:DPMetadata.make"
      real: false
      why: vLLM calls the static method on its own class, and the plugin's call fits the plugin's.
    - run: before
      code: missing-member
      target: "vllm.forward_context:DPMetadata.num_tokens_across_dp"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.forward_context:DPMetadata"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.forward_context:set_forward_context"
      real: false
      why: Only the GPU runner, which the plugin does not use, passes ubatch_slices.
    - run: before
      code: bad-call
      target: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase.add_lora_linear"
      real: true
      why: The call passes the bias argument that is gone, read from a member that is gone too.
    - run: before
      code: missing-member
      target: "vllm.lora.layers.base_linear:BaseLinearLayerWithLoRA.lora_bias_stacked"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.forward_context:DPMetadata.cu_tokens_across_dp_cpu"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-name
      target: "vllm.envs:VLLM_USE_V1"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.model_executor.layers.pooler:Pooler.for_encode"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
      real: false
      why: The argument is always None, and with logits_as_input the bias is not read.
    - run: before
      code: stale-override
      target: "vllm.model_executor.models.deepseek_v2:DeepseekV2Attention.forward"
      real: true
      why: The decoder layer passes llama_4_scaling by name.
    - run: before
      code: missing-member
      target: "vllm.config:ModelConfig.task"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.config:ModelConfig.supported_tasks"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.platforms.interface:Platform.get_attn_backend_cls"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.config.cache:CacheConfig.enable_prefix_caching"
      real: false
      why: The assignment is not validated, and every reader takes None as false.
    - run: before
      code: stale-override
      target: "vllm.attention.backends.abstract:AttentionBackend.get_kv_cache_shape"
      real: false
      why: No caller that the plugin's runner reaches passes cache_dtype_str.
    - run: before
      code: missing-member
      target: "vllm.config.scheduler:SchedulerConfig.chunked_prefill_enabled"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-initialisation
      target: "vllm.v1.core.kv_cache_coordinator:UnitaryKVCacheCoordinator.__init__"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.core.block_pool:BlockPool"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-initialisation
      target: "vllm.v1.core.kv_cache_manager:KVCacheManager.__init__"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-initialisation
      target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_num_common_prefix_blocks"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.core.sched.scheduler:Scheduler.get_grammar_bitmask"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.core.sched.output:SchedulerOutput"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.v1.core.sched.scheduler:Scheduler._try_schedule_encoder_inputs"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.core.kv_cache_manager:KVCacheManager.create_empty_block_list"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.kv_cache_interface:AttentionSpec.use_mla"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.find_longest_cache_hit"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_common_prefix_blocks"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.v1.sample.sampler:Sampler.apply_penalties"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.core.sched.output:SchedulerOutput.grammar_bitmask"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.kv_cache_interface:FullAttentionSpec"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.core.sched.output:NewRequestData.mm_kwargs"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.worker.gpu_input_batch:CachedRequestState"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.core.sched.output:NewRequestData.mm_positions"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.core.sched.output:NewRequestData.mm_hashes"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.core.sched.output:SchedulerOutput.structured_output_request_ids"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.sample.rejection_sampler:RejectionSampler"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.worker.gpu_input_batch:InputBatch"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.worker.block_table:BlockTable.get_device_tensor"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.attention.backends.utils:CommonAttentionMetadata"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.worker.utils:AttentionGroup.metadata_builder"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.config.compilation:PassConfig.enable_sequence_parallelism"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.model_executor.models.idefics2_vision_model:Idefics2VisionTransformer.get_input_embeddings"
      real: true
      why: The call fails because models renamed the method, though this class is never its receiver.
    - run: before
      code: missing-member
      target: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
      real: true
      why: It became embed_input_ids, and the multimodal branch still calls the old name.
    - run: before
      code: bad-call
      target: "vllm.v1.sample.rejection_sampler:RejectionSampler.forward"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.core.sched.output:NewRequestData"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.worker.gpu_input_batch:InputBatch.num_prompt_logprobs"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.forward_context:BatchDescriptor"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.load_lora_model"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.worker.utils:AttentionGroup"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.kv_cache_interface:EncoderOnlyAttentionSpec"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.kv_cache_interface:AttentionSpec"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.kv_cache_interface:ChunkedLocalAttentionSpec"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.kv_cache_interface:CrossAttentionSpec"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.v1.core.kv_cache_utils:get_uniform_page_size"
      real: true
      why: It is a labelled break.
    - run: after
      code: changed-type
      target: "vllm.forward_context:ForwardContext.attn_metadata"
      real: false
      why: The port unwraps the dict, and only the GPU runner makes a list.
    - run: after
      code: changed-type
      target: "vllm.config.pooler:PoolerConfig.pooling_type"
      real: false
      why: The assigned string CLS is one of the Literal's values.
    - run: after
      code: stale-override
      target: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
      real: true
      why: The port's prompt logprobs code calls it without sampling_metadata.
    - run: after
      code: bad-call
      target: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
      real: false
      why: The argument is always None, and with logits_as_input the bias is not read.
    - run: after
      code: bad-call
      target: "vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.forward"
      real: true
      why: The port replaces forward_oot, but the class's own forward receives router first and rejects it.
    - run: after
      code: stale-override
      target: "vllm.model_executor.models.deepseek_v2:DeepseekV2Attention.forward"
      real: true
      why: The decoder layer passes llama_4_scaling by name.
    - run: after
      code: missing-member
      target: "vllm.config.compilation:PassConfig.enable_sequence_parallelism"
      real: false
      why: The member is gone, but nothing in the port calls the method that reads it.
    - run: after
      code: bad-call
      target: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
      real: true
      why: The port mended only one of the two runners.
    - run: after
      code: bad-call
      target: "vllm.model_executor.models.idefics2_vision_model:Idefics2VisionTransformer.get_input_embeddings"
      real: true
      why: The call fails because models renamed the method, though this class is never its receiver.
    - run: after
      code: missing-member
      target: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
      real: true
      why: It became embed_input_ids, and the multimodal branch still calls the old name.
    - run: before
      code: changed-type
      target: vllm.v1.worker.block_table:BlockTable.slot_mapping
      real: true
      why: The runner slices slot_mapping on vLLM's own block table, and it is now a CpuGpuBuffer, which has no __getitem__.
    - run: before
      code: stale-override
      target: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
      real: false
      why: Only the plugin's own runners call these models, and in this release they all pass the second argument.
    - run: before
      code: bad-call
      target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._compute_cascade_attn_prefix_len"
      real: false
      why: The runner does not extend vLLM's, and its constructor asserts that the flag guarding the call is off.
    - run: after
      code: bad-call
      target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._compute_cascade_attn_prefix_len"
      real: false
      why: The runner does not extend vLLM's, and its constructor asserts that the flag guarding the call is off.
- before: 0.10.2.post2
  after: 0.10.3
  from: 0.13.0
  onto: 0.18.0
  breaks:
  - kind: member
    upstream: vllm.model_executor.layers.fused_moe.layer:FusedMoE.dp_size
    places:
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:407
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:432
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:440
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:470
    what: The properties dp_size and dp_rank are gone; moe_parallel_config has them.
  - kind: monkeypatch
    upstream: vllm.model_executor.layers.fused_moe.unquantized_fused_moe_method:UnquantizedFusedMoEMethod.forward_oot
    places:
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:488
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:491
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:494
    what: apply now hands it the chosen experts and their weights in place of the router's logits.
  - kind: type
    upstream: vllm.model_executor.layers.fused_moe.layer:FusedMoE.activation
    places:
    - vllm_rbln/model_executor/layers/quantization/mxfp4.py:406
    what: It is a member of an enum, and equals no string.
  - kind: call
    upstream: vllm.model_executor.layers.fused_moe.layer:FusedMoE.make_expert_params_mapping
    places:
    - vllm_rbln/model_executor/model_loader/weight_loader.py:201-206
    - vllm_rbln/model_executor/model_loader/weight_loader.py:313-318
    what: It requires the model first.
  - kind: member
    upstream: vllm.model_executor.layers.fused_moe.modular_kernel:FusedMoEPermuteExpertsUnpermute
    places:
    - vllm_rbln/model_executor/layers/quantization/fp8.py:798-802
    - vllm_rbln/model_executor/layers/quantization/mxfp4.py:377-381
    what: Renamed; an annotation that is evaluated reads it from the module.
  - kind: meaning
    upstream: vllm.model_executor.layers.quantization.utils.fp8_utils:create_fp8_scale_parameter
    places:
    - vllm_rbln/model_executor/layers/quantization/fp8.py:236
    - vllm_rbln/model_executor/layers/quantization/fp8.py:248
    what: It sets scale_type itself, and setting it twice fails an assertion.
  - kind: member
    upstream: vllm.model_executor.layers.pooler:Pooler.for_embed
    places:
    - vllm_rbln/model_executor/models/optimum/encoder.py:75-83
    what: The static constructors of Pooler became functions of other modules.
  - kind: meaning
    upstream: vllm.config.pooler:PoolerConfig.pooling_type
    places:
    - vllm_rbln/model_executor/models/optimum/encoder.py:71
    what: Poolers read seq_pooling_type, so a late assignment to this has no effect.
  - kind: meaning
    upstream: vllm.model_executor.models.qwen3_moe:Qwen3MoeSparseMoeBlock.experts
    places:
    - vllm_rbln/models/qwen3_moe.py:23-25
    what: It is a SharedFusedMoE, whose call gives a pair.
  - kind: meaning
    upstream: vllm.config.scheduler:SchedulerConfig.async_scheduling
    places:
    - vllm_rbln/platform.py:154
    what: It is on by default, and the plugin's schedulers do not support it.
  - kind: override
    upstream: vllm.platforms.interface:Platform.get_attn_backend_cls
    places:
    - vllm_rbln/platform.py:290-294
    what: It is passed num_heads.
  - kind: meaning
    upstream: vllm.config.cache:CacheConfig.block_size
    places:
    - vllm_rbln/utils/optimum/configuration.py:115
    what: Validation fills in a default, so None no longer means that the user gave none.
  - kind: meaning
    upstream: vllm.attention.backends.abstract:AttentionBackend.get_name
    places:
    - vllm_rbln/v1/attention/backends/flash_attention.py:944
    - vllm_rbln/v1/attention/backends/flash_attention.py:945
    what: The name must be that of a member of AttentionBackendEnum.
  - kind: call
    upstream: vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec
    places:
    - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:54-62
    what: The constructor that gets its keywords requires enable_caching.
  - kind: call
    upstream: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.get_num_blocks_to_allocate
    places:
    - vllm_rbln/v1/core/optimum_kv_cache_manager.py:132-137
    what: It requires two more counts of tokens.
  - kind: override
    upstream: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate
    places:
    - vllm_rbln/v1/kv_cache.py:48-53
    what: It is passed two more counts of tokens.
  - kind: override
    upstream: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.allocate_new_blocks
    places:
    - vllm_rbln/v1/kv_cache.py:56-58
    what: It is passed num_tokens_main_model.
  - kind: member
    upstream: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.save_new_computed_blocks
    places:
    - vllm_rbln/v1/core/optimum_kv_cache_manager.py:154-157
    what: allocate_new_computed_blocks took its place.
  - kind: requirement
    upstream: vllm.v1.core.sched.scheduler:Scheduler.skipped_waiting
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:67
    - vllm_rbln/v1/core/optimum_scheduler.py:68-77
    what: Inherited methods read this second queue, and the plugin skips the constructor.
  - kind: requirement
    upstream: vllm.v1.core.sched.scheduler:Scheduler.num_waiting_for_streaming_input
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:67
    - vllm_rbln/v1/core/optimum_scheduler.py:68-77
    what: Inherited methods read it, and the plugin skips the constructor.
  - kind: requirement
    upstream: vllm.v1.core.sched.scheduler:Scheduler.perf_metrics
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:67
    - vllm_rbln/v1/core/optimum_scheduler.py:68-77
    what: update_from_output reads it, and the plugin skips the constructor.
  - kind: requirement
    upstream: vllm.v1.core.sched.scheduler:Scheduler._pause_state
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:67
    - vllm_rbln/v1/core/optimum_scheduler.py:68-77
    what: Inherited methods read it, and the plugin skips the constructor.
  - kind: type
    upstream: vllm.v1.core.sched.scheduler:Scheduler._update_waiting_for_remote_kv
    places:
    - vllm_rbln/v1/core/rbln_scheduler.py:369
    what: It returns None, where it said whether the request is ready.
  - kind: member
    upstream: vllm.v1.core.sched.scheduler:Scheduler._update_connector_prefix_cache_stats
    places:
    - vllm_rbln/v1/core/rbln_scheduler.py:571
    what: It was folded into schedule.
  - kind: member
    upstream: vllm.v1.core.sched.output:CachedRequestData.resumed_from_preemption
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:411-414
    - vllm_rbln/v1/worker/rbln_model_runner.py:761
    what: The deprecated property is gone.
  - kind: member
    upstream: vllm.v1.worker.gpu_input_batch:InputBatch.num_tokens
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:543
    - vllm_rbln/v1/worker/optimum_model_runner.py:845
    - vllm_rbln/v1/worker/optimum_model_runner.py:1178
    - vllm_rbln/v1/worker/rbln_model_runner.py:633-635
    - vllm_rbln/v1/worker/rbln_model_runner.py:817
    - vllm_rbln/v1/worker/rbln_model_runner.py:831
    - vllm_rbln/v1/worker/rbln_model_runner.py:2170
    - vllm_rbln/v1/worker/rbln_model_runner.py:2481
    what: Only num_tokens_no_spec is left.
  - kind: call
    upstream: vllm.v1.worker.gpu_input_batch:InputBatch.__init__
    places:
    - vllm_rbln/v1/worker/rbln_model_runner.py:2252-2269
    - vllm_rbln/v1/worker/rbln_model_runner.py:3683-3700
    what: It lost num_speculative_tokens.
  - kind: call
    upstream: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
    places:
    - vllm_rbln/v1/worker/rbln_model_runner.py:3038-3044
    what: It lost req_ids and spec_decode_unsupported_reqs, which InputBatch lost too.
  - kind: call
    upstream: vllm.multimodal.utils:group_mm_kwargs_by_modality
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:494
    - vllm_rbln/v1/worker/optimum_model_runner.py:499-504
    what: It lost merge_by_field_config, and takes pairs of a modality and an item.
  - kind: type
    upstream: vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:1005-1007
    what: It takes an array where it took a list.
  - kind: meaning
    upstream: vllm.v1.outputs:LogprobsTensors
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:1478
    - vllm_rbln/v1/worker/optimum_model_runner.py:1479
    - vllm_rbln/v1/worker/optimum_model_runner.py:1480
    what: A new field may be None, and the plugin slices every field.
  - kind: member
    upstream: vllm.config.cache:CacheConfig.cpu_offload_gb
    places:
    - vllm_rbln/v1/worker/rbln_model_runner.py:223
    - vllm_rbln/v1/worker/rbln_model_runner.py:224
    - vllm_rbln/v1/worker/rbln_model_runner.py:2247-2251
    - vllm_rbln/v1/worker/rbln_model_runner.py:3678-3682
    what: It moved to the offload configuration.
  - kind: member
    upstream: vllm.model_executor.models.interfaces:SupportsEagle3.get_eagle3_aux_hidden_state_layers
    places:
    - vllm_rbln/v1/worker/rbln_model_runner.py:3246-3248
    what: Renamed to get_eagle3_default_aux_hidden_state_layers.
  - kind: override
    upstream: vllm.v1.worker.gpu_worker:Worker.profile
    places:
    - vllm_rbln/v1/worker/optimum_worker.py:230
    - vllm_rbln/v1/worker/rbln_worker.py:443
    what: The executor calls it by name with profile_prefix too. WorkerBase does not declare it.
  - kind: override
    upstream: vllm.v1.worker.worker_base:WorkerBase.initialize_cache
    places:
    - vllm_rbln/v1/worker/rbln_worker.py:150
    what: The engine calls it no more, so the numbers of blocks stay unset.
  - kind: type
    upstream: vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model
    places:
    - vllm_rbln/v1/worker/rbln_worker.py:334
    what: It must return the seconds taken, of which the executor takes the maximum.
  verdicts:
  - run: before
    code: stale-override
    target: "vllm.model_executor.layers.fused_moe.layer:UnquantizedFusedMoEMethod.forward_oot"
    real: true
    why: It is a labelled break.
  - run: before
    code: changed-type
    target: "vllm.v1.sample.sampler:Sampler.gather_logprobs"
    real: true
    why: Four fields are unpacked into three.
  - run: after
    code: changed-type
    target: "vllm.v1.sample.sampler:Sampler.gather_logprobs"
    real: true
    why: The same. The port did not mend it.
  - run: before
    code: bad-call
    target: vllm.attention.layer:_init_kv_cache_quant
    real: true
    why: The replaced constructor passes five arguments to a function of three.
  - run: before
    code: bad-call
    target: vllm.attention.selector:get_attn_backend
    real: true
    why: It lost block_size, so use_mla is given twice.
  - run: before
    code: bad-call
    target: vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply
    real: true
    why: The unquantised method takes no router_logits.
  - run: before
    code: bad-call
    target: vllm.model_executor.layers.fused_moe:FusedMoE.make_expert_params_mapping
    real: true
    why: It requires the model. The port mended only some of the calls.
  - run: after
    code: bad-call
    target: vllm.model_executor.layers.fused_moe:FusedMoE.make_expert_params_mapping
    real: true
    why: It requires the model. The port mended only some of the calls.
  - run: before
    code: bad-call
    target: vllm.multimodal.utils:group_mm_kwargs_by_modality
    real: true
    why: The keyword is gone.
  - run: before
    code: bad-call
    target: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.get_num_blocks_to_allocate
    real: true
    why: Two required arguments are missing.
  - run: before
    code: bad-call
    target: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
    real: true
    why: It is passed one argument too many.
  - run: before
    code: bad-call
    target: vllm.v1.worker.gpu_input_batch:InputBatch
    real: true
    why: The keyword is gone.
  - run: before
    code: bad-call
    target: vllm.v1.worker.utils:MultiModalBudget
    real: true
    why: It takes two arguments, and is passed three for multimodal models.
  - run: after
    code: bad-call
    target: vllm.multimodal.encoder_budget:MultiModalBudget
    real: true
    why: It takes two arguments, and is passed three for multimodal models.
  - run: before
    code: dead-monkeypatch
    target: vllm.model_executor.layers.quantization.kernels.mixed_precision:choose_mp_linear_kernel
    real: true
    why: The function is in another package now.
  - run: before
    code: missing-initialisation
    target: vllm.v1.core.sched.scheduler:Scheduler.__init__
    real: true
    why: Inherited methods read four of these attributes on every step.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.dp_rank
    real: true
    why: The property is gone.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.dp_size
    real: true
    why: The property is gone.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.pooler:Pooler.for_embed
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.pooler:Pooler.for_token_classify
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.pooler:Pooler.for_token_embed
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.save_new_computed_blocks
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.v1.core.sched.output:CachedRequestData.resumed_from_preemption
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.v1.core.sched.scheduler:Scheduler._update_connector_prefix_cache_stats
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.v1.spec_decode.eagle:EagleProposer._pad_batch_across_dp
    real: true
    why: It is gone, and the replaced propose calls it.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.rotary_embedding.base:RotaryEmbedding.__init__
    real: true
    why: FourierRotaryEmbedding passes init_cache to its base.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.rotary_embedding.base:RotaryEmbedding.__init__
    real: true
    why: FourierRotaryEmbedding passes init_cache to its base.
  - run: before
    code: stale-override
    target: vllm.platforms.interface:Platform.get_attn_backend_cls
    real: true
    why: The selector passes num_heads.
  - run: before
    code: stale-override
    target: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.allocate_new_blocks
    real: true
    why: The coordinator passes the new argument.
  - run: before
    code: stale-override
    target: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate
    real: true
    why: The coordinator passes the new arguments.
  - run: before
    code: stale-override
    target: vllm.forward_context:set_forward_context
    real: false
    why: Only upstream's runners and proposers pass these, and the plugin has its own.
  - run: after
    code: stale-override
    target: vllm.forward_context:set_forward_context
    real: false
    why: Only upstream's runners and proposers pass these, and the plugin has its own.
  - run: before
    code: stale-override
    target: vllm.v1.worker.gpu_worker:Worker.profile
    real: true
    why: The executor passes two arguments.
  - run: before
    code: changed-type
    target: vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model
    real: true
    why: The executor takes the maximum of the workers' results.
  - run: after
    code: changed-type
    target: vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model
    real: false
    why: The worker that still returns nothing runs alone, and the maximum of one None does not fail.
  - run: before
    code: changed-type
    target: vllm.model_executor.layers.fused_moe:FusedMoE.activation
    real: true
    why: The comparison with a string is always false.
  - run: before
    code: bad-call
    target: vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec
    real: true
    why: The manager requires enable_caching.
  - run: before
    code: changed-type
    target: vllm.v1.core.sched.scheduler:Scheduler._update_waiting_for_remote_kv
    real: true
    why: The plugin tests the result, which is now None.
  - run: before
    code: missing-member
    target: vllm.v1.worker.gpu_input_batch:InputBatch.num_tokens
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.config.cache:CacheConfig.cpu_offload_gb
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.v1.worker.gpu_input_batch:InputBatch.spec_decode_unsupported_reqs
    real: true
    why: It is gone.
  - run: before
    code: changed-type
    target: vllm.v1.spec_decode.eagle:EagleProposer.prepare_inputs_padded
    real: true
    why: Two names unpack three values.
  - run: before
    code: missing-name
    target: "vllm.model_executor.layers.fused_moe.modular_kernel:FusedMoEPermuteExpertsUnpermute"
    real: true
    why: It is gone, and the annotation is evaluated on import.
  - run: before
    code: missing-name
    target: "vllm.model_executor.layers.quantization.kernels.mixed_precision:choose_mp_linear_kernel"
    real: true
    why: It is gone with its module.
  - run: before
    code: missing-member
    target: "vllm.model_executor.models.interfaces:SupportsEagle3.get_eagle3_aux_hidden_state_layers"
    real: true
    why: It is a labelled break.
  - run: before
    code: bad-call
    target: "vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.forward"
    real: false
    why: The plugin deletes this method, so the call reaches its own forward_oot, which takes
      router.
  - run: after
    code: bad-call
    target: "vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.forward"
    real: false
    why: The plugin deletes this method, so the call reaches its own forward_oot, which takes
      router.
- before: 0.10.4
  after: 0.11.0
  from: 0.18.0
  onto: 0.22.0
  breaks:
  - kind: member
    upstream: vllm.envs:VLLM_NIXL_ABORT_REQUEST_TIMEOUT
    places:
    - vllm_rbln/distributed/kv_transfer/kv_connector/v1/rbln_nixl_connector.py:208-213
    - vllm_rbln/distributed/kv_transfer/kv_connector/v1/rbln_nixl_connector.py:214-216
    what: A lease in the connector's configuration took its place.
  - kind: call
    upstream: vllm.forward_context:DPMetadata
    places:
    - vllm_rbln/forward_context.py:123-127
    what: It lost its first field, so the arguments of the plugin's subclass shift.
  - kind: call
    upstream: vllm.forward_context:create_forward_context
    places:
    - vllm_rbln/forward_context.py:164-172
    what: It lost virtual_engine, so later arguments shift.
  - kind: monkeypatch
    upstream: vllm.forward_context:set_forward_context
    places:
    - vllm_rbln/forward_context.py:131-142
    - vllm_rbln/forward_context.py:220
    what: It lost virtual_engine, its third parameter.
  - kind: monkeypatch
    upstream: vllm.model_executor.layers.attention.attention:unified_attention
    places:
    - vllm_rbln/model_executor/layers/attention/attention.py:74-79
    - vllm_rbln/model_executor/layers/attention/attention.py:154
    what: It is gone; every layer takes the path with an output buffer.
  - kind: override
    upstream: vllm.v1.attention.backend:AttentionImpl.forward
    places:
    - vllm_rbln/v1/attention/backends/flash_attention.py:1355-1364
    what: The path with an output buffer is the only one, and it passes output_scale and output_block_scale.
  - kind: monkeypatch
    upstream: vllm.model_executor.layers.fused_moe.layer:FusedMoE.forward_oot
    places:
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:529
    - vllm_rbln/model_executor/layers/fused_moe/shared_fused_moe.py:62-66
    what: FusedMoE is no CustomOp any more, so nothing calls it.
  - kind: member
    upstream: vllm.model_executor.layers.fused_moe.layer:FusedMoE.maybe_all_reduce_tensor_model_parallel
    places:
    - vllm_rbln/models/qwen2_moe.py:54-56
    what: It is gone.
  - kind: member
    upstream: vllm.model_executor.layers.fused_moe.layer:FusedMoE.hidden_size
    places:
    - vllm_rbln/model_executor/layers/quantization/fp8.py:596
    - vllm_rbln/model_executor/layers/quantization/fp8.py:597
    what: It and intermediate_size_per_partition became properties that cannot be set.
  - kind: call
    upstream: vllm.model_executor.kernels.linear:init_fp8_linear_kernel
    places:
    - vllm_rbln/model_executor/layers/quantization/fp8.py:181-186
    what: It requires input_dtype and weight_shape.
  - kind: monkeypatch
    upstream: vllm.model_executor.layers.quantization.mxfp4:Mxfp4MoEMethod
    places:
    - vllm_rbln/model_executor/layers/quantization/mxfp4.py:473
    what: GPT-OSS uses a new class, GptOssMxfp4MoEMethod, which the patch does not reach.
  - kind: meaning
    upstream: vllm.config.model:ModelConfig.quantization
    places:
    - vllm_rbln/v1/worker/rbln_worker.py:232
    - vllm_rbln/v1/worker/rbln_worker.py:260
    what: For GPT-OSS it is gpt_oss_mxfp4, where it was mxfp4.
  - kind: meaning
    upstream: vllm.tasks:PoolingTask
    places:
    - vllm_rbln/model_executor/models/optimum/encoder.py:49
    what: score is no task any more.
  - kind: requirement
    upstream: vllm.platforms.interface:Platform.manual_seed_all
    places:
    - vllm_rbln/platform.py:57
    what: set_random_seed calls this new method, which only raises.
  - kind: call
    upstream: vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec
    places:
    - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:56-66
    what: It requires max_num_batched_tokens and max_model_len.
  - kind: requirement
    upstream: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.eagle_group_ids
    places:
    - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:23
    - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:28-40
    what: find_longest_cache_hit reads it, and the plugin skips the constructor.
  - kind: override
    upstream: vllm.v1.core.sched.scheduler:Scheduler.__init__
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:75-84
    what: The engine passes hash_block_size.
  - kind: requirement
    upstream: vllm.v1.core.sched.scheduler:Scheduler.enable_return_routed_experts
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:74
    - vllm_rbln/v1/core/optimum_scheduler.py:75-84
    what: Inherited methods read it, and the plugin skips the constructor.
  - kind: member
    upstream: vllm.v1.request:Request.num_cached_tokens
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:403
    - vllm_rbln/v1/core/optimum_scheduler.py:404
    - vllm_rbln/v1/core/rbln_scheduler.py:726
    - vllm_rbln/v1/core/rbln_scheduler.py:727
    what: prefill_stats took its place.
  - kind: requirement
    upstream: vllm.v1.kv_cache_interface:SlidingWindowSpec.__post_init__
    places:
    - vllm_rbln/v1/kv_cache.py:27
    - vllm_rbln/v1/kv_cache.py:28
    what: This new method fills in head_size_v, and the plugin's method of that name hides it.
  - kind: override
    upstream: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate
    places:
    - vllm_rbln/v1/kv_cache.py:48-55
    what: It is passed apply_admission_cap.
  - kind: override
    upstream: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.cache_blocks
    places:
    - vllm_rbln/v1/kv_cache.py:85
    what: The hybrid coordinator passes alignment_tokens.
  - kind: member
    upstream: vllm.v1.worker.gpu_input_batch:InputBatch._make_prompt_token_ids_tensor
    places:
    - vllm_rbln/v1/worker/optimum_input_batch.py:134
    what: _make_prompt_token_ids_cpu_tensor took its place.
  - kind: call
    upstream: vllm.v1.worker.gpu_input_batch:InputBatch.__init__
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:202-222
    - vllm_rbln/v1/worker/rbln_model_runner.py:403-427
    - vllm_rbln/v1/worker/rbln_model_runner.py:2420-2444
    - vllm_rbln/v1/worker/rbln_model_runner.py:2459-2474
    - vllm_rbln/v1/worker/rbln_model_runner.py:4194-4209
    what: num_spec_tokens took the place of is_spec_decode.
  - kind: member
    upstream: vllm.v1.worker.gpu_input_batch:InputBatch.in_progress_prompt_logprobs_cpu
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:1449
    what: It moved to each request's state.
  - kind: member
    upstream: vllm.v1.worker.ec_connector_model_runner_mixin:ECConnectorModelRunnerMixin.get_finished_ec_transfers
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:1401
    what: It is gone.
  - kind: type
    upstream: vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model
    places:
    - vllm_rbln/v1/worker/optimum_worker.py:266
    - vllm_rbln/v1/worker/rbln_worker.py:448
    what: It must return a CompilationTimes, whose fields the executor reads.
  - kind: call
    upstream: vllm.v1.worker.block_table:MultiGroupBlockTable.compute_slot_mapping
    places:
    - vllm_rbln/v1/worker/rbln_model_runner.py:1232
    - vllm_rbln/v1/worker/rbln_model_runner.py:2284
    what: It takes three other arguments, and launches a kernel.
  - kind: member
    upstream: vllm.v1.worker.block_table:MultiGroupBlockTable.commit_slot_mapping
    places:
    - vllm_rbln/v1/worker/rbln_model_runner.py:1233
    - vllm_rbln/v1/worker/rbln_model_runner.py:2285
    what: It is gone.
  - kind: member
    upstream: vllm.platforms.cpu:CpuPlatform.get_allowed_cpu_core_node_list
    places:
    - vllm_rbln/v1/worker/utils.py:245
    what: Two functions of another module took its place.
  verdicts:
  - run: before
    code: stale-override
    target: vllm.v1.attention.backend:AttentionImpl.forward
    real: true
    why: It is a labelled break.
  - run: before
    code: bad-call
    target: vllm.forward_context:create_forward_context
    real: true
    why: Its arguments shift by one.
  - run: before
    code: bad-call
    target: vllm.model_executor.kernels.linear:init_fp8_linear_kernel
    real: true
    why: Two required arguments are missing.
  - run: before
    code: bad-call
    target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.forward
    real: false
    why: The call would fail, but the plugin's constructor turns its branch off.
  - run: before
    code: bad-call
    target: vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec
    real: true
    why: Two required arguments are missing.
  - run: before
    code: bad-call
    target: vllm.v1.worker.block_table:MultiGroupBlockTable.compute_slot_mapping
    real: true
    why: It takes three arguments.
  - run: before
    code: bad-call
    target: vllm.v1.worker.gpu_input_batch:InputBatch
    real: true
    why: The keyword is gone.
  - run: before
    code: changed-type
    target: vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model
    real: true
    why: The executor reads fields of the result.
  - run: before
    code: dead-monkeypatch
    target: vllm.model_executor.layers.attention.attention:unified_attention
    real: true
    why: The function is gone.
  - run: before
    code: dead-monkeypatch
    target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.forward_oot
    real: true
    why: Nothing dispatches to it any more.
  - run: before
    code: missing-initialisation
    target: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.__init__
    real: true
    why: find_longest_cache_hit reads eagle_group_ids.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.maybe_all_reduce_tensor_model_parallel
    real: true
    why: It is gone, and is called under tensor parallelism. The port added a call.
  - run: after
    code: missing-member
    target: vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.maybe_all_reduce_tensor_model_parallel
    real: true
    why: It is gone, and is called under tensor parallelism. The port added a call.
  - run: before
    code: missing-member
    target: vllm.platforms.cpu:CpuPlatform.get_allowed_cpu_core_node_list
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.v1.worker.block_table:MultiGroupBlockTable.commit_slot_mapping
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.v1.worker.ec_connector_model_runner_mixin:ECConnectorModelRunnerMixin.get_finished_ec_transfers
    real: true
    why: It is gone.
  - run: before
    code: missing-member
    target: vllm.v1.worker.gpu_input_batch:InputBatch._make_prompt_token_ids_tensor
    real: true
    why: It is gone.
  - run: before
    code: stale-override
    target: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.cache_blocks
    real: true
    why: The hybrid coordinator passes alignment_tokens.
  - run: before
    code: stale-override
    target: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate
    real: true
    why: The coordinator passes apply_admission_cap.
  - run: before
    code: missing-initialisation
    target: vllm.v1.core.sched.scheduler:Scheduler.__init__
    real: true
    why: _update_after_schedule reads enable_return_routed_experts on every step.
  - run: before
    code: stale-override
    target: vllm.v1.core.sched.scheduler:Scheduler.__init__
    real: true
    why: The engine passes hash_block_size.
  - run: before
    code: missing-initialisation
    target: vllm.v1.kv_cache_interface:SlidingWindowSpec.__post_init__
    real: true
    why: head_size_v stays None, and the page size adds it.
  - run: before
    code: bad-call
    target: vllm.forward_context:DPMetadata
    real: true
    why: Its arguments shift by one.
  - run: before
    code: missing-member
    target: vllm.v1.request:Request.num_cached_tokens
    real: true
    why: It is gone, and is read before it is set.
  - run: before
    code: missing-member
    target: vllm.v1.spec_decode.eagle:SpecDecodeBaseProposer.runner
    real: true
    why: The base no longer keeps it, and the plugin does not set it.
  - run: before
    code: missing-member
    target: vllm.v1.worker.gpu_input_batch:InputBatch.in_progress_prompt_logprobs_cpu
    real: true
    why: It is gone. The port mended one runner of two.
  - run: after
    code: missing-member
    target: vllm.v1.worker.gpu_input_batch:InputBatch.in_progress_prompt_logprobs_cpu
    real: true
    why: It is gone. The port mended one runner of two.
  - run: before
    code: missing-name
    target: "vllm.envs:VLLM_NIXL_ABORT_REQUEST_TIMEOUT"
    real: true
    why: It is gone, and the connector reads it.
  - run: after
    code: missing-name
    target: "torch:ops.vllm.unified_mla_attention"
    real: false
    why: On this platform attention is called directly, never as an operator.
- before: 0.11.1
  after: 0.11.2
  from: 0.22.0
  onto: 0.24.0
  breaks:
  - kind: type
    upstream: vllm.model_executor.layers.fused_moe.layer:FusedMoE
    places:
    - vllm_rbln/model_executor/layers/fused_moe/layer.py:208
    - vllm_rbln/model_executor/layers/quantization/fp8.py:344
    - vllm_rbln/patches/oot.py:88
    what: The class became a function that builds a MoERunner.
  - kind: requirement
    upstream: vllm.v1.core.block_pool:BlockPool.cached_block_hashes_by_block
    places:
    - vllm_rbln/v1/core/optimum_block_pool.py:50
    - vllm_rbln/v1/core/optimum_block_pool.py:51-59
    what: Inherited methods read it, and the plugin skips the constructor.
  - kind: requirement
    upstream: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.retention_interval
    places:
    - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:23
    - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:28-41
    what: cache_blocks reads it, and the plugin skips the constructor.
  - kind: call
    upstream: vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec
    places:
    - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:62-74
    what: The constructor that gets its keywords requires scheduler_block_size.
  - kind: call
    upstream: vllm.v1.core.kv_cache_manager:KVCacheManager.__init__
    places:
    - vllm_rbln/v1/core/rbln_scheduler.py:82-94
    - vllm_rbln/v1/core/rbln_kv_cache_manager.py:331-337
    what: It requires scheduler_block_size.
  - kind: requirement
    upstream: vllm.v1.core.sched.scheduler:Scheduler.num_sampled_tokens_per_step
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:74
    - vllm_rbln/v1/core/optimum_scheduler.py:75-85
    what: update_from_output reads it, and the plugin skips the constructor.
  - kind: requirement
    upstream: vllm.v1.core.sched.scheduler:Scheduler.defer_block_free
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:74
    - vllm_rbln/v1/core/optimum_scheduler.py:75-85
    what: Inherited methods read it, and the plugin skips the constructor.
  - kind: requirement
    upstream: vllm.v1.core.sched.scheduler:Scheduler._inflight_prefills
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:74
    - vllm_rbln/v1/core/optimum_scheduler.py:75-85
    what: _update_after_schedule reads it, and the plugin skips the constructor.
  - kind: override
    upstream: vllm.v1.core.sched.scheduler:Scheduler.schedule
    places:
    - vllm_rbln/v1/core/optimum_scheduler.py:266
    - vllm_rbln/v1/core/rbln_scheduler.py:150
    what: The engine passes throttle_prefills.
  - kind: member
    upstream: vllm.v1.core.kv_cache_utils:KVCacheBlock.block_hash
    places:
    - vllm_rbln/v1/core/rbln_kv_cache_manager.py:746
    what: The property lost its setter to set_block_hash.
  - kind: override
    upstream: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.find_longest_cache_hit
    places:
    - vllm_rbln/v1/kv_cache.py:107-118
    what: use_eagle, which is passed by keyword, became drop_eagle_block.
  - kind: override
    upstream: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.cache_blocks
    places:
    - vllm_rbln/v1/kv_cache.py:121-123
    what: It is passed retention_interval in place of alignment_tokens.
  - kind: member
    upstream: vllm.v1.core.single_type_kv_cache_manager:spec_manager_map
    places:
    - vllm_rbln/v1/kv_cache.py:133-137
    what: A registry of specs took its place.
  - kind: call
    upstream: vllm.v1.worker.gpu_input_batch:InputBatch.__init__
    places:
    - vllm_rbln/v1/worker/optimum_model_runner.py:212-232
    - vllm_rbln/v1/worker/rbln_model_runner.py:336-356
    - vllm_rbln/v1/worker/rbln_model_runner.py:2286-2300
    what: It lost pin_memory.
  - kind: call
    upstream: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
    places:
    - vllm_rbln/v1/worker/rbln_model_runner.py:1622-1626
    what: It requires num_speculative_tokens first.
  - kind: call
    upstream: vllm.v1.spec_decode.suffix_decoding:SuffixDecodingProposer.propose
    places:
    - vllm_rbln/v1/worker/rbln_model_runner.py:1630
    what: It requires num_speculative_tokens first.
  - kind: meaning
    upstream: vllm.v1.worker.gpu_worker:Worker.get_kv_connector_handshake_metadata
    places:
    - vllm_rbln/v1/worker/rbln_worker.py:367
    - vllm_rbln/v1/worker/rbln_worker.py:380
    what: The keys of its result are pairs of ranks.
  - kind: meaning
    upstream: vllm.v1.engine.utils:set_device_control_env_var
    places:
    - vllm_rbln/v1/worker/rbln_worker.py:123
    what: The variable that lists the devices is no longer narrowed for each data-parallel rank.
  - kind: meaning
    upstream: vllm.model_executor.models.minimax_m2:MiniMaxM2Attention.forward
    places:
    - vllm_rbln/patches/minimax_m2.py:35-37
    what: It normalises through forward_qkv, which cannot take the plugin's three-dimensional states.
  verdicts:
  - run: before
    code: bad-call
    target: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
    real: true
    why: It requires another argument first.
  - run: before
    code: bad-call
    target: vllm.v1.worker.gpu_input_batch:InputBatch
    real: true
    why: The keyword is gone.
  - run: before
    code: changed-type
    target: vllm.model_executor.layers.fused_moe:FusedMoE
    real: true
    why: A class inherits from what is now a function.
  - run: before
    code: missing-initialisation
    target: vllm.v1.core.block_pool:BlockPool.__init__
    real: true
    why: Evicting a block reads the new attribute.
  - run: before
    code: missing-initialisation
    target: vllm.v1.core.sched.scheduler:Scheduler.__init__
    real: true
    why: update_from_output reads defer_block_free.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.fused_moe:FusedMoE.make_expert_params_mapping
    real: true
    why: FusedMoE is a function.
  - run: before
    code: stale-override
    target: vllm.v1.core.sched.scheduler:Scheduler.schedule
    real: true
    why: The engine passes throttle_prefills.
  - run: before
    code: stale-override
    target: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.cache_blocks
    real: true
    why: The coordinator passes retention_interval.
  - run: before
    code: missing-initialisation
    target: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.__init__
    real: true
    why: cache_blocks reads retention_interval.
  - run: before
    code: stale-override
    target: vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.find_longest_cache_hit
    real: true
    why: The coordinator passes drop_eagle_block by name.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.quantization.base_config:QuantizationConfig.get_cache_scale
    real: true
    why: It is gone, and the loader calls it for quantised models.
  - run: before
    code: bad-call
    target: vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec
    real: true
    why: The manager requires scheduler_block_size.
  - run: before
    code: changed-type
    target: vllm.v1.core.kv_cache_utils:KVCacheBlock.block_hash
    real: true
    why: The property has no setter.
  - run: before
    code: bad-call
    target: vllm.v1.core.kv_cache_manager:KVCacheManager
    real: true
    why: It requires scheduler_block_size.
  - run: before
    code: bad-call
    target: vllm.v1.spec_decode.suffix_decoding:SuffixDecodingProposer.propose
    real: true
    why: It requires another argument first.
  - run: before
    code: missing-name
    target: "vllm.v1.core.single_type_kv_cache_manager:spec_manager_map"
    real: true
    why: It is gone, and is updated on import.
- before: "0.11.2.post1"
  after: "0.12.0"
  from: "0.24.0"
  onto: "0.30.0"
  within:
    - vllm_rbln/forward_context.py
    - vllm_rbln/model_executor/layers
    - vllm_rbln/patches
    - vllm_rbln/v1/core
    - vllm_rbln/v1/kv_cache.py
    - vllm_rbln/v1/sample
    - vllm_rbln/v1/spec_decode
    - vllm_rbln/v1/worker
  breaks:
    - kind: member
      upstream: "vllm.model_executor.layers.attention.mla_attention:MLAAttention.calculate_kv_scales"
      places:
        - vllm_rbln/patches/mla.py:89
      what: It is gone.
    - kind: type
      upstream: "vllm.model_executor.layers.attention.mla_attention:MLAAttention.W_UV"
      places:
        - vllm_rbln/patches/mla.py:151
        - vllm_rbln/patches/mla.py:153
      what: It and W_UK_T are now parameters, to which a plain tensor cannot be assigned.
    - kind: member
      upstream: "vllm.model_executor.models.utils:AutoWeightsLoader.skip_prefixes"
      places:
        - vllm_rbln/patches/models_utils.py:75
        - vllm_rbln/patches/models_utils.py:145
        - vllm_rbln/patches/models_utils.py:146
        - vllm_rbln/patches/models_utils.py:156
      what: It is gone.
    - kind: meaning
      upstream: "vllm.model_executor.models.deepseek_v2:DeepseekV2DecoderLayer"
      places:
        - vllm_rbln/patches/deepseek_v2.py:60-73
      what: It may now scatter along the first dimension, which is wrong for the plugin's 3-D hidden states.
    - kind: requirement
      upstream: "vllm.v1.core.block_pool:BlockPool._reuse_watchers"
      places:
        - vllm_rbln/v1/core/optimum_block_pool.py:50
        - vllm_rbln/v1/core/optimum_block_pool.py:51-101
      what: get_new_blocks reads it, and the constructor does not call the base's.
    - kind: member
      upstream: "vllm.envs:VLLM_PREFIX_CACHE_RETENTION_INTERVAL"
      places:
        - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:48-51
      what: It is gone.
    - kind: requirement
      upstream: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.num_reprefillable_tokens"
      places:
        - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:24
        - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:29-101
      what: cache_blocks reads it, and the constructor does not call the base's.
    - kind: call
      upstream: "vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec"
      places:
        - vllm_rbln/v1/core/optimum_kv_cache_coordinator.py:70-83
      what: max_num_batched_tokens became max_in_flight_tokens.
    - kind: requirement
      upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.enable_kv_cache_events"
      places:
        - vllm_rbln/v1/core/optimum_kv_cache_manager.py:30
        - vllm_rbln/v1/core/optimum_kv_cache_manager.py:31-135
      what: get_computed_blocks reads it, and the constructor does not call the base's.
    - kind: call
      upstream: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.get_num_blocks_to_allocate"
      places:
        - vllm_rbln/v1/core/optimum_kv_cache_manager.py:278-285
      what: It requires num_local_computed_tokens.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.grammar_compile_error_reqs"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:75
        - vllm_rbln/v1/core/optimum_scheduler.py:76-289
      what: update_from_output reads it, and the constructor does not call the base's.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.spec_decode_metrics_level"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:75
        - vllm_rbln/v1/core/optimum_scheduler.py:76-289
      what: add_request reads it, and the constructor does not call the base's.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.is_mm_encoder_only"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:75
        - vllm_rbln/v1/core/optimum_scheduler.py:76-289
      what: update_from_output reads it, and the constructor does not call the base's.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.return_sampling_mask"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:75
        - vllm_rbln/v1/core/optimum_scheduler.py:76-289
      what: update_from_output reads it, and the constructor does not call the base's.
    - kind: type
      upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:421-423
        - vllm_rbln/v1/core/rbln_scheduler.py:545-547
      what: It returns three values, not two.
    - kind: meaning
      upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.record_prefix_cache_stats"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:421-423
        - vllm_rbln/v1/core/rbln_scheduler.py:545-547
      what: The lookup no longer counts cache hits, so the scheduler must call this new method.
    - kind: override
      upstream: "vllm.v1.core.sched.scheduler:Scheduler._preempt_request"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:690-694
        - vllm_rbln/v1/core/rbln_scheduler.py:1056-1058
      what: reset_prefix_cache now passes drop_stale_output.
    - kind: meaning
      upstream: "vllm.v1.core.sched.output:SchedulerOutput.has_sync_kv_loads"
      places:
        - vllm_rbln/v1/core/rbln_scheduler.py:1003-1019
      what: Unless the scheduler sets this new field, loads start only after the forward pass that needs them.
    - kind: override
      upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate"
      places:
        - vllm_rbln/v1/kv_cache.py:48-56
      what: It is now passed num_local_computed_tokens.
    - kind: type
      upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.find_longest_cache_hit"
      places:
        - vllm_rbln/v1/kv_cache.py:105-118
      what: It must return the blocks and the length of the hit.
    - kind: override
      upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.cache_blocks"
      places:
        - vllm_rbln/v1/kv_cache.py:120-122
      what: It is now passed replay_boundaries.
    - kind: override
      upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.remove_skipped_blocks"
      places:
        - vllm_rbln/v1/kv_cache.py:125-127
      what: It is now passed num_prompt_tokens.
    - kind: call
      upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.__init__"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:359-372
        - vllm_rbln/v1/worker/optimum_model_runner.py:242-255
      what: It requires max_num_blocks_per_req, which may not be None.
    - kind: member
      upstream: "vllm.v1.kv_cache_interface:KVCacheTensor.shared_by"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:2435
        - vllm_rbln/v1/worker/rbln_model_runner.py:2478
        - vllm_rbln/v1/worker/rbln_worker.py:981-983
      what: layers took its place.
    - kind: meaning
      upstream: "vllm.v1.kv_cache_interface:KVCacheTensor.size"
      places:
        - vllm_rbln/v1/worker/rbln_model_runner.py:2434
        - vllm_rbln/v1/worker/rbln_model_runner.py:2808
        - vllm_rbln/v1/worker/rbln_worker.py:1001
        - vllm_rbln/v1/worker/utils.py:181-192
      what: It is the size of one allocation for all layers, within which strides and an offset place each.
    - kind: meaning
      upstream: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:260
        - vllm_rbln/v1/worker/optimum_model_runner.py:1270-1272
      what: It now calls numpy() on seq_lens_cpu, for which the plugin passes an array.
    - kind: requirement
      upstream: "vllm.v1.worker.worker_base:WorkerBase.get_supported_kv_cache_layouts"
      places:
        - vllm_rbln/v1/worker/optimum_worker.py:48
      what: The engine calls it, and the base method asks attention backends that this worker does not use.
  verdicts:
    - run: after
      code: changed-type
      target: "vllm.v1.sample.sampler:Sampler.gather_logprobs"
      real: true
      why: The runner unpacks four of what are now five fields, for the logprobs of a prompt.
    - run: before
      code: changed-type
      target: "vllm.v1.sample.sampler:Sampler.gather_logprobs"
      real: true
      why: The runner unpacks four of what are now five fields, for the logprobs of a prompt.
    - run: before
      code: stale-override
      target: "vllm.model_executor.layers.vocab_parallel_embedding:VocabParallelEmbedding.__init__"
      real: false
      why: Only vLLM's CUDA models pass disable_tp to the embedding, and the plugin's head does not.
    - run: before
      code: missing-member
      target: "vllm.model_executor.layers.attention.mla_attention:MLAAttention.calculate_kv_scales"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-name
      target: "torch:ops.vllm.maybe_calc_kv_scales"
      real: true
      why: The operator is gone, with the flag that guards the call.
    - run: before
      code: missing-member
      target: "vllm.model_executor.models.utils:AutoWeightsLoader.skip_prefixes"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-initialisation
      target: "vllm.v1.core.block_pool:BlockPool.__init__"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-name
      target: "vllm.envs:VLLM_PREFIX_CACHE_RETENTION_INTERVAL"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.core.single_type_kv_cache_manager:get_manager_for_kv_cache_spec"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.get_num_blocks_to_allocate"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-initialisation
      target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.v1.core.sched.scheduler:Scheduler._free_request"
      real: false
      why: The override returns what the base returns, so only its annotation is stale.
    - run: before
      code: stale-override
      target: "vllm.v1.core.sched.scheduler:Scheduler._preempt_request"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate"
      real: true
      why: It is a labelled break.
    - run: before
      code: changed-type
      target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.find_longest_cache_hit"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.cache_blocks"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.remove_skipped_blocks"
      real: true
      why: It is a labelled break.
    - run: before
      code: bad-call
      target: "vllm.v1.worker.gpu_input_batch:InputBatch"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.v1.kv_cache_interface:KVCacheTensor.shared_by"
      real: true
      why: It is a labelled break.
    - run: after
      code: stale-override
      target: "vllm.model_executor.layers.vocab_parallel_embedding:VocabParallelEmbedding.__init__"
      real: false
      why: Only vLLM's CUDA models pass disable_tp to the embedding, and the plugin's head does not.
    - run: after
      code: changed-type
      target: "vllm.v1.core.sched.scheduler:Scheduler._free_request"
      real: false
      why: The override returns what the base returns, so only its annotation is stale.
    - run: before
      code: stale-override
      target: "vllm.model_executor.models.deepseek_v2:DeepseekV2MoE.forward"
      real: true
      why: With expert, tensor and data parallelism together the decoder layer passes already_sequence_parallel, which the replacement does not take.
    - run: before
      code: stale-override
      target: "vllm.model_executor.layers.attention.mla_attention:MLAAttention.forward"
      real: false
      why: The plugin replaces the wrapper that passes q_dcp_replicated with its own, and the other callers are models for CUDA or ROCm.
    - run: after
      code: stale-override
      target: "vllm.model_executor.models.deepseek_v2:DeepseekV2MoE.forward"
      real: false
      why: The port turns off the decoder layer's sequence parallelism, so the branch that passes the argument never runs.
    - run: after
      code: stale-override
      target: "vllm.model_executor.layers.attention.mla_attention:MLAAttention.forward"
      real: false
      why: The plugin replaces the wrapper that passes q_dcp_replicated with its own, and the other callers are models for CUDA or ROCm.
- before: "0.12.0"
  after: "0.12.1a8"
  from: "0.30.0"
  onto: "0.31.0"
  within:
    - vllm_rbln/config.py
    - vllm_rbln/logger.py
    - vllm_rbln/model_executor
    - vllm_rbln/patches
    - vllm_rbln/platform
    - vllm_rbln/v1/attention/backends
    - vllm_rbln/v1/core
    - vllm_rbln/v1/kv_cache.py
    - vllm_rbln/v1/sample
    - vllm_rbln/v1/spec_decode
    - vllm_rbln/v1/worker
  breaks:
    - kind: member
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.skipped_waiting"
      places:
        - vllm_rbln/v1/core/rbln_scheduler.py:472
        - vllm_rbln/v1/core/rbln_scheduler.py:907
      what: It gave way to kv_holding_waiting and deferred_waiting.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.kv_holding_waiting"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:83
        - vllm_rbln/v1/core/optimum_scheduler.py:199
        - vllm_rbln/v1/core/optimum_scheduler.py:370
        - vllm_rbln/v1/core/optimum_scheduler.py:514
      what: Inherited methods use it and deferred_waiting in place of skipped_waiting, and the constructor does not call the base's.
    - kind: member
      upstream: "vllm.v1.core.sched.scheduler:Scheduler._select_waiting_queue_for_scheduling"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:373
        - vllm_rbln/v1/core/rbln_scheduler.py:476
      what: It is gone.
    - kind: member
      upstream: "vllm.v1.core.sched.scheduler:Scheduler._try_promote_blocked_waiting_request"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:385
        - vllm_rbln/v1/core/rbln_scheduler.py:495
      what: It gave way to _handle_blocked_waiting_request.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.encoder_cache_mismatch_reqs"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:83
        - vllm_rbln/v1/core/optimum_scheduler.py:102
      what: update_from_output reads it, and the constructor does not call the base's.
    - kind: requirement
      upstream: "vllm.v1.core.sched.scheduler:Scheduler.aux_output_connector"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:83
        - vllm_rbln/v1/core/optimum_scheduler.py:267
      what: Inherited methods read it in place of enable_return_routed_experts, and the constructor does not call the base's.
    - kind: member
      upstream: "vllm.config.model:ModelConfig.enable_return_routed_experts"
      places:
        - vllm_rbln/v1/core/optimum_scheduler.py:264
      what: It moved to aux_output_config.
    - kind: member
      upstream: "vllm.multimodal.registry:MultiModalRegistry.supports_multimodal_inputs"
      places:
        - vllm_rbln/v1/worker/optimum_model_runner.py:182-184
      what: It is now a property of the model config.
    - kind: override
      upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate"
      places:
        - vllm_rbln/v1/kv_cache.py:48-57
      what: The coordinator now passes prefill_end.
    - kind: monkeypatch
      upstream: "vllm.config.speculative:SpeculativeConfig.create_draft_parallel_config"
      places:
        - vllm_rbln/patches/speculative_config.py:33-46
      what: Its caller now passes draft_model_config, which the replacement does not take.
    - kind: meaning
      upstream: "vllm.v1.core.kv_cache_utils:generate_block_hash_extra_keys"
      places:
        - vllm_rbln/v1/core/rbln_kv_cache_manager.py:139
        - vllm_rbln/v1/core/rbln_kv_cache_manager.py:830
      what: Its keys now carry tags, which must be stripped before they go into a KV event.
    - kind: meaning
      upstream: "vllm.logging_utils.formatter:NewLineFormatter.__init__"
      places:
        - vllm_rbln/logger.py:29
        - vllm_rbln/logger.py:34
        - vllm_rbln/logger.py:75
      what: It takes the level from a new log_level argument and not from the environment, so debug logs lose their relative paths.
  verdicts:
    - run: before
      code: stale-override
      target: "vllm.config:SpeculativeConfig.create_draft_parallel_config"
      real: true
      why: It is a labelled break.
    - run: before
      code: stale-override
      target: "vllm.v1.attention.backend:AttentionBackend.get_supported_kernel_block_sizes"
      real: false
      why: Only sliding-window Attention layers and composite backends pass kv_cache_spec, and the indexer's backend serves neither.
    - run: before
      code: missing-initialisation
      target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.config.model:ModelConfig.enable_return_routed_experts"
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
      code: stale-override
      target: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.get_num_blocks_to_allocate"
      real: true
      why: It is a labelled break.
    - run: before
      code: missing-member
      target: "vllm.multimodal.registry:MultiModalRegistry.supports_multimodal_inputs"
      real: true
      why: It is a labelled break.
    - run: after
      code: missing-initialisation
      target: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
      real: false
      why: It is read only in the schedule method, which the plugin overrides, and after a remote KV load, which needs a connector that this scheduler never has.
