"""Triton kernels that are compiled, or launched under Triton's interpreter."""

import triton
import triton.language as tl


@triton.jit
def step():
    return 1


@triton.heuristics({"SCALE": lambda arguments: 1})
@triton.jit
def fill(pointer, SCALE: tl.constexpr):
    tl.store(pointer, step() * SCALE)


def launch(tensor):
    fill[(1,)](tensor)


def amount():
    return 1


@tl.core.builtin
def offset(_semantic=None):
    return tl.constexpr(amount())


@triton.jit
def fill_by_builtin(pointer):
    tl.store(pointer, offset())
