"""Merging docstrings, whose lines are more independent of their neighbours than lines of code."""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import cached_property

from patchkit.merging.comments import preferred
from patchkit.merging.pairing import ListMember
from patchkit.merging.sequences import RivalRuns, merge_lists
from patchkit.syntax.text import split_lines

_DOCSTRING = re.compile(r'([ \t]*r?""")((?:(?!""")[\s\S])*?)(\s*"""\s*)')


class _ProseLine(ListMember):
    kind = "prose"
    commutes = True

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_filler = not text.strip()

    @cached_property
    def code(self) -> Hashable:
        return self.text.rstrip()  # the blanks that end a line are layout


def merge_docstring(base: str, ours: str, theirs: str) -> str | None:
    """Merge three statements that are each one long string. Return None if that cannot be done."""
    matches = [match for text in (base, ours, theirs) if (match := _DOCSTRING.fullmatch(text))]
    if len(matches) < 3 or len({match[1] for match in matches}) > 1:
        return None
    old, our_lines, their_lines = (
        [_ProseLine(line.rstrip("\r\n")) for line in split_lines(match[2])] for match in matches
    )
    lines = []
    for member in merge_lists(old, our_lines, their_lines, {}):
        if isinstance(member, RivalRuns) or member.is_deleted:
            return None
        if member.base and member.ours and member.theirs:
            versions = member.base, member.ours, member.theirs
            if len({line.code for line in versions}) == 3:
                return None
            is_ours = member.theirs.same(member.base) and not member.ours.same(member.base)
            texts = (line.text for line in versions)
            lines.append(member.ours.text if is_ours else preferred(*texts))
        else:
            lines.append(member.newest.text)
    newline = theirs[len(theirs.rstrip("\r\n")) :]
    return matches[0][1] + newline.join(lines) + preferred(*(match[3] for match in matches))
