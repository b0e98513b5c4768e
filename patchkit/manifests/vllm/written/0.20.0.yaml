patchkit: 1
patches:
  connector-role:
    moved: vllm.distributed.kv_transfer.kv_connector.v1.nixl_connector:KVConnectorRole
    to: vllm.distributed.kv_transfer.kv_connector.v1.base:KVConnectorRole
    why: The module only imported it.
  video-backend:
    moved: vllm.multimodal.video:OpenCVVideoBackend
    to: vllm.multimodal.video:VideoBackend
    why: &video It was renamed when it gained other decoders. OpenCV is still its default.
  dynamic-video-backend:
    moved: vllm.multimodal.video:OpenCVDynamicVideoBackend
    to: vllm.multimodal.video:DynamicVideoBackend
    why: *video
  device-count:
    add: vllm.utils.torch_utils:cuda_device_count_stateless
    code: &device-count |
      def cuda_device_count_stateless():
          import torch

          return torch.cuda.device_count()
    why: &count The platforms now count their devices. torch's own count follows CUDA_VISIBLE_DEVICES until CUDA starts.
  device-count-first-place:
    {add: "vllm.utils:cuda_device_count_stateless", when: vllm>=0.20, code: *device-count, why: *count}
  rms-norm:
    add: vllm.model_executor.layers.layernorm:rms_norm
    when: has vllm.ir.ops:rms_norm
    code: |
      def rms_norm(x, weight, variance_epsilon):
          import vllm.ir

          return vllm.ir.ops.rms_norm(x, weight, variance_epsilon)
    why: It became an operator of vllm.ir, which chooses the kernel.
  fp8-logits:
    add: vllm.utils.deep_gemm:fp8_mqa_logits
    code: |
      def fp8_mqa_logits(q, kv, weights, cu_seqlen_ks, cu_seqlen_ke, clean_logits=True):
          return fp8_fp4_mqa_logits((q, None), kv, weights, cu_seqlen_ks, cu_seqlen_ke, clean_logits)
    why: &fp4 Its successor takes FP4 too, so the query comes with its scales, of which FP8 has none.
  fp8-paged-logits:
    add: vllm.utils.deep_gemm:fp8_paged_mqa_logits
    code: |
      def fp8_paged_mqa_logits(q_fp8, kv_cache_fp8, weights, context_lens, block_tables, schedule_metadata,
                               max_model_len, clean_logits=True):
          return fp8_fp4_paged_mqa_logits(
              (q_fp8, None), kv_cache_fp8, weights, context_lens, block_tables, schedule_metadata, max_model_len,
              clean_logits)
    why: *fp4
