"""A record of what some piece of work read of the plugin, which tells if an edit could affect it.

The model writes to `Plugin.consulted` by itself, so a rule need not know of this. There are five
ways from one file into another, and each is recorded: a top-level name, a function's body, the
assignments to an attribute, a search for a word, and anything that is made of a whole file.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from patchkit.syntax.nodes import Function
from patchkit.syntax.text import words_of

WordsIn = Callable[[str], Collection[str]]  # picks words of one kind from a text


class WordSearch(NamedTuple):
    """A look through all files, for those in whose text `words_in` finds a word."""

    words_in: WordsIn
    word: str
    beside: str  # another word that they have, anywhere

    def matches(self, found_by: Callable[[WordsIn], Collection[str]]) -> bool:
        """`found_by` applies such a function to one file's text."""
        words = found_by(words_of)
        return self.word in words and self.beside in words and self.word in found_by(self.words_in)


@dataclass
class Consulted:
    """Files are known by their paths."""

    names: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # top-level ones
    # The functions whose bodies were read, and the attributes whose assignments were looked for.
    members: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    # The words that a search found in a file. All of it counts, but for the bodies without them.
    found: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    whole: set[str] = field(default_factory=set)
    searches: set[WordSearch] = field(default_factory=set)

    def add(self, other: Consulted) -> None:
        """Take in the record of some work whose result is used."""
        pairs = (self.names, other.names), (self.members, other.members), (self.found, other.found)
        for ours, theirs in pairs:
            for path, words in theirs.items():
                ours[path] |= words
        self.whole |= other.whole
        self.searches |= other.searches


def watch_bodies(functions: Iterable[Function], on_read: Callable[[str], None]) -> None:
    """Have each of these nodes call `on_read` with its name whenever its `body` is read."""
    for function in functions:
        vars(function)["on_read"] = on_read
        function.__class__ = _WATCHED[type(function)]


def _body(function: Any) -> Any:
    function.on_read(function.name)
    return vars(function)["body"]


# They have the names of their bases, by which visitors and `ast.dump` go.
_WATCHED = {
    kind: type(kind.__name__, (kind,), {"body": property(_body), "__slots__": ()})
    for kind in (ast.FunctionDef, ast.AsyncFunctionDef)
}
