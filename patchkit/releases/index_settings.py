"""Where releases are looked for, and how: pip's settings, and uv's index variables over them."""

from __future__ import annotations

import configparser
import enum
import os
import re
import sys
from dataclasses import dataclass, field, replace
from urllib.parse import unquote, urlsplit

from packaging.utils import canonicalize_name

from patchkit.errors import InputError

GO_ONLINE = (
    "run this once with the network: "
    "without --offline, PATCHKIT_OFFLINE, PIP_NO_INDEX and UV_OFFLINE"
)
_STRATEGIES = ("first-index", "unsafe-first-match", "unsafe-best-match")
_PIP_ALIASES = {"default-timeout": "timeout", "pypi-url": "index-url"}


class Prereleases(enum.Enum):
    """When a range or @latest takes pre-releases. The values are uv's names."""

    ALWAYS = "allow"
    NEVER = "disallow"
    IF_NAMED = "explicit"  # if the range names one
    IF_NECESSARY = "if-necessary"  # if no final release matches
    IF_NAMED_OR_NECESSARY = "if-necessary-or-explicit"  # pip's default


@dataclass(frozen=True)
class IndexLocation:
    """One place to look for releases: an index, or a page or folder of links."""

    url: str  # without its credentials; empty for the default index
    credentials: tuple[str, str] | None = field(default=None, repr=False)
    flat: bool = False  # a page or folder of links, not an index
    exclusive: bool = False  # as in uv: if it has the project, later indexes are not asked
    optional: bool = False  # as in pip: if it fails, the others are used
    live: bool = False  # asked although `no-index` leaves the indexes to the cache

    @property
    def path(self) -> str | None:
        """Where it is on this machine, if it is."""
        return local_path(self.url) if self.url else None


@dataclass(frozen=True)
class IndexSettings:
    locations: tuple[IndexLocation, ...]
    strategy: str  # one of uv's
    offline: bool
    cert: str
    client_cert: str
    proxy: str = field(repr=False)
    proxy_variables: bool
    trusted_hosts: tuple[str, ...]  # each HOST, HOST:PORT or *
    timeout: float
    retries: int


def local_path(url: str) -> str | None:
    """The file that a `file:` URL or a plain path names. None for any other URL."""
    if url.startswith("file:"):
        return unquote(urlsplit(url).path)
    return None if "://" in url else os.path.expanduser(url)


def locate(url: str) -> IndexLocation:
    """Check a URL, and take its credentials out of it."""
    credentials = None
    if "://" in url and not url.startswith("file:"):
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
        except ValueError:
            remedy = (
                "give an http, https or file URL in pip's or uv's settings, "
                "and percent-encode its password"
            )
            raise InputError("the URL of an index or a link is malformed", remedy) from None
        if parts.username is not None:
            credentials = unquote(parts.username), unquote(parts.password or "")
        url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return IndexLocation(url, credentials)


def _uv_index(text: str) -> IndexLocation:
    """`URL` or `NAME=URL`. The credentials under its name go before those in the URL."""
    named = re.fullmatch(r"([\w.-]+)=(.+)", text)
    if not named:
        return locate(text)
    prefix = "UV_INDEX_" + re.sub(r"\W", "_", named[1]).upper()
    given = _variable(f"{prefix}_USERNAME"), _variable(f"{prefix}_PASSWORD")
    return replace(locate(named[2]), credentials=given) if any(given) else locate(named[2])


def load(offline: bool) -> IndexSettings:
    """The settings in force. `offline` is the command's own flag."""
    pip = _pip_options()
    offline = offline or _is_on(_variable("PATCHKIT_OFFLINE")) or _is_on(_variable("UV_OFFLINE"))
    no_index = _is_on(pip.get("no-index", ""))
    locations = (*_link_pages(pip, live=no_index and not offline), *_indexes(pip))
    trusted_hosts = f"{pip.get('trusted-host', '')} {_variable('UV_INSECURE_HOST')}".lower().split()
    timeout = pip.get("timeout") or _variable("UV_HTTP_TIMEOUT") or "15"
    retries = pip.get("retries") or _variable("UV_HTTP_RETRIES") or "5"
    return IndexSettings(
        locations=locations,
        strategy=_strategy(),
        offline=offline or no_index,
        cert=os.path.expanduser(pip.get("cert", "")),
        client_cert=os.path.expanduser(pip.get("client-cert", "") or _variable("SSL_CLIENT_CERT")),
        proxy=pip.get("proxy", ""),
        proxy_variables=not _is_on(pip.get("no-proxy-env", "")),
        trusted_hosts=tuple(url.rpartition("://")[2].partition("/")[0] for url in trusted_hosts),
        timeout=_number("timeout", timeout, least=0.001),
        retries=int(_number("retries", retries, least=0)),
    )


def _link_pages(pip: dict[str, str], live: bool) -> list[IndexLocation]:
    """The pages and folders of `find-links`."""
    urls = pip.get("find-links", "").split()
    urls += [url.strip() for url in _variable("UV_FIND_LINKS").split(",") if url.strip()]
    return [replace(locate(url), flat=True, optional=True, live=live) for url in urls]


def _indexes(pip: dict[str, str]) -> list[IndexLocation]:
    """In the order in which they are asked: uv's extra ones, the main one, and pip's extra ones."""
    uv_extras = f"{_variable('UV_INDEX')} {_variable('UV_EXTRA_INDEX_URL')}".split()
    indexes = [replace(_uv_index(text), exclusive=True) for text in uv_extras]
    if uv_default := _variable("UV_DEFAULT_INDEX"):
        indexes.append(_uv_index(uv_default))
    else:
        indexes.append(locate(_variable("UV_INDEX_URL") or pip.get("index-url", "").strip()))
    pip_extras = pip.get("extra-index-url", "").split()
    return indexes + [replace(locate(url), optional=True) for url in pip_extras]


def _strategy() -> str:
    given = _variable("UV_INDEX_STRATEGY").replace("unsafe-any-match", "unsafe-first-match")
    if given and given not in _STRATEGIES:
        remedy = f"set it to one of {', '.join(_STRATEGIES)}"
        raise InputError("UV_INDEX_STRATEGY is not a strategy of uv's", remedy)
    return given or "first-index"


def prereleases(project: str) -> Prereleases:
    """What uv's settings, or else pip's, say of this project's pre-releases."""
    if mode := _variable("UV_PRERELEASE"):
        try:
            return Prereleases(mode)
        except ValueError:
            remedy = f"set it to one of {', '.join(choice.value for choice in Prereleases)}"
            raise InputError("UV_PRERELEASE is not a mode of uv's", remedy) from None
    pip = _pip_options()
    always = _projects(pip.get("all-releases", ""))
    never = _projects(pip.get("only-final", ""))
    for name in (project, ":all:"):
        if name in never:
            return Prereleases.NEVER
        if name in always:
            return Prereleases.ALWAYS
    if _is_on(pip.get("pre", "")):
        return Prereleases.ALWAYS
    return Prereleases.IF_NAMED_OR_NECESSARY


def _projects(text: str) -> set[str]:
    """A list of pip's, in which `:none:` cancels what stands before it."""
    return {
        canonicalize_name(name) for name in text.rpartition(":none:")[2].replace(",", " ").split()
    }


def _variable(name: str) -> str:
    return os.environ.get(name, "")


def _is_on(text: str) -> bool:
    return text.lower() in ("1", "true", "yes", "on", "y", "t")


def _number(name: str, text: str, least: float) -> float:
    if not re.fullmatch(r"\d{1,6}(\.\d*)?", text.strip()) or float(text) < least:
        cause = f"the index setting `{name}` is not a usable number"
        raise InputError(cause, "correct it in pip's or uv's settings")
    return float(text)


def _pip_files() -> list[str]:
    """pip's configuration files. Later ones override earlier ones."""
    chosen = _variable("PIP_CONFIG_FILE")
    if chosen == os.devnull:
        return []
    shared_folders = (_variable("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    shared = [f"{folder}/pip/pip.conf" for folder in shared_folders]
    user = ["~/.pip/pip.conf", f"{_variable('XDG_CONFIG_HOME') or '~/.config'}/pip/pip.conf"]
    if sys.platform == "darwin":
        shared.append("/Library/Application Support/pip/pip.conf")
        user.append("~/Library/Application Support/pip/pip.conf")
    if os.path.exists(chosen):
        user = []
    files = [*shared, "/etc/pip.conf", *user, f"{sys.prefix}/pip.conf", chosen]
    return [os.path.expanduser(file) for file in files if file]


def _pip_options() -> dict[str, str]:
    """pip's options, from its files and its variables.

    An empty value cancels what earlier files have in the same section, and has no other effect.
    """
    sections: dict[str, dict[str, str]] = {"global": {}, "download": {}, "install": {}}
    for parser in map(_parse_pip_file, _pip_files()):
        for name in filter(parser.has_section, sections):
            sections[name] |= {_option(key): value for key, value in parser.items(name)}
    variables = {
        _option(name.removeprefix("PIP_")): value
        for name, value in os.environ.items()
        if name.startswith("PIP_")
    }
    options: dict[str, str] = {}
    for layer in (*sections.values(), variables):
        options |= {_PIP_ALIASES.get(name, name): value for name, value in layer.items() if value}
    return options


def _parse_pip_file(file: str) -> configparser.RawConfigParser:
    parser = configparser.RawConfigParser()
    try:
        parser.read(file)
    except (configparser.Error, UnicodeError) as error:
        # The parser's own message quotes the line, which may hold a password.
        line = getattr(error, "lineno", 0) or 0
        cause = "pip's configuration cannot be parsed"
        raise InputError(cause, "correct the file", file, line) from None
    return parser


def _option(name: str) -> str:
    return name.lower().replace("_", "-").removeprefix("--")
