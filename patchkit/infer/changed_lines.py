"""The modules that differ between two releases, by the words on the lines that differ.

Outlining every changed file takes seconds. This takes a fraction of that, and tells which few
files can bear on a name. It is the same in both directions.
"""

from __future__ import annotations

import codecs
import functools
import re

from patchkit.infer.outlined import OutlinedRelease
from patchkit.syntax.text import imported_text
from patchkit.syntax.word_index import WordIndex

_DEFINITION = re.compile(rb"\n(?:(?:async +)?(?:def|class) +(\w+)|(\w+) *[:=])")


class ChangedLines:
    """A line has changed if only one of the two versions of its module has it."""

    def __init__(self, one: OutlinedRelease, other: OutlinedRelease) -> None:
        changed, imported = {}, {}
        for module in _suspects(one, other):
            first, second = one.source(module), other.source(module)
            if first != second:
                lines = _lines(first) ^ _lines(second)
                changed[module] = b"\n".join([b"", *set(map(bytes.lstrip, lines))])
                imported[module] = imported_text(b"\n".join([first or b"", second or b""]))
        self.modules = list(changed)  # those that differ, or that only one release has
        self.mentioning = WordIndex(changed)
        # At any depth, by a `def`, a `class` or an assignment.
        self.defining = WordIndex({module: _defined(text) for module, text in changed.items()})
        self.importing = WordIndex(imported)  # on any line of either version, changed or not


def _lines(source: bytes | None) -> set[bytes]:
    return set((source or b"").removeprefix(codecs.BOM_UTF8).split(b"\n"))


def _defined(text: bytes) -> bytes:
    return b" ".join(map(b"".join, _DEFINITION.findall(text)))


def between(old: OutlinedRelease, new: OutlinedRelease) -> ChangedLines:
    return _of_pair(frozenset([old, new]))


@functools.lru_cache(maxsize=1)  # `check` asks in both directions
def _of_pair(releases: frozenset[OutlinedRelease]) -> ChangedLines:
    one, *others = releases
    return ChangedLines(one, others[0] if others else one)


def _suspects(one: OutlinedRelease, other: OutlinedRelease) -> list[str]:
    """Return the modules, but for those that the releases' own listings show to be the same."""

    def is_listed_alike(module: str) -> bool:
        if module not in one.paths or module not in other.paths:
            return False
        digest = one.tree.digest(one.paths[module])
        return digest is not None and digest == other.tree.digest(other.paths[module])

    modules = [
        module for module in sorted({*one.paths, *other.paths}) if not is_listed_alike(module)
    ]
    for release in (one, other):
        paths = release.paths
        release.tree.prefetch([paths[module] for module in modules if module in paths])
    return modules
