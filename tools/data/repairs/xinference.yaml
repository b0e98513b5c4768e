# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata is open, so the code decides: 1.7.1 and 1.11.0 test for 0.9.1 and 0.11.0 at most, and
# 2.0.0 and 2.12.0 name 0.13.0 and 0.21.0 as their default vLLM.
project: xinference
package: xinference
upgrades:
  - before: "2.0.0"
    after: "2.12.0"
    from: "0.13.0"
    onto: "0.21.0"
    breaks:
      - kind: call
        upstream: "vllm.lora.request:LoRARequest"
        places:
          - xinference/model/llm/vllm/core.py:452-456
        what: It lost lora_local_path.
      - kind: call
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs"
        places:
          - xinference/model/llm/vllm/core.py:834
          - xinference/model/llm/vllm/core.py:477-482
          - xinference/model/llm/vllm/core.py:494-499
          - xinference/model/llm/vllm/core.py:599-604
        what: It lost swap_space, which is set as a default in the dictionary of arguments.
      - kind: type
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        places:
          - xinference/model/llm/vllm/core.py:1078
          - xinference/model/llm/vllm/core.py:1087
        what: It is no longer a coroutine, so awaiting its result raises TypeError.
      - kind: call
        upstream: "vllm.pooling_params:PoolingParams"
        places:
          - xinference/model/embedding/vllm/core.py:127-129
        what: It lost normalize in favour of use_activation.
      - kind: call
        upstream: "vllm.v1.worker.worker_base:WorkerWrapperBase.__init__"
        places:
          - xinference/model/llm/vllm/distributed_executor_v1.py:52
        what: It lost vllm_config, so the first argument lands on rpc_rank.
      - kind: requirement
        upstream: "vllm.v1.executor.abstract:Executor.supports_async_scheduling"
        places:
          - xinference/model/llm/vllm/core.py:581-587
        what: The config now calls it on what get_class returns, which the replacement makes a partial.
      - kind: meaning
        upstream: "vllm.config.scheduler:SchedulerConfig.async_scheduling"
        places:
          - xinference/model/llm/vllm/distributed_executor_v1.py:80-81
          - xinference/model/llm/vllm/distributed_executor_v1.py:229-237
        what: It is now on by default, so sample_tokens must give a future and the worker's asynchronous output must be resolved before it leaves the actor.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm:PoolingParams"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.lora.request:LoRARequest"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.worker.worker_base:WorkerWrapperBase"
        real: true
        why: It is a labelled break.
  - before: "1.11.0"
    after: "2.0.0"
    from: "0.11.0"
    onto: "0.13.0"
    breaks:
      - kind: member
        upstream: "vllm.envs:VLLM_USE_V1"
        places:
          - xinference/model/llm/vllm/core.py:512
          - xinference/model/llm/vllm/core.py:592
          - xinference/model/llm/vllm/core.py:695
          - xinference/model/embedding/vllm/core.py:176
          - xinference/model/llm/vllm/distributed_executor.py:353
        what: The variable is gone, so both reading it and is_set raise AttributeError.
      - kind: call
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.generate"
        places:
          - xinference/model/llm/vllm/core.py:1160-1165
        what: Its lora_request is now keyword-only.
      - kind: call
        upstream: "vllm.sampling_params:SamplingParams"
        places:
          - xinference/model/llm/vllm/core.py:803
          - xinference/model/llm/vllm/core.py:1106-1109
          - xinference/model/llm/vllm/core.py:1118-1120
          - xinference/model/llm/vllm/core.py:1124
          - xinference/model/llm/vllm/core.py:1129
        what: It lost best_of, which the sanitized config always holds.
      - kind: call
        upstream: "vllm.engine.arg_utils:EngineArgs"
        places:
          - xinference/model/rerank/vllm/core.py:43
          - xinference/model/embedding/vllm/core.py:64
        what: It lost task, which LLM passes on; the port repairs only the reranker.
      - kind: call
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs"
        places:
          - xinference/model/llm/vllm/core.py:447-452
          - xinference/model/llm/vllm/core.py:464-469
          - xinference/model/llm/vllm/core.py:563-568
        what: It lost rope_scaling, so a user's setting must go through hf_overrides.
      - kind: override
        upstream: "vllm.v1.executor.abstract:Executor.execute_model"
        places:
          - xinference/model/llm/vllm/distributed_executor.py:366-371
        what: Every step now passes non_block=True and waits on a future.
      - kind: meaning
        upstream: "vllm.config.parallel:ParallelConfig.__post_init__"
        places:
          - xinference/model/llm/vllm/core.py:464-469
        what: A world larger than the node's GPUs now raises unless nnodes or a backend is given, where it used to choose Ray.
    verdicts:
      - run: after
        code: missing-name
        target: "vllm.model_executor.models.qwen2:Union"
        real: true
        why: The model takes the name from a star import, and an annotation reads it as the file is imported.
      - run: after
        code: missing-name
        target: "vllm.model_executor.models.qwen2:Optional"
        real: true
        why: The model takes the name from a star import, and an annotation reads it as the file is imported.
      - run: before
        code: missing-name
        target: "vllm.model_executor.models.qwen2:Union"
        real: true
        why: The model takes the name from a star import, and an annotation reads it as the file is imported.
      - run: before
        code: missing-name
        target: "vllm.model_executor.models.qwen2:Optional"
        real: true
        why: The model takes the name from a star import, and an annotation reads it as the file is imported.
      - run: before
        code: bad-call
        target: "vllm:LLM"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_USE_V1"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.engine.async_llm:AsyncLLM.generate"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.executor.executor_base:DistributedExecutorBase.execute_model"
        real: true
        why: "It is a labelled break: the engine now waits on a future, which the override does not return."
      - run: before
        code: stale-override
        target: "vllm.executor.executor_base:DistributedExecutorBase.execute_model"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.scheduler:SchedulerConfig.num_lookahead_slots"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: before
        code: missing-member
        target: "vllm.config.scheduler:SchedulerConfig.send_delta_data"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: before
        code: missing-member
        target: "vllm.model_executor.models.qwen2:Qwen2Model.get_input_embeddings"
        real: false
        why: It is in a vendored CosyVoice model that nothing imports or registers with vLLM.
      - run: after
        code: bad-call
        target: "vllm:LLM"
        real: true
        why: The port still passes task when it loads an embedding model, and that argument is gone.
      - run: after
        code: missing-member
        target: "vllm.config.scheduler:SchedulerConfig.num_lookahead_slots"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: missing-member
        target: "vllm.config.scheduler:SchedulerConfig.send_delta_data"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: missing-member
        target: "vllm.model_executor.models.qwen2:Qwen2Model.get_input_embeddings"
        real: false
        why: It is in a vendored CosyVoice model that nothing imports or registers with vLLM.
  - before: "1.7.1"
    after: "1.11.0"
    from: "0.9.1"
    onto: "0.11.0"
    breaks:
      - kind: meaning
        upstream: "vllm.version:__version__"
        places:
          - xinference/model/llm/vllm/core.py:165-257
          - xinference/model/llm/vllm/core.py:418
          - xinference/model/llm/vllm/core.py:686
          - xinference/model/llm/vllm/core.py:810
          - xinference/model/llm/vllm/core.py:927
          - xinference/model/llm/vllm/core.py:1105
          - xinference/model/llm/vllm/core.py:1112
          - xinference/model/llm/vllm/core.py:1266
          - xinference/model/llm/vllm/core.py:1286
        what: The minor version reached two digits, so comparisons of strings take it for an old release.
      - kind: member
        upstream: "vllm.sampling_params:GuidedDecodingParams.from_optional"
        places:
          - xinference/model/llm/vllm/core.py:931-941
        what: It is gone.
    verdicts:
      - run: after
        code: missing-name
        target: "vllm.model_executor.models.qwen2:SamplingMetadata"
        real: true
        why: The model takes the name from a star import, and an annotation reads it as the file is imported.
      - run: before
        code: misordered-version
        target: "vllm:__version__"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine"
        real: false
        why: The read is in the branch for V0, and an engine can now be built only with VLLM_USE_V1 set to 1.
      - run: before
        code: missing-member
        target: "vllm.sampling_params:GuidedDecodingParams.from_optional"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.platforms.interface:Platform.is_hpu"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: before
        code: missing-member
        target: "vllm.core.scheduler:Scheduler.get_and_reset_finished_requests_ids"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: before
        code: bad-call
        target: "vllm.sequence:ExecuteModelRequest"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.context:ConversationContext.append_output"
        real: false
        why: The object is the V0 engine's scheduler context, not a ConversationContext, and that engine is gone.
      - run: before
        code: missing-member
        target: "vllm.worker.cpu_worker:CPUWorker.cache_engine"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: before
        code: missing-member
        target: "vllm.sequence:ExecuteModelRequest.virtual_engine"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: before
        code: missing-member
        target: "vllm.sequence:ExecuteModelRequest.seq_group_metadata_list"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine"
        real: false
        why: The read is in the branch for V0, and an engine can now be built only with VLLM_USE_V1 set to 1.
      - run: after
        code: missing-member
        target: "vllm.platforms.interface:Platform.is_hpu"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: missing-member
        target: "vllm.core.scheduler:Scheduler.get_and_reset_finished_requests_ids"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: bad-call
        target: "vllm.sequence:ExecuteModelRequest"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: bad-call
        target: "vllm.entrypoints.context:ConversationContext.append_output"
        real: false
        why: The object is the V0 engine's scheduler context, not a ConversationContext, and that engine is gone.
      - run: after
        code: missing-member
        target: "vllm.worker.cpu_worker:CPUWorker.cache_engine"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: missing-member
        target: "vllm.sequence:ExecuteModelRequest.virtual_engine"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: missing-member
        target: "vllm.sequence:ExecuteModelRequest.seq_group_metadata_list"
        real: false
        why: It is in Xavier, which extends the V0 engine that is gone, so its module cannot be imported and the line never runs.
      - run: after
        code: stale-override
        target: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
        real: false
        why: It is in a vendored CosyVoice model that nothing imports or registers with vLLM.
      - run: after
        code: bad-call
        target: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
        real: false
        why: It is in a vendored CosyVoice model that nothing imports or registers with vLLM.
