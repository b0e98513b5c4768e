"""Running a command, and counting what it costs."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tools import stacks
from tools.stacks import Command
from tools.store import PYTHON_VERSION, ROOT, cached


@dataclass(frozen=True)
class Ratio:
    work: str
    ratio: float
    limit: float  # the ratio must not exceed it
    detail: str


@dataclass(frozen=True)
class Cost:
    seconds: float  # by the clock
    cpu_seconds: float  # children included
    megabytes: float
    output: str


def environment(folder: Path, *path: Path, **variables: str) -> dict[str, str]:
    return stacks.environment(folder, *path) | {"PYTHONHASHSEED": "0"} | variables


def installed_copy(folder: Path) -> Path:
    """A folder for PYTHONPATH that holds patchkit and nothing else of the checkout."""
    if not (folder / "installed/patchkit").exists():
        shutil.copytree(ROOT / "patchkit", folder / "installed/patchkit")
    return folder / "installed"


def peers(*requirements: str) -> Path:
    """A folder for PYTHONPATH with these packages and their dependencies."""

    def build(folder: Path) -> None:
        stacks.uv_install(
            Path(sys.executable), "--compile-bytecode", "--target", folder, *requirements
        )

    return cached("peers", [PYTHON_VERSION, *requirements], build)


def cost(command: Command, env: Mapping[str, str], statuses: Sequence[int] = (0,)) -> Cost:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryDirectory() as empty:
        start = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)), env=env, cwd=empty, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if child.returncode not in statuses:
        raise RuntimeError(f"{command} failed:\n{text[-3000:]}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, text)


def megabytes_with_children(command: Command, env: Mapping[str, str]) -> float:
    """Return the peak of a process and its children together. A shared page counts once."""
    process = subprocess.Popen(list(map(str, command)), env=env, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with contextlib.suppress(OSError):  # one of them has just ended
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            summaries = (Path(f"/proc/{pid}/smaps_rollup") for pid in (process.pid, *children))
            sizes = re.findall(r"\nPss: +(\d+)", "".join(map(Path.read_text, summaries)))
            peak = max(peak, sum(map(int, sizes)))
        time.sleep(0.05)
    return peak / 1024


def instructions(command: Command, env: Mapping[str, str]) -> int:
    """As callgrind counts them; cachegrind without its simulation gives the same count sooner."""
    valgrind = [
        "valgrind",
        "--tool=cachegrind",
        "--cache-sim=no",
        "--cachegrind-out-file=/dev/null",
    ]
    found = re.findall(r"I\s+refs:\s+([\d,]+)", cost([*valgrind, *command], env).output)
    return int(found[-1].replace(",", ""))
