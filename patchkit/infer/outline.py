"""A file's definitions and imports, cut from its text by indentation.

That is far quicker than parsing. It is not exact, so it only serves to find and compare candidates.
"""

from __future__ import annotations

import ast
import functools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from patchkit.surface.module_names import import_origin
from patchkit.syntax.lexer import STRING_OR_COMMENT
from patchkit.syntax.text import words_in_order

_STATEMENT = re.compile(
    r"(?:async +)?(?P<keyword>def|class) +(?P<defined>\w+)"
    r"|(?P<block>if|elif|else|try|except|finally|with)\b"
    r"|(?P<assigned>\w+) *(?::|=(?!=))"
)
_ACCESSOR = re.compile(r"\.(setter|deleter)\b")
_INDENT_OF_BODY = re.compile(r":[ \t]*\n\s*?([ \t]+)(?=\S)")
# `self.name = ...`, to the end of its line, or of the next if a bracket ends that one.
_INSTANCE_ATTRIBUTE = re.compile(r"self\.(\w+) *(?::[^=\n]+)?=(?!=)(?:[^\n]*[(\[{]\n)?[^\n]*")
_FROM_IMPORT = re.compile(r"from +(\.*)([\w.]*) +import *(\([^)]*|(?:\\\n|[^\n])*)")
# Releases respell their annotations wholesale, which says nothing of what became of a definition.
_TYPING_WORDS = {
    *("Optional", "Union", "None"),
    *("List", "Dict", "Tuple", "Set", "Type"),
    *("list", "dict", "tuple", "set", "type"),
}
# With fewer pairs of words than this, unrelated definitions look alike.
_SUBSTANTIAL_PAIRS = 14


def words(text: str) -> list[str]:
    """Return the names, keywords and numbers of a text, in order."""
    return list(map(sys.intern, words_in_order(text)))


def code_of(source: bytes) -> str:
    """Return a file's text in the form that the rest of this module takes.

    Comments are gone and each string is on one line, so that indentation alone gives the
    structure. Every line, the first too, comes after a newline.
    """
    text = source.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    return "\n" + STRING_OR_COMMENT.sub(_flatten, text)


def _flatten(string_or_comment: re.Match[str]) -> str:
    text = string_or_comment[0]
    return "" if text[0] == "#" else text.replace("\n", " ")


@dataclass(eq=False, repr=False)
class Excerpt:
    """The text of one definition: a class, a function, or an assignment."""

    name: str
    kind: str  # "class", "def" or "value"
    code: str  # of the whole file, which all its excerpts share
    start: int = 0
    end: int = sys.maxsize
    decorators: str = ""  # their text, which is no part of `text`

    @property
    def text(self) -> str:
        return self.code[self.start : self.end].rstrip()

    @property
    def header(self) -> str:
        """The `def` or `class` line, however long, without its colon."""
        return self.text.partition(":\n")[0]

    @property
    def assigned(self) -> str:
        """What follows the `=` of a value."""
        return self.text.partition("=")[2]

    @functools.cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        """Each two neighbouring words. Its own name is blank, so a rename changes nothing."""
        telling = (word for word in words(self.text) if word not in _TYPING_WORDS)
        nameless = ("" if word == self.name else word for word in telling)
        return frozenset(pairwise(["", *nameless]))

    @property
    def is_substantial(self) -> bool:
        """Whether it is long enough for a likeness to be more than chance."""
        return len(self.pairs) >= _SUBSTANTIAL_PAIRS

    @property
    def may_only_raise(self) -> bool:
        """Whether it could be a stub that says that the function is gone. Only parsing tells."""
        return self.kind == "def" and self.is_short and "raise " in self.text

    @property
    def is_short(self) -> bool:
        """Whether it is short enough to be a stub, or to do nothing but forward."""
        return len(self.text) < 2000

    @functools.cached_property
    def members(self) -> dict[str, Excerpt]:
        """What a class's body defines, and the attributes that its methods set."""
        if self.kind != "class":
            return {}
        members = _excerpts_in_body(self.code, self.start, self.end)
        for match in _INSTANCE_ATTRIBUTE.finditer(self.code, self.start, self.end):
            name = match[1]
            if name not in members:
                members[name] = Excerpt(name, "value", self.code, match.start(1), match.end())
        return members


def excerpts(
    code: str, indent: str = "", start: int = 0, end: int = sys.maxsize
) -> dict[str, Excerpt]:
    """Return the definitions of a file, or of one block of it, by name.

    Those inside an `if`, a `try` or a `with` count too. A `def` or a `class` takes the place
    of an earlier definition of its name; an assignment does not.
    """
    defined: dict[str, Excerpt] = {}
    for first, last, decorators in _statements(code, indent, start, end):
        match = _STATEMENT.match(code, first, last)
        if not match:
            continue
        if match["block"]:
            defined = _excerpts_in_body(code, first, last) | defined
        elif decorators and _ACCESSOR.search(decorators):
            continue  # the getter stands for the property
        elif name := match["defined"]:
            kind = sys.intern(match["keyword"])
            defined[name] = Excerpt(name, kind, code, first, last, decorators)
        elif (name := match["assigned"]) not in defined:
            defined[name] = Excerpt(name, "value", code, first, last, decorators)
    return defined


def _statements(code: str, indent: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """Yield the start, the end and the decorators of each statement with this indentation."""
    line_break = re.compile(rf"\n{indent}(?=[^\s)\]}}])")
    cuts = [match.start() for match in line_break.finditer(code, start, end)]
    decorators = ""
    for cut, last in pairwise([*cuts, end]):
        first = cut + 1 + len(indent)
        if code[first] == "@":
            decorators += code[first:last]
        else:
            yield first, last, decorators
            decorators = ""


def _excerpts_in_body(code: str, start: int, end: int) -> dict[str, Excerpt]:
    match = _INDENT_OF_BODY.search(code, start, end)
    return excerpts(code, match[1], match.start(), end) if match else {}


class OutlinedImport(NamedTuple):
    """`from origin import name as bound`."""

    origin: str
    name: str
    bound: str


def imports(code: str, package: str) -> Iterator[OutlinedImport]:
    """Yield each name of each `from` import, at any depth. Relative ones start from `package`."""
    for dots, module, aliases in _FROM_IMPORT.findall(code):
        origin = import_origin(ast.ImportFrom(module, [], len(dots)), package)
        for alias in aliases.split(","):
            if parts := words(alias):
                yield OutlinedImport(origin, parts[0], parts[-1])
            elif "*" in alias:
                yield OutlinedImport(origin, "*", "*")
