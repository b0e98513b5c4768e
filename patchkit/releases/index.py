"""A project's files on the configured indexes. Cached pages hold no URL, since one may be signed or carry a token."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.errors import InputError, printable
from patchkit.hook import cache
from patchkit.releases import limits, pages, sdists
from patchkit.releases.index_settings import GO_ONLINE, Location, Settings, local_path
from patchkit.releases.pages import Row
from patchkit.releases.store import Store
from patchkit.surface import versions

if TYPE_CHECKING:
    import requests

    from patchkit.releases.network import Client

_DEFAULT_INDEX = "https://pypi.org/simple/"  # pip's
_DROPPED = " dropped"  # ends the key of the cached page that holds `Project.dropped`


@dataclass(frozen=True)
class Link:
    filename: str
    version: Version
    checksum: str  # as in Row
    yanked: str | None  # the reason, which may be empty
    location: Location
    url: str = field(default="", repr=False)  # empty if it comes from the cache

    @property
    def key(self) -> str:
        return f"{self.filename} {self.checksum or self.location.url}"

    @property
    def may_be_replaced(self) -> bool:
        """Some nightly indexes put each build under one name, and give no hash that would tell them apart."""
        return self.version.is_devrelease and not self.version.local and not self.checksum


def offline_miss(what: str) -> InputError:
    return InputError(f"{what} is not in the cache, and patchkit is offline", GO_ONLINE)


class Project:
    def __init__(self, name: str, settings: Settings, store: Store) -> None:
        self.name, self.settings, self.store = canonicalize_name(name), settings, store
        self._fresh: dict[Location, list[Row]] = {}
        self._failures: dict[Location, InputError] = {}
        self._forbidden: set[Location] = set()

    @functools.cached_property
    def client(self) -> Client:
        from patchkit.releases.network import Client

        return Client(self.settings)

    def links(self, *, cached: bool, suffice: Callable[[list[Link]], object] = bool) -> list[Link]:
        """`suffice` says whether an index has a release that is wanted, for uv's `unsafe-first-match`."""
        strategy = self.settings.strategy
        found: list[Link] = []
        for location in self.settings.locations:
            is_asked = not cached or location.live or location.path is not None
            links = self._links(self._rows(location), location) if is_asked else self._stored(location)
            found += links
            if links and location.exclusive and strategy != "unsafe-best-match":
                if strategy == "first-index" or suffice(links):
                    break
        for location, failure in self._failures.items():
            if not found:
                raise failure
            if location not in self._forbidden or all(link.location.flat for link in found):
                cache.warn(printable(f"{failure.cause}; going on without it"))
        return found

    def dropped(self) -> list[Link]:
        """Files that were read before and that an index lists no more. A nightly index keeps only its latest."""
        return [link for location in self.settings.locations for link in self._stored(location, _DROPPED)]

    def was_read(self, link: Link) -> bool:
        return self.store.load("tables", link.key) is not None

    def url(self, link: Link) -> str:
        for row in self._rows(link.location):
            if (row.filename, row.checksum) == (link.filename, link.checksum):
                return row.url
        remedy = "run this again; if the index has dropped the file, use another release"
        changed = InputError(f"the index no longer has the same {link.filename}", remedy)
        raise self._failures.get(link.location, changed)

    def _key(self, location: Location) -> str:
        return f"{self.name} {location.url.rstrip('/')}"

    def _links(self, rows: Iterable[Row], location: Location) -> list[Link]:
        return [
            Link(filename, version, checksum, yanked, location, url)
            for filename, checksum, yanked, url in rows
            if (version := self._version(filename))
        ]

    def _stored(self, location: Location, suffix: str = "") -> list[Link]:
        return self._links(self.store.load("pages", self._key(location) + suffix) or (), location)

    def _save(self, location: Location, links: list[Link], suffix: str = "") -> None:
        rows = [(link.filename, link.checksum, link.yanked, "") for link in links]
        self.store.save("pages", self._key(location) + suffix, rows)

    def _remember(self, location: Location, links: list[Link]) -> None:
        listed = {link.filename for link in links}
        gone = [link for link in self._stored(location) if link.filename not in listed and self.was_read(link)]
        if gone:
            earlier = [link for link in self._stored(location, _DROPPED) if self.was_read(link)]
            self._save(location, [*gone, *earlier], _DROPPED)
        self._save(location, links)

    def _version(self, filename: str) -> Version | None:
        if filename.endswith(".whl") and filename.count("-") in (4, 5):
            name, version = filename.split("-")[:2]
        else:
            name, version = sdists.name_and_version(filename)
        return versions.parse(version) if canonicalize_name(name) == self.name else None

    def _rows(self, location: Location) -> list[Row]:
        if location not in self._fresh:
            if location.path is not None:
                self._fresh[location] = self._local(Path(location.path).absolute(), location.flat)
            else:
                self._fresh[location] = rows = self._remote(location)
                if rows:
                    self._remember(location, self._links(rows, location))
        return self._fresh[location]

    def _local(self, path: Path, flat: bool) -> list[Row]:
        if not flat:
            path = path / self.name
            path = path / "index.html" if os.path.isfile(path / "index.html") else path
        try:
            if path.is_file() and path.suffix in (".html", ".htm"):
                return pages.parse(path.read_bytes(), "text/html", path.as_uri(), str(path))
            files = sorted(path.iterdir()) if path.is_dir() else [path] * path.exists()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}", "check pip's index settings") from None
        return [Row(file.name, "", None, file.as_uri()) for file in files]

    def _remote(self, location: Location) -> list[Row]:
        from patchkit.releases import network

        url = location.url or _DEFAULT_INDEX
        if location.flat and (file := pages.of_link(url)).filename.endswith((".whl", *sdists.SUFFIXES)):
            return [file]
        url = url if location.flat else f"{url.rstrip('/')}/{self.name}/"
        what = f"the list of {self.name}'s releases"

        def take(response: requests.Response) -> list[Row]:
            body, kind = b"".join(network.chunks(response, what, limits.FILE)), response.headers.get("Content-Type", "")
            rows = pages.parse(body, kind, response.url, f"the page for {self.name} at {network.host(url)}")
            return [row for row in rows if local_path(row.url) is None]  # a remote page has no say over local files

        try:
            return self.client.get(url, what, {"Accept": pages.ACCEPT, "Cache-Control": "max-age=0"}, take)
        except InputError as failure:
            status = failure.status if isinstance(failure, network.Refused) else 0
            if status == 404:
                return []
            # Indexes on object stores, as torch's is, answer 403 for a project that they lack. Like uv, believe it of
            # no other index that comes first: a refused password must not let a later index stand in for that one.
            if status == 403 and (not location.exclusive or f".{urlsplit(url).hostname}".endswith(".pytorch.org")):
                self._forbidden.add(location)
            elif not location.optional:
                raise
            self._failures[location] = failure
            return []
