"""A module's source as text, addressed by syntax nodes. Whatever is not spliced stays as it is, byte for byte."""

from __future__ import annotations

import ast
import itertools
import re

Located = ast.stmt | ast.expr | ast.keyword


def split_lines(text: str) -> list[str]:
    """As Python counts lines: `str.splitlines` would also cut at a form feed."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


class Text:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = split_lines(text)
        self._starts = [0, *itertools.accumulate(map(len, self.lines))]
        ending = re.search(r"\r\n|\r|\n", text)
        self.newline = ending[0] if ending else "\n"

    def offset(self, line: int, column: int = 0) -> int:
        """`ast` counts columns in UTF-8 bytes."""
        if column and not self.lines[line - 1].isascii():
            column = len(self.lines[line - 1].encode()[:column].decode())
        return self._starts[min(line - 1, len(self.lines))] + column

    def start(self, node: Located, decorators: bool = True) -> int:
        if decorators and (first := next(iter(getattr(node, "decorator_list", ())), None)):
            return self.text.rindex("@", 0, self.start(first))
        return self.offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self.offset(node.end_lineno or 0, node.end_col_offset or 0)

    def segment(self, node: Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def line_start(self, offset: int) -> int:
        return max(self.text.rfind("\n", 0, offset), self.text.rfind("\r", 0, offset)) + 1

    def indent_at(self, offset: int) -> str:
        return re.compile(r"[ \t\f]*").match(self.text, self.line_start(offset))[0].lstrip("\f")  # type: ignore[index]

    def begins_line(self, offset: int) -> bool:
        return not self.text[self.line_start(offset) : offset].strip()

    def after(self, node: ast.stmt, siblings: list[ast.stmt] | None = None) -> int:
        """The start of the line that follows a statement, and any that semicolons join to it."""
        for each in siblings or ():
            if each.lineno == node.end_lineno and each.col_offset >= (node.end_col_offset or 0):
                node = each
        return self.offset((node.end_lineno or 0) + 1)

    def header_end(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> int:
        """Just past the colon that ends a header."""
        start, stop = self.start(node, decorators=False), self.start(node.body[0])
        tokens = r"""(?s)'''.*?'''|\"\"\".*?\"\"\"|'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"|\#[^\r\n]*|:"""
        return max(found.end() for found in re.compile(tokens).finditer(self.text, start, stop) if found[0] == ":")
