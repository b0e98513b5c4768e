"""Parsing a module without the bodies of its functions and classes, until one of them is read.

Most of a release's text is bodies, and few of them say anything about its names. So each long body
is swapped for a placeholder of the same extent, and its node parses the real one at the first use
of `body`. The tree is that of a whole parse, positions included, but a syntax error inside a body
goes unnoticed.
"""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from patchkit.syntax import lexer
from patchkit.syntax.parsing import parse

_SHORT_STRING = lexer.SHORT_STRING.encode()
_COMMENT = lexer.COMMENT.encode()
_STRING_OR_COMMENT = re.compile(lexer.STRING_OR_COMMENT.pattern.encode())
# It cannot fail, and so never backtracks.
_UP_TO_COMMENT = re.compile(rb"""(?:[^"'#]+|%b)*""" % _SHORT_STRING)


def _brackets(depth: int) -> bytes:
    """Return a pattern for text in round or square brackets, with `depth` levels inside it."""
    plain = rb"""[^()\[\]"'#]*"""
    special = [_COMMENT + rb"\n", _SHORT_STRING]
    if depth:
        special.append(_brackets(depth - 1))
    return rb"[(\[]%b(?:(?:%b)%b)*[)\]]" % (plain, b"|".join(special), plain)


# A `def` or a `class` up to the end of its colon's line. The group is its indentation.
_HEADER = re.compile(
    rb"""\n( *)(?:async def|def|class) (?:[^:\n()\[\]"'#]|%b|%b)*: *(?:%b)?(?=\n)"""
    % (_SHORT_STRING, _brackets(6), _COMMENT)
)


class _UnreadBody(NamedTuple):
    """The text from the end of a header to the end of its body's last token."""

    source: bytes
    start: int
    end: int
    line: int  # on which the header ends


def skim(source: bytes, filename: str) -> ast.Module:
    """Parse UTF-8 source, leaving bodies for later. What is laid out unusually is parsed whole."""
    masked = without_long_strings(source)
    if b"\r" in source or b"\f" in masked or b"\n\t" in masked:
        return parse(source, filename)
    outline, unread = _without_bodies(source, masked)
    try:
        module = parse(outline, filename)
    except SyntaxError:
        return parse(source, filename)
    _defer_bodies(module, unread)
    # A body that no node has claimed means that something was taken for a header and was none.
    return parse(source, filename) if unread else module


def never_says(function: ast.AST, text: str, then: re.Pattern[bytes] | None = None) -> bool:
    """Whether a function's body is still unparsed and does not hold a text, so can be left so.

    With `then`, the text counts only where that pattern matches after it.
    """
    unread: _UnreadBody | None = vars(function).get("unread")
    if unread is None:
        return False
    source, start, end, _ = unread
    wanted = text.encode()
    while (found := source.find(wanted, start, end)) >= 0:
        start = found + len(wanted)
        if then is None or then.match(source, start):
            return False
    return True


def _without_bodies(source: bytes, masked: bytes) -> tuple[bytes, dict[int, _UnreadBody]]:
    """Return the source with placeholders, and the bodies by their headers' first lines."""
    pieces = []
    unread = {}
    copied = 0  # the offset up to which `pieces` cover the source
    line = 1  # at that offset
    for header, end, placeholder in _replaceable_bodies(source, masked):
        start = header.end()
        first_line = line + source.count(b"\n", copied, header.start() + 1)
        line += source.count(b"\n", copied, start)
        unread[first_line] = _UnreadBody(source, start, end, line)
        pieces += [source[copied:start], placeholder]
        line += placeholder.count(b"\n")
        copied = end
    return b"".join([*pieces, source[copied:]]), unread


def _replaceable_bodies(
    source: bytes, masked: bytes
) -> Iterator[tuple[re.Match[bytes], int, bytes]]:
    """Yield each outermost header whose body is worth skipping, the body's end and a placeholder.

    The placeholder is `(0)`, stretched to end on the line and column where the body does, so that
    the statements around it keep their positions.
    """
    end = 0
    while header := _HEADER.search(masked, end):
        indent = header[1]
        end = _end_of_body(masked, header.end(), len(indent))
        height = source.count(b"\n", header.end(), end)
        end_column = end - source.rfind(b"\n", 0, end) - 1
        if height > 2 and end_column >= len(b"0)") and masked[end - 1] not in b"\\;":
            opening = b"\n%b (" % indent
            yield header, end, opening + b"\n" * (height - 1) + b"0)".rjust(end_column)


def without_long_strings(source: bytes) -> bytes:
    """Put each long string on one line, keeping all offsets, so that indentation tells all."""
    masked = bytearray(source)
    for start, end in _long_strings(source):
        masked[start:end] = b'"%b"' % (b"x" * (end - start - 2))
    return bytes(masked)


def _long_strings(source: bytes) -> Iterator[tuple[int, int]]:
    """Yield their spans. Only lines with three quotes are lexed, which is five times quicker."""
    triples = (re.finditer(triple, source) for triple in (b'"""', b"'''"))
    lexed = 0  # no string or comment is open at this offset
    for after_quotes in sorted(match.end() for matches in triples for match in matches):
        if after_quotes <= lexed:
            continue
        line_start = source.rfind(b"\n", 0, after_quotes) + 1
        while source.endswith(b"\\\n", 0, line_start):  # a short string may go on after it
            line_start = source.rfind(b"\n", 0, line_start - 1) + 1
        for token in _STRING_OR_COMMENT.finditer(source, max(line_start, lexed)):
            lexed = token.end()
            if token[0].startswith((b'"""', b"'''")):
                yield token.span()
            if lexed >= after_quotes:
                break


def _end_of_body(masked: bytes, start: int, indent: int) -> int:
    """Return where the last token ends of the body under a header with this indentation."""
    outside = _dedent(indent).search(masked, start)
    end = outside.start() if outside else len(masked)
    while end > start:
        line_start = masked.rfind(b"\n", start, end)
        line = _UP_TO_COMMENT.match(masked, line_start, end)
        if line and (code := line[0].rstrip()):
            return line_start + len(code)
        end = line_start
    return start


@functools.cache
def _dedent(indent: int) -> re.Pattern[bytes]:
    """Return a pattern for a line of code that is indented no further than this."""
    return re.compile(rb"\n(?! {%d}) *[^\s#]" % (indent + 1))


def _defer_bodies(module: ast.Module, unread: dict[int, _UnreadBody]) -> None:
    """Move each unread body out of the table, into the node that has its placeholder."""
    pending: list[Any] = [*module.body]
    while pending:
        node = pending.pop()
        if type(node) in _LAZY_CLASSES and node.lineno in unread and len(node.body) == 1:
            del node.body
            node.unread = unread.pop(node.lineno)
            node.__class__ = _LAZY_CLASSES[type(node)]
        elif hasattr(node, "body") or isinstance(node, ast.Match):
            for part in ("body", "orelse", "finalbody", "handlers", "cases"):
                pending += getattr(node, part, ())


def _read_body(node: Any, name: str) -> list[ast.stmt]:
    """The `__getattr__` of a lazy node: parse its body, and make it an ordinary node."""
    if name != "body" or "unread" not in vars(node):
        raise AttributeError(name)
    source, start, end, line = vars(node).pop("unread")
    node.__class__ = type(node).__base__
    # Blank lines and a stand-in header keep every position, and allow the indentation.
    text = b"\n" * (line - 1) + b"if 1:" + source[start:end]
    parser = skim if isinstance(node, ast.ClassDef) else parse
    try:
        body = cast(ast.If, parser(text, "").body[0]).body
    except SyntaxError:
        body = [ast.copy_location(ast.Pass(), node)]
    node.body = body
    return body


# They have the names of their bases, by which visitors and `ast.dump` go.
_LAZY_CLASSES = {
    kind: type(kind.__name__, (kind,), {"__getattr__": _read_body, "__slots__": ()})
    for kind in (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
}
