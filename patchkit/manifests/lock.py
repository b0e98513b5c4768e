"""`patchkit.lock`: fingerprints of the code that each patch is known to fit. It lies beside the manifests."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator

import msgspec

from patchkit.errors import InputError
from patchkit.hook.file_facts import digest

FORMAT = 1


class Entry(msgspec.Struct, forbid_unknown_fields=True):
    """`known` and `patched` map a fingerprint to the releases in which it was seen."""

    patch: str = ""  # a digest of the patch that gave `patched`
    known: dict[str, list[str]] = {}  # the target as upstream has it
    patched: dict[str, list[str]] = {}  # the target with the patch applied


class Lock(msgspec.Struct, forbid_unknown_fields=True):
    patchkit_lock: int
    manifests: dict[str, dict[str, Entry]] = {}  # file name -> patch id, without its owner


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


def entries_for(manifest: str, data: bytes | None) -> dict[str, Entry]:
    return parse(data, path_for(manifest)).manifests.get(os.path.basename(manifest), {})


def render(lock: Lock) -> bytes:
    return msgspec.json.format(msgspec.json.encode(lock, order="deterministic"), indent=2) + b"\n"


def fingerprint(nodes: list[ast.AST]) -> str:
    """Blind to layout, comments and docstrings, and equal on every Python version, which `ast.dump` is not."""
    return digest(" ".join(tokens(nodes)).encode())[:16]


def tokens(root: object, docstrings: bool = False) -> Iterator[str]:
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            yield f"[{len(node)}"
            pending += reversed(node)
        elif isinstance(node, ast.Constant):
            yield "=" + (hex(node.value) if type(node.value) is int else ascii(node.value))
        elif isinstance(node, ast.AST):
            yield type(node).__name__
            for name in sorted(node._fields, reverse=True):
                value = getattr(node, name, None)
                if isinstance(node, ast.JoinedStr):
                    value = _merged(node.values)
                elif name == "body" and not docstrings and isinstance(node, _DOCUMENTED) and _is_text(node.body[:1]):
                    value = node.body[1:]
                # Newer Pythons add fields, which are empty in code that older ones can read.
                if value is not None and value != [] and name not in ("ctx", "type_comment", "type_ignores"):
                    pending += (value, name)
        else:
            yield ascii(node)


_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def _is_text(body: list[ast.stmt]) -> bool:
    value = body[0].value if body and isinstance(body[0], ast.Expr) else None
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


def _merged(parts: list[ast.expr]) -> list[ast.expr]:
    """Python 3.12 cuts an f-string's text differently, and leaves empty pieces."""
    merged: list[ast.expr] = []
    for part in parts:
        if isinstance(part, ast.Constant) and merged and isinstance(merged[-1], ast.Constant):
            merged[-1] = ast.Constant(f"{merged[-1].value!s}{part.value!s}")
        elif not isinstance(part, ast.Constant) or part.value:
            merged.append(part)
    return merged
