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
