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

GO_ONLINE = "run this once with the network: without --offline, PATCHKIT_OFFLINE, PIP_NO_INDEX and UV_OFFLINE"
_STRATEGIES = ("first-index", "unsafe-first-match", "unsafe-best-match")


class Prereleases(enum.Enum):
    """When a range or @latest takes pre-releases. The values are uv's names."""

    ALWAYS = "allow"
    NEVER = "disallow"
    IF_NAMED = "explicit"  # if the range names one
    IF_NECESSARY = "if-necessary"  # if no final release matches
    IF_NAMED_OR_NECESSARY = "if-necessary-or-explicit"  # pip's default


@dataclass(frozen=True)
class Location:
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
class Settings:
    locations: tuple[Location, ...]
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
    if url.startswith("file:"):
        return unquote(urlsplit(url).path)
    return None if "://" in url else os.path.expanduser(url)


def locate(url: str) -> Location:
    credentials = None
    if "://" in url and not url.startswith("file:"):
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
        except ValueError:
            remedy = "give an http, https or file URL in pip's or uv's settings, and percent-encode its password"
            raise InputError("the URL of an index or a link is malformed", remedy) from None
        if parts.username is not None:
            credentials = unquote(parts.username), unquote(parts.password or "")
        url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return Location(url, credentials)


def _uv_index(text: str) -> Location:
    """`URL` or `NAME=URL`. The credentials under its name go before those in the URL."""
    named = re.fullmatch(r"([\w.-]+)=(.+)", text)
    if not named:
        return locate(text)
    prefix = "UV_INDEX_" + re.sub(r"\W", "_", named[1]).upper()
    given = _variable(f"{prefix}_USERNAME"), _variable(f"{prefix}_PASSWORD")
    return replace(locate(named[2]), credentials=given) if any(given) else locate(named[2])


def load(offline: bool) -> Settings:
    pip = _pip_options()
    offline = offline or _is_on(_variable("PATCHKIT_OFFLINE")) or _is_on(_variable("UV_OFFLINE"))
    no_index = _is_on(pip.get("no-index", ""))
    default = _variable("UV_DEFAULT_INDEX")
    links = [*pip.get("find-links", "").split(), *filter(None, map(str.strip, _variable("UV_FIND_LINKS").split(",")))]
    first = f"{_variable('UV_INDEX')} {_variable('UV_EXTRA_INDEX_URL')}".split()
    locations = (
        *(replace(locate(url), flat=True, optional=True, live=no_index and not offline) for url in links),
        *(replace(_uv_index(text), exclusive=True) for text in first),
        _uv_index(default) if default else locate(_variable("UV_INDEX_URL") or pip.get("index-url", "").strip()),
        *(replace(locate(url), optional=True) for url in pip.get("extra-index-url", "").split()),
    )
    strategy = _variable("UV_INDEX_STRATEGY").replace("unsafe-any-match", "unsafe-first-match") or _STRATEGIES[0]
    if strategy not in _STRATEGIES:
        raise InputError("UV_INDEX_STRATEGY is not a strategy of uv's", f"set it to one of {', '.join(_STRATEGIES)}")
    trusted = f"{pip.get('trusted-host', '')} {_variable('UV_INSECURE_HOST')}".lower().split()
    return Settings(
        locations=locations,
        strategy=strategy,
        offline=offline or no_index,
        cert=os.path.expanduser(pip.get("cert", "")),
        client_cert=os.path.expanduser(pip.get("client-cert", "") or _variable("SSL_CLIENT_CERT")),
        proxy=pip.get("proxy", ""),
        proxy_variables=not _is_on(pip.get("no-proxy-env", "")),
        trusted_hosts=tuple(each.rpartition("://")[2].partition("/")[0] for each in trusted),
        timeout=_number("timeout", pip.get("timeout") or _variable("UV_HTTP_TIMEOUT") or "15", 0.001),
        retries=int(_number("retries", pip.get("retries") or _variable("UV_HTTP_RETRIES") or "5", 0)),
    )


def prereleases(project: str) -> Prereleases:
    if mode := _variable("UV_PRERELEASE"):
        try:
            return Prereleases(mode)
        except ValueError:
            remedy = f"set it to one of {', '.join(choice.value for choice in Prereleases)}"
            raise InputError("UV_PRERELEASE is not a mode of uv's", remedy) from None
    pip = _pip_options()
    always, never = _projects(pip.get("all-releases", "")), _projects(pip.get("only-final", ""))
    for name in (project, ":all:"):
        if name in never:
            return Prereleases.NEVER
        if name in always:
            return Prereleases.ALWAYS
    return Prereleases.ALWAYS if _is_on(pip.get("pre", "")) else Prereleases.IF_NAMED_OR_NECESSARY


def _projects(text: str) -> set[str]:
    """A list of pip's, in which `:none:` cancels what stands before it."""
    return {canonicalize_name(name) for name in text.rpartition(":none:")[2].replace(",", " ").split()}


def _variable(name: str) -> str:
    return os.environ.get(name, "")


def _is_on(text: str) -> bool:
    return text.lower() in ("1", "true", "yes", "on", "y", "t")


def _number(name: str, text: str, least: float) -> float:
    if not re.fullmatch(r"\d{1,6}(\.\d*)?", text.strip()) or float(text) < least:
        raise InputError(f"the index setting `{name}` is not a usable number", "correct it in pip's or uv's settings")
    return float(text)


def _pip_files() -> list[str]:
    """Later files override earlier ones."""
    chosen = os.environ.get("PIP_CONFIG_FILE", "")
    if chosen == os.devnull:
        return []
    shared = [f"{folder}/pip/pip.conf" for folder in (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")]
    user = ["~/.pip/pip.conf", f"{os.environ.get('XDG_CONFIG_HOME') or '~/.config'}/pip/pip.conf"]
    if sys.platform == "darwin":
        shared.append("/Library/Application Support/pip/pip.conf")
        user.append("~/Library/Application Support/pip/pip.conf")
    files = [*shared, "/etc/pip.conf", *([] if os.path.exists(chosen) else user), f"{sys.prefix}/pip.conf", chosen]
    return [os.path.expanduser(file) for file in files if file]


def _pip_options() -> dict[str, str]:
    """An empty value cancels what earlier files have in the same section, and has no other effect."""
    sections: dict[str, dict[str, str]] = {"global": {}, "download": {}, "install": {}}
    for file in _pip_files():
        parser = configparser.RawConfigParser()
        try:
            parser.read(file)
        except (configparser.Error, UnicodeError) as error:
            # The parser's own message quotes the line, which may hold a password.
            line = getattr(error, "lineno", 0) or 0
            raise InputError("pip's configuration cannot be parsed", "correct the file", file, line) from None
        for name in filter(parser.has_section, sections):
            sections[name] |= {_option(key): value for key, value in parser.items(name)}
    variables = {_option(name[4:]): value for name, value in os.environ.items() if name.startswith("PIP_")}
    aliases = {"default-timeout": "timeout", "pypi-url": "index-url"}
    layers = (*sections.values(), variables)
    return {aliases.get(name, name): value for layer in layers for name, value in layer.items() if value}


def _option(name: str) -> str:
    return name.lower().replace("_", "-").removeprefix("--")
