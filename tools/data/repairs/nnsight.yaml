# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# 0.6.3 pins its vLLM. Later metadata is open, so the code decides: the newest vLLM that 0.7.0 names
# is 0.19, and the newest that 0.8.0 names is 0.27.
project: nnsight
package: nnsight
upgrades:
  - before: "0.7.0"
    after: "0.8.0"
    from: "0.19.1"
    onto: "0.27.1"
    breaks:
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_worker:Worker.use_v2_model_runner"
        places:
          - nnsight/modeling/vllm/workers/GPUWorker.py:16
          - nnsight/modeling/vllm/workers/GPUWorker.py:31-34
        what: It now defaults to true for dense models, so the worker never builds the runner class that was patched in.
      - kind: member
        upstream: "vllm.v1.executor.ray_utils:RayWorkerWrapper.get_node_and_gpu_ids"
        places:
          - nnsight/modeling/vllm/executors/ray_workaround.py:65-66
          - nnsight/modeling/vllm/executors/ray_workaround.py:96-97
        what: It became get_node_and_physical_gpu_ids, which the stand-in wrapper lacks; the port dropped the code.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.v1.executor.ray_utils:RayWorkerWrapper.get_node_and_gpu_ids"
        real: true
        why: It is a labelled break.
  - before: "0.6.3"
    after: "0.7.0"
    from: "0.15.1"
    onto: "0.19.1"
    breaks:
      - kind: meaning
        upstream: "vllm.distributed.parallel_state:initialize_model_parallel"
        places:
          - nnsight/modeling/vllm/vllm.py:108-110
        what: It now raises unless it is called inside set_current_vllm_config.
    verdicts:
      - run: after
        code: missing-member
        target: "vllm.sampling_params:SamplingParams.truncate_prompt_tokens"
        real: true
        why: The field is gone, so formatting the parameters raises, as an in-process engine does
          when it dumps a failed step.
