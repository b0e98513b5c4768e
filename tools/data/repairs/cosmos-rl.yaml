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
    verdicts:
      - run: after
        code: changed-type
        target: "vllm.v1.outputs:LogprobsTensors"
        real: true
        why: The patched method unpacks three of what are now four fields.
      - run: before
        code: changed-type
        target: "vllm.v1.outputs:LogprobsTensors"
        real: true
        why: The patched method unpacks three of what are now four fields.
      - run: before
        code: missing-name
        target: "vllm.model_executor.layers.quantization.utils.w8a8_utils:torch_per_token_w8a8_scaled_mm"
        real: false
        why: The read is inside the replacement for dispatch_w8a8_scaled_mm, which nothing calls on this vLLM.
      - run: before
        code: dead-monkeypatch
        target: "vllm.model_executor.layers.quantization.utils.w8a8_utils:dispatch_w8a8_scaled_mm"
        real: true
        why: vLLM now picks its FP8 kernel elsewhere, so the patch no longer forces the row-wise kernel that FP8 rollout relies on.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.llm:LLM"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.engine.async_llm:AsyncEngineArgs"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-name
        target: "vllm.model_executor.layers.quantization.utils.w8a8_utils:torch_per_token_w8a8_scaled_mm"
        real: false
        why: The read is inside the replacement for dispatch_w8a8_scaled_mm, which nothing calls on this vLLM.
      - run: after
        code: dead-monkeypatch
        target: "vllm.model_executor.layers.quantization.utils.w8a8_utils:dispatch_w8a8_scaled_mm"
        real: true
        why: vLLM now picks its FP8 kernel elsewhere, so the patch no longer forces the row-wise kernel that FP8 rollout relies on.
