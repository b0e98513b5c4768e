"""A module's source as text, addressed by syntax nodes. Whatever is not spliced stays as it is, byte for byte."""

from __future__ import annotations

import ast
import bisect
import functools
import itertools
import re
import tokenize

Located = ast.stmt | ast.expr | ast.keyword | ast.alias
_BLANKS = r"(?:[ \t\f]|\\(?:\r?\n|\r(?!\n)))"


def split_lines(text: str) -> list[str]:
    """As Python counts lines: `str.splitlines` would also cut at a form feed."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


class Text:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = split_lines(text)
        self._starts = [0, *itertools.accumulate(map(len, self.lines))]
        self._columns: dict[int, list[int]] = {}
        ending = re.search(r"\r\n|\r|\n", text)
        self.newline = ending[0] if ending else "\n"

    def offset(self, line: int, column: int = 0) -> int:
        """`ast` counts columns in UTF-8 bytes."""
        if column and not self.lines[line - 1].isascii():
            column = bisect.bisect_left(self._byte_columns(line), column)
        return self._starts[min(line - 1, len(self.lines))] + column

    def _byte_columns(self, line: int) -> list[int]:
        if line not in self._columns:
            sizes = (len(character.encode()) for character in self.lines[line - 1])
            self._columns[line] = [0, *itertools.accumulate(sizes)]
        return self._columns[line]

    def start(self, node: Located, decorators: bool = True) -> int:
        if decorators and (first := next(iter(getattr(node, "decorator_list", ())), None)):
            return self._opening(self.start(first))
        return self.offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self.offset(node.end_lineno or 0, node.end_col_offset or 0)

    def segment(self, node: Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def line_number(self, offset: int) -> int:
        return bisect.bisect_right(self._starts, offset)

    def is_elif(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and self.text.startswith("elif", self.start(node))

    def line_start(self, offset: int) -> int:
        index = bisect.bisect_right(self._starts, offset) - 1
        if index == len(self.lines) and index and not self.text.endswith(("\n", "\r")):
            index -= 1  # the end of a last line that has no ending
        return self._starts[index]

    def indent_at(self, offset: int) -> str:
        margin = re.compile(r"[ \t\f]*").match(self.text, self.line_start(offset))
        assert margin
        return margin[0].rpartition("\f")[2]  # a form feed sets the column back to zero

    def begins_line(self, offset: int) -> bool:
        return not self.text[self.line_start(offset) : offset].strip()

    @functools.cached_property
    def _logical_lines(self) -> tuple[list[int], list[int]]:
        """Where each starts and ends. Brackets, strings and backslashes carry one over several written lines."""
        starts: list[int] = []
        ends: list[int] = []
        # Without margins, and with one kind of ending, every Python's tokenizer reads the lines alike.
        lines = (line.lstrip(" \t\f").rstrip("\r\n") + "\n" for line in self.lines)
        for token in tokenize.generate_tokens(lines.__next__):
            if len(starts) == len(ends):
                if token.string.strip() and token.type != tokenize.COMMENT:
                    starts.append(self.offset(token.start[0]))
            elif token.type == tokenize.NEWLINE:
                ends.append(self.offset(token.start[0] + 1))
        return starts, ends

    def before(self, offset: int) -> int:
        """The start of the logical line that holds an offset, where whole lines can go in front of it."""
        starts, _ = self._logical_lines
        return starts[bisect.bisect_right(starts, offset) - 1]

    def after(self, node: ast.stmt) -> int:
        """The start of the line that follows a statement, and any that semicolons join to it."""
        _, ends = self._logical_lines
        return ends[bisect.bisect_left(ends, self.end(node))]

    def previous_end(self, offset: int) -> int:
        """The end of the logical line before the one that holds an offset."""
        _, ends = self._logical_lines
        return ends[bisect.bisect_right(ends, offset) - 1]

    def stands_last(self, node: ast.stmt) -> bool:
        """Whether no other statement comes after it on its logical line."""
        rest = self.text[self.end(node) : self.after(node)]
        return not rest.partition("#")[0].strip(" \t\f\r\n\\;")

    def block_indent(self, offset: int) -> str:
        """The indentation that counts for the statement at an offset, on whichever line that is written."""
        return self.indent_at(self.before(offset))

    def _opening(self, offset: int) -> int:
        margin = re.compile(r"[ \t\f]*").match(self.text, self.before(offset))
        assert margin
        return margin.end()

    def stands_first(self, offset: int) -> bool:
        """Whether no header and no other statement comes before it on its logical line."""
        return self._opening(offset) == offset

    def blanks_before(self, offset: int) -> int:
        """Where the spaces and backslashes begin that part a statement from its header."""
        start = self.before(offset)
        return start + len(self.text[start:offset].rstrip(" \t\f\r\n\\"))

    def end_with_semicolon(self, node: Located) -> int:
        """A statement's end, past a semicolon or a backslash that leads to no other statement."""
        tail = re.compile(rf"{_BLANKS}*;?{_BLANKS}*(?=[#\r\n]|\Z)").match(self.text, self.end(node))
        return self.end(node) + (len(tail[0].rstrip(" \t\f")) if tail else 0)

    def header_end(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> int:
        """Just past the colon that ends a header."""
        start, stop = self.start(node, decorators=False), self.start(node.body[0])
        tokens = (
            r"""(?s)'''.*?'''|\"\"\".*?\"\"\"|'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"|\#[^\r\n]*|:"""
        )
        return max(
            found.end()
            for found in re.compile(tokens).finditer(self.text, start, stop)
            if found[0] == ":"
        )
