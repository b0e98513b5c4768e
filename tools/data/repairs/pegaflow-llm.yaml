# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata names no vLLM, so the code decides. Each earlier release is paired with the last vLLM
# before its breaks, and each later one with the first that has what it newly uses:
# create_metric_per_engine came with vLLM 0.19.0, and kv_connector_block_state with 0.29.0.
project: pegaflow-llm
package: pegaflow
upgrades:
  - before: "0.24.0"
    after: "0.24.1"
    from: "0.28.0"
    onto: "0.29.0"
    breaks:
      - kind: meaning
        upstream: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.register_kv_caches"
        places:
          - pegaflow/connector/worker.py:118
          - pegaflow/connector/worker.py:162-164
          - pegaflow/connector/worker.py:329-331
          - pegaflow/ipc_wrapper.py:112
        what: Each cache is now a four-dimensional view into one shared buffer, so its storage offset is not zero and its second axis is not the block size.
    verdicts:
      - run: before
        code: dead-override
        target: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.prefer_cross_layer_blocks"
        real: true
        why: vLLM no longer asks and defaults to a layer-first layout, so the cross-layer blocks that this connector and PegaKVConnector request by default are silently lost.
      - run: before
        code: missing-member
        target: "vllm.distributed.kv_transfer.kv_connector.utils:TransferTopology.virtually_split_kv_in_blocks"
        real: true
        why: The registered NIXL connector reads the removed property when it registers a packed cache, though its import of get_kv_cache_layout fails first.
      - run: before
        code: missing-member
        target: "vllm.distributed.kv_transfer.kv_connector.utils:TransferTopology.cross_layers_blocks"
        real: true
        why: The registered NIXL connector reads the removed property whenever it registers a cache, though its import of get_kv_cache_layout fails first.
      - run: before
        code: missing-member
        target: "vllm.distributed.kv_transfer.kv_connector.utils:TransferTopology._cross_layers_blocks"
        real: false
        why: The read is never reached on either release, since the loop first calls get_transfer_cache_regions, which the old vLLM lacks too.
      - run: after
        code: dead-override
        target: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.prefer_cross_layer_blocks"
        real: true
        why: vLLM no longer asks and defaults to a layer-first layout, so the cross-layer blocks that this connector and PegaKVConnector request by default are silently lost.
      - run: after
        code: missing-member
        target: "vllm.distributed.kv_transfer.kv_connector.utils:TransferTopology.virtually_split_kv_in_blocks"
        real: true
        why: The registered NIXL connector reads the removed property when it registers a packed cache, though its import of get_kv_cache_layout fails first.
      - run: after
        code: missing-member
        target: "vllm.distributed.kv_transfer.kv_connector.utils:TransferTopology.cross_layers_blocks"
        real: true
        why: The registered NIXL connector reads the removed property whenever it registers a cache, though its import of get_kv_cache_layout fails first.
      - run: after
        code: missing-member
        target: "vllm.distributed.kv_transfer.kv_connector.utils:TransferTopology._cross_layers_blocks"
        real: false
        why: The read is never reached on either release, since the loop first calls get_transfer_cache_regions, which the old vLLM lacks too.
  - before: "0.17.0"
    after: "0.18.0"
    from: "0.18.1"
    onto: "0.19.0"
    breaks:
      - kind: type
        upstream: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.handle_preemptions"
        places:
          - pegaflow/connector/__init__.py:189-191
          - pegaflow/connector/worker.py:574-586
        what: The hook now receives the connector's metadata, which the worker iterates as a set of request ids.
      - kind: member
        upstream: "vllm.distributed.kv_transfer.kv_connector.v1.metrics:KVConnectorPromMetrics.make_per_engine"
        places:
          - pegaflow/connector/connector_metrics.py:262
          - pegaflow/connector/connector_metrics.py:270
          - pegaflow/connector/connector_metrics.py:278
          - pegaflow/connector/connector_metrics.py:290
          - pegaflow/connector/connector_metrics.py:299
          - pegaflow/connector/connector_metrics.py:311
          - pegaflow/connector/connector_metrics.py:319
          - pegaflow/connector/connector_metrics.py:326
          - pegaflow/connector/connector_metrics.py:333
          - pegaflow/connector/connector_metrics.py:342
          - pegaflow/connector/connector_metrics.py:350
          - pegaflow/connector/connector_metrics.py:357
          - pegaflow/connector/connector_metrics.py:364
          - pegaflow/connector/connector_metrics.py:371
        what: The method is gone in favour of the function create_metric_per_engine.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.handle_preemptions"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.distributed.kv_transfer.kv_connector.v1.metrics:KVConnectorPromMetrics.make_per_engine"
        real: true
        why: It is a labelled break.
      - run: after
        code: changed-type
        target: "vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorBase_V1.handle_preemptions"
        real: false
        why: WorkerConnector is no subclass, and its only caller takes the set of ids out of the metadata first.
