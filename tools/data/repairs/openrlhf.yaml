# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out.
# Each release of vLLM is the one that OpenRLHF's vllm extra pins. Its wheels hold the package under
# NAME-VERSION.data/purelib, and places are relative to that folder.
project: openrlhf
package: openrlhf
upgrades:
  - before: "0.5.0"
    after: "0.5.5"
    from: "0.4.2"
    onto: "0.6.5"
    breaks:
      - kind: call
        upstream: "vllm.executor.ray_utils:RayWorkerWrapper.__init__"
        places:
          - openrlhf/trainer/ray/vllm_engine.py:38-44
        what: It lost worker_module_name and worker_class_name, which the subclass adds to kwargs.
      - kind: call
        upstream: "vllm.sampling_params:SamplingParams.__init__"
        places:
          - openrlhf/cli/batch_inference.py:42-51
        what: It lost use_beam_search.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm:SamplingParams"
        real: true
        why: It is a labelled break.
  - before: "0.5.5"
    after: "0.5.9"
    from: "0.6.5"
    onto: "0.7.2"
    breaks:
      - kind: call
        upstream: "vllm.engine.arg_utils:EngineArgs.worker_use_ray"
        places:
          - openrlhf/trainer/ray/vllm_engine.py:38
          - openrlhf/trainer/ray/vllm_engine.py:54
        what: It is gone, and LLM passes the keyword on to EngineArgs.
    verdicts:
      - run: before
        code: bad-call
        target: vllm:LLM
        real: true
        why: With tensor parallelism above 1 the actor puts worker_use_ray into the kwargs for vllm.LLM with no version guard, and that name appears nowhere in 0.7.2.
  - before: "0.6.1"
    after: "0.6.4"
    from: "0.7.2"
    onto: "0.8.2"
    breaks:
      - kind: meaning
        upstream: "vllm.worker.worker:Worker"
        places:
          - openrlhf/trainer/ray/vllm_worker_wrap.py:11
          - openrlhf/trainer/ray/vllm_engine.py:168
        what: V1 became the default engine, and worker_cls hands it a subclass of the V0 worker.
      - kind: meaning
        upstream: "vllm.entrypoints.llm:LLM.collective_rpc"
        places:
          - openrlhf/trainer/ray/vllm_engine.py:53-65
        what: It reads model_executor, which the default engine has only when multiprocessing is off.
  - before: "0.7.5"
    after: "0.8.5"
    from: "0.8.5.post1"
    onto: "0.9.1"
    breaks:
      - kind: meaning
        upstream: "vllm.entrypoints.llm:LLM.collective_rpc"
        places:
          - openrlhf/trainer/ray/vllm_engine.py:69
          - openrlhf/trainer/ray/vllm_engine.py:72
        what: Its arguments are no longer pickled by default, so a torch.dtype is refused.
  - before: "0.8.5"
    after: "0.8.11"
    from: "0.9.1"
    onto: "0.10.2"
    breaks:
      - kind: meaning
        upstream: "vllm:__version__"
        places:
          - openrlhf/trainer/ray/vllm_engine.py:59
          - openrlhf/trainer/ray/vllm_engine.py:128
          - openrlhf/trainer/ray/vllm_engine_async.py:45
        what: It is compared as a string, and 0.10.2 sorts below 0.8.2.
    verdicts:
      - run: before
        code: misordered-version
        target: "vllm:__version__"
        real: true
        why: It is a labelled break.
