"""An archive's bytes, wherever they are."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from patchkit.errors import InputError
from patchkit.releases.store import ReleaseStore


class ArchiveEntry(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes] | None  # None for what is no regular file
    link: str | None = None  # what it points at, if it is a link


class Archive(ABC):
    """A wheel or an sdist, of which any part can be read."""

    name: str
    key = ""  # names it in the store
    store: ReleaseStore | None = None  # where to keep what is read, if reading it again would cost

    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def span(self, start: int, end: int, purpose: str = "") -> bytes:
        """The bytes from `start` up to `end`. An error names `purpose` as what was wanted."""

    @abstractmethod
    def whole(self) -> str:
        """The path of a complete copy."""

    def discard(self) -> None:  # noqa: B027
        """Drop any copy that was made."""


class LocalArchive(Archive):
    def __init__(self, path: str) -> None:
        self.path = path
        self.name = os.path.basename(path)
        if not os.path.isfile(path):
            raise InputError(f"there is no file {path}", "check the path")

    def size(self) -> int:
        try:
            return os.path.getsize(self.path)
        except OSError as error:
            raise self._unreadable(error) from None

    def span(self, start: int, end: int, purpose: str = "") -> bytes:
        try:
            with open(self.path, "rb") as file:
                file.seek(start)
                return file.read(end - start)
        except OSError as error:
            raise self._unreadable(error) from None

    def whole(self) -> str:
        return self.path

    def _unreadable(self, error: OSError) -> InputError:
        cause = f"cannot read {self.path}: {error.strerror}"
        return InputError(cause, "check the file and its permissions")
