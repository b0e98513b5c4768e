# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata sets no upper bound, so the code decides: 0.4.9, 0.4.9.1 and 0.4.11 are each paired
# with the last vLLM on which all their paths start. 0.4.12 needs 0.18 or later and shows no upper
# bound, so 0.20.2 is an estimate of the vLLM of its time.
project: lm-eval
package: lm_eval
upgrades:
  - before: "0.4.9"
    after: "0.4.9.1"
    from: "0.9.2"
    onto: "0.11.0"
    breaks:
      - kind: call
        upstream: "vllm.engine.arg_utils:EngineArgs"
        places:
          - lm_eval/models/vllm_causallms.py:78
          - lm_eval/models/vllm_causallms.py:168
          - lm_eval/models/vllm_causallms.py:177
          - lm_eval/models/vllm_causallms.py:226
          - lm_eval/models/vllm_causallms.py:369
        what: The device field is gone, and model_args always passes it, directly or through LLM.
      - kind: call
        upstream: "vllm.entrypoints.llm:LLM.generate"
        places:
          - lm_eval/models/vllm_causallms.py:79-83
          - lm_eval/models/vllm_causallms.py:370-374
          - lm_eval/models/vllm_causallms.py:459-464
        what: The prompt_token_ids parameter is gone, so token ids must be passed as prompts.
      - kind: call
        upstream: "vllm.entrypoints.chat_utils:resolve_hf_chat_template"
        places:
          - lm_eval/models/vllm_causallms.py:232-242
        what: The trust_remote_code parameter is gone, and the keyword dictionary still holds it.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.entrypoints.chat_utils:resolve_hf_chat_template"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm:LLM.generate"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.llm:LLM.generate"
        real: true
        why: It is a labelled break.
  - before: "0.4.11"
    after: "0.4.12"
    from: "0.13.0"
    onto: "0.20.2"
    breaks:
      - kind: call
        upstream: "vllm.engine.arg_utils:EngineArgs"
        places:
          - lm_eval/models/vllm_causallms.py:189
          - lm_eval/models/vllm_causallms.py:254
        what: The swap_space field is gone, which LLM tolerates but the direct call for data parallelism does not.
      - kind: meaning
        upstream: "vllm.config.parallel:ParallelConfig.__post_init__"
        places:
          - lm_eval/models/vllm_causallms.py:85-92
          - lm_eval/models/vllm_causallms.py:472-502
        what: Data parallelism set through the VLLM_DP variables now raises ValueError for dense models.
