# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the newest vLLM in its metadata's range that is published and that it
# has a copy of Scheduler.schedule for. It refuses a vLLM that it has no copy for: that refusal is
# not counted, and the places are in the copy for `from`, which is the one that had to be ported.
project: vllm-beam-search-plugin
package: vllm_beam_search
upgrades:
  - before: "0.1.3"
    after: "0.1.4"
    from: "0.26.0"
    onto: "0.28.0"
    breaks:
      - kind: meaning
        upstream: "vllm.config.scheduler:SchedulerConfig.max_num_scheduled_tokens"
        places:
          - vllm_beam_search/vendored_scheduler_v026.py:52
          - vllm_beam_search/vendored_scheduler_v026.py:116-118
          - vllm_beam_search/vendored_scheduler_v026.py:489-491
        what: Its default no longer leaves room for drafting slots, so the copy can overfill the batch.
      - kind: meaning
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.get_computed_blocks"
        places:
          - vllm_beam_search/vendored_scheduler_v026.py:368-376
        what: It no longer records prefix cache statistics, which the scheduler must now do on admission.
      - kind: meaning
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._preempt_request"
        places:
          - vllm_beam_search/vendored_scheduler_v026.py:213
        what: It now marks output in flight as stale, and the copy neither drops that output nor waits for it before resuming the request.
  - before: "0.1.4"
    after: "0.1.5"
    from: "0.28.0"
    onto: "0.31.0"
    breaks:
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.initialize_kv_cache"
        places:
          - vllm_beam_search/scheduler.py:290-294
        what: vLLM now passes is_profiling or kv_cache_allocation_context, which the wrapper does not take.
      - kind: override
        upstream: "vllm.v1.worker.gpu.sample.sampler:Sampler.add_request"
        places:
          - vllm_beam_search/mrv2_sampler.py:1028-1034
        what: It lost prompt_len, which the stand-in sampler still requires and hands on.
      - kind: call
        upstream: "vllm.v1.worker.gpu.sample.sampler:Sampler.apply_sampling_params"
        places:
          - vllm_beam_search/mrv2_sampler.py:1149-1160
        what: It requires seq_lens_upper_bound_np.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.skipped_waiting"
        places:
          - vllm_beam_search/vendored_scheduler_v028.py:307
          - vllm_beam_search/vendored_scheduler_v028.py:316
          - vllm_beam_search/vendored_scheduler_v028.py:726
        what: The queue and _select_waiting_queue_for_scheduling gave way to kv_holding_waiting and deferred_waiting.
      - kind: member
        upstream: "vllm.v1.core.sched.scheduler:Scheduler._try_promote_blocked_waiting_request"
        places:
          - vllm_beam_search/vendored_scheduler_v028.py:327-329
        what: It was replaced by _handle_blocked_waiting_request.
      - kind: member
        upstream: "vllm.v1.core.kv_cache_manager:KVCacheManager.take_partial_tail_offloads"
        places:
          - vllm_beam_search/vendored_scheduler_v028.py:803-805
        what: It was replaced by take_boundary_state_offloads, which must be drained at every step.
      - kind: call
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.__init__"
        places:
          - vllm_beam_search/vendored_scheduler_v028.py:834-855
        what: The field partial_tail_offloads is gone, and connectors now read kv_connector_block_state.
      - kind: meaning
        upstream: "vllm.v1.core.sched.output:NewRequestData.from_request"
        places:
          - vllm_beam_search/vendored_scheduler_v028.py:762-766
          - vllm_beam_search/vendored_scheduler_v028.py:771-773
        what: It now strips cached multimodal items, and without uses_mrope also the fields that M-RoPE positions need.
      - kind: requirement
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.has_sync_kv_loads"
        places:
          - vllm_beam_search/vendored_scheduler_v028.py:834-855
        what: Unless the scheduler sets it, the worker starts a synchronous KV load only after the forward pass.
      - kind: requirement
        upstream: "vllm.v1.core.sched.output:SchedulerOutput.aux_output_connector_metadata"
        places:
          - vllm_beam_search/vendored_scheduler_v028.py:861-870
        what: Returning routed experts now needs this metadata, which the copy never builds.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.v1.worker.gpu.model_runner:GPUModelRunner.initialize_kv_cache"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.take_partial_tail_offloads"
        real: true
        why: It is a labelled break in the scheduler's copy for vLLM 0.28.0, though the copy for 0.26.1 that also has it is never chosen.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.output:SchedulerOutput"
        real: true
        why: It is a labelled break in the scheduler's copy for vLLM 0.28.0, though the copy for 0.26.1 that also has it is never chosen.
      - run: after
        code: missing-member
        target: "vllm.v1.core.kv_cache_manager:KVCacheManager.take_partial_tail_offloads"
        real: false
        why: The call is only in the scheduler's copies for vLLM 0.26.1 and 0.28.0, and this vLLM gets its own copy.
      - run: after
        code: bad-call
        target: "vllm.v1.core.sched.output:SchedulerOutput"
        real: false
        why: Only the scheduler's copies for vLLM 0.26.1 and 0.28.0 pass the field, and this vLLM gets its own copy.
