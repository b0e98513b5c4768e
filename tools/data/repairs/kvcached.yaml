# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The releases of vLLM are those that each README names as tested.
project: kvcached
package: kvcached
upgrades:
  - before: "0.1.5"
    after: "0.1.6"
    from: "0.19.0"
    onto: "0.30.0"
    breaks:
      - kind: override
        upstream: "vllm.v1.core.block_pool:BlockPool.cache_full_blocks"
        places:
          - kvcached/integration/vllm/patches.py:230-238
        what: The cache managers now pass block_mask.
      - kind: requirement
        upstream: "vllm.v1.core.block_pool:BlockPool.hash_block_size"
        places:
          - kvcached/integration/vllm/patches.py:146-200
        what: The cache managers now read it, and the subclass's constructor never sets it.
      - kind: requirement
        upstream: "vllm.v1.core.block_pool:BlockPool.cached_block_hashes_by_block"
        places:
          - kvcached/integration/vllm/patches.py:146-200
        what: Inherited methods that the cache managers now call read it, and the subclass's constructor never sets it.
      - kind: member
        upstream: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.enable_caching"
        places:
          - kvcached/integration/vllm/patches.py:498
          - kvcached/integration/vllm/patches.py:544
        what: It is gone, so the default of getattr turns prefix caching off.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._allocate_kv_cache_tensors"
        places:
          - kvcached/integration/vllm/patches.py:934-947
        what: It is gone, so the patch is skipped and vLLM allocates the cache itself.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._reshape_kv_cache_tensors"
        places:
          - kvcached/integration/vllm/patches.py:979-994
        what: It is gone, so the patch is skipped.
      - kind: member
        upstream: "vllm.v1.kv_cache_interface:KVCacheTensor.shared_by"
        places:
          - kvcached/integration/vllm/patches.py:880
        what: It gave way to layers and strides.
      - kind: member
        upstream: "vllm.v1.attention.backend:AttentionBackend.get_kv_cache_shape"
        places:
          - kvcached/integration/vllm/patches.py:904-909
        what: It is gone.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_worker:Worker.use_v2_model_runner"
        places:
          - kvcached/integration/vllm/patches.py:684-685
          - kvcached/integration/vllm/patches.py:1108
        what: It is now true by default, so the patched runner class is not the one in use.
      - kind: meaning
        upstream: "vllm.v1.kv_cache_interface:AttentionSpec.page_size_bytes"
        places:
          - kvcached/integration/vllm/patches.py:103-104
        what: Keys and values now share one packed block, so a page is no longer halved between two buffers.
    verdicts:
      - run: after
        code: missing-member
        target: "vllm.v1.attention.backend:AttentionBackend.get_kv_cache_shape"
        real: false
        why: The helper serves only the allocation of older releases, and this one has an adapter of its own.
      - run: after
        code: missing-member
        target: "vllm.model_executor.layers.attention.mla_attention:MLACommonBackend.get_kv_cache_stride_order"
        real: false
        why: The helper serves only the allocation of older releases, and this one has an adapter of its own.
      - run: before
        code: missing-initialisation
        target: "vllm.v1.core.block_pool:BlockPool.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.core.block_pool:BlockPool.cache_full_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.initialize_kv_cache"
        real: false
        why: The replacement is installed only on vLLM 0.8.
      - run: after
        code: missing-initialisation
        target: "vllm.v1.core.block_pool:BlockPool.__init__"
        real: false
        why: On this vLLM the pool is combined with NativeBlockPoolMixin, which sets two of the attributes, and medium is read only for cache events, which the pool refuses.
      - run: after
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.initialize_kv_cache"
        real: false
        why: The replacement is installed only on vLLM 0.8.
  # The later release only adds features.
  - before: "0.1.4"
    after: "0.1.5"
    from: "0.16.0"
    onto: "0.19.0"
    breaks: []
  - before: "0.1.3"
    after: "0.1.4"
    from: "0.11.2"
    onto: "0.16.0"
    breaks:
      - kind: requirement
        upstream: "vllm.v1.worker.gpu_worker:Worker.requested_memory"
        places:
          - kvcached/integration/vllm/patches.py:766-798
        what: It is no longer set before the memory check raises, so the handler must set it.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_worker:Worker.init_device"
        places:
          - kvcached/integration/vllm/patches.py:766-798
        what: Its tail now sets up the workspace manager, which the handler's copy of the tail does not.
    verdicts:
      - run: before
        code: missing-initialisation
        target: "vllm.v1.core.block_pool:BlockPool.__init__"
        real: true
        why: After a failed synchronous KV load the scheduler calls the new, inherited evict_blocks, which needs metrics_collector, though it fails first on blocks, which the constructor does not set either.
      - run: before
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.block_size"
        real: false
        why: The patch that holds the read is installed only on vLLM 0.8.
      - run: after
        code: missing-initialisation
        target: "vllm.v1.core.block_pool:BlockPool.__init__"
        real: true
        why: After a failed synchronous KV load the scheduler calls the new, inherited evict_blocks, which needs metrics_collector, though it fails first on blocks, which the constructor does not set either.
      - run: after
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.block_size"
        real: false
        why: The patch that holds the read is installed only on vLLM 0.8.
  # The README of 0.1.3 names 0.11.0, but its code follows a signature that 0.11.0 lacks and 0.11.2 has.
  - before: "0.1.2"
    after: "0.1.3"
    from: "0.10.2"
    onto: "0.11.2"
    breaks:
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._reshape_kv_cache_tensors"
        places:
          - kvcached/integration/vllm/patches.py:666-674
        what: The runner now passes kernel_block_sizes.
      - kind: meaning
        upstream: "vllm.v1.attention.backends.triton_attn:TritonAttentionBackend.get_kv_cache_shape"
        places:
          - kvcached/integration/vllm/patches.py:589-594
          - kvcached/integration/vllm/interfaces.py:78-84
        what: The number of blocks now comes first, and the allocator refuses that shape.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._reshape_kv_cache_tensors"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._reshape_kv_cache_tensors"
        real: true
        why: It is a labelled break.
  # The later release only mends faults of its own.
  - before: "0.1.1"
    after: "0.1.2"
    from: "0.10.1"
    onto: "0.10.2"
    breaks: []
