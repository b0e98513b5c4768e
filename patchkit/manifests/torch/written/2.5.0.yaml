patchkit: 1
patches:
  tensor-device-mesh:
    moved: torch.distributed._tensor.device_mesh
    to: torch.distributed.tensor.device_mesh
    why: torch's own shim puts that module under the old name, so the names that left it must be supplied there.
