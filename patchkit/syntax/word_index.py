"""Which of many texts have a word."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from patchkit.syntax.text import encoded_words

_SCANS_WORTH_AN_INDEX = 40


class WordIndex:
    """The first few words are sought by a scan, which is all that most runs need."""

    def __init__(self, texts: Mapping[str, bytes]) -> None:
        self._texts = texts
        self._scanned: dict[str, list[str]] = {}
        self._by_word: dict[bytes, list[str]] | None = None

    def __getitem__(self, word: str) -> Sequence[str]:
        """Return the names of the texts that have a word, in the order in which they were given."""
        if self._by_word is not None or len(self._scanned) >= _SCANS_WORTH_AN_INDEX:
            return self.build().get(word.encode(), ())
        if word not in self._scanned:
            self._scanned[word] = self._scan(word.encode())
        return self._scanned[word]

    def words(self) -> list[str]:
        return [word.decode(errors="replace") for word in self.build()]

    def build(self) -> dict[bytes, list[str]]:
        """Index all words now. The texts are then let go."""
        if self._by_word is None:
            by_word = defaultdict(list)
            for name, text in self._texts.items():
                for word in set(encoded_words(text)):
                    by_word[word].append(name)
            self._by_word, self._texts = by_word, {}
        return self._by_word

    def _scan(self, word: bytes) -> list[str]:
        # A pattern that starts with a literal is searched for much faster than any other.
        whole = re.compile(rb"%b(?<![\w\x80-\xff]%b)(?![\w\x80-\xff])" % (2 * (re.escape(word),)))
        return [name for name, text in self._texts.items() if word in text and whole.search(text)]
