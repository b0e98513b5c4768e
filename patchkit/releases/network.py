"""HTTP, with retries.

Messages name only a host: any other part of a URL, or a library's message, may hold a secret.
"""

from __future__ import annotations

import os
import posixpath
import ssl
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.auth import HTTPBasicAuth
from requests.utils import get_netrc_auth

from patchkit.errors import InputError
from patchkit.releases import limits, traffic
from patchkit.releases.index_settings import IndexLocation, IndexSettings, locate

_Taken = TypeVar("_Taken")
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504, 520, 527)
_MOST_REDIRECTS = 20
_CHUNK_SIZE = 1 << 18
_FAILURES: dict[type[Exception], str] = {  # the first that fits
    requests.exceptions.SSLError: "its TLS certificate was not accepted (see pip's `cert`)",
    requests.exceptions.ProxyError: "the proxy failed",
    requests.exceptions.Timeout: "it timed out",
    urllib3.exceptions.ReadTimeoutError: "it timed out",
    requests.exceptions.ChunkedEncodingError: "the download was interrupted",
    urllib3.exceptions.ProtocolError: "the download was interrupted",
    requests.exceptions.ConnectionError: "the connection failed",
}
# Where Linux distributions keep their certificate authorities. A Python that was built elsewhere,
# as conda's is, looks at none of these.
_SYSTEM_BUNDLES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)


class Refused(InputError):
    """The server answered with an error that another attempt would not mend."""

    status = 0


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Client follows redirects itself, to choose credentials and certificates per host."""


def host(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def _origin(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def _may_learn(url: str, index: str) -> bool:
    """Whether a URL may get an index's credentials: on the same server, or its step up to TLS."""
    scheme, name, port = _origin(url)
    is_step_up = (scheme, port) == ("https", 443) and _origin(index) == ("http", name, 80)
    return _origin(url) == _origin(index) or is_step_up


def _shared_folders(url: str, index: str) -> int:
    common = posixpath.commonpath([urlsplit(url).path or "/", urlsplit(index).path or "/"])
    return len(PurePosixPath(common).parts)


def chunks(
    response: requests.Response, what: str, limit: int, *, verbatim: bool = False
) -> Iterator[bytes]:
    """A response's body, which may be at most `limit` bytes.

    An archive is taken `verbatim`: some servers label a .tar.gz as gzip-encoded, though they send
    it as it is.
    """
    declared = response.headers.get("Content-Length", "")
    is_decoded = "Content-Encoding" in response.headers and not verbatim
    expected = int(declared) if declared.isdecimal() and not is_decoded else 0
    limits.check(what, expected, limit)
    body: Iterator[bytes]
    if verbatim:
        body = response.raw.stream(_CHUNK_SIZE, decode_content=False)
    else:
        body = response.iter_content(_CHUNK_SIZE)
    size = 0
    for chunk in body:
        size += len(chunk)
        traffic.count(len(chunk))
        limits.check(what, size, limit)
        yield chunk
    if size < expected:  # urllib3 1 lets this pass
        raise requests.exceptions.ChunkedEncodingError


class Client:
    """Fetches URLs as pip would, with its credentials, certificates, proxy and retries."""

    def __init__(self, settings: IndexSettings) -> None:
        self.settings = settings
        self._session = _Session()
        self._session.trust_env = settings.proxy_variables
        self._authorities = _authorities(settings.cert)
        self._authority_of: dict[str, bool | str] = {}  # by host, the one that last accepted it
        for file in filter(None, (settings.cert, settings.client_cert)):
            if not os.path.exists(file):
                remedy = "correct pip's `cert` or `client-cert`"
                raise InputError(f"the certificate {file} does not exist", remedy)

    def get(
        self,
        url: str,
        what: str,
        headers: dict[str, str],
        take: Callable[[requests.Response], _Taken],
    ) -> _Taken:
        """What `take` makes of the response. It is called again if the transfer breaks off."""
        failed = f"cannot get {what} from {host(url)}"
        why, pause = "", 0.0
        for attempt in range(self.settings.retries + 1):
            time.sleep(pause)
            pause = min(0.25 * 2**attempt, 8)
            try:
                with self._follow(url, headers) as response:
                    if response.status_code in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
                        return take(response)
                    why = f"it answered HTTP {response.status_code}"
                    if response.status_code not in _WORTH_RETRYING:
                        raise _refusal(f"{failed}: {why}", response.status_code)
                    asked_pause = response.headers.get("Retry-After", "")
                    if asked_pause.isdecimal():
                        pause = min(int(asked_pause), 60)
            except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
                why = _describe(error)
                if isinstance(error, (requests.exceptions.SSLError, ValueError)):
                    break
        remedy = (
            "check the network and pip's index settings, then try again; "
            "--offline uses what is cached"
        )
        raise InputError(f"{failed}: {why}", remedy)

    def _follow(self, url: str, headers: dict[str, str]) -> requests.Response:
        proxy = self.settings.proxy
        for _ in range(_MOST_REDIRECTS):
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
            url = urljoin(place.url, response.headers["IndexLocation"])
        raise requests.TooManyRedirects

    def _credentials(self, place: IndexLocation) -> HTTPBasicAuth | None:
        """Those in the URL, else those of its index. ~/.netrc supplies what they leave open."""
        credentials = place.credentials or self._credentials_of_index(place.url)
        has_password = credentials and credentials[1]
        stored = None if has_password else get_netrc_auth(place.url)
        if stored and (not credentials or credentials[0] == stored[0]):
            credentials = stored
        if not credentials:
            return None
        user, password = credentials
        return HTTPBasicAuth(user.encode(), password.encode())

    def _credentials_of_index(self, url: str) -> tuple[str, str] | None:
        """One server may hold several indexes, so those of the nearest one count."""
        remote = [index for index in self.settings.locations if index.path is None]
        allowed = [index for index in remote if index.credentials and _may_learn(url, index.url)]
        nearest = max(allowed, key=lambda index: _shared_folders(url, index.url), default=None)
        return nearest.credentials if nearest else None

    def _send(self, url: str, **options: Any) -> requests.Response:
        """Make one request, trying each certificate authority in turn."""
        if self._is_trusted(url):
            urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
            return self._session.get(url, verify=False, **options)
        if host(url) in self._authority_of:
            return self._session.get(url, verify=self._authority_of[host(url)], **options)
        *others, last = self._authorities
        for authority in others:
            try:
                response = self._session.get(url, verify=authority, **options)
            except requests.exceptions.SSLError:
                continue
            self._authority_of[host(url)] = authority
            return response
        return self._session.get(url, verify=last, **options)

    def _is_trusted(self, url: str) -> bool:
        _, name, port = _origin(url)
        spellings = {"*", name, f"[{name}]", f"{name}:{port}", f"[{name}]:{port}"}
        return not spellings.isdisjoint(self.settings.trusted_hosts)


def _refusal(cause: str, status: int) -> Refused:
    refusal = Refused(cause, "check the index's URL, and its credentials in the URL or in ~/.netrc")
    refusal.status = status
    return refusal


def _describe(error: Exception) -> str:
    for kind, description in _FAILURES.items():
        if isinstance(error, kind):
            return description
    return type(error).__name__


def _authorities(cert: str) -> list[bool | str]:
    """The bundle that was asked for, or else, as in pip, certifi's (True) and the system's."""
    if cert:
        return [cert]
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        if bundle := os.environ.get(name):
            if not os.path.exists(bundle):
                remedy = f"correct {name}, or unset it"
                raise InputError(f"the certificate {bundle} does not exist", remedy)
            return [bundle]
    given_file = os.environ.get("SSL_CERT_FILE", "")
    given = [given_file, *os.environ.get("SSL_CERT_DIR", "").split(":")]
    if os.path.isfile(given_file):
        return [path for path in given if os.path.exists(path)]
    openssl = ssl.get_default_verify_paths()
    distributions_bundle = next(filter(os.path.isfile, _SYSTEM_BUNDLES), None)
    candidates = [*given, openssl.cafile, openssl.capath, distributions_bundle]
    existing = [os.path.realpath(path) for path in candidates if path and os.path.exists(path)]
    return [True, *dict.fromkeys(existing)]
