"""YAML as dictionaries, lists and strings, with the line of every value.

Every scalar stays a string, because a loader that gives types reads `2.10` as 2.1.
"""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from patchkit.errors import ErrorLog, InputError

MAX_BYTES = 8 << 20
MAX_DEPTH = 16
MAX_VALUES = 500_000  # with every alias expanded
_CHARACTERS_PER_VALUE = 64  # a long text counts as several values

Path = tuple[str | int, ...]  # the keys and indices that lead to a value
BLOCK_HINT = "write the value on the following lines, indented under `|`"
TOO_LARGE = f"the file is larger than {MAX_BYTES >> 20} MiB"
_NO_BREAK_SPACE = "\xa0"
# In the order of testing, since the first begins with the third.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass
class Document:
    """A parsed file, and how its values were written."""

    file: str
    value: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    # The scalars that begin on the line after their key, under `|` or `>`.
    blocks: set[Path] = field(default_factory=set)
    # The scalars in which YAML joined several lines, and those lines as they were written.
    folded: dict[Path, list[str]] = field(default_factory=dict)

    def line(self, path: Path) -> int:
        """The line of a value or, if it is missing, of the nearest one that would hold it."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 1)

    def error(self, path: Path, cause: str, remedy: str, inner_line: int = 0) -> InputError:
        """An error at a value. `inner_line` is a line within it, if it is a block."""
        line = self.line(path)
        if path in self.blocks:
            line += inner_line
        return InputError(cause, remedy, self.file, line)


def encoding_of(data: bytes) -> str:
    """The codec that reads a file, and writes it back with its byte order mark if it has one."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    if data[:1] == b"\0":
        return "utf-16-be"
    return "utf-16-le" if data[1:2] == b"\0" else "utf-8"


def decode(data: bytes, file: str) -> str:
    """A file's text, without a byte order mark and with plain newlines."""
    if len(data) > MAX_BYTES:
        raise InputError(TOO_LARGE, "split it into several manifests", file, 1)
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        is_marked = data.startswith(tuple(_BYTE_ORDER_MARKS))
        name = encoding.rpartition("-")[0] if is_marked else encoding
        cause = f"byte 0x{data[error.start]:02x} is not {name.upper()}"
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(cause, "save it as UTF-8", file, line) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str, file: str, log: ErrorLog | None = None) -> Document:
    """Raises InputError for what is not YAML, or is YAML that a manifest may not hold.

    With a log, a duplicate key or a tag is noted there instead, and the reading goes on.
    """
    try:
        return _Composer(file, text, log).compose()
    except yaml.MarkedYAMLError as error:
        raise _explained(error, text.split("\n"), file) from None
    except yaml.reader.ReaderError as error:
        cause = f"character U+{error.character:04X} is not allowed in YAML"
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise InputError(cause, "delete it", file, line) from None


def _explained(error: yaml.MarkedYAMLError, lines: list[str], file: str) -> InputError:
    """The likely cause of a parser's complaint. The parser counts lines from 0."""
    marked = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
    last = len(lines) - 1
    index = min(marked[0], last) if marked else 0
    problem = error.problem or "it is not YAML"

    for suspect in (index, *marked):
        if slip := _typing_slip(lines[min(suspect, last)], problem):
            return InputError(*slip, file, suspect + 1)
    for suspect in (index, max(index - 1, 0)):
        if f":{_NO_BREAK_SPACE}" in lines[suspect]:
            cause = "a no-break space follows the colon"
            return InputError(cause, "use a plain space", file, suspect + 1)
    if "mapping values are not allowed" in problem:
        cause = (
            "a colon stands inside a value, or this line is indented more than the keys beside it"
        )
        remedy = f"check the indentation; for code with a colon, {BLOCK_HINT}"
        return InputError(cause, remedy, file, index + 1)

    if error.context and error.context_mark:
        problem += f" {error.context} that starts on line {error.context_mark.line + 1}"
    remedy = f"check the indentation, quotes and brackets; for code, {BLOCK_HINT}"
    return InputError(f"not valid YAML: {problem}", remedy, file, index + 1)


def _typing_slip(line: str, problem: str) -> tuple[str, str] | None:
    """The cause and the remedy, if a line has what an editor or a paste tends to leave."""
    margin = line.removesuffix(line.lstrip())
    if "\t" in margin or ("\t" in line and "character" in problem):
        return "a tab stands where YAML needs spaces", "replace it with spaces"
    if _NO_BREAK_SPACE in margin:
        return "a no-break space stands in the indentation", "use plain spaces"
    if line.startswith("```"):
        return "a Markdown fence is not YAML", "delete the lines with ```"
    return None


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Composer:
    """Builds a document from the parser's events, and stops one that aliases would blow up."""

    def __init__(self, file: str, text: str, log: ErrorLog | None) -> None:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        self._events: Iterator[Any] = yaml.parse(text, Loader=loader)
        self._lines = text.split("\n")
        self._document = Document(file)
        self._log = log
        self._anchors: dict[str, tuple[object, int]] = {}  # each one's value, and its size
        self._size = 0  # the values so far, with every alias expanded

    def compose(self) -> Document:
        document = self._document
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self._events), ())
                if document.value and value:
                    remedy = "keep one manifest in each file"
                    raise self._error(event, "a second YAML document starts here", remedy)
                document.value = document.value or value
        return document

    def _error(self, event: Any, cause: str, remedy: str) -> InputError:
        return InputError(cause, remedy, self._document.file, _line(event))

    def _note(self, event: Any, cause: str, remedy: str) -> None:
        if self._log is None:
            raise self._error(event, cause, remedy)
        self._log.add(self._error(event, cause, remedy))

    def _value(self, event: Any, path: Path) -> object:
        self._document.lines.setdefault(path, _line(event))
        if isinstance(event, yaml.AliasEvent):
            value = self._aliased(event)
        else:
            size_before = self._size
            value = self._written(event, path)
            if event.anchor:
                self._anchors[event.anchor] = value, self._size - size_before
        if self._size > MAX_VALUES:
            cause = f"with its aliases expanded, the manifest has more than {MAX_VALUES:,} values"
            raise self._error(event, cause, "remove the aliases, or split the file")
        return value

    def _aliased(self, event: yaml.AliasEvent) -> object:
        if event.anchor not in self._anchors:
            cause = f"the alias `*{event.anchor}` has no anchor before it"
            raise self._error(event, cause, "quote the value")
        value, size = self._anchors[event.anchor]
        self._size += size
        return value

    def _written(self, event: Any, path: Path) -> object:
        if event.tag is not None:
            cause = f"YAML tags such as `{event.tag}` are not allowed"
            self._note(event, cause, "remove it, or quote the value")
        if len(path) > MAX_DEPTH:
            cause = f"values are nested more than {MAX_DEPTH} deep"
            raise self._error(event, cause, "flatten them")
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, path)
        if isinstance(event, yaml.SequenceStartEvent):
            return self._sequence(path)
        return self._mapping(path)

    def _scalar(self, event: yaml.ScalarEvent, path: Path) -> str:
        self._size += len(event.value) // _CHARACTERS_PER_VALUE
        if event.style in ("|", ">"):
            self._document.blocks.add(path)
        if event.style != "|" and event.start_mark and event.end_mark:
            first, last = event.start_mark.line, event.end_mark.line
            if last > first:
                self._document.folded[path] = self._lines[first : last + 1]
        return event.value

    def _sequence(self, path: Path) -> list[object]:
        items: list[object] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(event, (*path, len(items))))
        return items

    def _mapping(self, path: Path) -> dict[str, object]:
        entries: dict[str, object] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent) or event.tag is not None:
                raise self._error(event, "a key must be plain text", f"for code, {BLOCK_HINT}")
            key = event.value
            key_path = (*path, key)
            if key in entries:
                kind = "id" if path == ("patches",) else "key"
                first_use = self._document.line(key_path)
                cause = f"duplicate {kind} `{key}`, first used on line {first_use}"
                self._note(event, cause, "rename or remove one of them")
                self._value(next(self._events), (*path, _line(event)))  # at a path that nothing has
                continue
            self._document.lines[key_path] = _line(event)
            entries[key] = self._value(next(self._events), key_path)
        return self._merged(entries, path) if "<<" in entries else entries

    def _merged(self, entries: dict[str, object], path: Path) -> dict[str, object]:
        """The entries, with those of the mappings under the merge key `<<` as their defaults."""
        merged = entries.pop("<<")
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                cause = "`<<` takes an alias of a mapping, or a list of them"
                raise self._document.error((*path, "<<"), cause, "write the keys out")
            entries = defaults | entries
        return entries
