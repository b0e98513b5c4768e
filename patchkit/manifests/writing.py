"""Writing manifests: YAML that reads as if by hand, and that gives back any text unchanged."""

from __future__ import annotations

import codecs
import os
import re
import stat
from collections.abc import Collection, Mapping, Sequence

import yaml

from patchkit.errors import InputError, printable
from patchkit.hook import files
from patchkit.manifests import document, loading, schema
from patchkit.patches.patch import Patch

Value = str | int | bool | Sequence[str] | Mapping[str, str]
Entries = Mapping[str, Mapping[str, Value]]  # by id
Comments = Mapping[str, str]  # by id

_PLAIN = re.compile(r"(?!.*(?:: | #|[: ]$))[\w$(/][ -~]*", re.ASCII)
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def render(entries: Entries, comments: Comments | None = None, heading: str = "") -> str:
    """A whole manifest. Text in a `|` block, as code is, reads back with a final newline."""
    lines = [*_comment(heading, ""), f"patchkit: {schema.FORMAT}", "patches:", *_entries(entries, comments, "  ")]
    return "\n".join(lines) + "\n"


def fresh_id(wanted: str, taken: Collection[str]) -> str:
    base = re.sub(r"[\W_]+", "-", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", wanted)).strip("-").lower()[:60] or "patch"
    name, number = base, 1
    while name in taken:
        number += 1
        name = f"{base}-{number}"
    return name


def read(path: str) -> bytes:
    """A manifest that is to be extended. One that does not exist yet is empty."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise InputError("it is not a file", "name a manifest, new or existing", path)
        with open(path, "rb") as file:
            return file.read(document.MAX_BYTES + 1)
    except FileNotFoundError:
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise InputError("its folder does not exist", "create the folder, or name another file", path) from None
        return b""


def patches_in(data: bytes, path: str) -> list[Patch]:
    return loading.load(data, path, os.path.splitext(os.path.basename(path))[0]) if data.strip() else []


def extended(data: bytes, path: str, entries: Entries, comments: Comments | None = None) -> bytes:
    """A manifest with more patches, checked by loading it. Every byte that it had stays."""
    before = patches_in(data, path)
    added = render(entries, comments).encode()
    wanted = [(each.name, each.identity) for each in (*before, *patches_in(added, path))]
    if not data.strip():
        return added
    unmarked = "utf-16-be" if data[:1] == b"\0" else "utf-16-le" if data[1:2] == b"\0" else "utf-8"
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), unmarked)
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", data.decode(encoding))
    newline = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
    start = document.parse(document.decode(data, path), path).line(("patches",))
    end = next((index for index in range(start, len(lines)) if lines[index][0] not in " #\r\n"), len(lines))
    first = lines[before[0].line - 1] if before else "  "
    head = "".join(lines[:end])
    new = _entries(entries, comments, " " * (len(first) - len(first.lstrip(" "))))
    text = head + newline * (not head.endswith(("\r", "\n"))) + newline.join([*new, ""]) + "".join(lines[end:])
    try:
        after = patches_in(text.encode(encoding), path)
    except InputError:
        after = []
    # A `|` block that ended the file without a newline has gained one, which means nothing.
    if [_bare(each.name, each.identity) for each in after] != [_bare(*each) for each in wanted]:
        remedy = "write `patches:` with one indented id to a line, or name a new file"
        raise InputError("patches cannot be appended to this layout", remedy, path, start)
    return text.encode(encoding)


def _bare(name: str, essence: bytes) -> tuple[str, bytes]:
    return name, essence.replace(b'\\n"', b'"')


def save(path: str, data: bytes) -> None:
    try:
        files.write(path, data)
    except OSError as error:
        remedy = "check the permissions of the file and its folder"
        raise InputError(f"it cannot be written: {error.strerror}", remedy, path) from None


def _comment(text: str, indent: str) -> list[str]:
    return [f"{indent}# {printable(line)}".rstrip() for line in text.splitlines()]


def _entries(entries: Entries, comments: Comments | None, indent: str) -> list[str]:
    lines = []
    for name, entry in entries.items():
        lines += _comment((comments or {}).get(name, ""), indent) + _pair(name, entry, indent)
    return lines


def _pair(key: str, value: Value | Mapping[str, Value], indent: str) -> list[str]:
    head, inner = f"{indent}{_inline(key)}:", indent + "  "
    if isinstance(value, int):
        return [f"{head} {str(value).lower()}"]
    if isinstance(value, Mapping):
        return [head + " {}" * (not value), *(line for pair in value.items() for line in _pair(*pair, inner))]
    if not isinstance(value, str):
        return [head + " []" * (not value), *(f"{inner}- {_inline(each)}" for each in value)]
    if _PLAIN.fullmatch(value) or not value.strip() or value[0].isspace() or printable(value) != value:
        return [f"{head} {_inline(value)}"]
    lines = value.removesuffix("\n").split("\n")
    return (
        [f"{head} |", *(inner + line if line else "" for line in lines)] if lines[-1] else [f"{head} {_inline(value)}"]
    )


def _inline(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else yaml.safe_dump(text, default_style='"', width=1 << 30).rstrip("\n")
