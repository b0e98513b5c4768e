"""Whether a field's or a variable's uses all took up a new name, and are otherwise as they were.

A value such as `0` or `None` says nothing of what a name means. The code that sets and reads it
does.
"""

from __future__ import annotations

import re
from typing import NamedTuple
from weakref import WeakKeyDictionary

from patchkit.infer.comparison import Comparison
from patchkit.infer.names import akin
from patchkit.syntax.text import words_in_order

# The manual states these, and a test holds every generated entry to them.
FEWEST_FOLLOWED = 3  # the definition is one of them
SHARE_FOLLOWED = 0.8

_FEWEST_MODULES_SWITCHED = 2
_WORDS_OF_CONTEXT = 3
_CHARACTERS_OF_CONTEXT = 200
# After a name: an assignment to it or a keyword argument, to the end of the value's first line.
_ASSIGNED = re.compile(r" *(?::[^=\n]+)?[-+*|]?=(?!=)[\s(\[{]*([^\n]*)")


class Uses(NamedTuple):
    """What became of the mentions of a name that upstream no longer has."""

    lost: int
    followed: int  # those that have the new name in the same place
    is_set_otherwise: bool  # whether some assignment has no twin under the new name

    @property
    def all_followed(self) -> bool:
        """Whether the definition, a use, and every other use did."""
        return self.followed == self.lost > 1 and not self.is_set_otherwise

    @property
    def show_a_rename(self) -> bool:
        needed = max(FEWEST_FOLLOWED, SHARE_FOLLOWED * self.lost)
        return self.followed >= needed and not self.is_set_otherwise


class _Mention(NamedTuple):
    """The words around a name. The old name and the new one are blank among them."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    assigned: tuple[str, ...] | None

    def is_in_place_of(self, other: _Mention) -> bool:
        """One side is enough, since a neighbour is often renamed along with it."""
        return self.before == other.before or self.after == other.after

    def assigns_as(self, new: _Mention, comparison: Comparison) -> bool:
        """A longer name may break the line earlier, so the values need only begin alike."""
        if self.assigned is None or new.assigned is None:
            return False
        return all(
            was == now or is_renamed_definition(comparison, was, now)
            for was, now in zip(self.assigned, new.assigned, strict=False)
        )


def is_renamed_definition(comparison: Comparison, old_word: str, new_word: str) -> bool:
    """Whether one name left the package, and a kindred one arrived and took its places."""
    if not akin(old_word, new_word) or not comparison.arrived_in(new_word):
        return False
    if not comparison.left_from(old_word) or comparison.arrived_in(old_word):
        return False
    return comparison.switched(old_word, new_word) >= _FEWEST_MODULES_SWITCHED


# Hundreds of classes may rename the same field.
_compared: WeakKeyDictionary[Comparison, dict[tuple[str, str], Uses]] = WeakKeyDictionary()


def compare(comparison: Comparison, old_name: str, new_name: str) -> Uses:
    """Compare the two names' mentions, in the modules that lost the one and gained the other."""
    known = _compared.setdefault(comparison, {})
    if (old_name, new_name) not in known:
        known[old_name, new_name] = _compare(comparison, old_name, new_name)
    return known[old_name, new_name]


def _compare(comparison: Comparison, old_name: str, new_name: str) -> Uses:
    blank = {old_name, new_name, old_name.strip("_"), new_name.strip("_")}
    lost_count = followed = 0
    is_set_otherwise = False
    for module in comparison.modules_that_lost(old_name, new_name):
        before, after = comparison.old.file(module).code, comparison.file_now(module).code
        gained = _mentions(after, new_name, blank) - _mentions(before, new_name, blank)
        if not gained:
            continue
        for lost in _mentions(before, old_name, blank) - _mentions(after, old_name, blank):
            lost_count += 1
            followed += any(map(lost.is_in_place_of, gained))
            if lost.assigned is not None:
                is_set_otherwise |= not any(lost.assigns_as(new, comparison) for new in gained)
    return Uses(lost_count, followed, is_set_otherwise)


def _mentions(code: str, name: str, blank: set[str]) -> set[_Mention]:
    def blanked(text: str) -> tuple[str, ...]:
        return tuple(["" if word in blank else word for word in words_in_order(text)])

    mentions = set()
    for match in re.finditer(rf"{name}(?<!\w{name})\b", code):  # a literal start is quick
        start, end = match.span()
        before = blanked(code[max(start - _CHARACTERS_OF_CONTEXT, 0) : start])
        after = blanked(code[end : end + _CHARACTERS_OF_CONTEXT])
        assignment = _ASSIGNED.match(code, end)
        assigned = blanked(assignment[1]) if assignment else None
        mentions.add(_Mention(before[-_WORDS_OF_CONTEXT:], after[:_WORDS_OF_CONTEXT], assigned))
    return mentions
