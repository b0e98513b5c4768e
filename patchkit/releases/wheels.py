"""Trees that read a wheel lazily, and believe a file only if RECORD does."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from packaging.version import Version

from patchkit.errors import InputError
from patchkit.releases import layout, limits, store, zips
from patchkit.releases.archives import Archive
from patchkit.releases.zips import Member
from patchkit.surface import versions
from patchkit.surface.tree import Tree

_GAP = 128 << 10  # fetching this much that is not needed costs less than another request
_REQUEST = 4 * limits.MIB


class WheelTree(layout.ReleaseTree):
    def __init__(
        self, package: str, label: str, version: Version | None, archive: Archive, members: dict[str, Member]
    ) -> None:
        super().__init__(package, members, label, version)
        self._archive, self._members = archive, members

    def digest(self, path: str) -> str | None:
        algorithm, _, value = self._members[path].recorded.partition("=") if path in self._members else ("", "", "")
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
        missing = [path for path in set(paths) if path in self._members and self._cached(path) is None]
        limits.check(self._archive.name, sum(self._members[path].size for path in missing), limits.SOURCES)
        if not self._archive.store:
            return
        runs: list[list[str]] = []
        for path in sorted(missing, key=self._members.__getitem__):
            member = self._members[path]
            zips.check(self._archive, path, member)
            near = runs and member.start - self._members[runs[-1][-1]].end <= _GAP
            if near and member.end - self._members[runs[-1][0]].start <= _REQUEST:
                runs[-1].append(path)
            else:
                runs.append([path])
        with _discarding(self._archive), ThreadPoolExecutor(8) as pool:
            list(pool.map(self._fetch, runs))

    def _fetch(self, run: list[str]) -> None:
        start = self._members[run[0]].start
        raw = self._archive.span(start, self._members[run[-1]].end, run[0])
        for path in run:
            member = self._members[path]
            self._accept(path, zips.unpack(self._archive, path, member, raw[member.start - start : member.end - start]))

    def _cached(self, path: str) -> bytes | None:
        kept = self._archive.store
        if not kept:
            return None
        # RECORD may use a stronger hash than the one that files are kept under.
        key = self.digest(path) or kept.load("aliases", self._members[path].recorded)
        return kept.content(key) if key else None

    def _accept(self, path: str, data: bytes) -> bytes:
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
    """A downloaded copy that proves bad must not be met again."""
    try:
        yield
    except InputError:
        archive.discard()
        raise


def trees(archive: Archive, label: str, packages: Collection[str], version: Version | None = None) -> list[Tree]:
    table = archive.store.load("tables", archive.key) if archive.store else None
    if table is None:
        with _discarding(archive):
            table = _table(archive)
        if archive.store:
            archive.store.save("tables", archive.key, table)
    members = {path: Member(*row) for path, row in table["members"].items()}
    name, _, stated = table["release"].rpartition("-")
    version = version or versions.parse(stated)
    chosen = layout.choose(layout.packages_in(members, ("",)), packages, name, label)
    return [WheelTree(package, label, version, archive, members) for package in chosen]


def _table(archive: Archive) -> dict[str, Any]:
    found = zips.members(archive)
    records = [path for path in found if re.fullmatch(r"[^/]+\.dist-info/RECORD", path)]
    if len(records) != 1:
        raise limits.corrupt(archive.name, f"it has {len(records)} RECORD files, not one")
    record = zips.read(archive, records[0], found[records[0]])
    # Parsed, a row or a field takes many times its bytes.
    counts = record.count(b"\n"), record.count(b"\r"), record.count(b",") // 3
    limits.check(f"the RECORD of {archive.name}", max(counts), limits.ENTRIES, "files")
    try:
        rows = csv.reader(io.TextIOWrapper(io.BytesIO(record), "utf-8", newline=""))
        hashes = {row[0]: store.recorded(row[1]) for row in rows if len(row) > 1}
    except (UnicodeError, csv.Error):
        raise limits.corrupt(archive.name, "its RECORD cannot be parsed") from None
    members = {
        re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", path): member._replace(recorded=hashes.get(path, ""))[
            :5
        ]  # RECORD makes the CRC needless
        for path, member in found.items()
        if layout.is_plain(path)
    }
    return {"release": records[0].removesuffix(".dist-info/RECORD"), "members": members}
