"""Classes that can have no alias, because upstream lists their members.

An alias hides from upstream's look-ups, but nothing can keep its name out of `dir(cls)` and
`vars(cls)`.
"""

from __future__ import annotations

import ast
import functools
import re

from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.syntax.text import lines_with

_OWN_CLASS = ("cls", "type(self)", "self.__class__")
_TELLING_WORDS = (b"dir(", b"vars(", b"__dict__")
_SUBJECT = rb"(type\(self\)|self\.__class__|\w+)"
# One that only reads one name does not count.
_LISTING = re.compile(
    rb"(?:\b(?:dir|vars)\(%b\)|(?<![\w.])%b\.__dict__)(?!\[|\.get\()" % (_SUBJECT, _SUBJECT)
)


def lists_members(surface: Surface, cls: Target) -> bool:
    """Whether a class lists its own members, or its module lists them."""
    definition = surface.find(cls).definition
    if not definition or not isinstance(definition.node, ast.ClassDef) or not definition.module:
        return False
    node = definition.node
    own_lines = range(node.lineno, (node.end_lineno or 0) + 1)
    return any(
        subject == node.name or (subject in _OWN_CLASS and line in own_lines)
        for line, subject in _listings(definition.module.source)
    )


@functools.lru_cache(maxsize=32)
def _listings(source: bytes) -> list[tuple[int, str]]:
    """Return the line and the `x` of each `dir(x)`, `vars(x)` and `x.__dict__` in a module."""
    lines = source.splitlines()
    return [
        (number, (match[1] or match[2]).decode())
        for number in lines_with(source, _TELLING_WORDS)
        for match in _LISTING.finditer(lines[number - 1])
    ]
