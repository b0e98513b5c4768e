# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the newest vLLM that it supports. Where the metadata is stale or open,
# the code decides: 0.6.0 needs 0.9.2 or later and its executor fails on 0.11.0; 0.7.1, 0.8.0 and
# 0.9.0 have code for 0.17, 0.20 and 0.24. 0.4.1 shares its vLLM with 0.5.0, and 0.9.1 with 0.9.0.
project: verl
package: verl
upgrades:
  - before: "0.8.0"
    after: "0.9.0"
    from: "0.20.2"
    onto: "0.24.0"
    breaks:
      - kind: type
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        places:
          - verl/utils/vllm/vllm_fp8_utils.py:80
          - verl/utils/vllm/vllm_fp8_utils.py:100-102
          - verl/utils/vllm/vllm_fp8_utils.py:149
        what: The class became a factory function, so isinstance raises TypeError.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.quantization.modelopt:make_nvfp4_moe_kernel"
        real: true
        why: The installed replacement passes shared_experts, which is gone.
      - run: before
        code: changed-type
        target: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        real: true
        why: It is a labelled break.
      - run: after
        code: bad-call
        target: "vllm.model_executor.layers.quantization.modelopt:make_nvfp4_moe_kernel"
        real: true
        why: The installed replacement passes shared_experts, which is gone.
      - run: after
        code: bad-call
        target: "vllm.model_executor.layers.fused_moe.oracle.fp8:make_fp8_moe_kernel"
        real: false
        why: The replacement that holds the call is installed only below vLLM 0.20.
  - before: "0.7.1"
    after: "0.8.0"
    from: "0.17.0"
    onto: "0.20.2"
    breaks:
      - kind: meaning
        upstream: "vllm.entrypoints.openai.api_server:build_app"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:466
        what: Without the new optional model_config it registers no pooling routes.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.quantization.fp8:Fp8LinearMethod.process_weights_after_loading"
        places:
          - verl/utils/vllm/vllm_fp8_utils.py:291-350
          - verl/utils/vllm/vllm_fp8_utils.py:555-563
        what: The kernel object now does the block post-processing, and the replacement never calls it.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.fused_moe.config:FusedMoEParallelConfig.use_naive_all2all_kernels"
        real: true
        why: The property is gone, and is read whenever all-to-all kernels are in use.
      - run: after
        code: missing-member
        target: "vllm.model_executor.layers.fused_moe.config:FusedMoEParallelConfig.use_naive_all2all_kernels"
        real: true
        why: The property is gone, and is read whenever all-to-all kernels are in use.
      - run: before
        code: bad-call
        target: "vllm.distributed.utils:StatelessProcessGroup"
        real: true
        why: The HCCL checkpoint engine reaches the call, and the socket field is gone.
      - run: after
        code: bad-call
        target: "vllm.distributed.utils:StatelessProcessGroup"
        real: true
        why: The HCCL checkpoint engine reaches the call, and the socket field is gone.
  - before: "0.7.0"
    after: "0.7.1"
    from: "0.12.0"
    onto: "0.17.0"
    breaks:
      - kind: call
        upstream: "vllm.v1.worker.worker_base:WorkerWrapperBase.__init__"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_rollout.py:205
        what: It lost vllm_config; the port dropped the code.
      - kind: call
        upstream: "vllm.v1.engine.output_processor:OutputProcessor.abort_requests"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:605
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:645
        what: It now requires internal; the port avoids the first of the two calls.
      - kind: meaning
        upstream: "vllm.entrypoints.openai.api_server:build_app"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:423
        what: Without the new optional supported_tasks it registers only the generation routes.
      - kind: meaning
        upstream: "vllm.entrypoints.openai.api_server:init_app_state"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:425
        what: Without the new optional supported_tasks it sets up only generation.
      - kind: meaning
        upstream: "vllm.entrypoints.pooling.classify.protocol:ClassificationCompletionRequest.activation"
        places:
          - verl/experimental/reward_loop/reward_loop.py:206-212
        what: The request field gave way to use_activation, so the key in the JSON body is ignored.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.quantization.fp8:Fp8LinearMethod.process_weights_after_loading"
        places:
          - verl/utils/vllm/vllm_fp8_utils.py:270-326
          - verl/utils/vllm/vllm_fp8_utils.py:459-466
          - verl/utils/vllm/vllm_fp8_utils.py:177-181
        what: The block scale keeps the name weight_scale_inv, which the replacement deletes and apply reads.
      - kind: requirement
        upstream: "vllm.model_executor.layers.quantization.fp8:Fp8LinearMethod.process_weights_after_loading"
        places:
          - verl/utils/vllm/vllm_fp8_utils.py:270-326
          - verl/utils/vllm/vllm_fp8_utils.py:459-466
        what: It must now set layer.input_scale, which create_weights no longer registers.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod.process_weights_after_loading"
        places:
          - verl/utils/vllm/vllm_fp8_utils.py:405-454
          - verl/utils/vllm/vllm_fp8_utils.py:467-474
        what: It must now build moe_kernel, which apply asserts.
      - kind: member
        upstream: "vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod.flashinfer_moe_backend"
        places:
          - verl/utils/vllm/vllm_fp8_utils.py:425
        what: It is gone.
      - kind: member
        upstream: "vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod.allow_deep_gemm"
        places:
          - verl/utils/vllm/vllm_fp8_utils.py:429
        what: It is gone.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.worker.worker_base:WorkerWrapperBase"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod.flashinfer_moe_backend"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.quantization.fp8:Fp8MoEMethod.allow_deep_gemm"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.engine.output_processor:OutputProcessor.abort_requests"
        real: true
        why: It is a labelled break.
      - run: after
        code: lost-variable
        target: "VLLM_ALL2ALL_BACKEND"
        real: false
        why: It is a workaround for vLLM below 0.13, and later vllm-ascend selects that backend itself.
      - run: after
        code: bad-call
        target: "vllm.v1.engine.output_processor:OutputProcessor.abort_requests"
        real: true
        why: The port's abort_request still calls it without internal.
  - before: "0.6.1"
    after: "0.7.0"
    from: "0.11.0"
    onto: "0.12.0"
    breaks:
      - kind: call
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.from_vllm_config"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:329-334
        what: It lost disable_log_requests.
      - kind: member
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs.disable_log_requests"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:332
        what: It is gone.
      - kind: call
        upstream: "vllm.entrypoints.openai.api_server:init_app_state"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:340
        what: It lost vllm_config.
      - kind: override
        upstream: "vllm.v1.executor.abstract:Executor.collective_rpc"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:61
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:92-117
        what: Every step now passes non_block=True and waits on a future, but the override returns plain results.
      - kind: call
        upstream: "vllm.lora.models:LoRAModel.from_lora_tensors"
        places:
          - verl/utils/vllm/utils.py:79-90
        what: It lost embeddings, target_embedding_padding, embedding_modules and embedding_padding_modules.
      - kind: call
        upstream: "vllm.lora.models:LoRAModel.from_local_checkpoint"
        places:
          - verl/utils/vllm/utils.py:92-103
        what: It lost target_embedding_padding, embedding_modules and embedding_padding_modules.
      - kind: member
        upstream: "vllm.config.lora:LoRAConfig.lora_extra_vocab_size"
        places:
          - verl/utils/vllm/utils.py:86
          - verl/utils/vllm/utils.py:99
          - verl/utils/vllm/utils.py:107-110
        what: It is gone.
      - kind: member
        upstream: "vllm.lora.worker_manager:WorkerLoRAManager.embedding_padding_modules"
        places:
          - verl/utils/vllm/utils.py:88
          - verl/utils/vllm/utils.py:101
        what: It is gone.
      - kind: member
        upstream: "vllm.lora.models:LoRAModel.extra_vocab_size"
        places:
          - verl/utils/vllm/utils.py:107-109
        what: It is gone.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.lora.models:LoRAModel.from_lora_tensors"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.lora.models:LoRAModel.from_local_checkpoint"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.engine.async_llm:AsyncLLM.from_vllm_config"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.openai.api_server:init_app_state"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.distributed.parallel_state:get_tensor_model_parallel_group"
        real: true
        why: The function is gone, and the deprecated but usable sharding manager calls it under tensor parallelism.
      - run: before
        code: missing-member
        target: "vllm.config.lora:LoRAConfig.lora_extra_vocab_size"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.lora.worker_manager:LRUCacheWorkerLoRAManager.embedding_padding_modules"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.engine.arg_utils:AsyncEngineArgs.disable_log_requests"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-member
        target: "vllm.config.lora:LoRAConfig.lora_extra_vocab_size"
        real: false
        why: It is read only if the adapter has an extra vocabulary, which none has on this vLLM.
      - run: before
        code: missing-member
        target: "vllm.lora.models:LoRAModel.extra_vocab_size"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-member
        target: "vllm.lora.models:LoRAModel.extra_vocab_size"
        real: false
        why: It is read only if the adapter has an extra vocabulary, which none has on this vLLM.
  - before: "0.6.0"
    after: "0.6.1"
    from: "0.10.2"
    onto: "0.11.0"
    breaks:
      - kind: override
        upstream: "vllm.executor.executor_base:ExecutorBase.collective_rpc"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:83-89
        what: execute_model now passes non_block.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.executor.executor_base:ExecutorBase.collective_rpc"
        real: true
        why: It is a labelled break.
  - before: "0.5.0"
    after: "0.6.0"
    from: "0.8.5"
    onto: "0.10.2"
    breaks:
      - kind: member
        upstream: "vllm.entrypoints.openai.protocol:ErrorResponse.code"
        places:
          - verl/workers/rollout/vllm_rollout/vllm_async_server.py:309
        what: It moved to error.code; the port dropped the code.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.config:LoRAConfig"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: bad-call
        target: "vllm.config:DecodingConfig"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: bad-call
        target: "vllm.config:_get_and_verify_dtype"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: bad-call
        target: "vllm.config:_get_and_verify_max_len"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.config:ModelConfig.get_hf_config_sliding_window"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: missing-initialisation
        target: "vllm.entrypoints.llm:LLM.__init__"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.worker.model_runner_base:ModelRunnerBase.prompt_adapter_config"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.worker.worker:Worker.add_prompt_adapter"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.worker.worker:Worker.list_prompt_adapters"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.worker.worker:Worker.pin_prompt_adapter"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.worker.worker:Worker.remove_prompt_adapter"
        real: false
        why: The module is an unused leftover for vLLM 0.5.4 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.engine.arg_utils:EngineArgs.override_neuron_config"
        real: false
        why: The module is an unused leftover for vLLM 0.6.3 that cannot be imported on either release.
      - run: before
        code: stale-override
        target: "vllm.engine.arg_utils:EngineArgs.create_engine_config"
        real: false
        why: The module is an unused leftover for vLLM 0.6.3 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.config:ModelConfig.override_neuron_config"
        real: false
        why: The module is an unused leftover for vLLM 0.6.3 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.config:SchedulerConfig.num_scheduler_steps"
        real: false
        why: The module is an unused leftover for vLLM 0.6.3 that cannot be imported on either release.
      - run: before
        code: missing-member
        target: "vllm.config:SchedulerConfig.multi_step_stream_outputs"
        real: false
        why: The module is an unused leftover for vLLM 0.6.3 that cannot be imported on either release.
      - run: before
        code: bad-call
        target: "vllm.engine.llm_engine:SchedulerContext"
        real: false
        why: The module is an unused leftover for vLLM 0.6.3 that cannot be imported on either release.
      - run: before
        code: new-abstract-method
        target: "vllm.model_executor.model_loader.base_loader:BaseModelLoader.load_weights"
        real: false
        why: The module is an unused leftover for vLLM 0.6.3 that cannot be imported on either release.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.llm:LLM.generate"
        real: false
        why: The class is an unused leftover whose base cannot build its engine on either release.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.code"
        real: true
        why: It is a labelled break.
