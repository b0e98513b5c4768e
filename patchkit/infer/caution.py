"""A higher bar for renames that nobody will review, as in the catalogue.

A wrong alias is worse than none.
"""

from __future__ import annotations

import difflib
import re

from patchkit.infer import headers
from patchkit.infer.comparison import Comparison
from patchkit.infer.likeness import similarity
from patchkit.infer.outline import Excerpt, words
from patchkit.infer.results import Difference
from patchkit.surface.targets import Target

_LIKENESS_ALONE = 0.97
_LIKENESS_IF_FOLLOWED = 0.9
_FEWEST_SITES = 3  # where the new name replaced the old, for it to count as followed

# A value shows what it means if it has this many words, or is a string of four characters.
_FEWEST_WORDS_OF_VALUE = 3
_TELLING_STRING = re.compile(r"""[\s(]*["'][^"']{4}""")

# Two words are one, mistyped, if they are this long and their letters this alike.
_SHORTEST_MISTYPED_WORD = 6
_LIKENESS_OF_MISTYPED_WORD = 0.85
_WORD_OF_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def cautious(differences: list[Difference], comparison: Comparison) -> list[Difference]:
    """Return the differences with each risky move doubted, and its members' left out."""
    doubts = {}
    for difference in differences:
        if difference.certain and difference.to:
            if doubt := _doubt(difference, difference.to, comparison):
                doubts[difference.target] = doubt
    kept = []
    for difference in differences:
        target, *holders = difference.target.enclosing()
        if doubts.keys().isdisjoint(holders):
            is_doubted = difference.certain and target in doubts
            kept.append(difference.doubted(doubts[target]) if is_doubted else difference)
    return kept


def _doubt(move: Difference, to: Target, comparison: Comparison) -> str | None:
    """Return why a move should not be trusted unread, if there is a reason."""
    target = move.target
    if to.package != target.package and len(to.path) > 1:
        return "it may be what the old release itself put there, as a registered operator is"
    if not target.path:
        if to in target.enclosing() and to != target.parent:
            return "a distant package that it merely imported from is not its successor"
        return None
    if target.name == to.name:
        return None
    home = comparison.old.home(target)
    old = comparison.old.excerpt(home)
    if old is None or _is_respelled(home.name, to.name):
        return None
    is_member = len(home.path) > 1
    if move.is_rename:
        new = comparison.new.excerpt(comparison.new.home(to))
        return _doubt_of_rename(old, new, is_member, comparison)
    # It only forwarded. If it is a hook, an alias would make a subclass's override of it replace
    # the method that the hook falls back on.
    if is_member and old.kind == "def" and not old.decorators and "deprecat" not in old.text:
        return "it may be a hook with a default"
    return None


def _doubt_of_rename(
    old: Excerpt, new: Excerpt | None, is_member: bool, comparison: Comparison
) -> str | None:
    if new is None:
        return "the new definition cannot be read"
    if old.kind == "value":
        is_long = not is_member and len(words(old.assigned)) >= _FEWEST_WORDS_OF_VALUE
        if is_long or _TELLING_STRING.match(old.assigned):
            return None
        return "its value does not show that it means the same"
    if old.kind == "def" and f".{old.name}(" in old.text.replace("super().", ""):
        return "it calls something else of its own name, which may have changed"
    if old.kind == new.kind == "def" and not headers.takes_old_calls(old, new):
        return "its parameters changed along with the name"
    is_followed = comparison.replacements(old.name, new.name).total() >= _FEWEST_SITES
    if similarity(old, new) < (_LIKENESS_IF_FOLLOWED if is_followed else _LIKENESS_ALONE):
        return "the definition changed along with the name"
    return None


def _is_respelled(old: str, new: str) -> bool:
    """Whether two names are the same but for case, underscores, or a slip in one long word."""
    if old.replace("_", "").lower() == new.replace("_", "").lower():
        return True
    before, after = _WORD_OF_NAME.findall(old), _WORD_OF_NAME.findall(new)
    if len(before) != len(after):
        return False
    changed = [(was, now) for was, now in zip(before, after, strict=True) if was != now]
    if len(changed) != 1:
        return False
    was, now = (word.lower() for word in changed[0])
    if len(was) < _SHORTEST_MISTYPED_WORD or was in now or now in was:
        return False
    return difflib.SequenceMatcher(None, was, now).ratio() >= _LIKENESS_OF_MISTYPED_WORD
