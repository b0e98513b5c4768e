"""What became of each member of a list in one side's version: kept, moved, changed or deleted."""

from __future__ import annotations

import keyword
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property

from patchkit.merging.alignment import Pairs, align, in_order
from patchkit.syntax import lexer

_WORD = re.compile(r"\w+")
_COMMON_WORDS = {*keyword.kwlist, "self", "cls"} - {"None", "True", "False"}
_ALIKE = 0.5  # the share of their words beyond which two members are one, changed
_ALIKE_IF_RENAMED = 0.7
_NEARLY_ALL = 0.8
_MOST_COMPARISONS = 40_000


class ListMember:
    """A statement of a block, a clause of a statement, or an item between commas."""

    text: str
    kind: type | str  # only members of one kind are versions of each other
    name: str | None = None  # what its list knows it by, as a method's name or an entry's key
    heading: Hashable = None  # a weaker sign, as the target of an assignment to a local variable
    commutes = False  # whether it may stand before or after another side's insertion
    rank = 0  # of two insertions at one place, that of the lower rank must come first
    is_filler = False  # whether nothing stands in for it once it is deleted, as for `pass`
    may_repeat = False  # whether two of one name are no rivals, as two imports from one module
    words_to_rename = 6  # a member with fewer is not recognised under another name

    @cached_property
    def code(self) -> Hashable:
        """What is equal for members that differ only in layout and comments."""
        raise NotImplementedError

    @cached_property
    def words(self) -> Counter[str]:
        words = _WORD.findall(lexer.without_comments(self.text))
        return Counter(word for word in words if word not in _COMMON_WORDS and word != self.name)

    def same(self, other: ListMember) -> bool:
        return self.text == other.text or self.code == other.code


def likeness(one: ListMember, other: ListMember) -> float:
    """Return the share of their words that two members have in common."""
    total = one.words.total() + other.words.total()
    return 2 * (one.words & other.words).total() / total if total else 0


def is_near_copy(one: ListMember, other: ListMember) -> bool:
    """Whether one member has nearly all the words of the other."""
    fewer = min(one.words.total(), other.words.total())
    return (one.words & other.words).total() >= _NEARLY_ALL * fewer > 0


def lives_on_in(old: ListMember, new: ListMember) -> bool:
    """Whether a member that is paired with none may be in another: wholly, or in part."""
    if old.is_filler or new.is_filler:
        return False
    is_held = 2 * (old.words & new.words).total() > old.words.total()
    return is_held or is_near_copy(old, new) or (old.name is not None and old.name in new.words)


def pair(old: Sequence[ListMember], new: Sequence[ListMember], renames: Mapping[str, str]) -> Pairs:
    """Find the members of `old` in `new`. Pairs cross where a member has moved."""
    pairs = _by_name(old, new, renames)
    named = set(pairs.values())
    old_keys = [_key(member, pairs.get(index)) for index, member in enumerate(old)]
    new_keys = [_key(member, index if index in named else None) for index, member in enumerate(new)]
    pairs |= align(old_keys, new_keys)
    pairs |= _moved(old, new, pairs)
    for old_gap, new_gap in list(_gaps(pairs, len(old), len(new))):
        pairs |= in_order(_most_alike(old, old_gap, new, new_gap, _score))
    old_left, new_left = _unpaired(pairs, len(old), len(new))
    pairs |= _most_alike(old, old_left, new, new_left, _score_if_moved)
    return dict(sorted(pairs.items()))


def _key(member: ListMember, new_index: int | None) -> Hashable:
    """Return what to align a member by. Its code is slow to get, and needless once it is paired."""
    return member.code if new_index is None else new_index


def places_by_name(members: Sequence[ListMember]) -> dict[str, int]:
    """Return the index of each member whose name no other has."""
    counts = Counter(member.name for member in members)
    return {
        member.name: index
        for index, member in enumerate(members)
        if member.name and counts[member.name] == 1
    }


def _by_name(
    old: Sequence[ListMember], new: Sequence[ListMember], renames: Mapping[str, str]
) -> Pairs:
    old_places, new_places = places_by_name(old), places_by_name(new)
    pairs = {}
    for name in sorted(old_places, key=lambda name: name not in renames):
        if (new_name := renames.get(name, name)) in new_places:
            pairs[old_places[name]] = new_places.pop(new_name)
    return pairs


def _unpaired(pairs: Pairs, old_length: int, new_length: int) -> tuple[list[int], list[int]]:
    taken = set(pairs.values())
    return (
        [index for index in range(old_length) if index not in pairs],
        [index for index in range(new_length) if index not in taken],
    )


def _moved(old: Sequence[ListMember], new: Sequence[ListMember], pairs: Pairs) -> Pairs:
    """Pair the code that is deleted in just one place and inserted in just one other."""
    old_left, new_left = _unpaired(pairs, len(old), len(new))
    deleted = Counter(old[index].code for index in old_left)
    inserted = Counter(new[index].code for index in new_left)
    places = {new[index].code: index for index in new_left}
    return {
        index: places[old[index].code]
        for index in old_left
        if deleted[old[index].code] == inserted[old[index].code] == 1
    }


def _gaps(pairs: Pairs, old_length: int, new_length: int) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the unpaired indexes of both lists between each two members that stayed."""
    taken = set(pairs.values())
    old_start = new_start = 0
    for old_end, new_end in [*in_order(pairs).items(), (old_length, new_length)]:
        old_gap = [index for index in range(old_start, old_end) if index not in pairs]
        new_gap = [index for index in range(new_start, new_end) if index not in taken]
        if old_gap and new_gap:
            yield old_gap, new_gap
        old_start, new_start = old_end + 1, new_end + 1


def _most_alike(
    old: Sequence[ListMember],
    old_indexes: list[int],
    new: Sequence[ListMember],
    new_indexes: list[int],
    score_of: Callable[[ListMember, ListMember], float],
) -> Pairs:
    """Pair members of which each is more like the other than like any third."""
    if len(old_indexes) * len(new_indexes) > _MOST_COMPARISONS:
        return {}
    scores = {
        (old_index, new_index): score
        for old_index in old_indexes
        for new_index in new_indexes
        if (score := score_of(old[old_index], new[new_index]))
    }
    old_ties = Counter((old_index, score) for (old_index, _), score in scores.items())
    new_ties = Counter((new_index, score) for (_, new_index), score in scores.items())
    pairs: Pairs = {}
    old_taken, new_taken = set(), set()
    for (old_index, new_index), score in sorted(scores.items(), key=lambda item: -item[1]):
        if old_index not in old_taken and new_index not in new_taken:
            old_taken.add(old_index)
            new_taken.add(new_index)
            if old_ties[old_index, score] == new_ties[new_index, score] == 1:
                pairs[old_index] = new_index
    return pairs


def _score_if_moved(old: ListMember, new: ListMember) -> float:
    """Far from its old place, a member without a name needs more than likeness."""
    if old.name or new.name:
        return _score(old, new)
    is_alike = old.heading and old.heading == new.heading and likeness(old, new) > _ALIKE
    return _score(old, new) if is_alike else 0


def _score(old: ListMember, new: ListMember) -> float:
    """Return how surely two members are versions of one, or 0 if they are not."""
    if old.kind != new.kind:
        return 0
    alike = likeness(old, new)
    if old.name != new.name:
        is_telling = len(old.words) >= old.words_to_rename
        return alike if is_telling and alike >= _ALIKE_IF_RENAMED else 0
    if old.name or (old.heading and old.heading == new.heading):
        return alike + _ALIKE
    return alike if alike > _ALIKE else 0
