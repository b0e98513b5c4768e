# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata names no vLLM, so the code decides: 2025.10.1, 2026.1.1, 2026.5.1 and 2026.12.13 have
# code for 0.11, 0.13, 0.15.1 and 0.36. 2025.7.1 is paired with 0.9.1, whose LoRA manager it copies.
project: unsloth-zoo
package: unsloth_zoo
upgrades:
  - before: "2026.5.1"
    after: "2026.12.13"
    from: "0.15.1"
    onto: "0.36.0"
    within:
      - unsloth_zoo/vllm_lora_request.py
      - unsloth_zoo/vllm_lora_worker_manager.py
      - unsloth_zoo/vllm_utils.py
    breaks:
      - kind: requirement
        upstream: "vllm.lora.worker_manager:WorkerLoRAManager.get_dummy_lora_warmup_rank"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:56
          - unsloth_zoo/vllm_lora_worker_manager.py:349
          - unsloth_zoo/vllm_utils.py:360-364
        what: The model runner now calls it, and the replacement classes lack it.
      - kind: meaning
        upstream: "vllm.model_executor.models.utils:WeightsMapper"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:131-134
          - unsloth_zoo/vllm_lora_worker_manager.py:142
        what: A model's mapper now also fuses q_proj and its kin into stacked names, so the copied adapter loader must drop those rules first.
      - kind: monkeypatch
        upstream: "vllm.device_allocator.cumem:CuMemAllocator.sleep"
        places:
          - unsloth_zoo/vllm_utils.py:559-562
          - unsloth_zoo/vllm_utils.py:694
        what: vLLM now passes discardable, which the replacement does not take.
      - kind: requirement
        upstream: "vllm.device_allocator.cumem:AllocationData.is_asleep"
        places:
          - unsloth_zoo/vllm_utils.py:589-608
          - unsloth_zoo/vllm_utils.py:628-634
          - unsloth_zoo/vllm_utils.py:694-695
        what: The allocator now tracks which allocations are unmapped, and the replaced sleep and wake_up neither read nor set the flag.
      - kind: monkeypatch
        upstream: "vllm.device_allocator.cumem:CuMemAllocator.wake_up"
        places:
          - unsloth_zoo/vllm_utils.py:617-642
          - unsloth_zoo/vllm_utils.py:695
        what: A wake with tags must now also restore every tag that cannot be deferred, which the replacement leaves unmapped.
      - kind: meaning
        upstream: "vllm.device_allocator.cumem:AllocationData.cpu_backup_tensor"
        places:
          - unsloth_zoo/vllm_utils.py:597-604
        what: vLLM now frees a pinned backup with cudaFreeHost, but the replaced sleep stores memory that torch owns.
      - kind: meaning
        upstream: "vllm.config.cache:CacheConfig.enable_extensible_kv_cache"
        places:
          - unsloth_zoo/vllm_utils.py:2197-2228
          - unsloth_zoo/vllm_utils.py:2292-2296
        what: The new option is on by default, and its cap on torch's allocator keeps the trainer from the memory that sleep frees.
      - kind: meaning
        upstream: "vllm.envs:VLLM_USE_FLASHINFER_SAMPLER"
        places:
          - unsloth_zoo/vllm_utils.py:1990-1994
        what: Forcing it on now raises in more cases, such as on a GPU with 16 SMs or fewer.
    verdicts:
      - run: before
        code: missing-module
        target: "vllm.model_executor.layers.quantization.bitsandbytes"
        real: true
        why: The module is gone, and it is imported and read with no guard whenever vLLM is installed.
      - run: before
        code: missing-module
        target: "vllm.model_executor.layers.quantization.bitsandbytes:BitsAndBytesLinearMethod"
        real: true
        why: The module is gone, and patch_vllm always patches this class in it.
      - run: before
        code: missing-module
        target: "vllm.model_executor.layers.quantization.bitsandbytes:BitsAndBytesConfig"
        real: true
        why: The module is gone, and a class of the project extends this one on import.
      - run: before
        code: missing-module
        target: "vllm.transformers_utils.tokenizer"
        real: true
        why: The module is gone, and patch_vllm always imports and patches it with no guard.
      - run: before
        code: stale-override
        target: "vllm.device_allocator.cumem:CuMemAllocator.sleep"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-member
        target: "vllm.model_executor.models.pixtral:FeedForward.w2"
        real: false
        why: The object is LFM2's feed-forward layer, which still has w2, and Pixtral's would not pass the test for w13 or w1.
  - before: "2026.1.1"
    after: "2026.5.1"
    from: "0.13.0"
    onto: "0.15.1"
    breaks:
      - kind: monkeypatch
        upstream: "vllm.lora.worker_manager:WorkerLoRAManager.create_lora_manager"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:69-72
          - unsloth_zoo/vllm_lora_worker_manager.py:339-342
          - unsloth_zoo/vllm_utils.py:338-342
        what: The model runner now passes vllm_config, which the replacement classes do not take.
      - kind: call
        upstream: "vllm.lora.model_manager:create_lora_manager"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:73-81
          - unsloth_zoo/vllm_lora_worker_manager.py:343-351
        what: It now requires vllm_config.
      - kind: requirement
        upstream: "vllm.lora.worker_manager:WorkerLoRAManager.supports_tower_connector_lora"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:49
          - unsloth_zoo/vllm_lora_worker_manager.py:330
          - unsloth_zoo/vllm_utils.py:338-342
        what: The model runner now calls it, and the replacement classes lack it.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.lora.model_manager:create_lora_manager"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.lora.worker_manager:WorkerLoRAManager.create_lora_manager"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.lora.worker_manager:LRUCacheWorkerLoRAManager.create_lora_manager"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.lora_model_runner_mixin:LRUCacheWorkerLoRAManager.create_lora_manager"
        real: true
        why: It is a labelled break.
  - before: "2025.10.1"
    after: "2026.1.1"
    from: "0.11.0"
    onto: "0.13.0"
    breaks:
      - kind: monkeypatch
        upstream: "vllm.lora.worker_manager:WorkerLoRAManager.__init__"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:288-295
          - unsloth_zoo/vllm_lora_worker_manager.py:316
          - unsloth_zoo/vllm_utils.py:330-334
        what: The model runner no longer passes embedding_padding_modules, which the replacement requires.
      - kind: call
        upstream: "vllm.lora.models:LoRAModel.from_lora_tensors"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:120-131
        what: It lost embeddings, target_embedding_padding, embedding_modules and embedding_padding_modules.
      - kind: call
        upstream: "vllm.lora.models:LoRAModel.from_local_checkpoint"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:133-145
        what: It lost target_embedding_padding, embedding_modules and embedding_padding_modules.
      - kind: member
        upstream: "vllm.config.lora:LoRAConfig.lora_extra_vocab_size"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:127
          - unsloth_zoo/vllm_lora_worker_manager.py:141
          - unsloth_zoo/vllm_lora_worker_manager.py:160-163
        what: It is gone.
      - kind: member
        upstream: "vllm.lora.models:LoRAModel.extra_vocab_size"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:160-161
        what: It is gone.
      - kind: call
        upstream: "vllm.config.compilation:CompilationConfig"
        places:
          - unsloth_zoo/vllm_utils.py:1581-1606
        what: It lost full_cuda_graph, use_cudagraph and use_inductor, and a bare except hides the failure and drops the whole config.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.lora.lora_model:LoRAModel.from_lora_tensors"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.config.lora:LoRAConfig.lora_extra_vocab_size"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.lora.lora_model:LoRAModel.from_local_checkpoint"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.lora.worker_manager:WorkerLoRAManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.lora.worker_manager:LRUCacheWorkerLoRAManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.lora_model_runner_mixin:LRUCacheWorkerLoRAManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.config:CompilationConfig"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
        real: false
        why: The object is the Transformers model under training, not a model of vLLM's.
      - run: after
        code: missing-member
        target: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
        real: false
        why: The object is the Transformers model under training, not a model of vLLM's.
  - before: "2025.7.1"
    after: "2025.10.1"
    from: "0.9.1"
    onto: "0.11.0"
    breaks:
      - kind: monkeypatch
        upstream: "vllm.lora.worker_manager:WorkerLoRAManager.__init__"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:31-42
          - unsloth_zoo/vllm_utils.py:263-264
        what: The model runner now passes one vllm_config for the separate sizes and configs that the replacement takes.
      - kind: call
        upstream: "vllm.lora.models:LoRAModelManager.create_dummy_lora"
        places:
          - unsloth_zoo/vllm_lora_worker_manager.py:179-180
        what: It lost scaling_factor.
      - kind: meaning
        upstream: "vllm.model_executor.model_loader.bitsandbytes_loader:BitsAndBytesModelLoader.load_weights"
        places:
          - unsloth_zoo/vllm_utils.py:632-641
        what: Loading now undoes double quantization, so the quant states shared with the training model lose their nested state.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.lora.models:LoRAModelManager.create_dummy_lora"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.transformers_utils.tokenizer:get_lora_tokenizer"
        real: false
        why: The patch is idle, but it only stopped vLLM from loading an adapter's tokenizer, which vLLM no longer does.
      - run: before
        code: dead-monkeypatch
        target: "vllm.transformers_utils.tokenizer:get_lora_tokenizer_async"
        real: false
        why: The patch is idle, but it only stopped vLLM from loading an adapter's tokenizer, which vLLM no longer does.
      - run: before
        code: stale-override
        target: "vllm.lora.worker_manager:WorkerLoRAManager.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.lora.worker_manager:LRUCacheWorkerLoRAManager.__init__"
        real: true
        why: It is a labelled break.
      - run: after
        code: dead-monkeypatch
        target: "vllm.transformers_utils.tokenizer:get_lora_tokenizer"
        real: false
        why: The patch is idle, but it only stopped vLLM from loading an adapter's tokenizer, which vLLM no longer does.
      - run: after
        code: dead-monkeypatch
        target: "vllm.transformers_utils.tokenizer:get_lora_tokenizer_async"
        real: false
        why: The patch is idle, but it only stopped vLLM from loading an adapter's tokenizer, which vLLM no longer does.
