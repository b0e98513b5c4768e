# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata sets no upper bound, so the code decides: 0.10.1, 0.12.0 and 0.13.3 are each paired
# with the last vLLM before one that breaks them. 0.11.1 has code for 0.14 and is paired with 0.14.1,
# although its weight updates need 0.11.0 or earlier.
project: torchrl
package: torchrl
upgrades:
  - before: "0.10.1"
    after: "0.11.1"
    from: "0.10.1.1"
    onto: "0.14.1"
    breaks:
      - kind: call
        upstream: "vllm.entrypoints.llm:LLM.generate"
        places:
          - torchrl/modules/llm/policies/vllm_wrapper.py:766-769
          - torchrl/modules/llm/policies/vllm_wrapper.py:1416-1420
          - torchrl/modules/llm/policies/vllm_wrapper.py:1543-1546
          - torchrl/modules/llm/policies/vllm_wrapper.py:1779-1783
        what: The prompt_token_ids parameter is gone, and the wrapper forwards it to a synchronous LLM.
      - kind: call
        upstream: "vllm.sampling_params:SamplingParams"
        places:
          - torchrl/modules/llm/policies/vllm_wrapper.py:525-527
          - torchrl/modules/llm/policies/vllm_wrapper.py:575
        what: The best_of field is gone, and the wrapper turns num_beams into it.
      - kind: call
        upstream: "vllm.config.compilation:CompilationConfig"
        places:
          - torchrl/modules/llm/backends/vllm/vllm_async.py:1979-1990
        what: It now rejects unknown keys, so the key enabled, which it used to ignore, fails validation.
    verdicts:
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_USE_V1"
        real: true
        why: The setting is gone, and every collective call reads it from the module with no guard.
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine"
        real: false
        why: The read is in the branch for the V0 engine, which cannot be taken on this vLLM.
      - run: before
        code: bad-call
        target: "vllm:SamplingParams"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-name
        target: "vllm.envs:VLLM_USE_V1"
        real: true
        why: The setting is gone, and every collective call reads it from the module with no guard.
      - run: after
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine"
        real: false
        why: The read is in the branch for the V0 engine, which cannot be taken on this vLLM.
  - before: "0.11.1"
    after: "0.12.0"
    from: "0.14.1"
    onto: "0.20.2"
    breaks:
      - kind: type
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        places:
          - torchrl/modules/llm/backends/vllm/vllm_async.py:393
        what: The coroutine became a plain method, so awaiting its result raises TypeError.
      - kind: call
        upstream: "vllm.config.compilation:CompilationConfig"
        places:
          - torchrl/modules/llm/backends/vllm/vllm_async.py:2060-2073
        what: The level field is gone in favour of mode, so the default compilation_config fails validation.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.config.compilation:CompilationConfig"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        real: true
        why: It is a labelled break.
      - run: after
        code: stale-override
        target: "vllm.entrypoints.llm:LLM.sleep"
        real: false
        why: Neither vLLM nor the project passes mode to this override; its one caller gives only
          level.
  - before: "0.12.0"
    after: "0.13.3"
    from: "0.20.2"
    onto: "0.24.0"
    breaks:
      - kind: meaning
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.update_weights"
        places:
          - torchrl/modules/llm/backends/vllm/vllm_async.py:443
        what: It now raises RuntimeError unless start_weight_update was called first, and finish_weight_update must follow.
