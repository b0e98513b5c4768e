"""Runs a question in a fresh interpreter, which may hang or crash, and must leave no trace."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from typing import IO, Any

_CACHE_VARIABLES = (
    *("TMPDIR", "XDG_CACHE_HOME", "PATCHKIT_CACHE_DIR"),
    *("VLLM_CACHE_ROOT", "VLLM_CONFIG_ROOT", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR"),
)
_QUIET = ("PYTHONDONTWRITEBYTECODE", "VLLM_NO_USAGE_STATS", "DO_NOT_TRACK", "HF_HUB_OFFLINE")
_MOST_OUTPUT_BYTES = 1 << 20


@dataclass(frozen=True)
class ProbeAnswer:
    value: dict[str, Any] | None  # None if it gave no answer
    output: str  # what else it printed
    status: int | None  # None if it ran out of time


def ask(code: str, *arguments: str, timeout: float, **variables: str) -> ProbeAnswer:
    """Run code that answers by printing a line of `ANSWER` and a JSON object. The last counts."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        tempfile.TemporaryFile() as output,
    ):
        settings = dict.fromkeys(_CACHE_VARIABLES, scratch) | dict.fromkeys(_QUIET, "1") | variables
        status = _run([sys.executable, "-c", code, *arguments], settings, output, timeout)
        size = output.seek(0, os.SEEK_END)
        output.seek(max(0, size - _MOST_OUTPUT_BYTES))
        text = output.read().decode(errors="replace")
    before, mark, answer = text.rpartition("\nANSWER ")
    if mark:
        with contextlib.suppress(ValueError):
            return ProbeAnswer(json.loads(answer.partition("\n")[0]), before, status)
    return ProbeAnswer(None, text, status)


def _run(
    command: list[str], settings: dict[str, str], output: IO[bytes], timeout: float
) -> int | None:
    """Return a command's status, or None after the time limit. All that it started is ended."""
    child = subprocess.Popen(
        command,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
    )
    try:
        return child.wait(timeout)
    except subprocess.TimeoutExpired:
        return None
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()
