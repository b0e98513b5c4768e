"""Cutting code out of a file, so that it stands on its own in a manifest or an editor."""

from __future__ import annotations

import ast
import re

from patchkit.syntax.text import Text

_STRING = r"""'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\"|'(?:\\.|[^\\'\n])*'|"(?:\\.|[^\\"\n])*\""""
_COMMENT = re.compile(rf"({_STRING})|(?:\n[ \t]*|[ \t]*)#[^\n]*", re.DOTALL)


def excerpt(text: Text, start: int, end: int) -> str:
    """Moved to the left margin. The contents of strings that span lines stay as they are."""
    code = re.sub(r"\r\n?", "\n", text.text[start:end])
    margin = rf"(?s)({_STRING}|#[^\n]*)|\n[ \t]{{0,{len(text.indent_at(start))}}}"
    return re.sub(margin, lambda found: found[1] or "\n", code)


def without_comments(code: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "", code)


def comments_above(text: Text, node: ast.stmt) -> list[str]:
    start = text.start(node)
    line = min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1
    found: list[str] = []
    while line and text.begins_line(start) and text.lines[line - 1].startswith(text.indent_at(start) + "#"):
        line -= 1
        found.insert(0, text.lines[line].strip())
    return found


def comment_after(text: Text, node: ast.stmt) -> str:
    found = re.compile(r"[ \t]*#[^\r\n]*").match(text.text, text.end(node))
    return found[0] if found else ""
