"""The start block: marked lines that start patchkit where the wheel's own .pth file does not run.

It goes at the end of the environment's sitecustomize.py, or into a file of its own.
"""

from __future__ import annotations

import os
import re
import sys
import sysconfig
from typing import NamedTuple

from patchkit import user_files
from patchkit.enable import fresh
from patchkit.hook import disk

_BEGIN = b"# patchkit: begin (patchkit disable removes this)\n"
_END = b"# patchkit: end\n"
_BLOCK = re.compile(rb"(?s)\n?" + re.escape(_BEGIN) + rb".*?" + re.escape(_END))
# It must stay silent once patchkit is uninstalled.
_START = b"""\
try:
    from patchkit import _start as _patchkit_start
except ImportError:
    pass
else:
    _patchkit_start()
"""
# For a sitecustomize.py of our own making, which must not hide one that comes later on the path.
_CHAIN = b"""\
def _patchkit_chain():
    import os, sys
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec

    folders = [os.path.abspath(folder) for folder in sys.path]
    here = os.path.dirname(os.path.abspath(__file__))
    later = [folder for folder in folders[folders.index(here) :] if folder != here]
    spec = PathFinder.find_spec("sitecustomize", later)
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))
_patchkit_chain()
"""


class StartFiles(NamedTuple):
    """The files that `enable` may create for the block."""

    sitecustomize: str
    pth: str


def own_files() -> StartFiles:
    folder = sysconfig.get_path("purelib")
    return StartFiles(
        sitecustomize=os.path.join(folder, "sitecustomize.py"),
        pth=os.path.join(folder, "patchkit-enabled.pth"),
    )


def file_to_use() -> str:
    """Return the file that the block belongs in. Python loads only one sitecustomize."""
    loaded = fresh.loaded_sitecustomize()
    if loaded is None:
        return own_files().sitecustomize
    is_inside = os.path.realpath(loaded).startswith(os.path.realpath(sys.prefix) + os.sep)
    if is_inside and loaded.endswith(".py"):
        return loaded
    # It is shared with other environments, and would hide ours, as Debian's does.
    return own_files().pth


def is_in(file: str) -> bool:
    return _BEGIN in (disk.read(file) or b"")


def added_to(file: str) -> bytes:
    """Return what a file should hold in order to have the block, once."""
    if file.endswith(".pth"):
        return _BEGIN + b"import sys; exec(%r)\n" % _START + _END
    content = disk.read(file)
    if content is None or _was_made_by_enable(file, content):
        return _BEGIN + _START + _CHAIN + _END
    return _BLOCK.sub(b"", content) + b"\n" + _BEGIN + _START + _END


def remove_from(file: str) -> None:
    """Take the block out of a file, or delete the file if it was made for the block."""
    with open(file, "rb") as stream:
        content = stream.read()
    if _was_made_by_enable(file, content):
        os.unlink(file)
    else:
        user_files.write(file, _BLOCK.sub(b"", content))


def _was_made_by_enable(file: str, content: bytes) -> bool:
    """In a file of the user's, even an empty one, a newline comes before the block."""
    return content.startswith(_BEGIN) and not _BLOCK.sub(b"", content) and not os.path.islink(file)
