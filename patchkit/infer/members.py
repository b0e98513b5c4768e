"""Where a class's method, field or attribute went.

The evidence is tried in this order: it went with its class, it only stood for another member, it
has another name now (`member_renames`), or it left the class for a module (`member_departures`).
"""

from __future__ import annotations

import functools
import re
from dataclasses import replace

from patchkit.infer import forwarding, headers
from patchkit.infer.comparison import Comparison
from patchkit.infer.member_departures import DepartureSearch
from patchkit.infer.member_renames import LostMember, MemberRenameSearch
from patchkit.infer.names import is_dunder
from patchkit.infer.results import Successor
from patchkit.infer.symbols import SymbolSuccessors
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted


class MemberSuccessors:
    """Finds, and remembers, the successors of classes' members."""

    def __init__(self, comparison: Comparison, symbols: SymbolSuccessors) -> None:
        self.comparison = comparison
        self.symbols = symbols
        self.old, self.new = comparison.old, comparison.new
        self.successor = functools.cache(self._successor)

    def _successor(self, target: Target) -> Successor:
        is_in_nested_class = len(target.path) > 2
        of_class = (self if is_in_nested_class else self.symbols).successor(target.parent)
        new_class = of_class.target
        if new_class is None:
            candidates = tuple(cls.child(target.name) for cls in of_class.candidates)
            return replace(of_class, candidates=candidates)
        if not self.new.lacks(new_class.child(target.name)):
            return replace(of_class, target=new_class.child(target.name))
        if self.old.lacks(target):
            return Successor(evidence="the old release does not have it either")
        home = self.old.home(target)
        is_alias = home.name != target.name and len(home.path) > 1
        if is_alias and self.new.has(new_class.child(home.name)):
            evidence = f"it was another name for {home.name}"
            return Successor(new_class.child(home.name), evidence=evidence)
        excerpt, old_class = self.old.excerpt(home), self.old.excerpt(home.parent)
        if excerpt is None or old_class is None or is_dunder(target.name):
            return Successor(evidence="nothing took its place")
        return self._search(LostMember(target, home, excerpt, old_class, new_class))

    def _search(self, lost: LostMember) -> Successor:
        if forwarded := self._forwarded(lost):
            return forwarded
        renamed = MemberRenameSearch(self.comparison, lost).successor()
        if renamed.target:
            return renamed
        return DepartureSearch(self.comparison, self.symbols, lost).successor() or renamed

    # A member that only stood for another

    def _forwarded(self, lost: LostMember) -> Successor | None:
        """Return what a method only called, or what an attribute only copied, if that lives on."""
        path = _path_called(lost) if lost.excerpt.kind == "def" else self._path_copied(lost)
        cls = lost.new_class
        if not path or not self.new.has(cls.child(path[0])):
            return None
        spelled = ".".join(path)
        if len(path) > 1:
            # No source declares the far end of a path, so the new release must be seen to use it.
            code = self.new.file(self.new.home(cls).module).code
            if not re.search(rf"{re.escape(spelled)}\b", code):
                return None
        target = Target(cls.module, (*cls.path, *path))
        return Successor(target, evidence=f"it only stood for {spelled}")

    def _path_copied(self, lost: LostMember) -> list[str]:
        """Return `config`, `limit` for `self.limit = config.limit`, if `config` is kept."""
        name, text = lost.excerpt.name, lost.excerpt.text
        node = headers.assignment(text)
        copied = dotted(node.value) if node else None
        path = (copied or "").removeprefix("self.").split(".")
        if len(path) < 2 or path[-1] != name:
            return []
        any_assignment = rf"self\.{re.escape(name)}\b *(?::[^=\n]+)?[-+*|]?=(?!=)"
        if len(re.findall(any_assignment, lost.old_class.text)) != 1:
            return []
        part = self.new.excerpt(self.new.home(lost.new_class.child(path[0])))
        is_kept = part and (f"self.{path[0]}." in text or part.assigned.strip() == path[0])
        return path if is_kept else []


def _path_called(lost: LostMember) -> list[str]:
    """Return `other` for a method that only calls `self.other`. A property's path may be longer."""
    receiver, *path = (forwarding.forwarded_to(lost.excerpt) or "").split(".")
    if receiver not in ("self", "cls") or not path:
        return []
    if len(path) > 1 and "property" not in lost.excerpt.decorators:
        return []
    callee = lost.old_class.members.get(path[0])
    return path if forwarding.same_defaults(lost.excerpt, callee) else []
