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
