"""Which pieces of a release hold a line, in a form that is small and loads at once."""

from __future__ import annotations

import bisect
import zlib
from array import array
from collections.abc import Iterable

_BITS = 32  # of a line's checksum, and of a piece's number
_NUMBER_MASK = (1 << _BITS) - 1


class LineIndex:
    """It is made from each module's name and pieces, where a piece is a list of lines.

    Lines are known by a checksum, so once in some ten thousand a holder is named that is none.
    """

    def __init__(self, modules: Iterable[tuple[str, Iterable[Iterable[str]]]]) -> None:
        self._modules: list[str] = []
        self._firsts: list[int] = []  # the number of each module's first piece
        pairs: list[int] = []  # a checksum and a number, as one integer
        number = 0
        for module, pieces in modules:
            self._modules.append(module)
            self._firsts.append(number)
            for lines in pieces:
                checksums = set(map(zlib.crc32, map(str.encode, lines)))
                pairs += [checksum << _BITS | number for checksum in checksums]
                number += 1
        pairs.sort()
        self._pairs = array("Q", pairs)

    def holders(self, line: str, most: int = _NUMBER_MASK) -> list[int]:
        """Return the numbers of the pieces that hold a line, or none if more than `most` do."""
        pairs, lowest = self._pairs, zlib.crc32(line.encode()) << _BITS
        start = bisect.bisect_left(pairs, lowest)
        if start == len(pairs) or pairs[start] > lowest | _NUMBER_MASK:
            return []
        limit = min(start + most + 1, len(pairs))
        end = bisect.bisect_right(pairs, lowest | _NUMBER_MASK, start, limit)
        return [pair & _NUMBER_MASK for pair in pairs[start:end]] if end - start <= most else []

    def place_of(self, number: int) -> tuple[str, int]:
        """Return a piece's module, and its position among that module's pieces."""
        index = bisect.bisect_right(self._firsts, number) - 1
        return self._modules[index], number - self._firsts[index]
