"""Where the keys, values, anchors and comments of a manifest stand in its text.

The text must be one that `document.parse` accepts. An offset counts characters from its start.
"""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

_LINE_BREAKS = "\r\n\x85\u2028\u2029"  # as YAML counts them
_LINE_BREAK = re.compile(f"\r\n|[{_LINE_BREAKS}]")
_COMMENT = re.compile(f"(?<!\\S)#[^{_LINE_BREAKS}]*")


@dataclass
class WrittenValue:
    """A scalar, an alias, a list or a mapping, as it is written."""

    start: int
    end: int  # past its last character that is not a blank
    anchor: str | None = None  # that it defines
    alias: str | None = None  # the anchor that it refers to
    scalar: str | None = None
    is_block_scalar: bool = False
    is_bracketed: bool = False
    items: list[WrittenValue] = field(default_factory=list)  # of a list
    pairs: dict[str, WrittenPair] = field(default_factory=dict)  # of a mapping

    def walk(self) -> Iterator[WrittenValue]:
        yield self
        for item in self.items:
            yield from item.walk()
        for pair in self.pairs.values():
            yield pair.key
            yield from pair.value.walk()

    def anchors(self) -> set[str]:
        return {part.anchor for part in self.walk() if part.anchor}

    def aliases(self) -> set[str]:
        return {part.alias for part in self.walk() if part.alias}


@dataclass
class WrittenPair:
    key: WrittenValue
    value: WrittenValue


class ManifestLayout:
    """One manifest's text, which has no byte order mark."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._line_starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        self._events: Iterator[Any] = yaml.parse(text, Loader=loader)
        documents = [
            self._value(next(self._events))
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        self.top = next(value for value in documents if value.pairs)

    def margin(self, pair: WrittenPair) -> str:
        """Return what stands before a key on its line."""
        return self.text[self.start(pair) : pair.key.start]

    def start(self, pair: WrittenPair) -> int:
        """Return the start of a key's line."""
        return self._line_starts[self._index(pair.key.start)]

    def end(self, pair: WrittenPair) -> int:
        """Return the end of a value's last line, or of the comments indented under its key."""
        depth = len(self.margin(pair))
        last = self._index(max(pair.key.end, pair.value.end))
        for index in range(last + 1, len(self._line_starts)):
            line = self._line(index)
            if line.startswith(" " * (depth + 1)) and line.lstrip().startswith("#"):
                last = index
            elif line.strip():
                break
        return self._line_starts[last] + len(self._line(last))

    def before_comments(self, pair: WrittenPair) -> int:
        """Return the start of the comments right above a key that are indented as it is."""
        opening = self.margin(pair) + "#"
        index = self._index(pair.key.start)
        while index and self._line(index - 1).startswith(opening):
            index -= 1
        return self._line_starts[index]

    def past_blank_lines(self, line_start: int) -> int:
        index = self._index(line_start)
        while line_start < len(self.text) and not self._line(index).strip():
            line_start += len(self._line(index))
            index += 1
        return line_start

    def follows_blank_line(self, line_start: int) -> bool:
        index = self._index(line_start)
        return index > 0 and not self._line(index - 1).strip()

    def comments(self, pair: WrittenPair) -> tuple[str, list[str]]:
        """Return the comment behind a key's line, with its blanks, and those on the later lines."""
        key_line = self._index(pair.key.start)
        behind, later = "", []
        for start, end in self._between_scalars(pair):
            for comment in _COMMENT.finditer(self.text, start, end):
                if self._index(comment.start()) == key_line:
                    blanks = start + len(self.text[start : comment.start()].rstrip())
                    behind = self.text[blanks : comment.end()]
                else:
                    later.append(comment[0])
        return behind, later

    def _between_scalars(self, pair: WrittenPair) -> Iterator[tuple[int, int]]:
        """Yield the stretches of a pair's lines in which a `#` can start a comment."""
        position = pair.key.end
        for part in pair.value.walk():
            if part.is_block_scalar:
                header = self._index(part.start)
                yield position, self._line_starts[header] + len(self._line(header))
                position = self._line_starts[header] + len(self._line(header))
            elif part.scalar:
                yield position, part.start
            if part.scalar:
                position = max(position, part.end)
        yield position, self.end(pair)

    def _index(self, offset: int) -> int:
        return bisect.bisect_right(self._line_starts, offset) - 1

    def _line(self, index: int) -> str:
        starts = self._line_starts
        return self.text[starts[index] : starts[index + 1] if index + 1 < len(starts) else None]

    def _offset(self, mark: Any) -> int:
        if mark.line >= len(self._line_starts):
            return len(self.text)
        return int(self._line_starts[mark.line] + mark.column)

    def _value(self, event: Any) -> WrittenValue:
        start, end = self._offset(event.start_mark), self._offset(event.end_mark)
        value = WrittenValue(start, start + len(self.text[start:end].rstrip()))
        if isinstance(event, yaml.AliasEvent):
            value.alias = event.anchor
            return value
        value.anchor = event.anchor
        if isinstance(event, yaml.ScalarEvent):
            value.scalar = event.value
            value.is_block_scalar = event.style in ("|", ">")
            return value

        parts = []
        while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
            parts.append(self._value(inner))
        value.is_bracketed = bool(event.flow_style)
        value.end = self._offset(inner.end_mark) if value.is_bracketed else parts[-1].end
        if isinstance(event, yaml.SequenceStartEvent):
            value.items = parts
        else:
            pairs = map(WrittenPair, parts[::2], parts[1::2])
            value.pairs = {pair.key.scalar or "": pair for pair in pairs}
        return value
