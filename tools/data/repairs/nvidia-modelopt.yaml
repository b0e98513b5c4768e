# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata names no vLLM, so the code decides. 0.43.0 fails to import on 0.12.0. 0.44.0 and
# 0.45.0 share their quantization plugin, which fits vLLM up to 0.20.2. The newest vLLM that 0.46.1
# and 0.47.1 have code for is 0.26, and 0.49.0 has code for 0.32. 0.48.1 is part of the way there.
project: nvidia-modelopt
package: modelopt
upgrades:
  - before: "0.47.1"
    after: "0.49.0"
    from: "0.26.0"
    onto: "0.32.0"
    breaks:
      - kind: member
        upstream: "vllm.v1.attention.backends.flash_attn:FlashAttentionBackend.get_kv_cache_shape"
        places:
          - modelopt/torch/sparsity/attention_sparsity/plugins/vllm.py:53
        what: The method is gone, and the plugin calls it to learn the cache layout.
      - kind: meaning
        upstream: "vllm.model_executor.models.extract_hidden_states:CacheOnlyAttentionLayer.kv_cache"
        places:
          - modelopt/torch/speculative/plugins/rdma_hidden_states_connector.py:68-69
          - modelopt/torch/speculative/plugins/rdma_hidden_states_connector.py:233-234
          - modelopt/torch/speculative/plugins/rdma_hidden_states_connector.py:345
        what: The token and head axes of the hidden-state cache changed places, so the connector gathers the wrong rows.
      - kind: member
        upstream: "vllm.model_executor.models.deepseek_v2:DeepseekV2Model.do_not_compile"
        places:
          - modelopt/torch/quantization/plugins/vllm.py:251
          - modelopt/torch/quantization/plugins/vllm.py:254
        what: DeepSeek V3.2 and some other architectures moved to classes without support_torch_compile, which lack the attribute.
    verdicts:
      - run: before
        code: missing-name
        target: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        real: false
        why: The registration is behind a flag that is true only where FusedMoE exists and is a
          module class.
      - run: before
        code: missing-member
        target: "vllm.v1.attention.backends.flash_attn:FlashAttentionBackend.get_kv_cache_shape"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-name
        target: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        real: false
        why: The registration is behind a flag that is true only where FusedMoE exists and is a
          module class.
  - before: "0.45.0"
    after: "0.46.1"
    from: "0.20.2"
    onto: "0.26.0"
    breaks:
      - kind: type
        upstream: "vllm.model_executor.layers.fused_moe.layer:FusedMoE"
        places:
          - modelopt/torch/quantization/plugins/vllm.py:484-486
        what: The class became a factory function and RoutedExperts holds the weights, so it cannot be registered as a module class.
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.fused_moe.fused_moe:invoke_fused_moe_triton_kernel"
        places:
          - modelopt/torch/quantization/plugins/vllm.py:90-101
          - modelopt/torch/quantization/plugins/vllm.py:445-460
        what: TritonExperts moved to a module that imports the function by name, so the patch no longer reaches its calls.
      - kind: meaning
        upstream: "vllm.v1.attention.backends.flash_attn:FlashAttentionBackend.get_kv_cache_shape"
        places:
          - modelopt/torch/sparsity/attention_sparsity/plugins/vllm.py:198-199
        what: Keys and values moved from the first axis of the cache into the last, so unbind(0) no longer separates them.
    verdicts:
      - run: before
        code: missing-name
        target: "vllm.model_executor.layers.fused_moe.layer:UnquantizedFusedMoEMethod"
        real: true
        why: The module no longer imports the class, and setting up a quantized expert layer reads
          it there.
  - before: "0.43.0"
    after: "0.44.0"
    from: "0.11.2"
    onto: "0.20.2"
    breaks:
      - kind: monkeypatch
        upstream: "vllm.model_executor.layers.fused_moe.fused_moe:invoke_fused_moe_kernel"
        places:
          - modelopt/torch/quantization/plugins/vllm.py:211
          - modelopt/torch/quantization/plugins/vllm.py:219-228
        what: The function that each forward replaces was split into dispatch_fused_moe_kernel and invoke_fused_moe_triton_kernel.
      - kind: meaning
        upstream: "vllm.distributed.parallel_state:get_ep_group"
        places:
          - modelopt/torch/quantization/plugins/vllm.py:106
        what: Dense models no longer get an expert-parallel group, so the call fails an assertion for them.
    verdicts:
      - run: before
        code: missing-name
        target: "vllm.model_executor.layers.fused_moe.fused_moe:invoke_fused_moe_kernel"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.model_executor.layers.fused_moe.fused_moe:invoke_fused_moe_kernel"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.attention:Attention"
        real: true
        why: The vllm.attention package is gone, and the decorator reads it with no guard.
