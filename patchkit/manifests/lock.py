"""`patchkit.lock`: fingerprints of the code that each patch is known to fit. It lies beside the manifests."""

from __future__ import annotations

import os
import re

import msgspec

from patchkit.errors import InputError
from patchkit.patches.fingerprints import fingerprint as fingerprint  # TRANSITIONAL
from patchkit.patches.fingerprints import tokens as tokens  # TRANSITIONAL

FORMAT = 1


class LockEntry(msgspec.Struct, forbid_unknown_fields=True):
    """`known` and `patched` map a fingerprint to the releases in which it was seen."""

    patch: str = ""  # a digest of the patch that gave `patched`
    known: dict[str, list[str]] = {}  # the target as upstream has it
    patched: dict[str, list[str]] = {}  # the target with the patch applied


class Lock(msgspec.Struct, forbid_unknown_fields=True):
    patchkit_lock: int
    manifests: dict[str, dict[str, LockEntry]] = {}  # file name -> patch id, without its owner


def path_for(manifest: str) -> str:
    return os.path.join(os.path.dirname(manifest), "patchkit.lock")


def parse(data: bytes | None, path: str) -> Lock:
    if data is None:
        return Lock(FORMAT)
    remedy = "restore it from version control, or delete it and run patchkit lint --accept"
    try:
        raw = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"))
        if isinstance(raw, dict) and isinstance(raw.get("patchkit_lock"), int) and raw["patchkit_lock"] > FORMAT:
            raise InputError(f"lock format {raw['patchkit_lock']} is newer than this patchkit", "upgrade it", path, 1)
        return msgspec.convert(raw, Lock)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        if marker := re.search(rb"^<{7} ", data, re.MULTILINE):
            cause, offset = "it holds a merge conflict", marker.start()
        else:
            cause, offset = str(error) if data.strip() else "it is empty", _offset_of(str(error), data)
        raise InputError(f"the lock file is damaged: {cause}", remedy, path, data.count(b"\n", 0, offset) + 1) from None


def _offset_of(message: str, data: bytes) -> int:
    """msgspec places bad JSON by its byte, and a bad value by the name of its field."""
    if byte := re.search(r"\(byte (\d+)\)$", message):
        return int(byte[1])
    field = re.search(r"unknown field `([^`]*)`|`\$\.(\w+)`$", message)
    return max(data.find(f'"{field[1] or field[2]}"'.encode()), 0) if field else 0


def entries_for(manifest: str, data: bytes | None) -> dict[str, LockEntry]:
    return parse(data, path_for(manifest)).manifests.get(os.path.basename(manifest), {})


def render(lock: Lock) -> bytes:
    return msgspec.json.format(msgspec.json.encode(lock, order="deterministic"), indent=2) + b"\n"


Entry = LockEntry  # TRANSITIONAL
