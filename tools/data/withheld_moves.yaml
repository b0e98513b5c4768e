# Moves that pass the generator's rules and are wrong, by a model's reading or by a real import.
# tools/catalogue.py lists each as a removal, with its destination as a candidate.
torch._dynamo.variables.iter:IteratorVariable.next_variables: it returned a pair, and returns one item
torch._higher_order_ops.invoke_subgraph:OutputMetadata.indexes_with_none: it marks other outputs
torch._inductor.config:triton.assert_indirect_indexing: a proxy takes the class's place, and hides the alias
torch.autograd.profiler_util:MemRecordsAcc._start_uses: microseconds became nanoseconds
torch.multiprocessing.spawn:ProcessContext.error_queues: queues became paths of files
torch.utils.cpp_extension:BuildExtension._check_cuda_version: the class is now made on demand, and cannot hold it
vllm.v1.attention.backend:CommonAttentionMetadata.dcp_local_seq_lens_cpu: lengths became bounds
vllm.vllm_flash_attn.cute.flash_bwd_sm100:FlashAttentionBackwardSm100.epi_warp_id: >-
  another role took that warp's number
