"""Standard output and error, on which a user's text cannot start a command of GitHub Actions."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from patchkit.errors import defused


class _GuardedStream:
    """A text stream that defuses what is written to it, even a marker that comes in two writes."""

    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream
        self._line = ""  # what has been written since the last newline

    def write(self, text: str) -> int:
        line = defused(self._line + text)
        self.unguarded.write(line[len(self._line) :])
        self._line = line.rpartition("\n")[2]
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


@contextmanager
def guarded() -> Iterator[None]:
    """Defuse all that is printed meanwhile. Every command runs inside this."""
    output: Any = sys.stdout and _GuardedStream(sys.stdout)
    errors: Any = sys.stderr and _GuardedStream(sys.stderr)
    with redirect_stdout(output), redirect_stderr(errors):
        yield


def workflow_command(line: str) -> None:
    """Print a command of patchkit's own, whose values are already escaped."""
    print(line, file=getattr(sys.stdout, "unguarded", sys.stdout))


def exact(data: bytes, *, is_yaml: bool = False) -> None:
    """Print a diff or a manifest, in which no byte may change.

    Where a runner may read it and would find a command, it stands between two lines that switch
    commands off and on. `patch` and `git apply` skip those lines, and in YAML they are comments.
    """
    text = data.decode(errors="replace")
    if os.environ.get("GITHUB_ACTIONS") and defused(text) != text and not _is_file(sys.stdout):
        token = os.urandom(16).hex()
        stop = f"# ##[stop-commands]{token}" if is_yaml else f"::stop-commands::{token}"
        resume = f"# ##[{token}]" if is_yaml else f"::{token}::"
        data = b"\n".join([stop.encode(), data.removesuffix(b"\n"), resume.encode(), b""])
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def _is_file(stream: TextIO) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False
