patchkit: 1
patches:
  tensor-module:
    moved: torch.tensor
    to: torch._tensor
    why: The module gave way to the function of its name, which stays what torch.tensor means.
