# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Until 1.3.0 the metadata is open, so the code decides: 1.1.0 names 0.19.0 in its benchmarks, and
# 1.2.0 has code for 0.23. From 1.2.1 to 1.3.0, which pins 0.30.0, no break was repaired.
project: vllm-lens
package: vllm_lens
upgrades:
  - before: "1.1.0"
    after: "1.2.0"
    from: "0.19.0"
    onto: "0.23.0"
    breaks:
      - kind: meaning
        upstream: "vllm.envs:VLLM_USE_V2_MODEL_RUNNER"
        places:
          - vllm_lens/_activations_plugin.py:111-116
          - vllm_lens/_worker_ext.py:158-163
          - vllm_lens/_worker_ext.py:194
          - vllm_lens/_worker_ext.py:250
        what: Left unset, it now gives some dense models the V2 runner, which lacks the input_batch and requests that the hooks read.
