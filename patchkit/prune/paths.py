"""Looking at files in a cache without following a link, which could lead to a user's files."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from patchkit.hook import disk


def walk(folder: Path) -> Iterator[Path]:
    """Yield every file, link and folder under a folder."""
    for above, folders, names in os.walk(folder):
        for name in (*folders, *names):
            yield Path(above, name)


def is_file(path: Path) -> bool:
    return not path.is_symlink() and path.is_file()


def is_folder(path: Path) -> bool:
    return not path.is_symlink() and path.is_dir()


def content_of(file: Path) -> bytes:
    """Return a file's bytes; none if it cannot be read."""
    return disk.read(str(file)) or b""


def head_of(file: Path) -> bytes:
    """Return a file's first bytes. An unreadable one gives "?", so as not to pass for empty."""
    with contextlib.suppress(OSError), file.open("rb") as stream:
        return stream.read(512)
    return b"?"
