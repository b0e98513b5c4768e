# In vLLM 0.32.0 the slot-mapping kernel lost `block_size` but its CPU twin kept it, so the arguments shift.
patchkit: 1
when: vllm==0.32.0
patches:
  kernel-parameters:
    edit: vllm.utils.cpu_triton_utils:_compute_slot_mapping_kernel_impl
    find: |
      def _compute_slot_mapping_kernel_impl(
          num_tokens: int, max_num_tokens: int, query_start_loc: torch.Tensor, positions: torch.Tensor,
          block_table: torch.Tensor, block_table_stride: int, block_size: int, slot_mapping: torch.Tensor,
          KV_CACHE_BLOCK_SIZE: int | None = None, BLOCKS_PER_KV_BLOCK: int = 1, TOTAL_CP_WORLD_SIZE: int = 1,
          TOTAL_CP_RANK: int = 0, CP_KV_CACHE_INTERLEAVE_SIZE: int = 1, PAD_ID: int = -1, BLOCK_SIZE: int = 1024,
      ) -> None:
    with: |
      def _compute_slot_mapping_kernel_impl(
          num_tokens: int,
          max_num_tokens: int,
          query_start_loc: torch.Tensor,  # [num_reqs + 1], int32
          positions: torch.Tensor,  # [num_tokens], int64
          block_table: torch.Tensor,  # [max_num_reqs, max_num_blocks_per_req], int32
          block_table_stride: int,  # max_num_blocks_per_req
          slot_mapping: torch.Tensor,  # [max_num_tokens], int64
          KV_CACHE_BLOCK_SIZE: int,
          TOTAL_CP_WORLD_SIZE: int = 1,
          TOTAL_CP_RANK: int = 0,
          CP_KV_CACHE_INTERLEAVE_SIZE: int = 1,
          PAD_ID: int = -1,
          BLOCK_SIZE: int = 1024,
      ) -> None:
    why: On a CPU, generation fails with "Boolean value of Tensor with more than one value is ambiguous".
    upstream: fixed in 0.33.0

  block-size:
    edit: vllm.utils.cpu_triton_utils:_compute_slot_mapping_kernel_impl
    find: |
      if BLOCKS_PER_KV_BLOCK != 1:
          assert block_size * BLOCKS_PER_KV_BLOCK == KV_CACHE_BLOCK_SIZE
    with: block_size = KV_CACHE_BLOCK_SIZE
    why: The kernel's callers now pass the block size under this name.
    upstream: fixed in 0.33.0
