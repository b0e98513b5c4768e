"""Where releases are looked for, and how: pip's settings, and uv's index variables over them."""

from __future__ import annotations

import configparser
import os
import re
import sys
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from patchkit.errors import InputError


@dataclass(frozen=True)
class Location:
    url: str  # without its credentials; empty for the default index
    credentials: tuple[str, str] | None = field(default=None, repr=False)
    flat: bool = False  # a page or folder of links, not an index
    exclusive: bool = False  # as in uv: if it has the project, later indexes are not asked

    @property
    def path(self) -> str | None:
        """Where it is on this machine, if it is."""
        return local_path(self.url) if self.url else None


@dataclass(frozen=True)
class Settings:
    locations: tuple[Location, ...]
    offline: bool
    cert: str
    client_cert: str
    proxy: str = field(repr=False)
    trusted_hosts: tuple[str, ...]
    timeout: float
    retries: int


def local_path(url: str) -> str | None:
    if url.startswith("file:"):
        return unquote(urlsplit(url).path)
    return None if "://" in url else os.path.expanduser(url)


def locate(url: str, *, flat: bool = False, exclusive: bool = False) -> Location:
    credentials = None
    named = re.fullmatch(r"([\w.-]+)=(.+)", url) if exclusive else None
    if named:
        url, prefix = named[2], "UV_INDEX_" + re.sub(r"\W", "_", named[1]).upper()
        given = os.environ.get(f"{prefix}_USERNAME", ""), os.environ.get(f"{prefix}_PASSWORD", "")
        credentials = given if any(given) else None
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
    return Location(url, credentials, flat, exclusive)


def load(offline: bool) -> Settings:
    pip = _pip_options()
    main = _variable("UV_DEFAULT_INDEX") or _variable("UV_INDEX_URL") or pip.get("index-url", "")
    links = [*pip.get("find-links", "").split(), *filter(None, _variable("UV_FIND_LINKS").split(","))]
    first = f"{_variable('UV_INDEX')} {_variable('UV_EXTRA_INDEX_URL')}".split()
    locations = (
        *(locate(url.strip(), flat=True) for url in links),
        *(locate(url, exclusive=True) for url in first),
        locate(main.strip(), exclusive=main == _variable("UV_DEFAULT_INDEX") != "" and "extra-index-url" not in pip),
        *map(locate, pip.get("extra-index-url", "").split()),
    )
    switches = _variable("PATCHKIT_OFFLINE"), _variable("UV_OFFLINE"), pip.get("no-index", "")
    return Settings(
        locations=locations,
        offline=offline or any(each.lower() in ("1", "true", "yes", "on", "y", "t") for each in switches),
        cert=os.path.expanduser(pip.get("cert", "")),
        client_cert=os.path.expanduser(pip.get("client-cert", "") or _variable("SSL_CLIENT_CERT")),
        proxy=pip.get("proxy", ""),
        trusted_hosts=tuple(f"{pip.get('trusted-host', '')} {_variable('UV_INSECURE_HOST')}".lower().split()),
        timeout=_number("timeout", pip.get("timeout") or _variable("UV_HTTP_TIMEOUT") or "15", 0.001),
        retries=int(_number("retries", pip.get("retries") or _variable("UV_HTTP_RETRIES") or "5", 0)),
    )


def _variable(name: str) -> str:
    return os.environ.get(name, "")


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
    sections: dict[str, list[tuple[str, str]]] = {"global": [], "install": [], "download": []}
    for file in _pip_files():
        parser = configparser.RawConfigParser()
        try:
            parser.read(file)
        except (configparser.Error, UnicodeError) as error:
            # The parser's own message quotes the line, which may hold a password.
            line = getattr(error, "lineno", 0) or 0
            raise InputError("pip's configuration cannot be parsed", "correct the file", file, line) from None
        for name in filter(parser.has_section, sections):
            sections[name] += parser.items(name)
    pairs = [pair for section in sections.values() for pair in section]
    pairs += [(name[4:], value) for name, value in os.environ.items() if name.startswith("PIP_")]
    aliases = {"default-timeout": "timeout", "pypi-url": "index-url"}
    options = [(name.lower().replace("_", "-").removeprefix("--"), value) for name, value in pairs if value]
    return {aliases.get(name, name): value for name, value in options}
