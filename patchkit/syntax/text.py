"""A module's source as text: where its `ast` nodes, its lines and its logical lines lie.

An offset counts characters from the start of the text. A logical line is a header or a line of
simple statements, which brackets, strings and backslashes may carry over several written lines.
"""

from __future__ import annotations

import ast
import bisect
import functools
import itertools
import re
import tokenize
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from patchkit.syntax import lexer
from patchkit.syntax.nodes import DefinitionNode

Located = ast.stmt | ast.expr | ast.keyword | ast.alias  # the nodes that can be looked up
_BLANKS = " \t\f"
_OTHER_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_COLON = lexer.in_code(":")


def split_lines(text: str) -> list[str]:
    """Split text as Python does, keeping the endings. `str.splitlines` also cuts at a form feed."""
    if not any(mark in text for mark in _OTHER_BREAKS):
        return text.splitlines(keepends=True)  # ten times quicker
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def lines_with(source: bytes, marks: Iterable[bytes]) -> list[int]:
    """Return the numbers of the lines that have any of some texts, in order."""
    if b"\r" in source:
        source = source.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    offsets = (match.start() for mark in marks for match in re.finditer(re.escape(mark), source))
    lines = set()
    line, counted = 1, 0
    for offset in sorted(offsets):
        line += source.count(b"\n", counted, offset)
        counted = offset
        lines.add(line)
    return sorted(lines)


class _LogicalLines(NamedTuple):
    starts: list[int]  # of the first written line of each
    ends: list[int]  # past the ending of the last


def _logical_line_numbers(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the numbers of the first and the last written line of each logical line."""
    # Without margins, and with one kind of ending, every Python's tokenizer reads them alike.
    plain = (line.lstrip(_BLANKS).rstrip("\r\n") + "\n" for line in lines)
    first = None
    for token in tokenize.generate_tokens(plain.__next__):
        number, _ = token.start
        if first is None:
            if token.string.strip() and token.type != tokenize.COMMENT:
                first = number
        elif token.type == tokenize.NEWLINE:
            yield first, number
            first = None


class Text:
    """Source that parses. Nothing here changes it: `rewriting.apply_changes` does."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._byte_columns: dict[int, list[int]] = {}  # of each character, by line
        first_ending = re.search(r"\r\n|\r|\n", text)
        self.newline = first_ending[0] if first_ending else "\n"
        self._logical_lines = _LogicalLines([], [])  # those that have been read

    @functools.cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @functools.cached_property
    def _line_starts(self) -> list[int]:
        return [0, *itertools.accumulate(map(len, self.lines))]

    @functools.cached_property
    def _unread_logical_lines(self) -> Iterator[tuple[int, int]]:
        return _logical_line_numbers(self.lines)

    # Nodes.

    def start(self, node: Located, decorators: bool = True) -> int:
        """Return where a node starts: for a definition at its first `@`, if `decorators`."""
        if decorators and isinstance(node, DefinitionNode) and node.decorator_list:
            return self._first_token(self.start(node.decorator_list[0]))
        return self.offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self.offset(node.end_lineno or 0, node.end_col_offset or 0)

    def segment(self, node: Located) -> str:
        """Return a node's source, with a definition's decorators."""
        return self.text[self.start(node) : self.end(node)]

    def header_end(self, node: DefinitionNode) -> int:
        """Return the offset just past the colon that ends a definition's header."""
        start, body = self.start(node, decorators=False), self.start(node.body[0])
        return max(
            match.end() for match in _COLON.finditer(self.text, start, body) if match["code"]
        )

    def is_elif(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and self.text.startswith("elif", self.start(node))

    # Written lines, which are numbered from 1.

    def offset(self, line: int, column: int = 0) -> int:
        """Return the offset of a position of `ast`, whose columns count UTF-8 bytes."""
        if column and not self.lines[line - 1].isascii():
            if line not in self._byte_columns:
                sizes = (len(character.encode()) for character in self.lines[line - 1])
                self._byte_columns[line] = [0, *itertools.accumulate(sizes)]
            column = bisect.bisect_left(self._byte_columns[line], column)
        return self._line_starts[min(line - 1, len(self.lines))] + column

    def line_number(self, offset: int) -> int:
        """Return the line that holds an offset. The end of the text is on one more line."""
        return bisect.bisect_right(self._line_starts, offset)

    def line_start(self, offset: int) -> int:
        line = self.line_number(offset)
        if line > len(self.lines) > 0 and not self.text.endswith(("\n", "\r")):
            line -= 1  # the end of a last line that has no ending
        return self.offset(line)

    def indent_at(self, offset: int) -> str:
        """Return the margin of the line that holds an offset."""
        start = self.line_start(offset)
        margin = self.text[start : self._past_blanks(start)]
        return margin.rpartition("\f")[2]  # a form feed sets the column back to zero

    def begins_line(self, offset: int) -> bool:
        return not self.text[self.line_start(offset) : offset].strip()

    def _past_blanks(self, offset: int) -> int:
        while offset < len(self.text) and self.text[offset] in _BLANKS:
            offset += 1
        return offset

    # Logical lines.

    def before(self, offset: int) -> int:
        """Return the start of the logical line that holds an offset."""
        starts = self._logical_lines_through(offset).starts
        return starts[bisect.bisect_right(starts, offset) - 1]

    def before_comments(self, line_start: int) -> int:
        """Return the start of the comments right above a logical line, if indented as it is."""
        opening = self.indent_at(line_start) + "#"
        first = self.line_number(line_start)
        highest = self.line_number(self.previous_end(line_start))
        while first > highest and self.lines[first - 2].startswith(opening):
            first -= 1
        return self.offset(first)

    def after(self, node: ast.stmt) -> int:
        """Return the end of the logical line on which a statement ends."""
        ends = self._logical_lines_through(self.end(node)).ends
        return ends[bisect.bisect_left(ends, self.end(node))]

    def previous_end(self, offset: int) -> int:
        """Return the end of the logical line before the one that holds an offset, or 0."""
        ends = self._logical_lines_through(offset).ends
        earlier = bisect.bisect_right(ends, offset)
        return ends[earlier - 1] if earlier else 0

    def block_indent(self, offset: int) -> str:
        """Return the margin of the logical line that holds an offset."""
        return self.indent_at(self.before(offset))

    def stands_first(self, offset: int) -> bool:
        """Whether no header and no other statement comes before an offset on its logical line."""
        return self._first_token(offset) == offset

    def stands_last(self, node: ast.stmt) -> bool:
        """Whether no other statement comes after this one on its logical line."""
        rest = self.text[self.end(node) : self.after(node)]
        return not rest.partition("#")[0].strip(_BLANKS + "\r\n\\;")

    def _first_token(self, offset: int) -> int:
        return self._past_blanks(self.before(offset))

    def _logical_lines_through(self, offset: int) -> _LogicalLines:
        """Return at least those up to an offset. The tokenizer is slow, so it reads no further."""
        starts, ends = self._logical_lines
        if not ends or ends[-1] <= offset:
            for first, last in self._unread_logical_lines:
                starts.append(self.offset(first))
                ends.append(self.offset(last + 1))
                if ends[-1] > offset:
                    break
        return self._logical_lines


# For `bytes.translate`: whatever cannot be part of a name becomes a space.
_BLANK_PUNCTUATION = bytes(
    byte if chr(byte).isalnum() or byte == ord("_") or byte > 127 else ord(" ")
    for byte in range(256)
)
_IMPORTED_NAMES = re.compile(rb"import *(\([^)#]*(?:#[^\n]*[^)#]*)*|[^\n\\]*(?:\\\s*[^\n\\]*)*)")


def words_in_order(text: str) -> list[str]:
    """Return the names, keywords and numbers of a text, those in strings and comments too."""
    return text.encode(errors="replace").translate(_BLANK_PUNCTUATION).decode().split()


def encoded_words(source: bytes) -> list[bytes]:
    return source.translate(_BLANK_PUNCTUATION).split()


def imported_text(source: bytes) -> bytes:
    """Return the text after each `import`, which may be in a string or a comment."""
    return b" ".join(_IMPORTED_NAMES.findall(source))


def words_of(text: str) -> set[str]:
    return set(words_in_order(text.removeprefix("\ufeff")))
