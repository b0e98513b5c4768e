"""Cutting code out of a file, so that it stands on its own in a manifest or an editor."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Sequence

from patchkit.syntax import items, lexer, parsing
from patchkit.syntax.comparing import same
from patchkit.syntax.text import Text, split_lines

_STATEMENT_ENDING = re.compile(rf"([ \t]*{lexer.COMMENT})")
_ITEM_ENDING = re.compile(rf",?([ \t]*{lexer.COMMENT})")
_NO_SEPARATOR = lexer.in_code(r"[()*]")  # between two items, these belong to one of them
_ATOMS = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Constant, ast.List, ast.Dict)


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
    """Return the comment behind a statement or an item, with the blanks before it, or ""."""
    ending = _ITEM_ENDING if isinstance(node, items.Item) else _STATEMENT_ENDING
    comment = ending.match(text.text, text.end(node))
    return comment[1] if comment else ""


def of_items(text: Text, row: Sequence[ast.stmt], on_one_line: bool = False) -> str:
    """Return consecutive items with what stands between them, moved to the left margin."""
    placed = [item for item in row if items.has_place(item)]
    margin = text.indent_at(text.start(placed[0])) if placed else ""
    parts = [_item(text, row[0])] if row else []
    for before, item in itertools.pairwise(row):
        if isinstance(item, items.Decorator):
            parts.append("\n" + margin)
        elif on_one_line or not items.has_place(before) or not items.has_place(item):
            parts.append(", ")
        else:
            between = text.text[text.end(before) : text.start(item)]
            parts.append(_NO_SEPARATOR.sub(lambda mark: "" if mark["code"] else mark[0], between))
        parts.append(_item(text, item))
    return lexer.dedented(re.sub(r"\r\n?", "\n", "".join(parts)), len(margin))


def _item(text: Text, item: ast.stmt) -> str:
    match item:
        case items.Decorator(value=value):
            return "@" + held_together(text.segment(value), value)
        case items.Entry(key=None, value=value):
            return "**" + as_operand(text.segment(value), value)
        case items.Entry(key=ast.expr() as key, value=value):
            return _pair(text, item, text.end(key), value)
        case items.ParameterItem(parameter=None):
            return item.mark
        case items.ParameterItem(parameter=ast.arg() as parameter, default=ast.expr() as default):
            end = text.offset(parameter.end_lineno or 0, parameter.end_col_offset or 0)
            return _pair(text, item, end, default)
        case items.ParameterItem():
            return item.mark + text.segment(item)
        case items.Element(value=ast.NamedExpr() | ast.Yield() | ast.YieldFrom()):
            return f"({text.segment(item)})"
    return text.segment(item)


def _pair(text: Text, item: ast.stmt, first_end: int, second: ast.expr) -> str:
    """Return an item of two parts, with the other halves of the parentheses between them."""
    between = lexer.without_comments(text.text[first_end : text.start(second)])
    return "(" * between.count(")") + text.segment(item) + ")" * between.count("(")


def held_together(code: str, node: ast.expr) -> str:
    """Parenthesize an expression of several lines that would otherwise not read as itself."""
    try:
        if "\n" not in code or same(parsing.parse(code).body, [ast.Expr(node)]):
            return code
    except SyntaxError:
        pass
    return f"({code})"


def as_operand(code: str, node: ast.expr) -> str:
    """Return an expression in a form that means the same wherever it is put."""
    is_number = isinstance(node, ast.Constant) and code[:1] in "0123456789."
    if isinstance(node, _ATOMS) and not is_number:
        return held_together(code, node)
    return f"({code})"
