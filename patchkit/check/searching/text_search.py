"""Searching a release's text for a name, for questions that no single module can answer."""

from __future__ import annotations

import re
from collections.abc import Sequence

from patchkit.surface.module_names import module_name
from patchkit.surface.tree import Tree
from patchkit.syntax.text import imported_text
from patchkit.syntax.word_index import WordIndex

# `op_name="scale"`, `register_custom_op("scale", ...)` and `custom_op("library::scale")`.
_REGISTRATIONS = [
    re.compile(rb"""%b\s*["'](?:\w+::)?(\w+)["']""" % start)
    for start in (rb"op_name=", rb"custom_op\(")
]


def is_mentioned(tree: Tree, name: str) -> bool:
    """Whether a name is an attribute of anything but `super()`, or is quoted, as for `getattr`."""
    return _is_after(tree, name, (b".", b'"', b"'"), unless=b"super().")


def reads(tree: Tree, holder: str, name: str) -> bool:
    """Whether some code says `holder.name`."""
    return _is_after(tree, name, (f"{holder}.".encode(),))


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


def importers(tree: Tree, name: str) -> Sequence[str]:
    """Return the modules that may import something of this name."""
    return tree.derived(_imported_words)[name]


def _imported_words(tree: Tree) -> WordIndex:
    by_path = sources(tree).items()
    return WordIndex({module_name(path): imported_text(source) for path, source in by_path})


def sources(tree: Tree) -> dict[str, bytes]:
    """Return every module's content by its path. They are read only once."""
    return tree.derived(_read_sources)


def _read_sources(tree: Tree) -> dict[str, bytes]:
    return dict(tree.sources())


def sources_with(tree: Tree, word: str) -> dict[str, bytes]:
    """Return those of the sources that have a word."""
    by_path = sources(tree)
    return {path: by_path[path] for path in tree.derived(_words)[word]}


def _words(tree: Tree) -> WordIndex:
    return WordIndex(sources(tree))


def registers(tree: Tree, operator: str) -> bool:
    """Whether an operator is registered under a literal name, as by `op_name="scale"`."""
    return operator.encode() in tree.derived(_operators)


def _operators(tree: Tree) -> set[bytes]:
    return {name for source in sources(tree).values() for name in operators_in(source)}


def operators_in(source: bytes) -> list[bytes]:
    return [name for form in _REGISTRATIONS for name in form.findall(source)]


def prepare(old: Tree, new: Tree) -> None:
    """Index the text now, for one who is going to ask a lot, and most of it about `new`."""
    new.derived(_words).build()
    for tree in (old, new):
        tree.derived(_imported_words).build()
        tree.derived(_operators)
