"""Trees of an sdist. It is read as data: never built, and never unpacked to disk."""

from __future__ import annotations

import functools
import lzma
import re
import tarfile
import zlib
from collections.abc import Collection, Iterator

from packaging.version import Version

from patchkit.releases import layout, limits, store, tars, zips
from patchkit.releases.archives import Archive, ArchiveEntry, LocalArchive
from patchkit.surface import versions
from patchkit.surface.tree import Tree

SUFFIXES = (".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar", ".zip")
_KEPT = (".py", ".pyi", "PKG-INFO", ".gitignore")


def name_and_version(filename: str) -> tuple[str, str]:
    """Both are empty for a file that is no sdist."""
    for suffix in SUFFIXES:
        if filename.endswith(suffix):
            name, _, version = filename.removesuffix(suffix).rpartition("-")
            return name, version
    return "", ""


class _SdistContents:
    """An sdist's files. Its sources are read at once, and other files only when asked for."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._held: dict[str, bytes] = {}  # by digest
        self._links: dict[str, str] | None = None  # known once the archive has been read
        stored = archive.store.load("tables", archive.key) if archive.store else None
        # Each path with its content's digest, which is empty if the file is only listed.
        self.digests: dict[str, str] = stored or self._scan("", {})

    def read(self, path: str, folder: str = "") -> bytes | None:
        """A file's content. If it is no source, all the files under `folder` are read with it."""
        if path not in self.digests:
            return None
        data = self._kept(path)
        if data is None:
            self.digests = self._scan("" if path.endswith(_KEPT) else folder, self.digests)
            data = self._kept(path)
        return data

    def links(self) -> dict[str, str]:
        """Each link's path and target."""
        archive = self._archive
        if self._links is None and archive.store:
            self._links = archive.store.load("tables", f"{archive.key} links")
        if self._links is None:
            self.digests = self._scan("", self.digests)
        return self._links or {}

    def _kept(self, path: str) -> bytes | None:
        digest = self.digests.get(path)
        if not digest:
            return None
        if digest in self._held:
            return self._held[digest]
        return self._archive.store.content(digest) if self._archive.store else None

    def _scan(self, folder: str, known: dict[str, str]) -> dict[str, str]:
        """Read the whole archive, and keep its sources and the files under `folder`."""
        archive = self._archive
        try:
            found, links = self._hold(folder)
        except (*zips.DAMAGE, tarfile.TarError, lzma.LZMAError, OSError, RuntimeError):
            why = "it cannot be read to its end as an archive"
            raise limits.corrupt(archive.name, why) from None
        finally:
            archive.discard()
        top = _top_folder(found)
        found = {path.removeprefix(top): digest for path, digest in found.items()}
        self._links = {path.removeprefix(top): target for path, target in links.items()}
        digests = {path: digest or known.get(path, "") for path, digest in found.items()}
        if archive.store:
            for data in self._held.values():
                archive.store.keep(data)
            archive.store.save("tables", archive.key, digests)
            archive.store.save("tables", f"{archive.key} links", self._links)
        return digests

    def _hold(self, folder: str) -> tuple[dict[str, str], dict[str, str]]:
        """Return the digests of the files, and the targets of the links."""
        name = self._archive.name
        digests, links = {}, {}
        sources_size = 0
        for entry in _within_limits(_entries(self._archive), name):
            path = entry.name.removeprefix("./")
            if entry.link is not None:
                links[path] = entry.link
            if not entry.read or not layout.is_plain(path):
                continue
            digests[path] = ""
            # The path may still begin with the NAME-VERSION/ that holds everything.
            is_in_folder = path.startswith(folder) or path.partition("/")[2].startswith(folder)
            if path.endswith(_KEPT) or (folder and is_in_folder and entry.size <= limits.FILE):
                sources_size += entry.size
                limits.check(f"{path} in {name}", entry.size, limits.FILE)
                limits.check(f"the Python code in {name}", sources_size, limits.SOURCES)
                data = entry.read()
                digests[path] = store.digest(data)
                self._held[digests[path]] = data
        return digests, links


def _within_limits(entries: Iterator[ArchiveEntry], archive_name: str) -> Iterator[ArchiveEntry]:
    unpacked_size = names_size = 0
    for count, entry in enumerate(entries, 1):
        unpacked_size += entry.size
        names_size += len(entry.name)
        limits.check(f"the table of contents of {archive_name}", names_size, limits.FILE)
        limits.check(archive_name, count, limits.ENTRIES, "files")
        limits.check(f"{archive_name}, unpacked,", unpacked_size, limits.ARCHIVE)
        yield entry


def _top_folder(paths: Collection[str]) -> str:
    """The NAME-VERSION/ that holds everything, unless it is a package itself."""
    tops = {path.partition("/")[0] + "/" for path in paths}
    if len(tops) != 1:
        return ""
    [top] = tops
    return "" if f"{top}__init__.py" in paths else top


def _entries(archive: Archive) -> Iterator[ArchiveEntry]:
    if not archive.name.endswith(".zip"):
        yield from tars.entries(archive.whole(), archive.name)
        return
    copy = LocalArchive(archive.whole())
    copy.name = archive.name
    for path, member in zips.members(copy).items():
        yield ArchiveEntry(path, member.size, functools.partial(_unzip, copy, path, member))


def _unzip(archive: Archive, path: str, member: zips.ZipMember) -> bytes:
    data = zips.read(archive, path, member)
    if zlib.crc32(data) != member.crc:
        raise limits.corrupt(archive.name, f"{path} does not match its checksum")
    return data


class SdistTree(layout.ReleaseTree):
    def __init__(
        self, package: str, label: str, version: Version | None, contents: _SdistContents, root: str
    ) -> None:
        super().__init__(package, layout.below(root, contents.digests), label, version)
        self._contents = contents
        self.root = root

    def digest(self, path: str) -> str | None:
        return self._contents.digests.get(self.root + path) or None

    def read(self, path: str) -> bytes:
        data = self._contents.read(self.root + path, f"{self.root}{self.package}/")
        if data is None:
            raise self.missing(path)
        return data

    def project_file(self, path: str) -> bytes | None:
        return self._contents.read(path)

    def links(self) -> dict[str, str]:
        return self.in_package(self._contents.links())


def trees(
    archive: Archive, label: str, packages: Collection[str], version: Version | None = None
) -> list[Tree]:
    contents = _SdistContents(archive)
    name, version_in_name = name_and_version(archive.name)
    stated = re.search(rb"(?m)^Version: *(\S+)", contents.read("PKG-INFO") or b"")
    version = version or versions.parse(stated[1] if stated else version_in_name)
    places = layout.packages_in(contents.digests)
    chosen = layout.choose(places, packages, name, label)
    return [
        SdistTree(package, label, version, contents, places[package].root) for package in chosen
    ]
