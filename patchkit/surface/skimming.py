"""Parsing a module without the bodies of its functions and classes, each of which is parsed when it is first read.

Most of a release's text is bodies, and few of them say anything about its names. The tree is that of a whole parse,
positions included, but a syntax error inside a body goes unnoticed.
"""

from __future__ import annotations

import ast
import functools
import re
from typing import Any, NamedTuple

from patchkit.syntax.parsing import parse

_SHORT_STRING = rb""""(?!"")[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"|'(?!'')[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'"""
_LONG_STRING = rb'"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"""|' + rb"'''[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*'''"
# These two cannot fail, and so never backtrack.
_TO_LONG_STRING = re.compile(rb"""(?:[^"'#]+|#[^\n]*|%b)*(%b)?""" % (_SHORT_STRING, _LONG_STRING))
_BEFORE_COMMENT = re.compile(rb"""(?:[^"'#]+|%b)*""" % _SHORT_STRING)


def _brackets(depth: int) -> bytes:
    inner = b"|" + _brackets(depth - 1) if depth else b""
    return rb"""[(\[][^()\[\]"'#]*(?:(?:#[^\n]*\n|%b%b)[^()\[\]"'#]*)*[)\]]""" % (_SHORT_STRING, inner)


_HEADER = re.compile(
    rb"""\n( *)(?:async def|def|class) (?:[^:\n()\[\]"'#]|%b|%b)*: *(?:#[^\n]*)?(?=\n)"""
    % (_SHORT_STRING, _brackets(6))
)


class _Unread(NamedTuple):
    source: bytes
    start: int
    end: int
    line: int  # on which the header ends


def skim(source: bytes, filename: str) -> ast.Module:
    """Of UTF-8 source. Whatever is laid out unusually is parsed whole."""
    if b"\r" in source or b"\f" in source or b"\n\t" in source:
        return parse(source, filename)
    masked = _without_long_strings(source)
    parts, unread, position, line = [], {}, 0, 1
    end = 0
    while match := _HEADER.search(masked, end):
        start, end = match.end(), _end_of_body(masked, match.end(), len(match[1]))
        height, width = source.count(b"\n", start, end), end - source.rfind(b"\n", 0, end) - 1
        if height > 2 and width > 1 and masked[end - 1] not in b"\\;":
            first = line + source.count(b"\n", position, match.start() + 1)
            line += source.count(b"\n", position, start)
            unread[first] = _Unread(source, start, end, line)
            # It ends where the body does, and so do the statements around it.
            parts += [source[position:start], b"\n%b (%b%b0)" % (match[1], b"\n" * (height - 1), b" " * (width - 2))]
            position, line = end, line + height
    try:
        module = parse(b"".join([*parts, source[position:]]), filename)
    except SyntaxError:
        return parse(source, filename)
    pending: list[Any] = [*module.body]
    while pending:
        node = pending.pop()
        if type(node) in _LAZY and node.lineno in unread and len(node.body) == 1:
            del node.body
            node.unread, node.__class__ = unread.pop(node.lineno), _LAZY[type(node)]
        elif hasattr(node, "body") or isinstance(node, ast.Match):
            pending += (each for part in _BLOCKS for each in getattr(node, part, ()))
    return parse(source, filename) if unread else module


def never_says(function: ast.AST, word: str) -> bool:
    """True only if its body is still unparsed, and does not hold this text."""
    unread: _Unread | None = vars(function).get("unread")
    return unread is not None and unread.source.find(word.encode(), unread.start, unread.end) < 0


def _end_of_body(masked: bytes, start: int, indent: int) -> int:
    """Where its last token ends."""
    outside = _dedent(indent).search(masked, start)
    end = outside.start() if outside else len(masked)
    while end > start:
        first = masked.rfind(b"\n", start, end)
        if code := _BEFORE_COMMENT.match(masked, first, end)[0].rstrip():  # type: ignore[index]
            return first + len(code)
        end = first
    return start


@functools.cache
def _dedent(indent: int) -> re.Pattern[bytes]:
    return re.compile(rb"\n(?! {%d}) *[^\s#]" % (indent + 1))


def _without_long_strings(source: bytes) -> bytes:
    """Of the same length. Indentation alone then gives the structure."""
    masked = bytearray(source)
    for match in _TO_LONG_STRING.finditer(source):
        if text := match[1]:
            masked[match.start(1) : match.end(1)] = b'"%b"' % (b"x" * (len(text) - 2))
    return bytes(masked)


def _read_body(node: Any, name: str) -> list[ast.stmt]:
    if name != "body" or "unread" not in vars(node):
        raise AttributeError(name)
    source, start, end, line = vars(node).pop("unread")
    node.__class__ = type(node).__base__
    text = b"\n" * (line - 1) + b"if 1:" + source[start:end]
    try:
        body: list[ast.stmt] = (skim if isinstance(node, ast.ClassDef) else parse)(text, "").body[0].body  # type: ignore[attr-defined]
    except SyntaxError:
        body = [ast.copy_location(ast.Pass(), node)]
    node.body = body
    return body


_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
# Under the same names, by which visitors and `ast.dump` go.
_LAZY = {
    kind: type(kind.__name__, (kind,), {"__getattr__": _read_body, "__slots__": ()})
    for kind in (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
}
