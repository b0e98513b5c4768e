"""Where a class's method, field or attribute went."""

from __future__ import annotations

import ast
import functools
import re

from patchkit.infer import definitions
from patchkit.infer.comparison import Comparison, is_dunder
from patchkit.infer.outline import Piece, similarity, words
from patchkit.infer.results import Successor
from patchkit.infer.symbols import SUBSTANTIAL, Symbols, renaming
from patchkit.surface.scope import dotted
from patchkit.surface.targets import Target


class Members:
    def __init__(self, comparison: Comparison, symbols: Symbols) -> None:
        self.comparison, self.symbols = comparison, symbols
        self.old, self.new = comparison.old, comparison.new
        self.successor = functools.cache(self._successor)

    def _successor(self, target: Target) -> Successor:
        outer = (self.symbols.successor if len(target.path) == 2 else self.successor)(target.parent)
        owner = outer.target
        if owner is None:
            return Successor(None, tuple(each.child(target.name) for each in outer.candidates), outer.evidence)
        if not self.new.lacks(owner.child(target.name)):
            return Successor(owner.child(target.name), evidence=outer.evidence)
        if self.old.lacks(target):
            return Successor(evidence="the old release does not have it either")
        home = self.old.home(target)
        if home.name != target.name and len(home.path) > 1 and self.new.has(owner.child(home.name)):
            return Successor(owner.child(home.name), evidence=f"it was another name for {home.name}")
        piece, holder = self.old.piece(home), self.old.piece(home.parent)
        if piece is None or holder is None or is_dunder(target.name):
            return Successor(evidence="nothing took its place")
        found = self._forwarded(target, piece, holder, owner)
        found = found or self._renamed(target, home, piece, holder, owner)
        return found if found.target else self._function(home, piece) or found

    def _forwarded(self, target: Target, piece: Piece, holder: Piece, owner: Target) -> Successor | None:
        """A method that only called another, or an attribute that only copied one of a part of the instance."""
        if piece.kind == "def":
            first, *path = (definitions.forwarded(piece) or "").split(".")
            if first not in ("self", "cls") or ("property" not in piece.decorators and len(path) != 1):
                return None
            if not path or not definitions.same_defaults(piece, holder.members.get(path[0])):
                return None
        else:
            node = definitions.syntax(piece)
            path = (dotted(getattr(node, "value", None)) or "").removeprefix("self.").split(".")
            assignments = re.findall(rf"self\.{re.escape(piece.name)}\b *(?::[^=\n]+)?[-+*|]?=(?!=)", holder.text)
            part = self.new.piece(self.new.home(owner.child(path[0])))
            kept = part and (f"self.{path[0]}." in piece.text or part.text.partition("=")[2].strip() == path[0])
            if len(path) < 2 or len(assignments) != 1 or not kept or path[-1] != piece.name:
                return None
        if not path[0] or not self.new.has(owner.child(path[0])) or not self._is_used(owner, path):
            return None
        return Successor(Target(owner.module, (*owner.path, *path)), evidence=f"it only stood for {'.'.join(path)}")

    def _is_used(self, owner: Target, path: list[str]) -> bool:
        """No source declares the far end of a path, so the new release must be seen to follow it."""
        return len(path) == 1 or bool(
            re.search(re.escape(".".join(path)) + r"\b", self.new.file(self.new.home(owner).module).code)
        )

    def _fresh(self, target: Target, holder: Piece, owner: Target) -> list[Piece]:
        """The members that the class has gained, itself or through a base."""
        surface = self.new.surface
        definition = surface.find(owner).definition
        found: dict[str, Piece] = {}
        for each in surface.lineage(definition) if definition and definition.kind == "class" else ():
            if each and (piece := self.new.piece(each.target)):
                found = piece.members | found
        had = set(holder.members)
        if found.keys() <= had:
            return []
        definition = self.old.surface.find(target.parent).definition
        for each in self.old.surface.lineage(definition) if definition and definition.kind == "class" else ():
            if each and (piece := self.old.piece(each.target)):
                had.update(piece.members)
        return [piece for name, piece in found.items() if name not in had and not name.startswith("__")]

    def _renamed(self, target: Target, home: Target, piece: Piece, holder: Piece, owner: Target) -> Successor:
        ranked = []
        for other in self._fresh(target, holder, owner):
            alike = similarity(piece, other)
            akin = definitions.akin(piece.name, other.name)
            if alike >= 0.3 or akin:
                places = self.comparison.replacements(piece.name, other.name)
                if places or (alike >= 0.5 and (akin or len(piece.pairs) >= SUBSTANTIAL)):
                    ranked.append((alike + 0.3 * bool(places), alike, places, other))
        ranked.sort(key=lambda each: -each[0])
        if not ranked:
            return Successor(evidence="nothing took its place")
        score, alike, places, other = ranked[0]
        sites = sum(places.values())
        rivals = [
            each
            for name, each in holder.members.items()
            if each != piece and similarity(each, other) >= alike and self.new.lacks(owner.child(name))
        ]
        sure = (len(ranked) == 1 or score - ranked[1][0] > 0.1) and not definitions.contrary(piece.name, other.name)
        sure &= not any(sum(self.comparison.replacements(n.name, other.name).values()) >= sites for n in rivals)
        akin = definitions.akin(piece.name, other.name)
        if piece.kind == "def":
            large = len(piece.pairs) >= SUBSTANTIAL
            sure &= self.symbols.serves_alike(piece, other)
            sure &= (sites > 1 and alike >= (0.7 if large and akin else 0.8)) or (large and alike >= 0.85)
        else:
            sure &= sites > 1 and home.module in places and _same_value(piece, other)
            if not akin:
                mentions = words(self.old.file(home.module).code).count(piece.name)
                sure &= sites > 2 and 2 * places.get(home.module, 0) >= mentions
        if sure:
            return Successor(owner.child(other.name), evidence=renaming(alike, sites))
        evidence = f"`{other.name}` is new and {alike:.0%} alike, but may not mean the same"
        return Successor(None, tuple(owner.child(each[3].name) for each in ranked[:3]), evidence)

    def _function(self, home: Target, piece: Piece) -> Successor | None:
        """A static or class method that became a function."""
        if not re.search(r"@(static|class)method", piece.decorators):
            return None
        for name, other in self.old.file(home.module).pieces.items():
            if other.kind == "def" and piece.name in other.text and definitions.forwarded(other) == ".".join(home.path):
                if definitions.same_defaults(other, piece):
                    return self.symbols.through(Target(home.module, (name,)), f"`{name}` only forwarded to it")
        taken = [each.name for each in definitions.parameters(piece) or ()]["classmethod" in piece.decorators :]
        found = []
        for name, modules in self.comparison.arrived.items():
            for module in modules if name.endswith(piece.name.lstrip("_")) else ():
                other = self.new.file(module).pieces[name]
                if other.kind == "def" and [each.name for each in definitions.parameters(other) or ()] == taken:
                    alike = similarity(piece, other)
                    users = self.comparison.switched(piece.name, name) if name != piece.name else 0
                    if (alike >= 0.8 and len(piece.pairs) >= SUBSTANTIAL) or (users > 1 and len(taken) > 1):
                        evidence = f"it became a function with the same parameters, {alike:.0%} alike"
                        evidence += f"; {users} callers followed it" * (users > 1)
                        found.append(Successor(Target(module, (name,)), evidence=evidence))
        return found[0] if len(found) == 1 else None


def _same_value(old: Piece, new: Piece) -> bool:
    """The same type and the same initial value, but for the name."""
    renamed = Piece(new.name, old.kind, re.sub(rf"\b{old.name.strip('_')}\b", new.name.strip("_"), old.text))
    first, second = definitions.syntax(renamed), definitions.syntax(new)
    if not isinstance(first, (ast.Assign, ast.AnnAssign)) or not isinstance(second, (ast.Assign, ast.AnnAssign)):
        return old.kind == new.kind and similarity(old, new) == 1
    types = {definitions.spelling(each.annotation) for each in (first, second) if isinstance(each, ast.AnnAssign)}
    return len(types) < 2 and definitions.dump(first.value) == definitions.dump(second.value)
