# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the one vLLM that its fsdp and megatron extras pin.
project: skyrl
package: skyrl
upgrades:
  - before: "0.4.0"
    after: "0.5.0"
    from: "0.30.0"
    onto: "0.33.0"
    breaks:
      - kind: override
        upstream: "vllm.distributed.weight_transfer.base:WeightSource.metadata"
        places:
          - skyrl/backends/skyrl_train/weight_sync/sources.py:94
          - skyrl/backends/skyrl_train/weight_sync/sources.py:153
          - skyrl/backends/skyrl_train/weight_sync/sources.py:201
          - skyrl/backends/skyrl_train/weight_sync/sources.py:312
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/rdt_send.py:186
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/rdt_send.py:840
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/rdt_send.py:967
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/rdt_send.py:1000
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/rdt_send.py:1029
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/sharded_rdt_base.py:132-133
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/sharded_rdt_base.py:176
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/sharded_rdt_trainer.py:976
          - skyrl/backends/skyrl_train/workers/megatron/megatron_worker.py:1554
        what: The method became a property, and a subclass that does not make it a cached_property raises TypeError when defined.
      - kind: override
        upstream: "vllm.distributed.weight_transfer.base:WeightSource.__iter__"
        places:
          - skyrl/backends/skyrl_train/weight_sync/sources.py:98
          - skyrl/backends/skyrl_train/weight_sync/sources.py:162
          - skyrl/backends/skyrl_train/weight_sync/sources.py:192
          - skyrl/backends/skyrl_train/weight_sync/sources.py:206
          - skyrl/backends/skyrl_train/weight_sync/sources.py:316
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/rdt_send.py:189
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/rdt_send.py:1053
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/sharded_rdt_base.py:136-137
          - skyrl/backends/skyrl_train/weight_sync/sharded_rdt/sharded_rdt_base.py:194
          - skyrl/backends/skyrl_train/weight_sync/delta/trainer.py:145
        what: It became iter_full, and the NCCL and IPC engines refuse a source that lacks that.
      - kind: meaning
        upstream: "vllm.distributed.weight_transfer.nccl_engine:NCCLTrainerWeightTransferEngine.send_weights"
        places:
          - skyrl/backends/skyrl_train/weight_sync/weight_senders.py:116-119
          - skyrl/backends/skyrl_train/weight_sync/weight_receivers.py:82
          - skyrl/backends/skyrl_train/weight_sync/weight_receivers.py:213
          - skyrl/backends/skyrl_train/weight_sync/weight_receivers.py:266-272
        what: A repeated round now sends no names, and the worker looks them up under self.model, which here is a new proxy each round.
      - kind: meaning
        upstream: "vllm.distributed.weight_transfer.factory:WeightTransferTrainerFactory.trainer_init"
        places:
          - skyrl/backends/skyrl_train/weight_sync/weight_senders.py:233
        what: The NCCL and IPC engines now read the source's metadata at once, when the model may be offloaded or the adapter not yet prepared.
      - kind: meaning
        upstream: "vllm.device_allocator.cumem:CuMemAllocator.sleep"
        places:
          - skyrl/backends/skyrl_train/inference_servers/new_inference_worker_wrap.py:337
        what: Runtime state and CUDA graphs now have pools of their own, which are discarded unless offload_tags names them.
      - kind: monkeypatch
        upstream: "vllm.config.lora:LoRAConfig.verify_with_model_config"
        places:
          - skyrl/backends/skyrl_train/patches/vllm_kimi_k25_lora.py:35-43
          - skyrl/backends/skyrl_train/inference_servers/new_inference_worker_wrap.py:140
        what: It now rejects a model that the registry lists without LoRA support, before any worker has patched the Kimi K2.5 class.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.distributed.weight_transfer.base:WeightSource.metadata"
        real: true
        why: It is a labelled break.
  - before: "0.3.0"
    after: "0.4.0"
    from: "0.23.0"
    onto: "0.30.0"
    breaks:
      - kind: call
        upstream: "vllm.entrypoints.openai.api_server:create_server_socket"
        places:
          - skyrl/backends/skyrl_train/inference_servers/vllm_server_actor.py:473
        what: It now requires reuse_port.
      - kind: call
        upstream: "vllm.entrypoints.openai.api_server:setup_server"
        places:
          - skyrl/backends/skyrl_train/inference_servers/render_server.py:95
        what: It now requires reuse_port.
      - kind: member
        upstream: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_init"
        places:
          - skyrl/backends/skyrl_train/weight_sync/broadcast_strategy.py:251-257
        what: It moved to a separate trainer engine.
      - kind: member
        upstream: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_send_weights"
        places:
          - skyrl/backends/skyrl_train/weight_sync/broadcast_strategy.py:169-173
        what: It gave way to send_weights on a separate trainer engine.
      - kind: call
        upstream: "vllm.distributed.weight_transfer.base:WeightTransferEngine.receive_weights"
        places:
          - skyrl/backends/skyrl_train/inference_servers/new_inference_worker_wrap.py:173-176
        what: It lost load_weights.
      - kind: member
        upstream: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferUpdateInfo.packed"
        places:
          - skyrl/backends/skyrl_train/weight_sync/broadcast_strategy.py:165
          - skyrl/backends/skyrl_train/inference_servers/new_inference_worker_wrap.py:163
        what: It moved to the init info, so parse_update_info rejects the key.
      - kind: meaning
        upstream: "vllm.entrypoints.openai.api_server:build_app"
        places:
          - skyrl/backends/skyrl_train/inference_servers/vllm_server_actor.py:474
          - skyrl/backends/skyrl_train/inference_servers/remote_inference_client.py:482
          - skyrl/backends/skyrl_train/inference_servers/remote_inference_client.py:675
          - skyrl/backends/skyrl_train/inference_servers/remote_inference_client.py:792
        what: Without the new enable_scale_out it registers neither /inference/v1/generate nor the render routes.
      - kind: meaning
        upstream: "vllm.entrypoints.serve.disagg.protocol:GenerateRequest.cache_salt"
        places:
          - skyrl/train/generators/skyrl_gym_generator.py:280-281
          - skyrl/backends/skyrl_train/inference_servers/remote_inference_client.py:495
        what: A salt may no longer contain @ or /, and this one is the model's name, an @ and a version.
      - kind: member
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.drafter"
        places:
          - skyrl/backends/skyrl_train/inference_servers/spec_decode_utils.py:43
          - skyrl/backends/skyrl_train/inference_servers/new_inference_worker_wrap.py:120
          - skyrl/backends/skyrl_train/inference_servers/new_inference_worker_wrap.py:169
        what: The V2 runner, now the default for MTP models too, has speculator instead, so the draft model's weights go stale.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.distributed.weight_transfer.base:WeightTransferEngine.receive_weights"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.openai.api_server:setup_server"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.openai.api_server:create_server_socket"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_send_weights"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_init"
        real: true
        why: It is a labelled break.
  - before: "0.2.0"
    after: "0.3.0"
    from: "0.19.0"
    onto: "0.23.0"
    breaks:
      - kind: override
        upstream: "vllm.v1.worker.gpu_worker:Worker.start_weight_update"
        places:
          - skyrl/backends/skyrl_train/inference_servers/new_inference_worker_wrap.py:50
          - skyrl/backends/skyrl_train/inference_servers/new_inference_worker_wrap.py:148
          - skyrl/backends/skyrl_train/inference_servers/remote_inference_client.py:947
          - skyrl/backends/skyrl_train/inference_servers/remote_inference_client.py:990
          - skyrl/backends/skyrl_train/inference_servers/utils.py:51
        what: The worker gained this method and finish_weight_update, and an extension that has the same names fails an assertion at start-up.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_worker:Worker.update_weights"
        places:
          - skyrl/backends/skyrl_train/weight_sync/broadcast_strategy.py:194
          - skyrl/backends/skyrl_train/inference_servers/remote_inference_client.py:916-919
        what: It now raises unless start_weight_update came first.
      - kind: call
        upstream: "vllm.entrypoints.serve.render.serving:OpenAIServingRender.__init__"
        places:
          - skyrl/backends/skyrl_train/inference_engines/vllm/vllm_engine.py:401-409
        what: It lost io_processor; the port dropped the code.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.entrypoints.serve.render.serving:OpenAIServingRender"
        real: true
        why: It is a labelled break.
  - before: "0.1.0"
    after: "0.2.0"
    from: "0.16.0"
    onto: "0.19.0"
    breaks:
      - kind: call
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.__init__"
        places:
          - skyrl/backends/skyrl_train/inference_engines/vllm/vllm_engine.py:366-375
        what: It now requires openai_serving_render.
      - kind: call
        upstream: "vllm.entrypoints.openai.completion.serving:OpenAIServingCompletion.__init__"
        places:
          - skyrl/backends/skyrl_train/inference_engines/vllm/vllm_engine.py:379-384
        what: It now requires openai_serving_render.
