"""An archive's bytes, wherever they are."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod

from patchkit.errors import InputError
from patchkit.releases.store import Store


class Archive(ABC):
    name: str
    key = ""
    store: Store | None = None  # where to keep what is read, if reading it again would cost

    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def span(self, start: int, end: int, purpose: str = "") -> bytes: ...

    @abstractmethod
    def whole(self) -> str:
        """The path of a complete copy."""

    def discard(self) -> None:  # noqa: B027
        """Drop any copy that was made."""


class LocalArchive(Archive):
    def __init__(self, path: str) -> None:
        self.path, self.name = path, os.path.basename(path)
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
        return InputError(f"cannot read {self.path}: {error.strerror}", "check the file and its permissions")
