# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the newest vLLM that its metadata allows. All before 0.1.1 stop at 0.20.
project: granite-switch
package: granite_switch
upgrades:
  - before: "0.1.0"
    after: "0.1.1"
    from: "0.20.2"
    onto: "0.30.0"
    breaks:
      - kind: member
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.w13_weight"
        places:
          - granite_switch/vllm/granite_switch_model.py:542-544
          - granite_switch/vllm/granite_switch_model.py:565-574
          - granite_switch/vllm/granite_switch_model.py:584-588
        what: It and w2_weight moved to the routed_experts submodule, so the loader finds neither name and skips every expert.
