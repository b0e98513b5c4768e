"""Writing merged items between their brackets, with upstream's layout and both sides' comments."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from patchkit.merging.comments import merge_comment_lines, merge_end_comment
from patchkit.merging.outline import shifted
from patchkit.merging.parts import LinePart
from patchkit.merging.sequences import MemberVersions
from patchkit.syntax.text import split_lines


class _ItemGap(NamedTuple):
    """What lies between two items, without the comma."""

    ending: str  # the rest of the line of the item before, if the gap has a line break
    lines: str  # whole lines of comments
    margin: str  # the blanks right before the item after
    breaks: bool


def _gap(text: str) -> _ItemGap:
    first, *others = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
    if not others:
        return _ItemGap("", "", first, False)
    return _ItemGap(first.rstrip("\r\n"), "".join(others[:-1]), others[-1], True)


class _ListLayout:
    """One version of a list: its brackets, and the gaps before, between and after its items."""

    def __init__(self, part: LinePart) -> None:
        assert part.inside is not None
        text = part.source.text
        self.margin = part.source.indent_at(part.span.start)
        self.opening = text[part.span.start : part.inside.start]
        self.closing = text[part.inside.end : part.span.end]
        self.ends_in_comma = bool(part.items) and len(part.commas) == len(part.items)
        starts = [part.inside.start, *(item.span.end for item in part.items)]
        ends = [*(item.span.start for item in part.items), part.inside.end]
        texts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        for index, comma in enumerate(part.commas, 1):
            texts[index] = text[starts[index] : comma] + text[comma + 1 : ends[index]]
        self.gaps = list(map(_gap, texts))
        self.before = dict(zip(part.items, self.gaps, strict=False))
        self.after = dict(zip(part.items, self.gaps[1:], strict=True))
        # How an item is set off from the one before it.
        between = self.gaps[1:-1] or [gap for gap in self.gaps[:-1] if gap.breaks]
        self.usual = between[-1] if between else _gap(" ")
        self.is_broken = any(gap.breaks for gap in self.gaps)


def joined(
    members: list[MemberVersions[LinePart]],
    texts: list[str],
    base: LinePart,
    ours: LinePart,
    theirs: LinePart,
) -> str:
    """Return the text of a list whose items have these texts."""
    layouts = old, our_layout, their_layout = [_ListLayout(part) for part in (base, ours, theirs)]
    # Upstream's layout, unless only the fork has had to break the list into lines.
    is_ours = our_layout.is_broken and not (old.is_broken or their_layout.is_broken)
    frame = our_layout if is_ours or (ours.items and not theirs.items) else their_layout
    newline = theirs.source.newline

    written = [frame.opening]
    ending = merge_end_comment(*(layout.gaps[0].ending for layout in layouts))
    for index, (member, text) in enumerate(zip(members, texts, strict=True)):
        versions = member.base, member.ours, member.theirs
        gap = _place(member.ours if frame is our_layout else member.theirs, index, frame)
        margin = gap.margin if gap.breaks else _line_margin(frame, written)
        lines = _comments_above(versions, layouts, margin)
        if gap.breaks or (frame.opening and "#" in ending + lines):
            written += [ending, newline, lines, margin]
        else:
            written.append(gap.margin)
        item = member.newest
        item_margin = item.source.indent_at(item.span.start)
        written.append(shifted(item_margin + text, item_margin, margin)[len(margin) :])
        is_lone_element = theirs.kind is ast.Tuple and len(members) == 1
        if index < len(members) - 1 or is_lone_element or _keeps_last_comma(frame, theirs):
            written.append(",")
        ending = _comment_behind(versions, layouts)

    last = frame.gaps[-1]
    lines = merge_comment_lines(*(layout.gaps[-1].lines for layout in layouts))
    if last.breaks or (frame.opening and "#" in ending + lines):
        written += [ending, newline, lines, last.margin if last.breaks else frame.margin]
    elif members:
        written.append(last.margin)
    text = "".join([*written, frame.closing])
    return shifted(frame.margin + text, frame.margin, their_layout.margin)[
        len(their_layout.margin) :
    ]


def _keeps_last_comma(frame: _ListLayout, part: LinePart) -> bool:
    is_needed_there = part.kind is ast.Tuple and len(frame.before) == 1
    return frame.ends_in_comma and (frame.is_broken or not is_needed_there)


def _place(item: LinePart | None, index: int, frame: _ListLayout) -> _ItemGap:
    """Return the gap that sets off the item at an index: its own, if the frame has it there."""
    if index == 0:
        return frame.gaps[0]
    if item is None or item is next(iter(frame.before)):
        return frame.usual
    return frame.before[item]


def _line_margin(frame: _ListLayout, written: list[str]) -> str:
    """Return the margin of the line that is being written."""
    if not frame.is_broken:
        return frame.margin
    last = split_lines(frame.margin + "".join(written) + ".")[-1]
    return last[: len(last) - len(last.lstrip())]


_Versions = tuple[LinePart | None, LinePart | None, LinePart | None]


def _comments_above(versions: _Versions, layouts: list[_ListLayout], margin: str) -> str:
    gaps = [
        layout.before[item] if item else _gap("")
        for item, layout in zip(versions, layouts, strict=True)
    ]
    return merge_comment_lines(*(shifted(gap.lines, gap.margin, margin) for gap in gaps))


def _comment_behind(versions: _Versions, layouts: list[_ListLayout]) -> str:
    endings = [
        layout.after[item].ending if item else ""
        for item, layout in zip(versions, layouts, strict=True)
    ]
    return merge_end_comment(*endings)
