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
_DEFINITIONS = [re.compile(rb"def (%b)\(" % _WORD), re.compile(rb"class (%b)[(:]" % _WORD)]
# `op_name="scale"`, `register_custom_op("scale", ...)` and `custom_op("library::scale")`.
_REGISTRATIONS = [
    re.compile(rb"""%b\s*["'](?:\w+::)?(\w+)["']""" % start)
    for start in (rb"op_name=", rb"custom_op\(")
]


def is_mentioned(tree: Tree, name: str) -> bool:
    """Whether a name is an attribute of anything but `super()`, or is quoted, as for `getattr`."""
    return tree.derived(_TextIndex).is_mentioned(name)


def importers(tree: Tree, name: str) -> list[str]:
    """Return the modules that may import something of this name."""
    return list(map(module_name, tree.derived(_TextIndex).importers.get(name.encode(), ())))


def sources(tree: Tree) -> dict[str, bytes]:
    """Return every module's content by its path. They are read only once."""
    return tree.derived(_TextIndex).sources


def sources_with(tree: Tree, text: str) -> dict[str, bytes]:
    return {path: source for path, source in sources(tree).items() if text.encode() in source}


def defines(tree: Tree, name: str) -> bool:
    """Whether any function, method or class has a name."""
    return name.encode() in tree.derived(_TextIndex).defined


def registers(tree: Tree, operator: str) -> bool:
    """Whether an operator is registered under a literal name, as by `op_name="scale"`."""
    return operator.encode() in tree.derived(_TextIndex).operators


def operators_in(source: bytes) -> list[bytes]:
    return [name for form in _REGISTRATIONS for name in form.findall(source)]


def prepare(tree: Tree) -> None:
    """Search the whole text now, so that `is_mentioned` answers at once."""
    is_mentioned(tree, "")


class _TextIndex:
    def __init__(self, tree: Tree) -> None:
        self.sources = dict(tree.sources())
        self._unsearched = iter(self.sources.values())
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
    def defined(self) -> set[bytes]:
        sources = self.sources.values()
        return {
            name for form in _DEFINITIONS for source in sources for name in form.findall(source)
        }

    @functools.cached_property
    def operators(self) -> set[bytes]:
        return {name for source in self.sources.values() for name in operators_in(source)}

    @functools.cached_property
    def importers(self) -> dict[bytes, list[str]]:
        """The files that have a word in an import statement, by that word."""
        paths: dict[bytes, list[str]] = {}
        for path, source in self.sources.items():
            imported = b" ".join(_IMPORTED_NAMES.findall(source))
            for word in set(re.findall(_WORD, imported)):
                paths.setdefault(word, []).append(path)
        return paths
