# Model-labelled, from the releases of the plugin and of vLLM, before any tool was run on them.
# A release supports a range of vLLM: `from` is the newest that `before` supports.
project: vllm-spyre
package: vllm_spyre
upgrades:
  - before: "0.4.1"
    after: "0.5.0"
    from: "0.9.0"
    onto: "0.9.2"
    breaks:
      - kind: call
        upstream: "vllm.v1.core.sched.output:CachedRequestData"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:245
          - vllm_spyre/v1/worker/spyre_model_runner.py:469-470
          - vllm_spyre/v1/worker/spyre_model_runner.py:771
          - vllm_spyre/v1/worker/spyre_model_runner.py:780-781
          - vllm_spyre/v1/worker/spyre_model_runner.py:782-783
          - vllm_spyre/v1/worker/spyre_model_runner.py:784
          - vllm_spyre/v1/worker/spyre_model_runner.py:796
          - vllm_spyre/v1/worker/spyre_worker.py:363-374
          - vllm_spyre/v1/worker/spyre_worker.py:542-553
        what: It holds a whole batch, and req_id became req_ids.
      - kind: type
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.scheduled_cached_reqs"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:244
          - vllm_spyre/v1/worker/spyre_model_runner.py:294
          - vllm_spyre/v1/worker/spyre_model_runner.py:298
          - vllm_spyre/v1/worker/spyre_worker.py:346-358
          - vllm_spyre/v1/worker/spyre_worker.py:376-391
          - vllm_spyre/v1/worker/spyre_worker.py:398-410
          - vllm_spyre/v1/worker/spyre_worker.py:431-445
          - vllm_spyre/v1/worker/spyre_worker.py:556-570
          - vllm_spyre/v1/worker/spyre_worker.py:612
          - vllm_spyre/v1/worker/spyre_worker.py:617
        what: It is one object, and no longer a list.
      - kind: meaning
        upstream: "vllm.v1.core.sched.output:CachedRequestData.new_token_ids"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:252-254
          - vllm_spyre/v1/worker/spyre_model_runner.py:257
          - vllm_spyre/v1/worker/spyre_model_runner.py:259-260
          - vllm_spyre/v1/worker/spyre_model_runner.py:266
          - vllm_spyre/v1/worker/spyre_model_runner.py:267-269
          - vllm_spyre/v1/worker/spyre_model_runner.py:468
          - vllm_spyre/v1/worker/spyre_model_runner.py:791
        what: It is empty without pipeline parallelism, so the runner must keep the sampled tokens.
      - kind: call
        upstream: "vllm.v1.sample.metadata:SamplingMetadata"
        places:
          - vllm_spyre/v1/worker/spyre_input_batch.py:458-480
        what: It lost min_p, min_tokens and logit_bias, and requires logitsprocs.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.output:SchedulerOutput.scheduled_cached_reqs"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.output:SchedulerOutput"
        real: true
        why: It is a labelled break.
      - run: after
        code: changed-type
        target: "vllm.v1.core.sched.output:CachedRequestData"
        real: false
        why: The flag should be a list, but only the plugin's runner gets the object, and never reads it.
      - run: before
        code: bad-call
        target: "vllm.v1.sample.metadata:SamplingMetadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.output:CachedRequestData.req_id"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:CachedRequestData"
        real: true
        why: It is a labelled break.
  - before: "0.8.0"
    after: "0.8.1"
    from: "0.10.0"
    onto: "0.10.1.1"
    breaks:
      - kind: import
        upstream: "vllm.v1.sample.logits_processor:init_builtin_logitsprocs"
        places:
          - vllm_spyre/v1/worker/spyre_input_batch.py:15-17
          - vllm_spyre/v1/worker/spyre_input_batch.py:303-306
        what: It is gone.
  - before: "0.9.4"
    after: "1.0.0"
    from: "0.10.1.1"
    onto: "0.10.2"
    breaks:
      - kind: call
        upstream: "vllm.v1.outputs:ModelRunnerOutput"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:557-566
          - vllm_spyre/v1/worker/spyre_model_runner.py:1634-1642
        what: It lost spec_token_ids.
      - kind: call
        upstream: "vllm.v1.core.sched.output:SchedulerOutput"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:470-482
          - vllm_spyre/v1/worker/spyre_worker.py:500-514
          - vllm_spyre/v1/worker/spyre_worker.py:582-596
          - vllm_spyre/v1/worker/spyre_worker.py:649-661
          - vllm_spyre/v1/worker/spyre_worker.py:685-698
        what: free_encoder_input_ids became free_encoder_mm_hashes.
      - kind: meaning
        upstream: "vllm.model_executor.layers.pooler:Pooler.for_embed"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1436-1437
          - vllm_spyre/v1/worker/spyre_model_runner.py:1439-1444
        what: Poolers read the current config while they are built, so it must be set.
      - kind: type
        upstream: "vllm.model_executor.layers.pooler:PoolingMethod.forward"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1626-1627
        what: hidden_states is one tensor, and may no longer be a list.
      - kind: requirement
        upstream: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1617
          - vllm_spyre/v1/worker/spyre_model_runner.py:1626-1627
        what: It must be called before pooling.
      - kind: requirement
        upstream: "vllm.platforms.interface:Platform.current_stream"
        places:
          - vllm_spyre/platform.py:65
        what: Poolers synchronise the stream that the platform gives.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.outputs:ModelRunnerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:SchedulerOutput"
        real: true
        why: It is a labelled break.
  - before: "1.0.2"
    after: "1.1.0"
    from: "0.10.2"
    onto: "0.11.0"
    breaks:
      - kind: import
        upstream: "vllm.model_executor.layers.sampler"
        places:
          - vllm_spyre/model_executor/model_loader/spyre.py:16
        what: The module is gone.
      - kind: import
        upstream: "vllm.model_executor.sampling_metadata"
        places:
          - vllm_spyre/model_executor/model_loader/spyre.py:19
        what: The module is gone.
      - kind: call
        upstream: "vllm.v1.kv_cache_interface:FullAttentionSpec"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:222-226
        what: It lost use_mla.
      - kind: member
        upstream: "vllm.config:ModelConfig.supported_tasks"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:491
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.core.sched.output:NewRequestData"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:54-64
          - vllm_spyre/v1/worker/spyre_worker.py:69
        what: Three multimodal fields became mm_features. The arguments are gathered in a dict.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.kv_cache_interface:FullAttentionSpec"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config:ModelConfig.supported_tasks"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:NewRequestData"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
        real: false
        why: The argument is always None, which is the default of embedding_bias.
      - run: after
        code: bad-call
        target: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
        real: false
        why: The argument is always None, which is the default of embedding_bias.
  - before: "1.3.0"
    after: "1.5.0"
    from: "0.11.0"
    onto: "0.13.0"
    breaks:
      - kind: import
        upstream: "vllm.utils:is_pin_memory_available"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:18
        what: It moved to a submodule.
      - kind: import
        upstream: "vllm.utils:init_cached_hf_modules"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:249
        what: It moved to a submodule.
      - kind: import
        upstream: "vllm.worker.worker_base"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:30
        what: The package is gone.
      - kind: member
        upstream: "vllm.config.scheduler:SchedulerConfig.max_model_len"
        places:
          - vllm_spyre/model_executor/model_loader/spyre.py:319
          - vllm_spyre/platform.py:381-382
          - vllm_spyre/platform.py:383-388
          - vllm_spyre/platform.py:548-549
          - vllm_spyre/v1/core/scheduler.py:225
          - vllm_spyre/v1/core/scheduler.py:632
          - vllm_spyre/v1/worker/spyre_model_runner.py:901
          - vllm_spyre/v1/worker/spyre_worker.py:208-210
        what: It became an InitVar, so instances lack it.
      - kind: member
        upstream: "vllm.config.model:ModelConfig.task"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1478
        what: It is gone.
      - kind: member
        upstream: "vllm.config.model:ModelConfig._get_default_pooling_task"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1484-1485
        what: It is gone.
      - kind: override
        upstream: "vllm.v1.metrics.loggers:StatLoggerBase.record"
        places:
          - vllm_spyre/v1/metrics/stats_logger.py:88-91
        what: It is called with mm_cache_stats.
      - kind: call
        upstream: "vllm.v1.pool.metadata:PoolingMetadata"
        places:
          - vllm_spyre/v1/worker/spyre_input_batch.py:758-763
        what: It requires pooling_states.
      - kind: call
        upstream: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1756-1758
        what: It requires seq_lens_cpu.
      - kind: call
        upstream: "vllm.v1.core.block_pool:BlockPool.__init__"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:867-869
        what: It requires hash_block_size.
      - kind: call
        upstream: "vllm.v1.core.sched.output:SchedulerOutput"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:520-531
          - vllm_spyre/v1/worker/spyre_worker.py:549-562
          - vllm_spyre/v1/worker/spyre_worker.py:630-645
          - vllm_spyre/v1/worker/spyre_worker.py:699-710
          - vllm_spyre/v1/worker/spyre_worker.py:734-746
        what: It lost structured_output_request_ids and grammar_bitmask.
      - kind: call
        upstream: "vllm.v1.core.sched.output:CachedRequestData"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:621-627
          - vllm_spyre/v1/worker/spyre_worker.py:725-732
        what: It lost resumed_from_preemption, and requires three new fields.
      - kind: meaning
        upstream: "vllm.pooling_params:PoolingParams.task"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:596
        what: PoolingMetadata asserts that it is set.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.config.scheduler:SchedulerConfig.max_model_len"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.metrics.loggers:StatLoggerBase.record"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.pool.metadata:PoolingMetadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.block_pool:BlockPool"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.model:ModelConfig.task"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.model:ModelConfig._get_default_pooling_task"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:SchedulerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:CachedRequestData"
        real: true
        why: It is a labelled break.
  - before: "1.5.0"
    after: "1.9.1"
    from: "0.13.0"
    onto: "0.16.0"
    breaks:
      - kind: import
        upstream: "vllm.model_executor.layers.pooler:ClassifierPooler"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:16
        what: It is gone.
      - kind: import
        upstream: "vllm.model_executor:set_random_seed"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:22
        what: It moved.
      - kind: import
        upstream: "vllm.utils.import_utils:init_cached_hf_modules"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:278
        what: It is gone.
      - kind: member
        upstream: "vllm.model_executor.layers.pooler:Pooler.for_embed"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1569
        what: A function took its place.
      - kind: call
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.__init__"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:923-933
        what: It requires enable_caching.
      - kind: call
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.allocate_new_blocks"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1066
          - vllm_spyre/v1/worker/spyre_model_runner.py:1173
          - vllm_spyre/v1/worker/spyre_model_runner.py:2076-2078
          - vllm_spyre/v1/worker/spyre_model_runner.py:2255
        what: It requires num_tokens_main_model.
      - kind: member
        upstream: "vllm.v1.core.single_type_kv_cache_manager:SingleTypeKVCacheManager.save_new_computed_blocks"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:2200-2202
        what: allocate_new_computed_blocks took its place.
      - kind: type
        upstream: "vllm.v1.core.block_pool:BlockPool.touch"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:2199
        what: It takes the blocks, and no longer a tuple of groups of them.
      - kind: call
        upstream: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:1778-1780
        what: num_scheduled_tokens became num_scheduled_tokens_np.
      - kind: type
        upstream: "vllm.v1.outputs:LogprobsTensors"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:496-498
        what: It has a fourth field, so it no longer unpacks into three.
      - kind: member
        upstream: "vllm.envs:VLLM_TORCH_PROFILER_DIR"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:313
          - vllm_spyre/v1/worker/spyre_worker.py:314
          - vllm_spyre/v1/worker/spyre_worker.py:335-341
          - vllm_spyre/v1/worker/spyre_worker.py:343-352
        what: The profiler variables are gone.
      - kind: meaning
        upstream: "vllm.config.scheduler:SchedulerConfig.async_scheduling"
        places:
          - vllm_spyre/platform.py:106
        what: It is on by default, and the plugin must turn it off.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.v1.sample.sampler:Sampler.gather_logprobs"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.block_pool:BlockPool.touch"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.single_type_kv_cache_manager:FullAttentionManager"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.single_type_kv_cache_manager:FullAttentionManager.allocate_new_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.pooler:Pooler.for_embed"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.pool.metadata:PoolingMetadata.build_pooling_cursor"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.single_type_kv_cache_manager:FullAttentionManager.save_new_computed_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_DIR"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_RECORD_SHAPES"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_WITH_PROFILE_MEMORY"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_WITH_STACK"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_TORCH_PROFILER_WITH_FLOPS"
        real: true
        why: It is a labelled break.
  - before: "1.9.1"
    after: "1.10.0"
    from: "0.16.0"
    onto: "0.18.0"
    breaks:
      - kind: override
        upstream: "vllm.platforms.interface:Platform.validate_request"
        places:
          - vllm_spyre/platform.py:437-442
        what: It lost prompt, and processed_inputs comes first.
      - kind: type
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.finish_requests"
        places:
          - vllm_spyre/v1/core/scheduler.py:789-793
        what: It may be given None, and must return the aborted requests.
      - kind: call
        upstream: "vllm.v1.request:Request.__init__"
        places:
          - vllm_spyre/v1/worker/spyre_model_runner.py:2430-2438
        what: It lost eos_token_id.
      - kind: type
        upstream: "vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model"
        places:
          - vllm_spyre/v1/worker/spyre_worker.py:157
        what: It must return the time that it took, which upstream compares among workers.
      - kind: meaning
        upstream: "vllm.platforms.interface:Platform.update_block_size_for_backend"
        places:
          - vllm_spyre/platform.py:290
        what: It resets the block size, unless that is marked as chosen by the user.
      - kind: meaning
        upstream: "vllm.distributed.parallel_state:cleanup_dist_env_and_memory"
        places:
          - vllm_spyre/platform.py:105
        what: It empties the cache through torch.accelerator, and no longer through the platform.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.platforms.interface:Platform.validate_request"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.scheduler:Scheduler.finish_requests"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.request:Request"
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
        why: The executor passes profile_prefix. The port did not mend it.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu_worker:Worker.profile"
        real: true
        why: The executor passes profile_prefix. The port did not mend it.
