"""Cutting code out of a file, so that it stands on its own in a manifest or an editor."""

from __future__ import annotations

import ast
import re

from patchkit.syntax import lexer
from patchkit.syntax.text import Text, split_lines

_COMMENT_AFTER = re.compile(rf"[ \t]*{lexer.COMMENT}")


def excerpt(text: Text, start: int, end: int) -> str:
    """Return a stretch of source, moved to the left margin and with "\\n" between its lines."""
    code = re.sub(r"\r\n?", "\n", text.text[start:end])
    return lexer.dedented(code, len(text.indent_at(start)))


def of_nodes(text: Text, first: ast.stmt | ast.expr, last: ast.stmt | ast.expr) -> str:
    """Return the excerpt from the start of one node to the end of another."""
    return excerpt(text, text.start(first), text.end(last))


def comments_above(text: Text, node: ast.stmt) -> list[str]:
    """Return the comment lines right above a statement that are indented as it is."""
    start = text.start(node)
    if not text.begins_line(start):
        return []
    line_start = text.line_start(start)
    comments = text.text[text.before_comments(line_start) : line_start]
    return [comment.strip() for comment in split_lines(comments)]


def comment_after(text: Text, node: ast.stmt) -> str:
    """Return the comment behind a statement, with the blanks before it, or ""."""
    comment = _COMMENT_AFTER.match(text.text, text.end(node))
    return comment[0] if comment else ""
