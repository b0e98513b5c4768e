# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata names no vLLM, so the code decides: 0.4.2 cannot build its process group after 0.18.1,
# and 0.4.3rc0 calls get_draft_model, which came with 0.26.0.
project: checkpoint-engine
package: checkpoint_engine
upgrades:
  - before: "0.4.2"
    after: "0.4.3rc0"
    from: "0.18.1"
    onto: "0.26.0"
    breaks:
      - kind: call
        upstream: "vllm.distributed.utils:StatelessProcessGroup"
        places:
          - checkpoint_engine/distributed/vllm_hccl.py:243
          - checkpoint_engine/distributed/vllm_nccl.py:156
        what: The socket field is gone, and both backends pass it by name.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner.drafter"
        places:
          - checkpoint_engine/worker.py:194-198
          - checkpoint_engine/worker.py:203-209
        what: The V2 model runner became the default for dense models and has no drafter, so the draft model silently keeps its old weights.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.distributed.utils:StatelessProcessGroup"
        real: true
        why: It is a labelled break.
