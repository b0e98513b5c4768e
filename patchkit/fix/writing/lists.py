"""Rearranging arguments, parameters or imported names, so that layout and comments are kept.

A list without comments keeps each item's own comma and line break. One with comments gets a line
for each item, since a comment must stay behind the item of which it speaks.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import libcst as cst

from patchkit.syntax.text import Located, Text

Space = cst.BaseParenthesizableWhitespace
NO_SPACE = cst.SimpleWhitespace("")
BLANK = cst.SimpleWhitespace(" ")


class Gap(NamedTuple):
    """All that follows an item, up to the next one or the closing bracket."""

    comma: cst.Comma | cst.MaybeSentinel
    space: Space = NO_SPACE  # only the last item has any beyond its comma's

    def line_breaks(self) -> list[cst.ParenthesizedWhitespace]:
        spaces = [self.space]
        if isinstance(self.comma, cst.Comma):
            spaces = [self.comma.whitespace_before, self.comma.whitespace_after, self.space]
        return [space for space in spaces if isinstance(space, cst.ParenthesizedWhitespace)]

    def comments(self) -> Iterator[cst.Comment]:
        for line_break in self.line_breaks():
            below = (line.comment for line in line_break.empty_lines)
            yield from filter(None, [line_break.first_line.comment, *below])

    @property
    def own_comment(self) -> cst.Comment | None:
        """The comment on the item's own line."""
        line_breaks = self.line_breaks()
        return line_breaks[0].first_line.comment if line_breaks else None


_NO_GAP = Gap(cst.MaybeSentinel.DEFAULT)


@dataclass(frozen=True)
class Layout:
    """Everything between a list's brackets but its items."""

    opening: Space
    gaps: list[Gap]
    first_column: int  # that of the first item
    last_indent: str  # that of the line on which the last item ends

    def rearranged(self, origins: Sequence[int | None], keep_orphans: bool = True) -> Layout:
        """Return the layout for other items. Each takes the gap of the old one at its origin.

        Orphans are the comments of the old items that are nobody's origin. They go last.
        """
        if list(origins) == list(range(len(self.gaps))):
            return self
        if not any(comment for gap in self.gaps for comment in gap.comments()):
            return self._in_old_style(origins)
        unclaimed: dict[int | None, Gap] = dict(enumerate(self.gaps))
        claimed = [unclaimed.pop(origin, _NO_GAP) for origin in origins]
        orphans = [comment for gap in unclaimed.values() for comment in gap.comments()]
        return self._one_a_line(claimed, orphans if keep_orphans else [])

    def _in_old_style(self, origins: Sequence[int | None]) -> Layout:
        gaps = [self._gap_between(origin) for origin in origins]
        if gaps:
            gaps[-1] = self.gaps[-1] if self.gaps else _NO_GAP
        return replace(self, gaps=gaps)

    def _gap_between(self, origin: int | None) -> Gap:
        if origin is not None and origin < len(self.gaps) - 1:
            return self.gaps[origin]
        if self.gaps and isinstance(self.opening, cst.ParenthesizedWhitespace):
            return Gap(cst.Comma(whitespace_after=self._item_margin()))
        return Gap(cst.Comma(whitespace_after=BLANK))

    def _one_a_line(self, claimed: list[Gap], orphans: list[cst.Comment]) -> Layout:
        if not claimed:
            opening = Gap(cst.MaybeSentinel.DEFAULT, self.opening)
            line_break = self._line_break(opening, orphans, self._closing_margin())
            return replace(self, opening=line_break, gaps=[])
        line_breaks = [self._line_break(gap, [], self._item_margin()) for gap in claimed[:-1]]
        line_breaks.append(self._line_break(claimed[-1], orphans, self._closing_margin()))
        gaps = [Gap(cst.Comma(whitespace_after=line_break)) for line_break in line_breaks]
        return replace(self, gaps=gaps)

    def _line_break(
        self, gap: Gap, orphans: list[cst.Comment], margin: cst.ParenthesizedWhitespace
    ) -> cst.ParenthesizedWhitespace:
        """Return a gap's comments, then the orphans, and then the start of the next line."""
        first_line = cst.TrailingWhitespace()
        if gap.own_comment:
            first_line = cst.TrailingWhitespace(cst.SimpleWhitespace("  "), gap.own_comment)
        below = [comment for comment in gap.comments() if comment is not gap.own_comment]
        items = self._item_margin()
        lines = [cst.EmptyLine(items.indent, items.last_line, text) for text in below + orphans]
        return margin.with_changes(first_line=first_line, empty_lines=lines)

    def _item_margin(self) -> cst.ParenthesizedWhitespace:
        return _margin_like(self.opening, " " * self.first_column)

    def _closing_margin(self) -> cst.ParenthesizedWhitespace:
        line_breaks = self.gaps[-1].line_breaks()
        return _margin_like(line_breaks[-1] if line_breaks else NO_SPACE, self.last_indent)


def _margin_like(space: Space, otherwise: str) -> cst.ParenthesizedWhitespace:
    """Return a bare line break to where `space` ends or, if that breaks no line, to `otherwise`."""
    if isinstance(space, cst.ParenthesizedWhitespace):
        return cst.ParenthesizedWhitespace(indent=space.indent, last_line=space.last_line)
    return cst.ParenthesizedWhitespace(indent=False, last_line=cst.SimpleWhitespace(otherwise))


def layout_in(text: Text, items: Sequence[ast.AST], opening: Space, gaps: list[Gap]) -> Layout:
    """Return the layout of a list whose items, or their parts, are these nodes of `text`."""
    parts = [node for node in items if isinstance(node, (Located, ast.arg))]
    first = min((text.offset(part.lineno, part.col_offset) for part in parts), default=0)
    last_line = max((part.end_lineno or 1 for part in parts), default=1)
    last_indent = text.indent_at(text.offset(last_line))
    return Layout(opening, gaps, first - text.line_start(first), last_indent)
