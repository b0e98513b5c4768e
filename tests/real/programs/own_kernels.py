"""A plugin's kernels. It imports from the module whose kernels they replace."""

import triton
import triton.language as tl
from traced.launches import launch, step  # noqa: F401


@triton.jit
def fill(pointer):
    tl.store(pointer, step() + 10)
