"""What is kept under `releases/` in the cache.

No file name in it comes from an archive, and a damaged file reads as an absent one.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import re
from typing import Any

from patchkit.errors import InputError
from patchkit.hook import cache
from patchkit.hook.disk import read

STRONG = ("sha256", "sha384", "sha512", "sha3_256", "sha3_384", "sha3_512", "blake2b", "blake2s")


def digest(data: bytes, algorithm: str = "sha256") -> str:
    """The hash of `data`, as a wheel's RECORD spells it."""
    return base64.urlsafe_b64encode(hashlib.new(algorithm, data).digest()).rstrip(b"=").decode()


def recorded(text: str) -> str:
    """RECORD's `ALGORITHM=HASH`, with the hash as `digest` spells it.

    Some tools pad it or write it in hex, and pip takes both.
    """
    algorithm, sign, value = text.partition("=")
    is_hex = re.fullmatch("[0-9a-fA-F]+", value)
    if is_hex and algorithm in STRONG and len(value) == 2 * hashlib.new(algorithm).digest_size:
        value = base64.urlsafe_b64encode(bytes.fromhex(value)).decode()
    return algorithm + sign + value.rstrip("=")


class ReleaseStore:
    """Files' contents under their digests (`keep`), and JSON values under keys (`save`)."""

    def __init__(self, folder: str | None = None) -> None:
        self.folder = folder or _first_usable_folder()

    def path(self, kind: str, key: str) -> str:
        name = hashlib.sha256(key.encode(errors="replace")).hexdigest()
        return os.path.join(self.folder, kind, name)

    def content(self, expected: str) -> bytes | None:
        data = read(self.path("files", expected))
        return data if data is not None and digest(data) == expected else None

    def keep(self, data: bytes) -> str:
        key = digest(data)
        self._write(self.path("files", key), data)
        return key

    def load(self, kind: str, key: str) -> Any:
        checksum, _, body = (read(self.path(kind, key)) or b"").partition(b"\n")
        return json.loads(body) if checksum == digest(body).encode() else None

    def save(self, kind: str, key: str, value: object) -> None:
        body = json.dumps(value).encode()
        self._write(self.path(kind, key), digest(body).encode() + b"\n" + body)

    def _write(self, path: str, data: bytes) -> None:
        try:
            cache.make_folder(os.path.dirname(path))
            cache.write(path, data)
        except OSError as error:
            raise self.unwritable(error) from None

    def unwritable(self, error: OSError) -> InputError:
        cause = f"cannot write to the cache in {self.folder}: {error.strerror}"
        remedy = "make room with `patchkit cache prune --all`, or set PATCHKIT_CACHE_DIR"
        return InputError(cause, remedy)


def _first_usable_folder() -> str:
    for folder in cache.folders():
        releases = os.path.join(folder, "releases")
        try:
            if folder != cache.IN_ENVIRONMENT and cache.trusted(folder):
                cache.make_folder(releases)
                return releases
        except OSError:
            continue
    remedy = "set PATCHKIT_CACHE_DIR to a folder of your own"
    raise InputError("no cache folder can hold releases", remedy)
