"""An archive on an index, read by range requests or, failing those, downloaded once."""

from __future__ import annotations

import hashlib
import os
import re
import threading
from collections.abc import Generator, Iterable
from contextlib import closing
from http import HTTPStatus
from typing import TYPE_CHECKING

from patchkit.errors import InputError, printable
from patchkit.hook import cache
from patchkit.releases import limits
from patchkit.releases.archives import Archive, LocalArchive
from patchkit.releases.index import IndexProject, Link, offline_miss

if TYPE_CHECKING:
    import requests

_VERBATIM = {"Accept-Encoding": "identity"}
_RANGE_REFUSALS = (400, 405, 416, 501)  # what servers that take no ranges answer


class RemoteArchive(Archive):
    def __init__(self, link: Link, project: IndexProject) -> None:
        self.name = link.filename
        self.key = link.key
        self.store = project.store
        self._link = link
        self._project = project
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
        """None if the server does not take range requests."""
        url = self._url(purpose)
        from patchkit.releases import network

        def take(response: requests.Response) -> bytes | None:
            given = re.fullmatch(
                r"bytes (\d+)-(\d+)/(\d+)", response.headers.get("Content-Range", "")
            )
            if response.status_code != HTTPStatus.PARTIAL_CONTENT or not given:
                return None
            first, last, size = map(int, given.groups())
            if (first, last + 1) != (start, end):
                return None
            self._size = size
            what = f"a part of {self.name}"
            return b"".join(network.chunks(response, what, end - start, verbatim=True))

        headers = _VERBATIM | {"Range": f"bytes={start}-{end - 1}"}
        try:
            return self._project.client.get(url, self.name, headers, take)
        except network.Refused as refusal:
            if refusal.status in _RANGE_REFUSALS:
                return None
            raise

    def _download(self, response: requests.Response) -> None:
        import requests

        from patchkit.releases import network

        received = network.chunks(response, self.name, limits.ARCHIVE, verbatim=True)
        length = response.headers.get("Content-Length", "")
        shown = _with_progress(received, self.name, int(length) if length.isdecimal() else None)
        algorithm, _, expected = self._link.checksum.rpartition("=")
        checksum = hashlib.new(algorithm or "sha256", usedforsecurity=False)
        partial = f"{self._copy}.{os.urandom(6).hex()}.tmp"
        try:
            cache.make_folder(os.path.dirname(partial))
            descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644)
            with open(descriptor, "wb") as file, closing(shown):
                for chunk in shown:
                    file.write(chunk)
                    checksum.update(chunk)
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


def _with_progress(
    chunks: Iterable[bytes], name: str, total: int | None
) -> Generator[bytes, None, None]:
    """Pass the chunks on, and show a bar on standard error meanwhile."""
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.DownloadColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    )
    task = bar.add_task(printable(name), total=total)
    with bar:
        for chunk in chunks:
            yield chunk
            bar.advance(task, len(chunk))
