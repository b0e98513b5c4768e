"""Unified diffs that `patch -p1` and `git apply` take, exact to the byte."""

from __future__ import annotations

import difflib
import io
import sys

from patchkit.errors import printable
from patchkit.output import streams


def unified(path: str, before: bytes | None, after: bytes | None) -> bytes:
    """None stands for a file that is not there."""
    if before == after:
        return b""
    name = path.encode()
    old, new = (b"/dev/null" if side is None else mark + name for mark, side in ((b"a/", before), (b"b/", after)))
    # Lines end at LF alone, as `patch` sees them.
    sides = [io.BytesIO(side or b"").readlines() for side in (before, after)]
    lines = difflib.diff_bytes(difflib.unified_diff, sides[0], sides[1], old, new)
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def show(diff: bytes) -> None:
    """In colour on a terminal, and exact anywhere else."""
    if not sys.stdout.isatty():
        streams.exact(diff)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    styles = {"+++": "bold", "---": "bold", "@@": "cyan", "+": "green", "-": "red", "": ""}
    for line in printable(diff.decode(errors="replace").replace("\r\n", "\n")).splitlines():
        console.print(Text(line, next(style for start, style in styles.items() if line.startswith(start))))
