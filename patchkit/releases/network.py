"""HTTP, with retries. Messages name only a host: any other part of a URL, or a library's message, may hold a secret."""

from __future__ import annotations

import os
import posixpath
import ssl
import time
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.auth import HTTPBasicAuth
from requests.utils import get_netrc_auth

from patchkit.errors import InputError
from patchkit.releases import limits, traffic
from patchkit.releases.index_settings import Location, Settings, locate

T = TypeVar("T")
_PASSING = (408, 429, 500, 502, 503, 504, 520, 527)
_FAILURES = (
    (requests.exceptions.SSLError, "its TLS certificate was not accepted (see pip's `cert`)"),
    (requests.exceptions.ProxyError, "the proxy failed"),
    ((requests.exceptions.Timeout, urllib3.exceptions.ReadTimeoutError), "it timed out"),
    ((requests.exceptions.ChunkedEncodingError, urllib3.exceptions.ProtocolError), "the download was interrupted"),
    (requests.exceptions.ConnectionError, "the connection failed"),
)
# Where distributions keep the system's authorities. A Python that was built elsewhere, as conda's is, looks at none.
_SYSTEM_BUNDLES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)


class Refused(InputError):
    status = 0


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Client follows redirects itself, to choose credentials and certificates anew for each host."""


def host(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def _origin(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def _may_learn(url: str, index: str) -> bool:
    """Whether a URL may be given an index's credentials: on the same server, or on its step up to TLS."""
    (scheme, name, port), theirs = _origin(url), _origin(index)
    return (scheme, name, port) == theirs or ((scheme, port) == ("https", 443) and theirs == ("http", name, 80))


def _shared_folders(url: str, index: str) -> int:
    return len(PurePosixPath(posixpath.commonpath([urlsplit(each).path or "/" for each in (url, index)])).parts)


def chunks(response: requests.Response, what: str, limit: int, *, verbatim: bool = False) -> Iterator[bytes]:
    """An archive is taken `verbatim`: some servers label a .tar.gz as gzip-encoded, though they send it as it is."""
    declared = response.headers.get("Content-Length", "")
    is_decoded = "Content-Encoding" in response.headers and not verbatim
    expected = int(declared) if declared.isdecimal() and not is_decoded else 0
    limits.check(what, expected, limit)
    size = 0
    for chunk in response.raw.stream(1 << 18, decode_content=False) if verbatim else response.iter_content(1 << 18):
        size += len(chunk)
        traffic.count(len(chunk))
        limits.check(what, size, limit)
        yield chunk
    if size < expected:  # urllib3 1 lets this pass
        raise requests.exceptions.ChunkedEncodingError


class Client:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._session = _Session()
        self._session.trust_env = settings.proxy_variables
        self._authorities = _authorities(settings.cert)
        self._vouching: dict[str, bool | str] = {}  # host -> the one of those that it was last accepted by
        for file in filter(None, (settings.cert, settings.client_cert)):
            if not os.path.exists(file):
                raise InputError(f"the certificate {file} does not exist", "correct pip's `cert` or `client-cert`")

    def get(self, url: str, what: str, headers: dict[str, str], take: Callable[[requests.Response], T]) -> T:
        """`take` reads the response. It is called again if the transfer breaks off."""
        why, pause = "", 0.0
        for attempt in range(self.settings.retries + 1):
            time.sleep(pause)
            pause = min(0.25 * 2**attempt, 8)
            try:
                with self._follow(url, headers) as response:
                    if response.status_code in (200, 206):
                        return take(response)
                    why = f"it answered HTTP {response.status_code}"
                    if response.status_code not in _PASSING:
                        refusal = Refused(
                            f"cannot get {what} from {host(url)}: {why}",
                            "check the index's URL, and its credentials in the URL or in ~/.netrc",
                        )
                        refusal.status = response.status_code
                        raise refusal
                    asked = response.headers.get("Retry-After", "")
                    pause = min(int(asked), 60) if asked.isdecimal() else pause
            except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
                why = next((text for kind, text in _FAILURES if isinstance(error, kind)), type(error).__name__)
                if isinstance(error, (requests.exceptions.SSLError, ValueError)):
                    break
        remedy = "check the network and pip's index settings, then try again; --offline uses what is cached"
        raise InputError(f"cannot get {what} from {host(url)}: {why}", remedy)

    def _follow(self, url: str, headers: dict[str, str]) -> requests.Response:
        proxy = self.settings.proxy
        for _ in range(20):
            place = locate(url)
            response = self._send(
                place.url,
                headers=headers,
                auth=self._credentials(place),
                stream=True,
                allow_redirects=False,
                timeout=self.settings.timeout,
                cert=self.settings.client_cert or None,
                proxies={"http": proxy, "https": proxy} if proxy else None,
            )
            if not response.is_redirect:
                return response
            response.close()
            url = urljoin(place.url, response.headers["Location"])
        raise requests.TooManyRedirects

    def _credentials(self, place: Location) -> HTTPBasicAuth | None:
        known = [each for each in self.settings.locations if each.credentials and each.path is None]
        known = [each for each in known if _may_learn(place.url, each.url)]
        # One server may hold several indexes, each with its files beside it and a password of its own.
        known.sort(key=lambda each: -_shared_folders(place.url, each.url))
        found = place.credentials or (known[0].credentials if known else None)
        stored = None if found and found[1] else get_netrc_auth(place.url)
        if stored and (not found or found[0] == stored[0]):
            found = stored
        return HTTPBasicAuth(found[0].encode(), found[1].encode()) if found else None

    def _send(self, url: str, **options: Any) -> requests.Response:
        _, name, port = _origin(url)
        if {"*", name, f"[{name}]", f"{name}:{port}", f"[{name}]:{port}"} & set(self.settings.trusted_hosts):
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
            return self._session.get(url, verify=False, **options)
        *others, last = [self._vouching[host(url)]] if host(url) in self._vouching else self._authorities
        for authority in others:
            try:
                response = self._session.get(url, verify=authority, **options)
            except requests.exceptions.SSLError:
                continue
            self._vouching[host(url)] = authority
            return response
        return self._session.get(url, verify=last, **options)


def _authorities(cert: str) -> list[bool | str]:
    """The bundle that was asked for, or else, as in pip, certifi's (True) and the system's. Each is tried in turn."""
    if cert:
        return [cert]
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        if bundle := os.environ.get(name):
            if not os.path.exists(bundle):
                raise InputError(f"the certificate {bundle} does not exist", f"correct {name}, or unset it")
            return [bundle]
    given = [os.environ.get("SSL_CERT_FILE", ""), *os.environ.get("SSL_CERT_DIR", "").split(":")]
    if os.path.isfile(given[0]):
        return [*filter(os.path.exists, given)]
    openssl = ssl.get_default_verify_paths()
    system = *given, openssl.cafile, openssl.capath, next(filter(os.path.isfile, _SYSTEM_BUNDLES), None)
    return [True, *dict.fromkeys(os.path.realpath(each) for each in system if each and os.path.exists(each))]
