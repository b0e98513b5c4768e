"""One of the plugin's files while it is being fixed. Whatever is not spliced stays as it is, byte for byte."""

from __future__ import annotations

import ast
import functools
import os
import re
from dataclasses import dataclass
from pathlib import Path

from patchkit import parsing
from patchkit.fixing.scopes import Scopes
from patchkit.rewrites.text import Located, Text, split_lines


class Unsafe(Exception):
    """A place that must be left to a human. The argument says why."""


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    text: str


class Source:
    def __init__(self, path: str) -> None:
        self.path = path
        self.original = Path(path).read_bytes()
        parsing.parse(self.original)
        self.encoding = parsing.encoding_of(self.original)
        file = Path(os.path.abspath(path))
        self.is_package = file.stem == "__init__"
        # A folder without __init__.py inside a package is still part of it.
        packages = [index for index, each in enumerate(file.parents) if (each / "__init__.py").exists()]
        folders = list(file.parents)[: max(packages, default=0) + 1]
        self.package = ".".join(each.name for each in reversed(folders))
        self.module = self.package if self.is_package else f"{self.package}.{file.stem}".lstrip(".")
        self.module_names = {self.module} if packages else {self.module, file.stem}  # a script's folder is on the path
        self.protected: set[int] = set()  # lines of the original that serve other releases
        self.reset()

    def reset(self) -> None:
        self._read(self.original.decode(self.encoding))
        self.origins = list(range(1, len(self.text.lines) + 2))  # each line's number in the original
        self.is_changed = False

    def _read(self, text: str) -> None:
        self.text = Text(text)
        self.words = set(re.findall(r"\w+", text))
        self.groups: list[list[Edit]] = []
        self.left: set[tuple[int, str]] = set()
        vars(self).pop("scopes", None)

    @functools.cached_property
    def scopes(self) -> Scopes:
        return Scopes(parsing.parse(self.text.text), self.package)

    @property
    def content(self) -> bytes:
        return self.text.text.encode(self.encoding) if self.is_changed else self.original

    def is_protected(self, line: int) -> bool:
        return self.origins[line - 1] in self.protected

    def leave(self, node: Located, cause: object) -> None:
        if not self.is_protected(node.lineno):
            self.left.add((node.lineno, str(cause)))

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
            if not any(a != b and a.start < b.end and b.start < a.end for a in group for b in chosen):
                chosen.update(group)
        text, origins = self.text.text, list(self.origins)
        for edit in sorted(chosen, reverse=True):
            line = len(split_lines(text[: edit.start] + ".")) - 1
            old, new = (len(split_lines(each + ".")) for each in (text[edit.start : edit.end], edit.text))
            if old != new:
                last = origins[line + old - 1]
                origins[line : line + old] = [origins[line]] * (new - 1) + [last]
            text = text[: edit.start] + edit.text + text[edit.end :]
        self.groups = []
        if text == self.text.text:
            return False
        parsing.check_compiles(text.encode(self.encoding))
        self._read(text)
        self.origins, self.is_changed = origins, True
        return True
