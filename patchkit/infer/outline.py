"""A file's definitions, cut from its text. Far quicker than parsing, and used only to find and compare candidates."""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

_TEXT = re.compile(
    r'''"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"""|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\#[^\n]*'''
    r"""|'''[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*'''|'[^'\\\n]*(?:\\.[^'\\\n]*)*'""",
    re.DOTALL,
)
_HEAD = re.compile(r"(?:async +)?(def|class) +(\w+)|(if|elif|else|try|except|finally|with)\b|(\w+) *(?::|=(?!=))")
_INDENT = re.compile(r":[ \t]*\n\s*?([ \t]+)(?=\S)")
_ATTRIBUTE = re.compile(r"self\.(\w+) *(?::[^=\n]+)?=(?!=)(?:[^\n]*[(\[{]\n)?[^\n]*")
_IMPORT = re.compile(r"from +(\.*)([\w.]*) +import *(\([^)]*|(?:\\\n|[^\n])*)")
_SEPARATORS = bytes(each if chr(each).isalnum() or each == 95 or each > 127 else 32 for each in range(256))
# Releases respell their annotations wholesale, which says nothing of what became of a definition.
_NOISE = {"Optional", "Union", "None", "List", "list", "Dict", "dict", "Tuple", "tuple", "Set", "set", "Type", "type"}


def words(text: str) -> list[str]:
    return list(map(sys.intern, text.encode().translate(_SEPARATORS).decode().split()))


def _flatten(match: re.Match[str]) -> str:
    return "" if match[0][0] == "#" else match[0].replace("\n", " ")


def code_of(source: bytes) -> str:
    """Without comments, and with each string on one line, so that indentation alone gives the structure."""
    return "\n" + _TEXT.sub(_flatten, source.decode("utf-8-sig", "replace").replace("\r\n", "\n"))


@dataclass(eq=False, repr=False)
class Piece:
    name: str
    kind: str  # class, def or value
    code: str  # of the whole file, which all its pieces share
    start: int = 0
    end: int = sys.maxsize
    decorators: str = ""

    @property
    def text(self) -> str:
        return self.code[self.start : self.end].rstrip()

    @functools.cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        """Its neighbouring words, blind to its own name."""
        return frozenset(pairwise(["", *("" if w == self.name else w for w in words(self.text) if w not in _NOISE)]))

    @functools.cached_property
    def members(self) -> dict[str, Piece]:
        if self.kind != "class":
            return {}
        found = _inner(self.code, self.start, self.end)
        for match in _ATTRIBUTE.finditer(self.code, self.start, self.end):
            if match[1] not in found:
                found[match[1]] = Piece(match[1], "value", self.code, match.start(1), match.end())
        return found

    @property
    def header(self) -> str:
        return self.text.partition(":\n")[0]


def similarity(first: Piece, second: Piece) -> float:
    if first.kind != second.kind:
        return 0.0
    return 2 * len(first.pairs & second.pairs) / (len(first.pairs) + len(second.pairs))


def pieces(code: str, indent: str = "", start: int = 0, end: int = sys.maxsize) -> dict[str, Piece]:
    found: dict[str, Piece] = {}
    decorators = ""
    cuts = [match.start() for match in re.compile(rf"\n{indent}(?=[^\s)\]}}])").finditer(code, start, end)]
    for cut, last in pairwise([*cuts, end]):
        first = cut + 1 + len(indent)
        if code[first] == "@":
            decorators += code[first:last]
            continue
        if match := _HEAD.match(code, first, last):
            if match[3]:
                found = _inner(code, first, last) | found
            elif not (decorators and re.search(r"\.(setter|deleter)\b", decorators)):
                name = match[2] or match[4]
                if match[2] or name not in found:
                    found[name] = Piece(name, sys.intern(match[1] or "value"), code, first, last, decorators)
        decorators = ""
    return found


def _inner(code: str, start: int, end: int) -> dict[str, Piece]:
    match = _INDENT.search(code, start, end)
    return pieces(code, match[1], match.start(), end) if match else {}


def imports(code: str, package: str) -> Iterator[tuple[str, str, str]]:
    """Each `from` import at any depth: the module, the name, and the name that it is bound to."""
    for dots, module, names in _IMPORT.findall(code):
        origin = ".".join(filter(None, (package.rsplit(".", len(dots) - 1)[0], module))) if dots else module
        for each in names.split(","):
            if parts := words(each) or ["*"] * ("*" in each):
                yield origin, parts[0], parts[-1]


def substitutions(old: str, new: str) -> dict[str, dict[str, int]]:
    """Word -> the words that now stand between the same two neighbours on each side, and in how many places."""
    before, after = _windows(old), _windows(new)
    arrived: dict[tuple[str, ...], list[str]] = {}
    for window in after - before:
        arrived.setdefault(window[:2] + window[3:], []).append(window[2])
    found: dict[str, dict[str, int]] = {}
    for window in before - after:
        for word in arrived.get(window[:2] + window[3:], ()):
            counts = found.setdefault(window[2], {})
            counts[word] = counts.get(word, 0) + 1
    return found


def _windows(text: str) -> set[tuple[str, ...]]:
    found = ["", "", *words(text), "", ""]
    return set(zip(found, found[1:], found[2:], found[3:], found[4:], strict=False))
