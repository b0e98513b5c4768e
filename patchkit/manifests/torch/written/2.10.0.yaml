patchkit: 1
patches:
  sampler-data-source:
    signature: torch.utils.data.sampler:Sampler
    old: (..., data_source=None)
    drop: [data_source]
    why: Sampler lost its constructor, which never used the argument.
