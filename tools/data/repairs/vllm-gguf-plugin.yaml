# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata is open, so the code decides: 0.0.1 has the MoE signature that ends with 0.21, 0.0.2 and
# 0.0.3 need RoutedExperts of 0.24 and load experts wrongly on 0.25, and 0.0.4 repairs that.
project: vllm-gguf-plugin
package: vllm_gguf_plugin
upgrades:
  - before: "0.0.3"
    after: "0.0.4"
    from: "0.24.0"
    onto: "0.25.1"
    breaks:
      - kind: meaning
        upstream: "vllm.model_executor.models.qwen3_moe:Qwen3MoeModel.load_weights"
        places:
          - vllm_gguf_plugin/weights_adapter/default.py:233-238
          - vllm_gguf_plugin/quantization/params.py:156-173
        what: MoE models now leave experts to RoutedExperts.load_weights, which takes a stack of experts for a fused tensor and hands on slices that the plugin never allocates for.
  - before: "0.0.1"
    after: "0.0.2"
    from: "0.21.0"
    onto: "0.24.0"
    breaks:
      - kind: type
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        places:
          - vllm_gguf_plugin/quantization/config.py:92
        what: The class became a factory function, so isinstance raises TypeError.
      - kind: override
        upstream: "vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply"
        places:
          - vllm_gguf_plugin/quantization/fused_moe.py:249-256
        what: Its callers now pass shared_experts.
      - kind: member
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.tp_size"
        places:
          - vllm_gguf_plugin/quantization/params.py:170
        what: The layer is now a RoutedExperts, which has it only in moe_config.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.model_executor.layers.fused_moe.fused_moe_method_base:FusedMoEMethodBase.apply"
        real: true
        why: It is a labelled break.
