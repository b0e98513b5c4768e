# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata names no vLLM, so the code decides: 0.3.0 patches 0.9.2, and the connector of 0.4.0
# has a branch that 0.14.0 is the first to need. The patches and the sparse attention that needs them
# are left out: they are applied to one exact release, 0.9.2 before and 0.11.0 after.
project: uc-manager
package: ucm
upgrades:
  - before: "0.3.0"
    after: "0.4.0"
    from: "0.9.2"
    onto: "0.14.0"
    within:
      - ucm/integration/vllm/ucm_connector.py
    breaks:
      - kind: member
        upstream: "vllm.v1.core.sched.output:CachedRequestData.resumed_from_preemption"
        places:
          - ucm/integration/vllm/ucm_connector.py:435
        what: The list of flags is gone in favour of the set resumed_req_ids.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.v1.core.sched.output:CachedRequestData.resumed_from_preemption"
        real: true
        why: It is a labelled break.
