"""Which pieces of a release hold a line, in a form that is small and loads at once."""

from __future__ import annotations

import bisect
import zlib
from array import array
from collections.abc import Iterable

# A pair is one float: a line's checksum, with a piece's number as its fraction. Python sorts floats
# twice as fast as long integers, and they are exact for two million pieces.
_MOST_PIECES = 2**21


class LineIndex:
    """It is made from each module's name and pieces, where a piece is a list of lines.

    Lines are known by a checksum, so once in some ten thousand a holder is named that is none.
    """

    def __init__(self, modules: Iterable[tuple[str, Iterable[Iterable[str]]]]) -> None:
        self._modules: list[str] = []
        self._firsts: list[int] = []  # the number of each module's first piece
        pairs: list[float] = []
        number = 0
        for module, pieces in modules:
            self._modules.append(module)
            self._firsts.append(number)
            for lines in pieces:
                checksums = set(map(zlib.crc32, map(str.encode, lines)))
                pairs += map((number / _MOST_PIECES).__add__, checksums)
                number += 1
        pairs.sort()
        self._pairs = array("d", pairs)

    def holders(self, line: str, most: int = _MOST_PIECES) -> list[int]:
        """Return the numbers of the pieces that hold a line, or none if more than `most` do."""
        pairs, checksum = self._pairs, zlib.crc32(line.encode())
        start = bisect.bisect_left(pairs, float(checksum))
        if start == len(pairs) or pairs[start] >= checksum + 1:
            return []
        end = bisect.bisect_left(pairs, checksum + 1.0, start, min(start + most + 1, len(pairs)))
        if end - start > most:
            return []
        return [int((pair - checksum) * _MOST_PIECES) for pair in pairs[start:end]]

    def place_of(self, number: int) -> tuple[str, int]:
        """Return a piece's module, and its position among that module's pieces."""
        index = bisect.bisect_right(self._firsts, number) - 1
        return self._modules[index], number - self._firsts[index]
