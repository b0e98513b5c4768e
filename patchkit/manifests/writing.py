"""Writing manifests: YAML that reads as if by hand, and that gives back any text unchanged."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

import yaml

from patchkit import user_files
from patchkit.errors import InputError, printable
from patchkit.manifests import document, loading, schema
from patchkit.manifests.carried import CarriedFiles
from patchkit.patches.patch import Patch

Value: TypeAlias = "str | int | bool | Sequence[Value] | Mapping[str, Value]"
Entries = Mapping[str, Mapping[str, Value]]  # by id
Comments = Mapping[str, str]  # by id

_INDENT = "  "
_MAX_ID_LENGTH = 60
_MAX_WIDTH = 100
# Text that needs no quotes: printable ASCII, with nothing that YAML takes for a key or a comment.
_PLAIN = re.compile(r"(?!.*(?:: | #|[: ]$))[\w$(/][ -~]*", re.ASCII)
_PLAIN_IN_BRACKETS = re.compile(r"\w[\w./+<>=!*-]*( [\w./+<>=!*-]+)*", re.ASCII)


def render(entries: Entries, comments: Comments | None = None, heading: str = "") -> str:
    """A whole manifest. Text in a `|` block, as code is, reads back with a final newline."""
    lines = [*_comment(heading, ""), f"patchkit: {schema.FORMAT}", "patches:"]
    for name, keys in entries.items():
        lines += patch_lines(name, keys, (comments or {}).get(name, ""), _INDENT)
    return "\n".join(lines) + "\n"


def fresh_id(wanted: str, taken: Collection[str]) -> str:
    """An id that is not taken: `Pool.take` gives `pool-take`, or else `pool-take-2`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", wanted)
    base = re.sub(r"[\W_]+", "-", words).strip("-").lower()[:_MAX_ID_LENGTH] or "patch"
    name = base
    number = 1
    while name in taken:
        number += 1
        name = f"{base}-{number}"
    return name


def read(path: str) -> bytes:
    """The bytes of a manifest that is to be extended. One that does not exist yet is empty."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise InputError("it is not a file", "name a manifest, new or existing", path)
        with open(path, "rb") as file:
            return file.read(document.MAX_BYTES + 1)
    except FileNotFoundError:
        if not os.path.isdir(os.path.dirname(path) or "."):
            remedy = "create the folder, or name another file"
            raise InputError("its folder does not exist", remedy, path) from None
        return b""


def save(path: str, data: bytes) -> None:
    """Replace or create a manifest, wholly or not at all."""
    try:
        user_files.write(path, data)
    except OSError as error:
        remedy = "check the permissions of the file and its folder"
        raise InputError(f"it cannot be written: {error.strerror}", remedy, path) from None


def patches_in(data: bytes, path: str, unwritten: Mapping[str, bytes] | None = None) -> list[Patch]:
    """The patches in a manifest's bytes, which may be empty.

    `unwritten` has the carried files that are not yet on the disk, by their `from`.
    """
    if not data.strip():
        return []
    owner = os.path.splitext(os.path.basename(path))[0]
    return loading.load(data, path, owner, CarriedFiles(unwritten=unwritten or {}))


def extended(data: bytes, path: str, entries: Entries, comments: Comments | None = None) -> bytes:
    """A manifest with more patches at its end."""
    from patchkit.manifests.amending import AmendedManifest

    manifest = AmendedManifest(data, path)
    manifest.insert(entries, comments=comments)
    return manifest.render()


def patch_lines(name: str, keys: Mapping[str, Value], comment: str, indent: str) -> list[str]:
    """The lines of one patch, under its comment."""
    return _comment(comment, indent) + pair_lines(name, keys, indent)


def pair_lines(key: str, value: Value, indent: str) -> list[str]:
    """The lines of one key and its value."""
    head = f"{indent}{_inline(key)}:"
    inner = indent + _INDENT
    if isinstance(value, int):
        return [f"{head} {str(value).lower()}"]
    if isinstance(value, str):
        return _text_lines(head, value, inner)
    if isinstance(value, Mapping):
        lines = [line for name, item in value.items() for line in pair_lines(name, item, inner)]
        return [head, *lines] if lines else [f"{head} {{}}"]
    if all(isinstance(item, str) and _PLAIN_IN_BRACKETS.fullmatch(item) for item in value):
        line = f"{head} [{', '.join(map(str, value))}]"
        if len(line) <= _MAX_WIDTH:
            return [line]
    return [head, *item_lines(value, inner)]


def item_lines(items: Sequence[Value], indent: str) -> list[str]:
    """The lines of a list, one item to a line. An item is text, or a mapping such as `any`."""
    inner = indent + _INDENT
    lines = []
    for item in items:
        if isinstance(item, Mapping):
            first, *rest = [line for pair in item.items() for line in pair_lines(*pair, inner)]
            lines += [f"{indent}- {first.lstrip()}", *rest]
        elif isinstance(item, (str, int)):
            lines.append(f"{indent}- {_inline(str(item))}")
        else:
            lines += [f"{indent}-", *item_lines(item, inner)]
    return lines


def _comment(text: str, indent: str) -> list[str]:
    return [f"{indent}# {printable(line)}".rstrip() for line in text.splitlines()]


def _text_lines(head: str, text: str, indent: str) -> list[str]:
    """A short line stands beside its key, in quotes if it must. The rest goes in a `|` block."""
    quoted = _quoted_as_it_is(text)
    is_short = quoted is not None and len(f"{head} {quoted}") <= _MAX_WIDTH
    if is_short or not _suits_a_block(text):
        return [f"{head} {_inline(text)}"]
    lines = text.removesuffix("\n").split("\n")
    return [f"{head} |", *(indent + line if line else "" for line in lines)]


def _suits_a_block(text: str) -> bool:
    """Whether text needs quoting, and a `|` block would keep it but for a final newline."""
    if not text or _PLAIN.fullmatch(text):
        return False
    return not text[0].isspace() and not text.endswith("\n\n") and printable(text) == text


def _inline(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    escaped = _quoted_as_it_is(text) or yaml.safe_dump(text, default_style='"', width=1 << 30)
    return escaped.rstrip("\n")


def _quoted_as_it_is(text: str) -> str | None:
    """The text in quotes, if there is a kind in which none of its characters must be escaped."""
    if not text.isprintable() or printable(text) != text:
        return None
    if '"' not in text and "\\" not in text:
        return f'"{text}"'
    return None if "'" in text else f"'{text}'"
