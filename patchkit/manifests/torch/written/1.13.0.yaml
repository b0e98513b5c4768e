patchkit: 1
patches:
  iterator-next:
    moved: torch.utils.data.dataloader:_BaseDataLoaderIter.next
    to: torch.utils.data.dataloader:_BaseDataLoaderIter.__next__
    why: It was Python 2's name for the method.
  # Tensor's methods of these names call the stubs in torch._linalg_utils.
  matrix-rank-implementation:
    add: torch._linalg_utils:matrix_rank
    code: |
      def matrix_rank(input, tol=None, symmetric=False, *, out=None):
          if tol is None:
              return torch.linalg.matrix_rank(input, hermitian=symmetric, out=out)
          return torch.linalg.matrix_rank(input, atol=tol, rtol=0.0, hermitian=symmetric, out=out)
    why: &rank It was replaced by torch.linalg.matrix_rank, whose parameters have other names.
  matrix-rank: {add: "torch:matrix_rank", code: _linalg_utils.matrix_rank, why: *rank}
  solve-implementation:
    add: torch._linalg_utils:solve
    code: |
      import collections

      _Solved = collections.namedtuple("_Solved", ["solution", "LU"])

      def solve(input, A):
          LU, pivots = torch.linalg.lu_factor(A)
          solution = torch.linalg.lu_solve(LU, pivots, input)
          return _Solved(solution, LU.expand(*solution.shape[:-2], -1, -1))
    why: &solve It went in 1.12.0. torch.linalg.solve has its arguments reversed, and reads some matrices as vectors.
  solve: {add: "torch:solve", code: _linalg_utils.solve, why: *solve}
  lstsq-implementation:
    add: torch._linalg_utils:lstsq
    code: |
      import collections

      _Fitted = collections.namedtuple("_Fitted", ["solution", "QR"])

      def lstsq(input, A):
          B = input.unsqueeze(1) if input.dim() == 1 else input
          rows, columns = A.shape
          if rows >= columns:
              QR, tau = torch.geqrf(A)
              rotated = torch.ormqr(QR, tau, B, transpose=True)
              fit = torch.linalg.solve_triangular(QR[:columns], rotated[:columns], upper=True)
              return _Fitted(torch.cat([fit, rotated[columns:]]), QR)
          QR, tau = torch.geqrf(A.mH)
          short = torch.linalg.solve_triangular(QR[:rows].mH, B, upper=False)
          return _Fitted(torch.ormqr(QR, tau, torch.cat([short, B.new_zeros(columns - rows, B.shape[1])])), QR.mH)
    why: &lstsq Unlike torch.linalg.lstsq, it gave the residuals under the solution, and the factorization.
  lstsq: {add: "torch:lstsq", code: _linalg_utils.lstsq, why: *lstsq}
  eig-implementation:
    add: torch._linalg_utils:eig
    code: |
      import collections

      _Eigen = collections.namedtuple("_Eigen", ["eigenvalues", "eigenvectors"])

      def eig(input, eigenvectors=False):
          values, vectors = torch.linalg.eig(input)
          if not input.is_complex():
              # A conjugate pair of vectors takes two columns: the first one's real part, then its imaginary part.
              vectors = torch.where(values.imag < 0, -vectors.imag, vectors.real)
              values = torch.view_as_real(values)
          return _Eigen(values, vectors if eigenvectors else input.new_empty(0))
    why: &eig torch.linalg.eig gives complex tensors, where this packed them into real ones.
  eig: {add: "torch:eig", code: _linalg_utils.eig, why: *eig}
  # These went before the first release that the catalogue covers. They are filed here so that it serves them too.
  tensor-module: {moved: torch.tensor, to: torch._tensor, why: It moved in 1.9.0.}
  linear-with-bias:
    add: torch.nn.modules.linear:_LinearWithBias
    code: |
      class _LinearWithBias(Linear):
          def __init__(self, in_features, out_features):
              super().__init__(in_features, out_features, bias=True)
    why: It went in 1.9.0. Pickles of MultiheadAttention name it.
  zero-gradients:
    add: torch.autograd.gradcheck:zero_gradients
    code: |
      def zero_gradients(x):
          pending = [x]
          for value in pending:
              if not isinstance(value, torch.Tensor):
                  pending += value if hasattr(value, "__iter__") and not isinstance(value, str) else ()
              elif value.grad is not None:
                  value.grad.detach_().zero_()
    why: It went in 1.9.0.
