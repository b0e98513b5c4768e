"""A tar file's entries, in one pass.

tarfile believes every length in a header, so it reads through a meter that enforces the limits.
"""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import tarfile
from collections.abc import Callable, Iterator

from patchkit.releases import limits
from patchkit.releases.archives import ArchiveEntry

_FORMATS: dict[bytes, Callable[[str], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.GzipFile,
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}


class _Metered(io.RawIOBase):
    """A stream that only goes forward, and only as far as the limits allow."""

    def __init__(self, stream: io.BufferedIOBase, name: str) -> None:
        self._stream = stream
        self._name = name
        # The bytes of the current entry's headers so far. None while content is read.
        self.header: int | None = 0

    def tell(self) -> int:
        return self._stream.tell()

    def seek(self, offset: int, whence: int = 0) -> int:
        # A negative size leads backwards, and the stream would be unpacked again from its start.
        if whence or offset < self.tell():
            raise tarfile.ReadError
        limits.check(f"{self._name}, unpacked,", offset, limits.ARCHIVE)
        return self._stream.seek(offset)

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            raise tarfile.ReadError
        if self.header is not None:
            self.header += size
            limits.check(f"the header of a file in {self._name}", self.header, limits.HEADER)
        limits.check(f"{self._name}, unpacked,", self.tell(), limits.ARCHIVE)
        return self._stream.read(size)


class _StrictHeader(tarfile.TarInfo):
    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> _StrictHeader:
        """tarfile takes a damaged header for the end, and would leave out the rest in silence."""
        try:
            return super().fromtarfile(archive)
        except (tarfile.InvalidHeaderError, tarfile.TruncatedHeaderError):  # type: ignore[attr-defined]
            raise tarfile.ReadError from None


def entries(path: str, name: str) -> Iterator[ArchiveEntry]:
    """An entry can be read only until the next one is taken. Errors call the file `name`."""
    with _unpacked(path) as stream:
        metered = _Metered(stream, name)
        with tarfile.TarFile(fileobj=metered, tarinfo=_StrictHeader) as tar:
            while member := tar.next():
                if member.size < 0:
                    raise tarfile.ReadError
                metered.header = None
                file = tar.extractfile(member) if member.isreg() else None
                link = member.linkname if member.issym() or member.islnk() else None
                yield ArchiveEntry(member.name, member.size, file.read if file else None, link)
                metered.header = 0
                # tarfile would keep every header that it has seen.
                tar.members, tar.pax_headers = [], {}  # type: ignore[attr-defined]
        metered.header = None
        while metered.read(limits.MIB):  # the checksum comes last
            pass


def _unpacked(path: str) -> io.BufferedIOBase:
    """Open a file that may be compressed. Its first bytes say how, as its name may be wrong."""
    with open(path, "rb") as file:
        beginning = file.read(8)
    for magic, open_compressed in _FORMATS.items():
        if beginning.startswith(magic):
            return open_compressed(path)
    return open(path, "rb")
