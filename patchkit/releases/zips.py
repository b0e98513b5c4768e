"""A zip file's table of contents and members, from as few spans of it as possible."""

from __future__ import annotations

import io
import struct
import zipfile
import zlib
from typing import NamedTuple

from patchkit.releases import limits
from patchkit.releases.archives import Archive

DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, ValueError, EOFError, NotImplementedError, OverflowError)


class Member(NamedTuple):
    start: int
    end: int  # where the next one starts, since only the local header knows its own length
    method: int
    size: int
    recorded: str = ""  # RECORD's hash, with its algorithm
    crc: int = 0


class _Seekable(io.RawIOBase):
    """What zipfile needs to list an archive. The tail is kept, since it is read several times."""

    def __init__(self, archive: Archive) -> None:
        self._archive, self._size, self._at = archive, archive.size(), 0
        self._from, self._tail = self._size, b""

    def seek(self, offset: int, whence: int = 0) -> int:
        target = offset + (0, self._at, self._size)[whence]
        if target < 0:
            raise OSError("before the start")  # zipfile probes for this
        self._at = target
        return target

    def read(self, size: int = -1) -> bytes:
        if self._at < self._from:
            start = max(min(self._at, self._size - 4096), 0)
            limits.check(f"the table of contents of {self._archive.name}", self._size - start, limits.FILE)
            self._from, self._tail = start, self._archive.span(start, self._from) + self._tail
            # Counted here, since zipfile makes an object of each entry before it can be asked how many there are.
            limits.check(self._archive.name, self._tail.count(b"PK\x01\x02"), limits.ENTRIES, "files")
        offset = self._at - self._from
        data = self._tail[offset : None if size < 0 else offset + size]
        self._at += len(data)
        return data


def members(archive: Archive) -> dict[str, Member]:
    try:
        with zipfile.ZipFile(_Seekable(archive)) as file:
            infos, last = sorted(file.infolist(), key=lambda info: info.header_offset), file.start_dir
    except (*DAMAGE, OSError):
        raise limits.corrupt(archive.name, "it is not a whole zip file") from None
    ends = [info.header_offset for info in infos[1:]] + [last]
    return {
        info.filename: Member(info.header_offset, end, info.compress_type, info.file_size, crc=info.CRC)
        for info, end in zip(infos, ends, strict=False)
        if not info.filename.endswith("/")
    }


def check(archive: Archive, path: str, member: Member) -> None:
    """Before anything is fetched for it."""
    if not 0 <= member.start < member.end:
        raise limits.corrupt(archive.name, f"{path} has no place in it")
    limits.check(f"{path} in {archive.name}", max(member.size, member.end - member.start), limits.FILE)


def unpack(archive: Archive, path: str, member: Member, raw: bytes) -> bytes:
    try:
        body = raw[30 + sum(struct.unpack_from("<HH", raw, 26)) :]
        if member.method == zipfile.ZIP_DEFLATED:
            data = zlib.decompressobj(-15).decompress(body, member.size + 1)
        elif member.method == zipfile.ZIP_STORED:
            data = body[: member.size]
        else:
            raise limits.corrupt(archive.name, f"{path} is neither stored nor deflated")
    except DAMAGE:
        raise limits.corrupt(archive.name, f"{path} cannot be unpacked") from None
    if len(data) != member.size:
        raise limits.corrupt(archive.name, f"{path} is not of the size that it declares")
    return data


def read(archive: Archive, path: str, member: Member) -> bytes:
    check(archive, path, member)
    return unpack(archive, path, member, archive.span(member.start, member.end, path))
