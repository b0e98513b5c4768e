"""Shell text as simple commands. It never fails, since the text may be a template or a fragment."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<blank>[ \t]+|\\\n|`\#[^`]*`)
    |(?P<comment>\#[^\n]*)
    |(?P<heredoc><<-?[ \t]*["'\\]?(?P<marker>[A-Za-z_]\w*)["']?)
    |(?P<redirection>(?:\d*|&)[<>]+&?[ \t]*[^\s;|&()<>]*)
    |(?P<array>[A-Za-z_]\w*\+?=)\(
    |(?P<end>[\n;|&()`])
    |(?P<word>(?:
        \$\{[^}\n]*\} | \$\([^()\n]*\) | '[^']*' | "(?:[^"\\]|\\[\s\S])*" | \\.
        | [^\s;|&()`<>\\]
    )+)
    |[\s\S]""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"""'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|\\(.)""")


class Word(NamedTuple):
    text: str  # without its quotes
    line: int


class Command(NamedTuple):
    words: list[Word]
    array: str = ""  # `NAME=` or `NAME+=`, if the words are the elements of an array
    is_redirected: bool = False  # its output goes to a file or down a pipe


def commands(text: str, line: int = 1, in_heredoc: bool = False) -> Iterator[Command]:
    """Yield the commands of a text that begins at a line, and those of its here-documents."""
    words: list[Word] = []
    array, is_redirected = "", False
    marker, only_printed = "", False  # of a here-document that begins on the next line
    position = 0
    while token := _TOKEN.match(text, position):
        kind, position = token.lastgroup, token.end()
        if kind == "word":
            words.append(Word(_unquoted(token[0]), line))
        elif kind == "heredoc":
            marker = token["marker"]
        elif kind == "redirection":
            is_redirected = is_redirected or (">" in token[0] and ">&" not in token[0])
        elif kind == "array" or (kind == "end" and (not array or token[0] == ")")):
            is_redirected = is_redirected or token[0] == "|"
            if words or array:
                yield Command(words, array, is_redirected)
            if marker and [word.text for word in words] == ["cat"]:
                only_printed = not is_redirected
            words, array, is_redirected = [], token["array"] or "", False
        line += token[0].count("\n")
        if marker and token[0] == "\n":
            end = re.compile(rf"^\s*{marker}$", re.MULTILINE).search(text, position)
            body = text[position : end.end()] if end else ""
            if not only_printed and not in_heredoc:
                yield from commands(body, line, in_heredoc=True)
            position, line = position + len(body), line + body.count("\n")
            marker, only_printed = "", False
    if words:
        yield Command(words, array, is_redirected)


def split(word: Word) -> list[Word]:
    """Return the words that a variable's value becomes."""
    return [part for command in commands(word.text, word.line) for part in command.words]


def _unquoted(text: str) -> str:
    def content(quoted: re.Match[str]) -> str:
        single, double, escaped = quoted.groups()
        # A backslash before a newline stays, so that the lines inside can still be counted.
        return single or re.sub(r"""\\(["$`\\])""", r"\1", double or "") or escaped or ""

    return _QUOTED.sub(content, text)
