"""`replace` of a Triton kernel by `with`. tests/real/ has Triton itself; this one only has its shape."""

import pytest

TRITON = """
    import os
    class Kernel:
        def __init__(self, function):
            self.function, self.__globals__, self.launcher = function, function.__globals__, self.run
        def run(self, *args): return self.function(*args)
        def __getitem__(self, grid): return lambda *args: self.run(*args)
    def jit(function): return function if "NO_TRITON" in os.environ else Kernel(function)
    def autotune(kernel): return kernel
"""
LIB = """
    import triton
    KERNELS = []

    @triton.autotune
    @triton.jit
    def kernel(x): return x + 1

    @KERNELS.append
    @triton.jit
    def kept(x): ...

    BY_NAME = {"kernel": kernel}
    STEP = 10
    def launch(x): return kernel[(1,)](x)
"""
PLUGIN = """
    import triton
    from lib.ops import STEP, kernel as upstreams
    kernel = triton.Kernel(lambda x: x + STEP)
    def plain(x): ...
"""
PROGRAM = "import lib.user, lib.ops as ops; print(ops.launch(1), lib.user.kernel[(1,)](1), ops.BY_NAME['kernel'][1](1))"
REPLACE = "k: {replace: 'lib.ops:kernel', with: 'plugin:kernel'}"


@pytest.fixture
def lib(upstream):
    upstream.write("triton.py", TRITON)
    upstream.write("lib/ops.py", LIB)
    upstream.write("lib/user.py", "from lib.ops import kernel")
    upstream.write("plugin.py", PLUGIN)
    upstream.write("hardware.py", "import os\ndef is_old(): return 'OLD' in os.environ")
    return upstream


def test_launches_reach_the_users_kernel_whichever_is_imported_first(lib):
    assert lib.output(PROGRAM) == "2 2 2"
    assert lib.output(PROGRAM, REPLACE) == "11 11 11"
    program = f"import plugin; {PROGRAM}; print(plugin.upstreams[1](1))"
    assert lib.output(program, REPLACE) == "11 11 11\n2"
    assert lib.output(PROGRAM, REPLACE, env={"NO_TRITON": "1"}) == "11 11 11"


@pytest.mark.parametrize("supply", ["with: 'plugin:kernel'", "code: 'def kernel(x): return x + 10'"])
def test_only_if(lib, supply):
    patch = f"k: {{replace: 'lib.ops:kernel', {supply}, only_if: 'hardware:is_old'}}"
    assert (lib.output(PROGRAM, patch), lib.output(PROGRAM, patch, env={"OLD": "1"})) == ("2 2 2", "11 11 11")


def test_imported_kernel_is_rebound_there_alone(lib):
    program = "import lib.user, lib.ops; print(lib.user.kernel[1](1), lib.ops.kernel(1))"
    assert lib.output(program, REPLACE.replace("lib.ops", "lib.user"), env={"NO_TRITON": "1"}) == "11 2"


def test_what_cannot_work_is_refused_by_name(lib):
    patches = """
        plain: {replace: 'lib.ops:kernel', with: 'plugin:plain'}
        kept: {replace: 'lib.ops:kept', with: 'plugin:kernel'}
        wrapped: {wrap: 'lib.ops:kernel', with: 'plugin:plain'}
    """
    rows = lib.lint(patches)
    assert {row["state"] for row in rows.values()} == {"broken"}
    assert "plugin:plain is a plain function" in rows["plain"]["message"]
    assert "@KERNELS.append may keep upstream's kernel lib.ops:kept" in rows["kept"]["message"]
    assert "lib.ops:kernel is compiled from its source by @triton.jit" in rows["wrapped"]["message"]
