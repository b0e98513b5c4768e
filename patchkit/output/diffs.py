"""Unified diffs that `patch -p1` and `git apply` take, exact to the byte."""

from __future__ import annotations

import difflib
import io
import sys

from patchkit.errors import printable
from patchkit.output import streams

_NO_NEWLINE = b"\n\\ No newline at end of file\n"
_STYLES = {
    "+++": "bold",
    "---": "bold",
    "@@": "cyan",
    "+": "green",
    "-": "red",
}  # by a line's start


def unified(path: str, before: bytes | None, after: bytes | None) -> bytes:
    """The diff of one file. None stands for a side on which the file is not there."""
    if before == after:
        return b""
    old_name = "/dev/null" if before is None else f"a/{path}"
    new_name = "/dev/null" if after is None else f"b/{path}"
    lines = difflib.diff_bytes(
        difflib.unified_diff, _lines(before), _lines(after), old_name.encode(), new_name.encode()
    )
    return b"".join(line if line.endswith(b"\n") else line + _NO_NEWLINE for line in lines)


def _lines(content: bytes | None) -> list[bytes]:
    """They end at LF alone, as `patch` sees them."""
    return io.BytesIO(content or b"").readlines()


def show(diff: bytes) -> None:
    """Print a diff: in colour on a terminal, and exact anywhere else."""
    if not sys.stdout.isatty():
        streams.exact(diff)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for line in printable(diff.decode(errors="replace").replace("\r\n", "\n")).splitlines():
        style = next((style for start, style in _STYLES.items() if line.startswith(start)), "")
        console.print(Text(line, style))
