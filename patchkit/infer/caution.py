"""A higher bar for renames that nobody will review, as in the catalogue. A wrong alias is worse than none."""

from __future__ import annotations

import difflib
import re

from patchkit.infer.comparison import Comparison
from patchkit.infer.manifest import demoted
from patchkit.infer.outline import similarity, words
from patchkit.infer.results import Difference
from patchkit.surface.targets import Target


def cautious(entries: list[Difference], comparison: Comparison) -> list[Difference]:
    """Doubtful renames are certain no more, and their members' entries are left out."""
    doubts = {
        entry.target: doubt
        for entry in entries
        if entry.certain and entry.kind == "moved" and (doubt := _doubt(entry, comparison))
    }
    return [
        demoted(entry, doubts[entry.target]) if entry.certain and entry.target in doubts else entry
        for entry in entries
        if doubts.keys().isdisjoint(entry.target.enclosing()[1:])
    ]


def _doubt(entry: Difference, comparison: Comparison) -> str | None:
    to = Target.parse(str(entry.keys["to"]))
    if to.package != entry.target.package and len(to.path) > 1:
        return "it may be what the old release itself put there, as a registered operator is"
    if not entry.target.path and to in entry.target.enclosing() and entry.target.parent != to:
        return "a distant package that it merely imported from is not its successor"
    if not entry.target.path or entry.target.name == to.name:
        return None
    home, place = comparison.old.home(entry.target), comparison.new.home(to)
    piece, other = comparison.old.piece(home), comparison.new.piece(place)
    if piece is None or _respelled(home.name, to.name):
        return None
    if "renamed:" not in entry.evidence:
        # An alias would make a subclass's override of the hook replace the method that the hook falls back on.
        is_hook = len(home.path) > 1 and piece.kind == "def" and not piece.decorators and "deprecat" not in piece.text
        return "it may be a hook with a default" if is_hook else None
    if other is None:
        return "the new definition cannot be read"
    if piece.kind == "value":
        value = piece.text.partition("=")[2]
        is_telling = (len(home.path) == 1 and len(words(value)) > 2) or re.match(r"""[\s(]*["'][^"']{4}""", value)
        return None if is_telling else "its value does not show that it means the same"
    if piece.kind == "def" and re.search(rf"\.{re.escape(home.name)}\(", piece.text.replace("super().", "")):
        return "it calls something else of its own name, which may have changed"
    alike = similarity(piece, other)
    if alike >= 0.97 or (alike >= 0.9 and sum(comparison.replacements(home.name, place.name).values()) > 2):
        return None
    return "the definition changed along with the name"


def _respelled(old: str, new: str) -> bool:
    """The same but for case, underscores, or a slip in one long word."""
    if old.replace("_", "").lower() == new.replace("_", "").lower():
        return True
    before, after = (re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name) for name in (old, new))
    changed = [(a.lower(), b.lower()) for a, b in zip(before, after, strict=False) if a != b]
    if len(before) != len(after) or len(changed) != 1:
        return False
    [(first, second)] = changed
    is_slip = difflib.SequenceMatcher(None, first, second).ratio() >= 0.85
    return is_slip and len(first) > 5 and first not in second and second not in first
