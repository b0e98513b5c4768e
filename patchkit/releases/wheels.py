"""Trees that read a wheel lazily, and believe a file only if RECORD does."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from packaging.version import Version

from patchkit.errors import InputError
from patchkit.releases import layout, limits, store, zips
from patchkit.releases.archives import Archive
from patchkit.releases.zips import ZipMember
from patchkit.surface import versions
from patchkit.surface.tree import Tree


class WheelTree(layout.ReleaseTree):
    def __init__(
        self,
        package: str,
        label: str,
        version: Version | None,
        archive: Archive,
        members: dict[str, ZipMember],
    ) -> None:
        super().__init__(package, members, label, version)
        self._archive = archive
        self._members = members
        self._are_kept: set[str] = set()  # the paths that were seen to be in the store

    def digest(self, path: str) -> str | None:
        if path not in self._members:
            return None
        algorithm, _, value = self._members[path].recorded.partition("=")
        return value if algorithm == "sha256" else None

    def read(self, path: str) -> bytes:
        if path not in self._members:
            raise self.missing(path)
        data = self._cached(path)
        if data is None:
            with _discarding(self._archive):
                data = self._accept(path, zips.read(self._archive, path, self._members[path]))
        return data

    def prefetch(self, paths: Iterable[str]) -> None:
        missing = {
            path: self._members[path]
            for path in set(paths) - self._are_kept
            if path in self._members and self._cached(path) is None
        }
        size = sum(member.size for member in missing.values())
        limits.check(self._archive.name, size, limits.SOURCES)
        if self._archive.store:
            with _discarding(self._archive):
                zips.read_many(self._archive, missing, self._accept)

    def make_shareable(self) -> bool:
        self.prefetch(self.files())
        return self._archive.store is not None

    def _cached(self, path: str) -> bytes | None:
        kept = self._archive.store
        if not kept:
            return None
        # RECORD may use a stronger hash than the one that files are kept under.
        key = self.digest(path) or kept.load("aliases", self._members[path].recorded)
        content = kept.content(key) if key else None
        if content is not None:
            self._are_kept.add(path)
        return content

    def _accept(self, path: str, data: bytes) -> bytes:
        """Check a file's content against RECORD, and keep it."""
        recorded = self._members[path].recorded
        algorithm, _, expected = recorded.partition("=")
        if algorithm not in store.STRONG:
            raise limits.corrupt(self._archive.name, f"its RECORD has no usable hash for {path}")
        if store.digest(data, algorithm) != expected:
            raise limits.corrupt(self._archive.name, f"{path} does not match its RECORD")
        if self._archive.store:
            key = self._archive.store.keep(data)
            if algorithm != "sha256":
                self._archive.store.save("aliases", recorded, key)
        return data


@contextmanager
def _discarding(archive: Archive) -> Iterator[None]:
    """Drop a downloaded copy that proves bad, so that it is not met again."""
    try:
        yield
    except InputError:
        archive.discard()
        raise


def trees(
    archive: Archive, label: str, packages: Collection[str], version: Version | None = None
) -> list[Tree]:
    table = archive.store.load("tables", archive.key) if archive.store else None
    if table is None:
        with _discarding(archive):
            table = _table(archive)
        if archive.store:
            archive.store.save("tables", archive.key, table)
    members = {path: ZipMember(*row) for path, row in table["members"].items()}
    name, _, stated = table["release"].rpartition("-")
    version = version or versions.parse(stated)
    places = layout.packages_in(members, ("",))
    if layout.EVERY_PACKAGE in packages:
        packages = list(places)  # a wheel holds nothing that it does not ship
    chosen = layout.choose(places, packages, name, label)
    return [WheelTree(package, label, version, archive, members) for package in chosen]


def _table(archive: Archive) -> dict[str, Any]:
    """What the store keeps of a wheel: its NAME-VERSION, and its members as they are installed."""
    members = zips.members(archive)
    records = [path for path in members if re.fullmatch(r"[^/]+\.dist-info/RECORD", path)]
    if len(records) != 1:
        raise limits.corrupt(archive.name, f"it has {len(records)} RECORD files, not one")
    [record] = records
    hashes = _recorded_hashes(archive, zips.read(archive, record, members[record]))
    rows = {}
    for path, member in members.items():
        if layout.is_plain(path):
            recorded = hashes.get(path, "")  # it makes the CRC needless
            row = member.start, member.end, member.method, member.size, recorded
            rows[installed_path(path)] = row
    return {"release": record.removesuffix(".dist-info/RECORD"), "members": rows}


def installed_path(path: str) -> str:
    """Return where a wheel's file lies once it is installed."""
    return re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", path)


def _recorded_hashes(archive: Archive, record: bytes) -> dict[str, str]:
    # Parsed, a row or a field takes many times its bytes, so they are counted first.
    row_count = max(record.count(b"\n"), record.count(b"\r"), record.count(b",") // 3)
    limits.check(f"the RECORD of {archive.name}", row_count, limits.ENTRIES, "files")
    try:
        rows = csv.reader(io.TextIOWrapper(io.BytesIO(record), "utf-8", newline=""))
        return {row[0]: store.recorded(row[1]) for row in rows if len(row) > 1}
    except (UnicodeError, csv.Error):
        raise limits.corrupt(archive.name, "its RECORD cannot be parsed") from None
