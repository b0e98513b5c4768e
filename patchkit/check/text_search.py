"""Searching a release's text for a name, for questions that no single module can answer."""

from __future__ import annotations

import functools
import re

from patchkit.surface.module_names import module_name
from patchkit.surface.tree import Tree

_WORD = rb"[\w\x80-\xff]+"
_IMPORTED_NAMES = re.compile(rb"import\s+(\([^)]*|[^\n]*)")
# Three patterns, because one that starts with a literal is searched for much faster.
_MENTIONS = [
    re.compile(rb"%b(%b)" % (start, _WORD)) for start in (rb"\.(?<!super\(\)\.)", b'"', b"'")
]


def is_mentioned(tree: Tree, name: str) -> bool:
    """Whether a name is an attribute of anything but `super()`, or is quoted, as for `getattr`."""
    return tree.derived(_TextIndex).is_mentioned(name)


def importers(tree: Tree, name: str) -> list[str]:
    """Return the modules that may import something of this name."""
    return list(map(module_name, tree.derived(_TextIndex).importers.get(name.encode(), ())))


def prepare(tree: Tree) -> None:
    """Search the whole text now, so that `is_mentioned` answers at once."""
    is_mentioned(tree, "")


class _TextIndex:
    def __init__(self, tree: Tree) -> None:
        self._sources = dict(tree.sources())
        self._unsearched = iter(self._sources.values())
        self._mentioned: set[bytes] = set()

    def is_mentioned(self, name: str) -> bool:
        """Files are searched only until the name turns up."""
        while name.encode() not in self._mentioned:
            source = next(self._unsearched, None)
            if source is None:
                return False
            for pattern in _MENTIONS:
                self._mentioned.update(pattern.findall(source))
        return True

    @functools.cached_property
    def importers(self) -> dict[bytes, list[str]]:
        """The files that have a word in an import statement, by that word."""
        paths: dict[bytes, list[str]] = {}
        for path, source in self._sources.items():
            imported = b" ".join(_IMPORTED_NAMES.findall(source))
            for word in set(re.findall(_WORD, imported)):
                paths.setdefault(word, []).append(path)
        return paths
