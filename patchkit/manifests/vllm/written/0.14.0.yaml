patchkit: 1
patches:
  get-open-port:
    moved: vllm.utils:get_open_port
    to: vllm.utils.network_utils:get_open_port
    why: vllm.utils was split, and stopped forwarding the name.
  attention-registry:
    moved: vllm.attention.backends.registry
    to: vllm.v1.attention.backends.registry
    why: The attention backends were gathered under vllm.v1.
  lora-local-path:
    signature: vllm.lora.request:LoRARequest
    old: (..., lora_local_path=None, long_lora_max_len=None)
    to_new: {lora_path: lora_path or lora_local_path or ""}
    why: lora_local_path was the older name of lora_path.
  expert-mapping-model:
    signature: vllm.model_executor.layers.fused_moe.layer:FusedMoE.make_expert_params_mapping
    old: (ckpt_gate_proj_name, ckpt_down_proj_name, ckpt_up_proj_name, num_experts, num_redundant_experts=0)
    old_call_if: isinstance(ckpt_gate_proj_name, str)
    to_new: {model: torch.nn.Module()}
    why: The model is searched for LoRA's base layers. An empty one gives the old mapping.
