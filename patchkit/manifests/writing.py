"""Writing manifests: YAML that reads as if by hand, and that gives back any text unchanged."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Collection, Mapping, Sequence

import yaml

from patchkit import user_files
from patchkit.errors import InputError, printable
from patchkit.manifests import document, loading, schema
from patchkit.patches.patch import Patch
from patchkit.syntax.text import split_lines

Value = str | int | bool | Sequence[str] | Mapping[str, str]
Entries = Mapping[str, Mapping[str, Value]]  # by id
Comments = Mapping[str, str]  # by id

_INDENT = "  "
_MAX_ID_LENGTH = 60
# Text that needs no quotes: printable ASCII, with nothing that YAML takes for a key or a comment.
_PLAIN = re.compile(r"(?!.*(?:: | #|[: ]$))[\w$(/][ -~]*", re.ASCII)


def render(entries: Entries, comments: Comments | None = None, heading: str = "") -> str:
    """A whole manifest. Text in a `|` block, as code is, reads back with a final newline."""
    lines = [*_comment(heading, ""), f"patchkit: {schema.FORMAT}", "patches:"]
    lines += _entries(entries, comments or {}, _INDENT)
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


def patches_in(data: bytes, path: str) -> list[Patch]:
    """The patches in a manifest's bytes, which may be empty."""
    if not data.strip():
        return []
    owner = os.path.splitext(os.path.basename(path))[0]
    return loading.load(data, path, owner)


def extended(data: bytes, path: str, entries: Entries, comments: Comments | None = None) -> bytes:
    """A manifest with more patches, checked by loading it. Every byte that it had stays."""
    existing = patches_in(data, path)
    alone = render(entries, comments).encode()
    expected = existing + patches_in(alone, path)
    if not data.strip():
        return alone

    encoding = document.encoding_of(data)
    lines = split_lines(data.decode(encoding))
    patches_line = document.parse(document.decode(data, path), path).line(("patches",))
    indent = _margin(lines[existing[0].line - 1]) if existing else _INDENT
    new_lines = _entries(entries, comments or {}, indent)
    longer = _with_lines_under(patches_line, lines, new_lines).encode(encoding)
    if not _holds(longer, path, expected):
        remedy = "write `patches:` with one indented id to a line, or name a new file"
        raise InputError("patches cannot be appended to this layout", remedy, path, patches_line)
    return longer


def _margin(line: str) -> str:
    return line.removesuffix(line.lstrip(" "))


def _with_lines_under(key_line: int, lines: list[str], new_lines: list[str]) -> str:
    """The text with more lines at the end of what stands under a top-level key."""
    newline = lines[0].removeprefix(lines[0].rstrip("\r\n")) or "\n"
    end = key_line
    while end < len(lines) and lines[end].startswith((" ", "#", "\r", "\n")):
        end += 1
    head = "".join(lines[:end])
    if not head.endswith(("\r", "\n")):
        head += newline
    return head + "".join(line + newline for line in new_lines) + "".join(lines[end:])


def _holds(data: bytes, path: str, expected: list[Patch]) -> bool:
    try:
        loaded = patches_in(data, path)
    except InputError:
        return False
    return list(map(_comparable, loaded)) == list(map(_comparable, expected))


def _comparable(patch: Patch) -> tuple[str, bytes]:
    """A `|` block that ended the file without a newline has gained one, which means nothing."""
    return patch.name, patch.identity.replace(b'\\n"', b'"')


def _comment(text: str, indent: str) -> list[str]:
    return [f"{indent}# {printable(line)}".rstrip() for line in text.splitlines()]


def _entries(entries: Entries, comments: Comments, indent: str) -> list[str]:
    lines = []
    for name, entry in entries.items():
        lines += _comment(comments.get(name, ""), indent)
        lines += _pair(name, entry, indent)
    return lines


def _pair(key: str, value: Value | Mapping[str, Value], indent: str) -> list[str]:
    """The lines of one key and its value."""
    head = f"{indent}{_inline(key)}:"
    inner = indent + _INDENT
    if isinstance(value, int):
        return [f"{head} {str(value).lower()}"]
    if isinstance(value, str):
        if not _suits_a_block(value):
            return [f"{head} {_inline(value)}"]
        lines = value.removesuffix("\n").split("\n")
        return [f"{head} |", *(inner + line if line else "" for line in lines)]
    if isinstance(value, Mapping):
        lines = [line for name, item in value.items() for line in _pair(name, item, inner)]
        return [head, *lines] if lines else [f"{head} {{}}"]
    lines = [f"{inner}- {_inline(item)}" for item in value]
    return [head, *lines] if lines else [f"{head} []"]


def _suits_a_block(text: str) -> bool:
    """Whether text needs quoting, and a `|` block would keep it but for a final newline."""
    if not text or _PLAIN.fullmatch(text):
        return False
    return not text[0].isspace() and not text.endswith("\n\n") and printable(text) == text


def _inline(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    return yaml.safe_dump(text, default_style='"', width=1 << 30).rstrip("\n")
