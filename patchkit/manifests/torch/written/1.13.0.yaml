patchkit: 1
patches:
  iterator-next:
    moved: torch.utils.data.dataloader:_BaseDataLoaderIter.next
    to: torch.utils.data.dataloader:_BaseDataLoaderIter.__next__
    why: It was Python 2's name for the method.
