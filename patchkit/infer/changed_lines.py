"""The modules that differ between two releases, by the words on the lines that differ.

Outlining every changed file takes seconds. This takes a fraction of that, and tells which few
files can bear on a name. It is the same in both directions.
"""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from patchkit.infer.outlined import OutlinedRelease
from patchkit.syntax.text import encoded_words, imported_words

_DEFINITION = re.compile(rb"\n[ \t]*(?:(?:async +)?(?:def|class) +(\w+)|(\w+) *[:=])")


class ModulesByWord:
    """An index. Each word's modules are in the order in which they were added."""

    def __init__(self) -> None:
        self._modules: dict[bytes, list[str]] = defaultdict(list)

    def add(self, module: str, words: Iterable[bytes]) -> None:
        modules = self._modules
        for word in set(words):
            modules[word].append(module)

    def __getitem__(self, word: str) -> Sequence[str]:
        return self._modules.get(word.encode(), ())

    def words(self) -> list[str]:
        return [word.decode(errors="replace") for word in self._modules]


class ChangedLines:
    """A line has changed if only one of the two versions of its module has it."""

    def __init__(self, one: OutlinedRelease, other: OutlinedRelease) -> None:
        self.modules: list[str] = []  # those that differ, or that only one release has
        self.mentioning = ModulesByWord()
        self.defining = ModulesByWord()  # at any depth, by a `def`, a `class` or an assignment
        self.importing = ModulesByWord()  # on any line of either version, changed or not
        for module in _suspects(one, other):
            first, second = one.source(module), other.source(module)
            if first != second:
                self._add(module, first or b"", second or b"")

    def _add(self, module: str, first: bytes, second: bytes) -> None:
        first, second = (source.removeprefix(b"\xef\xbb\xbf") for source in (first, second))
        changed = b"\n".join([b"", *set(first.split(b"\n")) ^ set(second.split(b"\n"))])
        self.modules.append(module)
        self.mentioning.add(module, encoded_words(changed))
        self.defining.add(module, map(b"".join, _DEFINITION.findall(changed)))
        self.importing.add(module, imported_words(first) + imported_words(second))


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
