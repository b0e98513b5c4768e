patchkit: 1
patches:
  process-group-options:
    signature: torch.distributed.distributed_c10d:_new_process_group_helper
    old: (..., pg_options=None)
    to_new: {backend_options: pg_options}
    why: The parameter was renamed.
