"""Every difference between two releases.

The outlines say where to look, so that most files are never parsed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from patchkit.infer import signatures
from patchkit.infer.leaks import Leaks
from patchkit.infer.names import is_dunder
from patchkit.infer.outline import Excerpt
from patchkit.infer.results import Difference
from patchkit.surface import lazy_names
from patchkit.surface.model import Presence
from patchkit.surface.targets import Target

if TYPE_CHECKING:
    from patchkit.infer.inference import Inference


class Survey:
    """A walk over the old release's modules, their names, and those names' members."""

    def __init__(self, inference: Inference, in_use: Iterable[Target] = ()) -> None:
        self.inference = inference
        self.old, self.new = inference.comparison.old, inference.comparison.new
        self.changed = set(inference.comparison.changed)
        holders = (holder for module in self.changed for holder in Target(module).enclosing())
        self.above_changes = {holder.module for holder in holders}
        self.leaks = Leaks(inference.comparison, in_use)

    def differences(self, wanted: Callable[[str], bool] | None) -> Iterator[Difference]:
        """Yield the differences of each module, or of each wanted one, in order of name."""
        if not self.changed:
            return
        modules = sorted(filter(wanted, self.old.paths))
        self.old.tree.prefetch([self.old.paths[module] for module in modules])
        for module in modules:
            self.old.forget_syntax()
            self.new.forget_syntax()
            leaked = self.leaks.through_stars(module)
            if leaked or module in self.changed or self._star_imports_a_change(module):
                yield from self._of_module(module, leaked | self.leaks.dropped_imports(module))

    def _star_imports_a_change(self, module: str) -> bool:
        """Whether a package, though its own text is the same, may have lost names."""
        if not self.old.is_package(module):
            return False
        origins = self.old.file(module).origins_of("*")
        if not self.changed.isdisjoint(origins):
            return True
        return bool(origins and module in self.above_changes and self._undeclared(module))

    def _of_module(self, module: str, leaked: set[str]) -> Iterator[Difference]:
        target = Target(module)
        if module not in self.new.paths and not self._is_implied(target):
            successor = self.inference.successor(target)
            if successor.target != target:
                yield Difference.of_successor(target, successor)
        at_risk = [*self._names_at_risk(module), *self._undeclared(module), *sorted(leaked)]
        for name in dict.fromkeys(at_risk):
            yield from self._of_symbol(target.child(name))

    def _names_at_risk(self, module: str) -> list[str]:
        """Return a module's own names, and those that it passes on if it may have lost any."""
        before, after = self.old.file(module), self.new.file(module)
        if before.passes_names_on and (
            module not in self.new.paths
            or set(before.imports) - set(after.imports)
            or before.origins_of("*")
            or "__getattr__" in before.excerpts
        ):
            return self.inference.modules.offered(module)
        return before.own_names

    def _undeclared(self, module: str) -> list[str]:
        """Return the names that a lazy package declared, and no longer does."""
        if module not in self.new.paths or "modules[" not in self.old.file(module).code:
            return []
        before = lazy_names.declared(self.old.surface.module(module))
        return sorted(before - lazy_names.declared(self.new.surface.module(module)))

    def _of_symbol(self, target: Target) -> Iterator[Difference]:
        before, after = self.old.excerpt(target), self.new.excerpt(target)
        current = target
        if _may_be_gone(before, after):
            if self._is_no_loss(target, before):
                return
            successor = self.inference.successor(target)
            if successor.target != target and not self._is_implied(target) and self.old.has(target):
                yield Difference.of_successor(target, successor)
            if successor.target is None or before is None:
                return
            current = successor.target
            after = self.new.excerpt(self.new.home(current))
        if before and after:
            yield from self._inside(target, current, before, after)

    def _is_no_loss(self, target: Target, before: Excerpt | None) -> bool:
        """Whether a name is still imported, or was only the fallback of an incidental import."""
        if before is None:
            return not self.new.lacks(target)
        is_incidental = before.kind == "value" and not self.old.file(target.module).passes_names_on
        return is_incidental and self.old.is_imported(target)

    def _is_implied(self, target: Target) -> bool:
        """Whether the move of a module, itself or one around it, already takes a name along."""
        if self.inference.submodule(target):
            return True
        for holder in target.enclosing()[1:]:
            moved = self.inference.successor(holder).target
            if moved and moved != holder:
                there = target.rebased(holder, moved)
                return there is not None and self.new.has(there)
        return False

    def _inside(
        self, target: Target, current: Target, before: Excerpt, after: Excerpt
    ) -> Iterator[Difference]:
        """Yield how the parameters and members differ of a definition that is `current` now."""
        if before.text == after.text or "value" in (before.kind, after.kind):
            return
        if self.inference.with_signatures and signatures.may_break(before, after):
            if difference := signatures.compare(self.inference.comparison, target, current):
                yield difference
        for name, member in before.members.items():
            if is_dunder(name) and name != "__call__":
                continue
            if kept := after.members.get(name):
                yield from self._inside(target.child(name), current.child(name), member, kept)
            else:
                yield from self._of_lost_member(target.child(name), current.child(name), member)

    def _of_lost_member(
        self, target: Target, expected: Target, before: Excerpt
    ) -> Iterator[Difference]:
        """Yield what became of a member that is not written in the `expected` place."""
        successor = self.inference.successor(target)
        if successor.target != expected:
            # A base class that cannot be read may well supply it.
            is_known_absent = self.new.surface.find(expected).presence is not Presence.UNKNOWN
            if successor.target or successor.candidates or is_known_absent:
                yield Difference.of_successor(target, successor)
        if successor.target and before.kind != "value":
            if after := self.new.excerpt(self.new.home(successor.target)):
                yield from self._inside(target, successor.target, before, after)


def _may_be_gone(before: Excerpt | None, after: Excerpt | None) -> bool:
    """Whether a module no longer defines a name, or may have made it a stub that raises."""
    if after is None:
        return True
    return after.may_only_raise and (before is None or before.text != after.text)
