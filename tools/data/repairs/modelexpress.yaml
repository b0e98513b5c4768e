# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata names no vLLM, so the code decides: 0.5.1 calls 0.25.1 the latest release with a bug
# that it patches, and 0.6.0 uses names that came with 0.26.0. The other upgrades repair no break.
project: modelexpress
package: modelexpress
upgrades:
  - before: "0.5.1"
    after: "0.6.0"
    from: "0.25.1"
    onto: "0.26.0"
    breaks:
      - kind: requirement
        upstream: "vllm.models.deepseek_v4.nvidia.model:DeepseekV4Model.finalize_mhc_broadcast_weights"
        places:
          - modelexpress/engines/vllm/adapter.py:30-35
          - modelexpress/engines/vllm/adapter.py:201-207
        what: DeepSeek V4 now needs this step of load_weights, which an RDMA target skips, so its first forward fails an assertion.
