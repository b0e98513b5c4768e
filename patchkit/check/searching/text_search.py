"""Searching a release's text for a name, for questions that no single module can answer."""

from __future__ import annotations

import re
from collections import defaultdict

from patchkit.surface.module_names import module_name
from patchkit.surface.tree import Tree
from patchkit.syntax.text import encoded_words, imported_words

# `op_name="scale"`, `register_custom_op("scale", ...)` and `custom_op("library::scale")`.
_REGISTRATIONS = [
    re.compile(rb"""%b\s*["'](?:\w+::)?(\w+)["']""" % start)
    for start in (rb"op_name=", rb"custom_op\(")
]
_SCANS_WORTH_AN_INDEX = 40


def is_mentioned(tree: Tree, name: str) -> bool:
    """Whether a name is an attribute of anything but `super()`, or is quoted, as for `getattr`."""
    return _is_after(tree, name, (b".", b'"', b"'"), unless=b"super().")


def defines(tree: Tree, name: str) -> bool:
    """Whether any function, method or class has a name."""
    return _is_after(tree, name, (b"def ", b"class "), followed_by=rb"[(:]")


def _is_after(
    tree: Tree,
    name: str,
    starts: tuple[bytes, ...],
    unless: bytes = b"\0",
    followed_by: bytes = rb"(?![\w\x80-\xff])",
) -> bool:
    """A pattern that starts with a long literal is searched for much faster than any other."""
    pattern = re.compile(re.escape(name.encode()) + followed_by)
    for source in sources_with(tree, name).values():
        for match in pattern.finditer(source):
            if source.endswith(starts, 0, match.start()):
                if not source.endswith(unless, 0, match.start()):
                    return True
    return False


def importers(tree: Tree, name: str) -> list[str]:
    """Return the modules that may import something of this name."""
    return tree.derived(_importers).get(name.encode(), [])


def _importers(tree: Tree) -> dict[bytes, list[str]]:
    modules: dict[bytes, list[str]] = defaultdict(list)
    for path, source in sources(tree).items():
        module = module_name(path)
        for word in set(imported_words(source)):
            modules[word].append(module)
    return modules


def sources(tree: Tree) -> dict[str, bytes]:
    """Return every module's content by its path. They are read only once."""
    return tree.derived(_TextIndex).sources


def sources_with(tree: Tree, word: str) -> dict[str, bytes]:
    """Return those of the sources that have a word."""
    index = tree.derived(_TextIndex)
    return {path: index.sources[path] for path in index.holders(word.encode())}


def registers(tree: Tree, operator: str) -> bool:
    """Whether an operator is registered under a literal name, as by `op_name="scale"`."""
    return operator.encode() in tree.derived(_operators)


def _operators(tree: Tree) -> set[bytes]:
    return {name for source in sources(tree).values() for name in operators_in(source)}


def operators_in(source: bytes) -> list[bytes]:
    return [name for form in _REGISTRATIONS for name in form.findall(source)]


def prepare(old: Tree, new: Tree) -> None:
    """Index the text now, for one who is going to ask a lot, and most of it about `new`."""
    new.derived(_TextIndex).index()
    for tree in (old, new):
        tree.derived(_importers)
        tree.derived(_operators)


class _TextIndex:
    """The first few words are sought by a scan, which is all that a small plugin needs."""

    def __init__(self, tree: Tree) -> None:
        self.sources = dict(tree.sources())
        self._scans = 0
        self._by_word: dict[bytes, list[str]] | None = None

    def holders(self, word: bytes) -> list[str]:
        self._scans += 1
        if self._by_word is not None or self._scans > _SCANS_WORTH_AN_INDEX:
            return self.index().get(word, [])
        whole = re.compile(rb"%b(?<![\w\x80-\xff]%b)(?![\w\x80-\xff])" % (2 * (re.escape(word),)))
        sources = self.sources.items()
        return [path for path, source in sources if word in source and whole.search(source)]

    def index(self) -> dict[bytes, list[str]]:
        if self._by_word is None:
            self._by_word = defaultdict(list)
            for path, source in self.sources.items():
                for word in set(encoded_words(source)):
                    self._by_word[word].append(path)
        return self._by_word
