"""A project's files on the configured indexes.

Cached pages hold no URL, since one may be signed or carry a token.
"""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.errors import InputError, printable
from patchkit.hook import warn
from patchkit.releases import limits, pages, sdists
from patchkit.releases.index_settings import GO_ONLINE, IndexLocation, IndexSettings, local_path
from patchkit.releases.pages import ListedFile
from patchkit.releases.store import ReleaseStore
from patchkit.surface import versions

if TYPE_CHECKING:
    import requests

    from patchkit.releases.network import Client

_DEFAULT_INDEX = "https://pypi.org/simple/"  # pip's
_DROPPED = " dropped"  # ends the key of the cached page that holds `IndexProject.dropped`


@dataclass(frozen=True)
class Link:
    """A wheel or an sdist of the project, at one location."""

    filename: str
    version: Version
    checksum: str  # as in ListedFile
    yanked: str | None  # the reason, which may be empty
    location: IndexLocation
    url: str = field(default="", repr=False)  # empty if it comes from the cache

    @property
    def key(self) -> str:
        return f"{self.filename} {self.checksum or self.location.url}"

    @property
    def may_be_replaced(self) -> bool:
        """Some nightly indexes put every build under one name, with no hash to tell them apart."""
        return self.version.is_devrelease and not self.version.local and not self.checksum


def offline_miss(what: str) -> InputError:
    return InputError(f"{what} is not in the cache, and patchkit is offline", GO_ONLINE)


class IndexProject:
    """One project, as the indexes and the cache list it. Each page is fetched at most once."""

    def __init__(self, name: str, settings: IndexSettings, store: ReleaseStore) -> None:
        self.name = canonicalize_name(name)
        self.settings = settings
        self.store = store
        self._fresh: dict[IndexLocation, list[ListedFile]] = {}
        self._failures: dict[IndexLocation, InputError] = {}
        self._forbidden: set[IndexLocation] = set()

    @functools.cached_property
    def client(self) -> Client:
        from patchkit.releases.network import Client

        return Client(self.settings)

    def links(self, *, cached: bool, suffice: Callable[[list[Link]], object] = bool) -> list[Link]:
        """The project's files, from the cache alone if `cached`.

        `suffice` says whether an index has a wanted release, for uv's `unsafe-first-match`.
        """
        all_links: list[Link] = []
        for location in self.settings.locations:
            if not cached or location.live or location.path is not None:
                links = self._links(self._rows(location), location)
            else:
                links = self._stored(location)
            all_links += links
            if links and location.exclusive and self._ends_search(links, suffice):
                break
        self._report_failures(all_links)
        return all_links

    def _ends_search(self, links: list[Link], suffice: Callable[[list[Link]], object]) -> bool:
        if self.settings.strategy == "unsafe-first-match":
            return bool(suffice(links))
        return self.settings.strategy == "first-index"

    def _report_failures(self, links: list[Link]) -> None:
        """An optional location's failure is an error only if no other has the project."""
        for location, failure in self._failures.items():
            if not links:
                raise failure
            if location not in self._forbidden or all(link.location.flat for link in links):
                warn(printable(f"{failure.cause}; going on without it"))

    def dropped(self) -> list[Link]:
        """Files that were read before and are listed no more, as old nightly builds are."""
        locations = self.settings.locations
        return [link for location in locations for link in self._stored(location, _DROPPED)]

    def was_read(self, link: Link) -> bool:
        return self.store.load("tables", link.key) is not None

    def url(self, link: Link) -> str:
        """Where to fetch a link from, even one that came from the cache."""
        for row in self._rows(link.location):
            if (row.filename, row.checksum) == (link.filename, link.checksum):
                return row.url
        remedy = "run this again; if the index has dropped the file, use another release"
        changed = InputError(f"the index no longer has the same {link.filename}", remedy)
        raise self._failures.get(link.location, changed)

    def _key(self, location: IndexLocation) -> str:
        return f"{self.name} {location.url.rstrip('/')}"

    def _links(self, rows: Iterable[ListedFile], location: IndexLocation) -> list[Link]:
        return [
            Link(filename, version, checksum, yanked, location, url)
            for filename, checksum, yanked, url in rows
            if (version := self._version(filename))
        ]

    def _stored(self, location: IndexLocation, suffix: str = "") -> list[Link]:
        return self._links(self.store.load("pages", self._key(location) + suffix) or (), location)

    def _save(self, location: IndexLocation, links: list[Link], suffix: str = "") -> None:
        rows = [(link.filename, link.checksum, link.yanked, "") for link in links]
        self.store.save("pages", self._key(location) + suffix, rows)

    def _remember(self, location: IndexLocation, links: list[Link]) -> None:
        """Cache a fresh page, and note which of the files that were read it has dropped."""
        listed = {link.filename for link in links}
        unlisted = [link for link in self._stored(location) if link.filename not in listed]
        if gone := [link for link in unlisted if self.was_read(link)]:
            earlier = [link for link in self._stored(location, _DROPPED) if self.was_read(link)]
            self._save(location, [*gone, *earlier], _DROPPED)
        self._save(location, links)

    def _version(self, filename: str) -> Version | None:
        """None for a file that is no wheel or sdist of this project."""
        if filename.endswith(".whl") and filename.count("-") in (4, 5):
            name, version = filename.split("-")[:2]
        else:
            name, version = sdists.name_and_version(filename)
        return versions.parse(version) if canonicalize_name(name) == self.name else None

    def _rows(self, location: IndexLocation) -> list[ListedFile]:
        if location not in self._fresh:
            if location.path is not None:
                self._fresh[location] = self._local(Path(location.path).absolute(), location.flat)
            else:
                self._fresh[location] = self._remote(location)
                if self._fresh[location]:
                    self._remember(location, self._links(self._fresh[location], location))
        return self._fresh[location]

    def _local(self, path: Path, flat: bool) -> list[ListedFile]:
        if not flat:
            path = path / self.name
            if os.path.isfile(path / "index.html"):
                path = path / "index.html"
        try:
            if path.is_file() and path.suffix in (".html", ".htm"):
                return pages.parse(path.read_bytes(), "text/html", path.as_uri(), str(path))
            if not path.exists():
                return []
            files = sorted(path.iterdir()) if path.is_dir() else [path]
        except OSError as error:
            cause = f"cannot read {path}: {error.strerror}"
            raise InputError(cause, "check pip's index settings") from None
        return [ListedFile(file.name, "", None, file.as_uri()) for file in files]

    def _remote(self, location: IndexLocation) -> list[ListedFile]:
        from patchkit.releases import network

        url = location.url or _DEFAULT_INDEX
        if not location.flat:
            url = f"{url.rstrip('/')}/{self.name}/"
        elif pages.of_link(url).filename.endswith((".whl", *sdists.SUFFIXES)):
            return [pages.of_link(url)]
        try:
            return self._fetch_page(url)
        except InputError as failure:
            status = failure.status if isinstance(failure, network.Refused) else None
            if status == HTTPStatus.NOT_FOUND:
                return []
            if status == HTTPStatus.FORBIDDEN and _may_forbid_what_it_lacks(location):
                self._forbidden.add(location)
            elif not location.optional:
                raise
            self._failures[location] = failure
            return []

    def _fetch_page(self, url: str) -> list[ListedFile]:
        from patchkit.releases import network

        what = f"the list of {self.name}'s releases"

        def take(response: requests.Response) -> list[ListedFile]:
            body = b"".join(network.chunks(response, what, limits.FILE))
            content_type = response.headers.get("Content-Type", "")
            label = f"the page for {self.name} at {network.host(url)}"
            rows = pages.parse(body, content_type, response.url, label)
            # A remote page has no say over local files.
            return [row for row in rows if local_path(row.url) is None]

        headers = {"Accept": pages.ACCEPT, "Cache-Control": "max-age=0"}
        return self.client.get(url, what, headers, take)


def _may_forbid_what_it_lacks(location: IndexLocation) -> bool:
    """Indexes on object stores, as torch's is, answer 403 for a project that they lack.

    Like uv, believe that of no other index that comes first: a refused password must not let a
    later index stand in for that one.
    """
    return not location.exclusive or f".{urlsplit(location.url).hostname}".endswith(".pytorch.org")
