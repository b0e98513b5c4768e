"""An archive on an index: read by range requests where the server takes them, and otherwise downloaded once."""

from __future__ import annotations

import hashlib
import os
import re
import threading
from typing import TYPE_CHECKING

from patchkit.errors import InputError, printable
from patchkit.hook import cache
from patchkit.releases import limits
from patchkit.releases.archives import Archive, LocalArchive
from patchkit.releases.index import Link, Project, offline_miss

if TYPE_CHECKING:
    import requests

_VERBATIM = {"Accept-Encoding": "identity"}


class RemoteArchive(Archive):
    def __init__(self, link: Link, project: Project) -> None:
        self.name, self.key, self.store = link.filename, link.key, project.store
        self._link, self._project = link, project
        self._copy = project.store.path("archives", link.key)
        self._size = 0
        self._lock = threading.RLock()

    def size(self) -> int:
        # Some servers that take ranges refuse HEAD, or a range that counts from the end.
        if not self._size:
            self.span(0, 1)
        return self._size or LocalArchive(self._copy).size()

    def span(self, start: int, end: int, purpose: str = "") -> bytes:
        data = None if os.path.exists(self._copy) else self._range(start, end, purpose)
        return LocalArchive(self.whole()).span(start, end) if data is None else data

    def whole(self) -> str:
        with self._lock:
            if not os.path.exists(self._copy):
                url = self._url("")
                self._project.client.get(url, self.name, _VERBATIM, self._download)
        return self._copy

    def discard(self) -> None:
        try:
            os.unlink(self._copy)
        except OSError:
            pass

    def forget(self) -> None:
        """Read the archive afresh. Its files stay in the cache, under their hashes."""
        self.discard()
        self._project.store.save("tables", self.key, None)

    def _url(self, purpose: str) -> str:
        if self._project.settings.offline and not self._link.location.live:
            raise offline_miss(f"{purpose} of {self.name}" if purpose else self.name)
        with self._lock:
            return self._project.url(self._link)

    def _range(self, start: int, end: int, purpose: str) -> bytes | None:
        url = self._url(purpose)
        from patchkit.releases import network

        def take(response: requests.Response) -> bytes | None:
            given = re.fullmatch(r"bytes (\d+)-(\d+)/(\d+)", response.headers.get("Content-Range", ""))
            if response.status_code != 206 or not given or (int(given[1]), int(given[2]) + 1) != (start, end):
                return None
            self._size = int(given[3])
            return b"".join(network.chunks(response, f"a part of {self.name}", end - start, verbatim=True))

        try:
            return self._project.client.get(url, self.name, _VERBATIM | {"Range": f"bytes={start}-{end - 1}"}, take)
        except network.Refused as refusal:
            if refusal.status in (400, 405, 416, 501):
                return None
            raise

    def _download(self, response: requests.Response) -> None:
        import requests
        from rich import progress
        from rich.console import Console

        from patchkit.releases import network

        console = Console(stderr=True)
        columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
        bar = progress.Progress(*columns, progress.DownloadColumn(), console=console, redirect_stdout=False)
        length = response.headers.get("Content-Length", "")
        task = bar.add_task(printable(self.name), total=int(length) if length.isdecimal() else None)
        algorithm, _, expected = self._link.checksum.rpartition("=")
        checksum = hashlib.new(algorithm or "sha256", usedforsecurity=False)
        partial = f"{self._copy}.{os.urandom(6).hex()}.tmp"
        try:
            cache.make_folder(os.path.dirname(partial))
            with bar, open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644), "wb") as file:
                for chunk in network.chunks(response, self.name, limits.ARCHIVE, verbatim=True):
                    file.write(chunk)
                    checksum.update(chunk)
                    bar.advance(task, len(chunk))
            if expected not in ("", checksum.hexdigest()):
                cause = f"{self.name} is corrupt: its hash is not the one that the index gives"
                raise InputError(cause, "try again; if it persists, tell whoever runs the index")
            os.replace(partial, self._copy)
        except requests.RequestException:
            raise  # an OSError too, but one that is worth another attempt
        except OSError as error:
            raise self._project.store.unwritable(error) from None
        finally:
            if os.path.exists(partial):
                os.unlink(partial)
