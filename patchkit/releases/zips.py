"""A zip file's table of contents and members, from as few spans of it as possible."""

from __future__ import annotations

import io
import struct
import zipfile
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from patchkit.releases import limits
from patchkit.releases.archives import Archive

DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    ValueError,
    EOFError,
    NotImplementedError,
    OverflowError,
)
_GAP = 128 << 10  # fetching this much that is not needed costs less than another request
_LARGEST_REQUEST = 4 * limits.MIB
_ENTRY_MARK = b"PK\x01\x02"  # begins each entry of the table of contents
_LOCAL_HEADER_SIZE = 30  # it ends with the lengths of the name and the extra field that follow it


class ZipMember(NamedTuple):
    """Where a file lies in a zip file."""

    start: int
    end: int  # where the next one starts, since only the local header knows its own length
    method: int
    size: int
    recorded: str = ""  # RECORD's hash, with its algorithm
    crc: int = 0


class _Seekable(io.RawIOBase):
    """What zipfile needs to list an archive. It reads the tail several times, so that is kept."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._size = archive.size()
        self._position = 0
        self._tail = b""
        self._tail_start = self._size

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}
        if origins[whence] + offset < 0:
            raise OSError("before the start")  # zipfile probes for this
        self._position = origins[whence] + offset
        return self._position

    def read(self, size: int = -1) -> bytes:
        if self._position < self._tail_start:
            self._extend_tail(max(min(self._position, self._size - 4096), 0))
        offset = self._position - self._tail_start
        data = self._tail[offset:] if size < 0 else self._tail[offset : offset + size]
        self._position += len(data)
        return data

    def _extend_tail(self, start: int) -> None:
        name = self._archive.name
        limits.check(f"the table of contents of {name}", self._size - start, limits.FILE)
        self._tail = self._archive.span(start, self._tail_start) + self._tail
        self._tail_start = start
        # Counted here, since zipfile makes an object of each entry before it can be asked.
        limits.check(name, self._tail.count(_ENTRY_MARK), limits.ENTRIES, "files")


def members(archive: Archive) -> dict[str, ZipMember]:
    """Every file of the archive, by its path."""
    try:
        with zipfile.ZipFile(_Seekable(archive)) as file:
            infos = sorted(file.infolist(), key=lambda info: info.header_offset)
            end_of_last = file.start_dir
    except (*DAMAGE, OSError):
        raise limits.corrupt(archive.name, "it is not a whole zip file") from None
    ends = [info.header_offset for info in infos[1:]] + [end_of_last]
    return {
        info.filename: ZipMember(
            info.header_offset, end, info.compress_type, info.file_size, crc=info.CRC
        )
        for info, end in zip(infos, ends, strict=False)
        if not info.filename.endswith("/")
    }


def check(archive: Archive, path: str, member: ZipMember) -> None:
    """Refuse a member that is out of place or too large, before anything is fetched for it."""
    if not 0 <= member.start < member.end:
        raise limits.corrupt(archive.name, f"{path} has no place in it")
    size = max(member.size, member.end - member.start)
    limits.check(f"{path} in {archive.name}", size, limits.FILE)


def _unpack(archive: Archive, path: str, member: ZipMember, raw: bytes) -> bytes:
    try:
        name_length, extra_length = struct.unpack_from("<HH", raw, _LOCAL_HEADER_SIZE - 4)
        body = raw[_LOCAL_HEADER_SIZE + name_length + extra_length :]
        if member.method == zipfile.ZIP_DEFLATED:
            data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(body, member.size + 1)
        elif member.method == zipfile.ZIP_STORED:
            data = body[: member.size]
        else:
            raise limits.corrupt(archive.name, f"{path} is neither stored nor deflated")
    except DAMAGE:
        raise limits.corrupt(archive.name, f"{path} cannot be unpacked") from None
    if len(data) != member.size:
        raise limits.corrupt(archive.name, f"{path} is not of the size that it declares")
    return data


def read(archive: Archive, path: str, member: ZipMember) -> bytes:
    check(archive, path, member)
    return _unpack(archive, path, member, archive.span(member.start, member.end, path))


def read_many(
    archive: Archive, wanted: Mapping[str, ZipMember], take: Callable[[str, bytes], object]
) -> None:
    """Call `take` with each path and its content, from several threads.

    Neighbours in the archive come in one request.
    """

    def fetch(batch: list[str]) -> None:
        start = wanted[batch[0]].start
        raw = archive.span(start, wanted[batch[-1]].end, batch[0])
        for path in batch:
            member = wanted[path]
            packed = raw[member.start - start : member.end - start]
            take(path, _unpack(archive, path, member, packed))

    paths = sorted(wanted, key=wanted.__getitem__)
    for path in paths:
        check(archive, path, wanted[path])
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(fetch, _batches(paths, wanted)))


def _batches(paths: list[str], members: Mapping[str, ZipMember]) -> list[list[str]]:
    """Group paths, which are in the archive's order, into what one request should bring."""
    batches: list[list[str]] = []
    for path in paths:
        member = members[path]
        if batches:
            first, last = members[batches[-1][0]], members[batches[-1][-1]]
            if member.start - last.end <= _GAP and member.end - first.start <= _LARGEST_REQUEST:
                batches[-1].append(path)
                continue
        batches.append([path])
    return batches
