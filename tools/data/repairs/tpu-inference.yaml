# Model-labelled, from the diffs of the plugin's releases and before any tool was run on them.
# Each release of vllm-tpu is the snapshot of vLLM that pins the plugin's release of its number.
# From 0.22.1 to 0.23.0 the maintainers repaired nothing that vLLM broke between the two.
project: tpu-inference
package: tpu_inference
upstream: vllm-tpu
upgrades:
- before: "0.19.0"
  after: "0.20.0"
  from: "0.19.0"
  onto: "0.20.0"
  breaks:
  - kind: import
    upstream: vllm.model_executor.layers.fused_moe:SharedFusedMoE
    places:
    - tpu_inference/layers/vllm/custom_ops/fused_moe.py:16
    what: The class is gone.
  - kind: override
    upstream: vllm.v1.core.sched.scheduler:Scheduler.__init__
    places:
    - tpu_inference/core/sched/dp_scheduler.py:334-343
    what: The engine passes hash_block_size to the configured scheduler class, which here derives
      from the interface alone.
  - kind: override
    upstream: vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply_monolithic
    places:
    - tpu_inference/layers/vllm/quantization/awq.py:482-487
    - tpu_inference/layers/vllm/quantization/compressed_tensors/compressed_tensors_moe/compressed_tensors_moe_w8a8_fp8.py:147-153
    - tpu_inference/layers/vllm/quantization/fp8.py:282-288
    - tpu_inference/layers/vllm/quantization/mxfp4.py:202-208
    - tpu_inference/layers/vllm/quantization/unquantized.py:370-376
    what: It gained input_ids, which the runner passes.
  - kind: override
    upstream: vllm.model_executor.layers.mla:MultiHeadLatentAttentionWrapper.__init__
    places:
    - tpu_inference/layers/vllm/custom_ops/mla_attention.py:156-170
    what: It gained skip_topk, which a model passes and the registered replacement receives.
  verdicts:
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply_monolithic
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.forward
    real: true
    why: A model passes input_ids to the layer that this class replaces.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.unquantized_fused_moe_method:UnquantizedFusedMoEMethod.apply_monolithic
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.quantization.compressed_tensors.compressed_tensors_moe.compressed_tensors_moe_w8a8_fp8:CompressedTensorsW8A8Fp8MoEMethod.apply_monolithic
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod.apply_monolithic
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.quantization.mxfp4:GptOssMxfp4MoEMethod.apply_monolithic
    real: true
    why: It is a labelled break.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.layer:FusedMoE.forward
    real: true
    why: A model passes input_ids to the layer that this class replaces.
  - run: before
    code: stale-override
    target: vllm.v1.core.sched.interface:SchedulerInterface.__init__
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.mla:MultiHeadLatentAttentionWrapper.__init__
    real: true
    why: It is a labelled break.
- before: "0.20.0"
  after: "0.21.0"
  from: "0.20.0"
  onto: "0.21.0"
  breaks:
  - kind: import
    upstream: vllm.model_executor.layers.fused_moe.routed_experts_capturer:RoutedExpertsReader
    places:
    - tpu_inference/core/sched/utils.py:18-19
    what: The class is gone.
  - kind: monkeypatch
    upstream: vllm.v1.core.sched.scheduler:Scheduler._get_routed_experts
    places:
    - tpu_inference/core/sched/utils.py:66
    - tpu_inference/core/sched/utils.py:75
    what: The method is gone; the plugin reads it and wraps it.
  - kind: override
    upstream: vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.__init__
    places:
    - tpu_inference/distributed/tpu_connector.py:135
    what: kv_cache_config is required, and the factory refuses a connector that does not take
      it.
  - kind: meaning
    upstream: vllm.model_executor.layers.attention.mla_attention:MLAAttention.__init__
    places:
    - tpu_inference/layers/vllm/custom_ops/mla_attention.py:59-62
    what: The constructor now chooses and builds a prefill backend, and none fits this hardware.
  verdicts:
  - run: before
    code: dead-monkeypatch
    target: vllm.v1.core.sched.scheduler:Scheduler._get_routed_experts
    real: true
    why: It is a labelled break.
  - run: before
    code: missing-member
    target: vllm.v1.core.sched.scheduler:Scheduler._get_routed_experts
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.__init__
    real: true
    why: It is a labelled break.
- before: "0.21.0"
  after: "0.22.1"
  from: "0.21.0"
  onto: "0.22.0"
  breaks:
  - kind: import
    upstream: vllm.model_executor.layers.mamba.gdn_linear_attn
    places:
    - tpu_inference/layers/vllm/custom_ops/gdn_attention_op.py:23-24
    what: The module moved, and its class was renamed.
  - kind: member
    upstream: vllm.v1.outputs:ModelRunnerOutput.routed_experts_dict
    places:
    - tpu_inference/runner/tpu_runner.py:1320
    what: The field gave way to routed_experts, so nothing reads what the plugin writes. It was
      mended a release later.
  - kind: meaning
    upstream: vllm.lora.punica_wrapper.utils:convert_mapping
    places:
    - tpu_inference/lora/torch_punica_tpu.py:249-262
    what: It now pins host memory, which this hardware cannot.
- before: "0.23.0"
  after: "0.24.0"
  from: "0.23.0"
  onto: "0.24.0"
  breaks:
  - kind: import
    upstream: vllm.model_executor.layers.quantization.awq
    places:
    - tpu_inference/layers/vllm/quantization/awq.py:32-33
    what: The module and its classes became auto_awq and AutoAWQ*.
  - kind: override
    upstream: vllm.v1.core.sched.interface:SchedulerInterface.schedule
    places:
    - tpu_inference/core/sched/dp_scheduler.py:788
    what: It gained throttle_prefills, which the engine passes.
  - kind: member
    upstream: vllm.v1.executor.ray_utils:RayWorkerWrapper.get_node_and_gpu_ids
    places:
    - tpu_inference/executors/ray_distributed_executor.py:334-336
    what: It was renamed. The plugin calls it through a Ray handle.
  - kind: call
    upstream: vllm.lora.worker_manager:LRUCacheWorkerLoRAManager.create_lora_manager
    places:
    - tpu_inference/models/vllm/vllm_model_wrapper.py:774
    what: vllm_config is required.
  - kind: call
    upstream: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
    places:
    - tpu_inference/runner/speculative_decoding_manager.py:96-99
    what: It gained a first parameter, num_speculative_tokens.
  - kind: call
    upstream: vllm.utils.torch_utils:async_tensor_h2d
    places:
    - tpu_inference/lora/torch_punica_tpu.py:25-26
    what: It lost pin_memory, which the plugin binds with functools.partial.
  - kind: meaning
    upstream: vllm.model_executor.layers.quantization.compressed_tensors.schemes.compressed_tensors_w8a8_fp8:CompressedTensorsW8A8Fp8.create_weights
    places:
    - tpu_inference/layers/vllm/quantization/compressed_tensors/schemes/compressed_tensors_w8a8_fp8.py:64
    what: It now calls a method of the kernel, for which the plugin supplies None.
  - kind: requirement
    upstream: vllm.model_executor.layers.quantization.modelopt:ModelOptNvFp4LinearMethod.kernel
    places:
    - tpu_inference/layers/vllm/quantization/nvfp4.py:123-124
    - tpu_inference/layers/vllm/quantization/nvfp4.py:131-133
    what: create_weights, which the plugin borrows for an object of another class, now reads self.kernel.
  - kind: meaning
    upstream: vllm.model_executor.layers.quantization.auto_awq:AutoAWQConfig.get_name
    places:
    - tpu_inference/platforms/tpu_platform.py:112-115
    - tpu_inference/layers/common/quant_methods.py:17
    what: The method that a model reports is "auto_awq", no longer "awq".
  - kind: meaning
    upstream: vllm.v1.kv_cache_interface:KVCacheTensor.size
    places:
    - tpu_inference/runner/kv_cache_manager.py:797-798
    what: With a packed layout it is the size of the whole buffer, to be divided by the new block_stride.
  verdicts:
  - run: before
    code: missing-initialisation
    target: vllm.model_executor.layers.quantization.modelopt:ModelOptNvFp4LinearMethod.create_weights
    real: true
    why: It is a labelled break.
  - run: before
    code: bad-call
    target: vllm.lora.worker_manager:LRUCacheWorkerLoRAManager.create_lora_manager
    real: true
    why: It is a labelled break.
  - run: before
    code: bad-call
    target: vllm.v1.spec_decode.ngram_proposer:NgramProposer.propose
    real: true
    why: It is a labelled break.
  - run: before
    code: missing-initialisation
    target: vllm.v1.engine.core:EngineCore.__init__
    real: true
    why: The in-process client calls post_step, which reads the attribute.
  - run: before
    code: stale-override
    target: vllm.v1.attention.backend:MLAAttentionImpl.forward_mha
    real: false
    why: The plugin replaces the only caller of this stub, and never calls it.
  - run: before
    code: stale-override
    target: vllm.v1.core.sched.interface:SchedulerInterface.schedule
    real: true
    why: It is a labelled break.
  - run: after
    code: missing-initialisation
    target: vllm.v1.engine.core:EngineCore.__init__
    real: true
    why: The in-process client calls post_step, which reads the attribute.
  - run: after
    code: stale-override
    target: vllm.v1.attention.backend:MLAAttentionImpl.forward_mha
    real: false
    why: The plugin replaces the only caller of this stub, and never calls it.
  - run: after
    code: stale-override
    target: vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._capture_budget_graph
    real: false
    why: Only models with two encoder paths pass path here, and the plugin serves none.
  - run: after
    code: stale-override
    target: vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._run_budget_graph
    real: false
    why: Only models with two encoder paths pass path here, and the plugin serves none.
  - run: before
    code: missing-member
    target: vllm.v1.executor.ray_executor_v2:RayWorkerProc.get_node_and_gpu_ids
    real: true
    why: It is a labelled break.
  - run: before
    code: bad-call
    target: vllm.lora.punica_wrapper.utils:async_tensor_h2d
    real: true
    why: It is a labelled break.
  - run: before
    code: missing-member
    target: vllm.v1.executor.ray_utils:RayWorkerWrapper.get_node_and_gpu_ids
    real: true
    why: The Ray executor calls get_node_and_gpu_ids on each worker actor, but vLLM renamed it get_node_and_physical_gpu_ids and the plugin's subclass does not define the old name.
- before: "0.24.0"
  after: "0.25.0"
  from: "0.24.0"
  onto: "0.25.0"
  breaks:
  - kind: meaning
    upstream: vllm.forward_context:set_forward_context
    places:
    - tpu_inference/models/vllm/vllm_model_wrapper.py:422-430
    - tpu_inference/models/vllm/vllm_model_wrapper.py:483-488
    what: It asserts that num_tokens is given under sequence-parallel MoE too.
- before: "0.25.0"
  after: "0.26.0"
  from: "0.25.0"
  onto: "0.26.0"
  breaks:
  - kind: type
    upstream: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.find_longest_cache_hit
    places:
    - tpu_inference/core/sched/dp_scheduler.py:299-301
    what: It returns three values, not two.
  - kind: override
    upstream: vllm.model_executor.layers.mamba.gdn.qwen_gdn_linear_attn:QwenGatedDeltaNetAttention.forward
    places:
    - tpu_inference/layers/vllm/custom_ops/gdn_attention_op.py:176-180
    what: It lost output, and returns the result.
  - kind: type
    upstream: vllm.model_executor.layers.attention.mla_attention:MLAAttention.W_UK_T
    places:
    - tpu_inference/layers/vllm/custom_ops/mla_attention.py:138-147
    what: It and W_UV are registered parameters, so nothing but a parameter can be assigned to
      them.
  - kind: member
    upstream: vllm.envs:VLLM_TPU_BUCKET_PADDING_GAP
    places:
    - tpu_inference/runner/tpu_runner.py:777-782
    what: The variable is gone.
  verdicts:
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.mamba.gdn.qwen_gdn_linear_attn:QwenGatedDeltaNetAttention.forward
    real: true
    why: It is a labelled break.
  - run: before
    code: changed-type
    target: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.find_longest_cache_hit
    real: true
    why: It is a labelled break.
  - run: before
    code: missing-name
    target: "vllm.envs:VLLM_TPU_BUCKET_PADDING_GAP"
    real: true
    why: It is gone, and the runner reads it.
  - run: before
    code: missing-initialisation
    target: vllm.v1.engine.core:EngineCore.__init__
    real: false
    why: The class's only call to get_supported_tasks (in add_request) already fails one line earlier on self.model_executor, which it never sets on the old vLLM either, and utility calls go to a fully initialised prefill engine, so _pooler_config_logged is never read on it.
  - run: after
    code: missing-initialisation
    target: vllm.v1.engine.core:EngineCore.__init__
    real: false
    why: The class's only call to get_supported_tasks (in add_request) already fails one line earlier on self.model_executor, which it never sets on the old vLLM either, and utility calls go to a fully initialised prefill engine, so _pooler_config_logged is never read on it.
- before: "0.26.0"
  after: "0.27.0"
  from: "0.26.0"
  onto: "0.27.0"
  breaks:
  - kind: import
    upstream: vllm.model_executor.layers.fused_moe:FusedMoE
    places:
    - tpu_inference/models/vllm/experimental/deepseek_v4.py:15-16
    what: It was renamed FusedMoEFactory.
  - kind: monkeypatch
    upstream: vllm.v1.core.sched.scheduler:Scheduler._update_request_with_output
    places:
    - tpu_inference/core/sched/utils.py:39
    - tpu_inference/core/sched/utils.py:52
    - tpu_inference/core/sched/utils.py:74-75
    - tpu_inference/core/sched/utils.py:85
    what: It gained is_stale, which the scheduler passes.
  - kind: override
    upstream: vllm.model_executor.layers.fused_moe.runner.moe_runner:MoERunner._maybe_reduce_shared_expert_output
    places:
    - tpu_inference/layers/vllm/custom_ops/fused_moe.py:112-115
    what: It gained fused_output_is_reduced, which forward passes.
  - kind: override
    upstream: vllm.model_executor.layers.fused_moe.runner.moe_runner:MoERunner._maybe_reduce_final_output
    places:
    - tpu_inference/layers/vllm/custom_ops/fused_moe.py:135-139
    what: It gained output_is_reduced, which forward passes.
  - kind: override
    upstream: vllm.model_executor.layers.mla:MultiHeadLatentAttentionWrapper.__init__
    places:
    - tpu_inference/layers/vllm/custom_ops/mla_attention.py:210-225
    what: It gained two keywords, which a model passes and the registered replacement receives.
  - kind: meaning
    upstream: vllm.model_executor.layers.mla:MultiHeadLatentAttentionWrapper.forward
    places:
    - tpu_inference/layers/vllm/custom_ops/mla_attention.py:273-335
    what: It gates its output with g_proj, which the plugin's copy would leave out.
  - kind: requirement
    upstream: vllm.model_executor.layers.quantization.mxfp4:Mxfp4MoEMethod.is_k3_situ_aiter
    places:
    - tpu_inference/layers/vllm/quantization/mxfp4.py:94
    - tpu_inference/layers/vllm/quantization/mxfp4.py:96-101
    what: The constructor that the plugin skips sets it, and inherited methods read it.
  - kind: override
    upstream: vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._run_budget_graph
    places:
    - tpu_inference/runner/mm_encoder_jit_manager.py:392-396
    what: The manager now always passes path, which the override lacked.
  - kind: override
    upstream: vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.encoder_eager_forward
    places:
    - tpu_inference/runner/mm_encoder_jit_manager.py:140
    - tpu_inference/runner/mm_encoder_jit_manager.py:222
    what: The manager now always passes path. The adapters follow the protocol without inheriting
      from it.
  - kind: type
    upstream: vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.postprocess_encoder_output
    places:
    - tpu_inference/runner/mm_encoder_jit_manager.py:164-170
    - tpu_inference/runner/mm_encoder_jit_manager.py:225-231
    what: It is given a dict of tensors, not a tensor. The adapters follow the protocol without
      inheriting from it.
  verdicts:
  - run: before
    code: missing-initialisation
    target: vllm.model_executor.layers.quantization.mxfp4:Mxfp4MoEMethod.__init__
    real: true
    why: It is a labelled break.
  - run: before
    code: missing-initialisation
    target: vllm.v1.engine.core:EngineCore.__init__
    real: true
    why: A client can ask for get_weight_version, which reads the attribute.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.runner.moe_runner:MoERunner._maybe_reduce_final_output
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.fused_moe.runner.moe_runner:MoERunner._maybe_reduce_shared_expert_output
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.v1.core.sched.async_scheduler:AsyncScheduler._update_request_with_output
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.v1.core.sched.scheduler:Scheduler._update_request_with_output
    real: true
    why: It is a labelled break.
  - run: after
    code: missing-initialisation
    target: vllm.v1.engine.core:EngineCore.__init__
    real: true
    why: A client can ask for get_weight_version, which reads the attribute.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.mla:MultiHeadLatentAttentionWrapper.__init__
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.encoder_eager_forward
    real: true
    why: It is a labelled break.
  - run: before
    code: changed-type
    target: vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.postprocess_encoder_output
    real: true
    why: It is a labelled break.
  - run: before
    code: stale-override
    target: vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._capture_budget_graph
    real: false
    why: Only the manager's capture passes path, and the plugin never calls that.
  - run: before
    code: stale-override
    target: vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._run_budget_graph
    real: true
    why: It is a labelled break.
  - run: after
    code: stale-override
    target: vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.encoder_eager_forward
    real: false
    why: Upstream reaches this model only through the adapter, which keeps to the old form.
  - run: after
    code: changed-type
    target: vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.postprocess_encoder_output
    real: false
    why: Upstream reaches this model only through the adapter, which keeps to the old form.
  - run: after
    code: stale-override
    target: vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._capture_budget_graph
    real: false
    why: Only the manager's capture passes path, and the plugin never calls that.
- before: "0.27.0"
  after: "0.28.0"
  from: "0.27.0"
  onto: "0.28.0"
  breaks:
    - kind: requirement
      upstream: "vllm.v1.engine.core:EngineCore.__init__"
      places:
        - tpu_inference/core/sched/dp_scheduler.py:384
      what: The engine reads the scheduler's ec_connector attribute, which DPScheduler never set.
    - kind: monkeypatch
      upstream: "vllm.v1.attention.backends.mla.sparse_swa:DeepseekV4SWACache.__init__"
      places:
        - tpu_inference/layers/vllm/custom_ops/experimental/deepseek_v4/deepseek_v4_attention.py:102
        - tpu_inference/layers/vllm/custom_ops/experimental/deepseek_v4/deepseek_v4_attention.py:154
      what: DeepseekV4Attention passes backend_cls, which the class patched in for the cache does not take.
    - kind: member
      upstream: "vllm.model_executor.layers.attention.mla_attention:MLAAttention.calculate_kv_scales"
      places:
        - tpu_inference/layers/vllm/custom_ops/mla_attention.py:171
      what: The base class no longer sets calculate_kv_scales, which forward reads.
    - kind: member
      upstream: "vllm.model_executor.layers.fused_moe.runner.moe_runner:MoERunner.is_internal_router"
      places:
        - tpu_inference/models/vllm/experimental/deepseek_v4.py:204
      what: The is_internal_router property is gone from the MoE runner.
  verdicts:
  - run: before
    code: stale-override
    target: vllm.v1.attention.backends.mla.sparse_swa:DeepseekV4SWACache.__init__
    real: true
    why: The plugin swaps its subclass into vLLM's DeepSeek V4 attention, whose constructor now passes backend_cls.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.attention.mla_attention:MLAAttention.calculate_kv_scales
    real: true
    why: Every MLA forward reads this attribute, which neither vLLM nor the plugin sets.
  - run: before
    code: missing-name
    target: torch:ops.vllm.maybe_calc_kv_scales
    real: true
    why: The scale branch that ran on the old vLLM calls a removed operator, though its calculate_kv_scales test raises first.
  - run: before
    code: missing-member
    target: vllm.model_executor.layers.fused_moe.runner.moe_runner:MoERunner.is_internal_router
    real: true
    why: The registered DeepSeek V4 model reads this removed property in every MoE forward.
- before: "0.28.0"
  after: "0.29.0"
  from: "0.28.0"
  onto: "0.29.0"
  breaks:
    - kind: requirement
      upstream: "vllm.models.deepseek_v4.attention:DeepseekV4Attention.backend_cls"
      places:
        - tpu_inference/layers/vllm/custom_ops/experimental/deepseek_v4/deepseek_v4_attention.py:148
      what: The base constructor now calls backend_cls.get_name(), so the subclass must set backend_cls.
    - kind: call
      upstream: "vllm.v1.kv_cache_interface:MLAAttentionSpec.compress_ratio"
      places:
        - tpu_inference/layers/vllm/custom_ops/experimental/deepseek_v4/deepseek_v4_attention.py:216-223
        - tpu_inference/layers/vllm/custom_ops/experimental/deepseek_v4/deepseek_v4_attention.py:228-235
        - tpu_inference/layers/vllm/custom_ops/experimental/deepseek_v4/deepseek_v4_indexer.py:94-103
        - tpu_inference/runner/kv_cache_manager.py:1162
      what: The compress_ratio field became tokens_per_state, both as a keyword and as an attribute.
    - kind: member
      upstream: "vllm.v1.kv_cache_interface:KVCacheSpec.storage_block_size"
      places:
        - tpu_inference/runner/kv_cache_manager.py:913
        - tpu_inference/runner/kv_cache_manager.py:1153
      what: The property gave way to num_states, and survives only as an MLA field that defaults to None.
    - kind: member
      upstream: "vllm.v1.kv_cache_interface:KVCacheTensor.shared_by"
      places:
        - tpu_inference/runner/kv_cache_manager.py:777
        - tpu_inference/runner/kv_cache_manager.py:787
        - tpu_inference/runner/kv_cache_manager.py:792
        - tpu_inference/runner/kv_cache_manager.py:795-796
        - tpu_inference/runner/kv_cache_manager.py:802
        - tpu_inference/runner/kv_cache_manager.py:838
        - tpu_inference/runner/kv_cache_manager.py:866
        - tpu_inference/runner/kv_cache_manager.py:1072
        - tpu_inference/runner/kv_cache_manager.py:1078
      what: shared_by gave way to layers.
    - kind: meaning
      upstream: "vllm.v1.kv_cache_interface:KVCacheTensor"
      places:
        - tpu_inference/runner/kv_cache_manager.py:821-840
        - tpu_inference/runner/kv_cache_manager.py:911-942
      what: A tensor now lists layers that each have their own region, with size covering the whole allocation and block_stride always set, so the block counts and the sharing of caches come out wrong.
    - kind: requirement
      upstream: "vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod.moe_block_shape"
      places:
        - tpu_inference/layers/vllm/quantization/fp8.py:362-373
      what: The inherited create_weights reads moe_block_shape and weight_scale_refine, which are set by the base constructor that the plugin skips.
    - kind: call
      upstream: "vllm.model_executor.layers.linear:UnquantizedLinearMethod.__init__"
      places:
        - tpu_inference/layers/vllm/quantization/unquantized.py:210
      what: The first base gained a constructor without parameters, so super().__init__(linear_config) no longer reaches the plugin's own base.
    - kind: call
      upstream: "vllm.lora.punica_wrapper.utils:convert_mapping"
      places:
        - tpu_inference/lora/torch_punica_tpu.py:282-289
      what: It no longer takes extra_vocab_size.
    - kind: type
      upstream: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperBase._embeddings_indices"
      places:
        - tpu_inference/lora/torch_punica_tpu.py:301-303
      what: The embedding indices have one dimension instead of two, so padding them in two fails.
    - kind: call
      upstream: "vllm.model_executor.models.utils:AutoWeightsLoader.__init__"
      places:
        - tpu_inference/models/vllm/experimental/deepseek_v4.py:815
        - tpu_inference/models/jax/utils/weight_utils.py:923
      what: It no longer takes skip_prefixes or skip_substrs.
    - kind: meaning
      upstream: "vllm.model_executor.models.gemma2:Gemma2ForCausalLM.load_weights"
      places:
        - tpu_inference/models/vllm/vllm_model_loader.py:106
        - tpu_inference/models/vllm/vllm_model_loader.py:146
      what: A tied model without an lm_head module no longer skips a checkpoint's lm_head weights, so loading them fails.
    - kind: requirement
      upstream: "vllm.v1.worker.worker_base:WorkerBase.synchronize_device"
      places:
        - tpu_inference/worker/tpu_worker.py:178
      what: Pausing the engine calls this new method, whose default waits through torch.accelerator and must be overridden for JAX.
  verdicts:
  - run: before
    code: bad-call
    target: vllm.v1.kv_cache_interface:MLAAttentionSpec
    real: true
    why: The DeepSeek V4 cache specs pass compress_ratio, which is no longer a field of the dataclass.
  - run: before
    code: stale-override
    target: vllm.model_executor.layers.mla:MultiHeadLatentAttentionWrapper.__init__
    real: true
    why: The subclass replaces the wrapper through register_oot and vLLM's GLM5-Next model passes fuse_qkv_rmsnorm=True, though only that model does and it may not otherwise work on TPU.
  - run: before
    code: missing-initialisation
    target: vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod.__init__
    real: true
    why: The subclass inherits create_weights, which for block-quantised weights reads two attributes that its constructor never sets.
  - run: before
    code: bad-call
    target: vllm.lora.punica_wrapper.utils:convert_mapping
    real: true
    why: The LoRA metadata update passes six positional arguments to a function that takes five.
  - run: before
    code: bad-call
    target: vllm.model_executor.models.utils:AutoWeightsLoader
    real: true
    why: JaxAutoWeightsLoader forwards skip_prefixes and skip_substrs to a base constructor that dropped both.
  - run: before
    code: missing-member
    target: vllm.v1.kv_cache_interface:KVCacheTensor.shared_by
    real: true
    why: KV cache initialisation reads this removed field on every KVCacheTensor.
  - run: before
    code: missing-member
    target: vllm.v1.kv_cache_interface:KVCacheSpec.storage_block_size
    real: false
    why: The spec here is always an MLAAttentionSpec, which still has the member, although the line does break in another way because it now defaults to None and is multiplied.
  - run: after
    code: stale-override
    target: vllm.model_executor.layers.mla:MultiHeadLatentAttentionWrapper.__init__
    real: true
    why: The subclass replaces the wrapper through register_oot and vLLM's GLM5-Next model passes fuse_qkv_rmsnorm=True, though only that model does and it may not otherwise work on TPU.
  - run: before
    code: bad-call
    target: vllm.model_executor.layers.linear:UnquantizedLinearMethod.__init__
    real: true
    why: super().__init__(linear_config) used to fall through to the plugin's common base, but now reaches vLLM's new no-argument __init__ first and raises TypeError.
- before: "0.29.0"
  after: "0.30.0"
  from: "0.29.0"
  onto: "0.30.0"
  breaks:
    - kind: member
      upstream: "vllm.multimodal.registry:MultiModalRegistry.worker_receiver_cache_from_config"
      places:
        - tpu_inference/core/disagg_executor.py:82-83
      what: The registry's method became a function of vllm.multimodal.cache.
    - kind: member
      upstream: "vllm.config.model:ModelConfig.enable_return_routed_experts"
      places:
        - tpu_inference/layers/vllm/interface/moe.py:103
        - tpu_inference/models/jax/deepseek_v3.py:1132
        - tpu_inference/models/jax/gpt_oss.py:95
        - tpu_inference/models/jax/llama4.py:435
        - tpu_inference/runner/compilation_manager.py:2108-2109
        - tpu_inference/runner/tpu_runner.py:415-417
        - tpu_inference/runner/tpu_runner.py:467
        - tpu_inference/runner/tpu_runner.py:1840-1842
        - tpu_inference/runner/tpu_runner.py:1944-1946
        - tpu_inference/runner/tpu_runner.py:2268
      what: The flag moved to aux_output_config, so plain reads fail and getattr reads are always false.
    - kind: member
      upstream: "vllm.v1.outputs:ModelRunnerOutput.routed_experts"
      places:
        - tpu_inference/runner/tpu_runner.py:438
        - tpu_inference/runner/tpu_runner.py:481
        - tpu_inference/runner/tpu_runner.py:1977
        - tpu_inference/runner/tpu_runner.py:2280
        - tpu_inference/core/sched/dp_scheduler.py:988-1004
        - tpu_inference/core/sched/dp_scheduler.py:1287
        - tpu_inference/core/sched/dp_scheduler.py:1340-1346
      what: The field is gone, and the scheduler expects routed experts in aux_output_connector_output, in answer to its aux_output_connector_metadata.
    - kind: member
      upstream: "vllm.model_executor.layers.quantization.fp8:refine_fp8_moe_block_shape"
      places:
        - tpu_inference/layers/vllm/quantization/fp8.py:377-378
      what: The fp8 module, whose attribute the plugin reads, now uses resolve_fp8_moe_weight_block_shape and no longer has this function.
    - kind: requirement
      upstream: "vllm.lora.punica_wrapper.punica_base:PunicaWrapperABC.apply_lora_full_linear"
      places:
        - tpu_inference/lora/torch_punica_tpu.py:21
      what: It is a new abstract method, without which the wrapper cannot be instantiated.
    - kind: override
      upstream: "vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._run_budget_graph"
      places:
        - tpu_inference/runner/mm_encoder_jit_manager.py:441
      what: _execute_local passes axis_keys.
    - kind: type
      upstream: "vllm.model_executor.models.gemma4:Gemma4Attention.forward"
      places:
        - tpu_inference/layers/vllm/backends/flash_attn.py:255-258
        - tpu_inference/layers/vllm/backends/flash_attn.py:374
      what: Layers that share a KV cache now pass None as key and value, which the backend quantizes and reshapes.
  verdicts:
  - run: before
    code: missing-member
    target: vllm.multimodal.registry:MultiModalRegistry.worker_receiver_cache_from_config
    real: true
    why: The disaggregated executor calls this on the registry, but it is now a function in vllm.multimodal.cache.
  - run: before
    code: missing-member
    target: vllm.v1.outputs:RoutedExpertsTensors.routing_data
    real: false
    why: The value is never a RoutedExpertsTensors but a RoutedExpertsLists built by the plugin, whose removal fails at import, and without it the getattr guard skips this line.
  - run: before
    code: stale-override
    target: vllm.v1.attention.backends.mla.sparse_swa:DeepseekV4SWACache.__init__
    real: false
    why: Only deepseek_v41 passes the new arguments, and the plugin swaps its subclass only into deepseek_v4, whose call fits.
  - run: before
    code: missing-member
    target: vllm.config.model:ModelConfig.enable_return_routed_experts
    real: true
    why: MoE code reads this flag directly from ModelConfig, but it has moved to the auxiliary output config.
  - run: before
    code: missing-name
    target: vllm.model_executor.layers.quantization.fp8:refine_fp8_moe_block_shape
    real: true
    why: Block-quantised FP8 MoE set-up looks this function up on a module that no longer imports it.
  - run: before
    code: new-abstract-method
    target: vllm.lora.punica_wrapper.punica_base:PunicaWrapperABC.apply_lora_full_linear
    real: true
    why: The platform selects PunicaWrapperTPU for LoRA, and it cannot be instantiated without this new abstract method.
  - run: before
    code: stale-override
    target: vllm.v1.worker.encoder_cudagraph:EncoderCudaGraphManager._run_budget_graph
    real: true
    why: The inherited _execute_local always passes axis_keys, which the override does not accept.
  - run: after
    code: missing-initialisation
    target: vllm.v1.core.block_pool:BlockPool.__init__
    real: false
    why: The methods that read these attributes are called only on the managers' fully initialised pools, and the dual pool delegates its resets and evictions to those pools.
  - run: after
    code: stale-override
    target: vllm.v1.attention.backends.mla.sparse_swa:DeepseekV4SWACache.__init__
    real: false
    why: Only deepseek_v41 passes the new arguments, and the plugin swaps its subclass only into deepseek_v4, whose call fits.
- before: "0.30.0"
  after: "0.31.0"
  from: "0.30.0"
  onto: "0.31.0"
  breaks:
    - kind: meaning
      upstream: "vllm.v1.engine.utils:CoreEngineProcManager.__init__"
      places:
        - tpu_inference/platforms/tpu_platform.py:438
      what: With the uni executor it now caps the OpenMP threads while it starts the engine, after which forked processes hang on TPU.
- before: "0.31.0"
  after: "0.32.0"
  from: "0.31.0"
  onto: "0.32.0"
  breaks:
    - kind: override
      upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.allocate_slots"
      places:
        - tpu_inference/core/hybrid_coordinator.py:547
      what: The scheduler passes skip_zeroing_group_ids.
    - kind: override
      upstream: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.get_num_blocks_to_allocate"
      places:
        - tpu_inference/core/hybrid_coordinator.py:505
      what: The scheduler passes prefill_end.
    - kind: member
      upstream: "vllm.config.compilation:PassConfig.enable_sp"
      places:
        - tpu_inference/layers/vllm/quantization/configs.py:47
      what: The enable_sp field is gone.
  verdicts:
  - run: before
    code: stale-override
    target: vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.get_num_blocks_to_allocate
    real: true
    why: The scheduler's _request_remaining_blocks passes prefill_end to the installed TPU coordinator, whose override rejects it.
  - run: before
    code: missing-member
    target: vllm.config.compilation:PassConfig.enable_sp
    real: true
    why: Building any linear quantisation config reads this field, which PassConfig no longer has.
