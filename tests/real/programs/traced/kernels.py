"""Triton kernels to patch. They are never launched."""

import triton
import triton.language as tl


@triton.jit
def shift(x):
    return x + 1


@triton.jit
def kernel(pointer):
    tl.store(pointer, shift(tl.load(pointer)))


def compiled_later(x):
    return x + 1
