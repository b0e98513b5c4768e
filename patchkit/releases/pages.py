"""Parsing a project page of the simple API, in HTML or JSON.

As pip does, this takes the few fields that it needs and judges no others.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from html.parser import HTMLParser
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from patchkit.errors import InputError

ACCEPT = (
    "application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html, text/html;q=0.01"
)
_ALGORITHMS = ("sha256", "sha512", "sha384", "blake2b", "sha224", "sha1", "md5")  # best first


class ListedFile(NamedTuple):
    filename: str
    checksum: str  # in hex, after `ALGORITHM=` unless that is sha256; or empty
    yanked: str | None  # the reason, which may be empty
    url: str


def of_link(url: str, yanked: str | None = None) -> ListedFile:
    """The file that a URL names. A link's text is no guide: web servers shorten it in listings."""
    url, fragment = urldefrag(url)
    pairs = (pair.partition("=") for pair in fragment.split("&"))
    hashes = {algorithm: value for algorithm, _, value in pairs}
    filename = unquote(urlsplit(url).path.rpartition("/")[2])
    return ListedFile(filename, _checksum(hashes), yanked, url)


def parse(body: bytes, content_type: str, url: str, what: str) -> list[ListedFile]:
    """The files that the page at `url` lists. An error calls the page `what`."""
    try:
        if "json" in content_type.lower():
            return _of_json(json.loads(body), url)
        return _of_html(_decoded(body, content_type), url)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, AssertionError):
        remedy = "check the index's URL, which usually ends in /simple"
        raise InputError(f"{what} is not in version 1 of the simple API", remedy) from None


def _decoded(body: bytes, content_type: str) -> str:
    charset = re.search(r"""(?i)charset=["']?([\w-]+)""", content_type)
    return body.decode(charset[1] if charset else "utf-8", "replace")


def _require_first_version(version: object) -> None:
    """A newer minor version of the API only adds fields."""
    if str(version).partition(".")[0] != "1":
        raise ValueError


class _Anchor(NamedTuple):
    href: str
    yanked: str | None
    text: list[str]


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.base = ""
        self.anchors: list[_Anchor] = []
        self._is_in_anchor = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag == "a" and "href" in attributes:
            href = attributes["href"].strip()
            self.anchors.append(_Anchor(href, attributes.get("data-yanked"), []))
            self._is_in_anchor = True
        elif tag == "base":
            self.base = self.base or attributes.get("href", "")
        elif tag == "meta" and attributes.get("name") == "pypi:repository-version":
            _require_first_version(attributes.get("content", "1"))

    def handle_endtag(self, tag: str) -> None:
        if tag == "a":
            self._is_in_anchor = False

    def handle_data(self, data: str) -> None:
        if self._is_in_anchor:
            self.anchors[-1].text.append(data)


def _of_html(text: str, url: str) -> list[ListedFile]:
    page = _Page()
    page.feed(text)
    page.close()
    base = urljoin(url, page.base)
    rows = []
    for anchor in page.anchors:
        row = of_link(urljoin(base, anchor.href), anchor.yanked)
        is_opaque = "-" not in row.filename or "." not in row.filename  # such as /download/17
        if is_opaque:
            row = row._replace(filename="".join(anchor.text).strip())
        rows.append(row)
    return rows


def _of_json(page: Any, url: str) -> list[ListedFile]:
    _require_first_version(page.get("meta", {}).get("api-version", "1"))
    rows = []
    for file in page["files"]:
        row = of_link(urljoin(url, file["url"]), _yank_reason(file.get("yanked")))
        checksum = _checksum(file.get("hashes") or {}) or row.checksum
        filename = str(file.get("filename") or row.filename)
        rows.append(row._replace(filename=filename, checksum=checksum))
    return rows


def _yank_reason(yanked: object) -> str | None:
    """In JSON, `yanked` is false, true, or the reason."""
    if not yanked:
        return None
    return yanked if isinstance(yanked, str) else ""


def _checksum(hashes: Mapping[str, str]) -> str:
    given = (f"{name}={hashes[name].lower()}" for name in _ALGORITHMS if hashes.get(name))
    return next(given, "").removeprefix("sha256=")
