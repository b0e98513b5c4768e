"""Giving a manifest's text other values, by changing as few of its lines as can be.

A patch in braces that changes is written out, one key to a line. So is an alias whose anchor goes
or changes, with the value that it had.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from patchkit.manifests import writing
from patchkit.manifests.layout import ManifestLayout, WrittenPair, WrittenValue

Keys = Mapping[str, writing.Value]
_MERGE_KEY = "<<"


class NewPatch(NamedTuple):
    name: str
    keys: Keys
    comment: str = ""


@dataclass
class PatchSlot:
    """One of the manifest's patches, and the new ones around it."""

    old: Keys
    new: Keys | None  # None if it goes
    above: list[NewPatch] = field(default_factory=list)
    below: list[NewPatch] = field(default_factory=list)
    keeps_comments: bool = False  # even if it goes


class _Splice(NamedTuple):
    start: int
    end: int
    lines: list[str]


class Splicer:
    """Collects changes to the text, which must be given in its order."""

    def __init__(self, layout: ManifestLayout) -> None:
        self._layout = layout
        self._splices: list[_Splice] = []
        self._lost_anchors: set[str] = set()  # gone, or no longer of the same value

    def text(self) -> str:
        old = self._layout.text
        first_ending = re.search(r"\r\n|\r|\n", old)
        newline = first_ending[0] if first_ending else "\n"
        parts, position = [], 0
        for start, end, lines in sorted(self._splices, key=lambda splice: splice[:2]):
            unchanged = old[position:start]
            if unchanged and start == len(old) and lines and not old.endswith(("\r", "\n")):
                unchanged += newline
            parts += [unchanged, *(line + newline for line in lines)]
            position = max(position, end)
        return "".join(parts) + old[position:]

    def top_level_key(self, key: str, old: writing.Value | None, new: writing.Value | None) -> None:
        """Change a key of the whole file. A new one goes above `patches`."""
        pairs = self._layout.top.pairs
        if key in pairs:
            self._key(pairs[key], old, new)
        elif new is not None:
            margin = self._layout.margin(pairs["patches"])
            start = self._layout.before_comments(pairs["patches"])
            self._insert(start, writing.pair_lines(key, new, margin))

    def patches(self, slots: Mapping[str, PatchSlot], last: list[NewPatch]) -> None:
        layout = self._layout
        holder = layout.top.pairs["patches"]
        pairs = holder.value.pairs
        if not pairs:
            if last and holder.value.end > holder.value.start:  # `{}`
                self._replace(holder, [f"{layout.margin(holder)}patches:"])
            self._insert(layout.end(holder), _lines_of(last, layout.margin(holder) + "  "))
            return

        first, final = next(iter(pairs.values())), next(reversed(pairs.values()))
        margin = layout.margin(first)
        is_spaced = final is not first and layout.follows_blank_line(layout.before_comments(final))
        gap = [""] if is_spaced else []
        for name, pair in pairs.items():
            slot = slots[name]
            self._insert(layout.before_comments(pair), _lines_of(slot.above, margin, below=gap))
            if slot.new is None:
                self._remove(pair, slot, is_first=pair is first)
            else:
                self._mapping(pair, slot.old, slot.new)
            self._insert(layout.end(pair), _lines_of(slot.below, margin, above=gap))
        self._insert(layout.end(holder), _lines_of(last, margin, above=gap))

    def _remove(self, pair: WrittenPair, slot: PatchSlot, is_first: bool) -> None:
        """Remove a patch. One of the two gaps around it goes too."""
        layout = self._layout
        self._lost_anchors |= pair.value.anchors()
        start = layout.start(pair) if slot.keeps_comments else layout.before_comments(pair)
        end = layout.end(pair)
        if (is_first or layout.follows_blank_line(start)) and not slot.below:
            end = layout.past_blank_lines(end)
        self._splices.append(_Splice(start, end, []))

    def _mapping(self, holder: WrittenPair, old: Keys, new: Keys) -> None:
        """Change the keys of one patch."""
        written = holder.value
        if old == new and not self._is_stale(written):
            return
        if written.is_bracketed or written.alias:
            self._write_anew(holder, new)
            return
        if written.anchor and old != new:
            self._lost_anchors.add(written.anchor)

        inherited = {key: value for key, value in old.items() if key not in written.pairs}
        if merge := written.pairs.get(_MERGE_KEY):
            # A key that goes may hide one of the merged mapping's, so then all are written out.
            if self._is_stale(merge.value) or old.keys() - new.keys():
                self._key(merge, inherited, None)
                inherited = {}

        first = next(iter(written.pairs.values()))
        margin, place = self._layout.margin(first), self._layout.start(first)
        for key, value in new.items():
            if key in written.pairs:
                place = self._layout.end(written.pairs[key])
            elif value != inherited.get(key):
                self._insert(place, writing.pair_lines(key, value, margin))
        for key, pair in written.pairs.items():
            if key != _MERGE_KEY:
                self._key(pair, old[key], new.get(key))

    def _key(self, pair: WrittenPair, old: writing.Value | None, new: writing.Value | None) -> None:
        written = pair.value
        if new is None:
            behind, later = self._layout.comments(pair)
            comments = [behind.lstrip(), *later] if behind else later
            lines = [self._layout.margin(pair) + comment for comment in comments]
            self._splices.append(_Splice(self._layout.start(pair), self._layout.end(pair), lines))
            self._lost_anchors |= written.anchors()
        elif self._is_stale(written) or (old != new and not self._lengthen_list(pair, old, new)):
            self._write_anew(pair, new)

    def _lengthen_list(self, pair: WrittenPair, old: object, new: object) -> bool:
        """Add lines to a list of one item to a line, if that is all that changes."""
        written = pair.value
        if not isinstance(old, list) or not isinstance(new, list) or new[: len(old)] != old:
            return False
        if written.is_bracketed or not written.items:
            return False
        margin = self._layout.margin(WrittenPair(written.items[0], written)).partition("-")[0]
        self._insert(self._layout.end(pair), writing.item_lines(new[len(old) :], margin))
        if written.anchor:
            self._lost_anchors.add(written.anchor)
        return True

    def _write_anew(self, pair: WrittenPair, value: writing.Value) -> None:
        key, margin = pair.key.scalar or "", self._layout.margin(pair)
        self._replace(pair, writing.pair_lines(key, value, margin))

    def _replace(self, pair: WrittenPair, lines: list[str]) -> None:
        """The comment behind the key stays there, and those among the old lines go above it."""
        layout = self._layout
        behind, later = layout.comments(pair)
        above = [layout.margin(pair) + comment for comment in later]
        lines = [*above, lines[0] + behind, *lines[1:]]
        self._splices.append(_Splice(layout.start(pair), layout.end(pair), lines))
        self._lost_anchors |= pair.value.anchors()

    def _insert(self, line_start: int, lines: list[str]) -> None:
        if lines:
            self._splices.append(_Splice(line_start, line_start, lines))

    def _is_stale(self, value: WrittenValue) -> bool:
        return bool(self._lost_anchors) and not self._lost_anchors.isdisjoint(value.aliases())


def _lines_of(
    patches: list[NewPatch],
    margin: str,
    above: list[str] | None = None,
    below: list[str] | None = None,
) -> list[str]:
    """Return the lines of new patches, with some more above or below each."""
    lines = []
    for name, keys, comment in patches:
        lines += [*(above or ()), *writing.patch_lines(name, keys, comment, margin), *(below or ())]
    return lines
