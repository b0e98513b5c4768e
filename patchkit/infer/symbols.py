"""Where a module-level name went."""

from __future__ import annotations

import functools
import re
import sys
from collections import Counter

from patchkit.errors import counted
from patchkit.infer import definitions
from patchkit.infer.comparison import INCIDENTAL, Comparison
from patchkit.infer.outline import Piece, similarity
from patchkit.infer.results import Successor
from patchkit.surface.targets import Target

SUBSTANTIAL = 14  # pairs of words; below this, unrelated definitions look alike


class Symbols:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.old, self.new = comparison.old, comparison.new
        self._known: dict[Target, Successor] = {}
        self._moves = functools.cache(self._moved)

    def successor(self, target: Target) -> Successor:
        if target not in self._known:
            self._known[target] = Successor(evidence="its imports form a cycle")
            self._known[target] = self._successor(target)
        return self._known[target]

    def _successor(self, target: Target) -> Successor:
        if not self.new.lacks(target):
            return Successor(target, evidence="it still exists")
        piece = self.old.piece(target)
        # Only a plain definition can be taken from the outline: a value may be an alias, or an import's fallback.
        if piece is None or piece.kind == "value":
            if self.old.lacks(target):
                return Successor(evidence="the old release does not have it either")
            if origin := self._origin(target, piece):
                return self.through(origin, f"it was another name for {origin}")
        if piece is None or target.name in INCIDENTAL:
            return Successor(evidence="it has no definition to compare")
        if (delegate := self._delegate(target, piece)) and (
            found := self.through(delegate, f"it only forwarded to {delegate}")
        ).target:
            return found
        moved = self._moves(target, piece)
        if moved.target:
            return moved
        renamed = self._renamed(target, piece)
        if renamed.target or not moved.candidates:
            return renamed if renamed.target or renamed.candidates else moved
        return Successor(None, moved.candidates + renamed.candidates, moved.evidence)

    def _origin(self, target: Target, piece: Piece | None) -> Target | None:
        """What a name was imported from, or was an alias of."""
        home = self.old.home(target)
        if piece is None:
            return home if home != target else self._served(target)
        model = self.old.surface.module(target.module)
        if model and (hinted := model.scope.for_typing.get(target.name)) and hinted.kind == "import":
            # The value is a placeholder for what type checkers import.
            home = self.old.home(Target(hinted.origin[0], hinted.origin[1:]))
        elif home.package != target.package and not self.old.is_imported(target):
            # It may read what its own module put there, as a registered operator does.
            return home if home.package in sys.stdlib_module_names and home.name == target.name else None
        return home if home != target else None

    def through(self, home: Target, evidence: str) -> Successor:
        if home.package != self.old.tree.package or not self.new.lacks(home):
            return Successor(home, evidence=evidence)
        if len(home.path) == 1:
            found = self.successor(home)
            return Successor(found.target, found.candidates, f"{evidence}; {found.evidence}")
        if not home.path and (other := self.comparison.counterpart(home.module)):
            return Successor(Target(other), evidence=f"{evidence}, whose definitions moved")
        return Successor(evidence=f"{evidence}, which is gone")

    def _served(self, target: Target) -> Target | None:
        """The definition behind a module's `__getattr__`, where the module names the place to look."""
        file = self.old.file(target.module)
        places = {origin for origin, name, _ in file.imports if name == target.name}
        for text in re.findall(rf"""["']{re.escape(target.name)}["']\s*:[\s(]*["']\.?([\w.]+)""", file.code):
            for prefix in ("", f"{target.module}.", f"{target.module.rpartition('.')[0]}."):
                places.add(prefix + text.removesuffix(f".{target.name}"))
        spelled = [Target(each, target.path) for each in places if each in self.old.paths and each != target.module]
        homes = {self.old.home(each) for each in spelled if self.old.has(each)}
        return homes.pop() if len(homes) == 1 else None

    def _delegate(self, target: Target, piece: Piece) -> Target | None:
        name = definitions.forwarded(piece) if piece.kind != "value" else None
        if not name or "." in name or (piece.kind == "def" and piece.decorators and "deprecat" not in piece.decorators):
            return None
        origins = [Target(m, (n,)) for m, n, bound in self.old.file(target.module).imports if bound == name]
        home = self.old.home(origins[0] if len(set(origins)) == 1 else Target(target.module, (name,)))
        other = self.old.piece(home)
        fits = other and other.kind == piece.kind and definitions.same_defaults(piece, other)
        return home if fits and home != target else None

    def _moved(self, target: Target, piece: Piece) -> Successor:
        comparison, name = self.comparison, target.name
        votes: Counter[Target] = comparison.redirections(target)
        fresh = [Target(module, target.path) for module in comparison.arrived.get(name, ())]
        rivals = [self.old.file(m).pieces[name] for m in comparison.left.get(name, ()) if m != target.module]
        counterpart = comparison.counterpart(target.module)
        certain, doubtful, notes = [], [], []
        for place in dict.fromkeys([*fresh, *votes]):
            other = self.new.piece(place)
            if place.package != target.package and votes[place] == votes.total():
                doubtful.append((0.0, place))
                notes.append(f"its importers now use {place}, whose source is not at hand")
            if other is None:
                continue
            alike, voters = similarity(piece, other), votes[place]
            along = place.module == counterpart
            if piece.kind == "value":
                alike = alike if alike < 1 or _bare(piece) == _bare(other) else 0.8
            if place not in fresh and self.old.piece(place):
                sure = alike >= (1 if piece.kind == "value" else 0.9)
                notes.append(f"{place} is another definition, which the old release had too")
                if not sure:
                    continue
            elif any(similarity(rival, other) > alike + 0.1 for rival in rivals) and not along:
                sure = bool(voters) and alike >= 0.8
                if not sure:
                    notes.append(f"{place} continues another definition of that name")
                    continue
            elif voters or along:
                grown = len(piece.pairs & other.pairs) >= 0.6 * len(piece.pairs)
                sure = piece.kind == other.kind and (alike >= 0.2 or voters >= 2 or grown)
            elif len(piece.pairs) >= SUBSTANTIAL:
                called_alike = piece.kind != "def" or definitions.takes_old_calls(piece, other)
                sure = alike >= (0.9 if rivals or len(fresh) > 1 else 0.5 if called_alike else 0.8)
            else:
                sure = alike >= 0.7 and not rivals and self._has_company(target, place.module)
            if sure:
                certain.append((alike + 0.5 * along + voters / max(votes.total(), 1), alike, place))
            else:
                doubtful.append((alike, place))
        certain.sort(reverse=True)
        if certain and (len(certain) == 1 or certain[0][0] - certain[1][0] > 0.05):
            _, alike, place = certain[0]
            evidence = f"the definitions are {alike:.0%} alike"
            evidence += f"; {counted(votes[place], 'importer')} followed it" * bool(votes[place])
            return Successor(place, evidence=evidence + "; its module went there" * (place.module == counterpart))
        ranked = sorted([*doubtful, *(each[1:] for each in certain)], reverse=True)[:4]
        if ranked and ranked[0][0]:
            notes.insert(
                0, f"the nearest definition of that name is {ranked[0][0]:.0%} alike, which does not settle it"
            )
        return Successor(None, tuple(place for _, place in ranked), "; ".join(notes[:3]) or "nothing took its place")

    def _has_company(self, target: Target, module: str) -> bool:
        """Whether something larger made the same journey."""
        there = self.new.file(module).pieces
        return any(
            module in self.comparison.arrived.get(name, ())
            and len(piece.pairs) >= SUBSTANTIAL
            and similarity(piece, there[name]) >= 0.5
            for name, piece in self.old.file(target.module).pieces.items()
        )

    def _renamed(self, target: Target, piece: Piece) -> Successor:
        comparison = self.comparison
        counterpart = comparison.counterpart(target.module)
        users = [target.module, *comparison.importers(target)]
        names = [*comparison.replacing_words(target.name, users), target.name.lstrip("_"), f"_{target.name}"]
        places = {Target(module, (name,)) for name in names for module in comparison.arrived.get(name, ())}
        for name in self.new.file(counterpart).own if counterpart else ():
            if counterpart in comparison.arrived.get(name, ()):
                places.add(Target(counterpart or "", (name,)))
        for name in self._akin_arrivals(target.name) if piece.kind == "class" else ():
            places.update(Target(module, (name,)) for module in comparison.arrived[name])
        ranked = []
        for place in sorted(places):
            other = self.new.piece(place)
            if other and place.name != target.name and (alike := similarity(piece, other)) >= 0.3:
                if len(piece.pairs) >= SUBSTANTIAL or place.name in names or definitions.akin(target.name, place.name):
                    ranked.append((alike, place, other))
        ranked.sort(key=lambda each: -each[0])
        certain = []
        for alike, place, other in ranked[:4]:
            sites = sum(n for m, n in comparison.replacements(target.name, place.name).items() if m in users)
            if self._is_rename(target, piece, place, other, sites):
                certain.append((alike + 0.2 * bool(sites), alike, sites, place))
        certain.sort(reverse=True)
        if certain and (len(certain) == 1 or certain[0][0] - certain[1][0] > 0.1):
            _, alike, sites, place = certain[0]
            return Successor(place, evidence=renaming(alike, sites))
        evidence = f"the nearest new definition is {ranked[0][0]:.0%} alike, which does not settle it" if ranked else ""
        candidates = [place for _, place, _ in ranked[:3]]
        if others := self._substitutes(target, users):
            evidence = "; ".join(filter(None, (f"its users now have {others[0]} in its place", evidence)))
        return Successor(None, tuple(dict.fromkeys([*others, *candidates])), evidence)

    @functools.cached_property
    def _arrivals_by_part(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.comparison.arrived.keys() - self.comparison.left.keys():
            for part in definitions.parts(name):
                found.setdefault(part, []).append(name)
        return found

    def _akin_arrivals(self, name: str) -> set[str]:
        related = {each for part in definitions.parts(name) for each in self._arrivals_by_part.get(part, ())}
        return {each for each in related if definitions.akin(name, each)}

    def _substitutes(self, target: Target, users: list[str]) -> list[Target]:
        """What its users turned to under a kindred name, be it older than it or from another package."""
        found: Counter[Target] = Counter()
        for module in users:
            file = self.new.file(self.comparison.counterpart(module) or "")
            bare = target.name.lstrip("_")
            for origin in re.findall(r"(?m)^import (\w+)$", file.code):
                call = f"{origin}.{bare}("
                if call in file.code and call not in self.old.file(module).code:
                    found[Target(origin, (bare,))] += 1
            for word in self.comparison.replacing_words(target.name, [module]):
                if definitions.akin(word, target.name):
                    origins = [Target(origin, (name,)) for origin, name, bound in file.imports if bound == word]
                    found.update(origins[:1] or [Target(file.module, (word,))] * (word in file.pieces))
        return [each for each, _ in found.most_common(2)]

    def serves_alike(self, old: Piece, new: Piece) -> bool:
        """Whether a renamed function takes the old calls and returns the old type, which may be renamed too."""
        before, after = definitions.returned(old), definitions.returned(new)
        if before and after:
            lost = {each.lower() for each in before - after if each not in self.comparison.left}
            gained = {each.lower() for each in after - before if each not in self.comparison.arrived}
            if (lost ^ gained) - {"none"}:
                return False
        return definitions.takes_old_calls(old, new)

    def _is_rename(self, target: Target, piece: Piece, place: Target, other: Piece, sites: int) -> bool:
        comparison, alike = self.comparison, similarity(piece, other)
        near = place.module == comparison.counterpart(target.module)
        # Whatever already had that name, or resembles it more, has the better claim.
        rivals = [self.old.file(m).pieces[place.name] for m in comparison.left.get(place.name, ())]
        if any(similarity(each, other) >= alike - 0.1 for each in rivals):
            return False
        siblings = self.old.file(target.module).pieces
        rivals = [each for n, each in siblings.items() if each != piece and target.module in comparison.left.get(n, ())]
        margin = 0 if sites > 1 else 0.05
        if any(similarity(each, other) > alike - margin for each in rivals):
            return False
        if definitions.contrary(target.name, place.name):
            return False
        if piece.kind == "value":
            # In a list of settings, a new one often takes the line of a removed one, and has the same default.
            if _bare(piece) in ("", "None", "False", "True", "0") and not definitions.akin(target.name, place.name):
                return False
            return _bare(piece) == _bare(other) and sites >= (1 if len(piece.pairs) >= SUBSTANTIAL else 2)
        if piece.kind == "def" and not self.serves_alike(piece, other):
            return False
        # The definition's own header is one of the places.
        if sites > near:
            return alike >= (0.7 if definitions.akin(target.name, place.name) else 0.8)
        if piece.kind == "class" and piece.header.partition("(")[2].split() != other.header.partition("(")[2].split():
            return False
        private = target.name.lstrip("_") == place.name.lstrip("_")
        return (near or private) and alike >= 0.85 and (private or len(piece.pairs) >= SUBSTANTIAL)


def renaming(alike: float, sites: int) -> str:
    places = f"; the new name replaced the old in {counted(sites, 'place')}" * bool(sites)
    return f"renamed: the definitions are {alike:.0%} alike{places}"


def _bare(value: Piece) -> str:
    return re.sub(r"[\s,]", "", value.text.partition("=")[2].replace(value.name, ""))
