# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the newest vLLM in the range that its code accepts. The overrides for
# block zeroing and hybrid models in 1.3.0 count as a new feature: 1.2.0 cannot start those models
# on 0.21.0 either, because get_kv_cache_block_dim raises on its placeholder shape.
project: pace-vllm
package: pace_vllm
upgrades:
  - before: "1.2.0"
    after: "1.3.0"
    from: "0.21.0"
    onto: "0.28.0"
    breaks: []
