"""Git's binary patches, which `git diff --binary` and `git format-patch` write."""

from __future__ import annotations

import base64
import hashlib
import io
import string
import zlib
from dataclasses import dataclass

from patchkit.releases import limits

_LENGTHS = (string.ascii_uppercase + string.ascii_lowercase).encode()  # A is 1 byte, and z 52
_SHA1_DIGITS = 40
_COPY_FLAG = 0x80
_LONGEST_COPY = 0x10000  # what a delta means by a length of 0


@dataclass(frozen=True)
class BinaryPatch:
    data: bytes  # the new content, or the instructions that make it from the old
    is_delta: bool
    old_id: str  # git's name for the old content. All zeros for a new file, or empty if not given

    def applied_to(self, old: bytes) -> bytes | None:
        """Return the new content, or None if the patch was made for another file."""
        if self.old_id.strip("0") and not _blob_id(old, self.old_id).startswith(self.old_id):
            return None
        try:
            return _follow_delta(self.data, old) if self.is_delta else self.data
        except IndexError:
            return None


def decode(lines: list[bytes], size: int) -> bytes:
    """Return the `size` bytes that a patch's lines stand for. Raises ValueError."""
    if size > limits.FILE:
        raise ValueError(f"it has over {limits.FILE:,} bytes")
    packed = b"".join(base64.b85decode(line[1:])[: _LENGTHS.index(line[0]) + 1] for line in lines)
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, size + 1)
    except zlib.error as error:
        raise ValueError(str(error)) from None
    if len(data) != size or not unpacker.eof:
        raise ValueError("it does not have the size that it says")
    return data


def _blob_id(content: bytes, like: str) -> str:
    algorithm = "sha1" if len(like) <= _SHA1_DIGITS else "sha256"
    blob = b"blob %d\0%b" % (len(content), content)
    return hashlib.new(algorithm, blob, usedforsecurity=False).hexdigest()


def _follow_delta(delta: bytes, old: bytes) -> bytes | None:
    """Each instruction copies a span of the old content, or brings bytes of its own."""
    stream = io.BytesIO(delta)
    old_size, new_size = _varint(stream), _varint(stream)
    if old_size != len(old) or new_size > limits.FILE:
        return None
    new = bytearray()
    while len(new) <= new_size and (instruction := stream.read(1)):
        code = instruction[0]
        if code & _COPY_FLAG:
            start = _sparse_number(stream, code, 4)
            length = _sparse_number(stream, code >> 4, 3) or _LONGEST_COPY
            new += old[start : start + length]
        else:
            new += stream.read(code)
    return bytes(new) if len(new) == new_size else None


def _varint(stream: io.BytesIO) -> int:
    """Seven bits to a byte, the lowest first. The eighth says that more follow."""
    number = 0
    for shift in range(0, 64, 7):
        byte = stream.read(1)[0]
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number


def _sparse_number(stream: io.BytesIO, present: int, width: int) -> int:
    """A number of `width` bytes, of which only those with a bit in `present` are written."""
    return sum(stream.read(1)[0] << 8 * place for place in range(width) if present >> place & 1)
