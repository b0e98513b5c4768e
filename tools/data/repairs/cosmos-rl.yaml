# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata is open, so the code decides: 0.4.1 cannot build an engine after vLLM 0.12.0, and a
# set-up script of 0.4.3 installs 0.17.0. 0.4.2 is skipped: it repairs only the synchronous engine.
project: cosmos-rl
package: cosmos_rl
upgrades:
  - before: "0.4.1"
    after: "0.4.3"
    from: "0.12.0"
    onto: "0.17.0"
    breaks:
      - kind: call
        upstream: "vllm.engine.arg_utils:EngineArgs"
        places:
          - cosmos_rl/rollout/vllm_rollout/vllm_rollout.py:292-321
          - cosmos_rl/rollout/vllm_rollout/vllm_rollout_async.py:159-187
        what: The disable_mm_preprocessor_cache argument is gone, also from the keywords that LLM passes on.
