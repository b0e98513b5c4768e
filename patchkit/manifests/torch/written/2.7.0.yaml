patchkit: 1
patches:
  verbose:
    signature: torch.optim.lr_scheduler:LRScheduler
    old: &old (..., verbose=False)
    drop: [verbose]
    why: &why It only printed the learning rate, which get_last_lr() gives.
  verbose-attribute:
    add: torch.optim.lr_scheduler:LRScheduler.verbose
    code: "False"
    why: Subclasses read it to decide whether to print.
  verbose-LambdaLR:
    {signature: "torch.optim.lr_scheduler:LambdaLR", old: *old, drop: [verbose], why: *why}
  verbose-MultiplicativeLR:
    {signature: "torch.optim.lr_scheduler:MultiplicativeLR", old: *old, drop: [verbose], why: *why}
  verbose-StepLR:
    {signature: "torch.optim.lr_scheduler:StepLR", old: *old, drop: [verbose], why: *why}
  verbose-MultiStepLR:
    {signature: "torch.optim.lr_scheduler:MultiStepLR", old: *old, drop: [verbose], why: *why}
  verbose-ConstantLR:
    {signature: "torch.optim.lr_scheduler:ConstantLR", old: *old, drop: [verbose], why: *why}
  verbose-LinearLR:
    {signature: "torch.optim.lr_scheduler:LinearLR", old: *old, drop: [verbose], why: *why}
  verbose-ExponentialLR:
    {signature: "torch.optim.lr_scheduler:ExponentialLR", old: *old, drop: [verbose], why: *why}
  verbose-SequentialLR:
    {signature: "torch.optim.lr_scheduler:SequentialLR", old: *old, drop: [verbose], why: *why}
  verbose-PolynomialLR:
    {signature: "torch.optim.lr_scheduler:PolynomialLR", old: *old, drop: [verbose], why: *why}
  verbose-CosineAnnealingLR:
    {signature: "torch.optim.lr_scheduler:CosineAnnealingLR", old: *old, drop: [verbose], why: *why}
  verbose-ReduceLROnPlateau:
    {signature: "torch.optim.lr_scheduler:ReduceLROnPlateau", old: *old, drop: [verbose], why: *why}
  verbose-CyclicLR:
    {signature: "torch.optim.lr_scheduler:CyclicLR", old: *old, drop: [verbose], why: *why}
  verbose-CosineAnnealingWarmRestarts:
    {signature: "torch.optim.lr_scheduler:CosineAnnealingWarmRestarts", old: *old, drop: [verbose], why: *why}
  verbose-OneCycleLR:
    {signature: "torch.optim.lr_scheduler:OneCycleLR", old: *old, drop: [verbose], why: *why}
  print-lr:
    add: torch.optim.lr_scheduler:LRScheduler.print_lr
    code: |
      def print_lr(self, is_verbose, group, lr, epoch=None):
          if is_verbose:
              when = "" if epoch is None else f"Epoch {epoch}: "
              print(f"{when}Adjusting learning rate of group {group} to {lr:.4e}.")
    why: Subclasses that copied step() call it.
  file-like:
    moved: torch.serialization:FILE_LIKE
    to: torch.types:FileLike
    why: Renamed, and moved to the other types.
