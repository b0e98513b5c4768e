patchkit: 1
patches:
  six-inf:
    moved: torch._six:inf
    to: torch:inf
    why: torch._six, a remnant of Python 2, was removed.
  six-nan:
    moved: torch._six:nan
    to: torch:nan
    why: torch._six, a remnant of Python 2, was removed.
  six-string-classes:
    add: torch._six:string_classes
    code: (str, bytes)
    why: torch._six, a remnant of Python 2, was removed.
  six-string-classes-in-distributed:
    add: torch.distributed:string_classes
    when: torch>=2.0
    code: (str, bytes)
    why: An earlier spelling of the name that `six-string-classes` restores.
  symeig-implementation:
    add: torch._linalg_utils:_symeig
    code: |
      def _symeig(input, eigenvectors=False, upper=True, *, out=None):
          result = torch.linalg.eigh(input, UPLO="U" if upper else "L", out=out)
          return result if eigenvectors else type(result)((result.eigenvalues, input.new_empty(0)))
    why: Tensor.symeig calls this stub. symeig read the upper triangle by default, and linalg.eigh reads the lower.
  symeig:
    add: torch:symeig
    code: _linalg_utils._symeig
    why: It was replaced by torch.linalg.eigh, which reads the other triangle by default.
  six-int-classes:
    add: torch._six:int_classes
    code: int
    why: torch._six, a remnant of Python 2, was removed. This name left it earlier.
  six-container-abcs:
    add: torch._six:container_abcs
    code: import collections.abc as container_abcs
    why: torch._six, a remnant of Python 2, was removed. This name left it earlier.
  optimizer-profile-hook:
    moved: torch.optim.optimizer:Optimizer._hook_for_profile
    to: torch.optim.optimizer:Optimizer._patch_step_function
    why: Renamed.
  stft-real-result:
    signature: torch.functional:stft
    when: torch>=2
    old: |
      (input, n_fft, hop_length=None, win_length=None, window=None, center=True, pad_mode="reflect", normalized=False,
       onesided=None, return_complex=None, align_to_window=None)
    old_call_if: |
      (return_complex is None and isinstance(input, Tensor) and not input.is_complex()
       and not (isinstance(window, Tensor) and window.is_complex()))
    to_new:
      return_complex: |
        (False if return_complex is None and not input.is_complex() and not (window is not None and window.is_complex())
         else return_complex)
    why: For a real signal, return_complex became required. Without it the result was real, with a last dimension of 2.
  six-python-3:
    add: torch._six:PY3
    code: "True"
    why: torch._six, a remnant of Python 2, was removed. This name left it earlier.
