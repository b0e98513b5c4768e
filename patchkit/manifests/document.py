"""YAML as dictionaries, lists and strings, with the line of every value.

Every scalar stays a string: each typed loader reads `2.10` as 2.1.
"""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from patchkit.errors import InputError

MAX_BYTES = 8 << 20
MAX_DEPTH = 16
MAX_VALUES = 500_000  # with every alias expanded

Path = tuple[str | int, ...]
BLOCK_HINT = "write the value on the following lines, indented under `|`"
_BOMS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


@dataclass
class Document:
    file: str
    value: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    blocks: set[Path] = field(default_factory=set)  # scalars that begin on the line after their key
    folded: dict[Path, list[str]] = field(default_factory=dict)  # the lines, as written, that YAML joins in a scalar

    def line(self, path: Path) -> int:
        return self.lines.get(path) or (self.line(path[:-1]) if path else 1)

    def error(self, path: Path, cause: str, remedy: str, inner_line: int = 0) -> InputError:
        return InputError(cause, remedy, self.file, self.line(path) + (inner_line if path in self.blocks else 0))


def decode(data: bytes, file: str) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than {MAX_BYTES >> 20} MiB", "split it into several manifests", file, 1)
    unmarked = "utf-16-be" if data[:1] == b"\0" else "utf-16-le" if data[1:2] == b"\0" else "utf-8-sig"
    encoding = next((name for mark, name in _BOMS if data.startswith(mark)), unmarked)
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        name = encoding.removesuffix("-sig").upper()
        raise InputError(f"byte 0x{data[error.start]:02x} is not {name}", "save it as UTF-8", file, line) from None


def parse(text: str, file: str) -> Document:
    try:
        return _Composer(file, text).compose()
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text, file) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise InputError(f"character U+{error.character:04X} is not allowed in YAML", "delete it", file, line) from None


def _explain(error: yaml.MarkedYAMLError, text: str, file: str) -> InputError:
    lines = text.split("\n")
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    number = min(marks[0].line, len(lines) - 1) if marks else 0
    problem = error.problem or "it is not YAML"
    for index in [number, *(mark.line for mark in marks)]:
        line = lines[min(index, len(lines) - 1)]
        if "\t" in line[: len(line) - len(line.lstrip())] or ("\t" in line and "character" in problem):
            return InputError("a tab stands where YAML needs spaces", "replace it with spaces", file, index + 1)
        if "\xa0" in line[: len(line) - len(line.lstrip())]:
            return InputError("a no-break space stands in the indentation", "use plain spaces", file, index + 1)
        if line.startswith("```"):
            return InputError("a Markdown fence is not YAML", "delete the lines with ```", file, index + 1)
    if any(":\xa0" in line for line in lines[max(number - 1, 0) : number + 1]):
        number -= ":\xa0" not in lines[number]
        return InputError("a no-break space follows the colon", "use a plain space", file, number + 1)
    if "mapping values are not allowed" in problem:
        cause = "a colon stands inside a value, or this line is indented more than the keys beside it"
        return InputError(cause, f"check the indentation; for code with a colon, {BLOCK_HINT}", file, number + 1)
    context = ""
    if error.context and error.context_mark:
        context = f" {error.context} that starts on line {error.context_mark.line + 1}"
    remedy = f"check the indentation, quotes and brackets; for code, {BLOCK_HINT}"
    return InputError(f"not valid YAML: {problem}{context}", remedy, file, number + 1)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Composer:
    def __init__(self, file: str, text: str) -> None:
        self.document = Document(file)
        self.events: Iterator[Any] = yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        self.lines = text.split("\n")
        self.anchors: dict[str, tuple[object, int]] = {}
        self.size = 0

    def compose(self) -> Document:
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self.value(next(self.events), ())
                if self.document.value and value:
                    raise self.error(event, "a second YAML document starts here", "keep one manifest in each file")
                self.document.value = self.document.value or value
        return self.document

    def error(self, event: Any, cause: str, remedy: str) -> InputError:
        return InputError(cause, remedy, self.document.file, _line(event))

    def value(self, event: Any, path: Path) -> object:
        self.document.lines.setdefault(path, _line(event))
        before = self.size
        value: object
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"the alias `*{event.anchor}` has no anchor before it", "quote the value")
            value, size = self.anchors[event.anchor]
            self.size += size
        elif event.tag is not None:
            raise self.error(event, f"YAML tags such as `{event.tag}` are not allowed", "remove it, or quote the value")
        elif len(path) > MAX_DEPTH:
            raise self.error(event, f"values are nested more than {MAX_DEPTH} deep", "flatten them")
        elif isinstance(event, yaml.ScalarEvent):
            value = event.value
            self.size += 1 + len(event.value) // 64
            if event.style in ("|", ">"):
                self.document.blocks.add(path)
            if event.style != "|" and event.end_mark and event.end_mark.line >= _line(event):
                self.document.folded[path] = self.lines[_line(event) - 1 : event.end_mark.line + 1]
        else:
            self.size += 1
            value = self.sequence(path) if isinstance(event, yaml.SequenceStartEvent) else self.mapping(path)
        if self.size > MAX_VALUES:
            cause = f"with its aliases expanded, the manifest has more than {MAX_VALUES:,} values"
            raise self.error(event, cause, "remove the aliases, or split the file")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.size - before
        return value

    def sequence(self, path: Path) -> list[object]:
        items: list[object] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.value(event, (*path, len(items))))
        return items

    def mapping(self, path: Path) -> dict[str, object]:
        entries: dict[str, object] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent) or event.tag is not None:
                raise self.error(event, "a key must be plain text", f"for code, {BLOCK_HINT}")
            key = event.value
            if key in entries:
                kind = "id" if path == ("patches",) else "key"
                cause = f"duplicate {kind} `{key}`, first used on line {self.document.line((*path, key))}"
                raise self.error(event, cause, "rename or remove one of them")
            self.document.lines[(*path, key)] = _line(event)
            entries[key] = self.value(next(self.events), (*path, key))
        merged = entries.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                cause = "`<<` takes an alias of a mapping, or a list of them"
                raise self.document.error((*path, "<<"), cause, "write the keys out")
            entries = defaults | entries
        return entries
