"""Where a release's text has a name, for questions that no single module can answer."""

from __future__ import annotations

import functools
import re

from patchkit.surface.tree import Tree, module_name

_IMPORTED = re.compile(rb"import\s+(\([^)]*|[^\n]*)")
_ATTRIBUTE = re.compile(rb"\.(?<!super\(\)\.)([\w\x80-\xff]+)")
_QUOTED = [re.compile(quote + rb"([\w\x80-\xff]+)") for quote in (b'"', b"'")]
_WORD = re.compile(rb"[\w\x80-\xff]+")


def is_mentioned(tree: Tree, name: str) -> bool:
    """As an attribute of anything but `super()`, or in a string for `getattr`."""
    return tree.derived(_Words).is_mentioned(name)


def importers(tree: Tree, name: str) -> list[str]:
    """The modules that may import something of this name."""
    paths = tree.derived(_Words).importers.get(name.encode(), ())
    return [module_name(path) for path in paths]


class _Words:
    def __init__(self, tree: Tree) -> None:
        self._sources = dict(tree.sources())
        self._unsearched = iter(self._sources.values())
        self._mentioned: set[bytes] = set()

    def is_mentioned(self, name: str) -> bool:
        while name.encode() not in self._mentioned:
            source = next(self._unsearched, None)
            if source is None:
                return False
            self._mentioned.update(*(each.findall(source) for each in (_ATTRIBUTE, *_QUOTED)))
        return True

    @functools.cached_property
    def importers(self) -> dict[bytes, list[str]]:
        found: dict[bytes, list[str]] = {}
        for path, source in self._sources.items():
            for word in set(_WORD.findall(b" ".join(_IMPORTED.findall(source)))):
                found.setdefault(word, []).append(path)
        return found
