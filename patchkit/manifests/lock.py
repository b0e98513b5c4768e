"""`patchkit.lock`, beside the manifests: fingerprints of the code that each patch has fitted."""

from __future__ import annotations

import codecs
import os
import re

import msgspec

from patchkit.errors import InputError

FORMAT = 1


class LockEntry(msgspec.Struct, forbid_unknown_fields=True):
    """One patch's record. Each table maps a fingerprint to the releases in which it was seen."""

    patch: str = ""  # the digest of the patch that gave `patched`
    known: dict[str, list[str]] = {}  # the target as upstream has it
    patched: dict[str, list[str]] = {}  # the target with the patch applied

    def for_digest(self, digest: str) -> LockEntry:
        """The part that still counts for a patch, which may have been edited since."""
        return self if self.patch == digest else LockEntry(known=self.known)


class Lock(msgspec.Struct, forbid_unknown_fields=True):
    """A whole lock file, which serves all the manifests in its folder."""

    patchkit_lock: int
    manifests: dict[str, dict[str, LockEntry]] = {}  # by file name, then by id without the owner


def path_for(manifest: str) -> str:
    return os.path.join(os.path.dirname(manifest), "patchkit.lock")


def parse(data: bytes | None, path: str) -> Lock:
    """The lock in a file's bytes. None, for a file that does not exist, gives an empty one."""
    if data is None:
        return Lock(FORMAT)
    try:
        raw = msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8))
        match raw:
            case {"patchkit_lock": int(version)} if version > FORMAT:
                cause = f"lock format {version} is newer than this patchkit"
                raise InputError(cause, "upgrade it", path, 1)
        return msgspec.convert(raw, Lock)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _damaged(data, path, str(error)) from None


def _damaged(data: bytes, path: str, message: str) -> InputError:
    if marker := re.search(rb"^<{7} ", data, re.MULTILINE):
        cause = "it holds a merge conflict"
        offset = marker.start()
    else:
        cause = message if data.strip() else "it is empty"
        offset = _offset_of(message, data)
    remedy = "restore it from version control, or delete it and run patchkit lint --accept"
    line = data.count(b"\n", 0, offset) + 1
    return InputError(f"the lock file is damaged: {cause}", remedy, path, line)


def _offset_of(message: str, data: bytes) -> int:
    """msgspec places bad JSON by its byte, and a bad value by the name of its field."""
    if byte := re.search(r"\(byte (\d+)\)$", message):
        return int(byte[1])
    if field := re.search(r"unknown field `([^`]*)`|`\$\.(\w+)`$", message):
        key = f'"{field[1] or field[2]}"'.encode()
        return max(data.find(key), 0)
    return 0


def entries_for(manifest: str, data: bytes | None) -> dict[str, LockEntry]:
    """One manifest's entries, by patch name, from the bytes of the lock file beside it."""
    return parse(data, path_for(manifest)).manifests.get(os.path.basename(manifest), {})


def render(lock: Lock) -> bytes:
    """The file's bytes, sorted and indented so that version control shows small diffs."""
    return msgspec.json.format(msgspec.json.encode(lock, order="deterministic"), indent=2) + b"\n"
