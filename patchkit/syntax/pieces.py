"""The piece of a module that libcst is given: a top-level statement, with most of it folded away.

libcst is slow, cannot read all that Python can, and loses a few bytes of what it reads. So it sees
only the statements that change and the headers around them. One name stands in for each run of
other lines, which come back exactly as they were. For a change to one line of a method:

    class Model(Base):
        _patchkit_folded_0
        def forward(self, x):
            _patchkit_folded_1
            return self.norm(x)
        _patchkit_folded_2
"""

from __future__ import annotations

import ast
import bisect
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchkit.syntax.nodes import blocks_of
from patchkit.syntax.text import Text, split_lines

FOLDED_CODE = "_patchkit_folded_"
FOLDED_COMMENTS = "_patchkit_comments_"  # for lines that hold no statement
_STAND_IN = re.compile(rf"[ \t]*(?:{FOLDED_CODE}|{FOLDED_COMMENTS})(\d+)[\r\n]+")


class _Fold(NamedTuple):
    start: int
    end: int
    stand_in: str  # a whole line


class Piece:
    """Consecutive top-level statements. What holds none of the `touched` offsets is folded."""

    def __init__(self, text: Text, statements: Sequence[ast.stmt], touched: list[int]) -> None:
        self.text = text
        self.start = text.before(text.start(statements[0]))
        self.end = text.after(statements[-1])
        self._touched = sorted(touched)
        self._folds: list[_Fold] = []
        self._fold_block(statements, self.start)

        # Where each stretch of kept lines starts, in the module and in `code`.
        self._kept_starts = [self.start, *(fold.end for fold in self._folds)]
        self._code_starts = [0]
        parts = []
        for start, fold in zip(self._kept_starts, self._folds, strict=False):
            parts.append(text.text[start : fold.start] + fold.stand_in)
            self._code_starts.append(self._code_starts[-1] + len(parts[-1]))
        self.code = "".join(parts) + text.text[self._kept_starts[-1] : self.end]

    def locate(self, offset: int) -> int:
        """Return where an offset of the module's text lies in `code`."""
        index = bisect.bisect_right(self._kept_starts, offset) - 1
        return self._code_starts[index] + offset - self._kept_starts[index]

    def line_numbers(self) -> list[int]:
        """Return, for each line of `code`, its number in the module."""
        numbers = []
        number = self.text.line_number(self.start)
        for line in split_lines(self.code):
            numbers.append(number)
            fold = self._fold_of(line)
            number = self.text.line_number(fold.end) if fold else number + 1
        return numbers

    def unfold(self, line: str) -> str:
        """Return the lines that a stand-in stands for. Any other line is returned as it is."""
        fold = self._fold_of(line)
        return self.text.text[fold.start : fold.end] if fold else line

    def _fold_of(self, line: str) -> _Fold | None:
        stand_in = _STAND_IN.fullmatch(line)
        return self._folds[int(stand_in[1])] if stand_in else None

    def _fold_block(self, block: Sequence[ast.stmt], position: int) -> None:
        """Fold the lines of a block, from `position` on, that hold no touched statement."""
        text = self.text
        indent = text.block_indent(text.start(block[0]))
        following = 0  # the index after that of the last touched statement
        for index in self._touched_in(block):
            statement = block[index]
            start, end = self._first_line(statement), text.after(statement)
            comments = text.before_comments(start)
            if self._is_touched(comments, start):
                start = comments  # they stay unfolded, for lines that go above them
            self._fold(
                position, start, indent + (FOLDED_CODE if index > following else FOLDED_COMMENTS)
            )
            for inner in self._indented_blocks(statement):
                self._fold_block(inner, text.previous_end(text.start(inner[0])))
            position, following = end, index + 1
        self._fold(position, text.after(block[-1]), indent + FOLDED_CODE)

    def _touched_in(self, block: Sequence[ast.stmt]) -> Iterator[int]:
        """Yield the indexes of the touched statements, without a look at each of the others."""
        touched, index = self._touched, 0
        while index < len(block):
            nearest = bisect.bisect_left(touched, self._first_line(block[index]))
            if nearest == len(touched):
                return
            index = bisect.bisect_right(block, touched[nearest], index, key=self.text.after)
            if index < len(block) and self._first_line(block[index]) <= touched[nearest]:
                yield index
                index += 1

    def _first_line(self, statement: ast.stmt) -> int:
        return self.text.before(self.text.start(statement))

    def _fold(self, start: int, end: int, name: str) -> None:
        if start < end:
            self._folds.append(_Fold(start, end, f"{name}{len(self._folds)}{self.text.newline}"))

    def _is_touched(self, start: int, end: int) -> bool:
        return bisect.bisect_left(self._touched, start) < bisect.bisect_left(self._touched, end)

    def _indented_blocks(self, statement: ast.stmt) -> Iterator[list[ast.stmt]]:
        """Yield a statement's blocks in source order, but for those on their header's line."""
        for block in blocks_of(statement):
            if self.text.is_elif(block[0]):
                yield from self._indented_blocks(block[0])
            elif self.text.stands_first(self.text.start(block[0])):
                yield block
