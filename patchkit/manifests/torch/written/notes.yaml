notes:
  torch:load(weights_only):
    release: 2.6.0
    note: >
      torch.load no longer runs pickled code by default, and --compat does not bring that back. Allow the classes that
      you need with torch.serialization.safe_globals, or pass weights_only=False for a file that you trust.
    error: Weights only load failed
  torch:istft(input):
    release: 2.0.0
    note: A real spectrogram with a last dimension of 2 is no longer taken. Pass torch.view_as_complex(spectrogram).
    error: istft requires a complex-valued input tensor
  torch.optim.lr_scheduler:_LRScheduler:
    release: 2.0.0
    note: >
      torch's schedulers inherit from LRScheduler, and are no longer instances of _LRScheduler. If the program asks
      that, add a manifest with the patch {replace: "torch.optim.lr_scheduler:_LRScheduler", code: LRScheduler}.
    error: doesn't follow PyTorch's LRScheduler API
