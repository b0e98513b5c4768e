"""A project page of the simple API. As pip does, it takes the few fields that it needs and judges no others."""

from __future__ import annotations

import json
import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from patchkit.errors import InputError

_ALGORITHMS = ("sha256", "sha512", "sha384", "blake2b", "sha224", "sha1", "md5")  # in order of preference


class Row(NamedTuple):
    filename: str
    checksum: str  # in hex, after `ALGORITHM=` unless that is sha256; or empty
    yanked: str | None  # the reason, which may be empty
    url: str


def of_link(url: str, yanked: str | None = None) -> Row:
    """The URL names the file. A link's text may not: web servers shorten it in their listings of a folder."""
    url, fragment = urldefrag(url)
    hashes = dict(each.partition("=")[::2] for each in fragment.split("&"))
    return Row(unquote(urlsplit(url).path.rpartition("/")[2]), _checksum(hashes), yanked, url)


def parse(body: bytes, content_type: str, url: str, what: str) -> list[Row]:
    from pypi_simple import UnsupportedRepoVersionError

    try:
        return _of_json(json.loads(body), url) if "json" in content_type.lower() else _of_html(body, url)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, UnsupportedRepoVersionError):
        remedy = "check the index's URL, which usually ends in /simple"
        raise InputError(f"{what} is not in version 1 of the simple API", remedy) from None


def _of_html(body: bytes, url: str) -> list[Row]:
    from pypi_simple import RepositoryPage

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a newer minor version of the API only adds fields
        links = RepositoryPage.from_html(body, url).links
    rows = [(of_link(link.url, link.get_str_attrib("data-yanked")), link.text) for link in links]
    return [row if "-" in row.filename and "." in row.filename else row._replace(filename=text) for row, text in rows]


def _of_json(page: Any, url: str) -> list[Row]:
    if str(page.get("meta", {}).get("api-version", "1")).partition(".")[0] != "1":
        raise ValueError
    rows = []
    for file in page["files"]:
        reason = file.get("yanked")
        row = of_link(urljoin(url, file["url"]), (reason if isinstance(reason, str) else "") if reason else None)
        checksum = _checksum(file.get("hashes") or {}) or row.checksum
        rows.append(row._replace(filename=str(file.get("filename") or row.filename), checksum=checksum))
    return rows


def _checksum(hashes: Mapping[str, str]) -> str:
    given = (f"{name}={hashes[name].lower()}" for name in _ALGORITHMS if hashes.get(name))
    return next(given, "").removeprefix("sha256=")
