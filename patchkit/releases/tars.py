"""A tar file's entries, in one pass. tarfile believes every length in a header, so it reads through a meter."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import tarfile
from collections.abc import Callable, Iterator

from patchkit.releases import limits

# A name, a size and, for a regular file, a way to read it before the next entry is taken.
Entry = tuple[str, int, Callable[[], bytes] | None]

_FORMATS: dict[bytes, Callable[[str], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.GzipFile,
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}


class _Metered(io.RawIOBase):
    def __init__(self, stream: io.BufferedIOBase, name: str) -> None:
        self._stream, self._name = stream, name
        self.header: int | None = 0  # bytes of the current entry's headers; None while content is read

    def tell(self) -> int:
        return self._stream.tell()

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence or offset < self.tell():  # by a negative size; the stream would be unpacked again from its start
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


class _Header(tarfile.TarInfo):
    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> _Header:
        """tarfile takes a damaged header for the end of the archive, and would leave out the rest in silence."""
        try:
            return super().fromtarfile(archive)
        except (tarfile.InvalidHeaderError, tarfile.TruncatedHeaderError):  # type: ignore[attr-defined]
            raise tarfile.ReadError from None


def entries(path: str, name: str) -> Iterator[Entry]:
    with open(path, "rb") as raw:
        unpack = next((each for magic, each in _FORMATS.items() if raw.peek(8).startswith(magic)), None)
        with unpack(path) if unpack else raw as stream:
            metered = _Metered(stream, name)
            with tarfile.TarFile(fileobj=metered, tarinfo=_Header) as tar:
                while member := tar.next():
                    if member.size < 0:
                        raise tarfile.ReadError
                    metered.header = None
                    file = tar.extractfile(member) if member.isreg() else None
                    yield member.name, member.size, file.read if file else None
                    metered.header = 0
                    # tarfile would keep every header that it has seen.
                    tar.members, tar.pax_headers = [], {}  # type: ignore[attr-defined]
            metered.header = None
            while metered.read(limits.MIB):  # the checksum comes last
                pass
