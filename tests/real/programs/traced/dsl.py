"""CuTe DSL functions, which are rewritten from their source and then traced. The kernel is compiled, not launched."""

import cutlass
from cutlass import cute


@cute.jit
def successor(x: cutlass.Int32):
    y = cutlass.Int32(0)
    if x > 1:
        y = x + 1
    return y


class Operation:
    @cute.jit
    def __call__(self, count: cutlass.Int32):
        for index in range(count):
            cute.printf("value {}", successor(index))

    @cute.kernel
    def kernel(self, x: cutlass.Int32):
        if x > 2:
            cute.printf("{}", successor(x))

    @cute.jit
    def launch(self, x: cutlass.Int32):
        self.kernel(x).launch(grid=(1, 1, 1), block=(1, 1, 1))


if __name__ == "__main__":
    cute.compile(Operation().launch, 3)
    cute.compile(Operation(), 3)(3)
