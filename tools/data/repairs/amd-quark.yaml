# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata names no vLLM, so the code decides: 0.12.post1 imports shared_fused_moe, last seen in
# 0.19.1, and 0.13 has code for a Kimi K3 module that came with 0.28.0, which its Dockerfile names.
project: amd-quark
package: quark
upgrades:
  - before: "0.12.post1"
    after: "0.13"
    from: "0.19.1"
    onto: "0.28.0"
    within:
      - quark/experimental/plugin
      - quark/experimental/torch/plugin
      - quark/online_quantization/vllm
    breaks:
      - kind: member
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.w13_weight"
        places:
          - quark/experimental/plugin/vllm_inverse_quantizer.py:24-27
          - quark/experimental/plugin/vllm_plugin.py:1042-1043
          - quark/experimental/plugin/vllm_plugin.py:1088
          - quark/experimental/plugin/vllm_plugin.py:1103
          - quark/experimental/plugin/vllm_plugin.py:1111-1112
          - quark/experimental/plugin/vllm_plugin.py:1154-1156
          - quark/experimental/plugin/vllm_plugin.py:1161-1162
          - quark/experimental/plugin/vllm_plugin.py:1194-1205
          - quark/experimental/plugin/vllm_plugin.py:1225-1228
          - quark/experimental/plugin/vllm_plugin.py:1243-1247
          - quark/experimental/plugin/vllm_plugin.py:1970-1971
        what: The MoE layer is now a MoERunner, whose weights and quant_method are on its routed_experts child.
      - kind: call
        upstream: "vllm.model_executor.layers.fused_moe.oracle.unquantized:make_unquantized_moe_kernel"
        places:
          - quark/experimental/plugin/vllm_plugin.py:579-586
        what: The branch for releases after 0.19.1 passes shared_experts, which the function does not take.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.fused_moe.fused_moe:invoke_fused_moe_triton_kernel"
        places:
          - quark/experimental/plugin/vllm_plugin.py:205-206
        what: TritonExperts moved to a module that imports the function by name, so the patch no longer reaches it.
      - kind: override
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE.forward"
        places:
          - quark/experimental/plugin/vllm_plugin.py:1108
          - quark/experimental/plugin/vllm_plugin.py:1118-1123
        what: Models such as DeepSeek V4 now pass input_ids, which the wrapper that stands in for the layer does not take.
      - kind: meaning
        upstream: "vllm.v1.core.sched.output:NewRequestData.prefill_token_ids"
        places:
          - quark/experimental/plugin/fakequant_worker.py:964-980
        what: The V2 model runner became the default for dense models, and it asserts that this optional field is set.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.fused_moe.oracle.unquantized:make_unquantized_moe_kernel"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        real: true
        why: The class is gone, and the plugin names it in annotations that are evaluated on import and in its map of layers.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.quantization.quark.quark:QuarkConfig.get_cache_scale"
        real: true
        why: The Laguna DFlash draft model still calls the forwarding method, and a draft gets the plugin's configuration through the target's hf_overrides.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.quantization.quark.quark_moe:QuarkW8A8Fp8MoEMethod.rocm_aiter_moe_enabled"
        real: true
        why: Online FP8 quantisation of experts on ROCm reads the removed attribute, though the import of FusedMoE in its caller fails first.
      - run: before
        code: missing-member
        target: "vllm.model_executor.layers.quantization.quark.quark_moe:QuarkW8A8Fp8MoEMethod.use_marlin"
        real: true
        why: Online FP8 quantisation of experts on ROCm without AITER reads the removed attribute, though the import of FusedMoE and the read of rocm_aiter_moe_enabled fail first.
      - run: after
        code: missing-member
        target: "vllm.model_executor.layers.quantization.quark.quark:QuarkConfig.get_cache_scale"
        real: true
        why: The Laguna DFlash draft model still calls the forwarding method, and a draft gets the plugin's configuration through the target's hf_overrides.
      - run: after
        code: missing-member
        target: "vllm.model_executor.layers.quantization.quark.quark_moe:QuarkW8A8Fp8MoEMethod.rocm_aiter_moe_enabled"
        real: true
        why: Online FP8 quantisation of experts on ROCm reads the removed attribute, though the import of FusedMoE in its caller fails first.
      - run: after
        code: missing-member
        target: "vllm.model_executor.layers.quantization.quark.quark_moe:QuarkW8A8Fp8MoEMethod.use_marlin"
        real: true
        why: Online FP8 quantisation of experts on ROCm without AITER reads the removed attribute, though the import of FusedMoE and the read of rocm_aiter_moe_enabled fail first.
