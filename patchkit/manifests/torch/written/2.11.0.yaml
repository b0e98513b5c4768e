patchkit: 1
patches:
  graph-health-check:
    moved: torch.optim.optimizer:Optimizer._cuda_graph_capture_health_check
    to: torch.optim.optimizer:Optimizer._accelerator_graph_capture_health_check
    why: Renamed. The old name is back from 2.12.0.
