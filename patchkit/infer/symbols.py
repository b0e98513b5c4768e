"""Where a module-level name went.

The evidence is tried in this order: the name only stood for another (here), its definition is
now in another module (`moves`), it is there under another name (`renames`), or a variable elsewhere
has its value (`constants`).
"""

from __future__ import annotations

import re
import sys
from dataclasses import replace

from patchkit.infer import constants, forwarding
from patchkit.infer.comparison import Comparison
from patchkit.infer.moves import MoveSearch
from patchkit.infer.names import INCIDENTAL
from patchkit.infer.outline import Excerpt
from patchkit.infer.renames import RenameSearch
from patchkit.infer.results import Successor
from patchkit.surface.targets import Target


class SymbolSuccessors:
    """Finds, and remembers, the successors of functions, classes and module variables."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.old, self.new = comparison.old, comparison.new
        self._known: dict[Target, Successor] = {}

    def successor(self, target: Target) -> Successor:
        if target not in self._known:
            # This is the answer if the search comes back to the same name.
            self._known[target] = Successor(evidence="its imports form a cycle")
            self._known[target] = self._successor(target)
        return self._known[target]

    def through(self, original: Target, evidence: str) -> Successor:
        """Return the successor of a name that only stood for `original`, as `evidence` says."""
        if original.package != self.old.tree.package or not self.new.lacks(original):
            return Successor(original, evidence=evidence)
        if len(original.path) == 1:
            successor = self.successor(original)
            return replace(successor, evidence=f"{evidence}; {successor.evidence}")
        if not original.path and (module := self.comparison.counterpart(original.module)):
            return Successor(Target(module), evidence=f"{evidence}, whose definitions moved")
        return Successor(evidence=f"{evidence}, which is gone")

    def _successor(self, target: Target) -> Successor:
        if not self.new.lacks(target):
            return Successor(target, evidence="it still exists")
        excerpt = self.old.excerpt(target)
        # The outline can vouch only for code: a value may be an alias, or an import's fallback.
        if excerpt is None or excerpt.kind == "value":
            if self.old.lacks(target):
                return Successor(evidence="the old release does not have it either")
            original = self._original_of_value(target) if excerpt else self._imported(target)
            if original:
                return self.through(original, f"it was another name for {original}")
        if excerpt is None or target.name in INCIDENTAL:
            return Successor(evidence="it has no definition to compare")
        if delegate := self._delegate(target, excerpt):
            successor = self.through(delegate, f"it only forwarded to {delegate}")
            if successor.target:
                return successor
        return self._by_likeness(target, excerpt)

    def _by_likeness(self, target: Target, excerpt: Excerpt) -> Successor:
        moved = MoveSearch(self.comparison, target, excerpt).successor()
        if moved.target:
            return moved
        renamed = RenameSearch(self.comparison, target, excerpt).successor()
        if renamed.target:
            return renamed
        if equal := constants.successor(self.comparison, target.module, excerpt):
            return equal
        if renamed.candidates and not moved.candidates:
            return renamed
        return Successor(None, moved.candidates + renamed.candidates, moved.evidence)

    def _imported(self, target: Target) -> Target | None:
        """Return the definition behind a name that its module did not define."""
        home = self.old.home(target)
        return home if home != target else self._served_by_getattr(target)

    def _served_by_getattr(self, target: Target) -> Target | None:
        """Return what a module's `__getattr__` gave, if the module names one place to look."""
        file = self.old.file(target.module)
        modules = file.origins_of(target.name)
        # An entry of a table of lazy imports, such as `"LLM": ".entrypoints.llm:LLM"`.
        lazy_entry = rf"""["']{re.escape(target.name)}["']\s*:[\s(]*["']\.?([\w.]+)"""
        for written in re.findall(lazy_entry, file.code):
            for prefix in ("", f"{target.module}.", f"{target.module.rpartition('.')[0]}."):
                modules.add(prefix + written.removesuffix(f".{target.name}"))
        modules.discard(target.module)
        places = [Target(module, target.path) for module in modules if module in self.old.paths]
        homes = {self.old.home(place) for place in places if self.old.has(place)}
        return homes.pop() if len(homes) == 1 else None

    def _original_of_value(self, target: Target) -> Target | None:
        """Return what an assignment was an alias of, or a fallback for."""
        home = self.old.home(target)
        module = self.old.surface.module(target.module)
        for_typing = module.scope.for_typing.get(target.name) if module else None
        if for_typing and for_typing.kind == "import":
            # The value is a placeholder for what type checkers import.
            origin, name = for_typing.origin
            home = self.old.home(Target(origin, (name,)))
        elif home.package != target.package and not self.old.is_imported(target):
            # It may read what its own module put there, as a registered operator does.
            is_standard = home.package in sys.stdlib_module_names and home.name == target.name
            return home if is_standard else None
        return home if home != target else None

    def _delegate(self, target: Target, excerpt: Excerpt) -> Target | None:
        """Return the function or class that a definition only forwarded to."""
        if excerpt.kind == "value":
            return None
        if excerpt.kind == "def" and excerpt.decorators and "deprecat" not in excerpt.decorators:
            return None  # the decorator may be what it is there for
        name = forwarding.forwarded_to(excerpt)
        if not name or "." in name:
            return None
        imported = set(self.old.file(target.module).imported_as(name))
        spelled = imported.pop() if len(imported) == 1 else Target(target.module, (name,))
        home = self.old.home(spelled)
        delegate = self.old.excerpt(home)
        if home == target or delegate is None or delegate.kind != excerpt.kind:
            return None
        return home if forwarding.same_defaults(excerpt, delegate) else None
