"""One of the plugin's files while it is being fixed. Whatever is not spliced stays as it is, byte for byte."""

from __future__ import annotations

import ast
import contextlib
import functools
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from patchkit.plugin.scopes import Scopes
from patchkit.syntax import parsing
from patchkit.syntax.text import Located, Text, split_lines


class Unsafe(Exception):
    """A place that must be left to a human. The argument says why."""


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    text: str

    def overlaps(self, other: Edit) -> bool:
        return self != other and self.start < other.end and other.start < self.end

    def lies_within(self, other: Edit) -> bool:
        is_shorter = self.end - self.start < other.end - other.start
        return is_shorter and self.overlaps(other) and other.start <= self.start and self.end <= other.end


class Line(NamedTuple):
    origin: int  # its number in the original
    is_protected: bool = False  # it serves another release


class Source:
    """One of the plugin's files. Only one that was given is ever changed."""

    def __init__(self, path: str, module: str, is_given: bool) -> None:
        self.path, self.module, self.is_given = path, module, is_given
        self.is_package = os.path.basename(path) == "__init__.py"
        self.package = module if self.is_package else module.rpartition(".")[0]
        self.stems: set[str] = set()  # the last parts of the names by which it can be imported
        self.original = Path(path).read_bytes()
        self.problem: Exception | None = None  # why it does not parse, once that has been tried
        self.reset()

    def reset(self) -> None:
        try:
            self.encoding = parsing.encoding_of(self.original)
            self._read(self.original.decode(self.encoding))
        except (SyntaxError, UnicodeError) as error:
            self.problem = error
            self._read(self.original.decode("latin-1"))
        self.lines = [Line(number) for number in range(1, len(self.text.lines) + 2)]
        self.is_changed = False
        self.changed_members: set[tuple[str, str]] = set()  # each class, and the old name in it

    def _read(self, text: str) -> None:
        self.text = Text(text)
        self.words = set(re.findall(r"\w+", text))
        self.may_have_star = bool(re.search(r"import[\s\\]*\*", text))
        self.groups: list[list[Edit]] = []
        self.forget_left()
        vars(self).pop("scopes", None)

    def forget_left(self) -> None:
        self.left: set[tuple[int, str]] = set()
        self.lines_left: set[int] = set()  # every line of the places in `left`

    def syntax_problem(self) -> Exception | None:
        if not self.problem:
            try:
                parsing.parse(self.original)
            except (SyntaxError, UnicodeError) as error:
                self.problem = error
        return self.problem

    @functools.cached_property
    def scopes(self) -> Scopes:
        """A neighbour that does not parse counts as empty."""
        try:
            return Scopes(parsing.parse(self.text.text), self.package)
        except SyntaxError:
            return Scopes(parsing.parse(""), self.package)

    @property
    def content(self) -> bytes:
        return self.text.text.encode(self.encoding) if self.is_changed else self.original

    def protect(self, numbers: set[int]) -> None:
        self.lines = [Line(line.origin, number in numbers) for number, line in enumerate(self.lines, 1)]

    def is_protected(self, number: int) -> bool:
        return self.lines[number - 1].is_protected

    def leave(self, node: Located, cause: object) -> None:
        if not self.is_protected(node.lineno):
            self.left.add((node.lineno, str(cause)))
            last = node.lineno if hasattr(node, "body") else node.end_lineno or node.lineno
            self.lines_left.update(range(node.lineno, last + 1))

    @contextlib.contextmanager
    def guarding_depth(self) -> Iterator[None]:
        try:
            yield
        except RecursionError:
            self.groups, self.left = [], {(1, "the code is nested too deeply")}

    def replacing(self, node: Located, text: str) -> Edit:
        return Edit(self.text.start(node), self.text.end(node), text)

    def renaming(self, node: ast.Attribute, text: str) -> Edit:
        return Edit(self.text.end(node) - len(node.attr), self.text.end(node), text)

    def retyping(self, node: ast.Constant, text: str) -> Edit:
        start = self.text.text.find(str(node.value), self.text.start(node), self.text.end(node))
        if start < 0:
            return self.replacing(node, repr(text))
        return Edit(start, start + len(str(node.value)), text)

    def separator(self, statement: ast.stmt) -> str:
        """What puts another statement beside this one, in the same block."""
        start = self.text.start(statement)
        return self.text.newline + self.text.indent_at(start) if self.text.begins_line(start) else "; "

    def commit(self) -> bool:
        """Apply each group of edits whole. One that overlaps an earlier group waits for the next round."""
        chosen: set[Edit] = set()
        for group in self.groups:
            if not any(edit.overlaps(earlier) for edit in group for earlier in chosen):
                chosen.update(edit for edit in group if not any(map(edit.lies_within, group)))
        text, lines = self.text.text, list(self.lines)
        for edit in sorted(chosen, reverse=True):
            line = len(split_lines(text[: edit.start] + ".")) - 1
            old, new = (len(split_lines(each + ".")) for each in (text[edit.start : edit.end], edit.text))
            if old != new:
                lines[line : line + old] = [lines[line]] * (new - 1) + [lines[line + old - 1]]
            text = text[: edit.start] + edit.text + text[edit.end :]
        self.groups = []
        if text == self.text.text:
            return False
        parsing.check_compiles(text.encode(self.encoding))
        self._read(text)
        self.lines, self.is_changed = lines, True
        return True
