"""The search for a definition that kept its name, and went to another module.

Each namesake in the new release is a candidate. How alike it must be depends on what else speaks
for it or against it.
"""

from __future__ import annotations

from dataclasses import dataclass

from patchkit.errors import counted
from patchkit.infer import headers
from patchkit.infer.comparison import Comparison
from patchkit.infer.likeness import bare_value, has_clear_lead, similarity
from patchkit.infer.outline import Excerpt
from patchkit.infer.results import Successor
from patchkit.surface.targets import Target

# The likeness that a namesake needs...
_LIKENESS_IF_FOLLOWED = 0.2  # if an importer, or the rest of its module, went there too
_LIKENESS_ALONE = 0.5  # if nothing else speaks for it
_LIKENESS_IF_SMALL = 0.7  # if it is not substantial, and something larger went there too
_LIKENESS_IF_CALLED_OTHERWISE = 0.8  # if it is a function that does not take the old calls
_LIKENESS_IF_CLAIMED = 0.8  # if an importer followed it, but it resembles a rival more
_LIKENESS_IF_CONTESTED = 0.9  # if several definitions of that name left, or several arrived
_LIKENESS_IF_OLDER = 0.9  # if the old release had it too. A value must then be equal

# One that was followed needs no likeness if this many importers did so, or if it only grew.
_IMPORTERS_THAT_SETTLE_IT = 2
_SHARE_KEPT_IN_GROWING = 0.6

_LIKENESS_OF_COMPANY = 0.5  # of the larger definition that went along with a small one
_LIKENESS_OF_SAME_WORDS = 0.8  # what two values count as, if only their punctuation differs
_LEAD_OF_RIVAL = 0.1
_BONUS_FOR_GOING_WITH_MODULE = 0.5
_LEAD_OF_WINNER = 0.05
_MOST_CANDIDATES = 4
_MOST_NOTES = 3


@dataclass(frozen=True)
class _Namesake:
    """A definition in the new release that has the lost one's name."""

    place: Target
    excerpt: Excerpt
    likeness: float
    followers: int  # how many of the old name's importers import this one now
    is_with_module: bool  # whether it is where the rest of the old module went


class MoveSearch:
    """Looks for one lost definition under its own name."""

    def __init__(self, comparison: Comparison, target: Target, excerpt: Excerpt) -> None:
        self.comparison = comparison
        self.target = target
        self.excerpt = excerpt
        self.followers = comparison.redirections(target)
        self.arrivals = comparison.arrivals(target.name)
        # Other lost definitions of that name, which a namesake may continue instead.
        departures = comparison.departures(target.name)
        self.rivals = [rival for rival in departures if rival is not excerpt]

    def successor(self) -> Successor:
        """Return the one convincing namesake, or else the candidates for a person to look at."""
        certain: list[_Namesake] = []
        candidates: list[tuple[float, Target]] = []
        notes = []
        for place in dict.fromkeys([*self.arrivals, *self.followers]):
            if self._is_unanimous_and_foreign(place):
                candidates.append((0.0, place))
                notes.append(f"its importers now use {place}, whose source is not at hand")
            namesake = self._namesake(place)
            if namesake is None:
                continue
            if self._is_older(namesake):
                notes.append(f"{place} is another definition, which the old release had too")
                if not self._is_nearly_identical(namesake):
                    continue
                certain.append(namesake)
            elif self._is_claimed_by_rival(namesake):
                if not namesake.followers or namesake.likeness < _LIKENESS_IF_CLAIMED:
                    notes.append(f"{place} continues another definition of that name")
                    continue
                certain.append(namesake)
            elif self._is_convincing(namesake):
                certain.append(namesake)
            candidates.append((namesake.likeness, place))
        certain.sort(key=self._score, reverse=True)
        if has_clear_lead(list(map(self._score, certain)), _LEAD_OF_WINNER):
            return Successor(certain[0].place, evidence=_evidence(certain[0]))
        return _unsettled(candidates, notes)

    def _is_unanimous_and_foreign(self, place: Target) -> bool:
        is_foreign = place.package != self.target.package
        return is_foreign and self.followers[place] == self.followers.total()

    def _namesake(self, place: Target) -> _Namesake | None:
        excerpt = self.comparison.new.excerpt(place)
        if excerpt is None:
            return None
        likeness = similarity(self.excerpt, excerpt)
        if likeness == 1 and excerpt.kind == "value":
            if bare_value(self.excerpt) != bare_value(excerpt):
                likeness = _LIKENESS_OF_SAME_WORDS
        is_with_module = place.module == self.comparison.counterpart(self.target.module)
        return _Namesake(place, excerpt, likeness, self.followers[place], is_with_module)

    def _is_older(self, namesake: _Namesake) -> bool:
        """Whether the old release had it too, beside the lost one."""
        had_it = self.comparison.old.excerpt(namesake.place) is not None
        return had_it and namesake.place not in self.arrivals

    def _is_nearly_identical(self, namesake: _Namesake) -> bool:
        return namesake.likeness >= (1 if self.excerpt.kind == "value" else _LIKENESS_IF_OLDER)

    def _is_claimed_by_rival(self, namesake: _Namesake) -> bool:
        return not namesake.is_with_module and any(
            similarity(rival, namesake.excerpt) > namesake.likeness + _LEAD_OF_RIVAL
            for rival in self.rivals
        )

    def _is_convincing(self, namesake: _Namesake) -> bool:
        """Whether a new namesake, which no rival has a better claim to, is the lost definition."""
        if namesake.followers or namesake.is_with_module:
            return self._is_convincing_if_followed(namesake)
        if not self.excerpt.is_substantial:
            is_alike = namesake.likeness >= _LIKENESS_IF_SMALL
            return is_alike and not self.rivals and self._has_company(namesake.place.module)
        if self.rivals or len(self.arrivals) > 1:
            return namesake.likeness >= _LIKENESS_IF_CONTESTED
        if self.excerpt.kind == "def":
            if not headers.takes_old_calls(self.excerpt, namesake.excerpt):
                return namesake.likeness >= _LIKENESS_IF_CALLED_OTHERWISE
        return namesake.likeness >= _LIKENESS_ALONE

    def _is_convincing_if_followed(self, namesake: _Namesake) -> bool:
        old, new = self.excerpt, namesake.excerpt
        has_only_grown = len(old.pairs & new.pairs) >= _SHARE_KEPT_IN_GROWING * len(old.pairs)
        return old.kind == new.kind and (
            namesake.likeness >= _LIKENESS_IF_FOLLOWED
            or namesake.followers >= _IMPORTERS_THAT_SETTLE_IT
            or has_only_grown
        )

    def _has_company(self, module: str) -> bool:
        """Whether something substantial went from the same old module to this one."""
        there = self.comparison.new.file(module).excerpts
        return any(
            self.comparison.has_arrived(name, module)
            and neighbour.is_substantial
            and similarity(neighbour, there[name]) >= _LIKENESS_OF_COMPANY
            for name, neighbour in self.comparison.old.file(self.target.module).excerpts.items()
        )

    def _score(self, namesake: _Namesake) -> float:
        """Rank the convincing namesakes, by likeness and by the share of importers that came."""
        bonus = _BONUS_FOR_GOING_WITH_MODULE if namesake.is_with_module else 0
        return namesake.likeness + bonus + namesake.followers / max(self.followers.total(), 1)


def _evidence(winner: _Namesake) -> str:
    facts = [f"the definitions are {winner.likeness:.0%} alike"]
    if winner.followers:
        facts.append(f"{counted(winner.followers, 'importer')} followed it")
    if winner.is_with_module:
        facts.append("its module went there")
    return "; ".join(facts)


def _unsettled(candidates: list[tuple[float, Target]], notes: list[str]) -> Successor:
    """Return no successor, but the most alike candidates and what is known of them."""
    ranked = sorted(candidates, reverse=True)[:_MOST_CANDIDATES]
    if best := max((likeness for likeness, _ in ranked), default=0):
        nearest = f"the nearest definition of that name is {best:.0%} alike"
        notes = [f"{nearest}, which does not settle it", *notes]
    outlook = "other code has that name" if ranked else "nothing took its place"
    evidence = "; ".join(notes[:_MOST_NOTES]) or outlook
    return Successor(None, tuple(place for _, place in ranked), evidence)
