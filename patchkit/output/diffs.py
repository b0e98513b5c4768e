"""Unified diffs that `patch -p1` and `git apply` take, exact to the byte."""

from __future__ import annotations

import difflib
import io
import json
import re
import sys

from patchkit.errors import printable
from patchkit.output import streams

_NO_NEWLINE = b"\n\\ No newline at end of file\n"
_FILE_START = re.compile(rb"(?m)^(?=--- .*\n\+\+\+ .*\n@@ |diff --git )")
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
    if before is None and not after:
        header = f"diff --git {_quoted(f'a/{path}')} {_quoted(f'b/{path}')}\n"
        return f"{header}new file mode 100644\nindex 0000000..e69de29\n".encode()
    old_name = "/dev/null" if before is None else _quoted(f"a/{path}")
    new_name = "/dev/null" if after is None else _quoted(f"b/{path}")
    lines = difflib.diff_bytes(
        difflib.unified_diff, _lines(before), _lines(after), old_name.encode(), new_name.encode()
    )
    return b"".join(line if line.endswith(b"\n") else line + _NO_NEWLINE for line in lines)


def _quoted(name: str) -> str:
    """`patch` would end a bare name at its first space."""
    return json.dumps(name, ensure_ascii=False) if " " in name or '"' in name else name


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
    text = "".join(map(_for_a_reader, _FILE_START.split(diff)))
    for line in printable(text.replace("\r\n", "\n")).splitlines():
        style = next((style for start, style in _STYLES.items() if line.startswith(start)), "")
        console.print(Text(line, style))


def _for_a_reader(diff: bytes) -> str:
    """One file's diff as text. Of a binary file, only the names are worth showing."""
    if b"\0" in diff:
        diff = b"".join(_lines(diff)[:2]) + b"The file is binary.\n"
    return diff.decode(errors="replace")
