"""The search for a method or a field that has another name now, among those its class gained."""

from __future__ import annotations

import ast
import re
from collections import Counter
from dataclasses import dataclass

from patchkit.infer import headers, renames, uses
from patchkit.infer.comparison import Comparison
from patchkit.infer.likeness import has_clear_lead, similarity
from patchkit.infer.names import akin, contrary
from patchkit.infer.outline import Excerpt, words
from patchkit.infer.results import Successor
from patchkit.surface.targets import Target

_LIKENESS_OF_CANDIDATE_WITHOUT_SITES = 0.5
_BONUS_FOR_SITES = 0.3
# The sites that show that users followed. The definition itself is one of them.
_FEWEST_SITES = 2
_FEWEST_SITES_OF_UNRELATED_FIELD = 3


@dataclass(frozen=True)
class LostMember:
    """A member that the successor of its class lacks."""

    target: Target  # as it was asked for
    home: Target  # where it was defined, which may be in a base class
    excerpt: Excerpt
    old_class: Excerpt  # the one that defined it
    new_class: Target  # the successor of `target.parent`


@dataclass(frozen=True)
class _GainedMember:
    """A new member that may be the lost one."""

    excerpt: Excerpt
    likeness: float
    sites: Counter[str]  # by module: the places where its name replaced the lost one

    @property
    def score(self) -> float:
        return self.likeness + (_BONUS_FOR_SITES if self.sites else 0)


class MemberRenameSearch:
    """Looks for one lost member under other names."""

    def __init__(self, comparison: Comparison, lost: LostMember) -> None:
        self.comparison = comparison
        self.lost = lost

    def successor(self) -> Successor:
        """Return the best candidate if it convinces, or else the best few for a person."""
        ranked = sorted(self._candidates(), key=lambda member: -member.score)
        if not ranked:
            return Successor(evidence="nothing took its place")
        best = ranked[0]
        places = [self.lost.new_class.child(member.excerpt.name) for member in ranked]
        is_clear = has_clear_lead([member.score for member in ranked], renames.LEAD_OF_WINNER)
        if is_clear and self._is_rename(best):
            return renames.renamed_to(places[0], best.likeness, best.sites.total())
        evidence = f"`{best.excerpt.name}` is new and {best.likeness:.0%} alike"
        candidates = tuple(places[: renames.MOST_LISTED])
        return Successor(None, candidates, f"{evidence}, but may not mean the same")

    def _candidates(self) -> list[_GainedMember]:
        old = self.lost.excerpt
        candidates = []
        for new in self._gained():
            likeness = similarity(old, new)
            are_akin = akin(old.name, new.name)
            if likeness < renames.LIKENESS_OF_CANDIDATE and not are_akin:
                continue
            sites = self.comparison.replacements(old.name, new.name)
            is_alike = likeness >= _LIKENESS_OF_CANDIDATE_WITHOUT_SITES
            if sites or (is_alike and (are_akin or old.is_substantial)):
                candidates.append(_GainedMember(new, likeness, sites))
        return candidates

    def _gained(self) -> list[Excerpt]:
        """Return the members that the class has gained, itself or through a base."""
        members = self.comparison.new.members(self.lost.new_class)
        had = set(self.lost.old_class.members)
        if members.keys() <= had:
            return []  # and the old bases need not be read
        had.update(self.comparison.old.members(self.lost.target.parent))
        gained = (member for name, member in members.items() if name not in had)
        return [member for member in gained if not member.name.startswith("__")]

    def _is_rename(self, member: _GainedMember) -> bool:
        old = self.lost.excerpt
        if contrary(old.name, member.excerpt.name) or self._is_claimed_by_rival(member):
            return False
        if old.kind == "def":
            return self._is_renamed_method(member)
        return self._is_renamed_field(member)

    def _is_claimed_by_rival(self, member: _GainedMember) -> bool:
        """Whether another lost member is as like the new one, and gave way to it as often."""
        comparison, lost = self.comparison, self.lost
        return any(
            rival is not lost.excerpt
            and similarity(rival, member.excerpt) >= member.likeness
            and comparison.new.lacks(lost.new_class.child(name))
            and comparison.replacements(name, member.excerpt.name).total() >= member.sites.total()
            for name, rival in lost.old_class.members.items()
        )

    def _is_renamed_method(self, member: _GainedMember) -> bool:
        old, new = self.lost.excerpt, member.excerpt
        if not renames.serves_alike(self.comparison, old, new):
            return False
        if member.sites.total() < _FEWEST_SITES:
            return old.is_substantial and member.likeness >= renames.LIKENESS_ALONE
        if old.is_substantial and akin(old.name, new.name):
            return member.likeness >= renames.LIKENESS_IF_FOLLOWED_AND_AKIN
        return member.likeness >= renames.LIKENESS_IF_FOLLOWED

    def _is_renamed_field(self, member: _GainedMember) -> bool:
        old, new = self.lost.excerpt, member.excerpt
        if not _same_value(self.comparison, old, new):
            return False
        if self._has_sites_of_renamed_field(member):
            return True
        # Neighbours that were renamed together, as an enum's members are, hide each other's sites.
        return uses.compare(self.comparison, old.name, new.name).show_a_rename

    def _has_sites_of_renamed_field(self, member: _GainedMember) -> bool:
        old, new = self.lost.excerpt, member.excerpt
        module = self.lost.home.module
        sites, sites_at_home = member.sites.total(), member.sites[module]
        if sites < _FEWEST_SITES or not sites_at_home:
            return False
        if akin(old.name, new.name):
            return True
        # An unrelated name must have replaced half of the mentions in the field's own module.
        mentions = words(self.comparison.old.file(module).code).count(old.name)
        return sites >= _FEWEST_SITES_OF_UNRELATED_FIELD and 2 * sites_at_home >= mentions


def _same_value(comparison: Comparison, old: Excerpt, new: Excerpt) -> bool:
    """Whether two fields have the same type and initial value, but for what was renamed."""
    respelled = re.sub(rf"\b{old.name.strip('_')}\b", new.name.strip("_"), old.text)
    for was, now in zip(words(respelled), words(new.text), strict=False):
        if was != now and uses.is_renamed_definition(comparison, was, now):
            respelled = re.sub(rf"\b{was}\b", now, respelled)
    first, second = headers.assignment(respelled), headers.assignment(new.text)
    if first is None or second is None:
        return similarity(old, new) == 1
    if isinstance(first, ast.AnnAssign) and isinstance(second, ast.AnnAssign):
        if headers.types_conflict(first.annotation, second.annotation):
            return False
    # The parameter that it is set from may have kept the old name.
    spellings = filter(None, (first, headers.assignment(old.text)))
    return any(headers.same_syntax(spelling.value, second.value) for spelling in spellings)
