"""Compiling patched code."""

import marshal
import os
import sys
import warnings
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash

from patchkit.hook import cache
from patchkit.hook.file_facts import FileFacts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

_UNCHECKED_HASH = (0b01).to_bytes(4, "little")  # the flags of such a .pyc file, by PEP 552


def compile_quietly(source: str | bytes, filename: str, flags: int = 0) -> "tuple[CodeType, bool]":
    """Return the code, and whether the compiler warned.

    Upstream's bytecode spares a plain run those warnings, so a patched run must not show them.
    """
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return compile(source, filename, "exec", flags, dont_inherit=True), bool(caught)


def write_for_patched(path: str, content: bytes, facts: FileFacts) -> None:
    """Write a patched file's bytecode. The plan's facts vouch for it, so Python need not check."""
    if sys.pycache_prefix:
        return
    pyc = cache_from_source(path)
    code, has_warned = compile_quietly(content, path)
    # Under -B too if it warns, since -W error would make Python refuse to compile the file.
    if not sys.dont_write_bytecode or has_warned or os.path.exists(pyc):
        header = MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(content)
        cache.make_folder(os.path.dirname(pyc))
        cache.write(pyc, header + marshal.dumps(code))
    facts.probe("read", pyc)
