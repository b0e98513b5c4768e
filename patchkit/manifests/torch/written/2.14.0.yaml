patchkit: 1
patches:
  cholesky-implementation:
    add: torch._linalg_utils:cholesky
    when: torch>=2.14
    code: |
      def cholesky(input, upper=False, *, out=None):
          return torch.linalg.cholesky(input, upper=upper, out=out)
    why: &cholesky It was replaced by torch.linalg.cholesky, where upper is keyword-only.
  cholesky: {add: "torch:cholesky", when: torch>=2.14, code: _linalg_utils.cholesky, why: *cholesky}
  qr:
    replace: torch._linalg_utils:qr
    when: [torch>=2.14, "has torch._linalg_utils:qr"]
    code: |
      def qr(input, some=True, *, out=None):
          return torch.linalg.qr(input, "reduced" if some else "complete", out=out)
    why: It was replaced by torch.linalg.qr, which takes a mode. What stands here only composes an error and raises it.
