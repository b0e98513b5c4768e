# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out. The plugin is published as sdists only.
project: arctic-inference
package: arctic_inference
upgrades:
  - before: "0.2.0"
    after: "0.3.0"
    from: "0.18.0"
    onto: "0.26.0"
    breaks:
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.pin_memory"
        places:
          - arctic_inference/vllm/model_runner.py:162
          - arctic_inference/vllm/model_runner.py:174
          - arctic_inference/vllm/model_runner.py:212
          - arctic_inference/vllm/model_runner.py:224
          - arctic_inference/vllm/model_runner.py:246
        what: It gave way to the constant PIN_MEMORY.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.seq_lens"
        places:
          - arctic_inference/vllm/model_runner.py:506-508
        what: It is a plain tensor, without np and copy_to_gpu.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.positions"
        places:
          - arctic_inference/vllm/model_runner.py:549
        what: It is a plain tensor, without gpu.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_cumsum_and_arange"
        places:
          - arctic_inference/vllm/model_runner.py:510
        what: It requires arange_out, and returns the sums alone.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.sync_and_slice_intermediate_tensors"
        places:
          - arctic_inference/vllm/model_runner.py:558
        what: It was renamed to sync_and_gather_intermediate_tensors.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        places:
          - arctic_inference/vllm/model_runner.py:793-801
          - arctic_inference/vllm/model_runner.py:835-837
        what: It lost spec_decode_metadata, which the replacement hands to the original.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.initialize_kv_cache"
        places:
          - arctic_inference/vllm/model_runner.py:1758-1759
        what: Memory profiling now passes is_profiling.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._capture_cudagraphs"
        places:
          - arctic_inference/vllm/model_runner.py:1865-1869
        what: Graph capture now passes profiler.
      - kind: monkeypatch
        upstream: "vllm.distributed.parallel_state:graph_capture"
        places:
          - arctic_inference/vllm/ulysses.py:296-297
        what: Memory profiling now passes graph_capture_context.
      - kind: member
        upstream: "vllm.v1.engine.core:EngineCore.log_iteration_details"
        places:
          - arctic_inference/vllm/ulysses.py:748
        what: It gave way to capture_iteration_details and _attach_iteration_details.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        places:
          - arctic_inference/vllm/ulysses.py:701
        what: Data-parallel engines throttle prefills only if the step passes the new optional flag.
      - kind: meaning
        upstream: "vllm.v1.engine.core:EngineCore.use_spec_decode"
        places:
          - arctic_inference/vllm/ulysses.py:771-773
        what: Drafts are now fetched under check_for_draft_tokens, which also covers diffusion
          models, and may be None.
      - kind: call
        upstream: "vllm.model_executor.kernels.linear:init_fp8_linear_kernel"
        places:
          - arctic_inference/vllm/spec_dec/fp8.py:76-80
        what: It requires input_dtype and weight_shape.
      - kind: requirement
        upstream: "vllm.model_executor.kernels.linear.scaled_mm.cutlass:CutlassFP8ScaledMMLinearKernel.process_weights_after_loading"
        places:
          - arctic_inference/vllm/spec_dec/fp8.py:193
          - arctic_inference/vllm/spec_dec/fp8.py:309
        what: The kernel asserts on logical_output_size unless this ran before apply_weights.
      - kind: member
        upstream: "vllm.forward_context:ForwardContext.virtual_engine"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:603
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:632
        what: It is gone.
      - kind: type
        upstream: "vllm.model_executor.layers.attention.attention:Attention.kv_cache"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:603
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:632
        what: It is one tensor, no longer a list with one for each virtual engine.
      - kind: meaning
        upstream: "vllm.v1.attention.backends.flash_attn:FlashAttentionBackend.get_kv_cache_shape"
        places:
          - arctic_inference/vllm/attention/flash_attn_forest_cascade.py:113-139
          - arctic_inference/vllm/attention/flash_attn_forest_cascade.py:949
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:612-613
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:639
        what: Keys and values are packed in the last dimension, no longer stacked in the first.
      - kind: meaning
        upstream: "vllm.envs:VLLM_USE_V2_MODEL_RUNNER"
        places:
          - arctic_inference/vllm/patches.py:232
        what: Unset, it now selects the V2 runner for many models, and the patches of the V1 runner
          do not reach it.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.q_data_type"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: after
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.q_data_type"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: before
        code: bad-call
        target: "vllm.distributed.utils:StatelessProcessGroup"
        real: true
        why: Weight sync passes socket, a field that is gone.
      - run: before
        code: stale-override
        target: "vllm.v1.attention.backend:AttentionBackend.supports_combination"
        real: false
        why: The class is never registered, and only its get_fp8_dtype_for_flashattn is called.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.fused_moe.routed_experts_capturer:RoutedExpertsCapturer.save_captured_experts"
        real: true
        why: The method is gone, though the branch already fails because the plugin never imports
          the class.
      - run: before
        code: bad-call
        target: "vllm.model_executor.kernels.linear:init_fp8_linear_kernel"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.model_executor.layers.fused_moe:FusedMoE"
        real: false
        why: It stands in get_quant_method_patch, which nothing calls.
      - run: before
        code: missing-member
        target: "vllm.forward_context:ForwardContext.virtual_engine"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.pin_memory"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.seq_lens"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_cumsum_and_arange"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.positions"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.sync_and_slice_intermediate_tensors"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.slot_mapping"
        real: false
        why: The read is never reached on either release, since its branch first uses a name that is
          never imported.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.initialize_kv_cache"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._capture_cudagraphs"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.distributed.parallel_state:graph_capture"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.engine.core:EngineCore.log_iteration_details"
        real: true
        why: It is a labelled break.
      - run: after
        code: bad-call
        target: "vllm.distributed.utils:StatelessProcessGroup"
        real: true
        why: Weight sync passes socket, a field that is gone.
      - run: after
        code: stale-override
        target: "vllm.v1.attention.backend:AttentionBackend.supports_combination"
        real: false
        why: The class is never registered, and only its get_fp8_dtype_for_flashattn is called.
      - run: after
        code: missing-member
        target: "vllm.model_executor.layers.fused_moe.routed_experts_capturer:RoutedExpertsCapturer.save_captured_experts"
        real: true
        why: The method is gone, though the branch already fails because the plugin never imports
          the class.
      - run: after
        code: changed-type
        target: "vllm.model_executor.layers.fused_moe:FusedMoE"
        real: false
        why: It stands in get_quant_method_patch, which nothing calls.
      - run: after
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.slot_mapping"
        real: false
        why: The read is never reached on either release, since its branch first uses a name that is
          never imported.
  - before: "0.1.2"
    after: "0.2.0"
    from: "0.11.0"
    onto: "0.18.0"
    breaks:
      - kind: member
        upstream: "vllm.config.compilation:PassConfig.enable_sequence_parallelism"
        places:
          - arctic_inference/vllm/model_runner.py:125
          - arctic_inference/vllm/model_runner.py:602
        what: It was renamed to enable_sp.
      - kind: call
        upstream: "vllm.v1.sample.rejection_sampler:RejectionSampler.__init__"
        places:
          - arctic_inference/vllm/model_runner.py:156
        what: It requires the sampler.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        places:
          - arctic_inference/vllm/model_runner.py:182-202
          - arctic_inference/vllm/model_runner.py:573-577
        what: It requires num_scheduled_tokens and returns two values, not eight.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.hidden_size"
        places:
          - arctic_inference/vllm/model_runner.py:229
        what: It is gone.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        places:
          - arctic_inference/vllm/model_runner.py:242-254
        what: Graph capture now passes is_graph_capturing, num_active_loras and profile_seq_lens.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.get_dp_padding"
        places:
          - arctic_inference/vllm/model_runner.py:371
          - arctic_inference/vllm/model_runner.py:608
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.attention.backends.utils:CommonAttentionMetadata.__init__"
        places:
          - arctic_inference/vllm/model_runner.py:404-420
        what: It lost seq_lens_cpu and num_computed_tokens_cpu.
      - kind: call
        upstream: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.maybe_dummy_run_with_lora"
        places:
          - arctic_inference/vllm/model_runner.py:451-452
        what: num_sampled_tokens came third, so remove_lora lands on it.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._init_model_kwargs"
        places:
          - arctic_inference/vllm/model_runner.py:453
          - arctic_inference/vllm/model_runner.py:465
          - arctic_inference/vllm/model_runner.py:628
          - arctic_inference/vllm/model_runner.py:634
        what: It lost num_tokens.
      - kind: call
        upstream: "vllm.v1.cudagraph_dispatcher:CudagraphDispatcher.dispatch"
        places:
          - arctic_inference/vllm/model_runner.py:489-492
          - arctic_inference/vllm/model_runner.py:660-661
        what: It takes a number of tokens, no longer a BatchDescriptor.
      - kind: call
        upstream: "vllm.forward_context:BatchDescriptor.__init__"
        places:
          - arctic_inference/vllm/model_runner.py:490-491
          - arctic_inference/vllm/model_runner.py:657-659
          - arctic_inference/vllm/ulysses.py:443
          - arctic_inference/vllm/ulysses.py:457
        what: uniform_decode was renamed to uniform.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.maybe_randomize_inputs"
        places:
          - arctic_inference/vllm/model_runner.py:511
        what: It requires inputs_embeds.
      - kind: meaning
        upstream: "vllm.forward_context:set_forward_context"
        places:
          - arctic_inference/vllm/model_runner.py:511-518
          - arctic_inference/vllm/model_runner.py:666-674
        what: The cache is written only where the new optional slot_mapping is given.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.execute_model"
        places:
          - arctic_inference/vllm/model_runner.py:549-556
        what: It stores its state and returns None; the engine then calls sample_tokens for the
          output.
      - kind: member
        upstream: "vllm.config:VllmConfig.pad_for_cudagraph"
        places:
          - arctic_inference/vllm/model_runner.py:593
          - arctic_inference/vllm/model_runner.py:597
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:594
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:680
        what: It is gone, and the port adds its own.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._gather_mm_embeddings"
        places:
          - arctic_inference/vllm/model_runner.py:613
          - arctic_inference/vllm/model_runner.py:620
        what: It returns the embeddings and a mask.
      - kind: member
        upstream: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
        places:
          - arctic_inference/vllm/model_runner.py:618-621
        what: It was renamed to embed_input_ids.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._extract_encoder_inputs"
        places:
          - arctic_inference/vllm/model_runner.py:638
        what: It is gone.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._pool"
        places:
          - arctic_inference/vllm/model_runner.py:708-710
        what: It requires kv_connector_output.
      - kind: member
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.grammar_bitmask"
        places:
          - arctic_inference/vllm/model_runner.py:728
        what: It moved to GrammarOutput.
      - kind: call
        upstream: "vllm.v1.structured_output.utils:apply_grammar_bitmask"
        places:
          - arctic_inference/vllm/model_runner.py:730-731
        what: It takes grammar_output second and lost device, so three arguments land on other
          parameters.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        places:
          - arctic_inference/vllm/model_runner.py:745-747
        what: It requires spec_decode_metadata.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:AsyncGPUModelRunnerOutput.__init__"
        places:
          - arctic_inference/vllm/model_runner.py:782-787
        what: It requires logprobs_tensors and vocab_size.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.propose_draft_token_ids"
        places:
          - arctic_inference/vllm/model_runner.py:790-801
          - arctic_inference/vllm/model_runner.py:847-856
        what: It requires slot_mappings, which the replacement does not hand to the original.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._draft_token_req_ids"
        places:
          - arctic_inference/vllm/model_runner.py:758-768
        what: take_draft_token_ids gives nothing unless the drafts were copied to the CPU after
          proposing them.
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.num_spec_tokens"
        places:
          - arctic_inference/vllm/model_runner.py:141-146
        what: The runner derives it and the draft buffers from the speculative configuration, which
          the plugin hides during __init__.
      - kind: member
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.spec_decode_unsupported_reqs"
        places:
          - arctic_inference/vllm/model_runner.py:977
        what: It is gone.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.load_model"
        places:
          - arctic_inference/vllm/model_runner.py:1003
          - arctic_inference/vllm/model_runner.py:1011
        what: eep_scale_up gave way to load_dummy_weights, which the worker passes by name.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._capture_cudagraphs"
        places:
          - arctic_inference/vllm/model_runner.py:1036-1038
          - arctic_inference/vllm/model_runner.py:1066-1068
          - arctic_inference/vllm/model_runner.py:1092-1094
        what: It takes batch_descriptors, and lost uniform_decode.
      - kind: monkeypatch
        upstream: "vllm.distributed.parallel_state:initialize_model_parallel"
        places:
          - arctic_inference/vllm/ulysses.py:99-104
        what: It is called with a fifth argument, prefill_context_model_parallel_size, in third
          place.
      - kind: requirement
        upstream: "vllm.distributed.parallel_state:_PCP"
        places:
          - arctic_inference/vllm/ulysses.py:99-211
        what: Each worker reads the prefill and decode context groups, which the replacement does
          not make.
      - kind: call
        upstream: "vllm.v1.executor.multiproc_executor:WorkerProc.make_worker_process"
        places:
          - arctic_inference/vllm/ulysses.py:319-326
        what: It requires is_driver_worker.
      - kind: requirement
        upstream: "vllm.v1.executor.multiproc_executor:MultiprocExecutor._init_executor"
        places:
          - arctic_inference/vllm/ulysses.py:273-362
        what: It must set local_world_size, response_mqs and futures_queue.
      - kind: meaning
        upstream: "vllm.v1.executor.multiproc_executor:WorkerProc.shutdown"
        places:
          - arctic_inference/vllm/ulysses.py:262-268
        what: It must shut both message queues down.
      - kind: monkeypatch
        upstream: "vllm.engine.arg_utils:EngineArgs._is_v1_supported_oracle"
        places:
          - arctic_inference/vllm/args.py:53
          - arctic_inference/vllm/args.py:124-137
        what: It is gone.
      - kind: meaning
        upstream: "vllm.config.parallel:ParallelConfig.world_size"
        places:
          - arctic_inference/vllm/args.py:115-116
          - arctic_inference/vllm/config.py:27-52
        what: It is declared by pydantic's Field, so dataclasses.fields no longer tells that it is
          not for __init__.
      - kind: member
        upstream: "vllm.config.speculative:SpeculativeConfig.disable_by_batch_size"
        places:
          - arctic_inference/vllm/config.py:97-99
          - arctic_inference/vllm/model_runner.py:804-805
        what: It is gone, and the port declares its own.
      - kind: member
        upstream: "vllm.envs:VLLM_USE_V1"
        places:
          - arctic_inference/vllm/spec_dec/logits_processor_opt.py:47-48
        what: It is gone.
      - kind: call
        upstream: "vllm.model_executor.models.llama:LlamaAttention.__init__"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:89-102
        what: It lost rope_theta and rope_scaling.
      - kind: requirement
        upstream: "vllm.model_executor.models.interfaces_base:VllmModel.embed_input_ids"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:799
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:842-843
        what: A class without it no longer counts as a model.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.decode_wrapper"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: before
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.prefill_wrapper"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: after
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.decode_wrapper"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: after
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.prefill_wrapper"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: before
        code: lost-variable
        target: "VLLM_USE_V1"
        real: true
        why: The replica asks for the V0 engine and gets V1 on this vLLM, though the embedding extra
          pins an older one.
      - run: before
        code: changed-type
        target: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        real: true
        why: The replica awaits a result that is no longer awaitable on this vLLM, though the
          embedding extra pins an older one.
      - run: before
        code: missing-member
        target: "vllm.v1.engine.async_llm:AsyncLLM.get_model_config"
        real: true
        why: The replica calls a method that is missing on this vLLM, though the embedding extra
          pins an older one.
      - run: before
        code: missing-member
        target: "vllm.engine.arg_utils:EngineArgs._is_v1_supported_oracle"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.compilation:PassConfig.enable_sequence_parallelism"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.attention.backends.utils:CommonAttentionMetadata"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.forward_context:BatchDescriptor"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.output:SchedulerOutput.grammar_bitmask"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.structured_output.utils:apply_grammar_bitmask"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:AsyncGPUModelRunnerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.speculative:SpeculativeConfig.disable_by_batch_size"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.propose_draft_token_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._capture_cudagraphs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "torch:ops.vllm.apply_w8a8_block_fp8_linear"
        real: false
        why: The branch needs a weight block size, and the only configurations built have none.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_USE_V1"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.models.llama:LlamaAttention.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.lora:LoRAConfig.lora_extra_vocab_size"
        real: true
        why: The model's __init__ reads it whenever LoRA is enabled.
      - run: before
        code: missing-member
        target: "vllm.config:VllmConfig.pad_for_cudagraph"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.executor.multiproc_executor:WorkerProc.make_worker_process"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.sample.rejection_sampler:RejectionSampler"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.hidden_size"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.get_dp_padding"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.lora_model_runner_mixin:LoRAModelRunnerMixin.maybe_dummy_run_with_lora"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._init_model_kwargs"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.maybe_randomize_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._extract_encoder_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._pool"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._bookkeeping_sync"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_input_batch:InputBatch.spec_decode_unsupported_reqs"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.load_model"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._capture_cudagraphs"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.distributed.parallel_state:initialize_model_parallel"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.executor.multiproc_executor:MultiprocExecutor._init_executor"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.cudagraph_dispatcher:CudagraphDispatcher.initialize_cudagraph_keys"
        real: true
        why: The EAGLE proposer now calls it without uniform_decode_query_len.
      - run: after
        code: lost-variable
        target: "VLLM_USE_V1"
        real: true
        why: The replica asks for the V0 engine and gets V1 on this vLLM, though the embedding extra
          pins an older one.
      - run: after
        code: changed-type
        target: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        real: true
        why: The replica awaits a result that is no longer awaitable on this vLLM, though the
          embedding extra pins an older one.
      - run: after
        code: missing-member
        target: "vllm.v1.engine.async_llm:AsyncLLM.get_model_config"
        real: true
        why: The replica calls a method that is missing on this vLLM, though the embedding extra
          pins an older one.
      - run: after
        code: missing-name
        target: "torch:ops.vllm.apply_w8a8_block_fp8_linear"
        real: false
        why: The branch needs a weight block size, and the only configurations built have none.
      - run: after
        code: missing-member
        target: "vllm.config.lora:LoRAConfig.lora_extra_vocab_size"
        real: true
        why: The model's __init__ reads it whenever LoRA is enabled.
      - run: after
        code: missing-member
        target: "vllm.config.speculative:SpeculativeConfig.disable_by_batch_size"
        real: false
        why: The patched __new__ makes every such object the port's subclass, which declares the
          field.
      - run: after
        code: stale-override
        target: "vllm.v1.cudagraph_dispatcher:CudagraphDispatcher.initialize_cudagraph_keys"
        real: true
        why: The EAGLE proposer now calls it without uniform_decode_query_len.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        real: true
        why: It is a labelled break.
  - before: "0.1.1"
    after: "0.1.2"
    from: "0.10.1"
    onto: "0.11.0"
    breaks:
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        places:
          - arctic_inference/vllm/model_runner.py:239-241
        what: It returns eight values, not six.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.input_ids"
        places:
          - arctic_inference/vllm/model_runner.py:291
          - arctic_inference/vllm/model_runner.py:310
        what: It is a CpuGpuBuffer, which cannot be sliced.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.inputs_embeds"
        places:
          - arctic_inference/vllm/model_runner.py:296-300
        what: It is a CpuGpuBuffer, which cannot be sliced.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.mrope_positions"
        places:
          - arctic_inference/vllm/model_runner.py:314
        what: It is a CpuGpuBuffer, which cannot be sliced.
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.positions"
        places:
          - arctic_inference/vllm/model_runner.py:316
        what: It is a CpuGpuBuffer, which cannot be sliced.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._pool"
        places:
          - arctic_inference/vllm/model_runner.py:377-378
        what: It lost kv_connector_output.
      - kind: call
        upstream: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
        places:
          - arctic_inference/vllm/model_runner.py:381
        what: It lost sampling_metadata.
      - kind: override
        upstream: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:857-861
        what: The runner no longer passes sampling_metadata, which the plugin's model requires.
      - kind: call
        upstream: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:862-863
        what: It lost sampling_metadata, so the third argument lands on embedding_bias.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.apply_grammar_bitmask"
        places:
          - arctic_inference/vllm/model_runner.py:393
        what: It became a function of vllm.v1.structured_output.utils.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_prompt_logprobs_dict"
        places:
          - arctic_inference/vllm/model_runner.py:457-460
        what: It takes the dictionary of scheduled tokens, no longer the SchedulerOutput.
      - kind: call
        upstream: "vllm.v1.outputs:ModelRunnerOutput.__init__"
        places:
          - arctic_inference/vllm/model_runner.py:524-534
        what: It lost spec_token_ids; the engine fetches drafts by take_draft_token_ids.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.model"
        places:
          - arctic_inference/vllm/model_runner.py:221
        what: By default it is now a CUDAGraphWrapper, whose call does not go through a forward set
          on it.
      - kind: meaning
        upstream: "vllm.config.compilation:CompilationConfig.cudagraph_mode"
        places:
          - arctic_inference/vllm/ulysses.py:505-517
          - arctic_inference/vllm/model_runner.py:779-802
        what: The default became FULL_AND_PIECEWISE, so full decode graphs need keys and shapes
          scaled by the sequence-parallel size.
      - kind: call
        upstream: "vllm.model_executor.layers.quantization.utils.w8a8_utils:Fp8LinearOp.__init__"
        places:
          - arctic_inference/vllm/spec_dec/fp8.py:69-71
        what: It lost cutlass_fp8_supported.
      - kind: call
        upstream: "vllm.model_executor.models.llama:LlamaDecoderLayer.__init__"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:347-350
        what: It takes vllm_config in place of cache_config and quant_config.
      - kind: monkeypatch
        upstream: "vllm.distributed.parallel_state:initialize_model_parallel"
        places:
          - arctic_inference/vllm/ulysses.py:108-112
        what: It is called with a fourth argument, decode_context_model_parallel_size, in third
          place.
      - kind: call
        upstream: "vllm.executor.multiproc_worker_utils:set_multiprocessing_worker_envs"
        places:
          - arctic_inference/vllm/ulysses.py:340
        what: It moved and lost parallel_config.
      - kind: call
        upstream: "vllm.v1.executor.multiproc_executor:WorkerProc.make_worker_process"
        places:
          - arctic_inference/vllm/ulysses.py:362-368
        what: It requires shared_worker_lock.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.start_background_loop"
        real: true
        why: The replica calls a method that is missing on this vLLM, though the embedding extra
          pins an older one.
      - run: before
        code: bad-call
        target: "vllm.v1.outputs:ModelRunnerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.quantization.utils.w8a8_utils:Fp8LinearOp"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.models.llama:LlamaDecoderLayer"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.executor.multiproc_worker_utils:set_multiprocessing_worker_envs"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.executor.multiproc_executor:WorkerProc.make_worker_process"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.get_parallel_config"
        real: true
        why: The replica calls it and the V1 engine lacks it, though the embedding extra pins an
          older vLLM.
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.get_decoding_config"
        real: true
        why: The replica calls it and the V1 engine lacks it, though the embedding extra pins an
          older vLLM.
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.get_scheduler_config"
        real: true
        why: The replica calls it and the V1 engine lacks it, though the embedding extra pins an
          older vLLM.
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.get_lora_config"
        real: true
        why: The replica calls it and the V1 engine lacks it, though the embedding extra pins an
          older vLLM.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.input_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.inputs_embeds"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.mrope_positions"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.positions"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._pool"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.apply_grammar_bitmask"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.distributed.parallel_state:initialize_model_parallel"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.start_background_loop"
        real: true
        why: The replica calls a method that is missing on this vLLM, though the embedding extra
          pins an older one.
      - run: after
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.get_parallel_config"
        real: true
        why: The replica calls it and the V1 engine lacks it, though the embedding extra pins an
          older vLLM.
      - run: after
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.get_decoding_config"
        real: true
        why: The replica calls it and the V1 engine lacks it, though the embedding extra pins an
          older vLLM.
      - run: after
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.get_scheduler_config"
        real: true
        why: The replica calls it and the V1 engine lacks it, though the embedding extra pins an
          older vLLM.
      - run: after
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.get_lora_config"
        real: true
        why: The replica calls it and the V1 engine lacks it, though the embedding extra pins an
          older vLLM.
  - before: "0.0.9"
    after: "0.1.0"
    from: "0.9.2"
    onto: "0.10.1"
    breaks:
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        places:
          - arctic_inference/vllm/model_runner.py:172-178
          - arctic_inference/vllm/model_runner.py:235-237
        what: It returns six values, not five, and logits_indices is second, not third.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.is_multimodal_model"
        places:
          - arctic_inference/vllm/model_runner.py:185
          - arctic_inference/vllm/model_runner.py:273
          - arctic_inference/vllm/model_runner.py:280
        what: It gave way to supports_mm_inputs.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.kv_connector_no_forward"
        places:
          - arctic_inference/vllm/model_runner.py:232
        what: It requires vllm_config.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.use_cuda_graph"
        places:
          - arctic_inference/vllm/model_runner.py:246
          - arctic_inference/vllm/model_runner.py:250
          - arctic_inference/vllm/model_runner.py:784
        what: It gave way to cudagraph_mode.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.full_cuda_graph"
        places:
          - arctic_inference/vllm/model_runner.py:315
          - arctic_inference/vllm/model_runner.py:801
        what: It is gone.
      - kind: call
        upstream: "vllm.forward_context:set_forward_context"
        places:
          - arctic_inference/vllm/model_runner.py:319-325
        what: It lost skip_cuda_graphs, and takes the graph mode and a batch descriptor.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._pool"
        places:
          - arctic_inference/vllm/model_runner.py:364-366
        what: kv_connector_output took the place of finished_sending and finished_recving.
      - kind: call
        upstream: "vllm.v1.outputs:ModelRunnerOutput.__init__"
        places:
          - arctic_inference/vllm/model_runner.py:515-526
        what: kv_connector_output took the place of finished_sending and finished_recving.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.propose_draft_token_ids"
        places:
          - arctic_inference/vllm/model_runner.py:586-595
        what: Its last argument is a CommonAttentionMetadata, no longer the dictionary by layer.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.load_model"
        places:
          - arctic_inference/vllm/model_runner.py:751
        what: The worker now passes eep_scale_up.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        places:
          - arctic_inference/vllm/model_runner.py:818-823
          - arctic_inference/vllm/model_runner.py:847-852
        what: It lost capture_attn_cudagraph.
      - kind: call
        upstream: "vllm.model_executor.layers.quantization.utils.w8a8_utils:Fp8LinearOp.__init__"
        places:
          - arctic_inference/vllm/spec_dec/fp8.py:69-71
        what: It requires act_quant_static and lost use_per_token_if_dynamic.
      - kind: member
        upstream: "vllm.platforms.interface:Platform.is_hpu"
        places:
          - arctic_inference/vllm/spec_dec/vocab_parallel_embedding.py:411
        what: It is gone, and the platform's __getattr__ gives None, which cannot be called.
      - kind: member
        upstream: "vllm.platforms.interface:Platform.get_piecewise_backend_cls"
        places:
          - arctic_inference/vllm/ulysses.py:579-584
        what: It is gone, and the platform's __getattr__ gives None, which cannot be called.
      - kind: requirement
        upstream: "vllm.v1.executor.multiproc_executor:MultiprocExecutor.has_connector"
        places:
          - arctic_inference/vllm/ulysses.py:347-424
        what: execute_model reads it and kv_output_aggregator, which the replaced _init_executor
          must set.
      - kind: monkeypatch
        upstream: "vllm.config:SpeculativeConfig.from_dict"
        places:
          - arctic_inference/vllm/config.py:80
          - arctic_inference/vllm/config.py:113-119
        what: It is gone.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.qo_indptr"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: before
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.data_type"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: after
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.qo_indptr"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: after
        code: missing-member
        target: "vllm.v1.attention.backends.flashinfer:FlashInferMetadata.data_type"
        real: true
        why: SwiftKV reads it whenever the backend is FlashInfer.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.is_multimodal_model"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.forward_context:set_forward_context"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.outputs:ModelRunnerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.propose_draft_token_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.quantization.utils.w8a8_utils:Fp8LinearOp"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod"
        real: false
        why: It stands in get_quant_method_patch, which nothing calls.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.kv_connector_model_runner_mixin:KVConnectorModelRunnerMixin.kv_connector_no_forward"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.use_cuda_graph"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.full_cuda_graph"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._pool"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.load_model"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.platforms.interface:Platform.is_hpu"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.executor.multiproc_executor:MultiprocExecutor._init_executor"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.platforms.interface:Platform.get_piecewise_backend_cls"
        real: true
        why: It is a labelled break.
      - run: after
        code: bad-call
        target: "vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod"
        real: false
        why: It stands in get_quant_method_patch, which nothing calls.
  - before: "0.0.8"
    after: "0.0.9"
    from: "0.9.0.1"
    onto: "0.9.2"
    breaks:
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        places:
          - arctic_inference/vllm/model_runner.py:165-171
          - arctic_inference/vllm/model_runner.py:271-272
        what: It returns five values, not three, and logits_indices is third, not second.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.use_spec_decode"
        places:
          - arctic_inference/vllm/model_runner.py:131
          - arctic_inference/vllm/model_runner.py:512
        what: It is gone, and the plugin sets it only for its own methods.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.generate_draft_token_ids"
        places:
          - arctic_inference/vllm/model_runner.py:528-529
        what: It was renamed to propose_ngram_draft_token_ids.
      - kind: call
        upstream: "vllm.v1.outputs:ModelRunnerOutput.__init__"
        places:
          - arctic_inference/vllm/model_runner.py:647-656
        what: It requires pooler_output.
      - kind: call
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        places:
          - arctic_inference/vllm/model_runner.py:791-793
          - arctic_inference/vllm/model_runner.py:807-808
        what: It lost skip_attn.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.execute_model"
        places:
          - arctic_inference/vllm/model_runner.py:255-260
          - arctic_inference/vllm/model_runner.py:477-478
        what: It must store the sampled tokens in the batch and the requests, since _update_states
          no longer does so on the last rank.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.outputs:ModelRunnerOutput"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.generate_draft_token_ids"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._dummy_run"
        real: true
        why: It is a labelled break.
  - before: "0.0.7"
    after: "0.0.8"
    from: "0.8.4"
    onto: "0.9.0.1"
    breaks:
      - kind: type
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs"
        places:
          - arctic_inference/vllm/model_runner.py:141-146
          - arctic_inference/vllm/model_runner.py:249-250
          - arctic_inference/vllm/model_runner.py:273
          - arctic_inference/vllm/model_runner.py:501-502
          - arctic_inference/vllm/model_runner.py:516
          - arctic_inference/vllm/model_runner.py:522
          - arctic_inference/vllm/model_runner.py:531
        what: The attention metadata is a dictionary by layer.
      - kind: type
        upstream: "vllm.forward_context:ForwardContext.attn_metadata"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:443
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:579
          - arctic_inference/vllm/shift_parallel.py:331-332
        what: It is a dictionary by layer.
      - kind: member
        upstream: "vllm.model_executor.models.llama:LlamaForCausalLM.sample"
        places:
          - arctic_inference/vllm/model_runner.py:347
          - arctic_inference/vllm/model_runner.py:357
        what: Models lost it; the runner has its own sampler.
      - kind: call
        upstream: "vllm.v1.spec_decode.eagle:EagleProposer.prepare_inputs"
        places:
          - arctic_inference/vllm/model_runner.py:515-518
        what: It requires num_tokens.
      - kind: type
        upstream: "vllm.v1.spec_decode.eagle:EagleProposer.propose"
        places:
          - arctic_inference/vllm/model_runner.py:524-533
        what: It returns the tokens alone, without probabilities.
      - kind: meaning
        upstream: "vllm.v1.attention.backends.flash_attn:FlashAttentionMetadata.num_input_tokens"
        places:
          - arctic_inference/vllm/model_runner.py:273
          - arctic_inference/vllm/model_runner.py:316
        what: The padded count is no longer read from here; set_forward_context takes it as
          num_tokens.
      - kind: type
        upstream: "vllm.v1.executor.multiproc_executor:WorkerProc.make_worker_process"
        places:
          - arctic_inference/vllm/shift_parallel.py:298-308
        what: It returns an unready handle, without worker_response_mq, to be passed to
          wait_for_ready.
      - kind: requirement
        upstream: "vllm.v1.executor.multiproc_executor:MultiprocExecutor._init_executor"
        places:
          - arctic_inference/vllm/shift_parallel.py:253-308
        what: It must set is_failed, shutdown_event, failure_callback, io_thread_pool and
          output_rank.
      - kind: member
        upstream: "vllm.config:CompilationConfig.model_copy"
        places:
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:363-364
          - arctic_inference/vllm/swiftkv/llama_swiftkv.py:371-372
        what: The class is a dataclass, no longer a pydantic model.
      - kind: call
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs.add_cli_args"
        places:
          - arctic_inference/embedding/replica.py:476-477
          - arctic_inference/embedding/replica_manager.py:449
          - arctic_inference/embedding/replica_manager.py:486
        what: It passes deprecated to add_argument, which a plain ArgumentParser refuses before
          Python 3.13.
      - kind: type
        upstream: "vllm.config:ModelConfig"
        places:
          - arctic_inference/embedding/replica.py:448-459
        what: It became a dataclass and so unhashable, but the plugin uses it as the key of an
          lru_cache.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.spec_decode.eagle:EagleProposer.prepare_inputs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.executor.multiproc_executor:MultiprocExecutor._init_executor"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: vllm.v1.worker.gpu_model_runner:GPUModelRunner._prepare_inputs
        real: true
        why: The patch sets swiftkv_logits_indices on the first result, now a plain dict, which raises AttributeError on every step once the plugin's vLLM pin (which gates the whole plugin) is moved to the new version.
