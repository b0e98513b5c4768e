# Model-labelled from the plugin's diffs and vLLM's source. Broken imports are not listed.
project: vllm-rbln
package: vllm_rbln
upgrades:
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
  - run: after
    code: bad-call
    target: vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply
    real: false
    why: Every method that the call reaches is the plugin's own, and takes router_logits.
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
    target: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.allocate_new_blocks
    real: false
    why: The 0 does land on another parameter, but only Mamba's manager reads that, and the plugin
      has none.
  - run: after
    code: bad-call
    target: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.allocate_new_blocks
    real: false
    why: The 0 does land on another parameter, but only Mamba's manager reads that, and the plugin
      has none.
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
    code: changed-type
    target: vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.__init__
    real: false
    why: The two parameters are unrelated, and every model passes keywords.
  - run: after
    code: changed-type
    target: vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.__init__
    real: false
    why: The two parameters are unrelated, and every model passes keywords.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.__init__
    real: false
    why: Every model passes keywords, which the replacement hands on.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.shared_fused_moe:SharedFusedMoE.__init__
    real: false
    why: Every model passes keywords, which the replacement hands on.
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
  - run: after
    code: missing-initialisation
    target: vllm.v1.core.sched.scheduler:Scheduler.__init__
    real: false
    why: What is left is read only for routed experts, which is off.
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
    target: vllm.attention.layer:Attention.__init__
    real: true
    why: A model passes use_alibi_sqrt, which the replacement hands to an implementation that lacks
      it.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply
    real: false
    why: The plugin replaces the layer's forward, so only its own call reaches the method.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply
    real: false
    why: The plugin replaces the layer's forward, so only its own call reaches the method.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.layer:UnquantizedFusedMoEMethod.apply
    real: false
    why: The plugin replaces the layer's forward, so only its own call reaches the method.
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
    target: vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots
    real: false
    why: Upstream's only calls are in Scheduler.schedule, which both of the plugin's schedulers replace.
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
    target: vllm.v1.spec_decode.eagle:EagleProposer.propose
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
  - run: before
    code: stale-override
    target: vllm.v1.spec_decode.medusa:MedusaProposer.propose
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
  - run: after
    code: stale-override
    target: vllm.v1.spec_decode.medusa:MedusaProposer.propose
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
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
    target: vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply
    real: false
    why: It could not take upstream's calls before either; the plugin's own forward calls it.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply
    real: false
    why: It could not take upstream's calls before either; the plugin's own forward calls it.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.layer:UnquantizedFusedMoEMethod.apply
    real: false
    why: It could not take upstream's calls before either; the plugin's own forward calls it.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.layer:UnquantizedFusedMoEMethod.apply
    real: false
    why: It could not take upstream's calls before either; the plugin's own forward calls it.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.forward
    real: false
    why: It takes a router in place of logits, so only the models that the plugin patches call it.
  - run: before
    code: stale-override
    target: vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots
    real: false
    why: Upstream's only calls are in Scheduler.schedule, which both of the plugin's schedulers replace.
  - run: after
    code: stale-override
    target: vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots
    real: false
    why: Upstream's only calls are in Scheduler.schedule, which both of the plugin's schedulers replace.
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
    code: stale-override
    target: vllm.v1.spec_decode.eagle:SpecDecodeBaseProposer.prepare_next_token_ids_padded
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
  - run: after
    code: stale-override
    target: vllm.v1.spec_decode.eagle:SpecDecodeBaseProposer.prepare_next_token_ids_padded
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
  - run: before
    code: stale-override
    target: vllm.v1.worker.worker_base:WorkerBase.load_model
    real: false
    why: Only the GPU worker's elastic scaling passes load_dummy_weights.
  - run: after
    code: stale-override
    target: vllm.v1.worker.worker_base:WorkerBase.load_model
    real: false
    why: Only the GPU worker's elastic scaling passes load_dummy_weights.
  - run: before
    code: missing-initialisation
    target: vllm.v1.core.kv_cache_manager:KVCacheManager.__init__
    real: false
    why: take_events reads it for each event, and the plugin's pool emits none.
  - run: after
    code: missing-initialisation
    target: vllm.v1.core.kv_cache_manager:KVCacheManager.__init__
    real: false
    why: take_events reads it for each event, and the plugin's pool emits none.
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
  - run: before
    code: missing-name
    target: "vllm.model_executor.layers.quantization.fp8:rocm_aiter_ops"
    real: false
    why: The plugin sets the flag that guards it to False.
  - run: after
    code: missing-name
    target: "vllm.model_executor.layers.quantization.fp8:rocm_aiter_ops"
    real: false
    why: The plugin sets the flag that guards it to False.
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
  - run: after
    code: bad-call
    target: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
    real: false
    why: The receiver is asserted to be another proposer, whose method the call fits.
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
  - run: after
    code: missing-initialisation
    target: vllm.v1.core.sched.scheduler:Scheduler.__init__
    real: false
    why: What is left is read only under defer_block_free, which the plugin sets to False.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.fused_moe:FusedMoE.make_expert_params_mapping
    real: true
    why: FusedMoE is a function.
  - run: before
    code: stale-override
    target: vllm.v1.attention.backend:MLAAttentionImpl.forward_mha
    real: false
    why: The override only raises, and is never meant to run.
  - run: after
    code: stale-override
    target: vllm.v1.attention.backend:MLAAttentionImpl.forward_mha
    real: false
    why: The override only raises, and is never meant to run.
  - run: before
    code: stale-override
    target: vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots
    real: false
    why: Upstream's only calls are in Scheduler.schedule, which both of the plugin's schedulers replace.
  - run: after
    code: stale-override
    target: vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots
    real: false
    why: Upstream's only calls are in Scheduler.schedule, which both of the plugin's schedulers replace.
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
    code: stale-override
    target: vllm.v1.spec_decode.llm_base_proposer:SpecDecodeBaseProposer.propose
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
  - run: after
    code: stale-override
    target: vllm.v1.spec_decode.llm_base_proposer:SpecDecodeBaseProposer.propose
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
  - run: before
    code: stale-override
    target: vllm.v1.spec_decode.medusa:MedusaProposer.propose
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
  - run: after
    code: stale-override
    target: vllm.v1.spec_decode.medusa:MedusaProposer.propose
    real: false
    why: Upstream calls it only from the GPU's model runner, which the plugin does not use.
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
