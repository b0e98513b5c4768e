patchkit: 1
patches:
  tensor-device-mesh:
    moved: torch.distributed._tensor.device_mesh
    to: torch.distributed.tensor.device_mesh
    why: torch's own shim puts that module under the old name, so the names that left it must be supplied there.
  dataloader-T-co:
    moved: torch.utils.data.dataloader:T_co
    to: torch.utils.data.dataloader:_T_co
    why: The type variables became private.
  dataloader-T:
    moved: torch.utils.data.dataloader:T
    to: torch.utils.data.dataloader:_T
    why: The type variables became private.
  dataset-T-co:
    moved: torch.utils.data.dataset:T_co
    to: torch.utils.data.dataset:_T_co
    why: The type variables became private.
  dataset-T:
    moved: torch.utils.data.dataset:T
    to: torch.utils.data.dataset:_T
    why: The type variables became private.
  sampler-T-co:
    moved: torch.utils.data.sampler:T_co
    to: torch.utils.data.sampler:_T_co
    why: The type variables became private.
  distributed-T-co:
    moved: torch.utils.data.distributed:T_co
    to: torch.utils.data.distributed:_T_co
    why: The type variables became private.
