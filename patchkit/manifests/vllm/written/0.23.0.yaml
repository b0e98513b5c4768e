patchkit: 1
patches:
  cache-manager-block-sizes:
    signature: vllm.v1.core.kv_cache_manager:KVCacheManager
    when: vllm>=0.23
    old: |
      (kv_cache_config, max_model_len, *, hash_block_size=None, enable_caching=True, use_eagle=False, log_stats=False,
       enable_kv_cache_events=False, dcp_world_size=1, pcp_world_size=1, metrics_collector=None)
    to_new:
      scheduler_block_size: |
        dcp_world_size * pcp_world_size * __import__("math").lcm(
            *(group.kv_cache_spec.block_size for group in kv_cache_config.kv_cache_groups))
      hash_block_size: |
        hash_block_size or dcp_world_size * pcp_world_size * __import__("math").gcd(
            *(group.kv_cache_spec.block_size for group in kv_cache_config.kv_cache_groups))
    why: The manager is now told two block sizes, which follow from those of the groups.
