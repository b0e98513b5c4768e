"""Merging line by line, as `git merge-file` does."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.merging.alignment import align, stretches
from patchkit.merging.markers import Chunk, Disputed, MarkerLabels, MergedText, written
from patchkit.syntax.text import Text, split_lines


def merge_lines(base: str, ours: str, theirs: str, labels: MarkerLabels) -> MergedText:
    """Merge any text. Different changes to the same lines, or to neighbouring ones, conflict."""
    return written(line_chunks(base, ours, theirs), labels, Text(theirs or ours).newline)


def line_chunks(base: str, ours: str, theirs: str) -> Iterator[Chunk]:
    base_lines, our_lines, their_lines = map(split_lines, (base, ours, theirs))
    lengths = len(base_lines), len(our_lines), len(their_lines)
    for stretch in stretches(align(base_lines, our_lines), align(base_lines, their_lines), lengths):
        old = "".join(base_lines[stretch.base])
        our_text = "".join(our_lines[stretch.ours])
        their_text = "".join(their_lines[stretch.theirs])
        if our_text in (old, their_text):
            yield their_text
        elif their_text == old:
            yield our_text
        else:
            yield Disputed(old, our_text, their_text, "both sides changed these lines")
