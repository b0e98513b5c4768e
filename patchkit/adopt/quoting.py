"""Quoting code for a patch, with placeholders in the place of some of it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from patchkit.syntax import excerpts, items, lexer
from patchkit.syntax.nodes import DefinitionNode, blocks_of
from patchkit.syntax.text import Text

SHORT_ANCHOR = 50  # characters, up to which a statement is quoted whole

_PARENTHESIS = lexer.in_code(r"[()]")
_CLOSING = re.compile(rf"(?:\s|{lexer.COMMENT})*\)")


class Blank(NamedTuple):
    """A stretch of source, and the placeholder that is written for it."""

    start: int
    end: int
    placeholder: str


def blank_for(text: Text, run: Sequence[ast.stmt | ast.expr], placeholder: str) -> Blank:
    """Return the blank over some nodes, with the stars and parentheses that belong to them."""
    first = run[0]
    start, end = text.start(first), text.end(run[-1])
    if isinstance(first, items.Item):
        depth = 0
        for mark in _PARENTHESIS.finditer(text.text, start, end):
            depth += {"(": 1, ")": -1}.get(mark["code"], 0)
            if depth < 0:
                start, depth = text.text.rindex("(", 0, start), 0
        while depth and (closing := _CLOSING.match(text.text, end)):
            end, depth = closing.end(), depth - 1
        if getattr(first, "mark", "") or (isinstance(first, items.Entry) and not first.key):
            start = len(text.text[: text.text.rindex("*", 0, start)].rstrip("*"))
    return Blank(start, end, placeholder)


def quoted(text: Text, start: int, end: int, blanks: Iterable[Blank] = ()) -> str:
    """Return a stretch of source as `excerpts.excerpt` does, with some parts of it left blank."""
    parts, position = [], start
    for blank in sorted(blanks):
        parts += [text.text[position : blank.start], blank.placeholder]
        position = blank.end
    code = re.sub(r"\r\n?", "\n", "".join(parts) + text.text[position:end])
    return lexer.dedented(code, len(text.indent_at(start)))


def row(text: Text, nodes: Sequence[ast.stmt], blanks: Sequence[Blank] = ()) -> str:
    """Quote consecutive statements, entries, elements or decorators."""
    first = nodes[0]
    if not isinstance(first, items.Item):
        return quoted(text, text.start(first), text.end(nodes[-1]), blanks)
    if blanks and not isinstance(first, items.Decorator):
        whole = blank_for(text, nodes, "")
        return quoted(text, whole.start, max(whole.end, *(blank.end for blank in blanks)), blanks)
    return excerpts.of_items(text, nodes)


def anchors(text: Text, node: ast.stmt) -> Iterator[str]:
    """Yield ways to name a statement or item beside which code goes, the most lasting first."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield _header_of(node)
            yield outline(text, node)
            return
        case ast.ImportFrom(module=module, level=level):
            yield f"from {'.' * level}{module or ''} import $$$"
        case _ if blocks_of(node):
            yield outline(text, node)
        case _ if text.end(node) - text.start(node) > SHORT_ANCHOR:
            yield from _without_value(text, node)
    yield row(text, [node])


def _header_of(node: DefinitionNode) -> str:
    if isinstance(node, ast.ClassDef):
        return f"class {node.name}($$$):"
    return f"{'async ' if isinstance(node, ast.AsyncFunctionDef) else ''}def {node.name}($$$):"


def outline(text: Text, node: ast.stmt) -> str:
    """Quote a compound statement without its blocks, and a definition without its parameters."""
    if isinstance(node, DefinitionNode):
        decorators = excerpts.of_items(text, items.decorators_of(node))
        return f"{decorators}\n{_header_of(node)}\n    $$$".lstrip()
    return row(text, [node], [blank_for(text, block, "$$$") for block in _own_blocks(text, node)])


def _own_blocks(text: Text, node: ast.stmt) -> Iterator[list[ast.stmt]]:
    for block in blocks_of(node):
        if text.is_elif(block[0]):
            yield from _own_blocks(text, block[0])
        elif text.stands_first(text.start(block[0])):
            yield block


def _without_value(text: Text, node: ast.stmt) -> Iterator[str]:
    """Yield `x = $VALUE`, and `x = make($$$)` in case `x` is assigned more than once."""
    value = getattr(node, "value", None)
    if not isinstance(value, ast.expr):
        return
    start = text.start(node)
    head = quoted(text, start, text.start(value))
    head = re.sub(r"\(\s*\Z", "", lexer.without_comments(head))
    if head and not isinstance(node, ast.Return):
        yield f"{head}$VALUE"
    if isinstance(value, ast.Call):
        yield f"{head}{excerpts.of_nodes(text, value.func, value.func)}($$$)"
    elif isinstance(node, ast.Return):
        yield "return $VALUE"
