# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out.
# LMCache pins no vLLM. Up to 0.4.2, the releases of vLLM come from the compatibility tables in its
# docs (0.11.x is taken as 0.11.2); after that, each is the newest that its docs and scripts name.
project: lmcache
package: lmcache
upgrades:
  - before: "0.3.0"
    after: "0.3.3"
    from: "0.8.5.post1"
    onto: "0.10.1.1"
    within:
      - lmcache/integration/vllm
      - lmcache/v1/compute
    breaks:
      - kind: type
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.scheduled_cached_reqs"
        places:
          - lmcache/integration/vllm/vllm_v1_adapter.py:840-842
        what: The list became one CachedRequestData of parallel lists, which cannot be iterated.
      - kind: meaning
        upstream: "vllm.v1.core.sched.output:CachedRequestData.new_token_ids"
        places:
          - lmcache/integration/vllm/vllm_v1_adapter.py:215
        what: It holds tokens only under pipeline parallelism, so they must be read from the request.
      - kind: requirement
        upstream: "vllm.distributed.kv_transfer.kv_connector.v1.lmcache_connector:LMCacheConnectorV1.get_finished"
        places:
          - lmcache/integration/vllm/vllm_v1_adapter.py:354
        what: vLLM's connector now calls get_finished on LMCacheConnectorV1Impl, which lacks it.
      - kind: requirement
        upstream: "vllm.distributed.kv_transfer.kv_connector.v1.lmcache_connector:LMCacheConnectorV1.request_finished"
        places:
          - lmcache/integration/vllm/vllm_v1_adapter.py:354
        what: vLLM's connector now calls request_finished on LMCacheConnectorV1Impl, which lacks it.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.worker.model_runner:ModelInputForGPUWithSamplingMetadata"
        real: true
        why: The V0 adapter uses prompt adapter fields that are gone, though vLLM no longer has the connector that called it.
      - run: before
        code: missing-member
        target: "vllm.worker.model_runner:ModelInputForGPUWithSamplingMetadata.prompt_adapter_mapping"
        real: true
        why: The V0 adapter uses prompt adapter fields that are gone, though vLLM no longer has the connector that called it.
      - run: before
        code: missing-member
        target: "vllm.worker.model_runner:ModelInputForGPUWithSamplingMetadata.prompt_adapter_requests"
        real: true
        why: The V0 adapter uses prompt adapter fields that are gone, though vLLM no longer has the connector that called it.
      - run: before
        code: changed-type
        target: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.get_num_new_matched_tokens"
        real: false
        why: LMCacheConnectorV1Impl is no subclass, and vLLM's wrapper still calls it in the old form.
      - run: before
        code: stale-override
        target: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.update_state_after_alloc"
        real: false
        why: LMCacheConnectorV1Impl is no subclass, and vLLM's wrapper still calls it in the old form.
      - run: before
        code: changed-type
        target: "vllm.v1.core.sched.output:SchedulerOutput.scheduled_cached_reqs"
        real: true
        why: It is a labelled break.
      - run: after
        code: changed-type
        target: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.get_num_new_matched_tokens"
        real: false
        why: The class is the variant for vLLM 0.8.5, and the module beside it serves later releases.
      - run: after
        code: stale-override
        target: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.update_state_after_alloc"
        real: false
        why: The class is the variant for vLLM 0.8.5, and the module beside it serves later releases.
      - run: after
        code: bad-call
        target: "vllm.worker.model_runner:ModelInputForGPUWithSamplingMetadata"
        real: true
        why: The V0 adapter uses prompt adapter fields that are gone, though vLLM no longer has the connector that called it.
      - run: after
        code: missing-member
        target: "vllm.worker.model_runner:ModelInputForGPUWithSamplingMetadata.prompt_adapter_mapping"
        real: true
        why: The V0 adapter uses prompt adapter fields that are gone, though vLLM no longer has the connector that called it.
      - run: after
        code: missing-member
        target: "vllm.worker.model_runner:ModelInputForGPUWithSamplingMetadata.prompt_adapter_requests"
        real: true
        why: The V0 adapter uses prompt adapter fields that are gone, though vLLM no longer has the connector that called it.
  - before: "0.3.3"
    after: "0.3.10"
    from: "0.10.1.1"
    onto: "0.11.2"
    within:
      - lmcache/integration/vllm
      - lmcache/v1/compute
    breaks:
      - kind: type
        upstream: "vllm.v1.core.sched.output:CachedRequestData.new_block_ids"
        places:
          - lmcache/integration/vllm/vllm_v1_adapter.py:163
          - lmcache/integration/vllm/vllm_v1_adapter.py:975-977
        what: An entry may now be None, and its length is taken.
      - kind: member
        upstream: "vllm.v1.core.sched.output:NewRequestData.mm_hashes"
        places:
          - lmcache/integration/vllm/vllm_v1_adapter.py:148-149
        what: mm_features took the place of it and of mm_positions.
      - kind: member
        upstream: "vllm.v1.request:Request.mm_hashes"
        places:
          - lmcache/integration/vllm/vllm_v1_adapter.py:778-780
        what: It is gone, as is mm_positions, and only mm_features remains.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.sequence:SequenceData.get_token_ids"
        real: true
        why: The V0 adapter reads it and it is gone, though nothing in this vLLM calls that adapter.
      - run: before
        code: missing-member
        target: "vllm.attention:AttentionMetadata.num_prefills"
        real: true
        why: The V0 adapter reads it and it is gone, though nothing in this vLLM calls that adapter.
      - run: before
        code: missing-member
        target: "vllm.attention:AttentionMetadata.num_decode_tokens"
        real: true
        why: The V0 adapter reads it and it is gone, though nothing in this vLLM calls that adapter.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.output:NewRequestData.mm_hashes"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.output:NewRequestData.mm_positions"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.request:Request.mm_hashes"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.request:Request.mm_positions"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
        real: true
        why: The call fails because Llama and Qwen3 renamed it embed_input_ids.
      - run: after
        code: missing-member
        target: "vllm.v1.request:Request.mm_positions"
        real: false
        why: It is read only where getattr finds mm_hashes, which went with it.
      - run: after
        code: missing-member
        target: "vllm.sequence:SequenceData.get_token_ids"
        real: true
        why: The V0 adapter reads it and it is gone, though nothing in this vLLM calls that adapter.
      - run: after
        code: missing-member
        target: "vllm.attention:AttentionMetadata.num_prefills"
        real: true
        why: The V0 adapter reads it and it is gone, though nothing in this vLLM calls that adapter.
      - run: after
        code: missing-member
        target: "vllm.attention:AttentionMetadata.num_decode_tokens"
        real: true
        why: The V0 adapter reads it and it is gone, though nothing in this vLLM calls that adapter.
      - run: after
        code: missing-member
        target: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
        real: true
        why: The call fails because Llama and Qwen3 renamed it embed_input_ids.
  - before: "0.3.10"
    after: "0.4.2"
    from: "0.11.2"
    onto: "0.18.0"
    within:
      - lmcache/integration/vllm
      - lmcache/v1/compute
    breaks:
      - kind: call
        upstream: "vllm.model_executor.layers.rotary_embedding:get_rope"
        places:
          - lmcache/v1/compute/positional_encoding.py:174-183
        what: rope_parameters took the place of rotary_dim, base, rope_scaling and partial_rotary_factor.
      - kind: requirement
        upstream: "vllm.distributed.kv_transfer.kv_connector.v1.lmcache_connector:LMCacheConnectorV1.get_kv_events"
        places:
          - lmcache/integration/vllm/vllm_v1_adapter.py:623
        what: vLLM's connector now calls get_kv_events on LMCacheConnectorV1Impl, which lacks it.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.rotary_embedding:get_rope"
        real: true
        why: It is a labelled break.
  - before: "0.5.2"
    after: "0.5.5"
    from: "0.25.1"
    onto: "0.28.0"
    within:
      - lmcache/integration/vllm
    breaks:
      - kind: type
        upstream: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.register_kv_caches"
        places:
          - lmcache/integration/vllm/kv_cache_group_edits.py:218-230
        what: A Mamba layer's cache is now one tensor, and anything but a list is refused.
  - before: "0.5.5"
    after: "0.5.7.post1"
    from: "0.28.0"
    onto: "0.32.0"
    within:
      - lmcache/integration/vllm
      - lmcache/inprocess/integration/vllm
    breaks:
      - kind: member
        upstream: "vllm.v1.kv_cache_interface:MLAAttentionSpec.compress_ratio"
        places:
          - lmcache/integration/vllm/kv_cache_group_edits.py:86
        what: It became tokens_per_state, so getattr gives its default and compression goes unseen.
      - kind: meaning
        upstream: "vllm.model_executor.layers.attention.mla_attention:MLACommonBackend.get_kv_cache_shape"
        places:
          - lmcache/integration/vllm/kv_cache_group_edits.py:473-480
        what: An MLA cache now has four dimensions, so the edit that tests for three is skipped.
