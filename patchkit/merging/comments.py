"""Merging comments and blank lines, which never conflict."""

from __future__ import annotations

from patchkit.merging.lines import line_chunks
from patchkit.syntax.text import split_lines


def preferred(base: str, ours: str, theirs: str) -> str:
    """Return the version that changed: upstream's if both did."""
    return ours if theirs == base else theirs


def merge_comment_lines(base: str, ours: str, theirs: str) -> str:
    """Where both sides changed the lines, keep upstream's, and then the fork's new comments."""
    if base in (ours, theirs) or ours == theirs:
        return preferred(base, ours, theirs)
    known = {line.strip() for line in split_lines(base + theirs)} | {""}
    merged = []
    for chunk in line_chunks(base, ours, theirs):
        if isinstance(chunk, str):
            merged.append(chunk)
        else:
            merged.append(chunk.theirs)
            merged += (line for line in split_lines(chunk.ours) if line.strip() not in known)
    return "".join(merged)


def merge_end_comment(base: str, ours: str, theirs: str) -> str:
    """Merge what ends a line. If each side added a comment there, both stay."""
    if not base.strip() and ours.strip() and theirs.strip() and ours.strip() not in theirs:
        return theirs + ours
    return preferred(base, ours, theirs)
