"""Putting back the blanks that libcst drops: a form feed in a margin, the space in `except A :`."""

from __future__ import annotations

import bisect
import difflib
import itertools

from patchkit.syntax.text import split_lines


class NotReproduced(Exception):
    """libcst prints the code in a way that differs by more than dropped blanks."""


class LostBlanks:
    """The characters of `original` that are missing in `printed`, libcst's copy of it."""

    def __init__(self, original: str, printed: str) -> None:
        self._printed = printed
        self._offsets: list[int] = []  # in the original
        self._blanks: dict[int, str] = {}  # by the offset in `printed` where they belong
        if original == printed:
            return
        for offset, character in enumerate(original):
            position = offset - len(self._offsets)
            if not printed.startswith(character, position):
                self._offsets.append(offset)
                self._blanks[position] = self._blanks.get(position, "") + character
        is_all_there = len(original) - len(self._offsets) == len(printed)
        if not is_all_there or "".join(self._blanks.values()).strip(" \t\f\r\n\\"):
            raise NotReproduced

    def locate(self, offset: int) -> int:
        """Return where an offset of the original lies in the printed code."""
        return offset - bisect.bisect_left(self._offsets, offset)

    def restore(self, changed: str) -> str:
        """Return a changed version of the printed code with the blanks whose places remain."""
        if not self._blanks:
            return changed
        old, new = split_lines(self._printed), split_lines(changed)
        starts = [0, *itertools.accumulate(map(len, old))]
        matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
        return "".join(
            self._restore_lines(starts[first], starts[last], "".join(new[new_first:new_last]))
            for _, first, last, new_first, new_last in matcher.get_opcodes()
        )

    def _restore_lines(self, start: int, end: int, new: str) -> str:
        """Put blanks into the parts of `new` with which the old lines also begin or end."""
        old = self._printed[start:end]
        same_start = _common_start(old, new)
        same_end = _common_start(old[::-1], new[::-1])
        characters = list(new)
        for column in range(len(old)) if new else ():
            blanks = self._blanks.get(start + column)
            if blanks and column < max(same_start, 1):
                characters[column] = blanks + characters[column]
            elif blanks and len(old) - column <= same_end:
                characters[column - len(old)] = blanks + characters[column - len(old)]
        return "".join(characters)


def _common_start(first: str, second: str) -> int:
    """Count the characters with which both begin."""
    shorter = min(len(first), len(second))
    return next((index for index in range(shorter) if first[index] != second[index]), shorter)
