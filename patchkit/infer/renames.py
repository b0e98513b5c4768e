"""The search for a module-level definition that has another name now.

The evidence is a new definition that resembles it, and the *sites* where upstream now has the
new name in the place of the old. `member_renames` applies the same bars to a class's members.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from patchkit.errors import counted
from patchkit.infer import headers, uses
from patchkit.infer.comparison import Comparison
from patchkit.infer.likeness import bare_value, has_clear_lead, similarity
from patchkit.infer.names import akin, contrary
from patchkit.infer.outline import Excerpt
from patchkit.infer.results import Successor
from patchkit.surface.targets import Target

# The likeness that a renamed function, method or class needs...
LIKENESS_IF_FOLLOWED_AND_AKIN = 0.7  # if its users changed with it, and the names share words
LIKENESS_IF_FOLLOWED = 0.8  # if its users changed with it
LIKENESS_ALONE = 0.85  # if only the definition changed
_LIKENESS_IF_UNANIMOUS = 0.9  # if all the evidence points to it, though it is called otherwise

LIKENESS_OF_CANDIDATE = 0.3
LEAD_OF_WINNER = 0.1
MOST_LISTED = 3

_MOST_EXAMINED = 4
_MOST_SUBSTITUTES = 2
_BONUS_FOR_SITES = 0.2
# By how much the lost definition must resemble a candidate more than does another that was lost...
_LEAD_OVER_NAMESAKE = 0.1  # from elsewhere, and had the candidate's name
_LEAD_OVER_SIBLING = 0.05  # from the same module. With several sites, it need only be level
_COMMONPLACE_VALUES = ("", "None", "False", "True", "0")


def renamed_to(place: Target, likeness: float, sites: int) -> Successor:
    """Return a certain rename, with its evidence."""
    evidence = f"renamed: the definitions are {likeness:.0%} alike"
    if sites:
        evidence += f"; the new name replaced the old in {counted(sites, 'place')}"
    return Successor(place, evidence=evidence, is_rename=True)


def serves_alike(comparison: Comparison, old: Excerpt, new: Excerpt) -> bool:
    """Whether a function takes the old calls and returns the old type."""
    return _returns_alike(comparison, old, new) and headers.takes_old_calls(old, new)


def _returns_alike(comparison: Comparison, old: Excerpt, new: Excerpt) -> bool:
    """Whether a function returns the old type, which may be renamed too."""
    before, after = headers.returned_types(old), headers.returned_types(new)
    if before and after:
        lost = {name.lower() for name in before - after if not comparison.left_from(name)}
        gained = {name.lower() for name in after - before if not comparison.arrived_in(name)}
        if (lost ^ gained) - {"none"}:
            return False
    return True


@dataclass(frozen=True)
class _Lookalike:
    """A new definition, of another name, that resembles the lost one."""

    place: Target
    excerpt: Excerpt
    likeness: float


class RenameSearch:
    """Looks for one lost definition under other names."""

    def __init__(self, comparison: Comparison, target: Target, excerpt: Excerpt) -> None:
        self.comparison = comparison
        self.target = target
        self.excerpt = excerpt
        self.users = [target.module, *comparison.importers(target)]
        self.counterpart = comparison.counterpart(target.module)

    def successor(self) -> Successor:
        """Return the one convincing lookalike, or else the candidates for a person to look at."""
        lookalikes = self._lookalikes()
        certain = list(filter(self._is_rename, lookalikes[:_MOST_EXAMINED]))
        certain.sort(key=self._score, reverse=True)
        if has_clear_lead(list(map(self._score, certain)), LEAD_OF_WINNER):
            winner = certain[0]
            return renamed_to(winner.place, winner.likeness, self._sites(winner))

        substitutes = self._substitutes()
        if len(lookalikes) == 1 and self._is_unanimous(lookalikes[0], substitutes):
            [winner] = lookalikes
            return renamed_to(winner.place, winner.likeness, self._sites(winner))

        facts = []
        if substitutes:
            facts.append(f"its users now have {substitutes[0]} in its place")
        if lookalikes:
            nearest = f"the nearest new definition is {lookalikes[0].likeness:.0%} alike"
            facts.append(f"{nearest}, which does not settle it")
        candidates = [*substitutes, *(lookalike.place for lookalike in lookalikes[:MOST_LISTED])]
        return Successor(None, tuple(dict.fromkeys(candidates)), "; ".join(facts))

    def _lookalikes(self) -> list[_Lookalike]:
        """Return the candidates, the most alike first."""
        name = self.target.name
        hinted = {*self.comparison.replacing_words(name, self.users), name.lstrip("_"), f"_{name}"}
        hinted |= self.comparison.respellings(name)
        lookalikes = []
        for place in sorted(self._places_to_look(hinted)):
            excerpt = self.comparison.new.excerpt(place)
            if excerpt is None or place.name == name:
                continue
            likeness = similarity(self.excerpt, excerpt)
            if likeness < LIKENESS_OF_CANDIDATE or _are_mere_neighbours(self.excerpt, excerpt):
                continue
            if self.excerpt.is_substantial or place.name in hinted or akin(name, place.name):
                lookalikes.append(_Lookalike(place, excerpt, likeness))
        return sorted(lookalikes, key=lambda lookalike: -lookalike.likeness)

    def _places_to_look(self, hinted: set[str]) -> set[Target]:
        """Return the new definitions of the hinted names, and all those in the same module."""
        comparison = self.comparison
        names = hinted
        if self.excerpt.kind == "class":
            names = hinted | comparison.new_names_akin_to(self.target.name)
        places = {place for name in names for place in comparison.arrivals(name)}
        file = comparison.file_now(self.target.module)
        for name in file.own_names:
            if comparison.has_arrived(name, file.module):
                places.add(Target(file.module, (name,)))
        return places

    def _sites(self, lookalike: _Lookalike) -> int:
        """Count the places where the lost name's module and importers have the new name instead."""
        sites = self.comparison.replacements(self.target.name, lookalike.place.name)
        return sum(count for module, count in sites.items() if module in self.users)

    def _score(self, lookalike: _Lookalike) -> float:
        return lookalike.likeness + (_BONUS_FOR_SITES if self._sites(lookalike) else 0)

    def _is_rename(self, lookalike: _Lookalike) -> bool:
        old, new = self.excerpt, lookalike.excerpt
        if contrary(old.name, new.name) or self._is_claimed_by_rival(lookalike):
            return False
        if old.kind == "value":
            return self._is_renamed_value(lookalike)
        if old.kind == "def" and not serves_alike(self.comparison, old, new):
            return False
        is_followed = self._is_followed(lookalike)
        if is_followed and akin(old.name, new.name):
            return lookalike.likeness >= LIKENESS_IF_FOLLOWED_AND_AKIN
        if is_followed:
            return lookalike.likeness >= LIKENESS_IF_FOLLOWED
        if old.kind == "class" and _bases(old) != _bases(new):
            return False
        changed_only_privacy = old.name.lstrip("_") == new.name.lstrip("_")
        is_in_place = lookalike.place.module == self.counterpart
        is_plausible = changed_only_privacy or (is_in_place and old.is_substantial)
        return is_plausible and lookalike.likeness >= LIKENESS_ALONE

    def _is_followed(self, lookalike: _Lookalike) -> bool:
        # In the same module, the definition's own header is one of the sites.
        return self._sites(lookalike) > (1 if lookalike.place.module == self.counterpart else 0)

    def _is_unanimous(self, lookalike: _Lookalike, substitutes: list[Target]) -> bool:
        """Whether the only lookalike is also all that the users turned to, under any spelling.

        A function's parameters may then have changed, which is a difference of its own.
        """
        old, new = self.excerpt, lookalike.excerpt
        homes = {self.comparison.new.home(substitute) for substitute in substitutes}
        return (
            old.kind == new.kind == "def"
            and homes == {lookalike.place}
            and lookalike.likeness >= _LIKENESS_IF_UNANIMOUS
            and self._is_followed(lookalike)
            and headers.is_used_alike(old, new)
            and _returns_alike(self.comparison, old, new)
            and not contrary(old.name, new.name)
            and not self._is_claimed_by_rival(lookalike)
        )

    def _is_claimed_by_rival(self, lookalike: _Lookalike) -> bool:
        """Whether a lookalike may as well continue another definition that was lost."""
        comparison, module = self.comparison, self.target.module
        for namesake in comparison.departures(lookalike.place.name):
            if similarity(namesake, lookalike.excerpt) >= lookalike.likeness - _LEAD_OVER_NAMESAKE:
                return True
        lead = 0 if self._sites(lookalike) > 1 else _LEAD_OVER_SIBLING
        return any(
            similarity(sibling, lookalike.excerpt) > lookalike.likeness - lead
            for name, sibling in comparison.old.file(module).excerpts.items()
            if sibling is not self.excerpt and comparison.has_left(name, module)
        )

    def _is_renamed_value(self, lookalike: _Lookalike) -> bool:
        old, new = self.excerpt, lookalike.excerpt
        if bare_value(old) != bare_value(new):
            return False
        if self._sites(lookalike) >= (1 if old.is_substantial else 2):
            return True
        if not akin(old.name, new.name):
            return False
        mentions = uses.compare(self.comparison, old.name, new.name)
        return mentions.all_followed or mentions.show_a_rename

    def _substitutes(self) -> list[Target]:
        """Return what its users turned to under a kindred name, be it old or another package's."""
        counts: Counter[Target] = Counter()
        for module in self.users:
            counts.update(self._newly_called_in_libraries(module))
            file = self.comparison.file_now(module)
            for word in self.comparison.replacing_words(self.target.name, [module]):
                if not akin(word, self.target.name):
                    continue
                if imported := file.imported_as(word):
                    counts[imported[0]] += 1
                elif word in file.excerpts:
                    counts[Target(file.module, (word,))] += 1
        return [substitute for substitute, _ in counts.most_common(_MOST_SUBSTITUTES)]

    def _newly_called_in_libraries(self, module: str) -> list[Target]:
        """Return `math:prod` for a lost `_prod`, if a module has begun to call `math.prod(`."""
        name = self.target.name.lstrip("_")
        before, after = self.comparison.old.file(module).code, self.comparison.file_now(module).code
        libraries = re.findall(r"\nimport (\w+)(?=\n|$)", after) if f".{name}(" in after else ()
        return [
            Target(library, (name,))
            for library in libraries
            if f"{library}.{name}(" in after and f"{library}.{name}(" not in before
        ]


def _are_mere_neighbours(old: Excerpt, new: Excerpt) -> bool:
    """In a list of settings, a new one often takes a removed one's line, with the same default."""
    is_commonplace = old.kind == "value" and bare_value(old) in _COMMONPLACE_VALUES
    return is_commonplace and not akin(old.name, new.name)


def _bases(cls: Excerpt) -> list[str]:
    return cls.header.partition("(")[2].split()
