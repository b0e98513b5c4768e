"""Merging three versions of a list: which members the result has, and in what order.

Each side's version is read as splices of the base. A member that has moved is spliced out in one
place and in at another, but its three versions are still merged with each other.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from patchkit.merging.alignment import MergeStretch, Pairs, align, in_order, stretches
from patchkit.merging.pairing import ListMember, lives_on_in, pair, places_by_name

M = TypeVar("M", bound=ListMember)


@dataclass(frozen=True, eq=False)
class MemberVersions(Generic[M]):
    """One member in the three lists. It is None in a list that lacks it."""

    base: M | None
    ours: M | None
    theirs: M | None

    @property
    def newest(self) -> M:
        member = self.theirs or self.ours
        assert member is not None
        return member

    @property
    def is_deleted(self) -> bool:
        return self.base is not None and not (self.ours and self.theirs)

    @property
    def is_dropped(self) -> bool:
        """Whether a side deleted it, and no side changed it."""
        kept = self.ours or self.theirs
        return self.base is not None and self.is_deleted and (not kept or kept.same(self.base))


@dataclass(frozen=True)
class RivalRuns(Generic[M]):
    """Consecutive members that the sides changed in ways that do not go together."""

    base: Sequence[M]
    ours: Sequence[M]
    theirs: Sequence[M]
    reason: str


@dataclass(frozen=True)
class _ListSplice(Generic[M]):
    """One side put `inserted` in the place of the base's members from `start` up to `end`."""

    start: int
    end: int
    inserted: list[MemberVersions[M]]


class _NoSafeOrder(Exception):
    pass


def merge_lists(
    base: Sequence[M], ours: Sequence[M], theirs: Sequence[M], renames: Mapping[str, str]
) -> list[MemberVersions[M] | RivalRuns[M]]:
    """Return the merged list. A member that one side deleted is in it if the other changed it."""
    to_ours, to_theirs = pair(base, ours, {}), pair(base, theirs, renames)
    twins = _inserted_by_both(ours, theirs, to_ours, to_theirs)
    while True:
        merger = _ListMerger(base, ours, theirs, to_ours, to_theirs, twins)
        merged = merger.merged()
        if not merger.unpair_scattered():
            return merged


def _inserted_by_both(
    ours: Sequence[M], theirs: Sequence[M], to_ours: Pairs, to_theirs: Pairs
) -> Pairs:
    """Pair our new members with upstream's new members of the same name."""
    our_old, their_old = set(to_ours.values()), set(to_theirs.values())
    their_places = places_by_name(theirs)
    return {
        index: their_places[name]
        for name, index in places_by_name(ours).items()
        if name in their_places
        and not ours[index].may_repeat
        and index not in our_old
        and their_places[name] not in their_old
    }


class _ListMerger(Generic[M]):
    def __init__(
        self,
        base: Sequence[M],
        ours: Sequence[M],
        theirs: Sequence[M],
        to_ours: Pairs,
        to_theirs: Pairs,
        twins: Pairs,
    ) -> None:
        self.lists = base, ours, theirs
        self.to_ours, self.to_theirs, self.twins = to_ours, to_theirs, twins
        self.our_stayed, self.their_stayed = in_order(to_ours), in_order(to_theirs)
        self.ours = [MemberVersions(None, member, None) for member in ours]
        self.theirs = [MemberVersions(None, None, member) for member in theirs]
        self.base = []
        for index, member in enumerate(base):
            our_index, their_index = to_ours.get(index), to_theirs.get(index)
            self.base.append(self._joined(member, our_index, their_index))
        for our_index, their_index in twins.items():
            self._joined(None, our_index, their_index)
        self.their_stayers = {self.base[index] for index in self.their_stayed}
        self.our_stayers = {self.base[index] for index in self.our_stayed}
        self.scattered: set[MemberVersions[M]] = set()

    def _joined(self, base: M | None, ours: int | None, theirs: int | None) -> MemberVersions[M]:
        _, our_list, their_list = self.lists
        versions = MemberVersions(
            base,
            None if ours is None else our_list[ours],
            None if theirs is None else their_list[theirs],
        )
        if ours is not None:
            self.ours[ours] = versions
        if theirs is not None:
            self.theirs[theirs] = versions
        return versions

    def merged(self) -> list[MemberVersions[M] | RivalRuns[M]]:
        base, ours, theirs = self.lists
        result: list[MemberVersions[M] | RivalRuns[M]] = []
        lengths = len(base), len(ours), len(theirs)
        for stretch in stretches(self.our_stayed, self.their_stayed, lengths):
            try:
                result += self._merged_stretch(stretch)
            except _NoSafeOrder as reason:
                runs = base[stretch.base], ours[stretch.ours], theirs[stretch.theirs]
                result.append(RivalRuns(*runs, str(reason)))
                self._note_scattered(stretch)
        return result

    def _note_scattered(self, stretch: MergeStretch) -> None:
        """Note the members of a conflict that have a version outside it, which it would lose."""
        inside = Counter(
            [*self.base[stretch.base], *self.ours[stretch.ours], *self.theirs[stretch.theirs]]
        )
        for member, count in inside.items():
            if count < len([*filter(None, (member.base, member.ours, member.theirs))]):
                self.scattered.add(member)

    def unpair_scattered(self) -> bool:
        """Have such members count as deleted and inserted. Return whether there were any."""
        for pairs, stayed in (self.to_ours, self.our_stayed), (self.to_theirs, self.their_stayed):
            for index in pairs.keys() - stayed.keys():
                if self.base[index] in self.scattered:
                    del pairs[index]
        for index in [index for index in self.twins if self.ours[index] in self.scattered]:
            del self.twins[index]
        return bool(self.scattered)

    def _merged_stretch(self, stretch: MergeStretch) -> list[MemberVersions[M]]:
        base, ours, theirs = (
            self.base[stretch.base],
            self.ours[stretch.ours],
            self.theirs[stretch.theirs],
        )
        if base == ours == theirs:
            return base
        our_splices = list(_splices(base, ours, self.our_stayers))
        their_splices = list(_splices(base, theirs, self.their_stayers))
        for our_splice in our_splices:
            for their_splice in their_splices:
                _require_compatible(base, our_splice, their_splice)
        for splice in our_splices:
            _require_no_replaced_change(base, splice, by_upstream=False)
        for splice in their_splices:
            _require_no_replaced_change(base, splice, by_upstream=True)
        self._require_plain_moves(ours, theirs)

        our_run = _placed(base, ours, our_splices, self.our_stayers)
        their_run = _placed(base, theirs, their_splices, self.their_stayers)
        # What both sides inserted or moved stands where upstream has it.
        here = set(theirs)
        our_run = [
            (place, member)
            for place, member in our_run
            if not member.theirs or member in here or member in self.their_stayers
        ]
        return _interleaved(our_run, their_run)

    def _require_plain_moves(
        self, ours: list[MemberVersions[M]], theirs: list[MemberVersions[M]]
    ) -> None:
        """Where order matters, refuse a move of what the other side moved elsewhere."""
        for member in set(ours) ^ set(theirs):
            stayed = member in self.our_stayers or member in self.their_stayers
            if not stayed and not member.newest.commutes:
                if member.ours and member.theirs:
                    raise _NoSafeOrder("the two sides put this code in different places")


def _splices(
    base: list[MemberVersions[M]], side: list[MemberVersions[M]], stayers: set[MemberVersions[M]]
) -> Iterator[_ListSplice[M]]:
    places = {member: index for index, member in enumerate(base)}
    start = 0
    inserted: list[MemberVersions[M]] = []
    for member in side:
        if member not in stayers:
            inserted.append(member)
            continue
        if inserted or start < places[member]:
            yield _ListSplice(start, places[member], inserted)
        start, inserted = places[member] + 1, []
    if inserted or start < len(base):
        yield _ListSplice(start, len(base), inserted)


def _require_compatible(
    base: list[MemberVersions[M]], ours: _ListSplice[M], theirs: _ListSplice[M]
) -> None:
    start, end = max(ours.start, theirs.start), min(ours.end, theirs.end)
    if start > end or not (ours.inserted or theirs.inserted):
        return
    shared = align(*([member.newest.code for member in side.inserted] for side in (ours, theirs)))
    alike = [ours.inserted[index] for index in shared]
    alike += (theirs.inserted[index] for index in shared.values())
    inserted = [item.newest for item in (*ours.inserted, *theirs.inserted) if item not in alike]
    deleted = [
        item.base for item in base[start:end] if item.base and not (item.ours or item.theirs)
    ]
    if shared and len(shared) == min(len(ours.inserted), len(theirs.inserted)):
        if not any(lives_on_in(old, new) for old in deleted for new in inserted):
            return  # one side did all that the other did
    if any(_may_stand_for(inserted, old) for old in deleted):
        if not (ours.inserted and theirs.inserted):
            raise _NoSafeOrder(deleted_and_changed(by_upstream=not theirs.inserted))
        raise _NoSafeOrder("both sides replaced this code, in different ways")
    if ours.inserted and theirs.inserted:
        both_replace = ours.start < ours.end and theirs.start < theirs.end
        one_rewrites = _rewrites(base, ours) or _rewrites(base, theirs)
        are_neighbours = start == end and (both_replace or one_rewrites)
        if not are_neighbours and not _can_interleave(ours.inserted, theirs.inserted):
            raise _NoSafeOrder("both sides inserted code here, and its order may matter")
        return
    insertion, removal = (ours, theirs) if ours.inserted else (theirs, ours)
    is_inside = start < end or removal.start < start < removal.end
    if is_inside and not all(member.newest.commutes for member in insertion.inserted):
        raise _NoSafeOrder(deleted_and_changed(by_upstream=removal is theirs))


def _rewrites(base: list[MemberVersions[M]], splice: _ListSplice[M]) -> bool:
    """Whether a splice replaces each member by one of its kind, and so inserts nothing."""
    old_kinds = [member.base and member.base.kind for member in base[splice.start : splice.end]]
    return old_kinds == [member.newest.kind for member in splice.inserted]


def _may_stand_for(inserted: Sequence[ListMember], deleted: ListMember) -> bool:
    """Whether one of the inserted members may be the deleted one, changed beyond recognition."""
    if deleted.is_filler:
        return False
    if deleted.name and deleted.commutes:
        return any(new.kind == deleted.kind or lives_on_in(deleted, new) for new in inserted)
    return bool(inserted)


def _require_no_replaced_change(
    base: list[MemberVersions[M]], splice: _ListSplice[M], by_upstream: bool
) -> None:
    """Make one conflict of a changed member and of what the other side put in its place."""
    inserted = [member.newest for member in splice.inserted]
    for member in base[splice.start : splice.end]:
        if member.is_deleted and not member.is_dropped and inserted:
            old = member.newest
            is_wrapped = any(new.kind != old.kind and lives_on_in(old, new) for new in inserted)
            if not old.is_filler and (is_wrapped or not (old.name and old.commutes)):
                raise _NoSafeOrder(deleted_and_changed(by_upstream))


def deleted_and_changed(by_upstream: bool) -> str:
    if by_upstream:
        return "upstream deleted or replaced code that the fork changes"
    return "the fork deletes or replaces code that upstream changed"


def _can_interleave(ours: list[MemberVersions[M]], theirs: list[MemberVersions[M]]) -> bool:
    our_sorts = {(member.newest.rank, member.newest.commutes) for member in ours}
    their_sorts = {(member.newest.rank, member.newest.commutes) for member in theirs}
    return all(
        our_rank != their_rank or (ours_commutes and theirs_commutes)
        for our_rank, ours_commutes in our_sorts
        for their_rank, theirs_commutes in their_sorts
    )


# A place orders the members of a stretch: base member n has 2n + 1, and the gap before it 2n.
_Placed = tuple[int, MemberVersions[M]]


def _placed(
    base: list[MemberVersions[M]],
    side: list[MemberVersions[M]],
    splices: list[_ListSplice[M]],
    stayers: set[MemberVersions[M]],
) -> list[_Placed[M]]:
    """Return what one side brings to a stretch: its insertions, and its changes to the deleted."""
    places = {member: 2 * index + 1 for index, member in enumerate(base)}
    for splice in splices:
        places |= dict.fromkeys(splice.inserted, splice.start + splice.end)
    return [
        (places[member], member)
        for member in side
        if (member.is_deleted or member not in stayers) and not member.is_dropped
    ]


def _interleaved(ours: list[_Placed[M]], theirs: list[_Placed[M]]) -> list[MemberVersions[M]]:
    """Join two runs, keeping the order of each. What both have is there once."""
    their_members = {member for _, member in theirs}
    shared = align(*([member.newest.code for _, member in run] for run in (ours, theirs)))
    result = []
    our_start = their_start = 0
    for our_end, their_end in [*shared.items(), (len(ours), len(theirs))]:
        between = heapq.merge(
            theirs[their_start:their_end],
            [placed for placed in ours[our_start:our_end] if placed[1] not in their_members],
            key=lambda placed: (placed[1].newest.rank, placed[0]),
        )
        result += [member for _, member in between]
        if our_end < len(ours):
            result.append(_as_one(ours[our_end][1], theirs[their_end][1]))
        our_start, their_start = our_end + 1, their_end + 1
    return result


def _as_one(ours: MemberVersions[M], theirs: MemberVersions[M]) -> MemberVersions[M]:
    if ours.base or ours is theirs:
        return ours
    return theirs if theirs.base else MemberVersions(None, ours.ours, theirs.theirs)
