# Model-labelled, from the releases of the plugin and of vLLM, before any tool was run on them.
# A release supports a range of vLLM: `from` is the newest that `before` supports.
project: sendnn-inference
package: sendnn_inference
upgrades:
  - before: "2.0.1"
    after: "2.1.3"
    from: "0.19.1"
    onto: "0.22.0"
    breaks:
      - kind: type
        upstream: "vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model"
        places:
          - sendnn_inference/v1/worker/spyre_worker.py:140
        what: It must return CompilationTimes, and no longer a float.
      - kind: requirement
        upstream: "vllm.platforms.interface:Platform.manual_seed_all"
        places:
          - sendnn_inference/platform.py:65
        what: It is new, only raises, and set_random_seed calls it.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.v1.worker.worker_base:WorkerBase.compile_or_warm_up_model"
        real: true
        why: It is a labelled break.
  - before: "2.2.0"
    after: "2.3.0"
    from: "0.22.0"
    onto: "0.24.0"
    breaks:
      - kind: override
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        places:
          - sendnn_inference/v1/core/scheduler.py:58
          - sendnn_inference/v1/core/scheduler.py:313
        what: It is called with throttle_prefills.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.v1.core.sched.scheduler:Scheduler.schedule"
        real: true
        why: It is a labelled break.
  - before: "2.5.2"
    after: "2.6.0"
    from: "0.25.1"
    onto: "0.27.1"
    breaks:
      - kind: type
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks"
        places:
          - sendnn_inference/v1/core/scheduler.py:316
          - sendnn_inference/v1/core/scheduler.py:333-335
          - sendnn_inference/v1/core/scheduler.py:613
        what: It returns three values, and no longer two.
      - kind: call
        upstream: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.get_num_blocks_to_allocate"
        places:
          - sendnn_inference/v1/core/scheduler.py:351-358
        what: It requires num_local_computed_tokens.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.kv_cache_coordinator:KVCacheCoordinator.get_num_blocks_to_allocate"
        real: true
        why: It is a labelled break.
