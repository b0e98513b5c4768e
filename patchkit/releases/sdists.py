"""Trees of an sdist, which is read as data: never built, and never unpacked under the names that it gives."""

from __future__ import annotations

import functools
import lzma
import re
import tarfile
import zlib
from collections.abc import Collection, Iterator

from packaging.version import Version

from patchkit.releases import layout, limits, store, tars, zips
from patchkit.releases.archives import Archive, LocalArchive
from patchkit.surface import versions
from patchkit.surface.tree import Tree

SUFFIXES = (".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar", ".zip")
_KEPT = (".py", ".pyi", "PKG-INFO")


def name_and_version(filename: str) -> tuple[str, str]:
    stem = next((filename.removesuffix(suffix) for suffix in SUFFIXES if filename.endswith(suffix)), "")
    name, _, version = stem.rpartition("-")
    return name, version


class _Contents:
    """Every path, and the sources. Other files are listed, as compiled modules must be, but cannot be read."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._held: dict[str, bytes] = {}
        self.digests: dict[str, str] = (archive.store and archive.store.load("tables", archive.key)) or self._scan()

    def read(self, path: str) -> bytes | None:
        key, kept = self.digests.get(path), self._archive.store
        if not key:
            return None
        data = kept.content(key) if kept and key not in self._held else None
        if data is None and key not in self._held:
            self._scan()
        return self._held.get(key, data)

    def _scan(self) -> dict[str, str]:
        archive, digests, unpacked, held, names = self._archive, {}, 0, 0, 0
        try:
            for count, (name, size, read) in enumerate(_entries(archive), 1):
                unpacked, names = unpacked + size, names + len(name)
                limits.check(f"the table of contents of {archive.name}", names, limits.FILE)
                limits.check(archive.name, count, limits.ENTRIES, "files")
                limits.check(f"{archive.name}, unpacked,", unpacked, limits.ARCHIVE)
                path = name.removeprefix("./")
                if read and layout.is_plain(path):
                    digests[path] = ""
                    if path.endswith(_KEPT):
                        held += size
                        limits.check(f"{path} in {archive.name}", size, limits.FILE)
                        limits.check(f"the Python code in {archive.name}", held, limits.SOURCES)
                        data = read()
                        digests[path] = store.digest(data)
                        self._held[digests[path]] = data
        except (*zips.DAMAGE, tarfile.TarError, lzma.LZMAError, OSError, RuntimeError):
            raise limits.corrupt(archive.name, "it cannot be read to its end as an archive") from None
        finally:
            archive.discard()
        tops = {path.partition("/")[0] + "/" for path in digests}
        if len(tops) == 1 and (top := tops.pop()) and f"{top}__init__.py" not in digests:
            digests = {path.removeprefix(top): key for path, key in digests.items()}
        if archive.store:
            for data in self._held.values():
                archive.store.keep(data)
            archive.store.save("tables", archive.key, digests)
        return digests


def _entries(archive: Archive) -> Iterator[tars.Entry]:
    if not archive.name.endswith(".zip"):
        yield from tars.entries(archive.whole(), archive.name)
        return
    copy = LocalArchive(archive.whole())
    copy.name = archive.name
    for path, member in zips.members(copy).items():
        yield path, member.size, functools.partial(_unzip, copy, path, member)


def _unzip(archive: Archive, path: str, member: zips.Member) -> bytes:
    data = zips.read(archive, path, member)
    if zlib.crc32(data) != member.crc:
        raise limits.corrupt(archive.name, f"{path} does not match its checksum")
    return data


class SdistTree(layout.ReleaseTree):
    def __init__(self, package: str, label: str, version: Version | None, contents: _Contents, root: str) -> None:
        super().__init__(package, layout.below(root, contents.digests), label, version)
        self._contents, self._root = contents, root

    def digest(self, path: str) -> str | None:
        return self._contents.digests.get(self._root + path) or None

    def read(self, path: str) -> bytes:
        data = self._contents.read(self._root + path)
        if data is None:
            raise self.missing(path)
        return data


def trees(archive: Archive, label: str, packages: Collection[str], version: Version | None = None) -> list[Tree]:
    contents = _Contents(archive)
    name, named = name_and_version(archive.name)
    stated = re.search(rb"(?m)^Version: *(\S+)", contents.read("PKG-INFO") or b"")
    version = version or versions.parse(stated[1] if stated else named)
    found = layout.packages_in(contents.digests)
    chosen = layout.choose(found, packages, name, label)
    return [SdistTree(package, label, version, contents, found[package].root) for package in chosen]
