patchkit: 1
patches:
  process-group-options:
    signature: torch.distributed.distributed_c10d:_new_process_group_helper
    old: (..., pg_options=None)
    to_new: {backend_options: pg_options}
    why: The parameter was renamed.
  dispatch-sqrt:
    add: torch.optim.optimizer:_dispatch_sqrt
    code: |
      def _dispatch_sqrt(x):
          return x**0.5
    why: torch's optimizers now take the power themselves. Copies of them import the helper.
