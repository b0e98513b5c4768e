"""What the hook adds to importing real vLLM."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tools import stacks
from tools.bench.measuring import Row, cost, environment, installed_copy, instructions


def _warm(folder: Path, package: str, work: str, limit: float, **switches: str) -> Iterator[Row]:
    python = stacks.cpu_stack()
    path = (installed_copy(folder), stacks.release("vllm", "0.27.1"), stacks.cpu_plugin())
    env = environment(folder, *path, PATCHKIT_PYTHON=sys.executable, **switches)
    # Without the exit, which would add the same teardown to both sides.
    plain = [str(python), "-c", f"import os, {package}; os._exit(0)"]
    hooked = [str(python), "-c", f"import os, patchkit; patchkit._start(); import {package}; os._exit(0)"]
    for command in (hooked, plain, hooked):
        cost(command, env)
        time.sleep(2)  # until a new file's timestamps can be trusted
    without, with_hook = instructions(plain, env), instructions(hooked, env)
    yield Row(f"{work}: instructions", with_hook / without, limit, f"{with_hook:,} against {without:,}")


def catalogue(folder: Path) -> Iterator[Row]:
    work = "warm import vllm, whole catalogue"
    yield from _warm(folder, "vllm", work, 1.05, PATCHKIT_COMPAT="vllm==0.6.6 torch==1.12")
