"""Which words took another's place in a file.

A word replaced another if it stands between the same two words on each side: `a b OLD c d` became
`a b NEW c d`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from patchkit.syntax.text import words_in_order


class Substitutions:
    """Two versions of one text. Only the words that are asked about are looked for."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = _Words(old), _Words(new)
        self._known: dict[str, Counter[str]] = {}  # a cached method would form a cycle

    def of(self, word: str) -> Counter[str]:
        """Count, for each word that replaced this one, the different places where it did."""
        if word not in self._known:
            self._known[word] = self._replacing(word)
        return self._known[word]

    def _replacing(self, word: str) -> Counter[str]:
        replacing: Counter[str] = Counter()
        for before, after in set(self._old.surroundings(word)):
            now = set(self._new.between(before, after))
            if now and word not in now:
                replacing.update(now.difference(self._old.between(before, after)))
        return replacing


class _Words:
    """A text's words with single spaces between them, which makes a run of words quick to find."""

    def __init__(self, text: str) -> None:
        self._spaced = f" . . {' '.join(words_in_order(text))} . . "  # no word is a dot

    def surroundings(self, word: str) -> Iterator[tuple[str, str]]:
        """Yield the two words before each mention of a word, and the two after it."""
        spaced = self._spaced
        for start, end in self._spans(word):
            first = spaced.rfind(" ", 0, spaced.rfind(" ", 0, start - 1)) + 1
            last = spaced.find(" ", spaced.find(" ", end + 1) + 1)
            yield spaced[first : start - 1], spaced[end + 1 : last]

    def between(self, before: str, after: str) -> Iterator[str]:
        """Yield each word that stands alone between two runs of words."""
        spaced = self._spaced
        for _, end in self._spans(before):
            end_of_word = spaced.find(" ", end + 1)
            if spaced.startswith(f" {after} ", end_of_word):
                yield spaced[end + 1 : end_of_word]

    def _spans(self, run: str) -> Iterator[tuple[int, int]]:
        """Yield where each mention of a run of words starts and ends. They may overlap."""
        start = 0
        while start := self._spaced.find(f" {run} ", start) + 1:
            yield start, start + len(run)
