"""A project's files on the configured indexes. Cached pages hold no URL, since one may be signed or carry a token."""

from __future__ import annotations

import functools
import os
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.errors import InputError
from patchkit.releases import limits, sdists
from patchkit.releases.index_settings import Location, Settings, local_path
from patchkit.releases.store import Store
from patchkit.surface import versions

if TYPE_CHECKING:
    import requests

    from patchkit.releases.network import Client


@dataclass(frozen=True)
class Link:
    filename: str
    version: Version
    sha256: str
    yanked: str | None  # the reason, which may be empty
    location: Location
    url: str = field(default="", repr=False)  # empty if it comes from the cache

    @property
    def key(self) -> str:
        return f"{self.filename} {self.sha256 or self.location.url}"


Row = tuple[str, str, str | None, str]  # filename, sha256, yanked, URL


def offline_miss(what: str) -> InputError:
    remedy = "run this once with the network: without --offline, PATCHKIT_OFFLINE, PIP_NO_INDEX and UV_OFFLINE"
    return InputError(f"{what} is not in the cache, and patchkit is offline", remedy)


class Project:
    def __init__(self, name: str, settings: Settings, store: Store) -> None:
        self.name, self.settings, self.store = canonicalize_name(name), settings, store
        self._fresh: dict[Location, list[Row]] = {}
        self._refusal: InputError | None = None

    @functools.cached_property
    def client(self) -> Client:
        from patchkit.releases.network import Client

        return Client(self.settings)

    def links(self, *, cached: bool) -> list[Link]:
        found: list[Link] = []
        for location in self.settings.locations:
            rows = self.store.load("pages", self._key(location)) if cached and location.path is None else None
            if not cached or location.path is not None:
                rows = self._rows(location)
            links = [
                Link(filename, version, sha256, yanked, location, url)
                for filename, sha256, yanked, url in rows or ()
                if (version := self._version(filename))
            ]
            found += links
            if links and location.exclusive:
                break
        if self._refusal and not any(not link.location.flat for link in found):
            raise self._refusal
        return found

    def url(self, link: Link) -> str:
        for filename, sha256, _, url in self._rows(link.location):
            if (filename, sha256) == (link.filename, link.sha256):
                return url
        raise self._refusal or InputError(f"the index no longer has the same {link.filename}", "run this again")

    def _key(self, location: Location) -> str:
        return f"{self.name} {location.url.rstrip('/')}"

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
                    self.store.save("pages", self._key(location), [(*row[:3], "") for row in rows])
        return self._fresh[location]

    def _local(self, path: Path, flat: bool) -> list[Row]:
        if not flat:
            path = path / self.name
            path = path / "index.html" if os.path.isfile(path / "index.html") else path
        try:
            if path.is_file() and path.suffix in (".html", ".htm"):
                return self._parse(path.read_bytes(), "text/html", path.as_uri(), str(path))
            files = sorted(path.iterdir()) if path.is_dir() else [path] * path.exists()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}", "check pip's index settings") from None
        return [(file.name, "", None, file.as_uri()) for file in files]

    def _remote(self, location: Location) -> list[Row]:
        import pypi_simple

        from patchkit.releases import network

        url = location.url or pypi_simple.PYPI_SIMPLE_ENDPOINT
        url = url if location.flat else f"{url.rstrip('/')}/{self.name}/"
        what = f"the list of {self.name}'s releases"

        def take(response: requests.Response) -> list[Row]:
            body = b"".join(network.chunks(response, what, limits.FILE))
            rows = self._parse(body, response.headers.get("Content-Type", "text/html"), response.url, network.host(url))
            return [row for row in rows if local_path(row[3]) is None]  # a remote page has no say over local files

        try:
            return self.client.get(url, what, {"Accept": pypi_simple.ACCEPT_ANY, "Cache-Control": "max-age=0"}, take)
        except network.Refused as refusal:
            if refusal.status == 403:  # also how indexes on object stores say that they lack a project
                self._refusal = refusal
            elif refusal.status != 404:
                raise
            return []

    def _parse(self, body: bytes, content_type: str, url: str, where: str) -> list[Row]:
        import json

        from pypi_simple import ProjectPage, UnsupportedRepoVersionError

        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # a newer minor version of the API only adds fields
                if "json" in content_type:
                    page = ProjectPage.from_json_data(json.loads(body), url)
                else:
                    page = ProjectPage.from_html(self.name, body, url)
        except (ValueError, RecursionError, UnsupportedRepoVersionError):
            cause = f"the page for {self.name} at {where} is not in version 1 of the simple API"
            raise InputError(cause, "check the index's URL, which usually ends in /simple") from None
        return [
            (
                file.filename,
                file.digests.get("sha256", "").lower(),
                (file.yanked_reason or "") if file.is_yanked else None,
                file.url,
            )
            for file in page.packages
        ]
